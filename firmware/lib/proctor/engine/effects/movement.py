"""Moves cards between zones, with the events, replacements and resets that a move involves."""

from .. import opcodes as op
from ..actions import CardRef
from ..errors import IllegalActionError
from ..model import deck_top
from ..model.abilities import ActiveAbility, Modifier
from ..model.cards import JUTSU, SQUAD
from ..model.entities import (
    CHAIN,
    DECK,
    DISCARD,
    PUBLIC_ZONES,
    REMOVED,
    REWARDS,
    VILLAGE,
    ZONE_NAMES,
    CardInstance,
    Player,
)
from ..model.state import SETUP_PHASE, State, Task
from ..model.zones import conceal_card, get_pile_owner, require_in_zone, require_own_seat
from .events import Event, apply_replacements, collect_triggers, emit_event, register_replacement
from .interpreter import RunScript
from .modifiers import clear_modifiers, create_scope, get_index_entries, get_modifiers, list_attachments, list_host_ids
from .stats import CARD_VARIABLES, record_last_known

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class MoveEvent(Event):
    """`instance` is about to move. A replacement may change `destination`, and clear `is_discard`."""

    kind = op.EVENT_MOVES

    def __init__(
        self,
        instance: CardInstance,
        destination: int,
        cause_ids: Sequence[int] | None = None,
        in_showdown: bool = False,
    ) -> None:
        self.instance = instance
        self.origin = instance.zone
        self.destination = destination
        self.is_discard = destination == DISCARD
        self.cause_ids = cause_ids
        self.in_showdown = in_showdown


@register_replacement(op.EVENT_MOVES)
def _redirect_discard(state: State, move: MoveEvent) -> None:
    """The newest modifier decides. The card is then not discarded."""
    if move.destination != DISCARD:
        return
    instance = move.instance
    causes = list(map(state.get_card, move.cause_ids or ()))
    for zone_name, _ in get_modifiers(state, instance, op.MOD_REDIRECT, causes)[-1:]:
        is_bottom = zone_name == op.ZONE_DECK_BOTTOM
        move.destination, move.is_discard = DECK if is_bottom else ZONE_NAMES.index(zone_name), False
        if zone_name == op.ZONE_DECK:
            deck_top.push_group(state, state.players[instance.owner], [instance.card.id])
        place = "under the deck" if is_bottom else "to " + zone_name
        state.remarks.append("%s goes %s, not to the discard pile" % (instance.card.name, place))


@register_replacement(op.EVENT_MOVES)
def _remove_departing_squad(state: State, move: MoveEvent) -> None:
    """A Squad that leaves play is removed from the game, though it still counts as discarded."""
    if move.instance.card.keywords & SQUAD and move.instance.zone == VILLAGE:
        move.destination = REMOVED


def perform_moves(state: State, moves: Sequence[MoveEvent]) -> None:
    """Move cards at the same time to their owners' zones outside play. Each card's text sees the others leave."""
    if get_index_entries(state, op.VAR_HOST):
        moves = _add_attachment_moves(state, moves)
    departures = []
    for move in moves:
        apply_replacements(state, move)
        if move.instance.zone == VILLAGE:
            departures.append(move)
    if departures:
        _emit_departures(state, departures)
    for move in moves:
        instance = move.instance
        _leave_zone(state, instance)
        if state.modifiers:
            clear_modifiers(state, instance)
        if move.destination in (DECK, REWARDS):
            conceal_card(state, instance, move.destination)
        else:
            state.set_zone(instance, instance.owner, move.destination)
    if moves and state.phase != SETUP_PHASE and get_index_entries(state, op.EVENT_MOVED):
        _emit_moves(state, moves)


def _add_attachment_moves(state: State, moves: Sequence[MoveEvent]) -> list[MoveEvent]:
    extended = list(moves)
    for move in extended:
        for attachment in list_attachments(state, move.instance):
            if attachment not in [other.instance for other in extended]:
                extended.append(MoveEvent(attachment, DISCARD))
    return extended


