"""What a player's Chakra can pay for. A payment is a list with the symbols of each card in it."""

from micropython import const

from .. import opcodes as op
from ..model.cards import SYMBOL_NAMES, ChakraCost
from ..model.entities import CHAKRA, CardInstance
from ..model.state import State
from .characteristics import get_symbols
from .evaluator import select_entities
from .modifiers import create_scope, get_modifiers, sum_modifiers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

MAX_WORTH = const(10)
WORTH_LIMIT_MESSAGE = "A Chakra card counts as 10 at most"
_ALL_SYMBOLS = "".join(SYMBOL_NAMES)


def _get_symbol_mask(symbols: str) -> int:
    mask = 0
    for letter in symbols.encode():
        mask |= 1 << (letter & 31)
    return mask


def count_unmatched(required: str, payment: Sequence[str]) -> int:
    """Return how many `required` symbols the payment cannot cover with one card each, by Hall's theorem."""
    if not required:
        return 0
    card_masks = list(map(_get_symbol_mask, payment))
    required_mask = subset = _get_symbol_mask(required)
    max_deficit = 0
    while subset:
        deficit = 0
        for letter in required.encode():
            deficit += subset >> (letter & 31) & 1
        for mask in card_masks:
            deficit -= bool(mask & subset)
        max_deficit = max(max_deficit, deficit)
        subset = (subset - 1) & required_mask
    return max_deficit


def get_worth(state: State, chakra: CardInstance | None, jutsu: CardInstance, user: CardInstance) -> list[str]:
    """Return the symbols of `chakra`, once for each card that it may count as. None is an unscanned card."""
    restrictions = jutsu.card.get_abilities(op.ABILITY_PAYMENT)
    if chakra is None:
        return [] if restrictions else [""]
    for ability in restrictions:
        if not select_entities(
            state, ability.subject, create_scope(jutsu).bind_variable(op.VAR_IT, [chakra.entity_id])
        ):
            return []
    worth = 1 + sum_modifiers(state, chakra, op.MOD_WORTH)
    if worth > MAX_WORTH:
        state.report_limit(WORTH_LIMIT_MESSAGE)
    return [get_symbols(state, chakra, user)] * max(1, min(MAX_WORTH, worth))


def list_available(state: State, jutsu: CardInstance, user: CardInstance) -> list[str]:
    """Return the payment that all of the player's Chakra would make. An unscanned card may have any symbol."""
    player = state.players[user.seat]
    available = [_ALL_SYMBOLS] * player.unscanned_counts[CHAKRA]
    for chakra in player.piles[CHAKRA]:
        available += get_worth(state, chakra, jutsu, user)
    return available


def list_reachable_costs(costs: Sequence[str], paid: list[str], available: list[str]) -> list[ChakraCost]:
    """Return the alternatives in `costs` that cards from `available` could complete."""
    return [
        cost
        for cost in map(ChakraCost, costs)
        if len(paid) + len(available) >= cost.size + cost.x_count
        and not count_unmatched(cost.symbols, paid + available)
        and (cost.x_count or len(paid) + count_unmatched(cost.symbols, paid) <= cost.size)
    ]


def get_chakra_costs(state: State, jutsu: CardInstance, user: CardInstance) -> Sequence[str]:
    """Return the alternatives that `user` may pay for `jutsu`, with every modifier applied."""
    difference = sum([value for value, _ in get_modifiers(state, user, op.MOD_COST, (jutsu,))])
    keeps_symbols = not get_modifiers(state, user, op.MOD_ANY_SYMBOLS, (jutsu,))
    if keeps_symbols and not difference:
        return jutsu.card.chakra_costs
    return [ChakraCost(packed).adjust_size(difference, keeps_symbols) for packed in jutsu.card.chakra_costs]


def is_free(state: State, jutsu: CardInstance, user: CardInstance) -> bool:
    return bool(get_modifiers(state, user, op.MOD_FREE_JUTSU, (jutsu,)))


def can_afford(state: State, jutsu: CardInstance, user: CardInstance, costs: Sequence[str]) -> bool:
    return is_free(state, jutsu, user) or bool(list_reachable_costs(costs, [], list_available(state, jutsu, user)))
