"""Phrases for whole sentences."""

from typing import NamedTuple

from . import conditions as conditions  # importing these fills the table of phrases
from . import searches as searches
from . import statements as statements
from . import teams as teams
from .changes import lasting
from .chart import phrase
from .choosing import step
from .deeds import reduce
from .events import Event
from .meaning import Cards, Clause, Clauses, Meaning, cards_in
from .moves import DISCARD, move


class Sentence(NamedTuple):
    link: str  # how it follows from the one before
    clauses: Clauses


# What opens a sentence and governs the rest.
phrase("timing", "{moment}", lambda event: (Clause("when", event),))
phrase("timing", "{phase}", lambda phase: (Clause("during", phase),))
phrase("opening", "{timing}")


def _when(event: Event, until: str | None, word: str = "when") -> Clauses | None:
    """ "If it is injured" is never about the moment of the injury."""
    if until not in (None, "turn") or (word == "if" and "is hurt" in event.words):
        return None
    return (Clause("when", event._replace(this_turn=bool(until)), word),)


phrase("trigger", "(when|whenever|(each|every) time) {event} [{until}]", _when)
phrase("opening", "{trigger}")
phrase(
    "opening",
    "at end of [a|any|each] turn (in which|that|when) {pointer} (is|was) sent [out] to battle",
    lambda cards: (Clause("when", Event("is sent", cards)), Clause("when", Event("turn ends", this_turn=True))),
)
phrase("opening", "if {event} [{until}]", lambda event, until: _when(event, until, "if"))
phrase(
    "opening",
    "(when|whenever) {event} while {condition}",
    lambda event, test: (Clause("when", event), Clause("if", test)),
)
phrase("opening", "when this (card|mission [card]) 's effect is applied", ())
phrase("proviso", "(if|when) {condition}", lambda test: (Clause("if", test),))
phrase("proviso", "(while|as long as) {condition}", lambda test: (Clause("while", test),))
phrase("proviso", "unless {condition}", lambda test: (Clause("if", Meaning("unless ({})", (test,))),))
phrase("proviso", "during {turn}", lambda test: (Clause("while", test),))
phrase("opening", "{proviso}")
phrase("opening", "{until}", lambda until: (Clause("until", until),))
phrase("opening", "once per turn|once a turn", (Clause("once"),))
phrase("opening", "if (it is|it land on|you (get|flip)|result is|) (heads|head)", (Clause("heads"),))
phrase("opening", "if (it is|it land on|you (get|flip)|result is|) tails", (Clause("tails"),))

YOU, STILL, MAY = Clause("actor", "you"), Clause("still"), Clause("may")
phrase("act", "{deed}")
phrase("act", "you [must] {deed}", lambda deed: (YOU, *deed))
phrase("act", "you can [also] {deed}", lambda deed: (YOU, MAY, *deed))
phrase("act", "-s {deed}", lambda deed: (STILL, *deed))
phrase("act", "([your] opponent|they) [-s] {deed}", lambda deed: (Clause("actor", "opponent"), *deed))
phrase("act", "([your] opponent|they) must {deed}", lambda deed: (Clause("actor", "opponent", "all"), *deed))
phrase("act", "[your] opponent can {deed}", lambda deed: (Clause("actor", "opponent", "all"), MAY, *deed))
phrase("act", "(both|each|all) player [must] [-s] {deed}", lambda deed: (Clause("actor", "each player", "all"), *deed))
phrase("act", "(both|each|all) player can {deed}", lambda deed: (Clause("actor", "each player", "all"), MAY, *deed))
phrase("act", "target -s {deed}", lambda deed: (Clause("actor", "target"), *deed))
phrase("act", "that player (must|[-s]) {deed}", lambda deed: (Clause("actor", "that player"), *deed))
phrase("act", "that player can {deed}", lambda deed: (Clause("actor", "that player", "all"), MAY, *deed))
phrase("act", "its owner (must|[-s]) {deed}", lambda deed: (Clause("actor", "owner"), *deed))
phrase("act", "{statement}", lambda clauses: (YOU, *clauses))
phrase("act", "{cards} {fate}", lambda cards, fate: (YOU, *fate(cards)))
phrase(
    "acts", "{pointer} {fate} and {changes}", lambda cards, fate, more: (YOU, *fate(cards), *lasting((cards,), more))
)
phrase("act", "nothing happen", ())
phrase(
    "acts",
    "{pointer} {changes} [,] and {fate} [{moment}]",
    lambda cards, changes, fate, moment: (
        YOU,
        *lasting((cards,), changes),
        *[Clause("when", moment)] * bool(moment),
        *fate(cards),
    ),
)
phrase("acts", "{act}")
phrase("acts", "{act} ([,] and|,) {acts}", lambda first, rest: (*first, Clause("and"), *rest))
phrase("acts", "{act} [,] [and] then [,] {row}", lambda first, rest: (*first, Clause("then"), *rest))
phrase(
    "acts",
    "{act} to {deed}",
    lambda price, deed: (*price, Clause("case"), *deed) if price and price[-1].kind == "step" else None,
)


def _either(first: Clauses, second: Clauses) -> Clauses | None:
    offer = (YOU, MAY) if first[:2] == (YOU, MAY) else ()
    ways = (Clause("either"), *first[len(offer) :], Clause("or"), *second)
    return None if any(clause.kind in ("may", "actor") and clause != YOU for clause in ways) else offer + ways


phrase("acts", "{act} [,] or {act}", _either)


def _pointer(clauses: Clauses) -> Clauses:
    """A condition at the end is worked out first, but its "it" is the subject of what came before."""
    return tuple(Clause("about", cards) for cards in list(cards_in(clauses))[:1])