def _emit_moves(state: State, moves: Sequence[MoveEvent]) -> None:
    """Text sees a card that moves between hidden zones only as an unscanned one."""
    events = []
    for move in moves:
        instance, zones = move.instance, (move.origin, move.destination)
        if zones[0] not in PUBLIC_ZONES and zones[1] not in PUBLIC_ZONES:
            instance = state.get_placeholder(get_pile_owner(instance.owner, move.destination), move.destination)
        events.append(_create_move_event(instance, zones, move.cause_ids))
    state.push_tasks(collect_triggers(state, *events))


def _create_move_event(instance: CardInstance, zones: tuple[int, int], cause_ids: Sequence[int] | None) -> Event:
    event = Event(op.EVENT_MOVED, (instance,), cause_ids or ())
    event.zones = zones
    return event


def discard_from_play(state: State, moves: Sequence[MoveEvent]) -> None:
    """Like perform_moves, but text may first prevent or replace each discard from play, so the moves may wait."""
    triggers: list[Task] = []
    if get_index_entries(state, op.EVENT_BEFORE_DISCARD):
        discards = [move for move in moves if move.is_discard and move.instance.zone == VILLAGE]
        events = [
            Event(op.EVENT_BEFORE_DISCARD, (move.instance,), move.cause_ids or (), None, move.in_showdown)
            for move in discards
        ]
        triggers += collect_triggers(state, *events)
    if triggers:
        moves = [move for move in moves if move not in discards]
        operands = [[move.instance.entity_id, move.cause_ids, move.in_showdown] for move in discards]
        state.push_tasks(
            triggers + [RunScript([[op.OP_FINISH_DISCARD] + operands], create_scope(discards[0].instance))]
        )
    perform_moves(state, moves)


def move_card(state: State, instance: CardInstance, zone: int) -> None:
    perform_moves(state, (MoveEvent(instance, zone),))


def move_cards(state: State, cards: Sequence[CardInstance], zone: int, cause_ids: Sequence[int] | None = None) -> None:
    perform_moves(state, [MoveEvent(instance, zone, cause_ids) for instance in cards])


def _emit_departures(state: State, departures: Sequence[MoveEvent]) -> None:
    for kind in (op.EVENT_LEAVES, op.EVENT_DISCARDED):
        events = [
            Event(kind, (move.instance,), move.cause_ids, None, move.in_showdown)
            for move in departures
            if kind == op.EVENT_LEAVES or move.is_discard
        ]
        state.push_tasks(collect_triggers(state, *events))
    state.set_field(state, "departure_count", state.departure_count + 1)
    for move in departures:
        record_last_known(state, move.instance)


def _leave_zone(state: State, instance: CardInstance) -> None:
    if instance.zone == VILLAGE:
        _detach_references(state, instance.entity_id)
        state.set_field(instance, "injured", 0)
        state.set_field(instance, "team_id", 0)
        state.set_field(instance, "team_position", 0)
        state.set_field(instance, "lane", 0)
        state.set_field(instance, "countdown_coins", 0)
    elif instance.zone == CHAIN and state.chain:
        state.set_field(state, "chain", [link for link in state.chain if link.entity_id != instance.entity_id])


def _detach_references(state: State, entity_id: int) -> None:
    """A card that leaves play is no longer the one that granted abilities and the chain refer to."""
    state.set_field(state, "chain", [link.without_target(entity_id) for link in state.chain])
    for modifier in [modifier for modifier in state.modifiers if modifier.key == op.MOD_ABILITY]:
        granted: ActiveAbility = modifier.value
        scope = granted.scope
        names = [name for name in CARD_VARIABLES if entity_id in scope.get_ids(name)]
        if not names or entity_id in scope.get_ids(op.VAR_DEPARTED):
            continue
        index = state.modifiers.index(modifier)
        state.remove_modifiers((modifier,))
        if granted.ability.subject == op.VAR_THIS and op.VAR_THIS in names:
            continue
        scope = scope.bind_variable(op.VAR_DEPARTED, list(scope.get_ids(op.VAR_DEPARTED)) + [entity_id])
        for name in (op.VAR_IT, op.VAR_CHOSEN):
            if name in names:
                scope.variables[name] = [other_id for other_id in scope.get_ids(name) if other_id != entity_id]
        value = ActiveAbility(granted.ability, scope)
        state.insert_modifier(
            index, Modifier(modifier.subject_id, modifier.key, value, modifier.duration, modifier.source_id)
        )


