"""Dispatches selectors, filters and expressions to their handlers. Evaluation never changes the game.

A selector is a name or [SELECT_ opcode, operand...]. A filter is a card kind, a FILTER_ opcode, or a list that starts
with one. An expression is a number, a variable, a selector or [EXPR_ opcode, operand...].
"""

from .. import opcodes as op
from ..model.abilities import Scope
from ..model.entities import CardInstance, Entity
from ..model.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from ..model.abilities import Code, Value

    Handler = TypeVar("Handler")
    SelectorHandler = Callable[[State, Code, Scope, Entity | None], list[Entity]]
    FilterHandler = Callable[[State, Sequence[CardInstance], Code, Scope, bool], Sequence[Entity]]
    ExpressionHandler = Callable[[State, Code, Scope], Value]

SELECTORS: dict[str, SelectorHandler] = {}
FILTERS: dict[str, FilterHandler] = {}
EXPRESSIONS: dict[str, ExpressionHandler] = {}
HANDLER_LOADERS: list[Callable[[str], None]] = []  # each is given an opcode that has no handler yet


class UnknownOpcodeError(ValueError):
    pass


def register_handler(table: dict[str, Handler], *opcodes: str) -> Callable[[Handler], Handler]:
    """Return a decorator that enters its function in `table` under each of `opcodes`."""

    def register(handler: Handler) -> Handler:
        for opcode in opcodes:
            table[opcode] = handler
        return handler

    return register


def get_handler(table: dict[str, Handler], opcode: str) -> Handler:
    if opcode not in table:
        for load_handler in HANDLER_LOADERS:
            load_handler(opcode)
        if opcode not in table:
            raise UnknownOpcodeError("Unknown opcode %r" % opcode)
    return table[opcode]


def select_entities(state: State, selector: Code, scope: Scope, only: Entity | None = None) -> list[Entity]:
    """Return the cards or players that `selector` names. With `only`, no other entity is considered."""
    opcode = selector if isinstance(selector, str) else selector[0]
    selected = (SELECTORS.get(opcode) or get_handler(SELECTORS, opcode))(state, selector, scope, only)
    if only and selected and (len(selected) > 1 or selected[0] is not only):
        return [only] if only in selected else []
    return selected


def select_cards(state: State, selector: Code, scope: Scope) -> list[CardInstance]:
    return [entity for entity in select_entities(state, selector, scope) if isinstance(entity, CardInstance)]


def apply_filter(state: State, entities: list[Entity], test: Code, scope: Scope, is_bound: bool) -> list[Entity]:
    """Return the entities that pass `test`. If `is_bound` they come from a variable, so last known values apply."""
    expected = True
    while isinstance(test, list) and test[0] == op.FILTER_NOT:
        expected, test = not expected, test[1]
    if test == op.FILTER_MY:
        return [entity for entity in entities if (entity.seat == scope.seat) == expected]
    opcode = test[0] if isinstance(test, list) else test
    passed: Sequence[Entity]
    if opcode in (op.FILTER_IN, op.FILTER_ANY):
        passed = []
        for operand in test[1:]:
            if opcode == op.FILTER_IN:
                passed += select_entities(state, operand, scope)
            else:
                passed += apply_filter(state, entities, operand, scope, is_bound)
        return [entity for entity in entities if (entity in passed) == expected]
    cards = [entity for entity in entities if isinstance(entity, CardInstance)]
    if isinstance(test, int):
        return [card for card in cards if (card.card.kind == test) == expected]
    passed = get_handler(FILTERS, opcode)(state, cards, test, scope, is_bound)
    return list(passed) if expected else [card for card in cards if card not in passed]


def evaluate(state: State, expression: Code, scope: Scope) -> Value:
    if isinstance(expression, list):
        opcode = expression[0]
        if opcode in SELECTORS:
            return SELECTORS[opcode](state, expression, scope, None)
        return get_handler(EXPRESSIONS, opcode)(state, expression, scope)
    if isinstance(expression, str):
        if expression in SELECTORS:
            return SELECTORS[expression](state, expression, scope, None)
        return get_handler(EXPRESSIONS, expression)(state, expression, scope)
    return expression


def evaluate_count(state: State, expression: Code, scope: Scope) -> int:
    """Evaluate a number of cards or rewards, which cannot be negative."""
    count: int = evaluate(state, expression, scope)
    return max(0, count)
