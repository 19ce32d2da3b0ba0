"""Whether a team may be formed, attack or block, under the size limit and card text."""

from micropython import const

from .. import opcodes as op
from ..model.coins import list_coins
from ..model.entities import CardInstance
from ..model.state import State
from ..model.teams import assign_team, get_opposing_team
from .characteristics import get_max_team_size
from .modifiers import get_index_entries, get_modifiers, get_source_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Cards = Sequence[CardInstance]

_STANDING_BY = const(1)
_ATTACKING = const(2)
_BLOCKING = const(4)
_POISON_COIN = "Poison"
_RESTRICTIONS = (
    (op.MOD_NO_TEAM, _STANDING_BY | _ATTACKING | _BLOCKING, "can't be in this team"),
    (op.MOD_NO_BATTLE, _ATTACKING | _BLOCKING, "can't be sent out like this"),
    (op.MOD_NO_ATTACK, _ATTACKING, "can't attack"),
    (op.MOD_NO_BLOCK, _BLOCKING, "can't block that team"),
    (op.MOD_UNBLOCKABLE, _BLOCKING, "can't be blocked by this team"),
)


def describe_first_modifier(state: State, team: Cards, key: str, predicate: str, related: Cards = ()) -> str:
    """Return "NINJA `predicate` (SOURCE)" for the first member of `team` with a modifier `key`, or ""."""
    for ninja in team:
        for _, source_id in get_modifiers(state, ninja, key, related):
            return "%s %s (%s)" % (ninja.card.name, predicate, get_source_name(state, source_id, ninja))
    return ""


def _find_violation(state: State, team: Cards) -> str:
    head = team[0]
    role = _STANDING_BY if not head.lane else _ATTACKING if head.seat == state.active_seat else _BLOCKING
    # A team blocks as it stands, even if an effect has enlarged it.
    if role != _BLOCKING and len(team) > state.rules.max_team_size and len(team) > get_max_team_size(state, team):
        return "A team has at most %d Ninja, not %d" % (get_max_team_size(state, team), len(team))
    for ninja in team if role != _STANDING_BY and get_index_entries(state, op.MOD_COIN) else ():
        if list_coins(state, ninja, _POISON_COIN):
            return "%s has a Poison coin, and can't be sent out" % ninja.card.name
    for key, roles, predicate in _RESTRICTIONS:
        if role & roles and get_index_entries(state, key) and (key != op.MOD_NO_TEAM or len(team) > 1):
            related = team if key == op.MOD_NO_TEAM else get_opposing_team(state, head)
            subjects, related = (related, team) if key == op.MOD_UNBLOCKABLE else (team, related)
            violation = describe_first_modifier(state, subjects, key, predicate, related)
            if violation:
                return violation
    return ""


def form_team(state: State, team: Cards, lane: int) -> None:
    assign_team(state, team, lane)
    violation = _find_violation(state, team)
    if violation:
        state.refuse_unless_waived(violation)


def can_send_team(state: State, team: Cards, lane: int) -> bool:
    change_count = len(state.changes)
    assign_team(state, team, lane)
    violation = _find_violation(state, team)
    state.roll_back(change_count)
    return not violation