def move_to_village(state: State, instance: CardInstance, seat: int) -> None:
    """Put a card in the Village of `seat`, or hand it over to `seat`, without any event."""
    if instance.zone == VILLAGE:
        for attachment in list_attachments(state, instance):
            move_to_village(state, attachment, seat)
    else:
        if instance.card.kind == JUTSU and not list_host_ids(state, instance):
            raise IllegalActionError("A Jutsu can't stay in play")
        _leave_zone(state, instance)
        state.set_field(instance, "arrival_turn", state.turn)
    state.set_zone(instance, seat, VILLAGE)


def put_in_play(state: State, instance: CardInstance, seat: int, is_deployed: bool = False) -> None:
    """Put a card in play with its coins and injury. The caller then calls emit_arrivals."""
    arrives_injured = is_deployed and get_modifiers(state, instance, op.MOD_ARRIVES_INJURED)
    move_to_village(state, instance, seat)
    if arrives_injured:
        state.set_field(instance, "injured", 1)
    reset_countdown(state, instance)


def reset_countdown(state: State, instance: CardInstance) -> None:
    if isinstance(instance.card.coins, int):
        state.set_field(instance, "countdown_coins", instance.card.coins)


def emit_arrivals(
    state: State, cards: Sequence[CardInstance], is_deployed: bool = False, cause_ids: Sequence[int] | None = None
) -> None:
    if is_deployed:
        emit_event(state, op.EVENT_DEPLOYED, cards, cause_ids)
    emit_event(state, op.EVENT_ENTERS, cards, cause_ids)


def move_unscanned(
    state: State, seat: int, origin: int, destination: int, count: int = 1, cause_ids: Sequence[int] | None = None
) -> int:
    """Move up to `count` unscanned cards from the pile (`seat`, `origin`), and return how many there were."""
    player = state.players[seat]
    count = min(count, player.unscanned_counts[origin])
    if origin == DECK and player.deck_top:
        for _ in range(count):
            deck_top.pop_card(state, player)
    state.add_unscanned(seat, origin, -count)
    new_seat = get_pile_owner(get_pile_owner(seat, origin), destination)
    state.add_unscanned(new_seat, destination, count)
    if get_index_entries(state, op.EVENT_MOVED):
        event = _create_move_event(state.get_placeholder(new_seat, destination), (origin, destination), cause_ids)
        state.push_tasks(collect_triggers(state, *[event] * count))
    return count


def move_own_card(state: State, seat: int, card_ref: CardRef, origin: int, destination: int) -> CardInstance | None:
    """Find and move one of the acting player's cards. From a deck, it is the top card. Return None if unscanned."""
    require_own_seat(seat, card_ref.seat)
    instance = require_in_zone(state, seat, card_ref, origin)
    if instance is None:
        move_unscanned(state, seat, origin, destination)
        return None
    if origin == DECK:
        deck_top.pop_card(state, state.players[seat], instance.card.id)
    move = MoveEvent(instance, destination)
    move.origin = origin  # a card that was just identified in a deck is FACE_DOWN
    perform_moves(state, (move,))
    return instance


def search_zone(
    state: State, seat: int, card_ref: CardRef, zone: int, excluded: Sequence[CardInstance] = ()
) -> CardInstance | None:
    """Like require_in_zone, for a card from any position. Taking one from a deck makes its order unknown."""
    instance = require_in_zone(state, seat, card_ref, zone, excluded)
    if instance and zone == DECK:
        deck_top.forget_order(state, state.players[card_ref.get_seat(seat)])
    return instance


def require_draws(state: State, player: Player, count: int) -> None:
    """Make `count` more draws due. A short deck gives what it has."""
    state.set_field(player, "draws_due", min(player.draws_due + count, player.unscanned_counts[DECK]))


def award_rewards(state: State, player: Player, count: int, cause_ids: Sequence[int] | None = None) -> None:
    count = move_unscanned(state, 1 - player.seat, DECK, REWARDS, count)
    if count:
        state.set_field(player, "rewards_won", player.rewards_won + count)
        emit_event(state, op.EVENT_GAINS_REWARDS, (player,), cause_ids, count)
