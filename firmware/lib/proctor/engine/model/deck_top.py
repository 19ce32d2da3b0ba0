"""The known cards on top of a deck.

Player.deck_top lists the groups of cards that were put there together, topmost last. Their player orders a group
freely, so it is (cards left, the ids that they may have). UNSCANNED_ID matches any id.
"""

from ..actions import UNSCANNED_ID
from .entities import Player
from .state import State


def push_group(state: State, player: Player, card_ids: list[str]) -> None:
    if card_ids:
        state.set_field(player, "deck_top", player.deck_top + [(len(card_ids), card_ids)])


def forget_order(state: State, player: Player) -> None:
    state.set_field(player, "deck_top", [])


def pop_card(state: State, player: Player, card_id: str = UNSCANNED_ID) -> None:
    """Account for the top card leaving the deck, and refuse a `card_id` that cannot be there."""
    if not player.deck_top:
        return
    count, card_ids = player.deck_top[-1]
    if card_id != UNSCANNED_ID:
        if card_id not in card_ids and UNSCANNED_ID not in card_ids:
            state.refuse_unless_waived("That is not the card that was put on top of %s's deck" % player.name)
            forget_order(state, player)
            return
        card_ids = list(card_ids)
        card_ids.remove(card_id if card_id in card_ids else UNSCANNED_ID)
    state.set_field(player, "deck_top", player.deck_top[:-1] + [(count - 1, card_ids)] * (count > 1))
