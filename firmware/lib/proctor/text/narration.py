"""Tells the players what to do with their cards, from the changes of one or more actions."""

from micropython import const

from ..engine import opcodes as op
from ..engine.errors import format_count
from ..engine.model.abilities import COIN
from ..engine.model.change_views import (
    CardMove,
    list_added_modifiers,
    list_card_moves,
    list_field_changes,
    list_removed_modifiers,
)
from ..engine.model.entities import CHAIN, CHAKRA, DECK, DISCARD, HAND, PUBLIC_ZONES, REWARDS, SEATS, VILLAGE
from ..engine.model.state import State
from ..io.screen import BAD, GOOD, P1, PLAIN, WARN
from .names import ZONE_LABELS, format_card_name, format_pile_name, get_added_power, get_coin_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..engine.model.changes import Change
    from ..io.screen import Row

NO_SUPPORT_WARNING = "Support does nothing in basic"
_STATUS_NAME_COLUMNS = const(34)  # leaves room for "Turn P1's ... sideways" on one row of small type


def describe_changes(
    state: State, changes: Sequence[Change], is_undo: bool = False, with_plays: bool = True
) -> list[Row]:
    """`state` must be as the changes leave it. If `is_undo`, describe how to reverse them.

    Without `with_plays`, a card that is now on the chain is omitted.
    """
    rows = _describe_statuses(state, changes, is_undo) + _describe_coins(state, changes, is_undo)
    hidden_moves: list[CardMove] = []
    for move in list_card_moves(changes):
        move = move.get_inverse() if is_undo else move
        if move.entity_id and (move.origin_zone in PUBLIC_ZONES or move.zone in PUBLIC_ZONES):
            if with_plays or move.zone != CHAIN:
                name = format_card_name(state, state.get_card(move.entity_id))
                rows.append((_describe_public_move(name, move, is_undo), P1 + move.seat))
        elif hidden_moves and _get_route(hidden_moves[-1]) == _get_route(move):
            hidden_moves[-1].count += move.count
        else:
            hidden_moves.append(move)
    return rows + [(_describe_hidden_move(move, is_undo), P1 + move.seat) for move in hidden_moves]


def _get_route(move: CardMove) -> tuple[int, int, int, int]:
    return move.origin_seat, move.origin_zone, move.seat, move.zone


def _describe_public_move(name: str, move: CardMove, is_undo: bool) -> str:
    zone = move.zone
    if zone == VILLAGE == move.origin_zone:
        return "%s to %s's Village" % (name, SEATS[move.seat])
    if is_undo:
        return "%s back to %s" % (name, ZONE_LABELS[zone])
    if zone == DISCARD:
        return "Discard " + name + ("" if move.origin_zone == VILLAGE else " from " + ZONE_LABELS[move.origin_zone])
    if zone in (VILLAGE, CHAIN):
        return name + (" enters play" if zone == VILLAGE else " is played")
    return name + " to Chakra" if zone == CHAKRA else "%s to %s" % (name, format_pile_name(move.seat, zone))


def _describe_hidden_move(move: CardMove, is_undo: bool) -> str:
    origin_player, player = SEATS[move.origin_seat], SEATS[move.seat]
    if move.origin_zone == DECK and move.zone == REWARDS:
        return "%s: take %d from %s's deck" % (player, move.count, origin_player)
    if move.origin_zone == DECK and move.zone == HAND:
        return "%s draws %s" % (player, format_count(move.count))
    destination = ZONE_LABELS[move.zone] if move.origin_seat == move.seat else format_pile_name(move.seat, move.zone)
    origin = ZONE_LABELS[move.origin_zone]
    return "%s: %d from %s %sto %s" % (origin_player, move.count, origin, "back " * is_undo, destination)


def _describe_statuses(state: State, changes: Sequence[Change], is_undo: bool) -> list[Row]:
    """Describe each Ninja's net change of injury, and then of power."""
    rows: list[Row] = []
    described_ids = []
    for entity_id, was_injured, _ in list_field_changes(changes, "injured"):
        ninja = state.get_card(entity_id)
        if entity_id not in described_ids and was_injured != ninja.injured and (ninja.zone == VILLAGE or is_undo):
            is_sideways = was_injured if is_undo else ninja.injured
            name = format_card_name(state, ninja, _STATUS_NAME_COLUMNS)
            rows.append(("Turn %s %s" % (name, "sideways" if is_sideways else "upright"), BAD if is_sideways else GOOD))
        described_ids.append(entity_id)
    boosts = [modifier for modifier in list_added_modifiers(changes) if get_added_power(modifier)]
    while boosts:
        subject_id = boosts[0].subject_id
        combat = support = 0
        is_coin = False
        for modifier in boosts:
            power = get_added_power(modifier)
            if power and modifier.subject_id == subject_id:
                combat, support, is_coin = combat + power[0], support + power[1], modifier.duration == COIN
        boosts = [modifier for modifier in boosts if modifier.subject_id != subject_id]
        if (combat or support) and (is_coin or not is_undo):
            form = (
                "Take the %+d/%+d coin off %s"
                if is_undo
                else "Put a %+d/%+d coin on %s"
                if is_coin
                else "%+d/%+d for %s"
            )
            name = format_card_name(state, state.get_card(subject_id), _STATUS_NAME_COLUMNS)
            rows.append((form % (combat, support, name), PLAIN))
            if support and not (is_undo or combat or state.rules.uses_support):
                rows.append((NO_SUPPORT_WARNING, WARN))
    return rows


def _describe_coins(state: State, changes: Sequence[Change], is_undo: bool) -> list[Row]:
    """Describe the named coins that a tool added, and the coins removed from a card that is still in play."""
    added = [
        modifier for modifier in list_added_modifiers(changes) if modifier.key == op.MOD_COIN and not modifier.source_id
    ]
    rows = []
    for modifiers, is_added in ((added, True), (list_removed_modifiers(changes), False)):
        for modifier in modifiers:
            name = get_coin_name(modifier)
            if name and state.get_card(modifier.subject_id).zone == VILLAGE:
                form = "Put a %s coin on %s" if is_added != is_undo else "Take a %s coin off %s"
                rows.append((form % (name, state.get_card(modifier.subject_id).card.name), WARN))
    return rows
