"""Organising teams, attacking and blocking."""

from .. import actions
from .. import opcodes as op
from ..actions import PART_TEAMS, Action, CardRef
from ..effects.characteristics import get_max_team_size
from ..effects.events import emit_event
from ..effects.modifiers import get_index_entries, get_modifiers
from ..effects.team_restrictions import can_send_team, describe_first_modifier, form_team
from ..errors import IllegalActionError
from ..model.cards import NINJA
from ..model.entities import SEATS, CardInstance, get_ids
from ..model.state import BLOCK_PHASE, ORGANISATION_PHASE, State
from ..model.teams import assign_team, get_lane_team, get_team, list_unblocked_lanes
from ..model.zones import require_in_play
from .action_specs import register_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Team = list[CardInstance]


def require_own_turn(state: State, seat: int) -> None:
    if seat != state.active_seat:
        state.refuse_unless_waived("It is %s's turn" % SEATS[state.active_seat])


def _resolve_team(state: State, seat: int, card_refs: Sequence[CardRef], assigned: Team) -> Team:
    team: Team = []
    for card_ref in card_refs:
        ninja = require_in_play(state, seat, card_ref, assigned + team)
        if ninja.seat != seat or ninja.card.kind != NINJA:
            raise IllegalActionError("%s is not one of %s's Ninja" % (ninja.card.name, SEATS[seat]))
        if ninja in assigned or ninja in team:
            raise IllegalActionError("%s can be in one team only" % ninja.card.name)
        team.append(ninja)
    return team


def trim_teams(state: State) -> None:
    """In the active player's Organization Phase, the Ninja that effects added beyond a team's limit leave it."""
    village = state.players[state.active_seat].village
    for ninja in village if len(village) > state.rules.max_team_size else ():
        if ninja.team_position >= state.rules.max_team_size and not ninja.lane:
            team = get_team(state, ninja)
            for extra in team[get_max_team_size(state, team) :]:
                assign_team(state, (extra,))
                state.remarks.append("%s leaves its team, which is over the limit" % extra.card.name)


@register_action(actions.TEAM, "TEAM...", "organises")
def _organise_teams(state: State, seat: int, action: Action) -> None:
    require_own_turn(state, seat)
    if state.phase > ORGANISATION_PHASE:
        state.refuse_unless_waived("Teams are organised before the battle")
    elif seat == state.active_seat:
        state.set_field(state, "phase", ORGANISATION_PHASE)
    assigned: Team = []
    for card_refs in action.teams:
        team = _resolve_team(state, seat, card_refs, assigned)
        if [ninja for ninja in team if ninja.lane]:
            raise IllegalActionError("A Ninja in battle can't be reorganised")
        form_team(state, team, 0)
        assigned += team


def _get_max_teams(state: State) -> int:
    limit = state.rules.max_teams
    for value, _ in get_modifiers(state, state.players[state.active_seat], op.MOD_TEAMS):
        limit = min(limit, value)
    return limit


@register_action(actions.ATTACK, "TEAM...", "attacks with")
def _declare_attack(state: State, seat: int, action: Action) -> None:
    team_count = len(action.teams)
    if seat != state.active_seat:
        raise IllegalActionError("It is %s's turn" % SEATS[state.active_seat])
    if state.lane_count:
        raise IllegalActionError("A turn has one battle, and its teams are out")
    if state.phase > ORGANISATION_PHASE:
        state.refuse_unless_waived("A turn has one battle")
    if not state.is_battle_allowed():
        state.refuse_unless_waived("There is no battle on the game's first turn")
    if team_count > _get_max_teams(state):
        state.refuse_unless_waived("At most %d teams attack, not %d" % (_get_max_teams(state), team_count))
    attackers: Team = []
    for index, card_refs in enumerate(action.teams):
        team = _resolve_team(state, seat, card_refs, attackers)
        form_team(state, team, index + 1)
        attackers += team
    trim_teams(state)
    state.set_field(state, "lane_count", team_count)
    state.set_field(state.players[seat], "teams_sent", team_count)
    state.set_field(state, "phase", BLOCK_PHASE)
    if PART_TEAMS not in state.open_parts:
        check_mandatory_attackers(state)
    emit_event(state, op.EVENT_SENT, attackers)


