"""Phrases for moving cards from one place to another."""

from .chart import phrase
from .choosing import MOVE, acted, deed, deed_on_each, some, step
from .meaning import Cards, Clauses, Meaning, merged, must
from .scene import OTHER_SIDE, Scene, grouped

DISCARD = Cards(zone="discard")
UNSHUFFLED = Cards(zone="deck", article="unshuffled")


def shown_card(scene: Scene) -> Cards | None:
    """The top card of a deck, if it has just been turned up."""
    looked = scene.looking
    return looked if looked and (looked.article, looked.amount) == ("top", "1") and not scene.taken else None


def _names_x(scene: Scene, cards: Cards) -> bool:
    """Whether the cards are a price of X, which nothing else on the card sets."""
    free = not (scene.card.pays_x or scene.card.x_stats or scene.variables) and not cards.article
    return free and scene.paying and isinstance(cards.amount, Meaning) and cards.amount.parts == ("X",)


def move(scene: Scene, cards: Cards, place: Cards) -> str:
    if cards.points in ("it", "that") and (shown := shown_card(scene)):
        must(scene.mentioned[-1].zone == "deck")
        named = Cards(noun="ninja" if place.zone == "play" else "card", owner=shown.owner, zone="deck", amount="1")
        cards = named if place.zone in ("hand", "play") else shown
    names_x = _names_x(scene, cards)
    if names_x:
        cards, scene.variables["X"] = cards._replace(amount="1 to 99"), "X"
    text, found = some(scene, cards, only="playable" * (place.zone == "play"), loss=place.zone != "play")
    must(not found.member)
    owner = scene.whose(place.owner) if place.owner not in ("", "each") else ""
    holder = OTHER_SIDE.get(found.owner, "") if found.zone == "rewards" else found.owner
    if place.zone == "play":
        must(scene.side(owner or scene.whose("actor")) == "my" and found.noun in ("ninja", "client", "client/ninja"))
        must(not found.unseen and (owner or found.owner == "my" or scene.actor != "you"))
        must(found.zone != "play" or (owner and found.owner != owner))
    elif place.zone == "rewards":
        must(not owner or {owner, holder} == {"my", "enemy"})
    else:
        must(owner in ("", holder))  # the engine sends a card to its owner's pile
    must(found.zone != place.zone or place.zone in ("play", "deck"))
    acted(scene, found._replace(owner=holder if place.zone != "play" else "my"), place.zone.removesuffix(" bottom"))
    if found.zone == "deck" and place.zone.startswith("deck"):
        must(not cards.amount or cards.article != "all")
        where = "under" if "bottom" in place.zone else "on top of"
        return f'say "Put {"it" if found.single else "them"} {where} the deck"'
    moved = f"discard {text}" if place.zone == "discard" else f"move {text} to {place.zone}"
    return moved + ", set X to count(chosen)" * names_x


def shuffle(scene: Scene, owner: str | None) -> str:
    """Without an owner, it is the deck that the text has just dealt with."""
    looked, scene.looking = scene.looking, None
    must(owner or (looked and looked.zone == "deck"))
    owner = owner or (looked.owner if looked else "")
    if not owner:
        moved = scene.mentioned[-1]
        must(moved.selector and moved.single and moved.zone == "deck")
        return f"owner of {grouped(moved.selector)}: (shuffle)"
    return "shuffle" if scene.side(scene.whose(owner)) == "my" else "opponent: (shuffle)"


OWNERS = "(its|their|the card 's) [original|respective] owner 's|[original] owner 's"
phrase("whose", "{owner}")
phrase("whose", OWNERS, "")
phrase(
    "destination",
    "[back] (to|in) {whose} {pile}",
    lambda owner, zone: None if zone == "deck" else Cards(owner=owner, zone=zone),
)
phrase(
    "destination", "[back] (to|on|at) top of {whose} deck [in any order]", lambda owner: Cards(owner=owner, zone="deck")
)
phrase(
    "destination",
    "[back] (to|on|at) bottom of {whose} deck [in any order]",
    lambda owner: Cards(owner=owner, zone="deck bottom"),
)
phrase("destination", "[back] in play", Cards(zone="play"))
phrase("destination", "[back] to discard pile", Cards(zone="discard"))
phrase("deck", "[back] (to|in) {whose} deck", lambda owner: Cards(owner=owner, zone="deck"))

deed_on_each(MOVE + " {several} {destination}", move)
deed_on_each("[select and [-s]] discard {several}", move, DISCARD)
deed_on_each("discard {several} to (" + OWNERS + ") discard pile", move, DISCARD)
deed_on_each(
    "charge {several} [to (your|their) chakra area]", lambda scene, cards: move(scene, cards, Cards(zone="chakra"))
)
deed_on_each("remove {several} from game | remove from game {several}", move, Cards(zone="removed"))
deed_on_each("(put|place) in play {several}", move, Cards(zone="play"))


def _moved_from(cards: Cards, source: Cards, place: Cards) -> Clauses | None:
    there = merged(cards, source)
    return step(move, there, place) if there else None


phrase("deed", "remove {cards} from game (from|in) {places}", lambda a, b: _moved_from(a, b, Cards(zone="removed")))
phrase("deed", "(put|place) {cards} in play from {places}", lambda a, b: _moved_from(a, b, Cards(zone="play")))
phrase("deed", MOVE + " {cards} {destination} from {places}", lambda cards, to, source: _moved_from(cards, source, to))
phrase("deed", "discard randomly {cards}", lambda cards: _moved_from(cards, Cards(article="random"), DISCARD))
phrase("deed", "(put|place) {cards} in play in healthy status", lambda cards: step(move, cards, Cards(zone="play")))


def _into_deck(scene: Scene, cards: Cards, deck: Cards) -> str:
    """Where in the deck is not said, so a shuffle must follow."""
    text = move(scene, cards, deck)
    scene.looking = UNSHUFFLED._replace(owner=deck.owner or scene.mentioned[-1].owner.replace("actor", "their"))
    return text


phrase(
    "deed",
    "shuffle {several} {deck}",
    lambda several, deck: (*(step(_into_deck, cards, deck)[0] for cards in several), *step(shuffle, None)),
)
deed(MOVE + " {cards} {deck}", _into_deck)
deed("shuffle ({owner} deck|it|[that|its owner 's] deck) [afterward]", shuffle)
phrase(
    "deed",
    "discard card (from|in) (your|their) hand until (you|they) have <NUMBER> card [in (your|their) hand]",
    lambda left: step(move, Cards((), "card", "actor", "hand", f"(count(my hand) - {left})"), DISCARD),
)
