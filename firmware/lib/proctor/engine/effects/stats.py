"""The STAT_ opcodes: numbers that text reads from a card or a player, and their last known values."""

from .. import opcodes as op
from ..model.abilities import LINK_VARIABLES, Scope
from ..model.cards import ChakraCost
from ..model.coins import count_all_coins
from ..model.entities import VILLAGE, CardInstance, Entity, Player
from ..model.state import State
from ..model.teams import get_team
from . import characteristics
from .evaluator import get_handler
from .modifiers import sum_modifiers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

RANKS = {
    "ninja academy student": 1,
    "genin": 2,
    "chunin": 3,
    "special jonin": 4,
    "anbu": 4,
    "jonin": 5,
    "sannin": 6,
    "satoosa": 6,
}

# Variables that are set again as a script runs. They name a card as it is now, even if it once left play.
TRANSIENT_VARIABLES = (op.VAR_IT, op.VAR_CHOSEN, op.VAR_CAUSE, op.VAR_THAT, op.VAR_PAYMENT, op.VAR_REVEALED)
CARD_VARIABLES = (op.VAR_THIS, op.VAR_USER, op.VAR_HOLDER, op.VAR_SAVED) + LINK_VARIABLES + TRANSIENT_VARIABLES

# CardInstance.last_known holds State.departure_count after the card last left play, its injury, and then these.
_LAST_KNOWN_STATS = (
    op.STAT_COMBAT,
    op.STAT_SUPPORT,
    op.STAT_PRINTED_COMBAT,
    op.STAT_PRINTED_SUPPORT,
    op.STAT_POWER,
    op.STAT_MENTAL,
    op.STAT_ENTRANCE,
    op.STAT_COINS,
    op.STAT_TEAM_SIZE,
)


def _get_number(printed: int | str) -> int:
    return printed if isinstance(printed, int) else 0


def _get_chakra_cost(state: State, jutsu: CardInstance) -> int:
    x = max([1] + [link.x for link in state.chain if link.entity_id == jutsu.entity_id])
    x *= state.rules.counts_x_in_cost
    return min([cost.size + cost.x_count * x for cost in map(ChakraCost, jutsu.card.chakra_costs)])


def list_ranks(state: State, ninja: CardInstance) -> list[int]:
    return [RANKS[trait] for trait in characteristics.get_trait_keys(state, ninja) if trait in RANKS]


def _get_contribution(state: State, ninja: CardInstance) -> int:
    return characteristics.get_contribution(state, ninja, ninja is get_team(state, ninja)[0])


CARD_STATS: dict[str, Callable[[State, CardInstance], int]] = {
    op.STAT_COMBAT: lambda state, ninja: characteristics.get_power(state, ninja)[0],
    op.STAT_SUPPORT: lambda state, ninja: characteristics.get_power(state, ninja)[1],
    op.STAT_PRINTED_COMBAT: lambda state, ninja: characteristics.get_printed_power(ninja)[0],
    op.STAT_PRINTED_SUPPORT: lambda state, ninja: characteristics.get_printed_power(ninja)[1],
    op.STAT_INJURED_COMBAT: lambda state, ninja: _get_number(ninja.card.injured_combat),
    op.STAT_INJURED_SUPPORT: lambda state, ninja: _get_number(ninja.card.injured_support),
    op.STAT_POWER: _get_contribution,
    op.STAT_MENTAL: characteristics.get_mental_power,
    op.STAT_ENTRANCE: characteristics.get_entrance_cost,
    op.STAT_PRINTED_ENTRANCE: lambda state, instance: instance.card.entrance,
    op.STAT_HAND_COST: characteristics.get_hand_cost,
    op.STAT_COST: _get_chakra_cost,
    op.STAT_COST_SYMBOLS: lambda state, jutsu: min([len(ChakraCost(cost).symbols) for cost in jutsu.card.chakra_costs]),
    op.STAT_COINS: count_all_coins,
    op.STAT_RANK: lambda state, ninja: max([0] + list_ranks(state, ninja)),
    op.STAT_TEAM_SIZE: lambda state, ninja: len(get_team(state, ninja)),
    op.STAT_TEAM_POWER: lambda state, ninja: characteristics.get_team_power(state, get_team(state, ninja)),
    op.STAT_TEAM_MENTAL: lambda state, ninja: characteristics.get_team_power(state, get_team(state, ninja), True),
}
PLAYER_STATS: dict[str, Callable[[State, Player], int]] = {
    op.STAT_MARKER: lambda state, player: player.marker,
    op.STAT_WON: lambda state, player: player.rewards_won,
    op.STAT_SENT: lambda state, player: player.teams_sent,
    op.STAT_DEPLOYMENTS: lambda state, player: (
        1 + sum_modifiers(state, player, op.MOD_DEPLOYMENTS) - player.deployment_count
    ),
}


def get_stat(state: State, entity: Entity, stat: str, scope: Scope | None) -> int:
    """With a `scope` that refers to the card as it was in play, return its last known value."""
    if not isinstance(entity, CardInstance):
        return 0 if stat in CARD_STATS else get_handler(PLAYER_STATS, stat)(state, state.players[entity.seat])
    if scope and stat in _LAST_KNOWN_STATS and has_departed(entity, scope):
        return entity.last_known[2 + _LAST_KNOWN_STATS.index(stat)]
    return get_handler(CARD_STATS, stat)(state, entity)


def record_last_known(state: State, instance: CardInstance) -> None:
    values = [CARD_STATS[stat](state, instance) for stat in _LAST_KNOWN_STATS]
    state.set_field(instance, "last_known", [state.departure_count, instance.injured] + values)


def was_injured(instance: CardInstance) -> bool:
    return bool(instance.last_known[1])


def has_departed(instance: CardInstance, scope: Scope) -> bool:
    """Return whether `instance` has left play since a variable of `scope` was bound to it."""
    if not instance.last_known:
        return False
    departure_time, entity_id = instance.last_known[0], instance.entity_id
    if departure_time <= scope.variables.get(op.VAR_START_TIME, departure_time):
        return False
    names = [name for name in CARD_VARIABLES if entity_id in scope.get_ids(name)]
    if instance.zone != VILLAGE:
        return bool(names)
    return entity_id in scope.get_ids(op.VAR_DEPARTED) and not [name for name in names if name in TRANSIENT_VARIABLES]
