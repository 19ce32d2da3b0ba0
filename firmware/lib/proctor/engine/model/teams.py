"""Which Ninja are in which team and battle. Every list has the Head first."""

from .entities import CardInstance
from .state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def _sort_team(team: list[CardInstance]) -> list[CardInstance]:
    return sorted(team, key=lambda ninja: (ninja.team_position, ninja.entity_id)) if len(team) > 1 else team


def get_lane_team(state: State, seat: int, lane: int) -> list[CardInstance]:
    """Return the side of `seat` in the battle `lane`."""
    return _sort_team([ninja for ninja in state.players[seat].village if ninja.lane == lane])


def get_team(state: State, ninja: CardInstance) -> list[CardInstance]:
    if not ninja.team_id:
        return [ninja]
    return _sort_team([other for other in state.players[ninja.seat].village if other.team_id == ninja.team_id])


def get_opposing_team(state: State, ninja: CardInstance) -> list[CardInstance]:
    return get_lane_team(state, 1 - ninja.seat, ninja.lane) if ninja.lane else []


def list_unblocked_lanes(state: State) -> list[int]:
    attacker = state.active_seat
    return [
        lane
        for lane in range(1, state.lane_count + 1)
        if get_lane_team(state, attacker, lane) and not get_lane_team(state, 1 - attacker, lane)
    ]


def assign_team(state: State, team: Sequence[CardInstance], lane: int = 0) -> None:
    """Make `team` one team in `lane`, without validation. The rest of each old team stays together."""
    team_id = 0
    if len(team) > 1:
        used_ids = [other.team_id for other in state.players[team[0].seat].village if other not in team]
        team_id = team[0].team_id or 1
        while team_id in used_ids:
            team_id += 1
    for position, ninja in enumerate(team):
        if ninja.team_id != team_id or ninja.team_position != position:
            state.set_field(ninja, "team_id", team_id)
            state.set_field(ninja, "team_position", position)
        state.set_field(ninja, "lane", lane)
