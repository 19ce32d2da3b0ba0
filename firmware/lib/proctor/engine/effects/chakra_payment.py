"""The operation by which a script charges a Chakra cost."""

from .. import opcodes as op
from ..model.abilities import Scope
from ..model.cards import SYMBOL_NAMES, ChakraCost
from ..model.entities import CHAKRA
from ..model.state import State
from .chakra import list_reachable_costs
from .characteristics import get_symbols
from .interpreter import Script, can_pay_first_step, register_operation
from .targeting import ANY_COUNT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.abilities import Code

_CHOSEN_COUNT = [op.EXPR_COUNT, op.VAR_CHOSEN]


def _can_pay(state: State, scope: Scope, step: Code) -> bool:
    """The cost must be payable, and so must the first step of the block. An unscanned card may have any symbol."""
    _, packed_cost, block = step
    player = state.players[scope.seat]
    available = [get_symbols(state, chakra) for chakra in player.piles[CHAKRA]]
    available += ["".join(SYMBOL_NAMES)] * player.unscanned_counts[CHAKRA]
    return bool(list_reachable_costs((packed_cost,), [], available)) and can_pay_first_step(state, scope, block)


@register_operation(op.OP_PAY_CHAKRA, precondition=_can_pay)
def _pay_chakra(script: Script, step: Code) -> None:
    """The block runs only if the whole cost is paid. It reads the cards as VAR_PAYMENT."""
    _, packed_cost, block = step
    if not _can_pay(script.state, script.scope, step):
        return
    cost = ChakraCost(packed_cost)
    count = cost.size + cost.x_count
    selector: list[Code] = [op.SELECT_FILTERED, [op.SELECT_ZONE, op.ZONE_CHAKRA], op.FILTER_MY]
    if cost.symbols and count == len(cost.symbols):
        selector.append([op.FILTER_ANY] + [[op.FILTER_SYMBOL, [op.EXPR_WORD, symbol]] for symbol in cost.symbols])
    paid_steps: list[Code] = [[op.OP_SAVE, op.VAR_CHOSEN, op.VAR_PAYMENT], [op.OP_MOVE, op.VAR_CHOSEN, op.ZONE_DISCARD]]
    if cost.x_count:
        excess = [op.EXPR_ADD, _CHOSEN_COUNT, -cost.size]
        paid_steps.insert(0, [op.OP_SET, op.VAR_X, [op.EXPR_DIVIDE, excess, cost.x_count]])
    noun = "Chakra, " + cost.format_text()
    script.prepend_steps(
        [
            [
                op.OP_PICK,
                selector,
                count,
                ANY_COUNT if cost.x_count else count,
                op.PICK_CHOICE,
                noun,
                "pay",
                cost.symbols,
            ],
            [op.OP_IF, [op.EXPR_GE, _CHOSEN_COUNT, count], paid_steps + block, []],
        ]
    )
