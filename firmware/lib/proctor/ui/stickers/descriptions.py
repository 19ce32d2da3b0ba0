"""Describes what a sticker contains."""

from ...io.events import TAG_BADGE, TAG_BLANK, TAG_CARD, TAG_FOREIGN, TAG_NEWER_FORMAT, TAG_PARTLY_WRITTEN, Tap
from ...storage.game_store import GameStore
from ..framework.navigator import Navigator

_NON_CARD_DESCRIPTIONS = {
    TAG_BADGE: "is a referee's badge",
    TAG_BLANK: "is blank",
    TAG_PARTLY_WRITTEN: "was only half written",
    TAG_FOREIGN: "holds other data",
    TAG_NEWER_FORMAT: "was written by a newer Proctor",
}


def format_card_label(store: GameStore, card_id: str) -> str:
    card = store.cards.get(card_id)
    return card_id + (" " + card.name if card else ", which is not in the database")


def describe_sticker(store: GameStore, tap: Tap) -> str:
    if tap.kind != TAG_CARD:
        return "This sticker %s." % _NON_CARD_DESCRIPTIONS[tap.kind]
    if store.has_hidden_cards:  # the card could be from a hand or a deck
        return "This sticker holds a card. It is not named during a game."
    return "This sticker is %s." % format_card_label(store, tap.card_id)


def require_sticker(navigator: Navigator, tap: Tap) -> bool:
    """Return whether the tag is a single sticker, with any content. If it is not, show why."""
    return tap.kind in _NON_CARD_DESCRIPTIONS or navigator.require_card_tag(tap)
