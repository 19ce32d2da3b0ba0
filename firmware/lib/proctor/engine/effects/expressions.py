"""The handlers of the EXPR_ opcodes, and of the variables that hold a number or a symbol."""

from micropython import const

from .. import opcodes as op
from ..model.abilities import Scope
from ..model.entities import CardInstance, Entity
from ..model.state import State
from ..model.teams import get_team
from .evaluator import EXPRESSIONS, evaluate, register_handler, select_entities
from .selectors import get_source
from .stats import CARD_VARIABLES, get_stat

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..model.abilities import Code, Value

MAX_PRODUCT = const(999)
PRODUCT_LIMIT_MESSAGE = "A card's sum went past 999 and was cut to that"

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    op.EXPR_LT: lambda left, right: left < right,
    op.EXPR_LE: lambda left, right: left <= right,
    op.EXPR_EQ: lambda left, right: left == right,
    op.EXPR_NE: lambda left, right: left != right,
    op.EXPR_GE: lambda left, right: left >= right,
    op.EXPR_GT: lambda left, right: left > right,
}
_BINARY_OPERATORS: dict[str, Callable[[int, int], int]] = {
    op.EXPR_MIN: min,
    op.EXPR_MAX: max,
    op.EXPR_DIVIDE: lambda left, right: left // right if right else 0,
}
_BINARY_OPERATORS.update(COMPARISONS)


@register_handler(
    EXPRESSIONS, op.VAR_X, op.VAR_AMOUNT, op.VAR_SHOWDOWN, op.VAR_SYMBOL, op.VAR_ORIGIN, op.VAR_DESTINATION
)
def _evaluate_variable(state: State, name: Code, scope: Scope) -> Value:
    return scope.variables.get(name, 0)


@register_handler(EXPRESSIONS, op.EXPR_WORD)
def _evaluate_word(state: State, expression: Code, scope: Scope) -> Value:
    return expression[1]


@register_handler(EXPRESSIONS, op.EXPR_LIST, op.EXPR_ADD)
def _evaluate_operands(state: State, expression: Code, scope: Scope) -> Value:
    values = [evaluate(state, operand, scope) for operand in expression[1:]]
    return values if expression[0] == op.EXPR_LIST else sum(values)


@register_handler(EXPRESSIONS, op.EXPR_AND, op.EXPR_OR)
def _evaluate_connective(state: State, expression: Code, scope: Scope) -> Value:
    deciding = expression[0] == op.EXPR_OR
    for index in range(1, len(expression)):
        if bool(evaluate(state, expression[index], scope)) == deciding:
            return deciding
    return not deciding


@register_handler(EXPRESSIONS, op.EXPR_NOT)
def _evaluate_not(state: State, expression: Code, scope: Scope) -> Value:
    return not evaluate(state, expression[1], scope)


@register_handler(EXPRESSIONS, *_BINARY_OPERATORS)
def _evaluate_binary(state: State, expression: Code, scope: Scope) -> Value:
    operator, left, right = expression
    return _BINARY_OPERATORS[operator](evaluate(state, left, scope), evaluate(state, right, scope))


@register_handler(EXPRESSIONS, op.EXPR_MULTIPLY)
def _evaluate_product(state: State, expression: Code, scope: Scope) -> Value:
    _, left, right = expression
    product = evaluate(state, left, scope) * evaluate(state, right, scope)
    if abs(product) > MAX_PRODUCT:
        state.report_limit(PRODUCT_LIMIT_MESSAGE)
    return max(-MAX_PRODUCT, min(MAX_PRODUCT, product))


@register_handler(EXPRESSIONS, op.EXPR_COUNT, op.EXPR_TEAMS)
def _evaluate_count(state: State, expression: Code, scope: Scope) -> Value:
    opcode, selector = expression
    entities = select_entities(state, selector, scope)
    return len(entities if opcode == op.EXPR_COUNT else _list_heads(state, entities))


@register_handler(EXPRESSIONS, op.EXPR_SUM)
def _evaluate_sum(state: State, expression: Code, scope: Scope) -> Value:
    _, stat, selector = expression
    entities: Sequence[Entity]
    if selector in CARD_VARIABLES:  # includes the cards that have left play, for their last known values
        entities = [state.get_entity(entity_id) for entity_id in scope.get_ids(selector)]
    else:
        entities = select_entities(state, selector, scope)
    if stat in (op.STAT_TEAM_SIZE, op.STAT_TEAM_POWER, op.STAT_TEAM_MENTAL):
        entities = _list_heads(state, entities)
    bound_scope = scope if get_source(selector) in CARD_VARIABLES else None
    return sum([get_stat(state, entity, stat, bound_scope) for entity in entities])


def _list_heads(state: State, entities: Sequence[Entity]) -> list[CardInstance]:
    return list({get_team(state, entity)[0] for entity in entities if isinstance(entity, CardInstance)})