def check_mandatory_attackers(state: State) -> None:
    """Refuse if a Ninja that must attack stands by, unless others that must attack fill every lane."""
    if not get_index_entries(state, op.MOD_MUST_BATTLE) or not state.is_battle_allowed():
        return
    village = state.players[state.active_seat].village
    mandatory = [ninja for ninja in village if get_modifiers(state, ninja, op.MOD_MUST_BATTLE)]
    if len({ninja.lane for ninja in mandatory if ninja.lane}) >= _get_max_teams(state):
        return
    lane = state.lane_count + 1
    for ninja in mandatory:
        if not ninja.lane and (
            can_send_team(state, [ninja], lane) or can_send_team(state, get_team(state, ninja), lane)
        ):
            state.refuse_unless_waived(_describe_must_battle(state, [ninja]))
            return


def _describe_must_battle(state: State, team: Team) -> str:
    return describe_first_modifier(state, team, op.MOD_MUST_BATTLE, "must be sent out")


def _describe_must_be_blocked(state: State, lane: int) -> str:
    attackers = get_lane_team(state, state.active_seat, lane)
    return describe_first_modifier(state, attackers, op.MOD_MUST_BE_BLOCKED, "must be blocked")


@register_action(actions.BLOCK, "N TEAM", "blocks team")
def _declare_block(state: State, seat: int, action: Action) -> None:
    lane = action.numbers[0]
    if not state.lane_count:
        raise IllegalActionError("No team is attacking")
    if seat == state.active_seat:
        raise IllegalActionError("Only the defender blocks")
    if state.phase != BLOCK_PHASE:
        state.refuse_unless_waived("Blocks closed with the first Jutsu")
    attackers = get_lane_team(state, 1 - seat, lane) if lane else []
    if not attackers:
        raise IllegalActionError("There is no attacking team %d; %d attacked" % (lane, state.lane_count))
    if get_lane_team(state, seat, lane):
        raise IllegalActionError("Team %d is blocked already, and one team blocks it" % lane)
    blockers = _resolve_team(state, seat, action.teams[0], [])
    for ninja in blockers:
        if ninja.lane:
            raise IllegalActionError("%s is blocking team %d already" % (ninja.card.name, ninja.lane))
    organised = get_team(state, blockers[0])
    if state.rules.has_fixed_teams and set(organised) != set(blockers):
        names = " + ".join([ninja.card.name for ninja in organised])
        state.refuse_unless_waived("A team blocks as it was organised: " + names)
    is_optional = get_index_entries(state, op.MOD_MUST_BE_BLOCKED) and not _describe_must_be_blocked(state, lane)
    mandatory_blocks = _list_mandatory_blocks(state) if is_optional else []
    form_team(state, blockers, lane)
    if mandatory_blocks and len(_list_mandatory_blocks(state)) < len(mandatory_blocks):
        state.refuse_unless_waived(mandatory_blocks[-1])
    state.set_field(state.players[seat], "teams_sent", state.players[seat].teams_sent + 1)
    emit_event(state, op.EVENT_BLOCKED, attackers, get_ids(blockers))
    emit_event(state, op.EVENT_SENT, blockers)


def _list_available_blockers(state: State, lane: int) -> list[Team]:
    """Return the defender's Stand-By teams that could block `lane`."""
    teams: list[Team] = []
    for ninja in state.players[1 - state.active_seat].village:
        if ninja.card.kind == NINJA and not ninja.lane:
            organised = get_team(state, ninja)
            if not state.rules.has_fixed_teams and can_send_team(state, [ninja], lane):
                teams.append([ninja])
            elif ninja is organised[0] and can_send_team(state, organised, lane):
                teams.append(organised)
    return teams


def _list_mandatory_blocks(state: State) -> list[str]:
    """Return the reason for each mandatory block that the defender can still make, with one team for each."""
    reasons = []
    heads: set[CardInstance] = set()
    for lane in list_unblocked_lanes(state):
        reason = _describe_must_be_blocked(state, lane)
        teams = _list_available_blockers(state, lane) if reason else []
        if teams:
            reasons.append(reason)
            heads.update([team[0] for team in teams])
    return reasons[: len(heads)]


def close_blocks(state: State) -> None:
    """Refuse if a block is missing that text demands and the defender could make."""
    if state.phase != BLOCK_PHASE:
        return
    if get_index_entries(state, op.MOD_MUST_BE_BLOCKED) or get_index_entries(state, op.MOD_MUST_BATTLE):
        for lane in list_unblocked_lanes(state):
            for team in _list_available_blockers(state, lane):
                reason = _describe_must_be_blocked(state, lane) or _describe_must_battle(state, team)
                if reason:
                    state.refuse_unless_waived(reason)
                    return
