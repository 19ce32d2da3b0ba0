"""The manual tools that move cards: `move`, and `missed` for a move whose tap was missed."""

from ..actions import UNSCANNED_ID, Action, CardRef
from ..effects.movement import move_cards, move_to_village, move_unscanned, reset_countdown, search_zone
from ..errors import IllegalActionError
from ..model import deck_top
from ..model.entities import (
    DECK,
    DECK_TOP,
    HAND,
    PUBLIC_ZONES,
    REINFORCEMENTS,
    REMOVED,
    REWARDS,
    VILLAGE,
    CardInstance,
    Player,
)
from ..model.state import State
from ..model.zones import find_known, get_pile_owner
from .play_card import PLAY_COUNTERS

MOVE = "move"
MISSED = "missed"


class _ManualMove:
    def __init__(self, instance: CardInstance | None, owner: Player, origin: int) -> None:
        self.instance = instance  # None if it is unscanned
        self.owner = owner
        self.origin = origin


def move_manually(state: State, seat: int, action: Action) -> None:
    """Move all of the action's cards at the same time."""
    assert action.destination is not None
    zone = DECK if action.destination == DECK_TOP else action.destination
    moves: list[_ManualMove] = []
    known: list[CardInstance] = []
    for card_ref in action.cards:
        origin = _infer_origin(state, seat, card_ref, zone, known) if action.origin is None else action.origin
        if origin == zone and (card_ref.card_id == UNSCANNED_ID or find_known(state, seat, card_ref, zone, known)):
            raise IllegalActionError("It is there already")
        state.is_secret = state.is_secret or origin in (DECK, REWARDS)
        instance = search_zone(state, seat, card_ref, origin, known)
        if instance:
            known.append(instance)
        elif zone in (VILLAGE, REINFORCEMENTS):
            raise IllegalActionError("A card must be scanned to go there")
        else:
            move_unscanned(state, card_ref.get_seat(seat), origin, zone)
        owner = instance.owner if instance else get_pile_owner(card_ref.get_seat(seat), origin)
        moves.append(_ManualMove(instance, state.players[owner], origin))
    known = [instance for instance in known if instance.zone != zone]
    if zone == VILLAGE:
        for instance in known:
            move_to_village(state, instance, instance.owner)
    else:
        move_cards(state, known, zone)
    if zone == DECK:
        _update_deck_tops(state, moves, action.destination == DECK_TOP)
    for move in moves if action.verb == MISSED else ():
        _count_missed_move(state, move, zone)


def _infer_origin(state: State, seat: int, card_ref: CardRef, destination: int, excluded: list[CardInstance]) -> int:
    zones = [
        zone
        for zone in PUBLIC_ZONES + (HAND,)
        if zone != destination and find_known(state, seat, card_ref, zone, excluded)
    ]
    if len(zones) != 1:
        raise IllegalActionError("Say which zone the card moves from")
    return zones[0]


def _update_deck_tops(state: State, moves: list[_ManualMove], is_on_top: bool) -> None:
    for player in state.players:
        cards = [move.instance for move in moves if move.owner is player]
        if is_on_top:
            card_ids = [card.card.id if card else UNSCANNED_ID for card in cards if not card or card.zone != REMOVED]
            deck_top.push_group(state, player, card_ids)
        elif cards:
            deck_top.forget_order(state, player)


def _count_missed_move(state: State, move: _ManualMove, zone: int) -> None:
    """Count a move as the draw or the play that it was."""
    player, instance = move.owner, move.instance
    if move.origin == DECK and player.draws_due:
        state.set_field(player, "draws_due", player.draws_due - 1)
    if instance and zone == VILLAGE and move.origin in (DECK, HAND):
        reset_countdown(state, instance)
        if player.seat == state.active_seat:
            counter = PLAY_COUNTERS[instance.card.kind]
            state.set_field(player, counter, getattr(player, counter) + 1)