def _provided(act: Clauses, proviso: Clauses) -> Clauses | None:
    """An "if" after several changes may be about the last alone."""
    changes = {clause.more for clause in act if clause.kind == "lasting"}
    return None if len(changes) > 1 and proviso[0].kind == "if" else _pointer(act) + proviso + act


phrase("row", "{acts}")
phrase("row", "{opening} [,] {row}", lambda opening, row: opening + row)
phrase("row", "{act} [,] {proviso}", _provided)
phrase("row", "{act} {timing}", lambda act, timing: timing + act)
phrase(
    "row",
    "{act} {trigger}",
    lambda act, trigger: trigger + act if all(cards.points != "it" for cards in cards_in(act)) else None,
)
phrase("row", "{act} [,] unless you {deed}", lambda act, price: (MAY, *price, Clause("else"), *act))
phrase(
    "row",
    "[any|all] damage ([that] {pointer} [would] receive|(given|dealt) to {pointer}) [{until}] is reduced by {atom}",
    lambda cards, until, n: (when := _when(Event("would be damaged", cards), until)) and when + step(reduce, n),
)
phrase("row", "{acts} [,] instead [of (discard pile|discarding it)]", lambda acts: (*acts, Clause("instead")))
phrase(
    "row",
    "reduce [any|all] damage ([that] {pointer} [would] receive|(given|dealt) to {pointer}) by {atom} [{until}]",
    lambda cards, n, until: (when := _when(Event("would be damaged", cards), until)) and when + step(reduce, n),
)
phrase(
    "row",
    "by discarding {cards} , {acts}",
    lambda cards, acts: (YOU, MAY, *step(move, cards, DISCARD), Clause("case"), *acts),
)

phrase("row", "instead [,] {acts}", lambda acts: (*acts, Clause("instead")))
phrase("row", "{act} [,] unless your opponent -s {deed}", lambda act, price: (Clause("unless", price), *act))

for pattern, link in {
    "[and] then|after that|afterward": "then",
    "in that case|if you do [so]|if they do [so]": "case",
    "in addition|additionally|also": "also",
    "otherwise|if not": "else",
    "if (you|they) (do not|don't)": "declined",
    "if (you|they) cannot": "cannot",
    "or": "or",
}.items():
    phrase("link", pattern, link)
phrase("sentence", "[{link} [,]] {row}", lambda link, row: Sentence(link or "", row))

# A cost before a colon.

phrase("chakra_cost", "<NUMBER>|<MARK>", lambda number: Cards((), "card", "my", "chakra", number))
phrase("price", "[,] {chakra_cost} [,]", lambda cards: step(move, cards, DISCARD))
phrase("price", "{deed}")
phrase("prices", "{price}")
phrase("prices", "{price} ([,] and|,) {prices}", lambda first, rest: first + rest)
phrase(
    "sentence",
    "{prices} : {row}",
    lambda prices, row: Sentence("", (Clause("priced"), MAY, *prices, Clause("case"), *row)),
)

# Sentences about other sentences.
X_IS = "[value of] (x|y) (=|is [equal to]|equal)"
for name in "xy":
    phrase(
        "definition",
        X_IS.replace("(x|y)", name) + " {value}",
        lambda value, name=name: Clause("define", name.upper(), value),
    )
phrase("sentence", "[,] {definition}", lambda clause: Sentence("aside", (clause,)))
phrase(
    "sentence",
    "[{link} [,]] {row} [,] where {definition}",
    lambda link, row, clause: Sentence(link or "", (*row, clause)),
)
phrase(
    "sentence",
    "[,] maximum [value] (of|for) x is <NUMBER>|[,] x cannot be more than <NUMBER>",
    lambda most: Sentence("aside", (Clause("most", most),)),
)
for pattern, flag in {
    "this effect cannot be duplicated": "unique",
    "this effect cannot be negated": "firm",
    "this effect can (only be|be) (used|activated|applied) [only] once (per|a|each) turn": "once",
    "you can (only use this effect|use this effect only) once (per|a|each) turn": "once",
}.items():
    phrase("sentence", f"[,] [however ,] ({pattern})", Sentence("aside", (Clause("flag", flag),)))
phrase(
    "sentence",
    "[however [,]] your opponent can negate this effect by discarding {cards}",
    lambda cards: Sentence("aside", (Clause("buy off", step(move, cards, DISCARD)),)),
)
THIS_CARD = "this (card|mission [card]|jutsu [card]|ninja [card])"
PLAYED = "(played|used|deployed)"
phrase(
    "sentence",
    f"{THIS_CARD} can (only be {PLAYED}|be {PLAYED} only) (if|when|while) {{condition}}",
    lambda test: Sentence("aside", (Clause("requires", test),)),
)
phrase(
    "sentence",
    f"{THIS_CARD} cannot be {PLAYED} unless {{condition}}",
    lambda test: Sentence("aside", (Clause("requires", test),)),
)
phrase(
    "sentence",
    f"{THIS_CARD} cannot be {PLAYED} (if|when|while) {{condition}}",
    lambda test: Sentence("aside", (Clause("requires", Meaning("unless ({})", (test,))),)),
)
phrase(
    "deed",
    "(select|apply) <NUMBER> [of following [effect]] [and apply it] :",
    lambda n: (Clause("menu"),) if n == "1" else None,
)
phrase(
    "sentence",
    "[,] entrance cost of (the|that) ninja [card] (have to|must) be"
    " (equal [to] or less than|less than or equal to) your turn marker [value]",
    Sentence("aside", (Clause("affordable"),)),
)
phrase(
    "sentence",
    "(x [,] [the] jutsu cost [,]|x|[the] jutsu cost [of this (jutsu|card)])"
    " (must|can only) be paid (with|by) {described}",
    lambda cards: Sentence("aside", (Clause("pay", cards),)),
)
