"""Phrases for choosing, searching for, looking at and drawing cards."""

from typing import Any

from .chart import NotUnderstood, phrase
from .choosing import MOVE, deed, some, step
from .meaning import Cards, Clause, Meaning, merged, must
from .moves import shuffle
from .scene import HIDDEN, Found, Scene


def select(scene: Scene, cards: Cards) -> str:
    must(cards.amount)
    text, found = some(scene, cards)
    scene.mention(found)
    return f"choose {text}"


def _search(scene: Scene, place: Cards | None, cards: Cards) -> str:
    sought = merged(cards, place)
    if not sought or not sought.zone or sought.owner not in ("my", "their") or sought.article:
        raise NotUnderstood
    sought = sought._replace(amount=sought.amount or "1" * (not sought.noun))
    scene.looking = Cards(owner=sought.owner, zone="deck") if sought.zone == "deck" else None
    return select(scene, sought)


def _look(scene: Scene, cards: Cards, verb: str) -> str:
    cards = scene.unfold(cards)
    side = scene.side(scene.whose(cards.owner))
    must(side and cards.zone in HIDDEN and not cards.tests and cards.noun == "card" and not cards.points)
    scene.looking, scene.taken = cards._replace(owner=scene.whose(cards.owner)), 0
    scene.mention(Found("", "card", cards.zone))
    if cards.article == "top":
        amount = scene.write(cards.amount)
        must(amount.isdigit())
        return (
            f"{verb} top {amount}" if side == "my" else f'say "{verb.capitalize()} the top {amount} of the other deck"'
        )
    must(not cards.amount)
    if verb == "show":
        must(cards.zone == "hand" and side == "my")
        return 'say "Show your hand"'
    must((side, cards.zone) != ("my", "hand"))
    return f"look at {side} {cards.zone}"


def _reveal(scene: Scene, cards: Cards) -> str:
    if cards.points:
        found = scene.find(cards)
        must(found.selector == "chosen" and not found.unseen)
        return f'say "Show {"it" if found.single else "them"}"'
    if cards.zone == "hand" and cards.amount and not cards.article:
        must(scene.actor == "you")
        return select(scene, cards) + ', say "Show it"'
    return _look(scene, cards, "show")


def _put_back(scene: Scene, words: str) -> str:
    must(scene.looking and scene.looking.article == "top" and not scene.taken)
    scene.looking = None
    return f'say "{words}"'


def _move_rest(scene: Scene, place: Cards) -> str:
    looked = scene.looking
    if (
        not looked
        or (looked.article, looked.owner, scene.actor) != ("top", "my", "you")
        or place.owner not in ("", "my")
    ):
        raise NotUnderstood
    if place.zone.startswith("deck"):
        return f'say "Put the rest {"under" if "bottom" in place.zone else "back on"} the deck"'
    taken = scene.mentioned[-1]
    must(place.zone in ("discard", "chakra", "removed") and scene.taken == 1)
    must(taken.selector == "chosen" and taken.zone != "deck")
    scene.forget("chosen")
    return f"move top ({looked.amount} - count(chosen)) of my deck to {place.zone}"


def _draw(scene: Scene, number: Any) -> str:
    text = f"draw {scene.write(number)}"
    scene.done = ""
    scene.mention(Found("", "card", "hand"))
    return text


deed("select {cards}", select)
phrase("deed", "select randomly {cards}", lambda cards: step(select, cards._replace(article="random")))
AMONG = "([from] among (them|the card|that card)|from (it|them|that card))"
phrase("detail", AMONG, Cards(zone="among"))
phrase("cards", "{amount} of (them|that card|the card)", lambda amount: Cards((), "card", zone="among", amount=amount))
phrase(
    "deed",
    f"if there is (<NUMBER> or more|a|any) {{kinds}} [{{details}}] {AMONG} ,"
    " select <NUMBER> [of (them|the ninja|the card)]",
    lambda least, kind, details, n: (
        step(select, merged(kind, details, Cards(zone="among", amount=n)))
        if least in (None, "1") and not (details and details.zone)
        else None
    ),
)
deed("search [{places}] for {cards}", _search)
phrase("deed", "(look at|see) {cards}", lambda cards: step(_look, cards, "look at"))
phrase("deed", "look at {owner} deck", lambda owner: step(_look, Cards((), "card", owner, "deck"), "look at"))
deed("reveal {cards} [to (your opponent|you|both player)]", _reveal)
BACK = f"{MOVE} (them|it|the card|that card) [back]"
ANY_ORDER = "in (any order [you like|you want]|order of your choice)"
THE_DECK = "(your|their|that|its owner 's) deck"
ON_TOP = f"{BACK} [(to|on) top [of {THE_DECK}]]"
for pattern, words in {
    f"{ON_TOP} {ANY_ORDER}|rearrange them [{ANY_ORDER}]": "Put them back in any order",
    f"{ON_TOP} in same order": "Put them back in the same order",
    f"{BACK} (to|on) [either] top or bottom of {THE_DECK}": "Put it back on top or at the bottom",
}.items():
    phrase("deed", pattern, step(_put_back, words))
REST = "(rest [of (the card|them)]|remaining card|other card)"
phrase("deed", f"{MOVE} {REST} ({{destination}}|{{deck}})", lambda place: (Clause("tidy"), *step(_move_rest, place)))
phrase("deed", f"{REST} ({{destination}}|{{deck}})", lambda place: step(_move_rest, place))
phrase("deed", f"discard {REST}", (Clause("tidy"), *step(_move_rest, Cards(zone="discard"))))
phrase("deed", f"shuffle {REST} {{deck}}", lambda deck: (Clause("tidy"), *step(_move_rest, deck), *step(shuffle, None)))

deed("draw ({atom}|{single}) card [from (your|their) deck]", _draw)
phrase("deed", "draw {additional} card", lambda number: (Clause("extra"), *step(_draw, number)))
phrase("single", "a", "1")
phrase(
    "deed",
    "draw ({atom}|{single}) card {per}",
    lambda n, per: step(_draw, Meaning("{}" if n == "1" else "{1} * {0}", (per, n))),
)
deed("draw [a number of] card equal to {value} | draw (same number of|as many) card as {value}", _draw)


def _same_number(scene: Scene) -> str:
    must(scene.mentioned and scene.mentioned[-1].selector == "chosen" and not scene.mentioned[-1].single)
    return "count(chosen)"


phrase("same_number", "same number of card [that was (moved|discarded|returned)]|that many card", Meaning(_same_number))
deed("draw {same_number} [from (your|their) deck]", _draw)
phrase("deed", "draw {same_number} [,] plus <NUMBER>", lambda *parts: step(_draw, Meaning("{} + {}", parts)))
phrase("deed", "draw {same_number} [,] minus <NUMBER>", lambda *parts: step(_draw, Meaning("{} - {}", parts)))
phrase(
    "deed",
    "draw [card] until (you|they) have <NUMBER> card in (your|their) hand",
    lambda n: step(_draw, f"{n} - count(my hand)"),
)
