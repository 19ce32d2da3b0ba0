"""The handlers of the SELECT_ opcodes, and of the variables that hold cards."""

from .. import opcodes as op
from ..model.abilities import Scope
from ..model.cards import NINJA
from ..model.entities import FACE_DOWN, VILLAGE, ZONE_NAMES, CardInstance, Entity
from ..model.state import State
from ..model.teams import get_opposing_team, get_team
from .evaluator import SELECTORS, apply_filter, register_handler, select_entities
from .stats import CARD_VARIABLES, TRANSIENT_VARIABLES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.abilities import Code


def get_source(selector: Code) -> Code:
    """Return `selector` without its filters."""
    return selector[1] if isinstance(selector, list) and selector[0] == op.SELECT_FILTERED else selector


@register_handler(SELECTORS, *CARD_VARIABLES)
def _select_variable(state: State, name: Code, scope: Scope, only: Entity | None) -> list[Entity]:
    entity_ids = scope.get_ids(name)
    if op.VAR_DEPARTED in scope.variables and name not in TRANSIENT_VARIABLES:
        entity_ids = [entity_id for entity_id in entity_ids if entity_id not in scope.get_ids(op.VAR_DEPARTED)]
    if only:
        return [only] if only.entity_id in entity_ids else []
    return [state.get_entity(entity_id) for entity_id in entity_ids]


@register_handler(SELECTORS, op.SELECT_YOU, op.SELECT_OPPONENT)
def _select_player(state: State, opcode: Code, scope: Scope, only: Entity | None) -> list[Entity]:
    return [state.players[scope.seat if opcode == op.SELECT_YOU else 1 - scope.seat]]


@register_handler(SELECTORS, op.SELECT_ATTACKER)
def _select_active_player(state: State, opcode: Code, scope: Scope, only: Entity | None) -> list[Entity]:
    return [state.players[state.active_seat]]


@register_handler(SELECTORS, op.SELECT_PLAYERS)
def _select_both_players(state: State, opcode: Code, scope: Scope, only: Entity | None) -> list[Entity]:
    return [state.players[state.active_seat], state.players[1 - state.active_seat]]


@register_handler(SELECTORS, op.SELECT_FILTERED)
def _select_filtered(state: State, selector: Code, scope: Scope, only: Entity | None) -> list[Entity]:
    source = selector[1]
    selected = select_entities(state, source, scope, only)
    for index in range(2, len(selector)):
        if selected:
            selected = apply_filter(state, selected, selector[index], scope, isinstance(source, str))
    return selected


@register_handler(SELECTORS, op.SELECT_ZONE)
def _select_zones(state: State, selector: Code, scope: Scope, only: Entity | None) -> list[Entity]:
    if only:
        is_inside = isinstance(only, CardInstance) and only.zone != FACE_DOWN and ZONE_NAMES[only.zone] in selector
        return [only] if is_inside else []
    selected: list[Entity] = []
    for zone_name in selector[1:]:
        zone = ZONE_NAMES.index(zone_name)
        for seat in (state.active_seat, 1 - state.active_seat):
            player = state.players[seat]
            selected += player.piles[zone]
            if player.unscanned_counts[zone]:
                selected += [state.get_placeholder(seat, zone)] * player.unscanned_counts[zone]
    return selected


@register_handler(SELECTORS, op.SELECT_OWNER, op.SELECT_USERS, op.SELECT_TEAM, op.SELECT_AGAINST)
def _select_related(state: State, selector: Code, scope: Scope, only: Entity | None) -> list[Entity]:
    relation, operand = selector
    selected: list[Entity] = []
    for entity in select_entities(state, operand, scope):
        selected += [other for other in _list_related(state, relation, entity) if other not in selected]
    return selected


def _list_related(state: State, relation: str, entity: Entity) -> Sequence[Entity]:
    if relation == op.SELECT_OWNER:
        return (state.players[entity.seat],)
    if relation == op.SELECT_USERS:
        links = [link for link in state.chain if link.entity_id == entity.entity_id and link.user_id]
        return [state.get_card(link.user_id) for link in links]
    if not isinstance(entity, CardInstance) or entity.zone != VILLAGE or entity.card.kind != NINJA:
        return ()
    return get_team(state, entity) if relation == op.SELECT_TEAM else get_opposing_team(state, entity)
