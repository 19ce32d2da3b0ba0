"""Compiles selectors, values and conditions, which nest in each other.

A selector compiles to (SELECT_FILTERED, source, test...), or to its source alone. A value or a condition compiles to a
number, a variable name or (operator, operand...).
"""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from proctor.engine import opcodes as op

from .. import ast, vocabulary
from ..code import Code
from ..vocabulary import FilterRole

_IN_PLAY = (op.SELECT_ZONE, op.ZONE_VILLAGE)


class _CompiledFilter(NamedTuple):
    code: Code
    role: FilterRole = FilterRole.TEST

    def to_test(self) -> Code:
        if self.role is FilterRole.NONE:
            return op.FILTER_NOT, (op.FILTER_ANY,)
        return self.code if self.role is FilterRole.TEST else (op.FILTER_IN, self.code)


def _compile_filter(node: ast.Filter) -> _CompiledFilter:
    match node:
        case ast.KeywordFilter(keyword):
            entry = vocabulary.KEYWORD_FILTERS[keyword]
            return _CompiledFilter(entry.code, entry.role)
        case ast.TextFilter(test, text):
            return _CompiledFilter((vocabulary.TEXT_TESTS[test].code, text))
        case ast.CoinFilter(name):
            return _CompiledFilter((op.FILTER_COIN, name))
        case ast.NameOrTraitFilter(text):
            return _CompiledFilter((op.FILTER_IS, text))
        case ast.RelationFilter(name, operand):
            relation = vocabulary.RELATIONS[name]
            return _CompiledFilter((*relation.code, compile_selector(operand)), relation.role)
        case ast.NegatedFilter(operand):
            return _CompiledFilter((op.FILTER_NOT, _compile_filter(operand).to_test()))
        case ast.NestedSelector(selector):
            return _CompiledFilter(compile_selector(selector), FilterRole.SOURCE)
        case ast.ZoneFilter(zones):
            return _CompiledFilter((op.SELECT_ZONE, *(vocabulary.ZONES[zone].code for zone in zones)), FilterRole.ZONE)
        case ast.SymbolFilter(symbol):
            return _CompiledFilter((op.FILTER_SYMBOL, vocabulary.SYMBOLS[symbol].code))
        case ast.ConditionFilter(condition):
            return _CompiledFilter((op.FILTER_WITH, compile_condition(condition)))
        case ast.StatFilter(stat, comparator, value):
            return _CompiledFilter(
                (vocabulary.COMPARATORS[comparator].code, vocabulary.STATS[stat].code, compile_value(value))
            )
        case ast.RankFilter(comparator, rank):
            return _CompiledFilter((vocabulary.COMPARATORS[comparator].code, op.STAT_RANK, vocabulary.RANKS[rank]))
        case ast.AnyOf(alternatives):
            return _CompiledFilter((op.FILTER_ANY, *_compile_tests(alternatives)))
    assert_never(node)


def _compile_tests(filters: Sequence[ast.Filter]) -> list[Code]:
    return [_compile_filter(node).to_test() for node in filters]


def _split_selector(selector: Code) -> tuple[Code, ...]:
    """Return the source of a compiled selector, followed by its tests."""
    return selector[1:] if isinstance(selector, tuple) and selector[0] == op.SELECT_FILTERED else (selector,)


def _append_tests(selector: Code, tests: Sequence[Code]) -> Code:
    return (op.SELECT_FILTERED, *_split_selector(selector), *tests) if tests else selector


def compile_selector(node: ast.Selector) -> Code:
    filters = [compiled for compiled in map(_compile_filter, node.filters) if compiled.role is not FilterRole.NONE]
    sources = [
        compiled for role in (FilterRole.SOURCE, FilterRole.ZONE) for compiled in filters if compiled.role is role
    ]
    if sources:
        filters.remove(sources[0])
    # Tests without operands are the cheapest, so they run first.
    tests = sorted((compiled.to_test() for compiled in filters), key=lambda test: not isinstance(test, str))
    return _append_tests(sources[0].code if sources else _IN_PLAY, tests)


def compile_variable_test(node: ast.Selector, variable: str) -> Code:
    """Compile a selector of the cards in `variable` that match `node`. Without a source, they may be in any zone."""
    source, *tests = _split_selector(compile_selector(node))
    return _append_tests(variable, tests if source == _IN_PLAY else [(op.FILTER_IN, source), *tests])


def compile_players(node: ast.Players) -> Code:
    if isinstance(node, ast.Owner):
        return op.SELECT_OWNER, compile_selector(node.cards)
    return vocabulary.PLAYERS[node.name].code


def compile_value(node: ast.Value) -> Code:
    match node:
        case ast.Number(digits):
            return int(digits)
        case ast.VariableReference(name):
            return vocabulary.VARIABLES[name].code
        case ast.CardCount(cards):
            return op.EXPR_COUNT, compile_selector(cards)
        case ast.TeamCount(cards):
            return op.EXPR_TEAMS, compile_selector(cards)
        case ast.CoinCount(name, cards):
            return op.EXPR_COINS, name, compile_selector(cards)
        case ast.StatTotal(stat, cards):
            return op.EXPR_SUM, vocabulary.STATS[stat].code, compile_selector(cards)
        case ast.PlayerTotal(stat, players):
            return op.EXPR_SUM, vocabulary.PLAYER_STATS[stat].code, compile_players(players)
        case ast.FunctionCall(operator, left, right) | ast.Arithmetic(left, operator, right):
            return vocabulary.BINARY_OPERATORS[operator].code, compile_value(left), compile_value(right)
        case ast.Signed(sign, operand):
            code = compile_value(operand)
            if sign == "+":
                return code
            return -code if isinstance(code, int) else (op.EXPR_MULTIPLY, -1, code)
        case ast.Sum(first, rest):
            return op.EXPR_ADD, compile_value(first), *map(compile_value, rest)
    assert_never(node)


def join_operands(operator: str, operands: Sequence[Code]) -> Code:
    return operands[0] if len(operands) == 1 else (operator, *operands)


def compile_condition(node: ast.Condition) -> Code:
    conjunctions = [join_operands(op.EXPR_AND, [*map(_compile_predicate, group)]) for group in node.conjunctions]
    return join_operands(op.EXPR_OR, conjunctions)


def _compile_predicate(node: ast.Predicate) -> Code:
    match node:
        case ast.Exists(cards):
            return compile_selector(cards)
        case ast.NotExists(cards):
            return op.EXPR_NOT, compile_selector(cards)
        case ast.Matches(cards, filters):
            return _append_tests(compile_selector(cards), _compile_tests(filters))
        case ast.Comparison(left, comparator, right):
            return vocabulary.COMPARATORS[comparator].code, compile_value(left), compile_value(right)
        case ast.NestedCondition(condition):
            return compile_condition(condition)
        case ast.Negation(operand):
            return op.EXPR_NOT, _compile_predicate(operand)
        case ast.TurnTest(turn):
            return vocabulary.TURNS[turn].code
    assert_never(node)
