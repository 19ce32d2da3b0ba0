"""Phrases for what lasts. Each gives a row of clauses, with a subject and one change in each."""

from collections.abc import Callable

from . import terms
from .chart import phrase
from .meaning import Cards, Change, Clause, Clauses, Meaning, means, must
from .scene import Scene, any_of

Changes = tuple[Change, ...]
SEND = "be sent [out]"
SILENCED = (Change("text", ""),)


def change(pattern: str, on: str, write: str | Callable[..., str], rule: str = "change") -> None:
    phrase(rule, pattern, lambda *parts: (Change(on, Meaning(write, parts)),))


def ban(pattern: str, on: str, write: str) -> None:
    """Something that cards can be said not to do, alone or in a list."""
    change(pattern, on, write, "ban")


def lasting(subjects: tuple[Cards, ...], changes: Changes) -> Clauses:
    """A duration at the end is that of the changes before it too."""
    until, dated = "", []
    described = [cards for cards in subjects if cards.noun and not cards.points and not cards.amount]
    if len(described) > 1 and any(one.on == "ninja" for one in changes):
        return (Clause("unclear"),)  # a Ninja that fits both might get it once or twice
    for one in reversed(changes):
        until = one.until or until
        dated.append(one._replace(until=until))
    return tuple(
        Clause("lasting", Cards(points="it") if at and cards.amount else cards, one)
        for cards in subjects
        for at, one in enumerate(reversed(dated))
    )


def timed(changes: Changes, until: str | None) -> Changes:
    return tuple(one._replace(until=one.until or until or "") for one in changes)


def _by(scene: Scene, cards: Cards) -> str:
    """The cards whose doing something is."""
    must(cards.points != "it")
    return any_of(scene, cards)


def _team(scene: Scene, cards: Cards) -> str:
    must(cards.noun in ("team", "ninja", "") and not cards.team_of)
    return any_of(scene, cards)


def _trait(name: str) -> Changes | None:
    """Only a plain trait can be given: a keyword or an unknown term would bring rules with it."""
    return (Change("ninja", f'gets "{name}"'),) if name.lower() in terms.TRAITS - set(terms.RANKS) else None


phrase("until", "(during|for) [this] turn|this turn|until end of [this] turn|for rest of [this] turn", "turn")
phrase("until", "until end of next turn|during this turn and next turn", "through next")
phrase("until", "during next turn", "next")
phrase("until", "during your opponent 's next turn", "their next")
phrase("until", "until end of your opponent 's next turn", "through their next")

means("signed", "+ {atom}", "+{}")
means("signed", "- {atom}", "-{}")
means("power", "{signed} / {signed}", "{}/{}")
means("printed", "{atom} / {atom}", "{}/{}")


def _per(signed: Meaning, per: Meaning | None) -> Meaning:
    sign, number = str(signed.write)[0], signed.parts[0]
    return signed if not per or number == "0" else Meaning(sign + ("{}" if number == "1" else "{} * {}"), (per, number))


def _power(power: Meaning, per: Meaning | None) -> Changes:
    return (Change("ninja", Meaning("gets {}/{}", tuple(_per(signed, per) for signed in power.parts))),)


phrase("gain", "{power} [{per}]", _power)
NUMBERS = {
    "combat": ("ninja", "gets {}/+0"),
    "support": ("ninja", "gets +0/{}"),
    "mental power": ("ninja", "gets mental {}"),
    "team power": ("total", "gets team power {}"),
    "team mental power": ("total", "gets team mental {}"),
    "entrance cost": ("cost", "gets entrance {}"),
    "hand cost": ("cost", "gets hand cost {}"),
}
for pattern, number in NUMBERS.items():
    phrase("number", pattern, number)


def raised_by(number: tuple[str, str], signed: Meaning, per: Meaning | None = None) -> Changes:
    return (Change(number[0], Meaning(number[1], (_per(signed, per),))),)


phrase("gain", "{signed} [to its] {number} [{per}]", lambda signed, number, per: raised_by(number, signed, per))
phrase("gain", "{number} {signed}", raised_by)
phrase("gain", "<NAME> [characteristic]", _trait)
change("<ALIAS>", "ninja", 'gets name "{}"', "gain")
change("[a] (<ATTRIBUTE>|<NAME>|<TWOFOLD>) combat attribute | <ATTRIBUTE>", "ninja", 'gets attribute "{}"', "gain")
change("[a] <SYMBOL> symbol [in addition to (its|their) [original|other] symbol]", "card", "gets symbol {}", "gain")
phrase(
    "gain",
    "[following (effect|text|effect text) [{until}] :] <TEXT>",
    lambda until, text: (Change("text", text, until=until or ""),),
)
phrase("gains", "{gain}")
phrase("gains", "{gain} [{until}] ([,] and|,) {gains}", lambda first, until, rest: timed(first, until) + rest)
phrase("change", "get {gains}")
phrase("change", "lose <NAME>", lambda name: _trait(name) and (Change("ninja", f'loses "{name}"'),))

phrase(
    "change",
    "change from <NAME> to <NAME>",
    lambda old, new: (
        (Change("ninja", f'loses "{old}"'), Change("ninja", f'gets "{new}"')) if _trait(old) and _trait(new) else None
    ),
)

means("by", "{cards}", _by)
phrase("by", "effect of {cards} | {cards} ['s] effect", lambda cards: Meaning(_by, (cards,)))
phrase("by", "{owner} [card] effect", lambda owner: Meaning(_by, (Cards((), "card", owner, plural=True),)))
# To the engine only these have targets, and a Ninja's damage is also that of its battles and its Jutsu.
phrase("played", "{by}", lambda by: by if by.parts[0].noun in ("jutsu", "mission", "jutsu/mission") else None)
means("rivals", "{cards}", _team)
phrase("change", "cannot {ban}")
phrase("change", "(cannot {ban} (or|nor)|can neither {ban} nor) {ban}", lambda first, second: first + second)
ban(f"{SEND} to battle|battle|{SEND} to attack or block", "team", "cannot battle")
ban("be (included|organized) in ([a|any] team)|be teamed up", "members", "cannot team")
ban(f"{SEND} to attack|attack", "team", "cannot attack")
ban(f"{SEND} to block|block", "team", "cannot block")
ban("block {rivals}", "team", "cannot block {}")
ban("be blocked", "team", "cannot be blocked")
ban("be blocked by {rivals}", "team", "cannot be blocked by {}")
phrase(
    "change",
    "can (only be blocked|be blocked only) by {team}",
    lambda team: (
        Change(
            "team",
            Meaning(
                "cannot be blocked by ninja with (unless that is {})",
                (Meaning(_team, (team,)),),
            ),
        ),
    ),
)
ban("(win|get) [any] battle reward", "team", "cannot score")
change("must be blocked [,] if (possible|able)", "team", "must be blocked")
change("(perform|have) [a] mental power battle", "team", "fights mentally")
ban("perform [a] mental power battle", "team", "cannot fight mentally")
change("skip showdown", "team", "skips showdown")
phrase(
    "change",
    f"must {SEND} to battle [{{until}}] [,] if (possible|able)",
    lambda until: (Change("members", "must battle", until=until or ""),),
)
phrase("change", "(do not|don't|will not) {no_damage}")
change("[will] receive no damage", "members", "cannot be damaged")
phrase("change", "lose (its|their|all) effect [text]", SILENCED)
phrase("ban", "{no_damage}")
HURT = "(receive [any] damage|be damaged)"
change(HURT, "members", "cannot be damaged", "no_damage")
change(
    HURT + " (in|at|from|during|due to|as a result of) showdown",
    "members",
    "cannot be damaged in showdown",
    "no_damage",
)
change(HURT + " (from|by) [card] effect", "members", "cannot be damaged by effects", "no_damage")
change(HURT + " (from|by) {played}", "members", "cannot be damaged by {}", "no_damage")
ban("be healed", "members", "cannot be healed")
ban("(be|become) [a] target of {played} | be targeted by {played}", "held", "cannot be targeted by {}")
ban("be affected by {by}", "held", "cannot be affected by {}")
change("is (not affected|unaffected) by {by}", "held", "cannot be affected by {}")
ban("(use|(be|become) user of) {by}", "members", "cannot use {}")
ban("be negated", "chain", "cannot be negated")
ban("be (played|used|deployed)", "hand", "cannot be played")
change(
    "can be (put in play|deployed) even if (there is|you have) (a|another) ninja with same name in (play|your village)",
    "hand",
    "may share its name",
)
phrase(
    "change",
    "is not (included in|counted toward) <NAME> restriction",
    lambda rule: (Change("hand", "deploys freely"),) if rule.lower() == "1 ninja card per turn" else None,
)
phrase("change", "have (its|their) effect [text] negated", SILENCED)
change("is deployed in injured status", "hand", "arrives injured")


def _without(scene: Scene, test: str | Meaning) -> str:
    return f"with (unless that is {scene.write(test)})"


def _not_sent(company: Cards, without: bool = False) -> Changes | None:
    test = company.tests[0]
    if test in ("attacking", "blocking"):
        return None
    return (Change("ninja", "cannot battle", Meaning(_without, (test,)) if without else test),)


phrase("change", f"cannot {SEND} to battle {{company}}", _not_sent)
phrase(
    "change",
    f"can (only {SEND} to battle|{SEND} to battle only) {{company}}",
    lambda company: _not_sent(company, without=True),
)
phrase("changes", "{change} [{until}]", timed)
phrase(
    "changes",
    "{change} while they is {quality}",
    lambda changes, test: (
        None if any(one.only for one in changes) else tuple(one._replace(only=test) for one in changes)
    ),
)
phrase(
    "changes",
    "{change} during turn (it|they) is put in play",
    lambda changes: None if any(one.only for one in changes) else tuple(one._replace(only="new") for one in changes),
)
phrase("changes", "{change} [{until}] [,] (and|but) {changes}", lambda first, until, rest: timed(first, until) + rest)
phrase("statement", "{several} [each|also] {changes}", lasting)
phrase(
    "statement",
    "{cards} get [a] additional {gain} [{until}]",
    lambda cards, gain, until: (Clause("extra"), *lasting((cards,), timed(gain, until))),
)
phrase(
    "statement",
    "{cards} get {power} {until} {per}",
    lambda cards, power, until, per: lasting((cards,), timed(_power(power, per), until)),
)
phrase("deed", "give {cards} {gains} [{until}]", lambda cards, gains, until: lasting((cards,), timed(gains, until)))
phrase("deed", "give {gains} to {cards} [{until}]", lambda gains, cards, until: lasting((cards,), timed(gains, until)))
