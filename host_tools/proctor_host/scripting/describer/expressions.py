"""Describes selectors, values and conditions, which nest in each other."""

from typing import assert_never

from .. import ast, vocabulary
from ..vocabulary import Slot
from . import phrases
from .phrases import Fragment


def _describe_filter(node: ast.Filter) -> Fragment:
    match node:
        case ast.KeywordFilter(keyword):
            entry = vocabulary.KEYWORD_FILTERS[keyword]
            return Fragment(entry.slot, entry.description)
        case ast.TextFilter(test, text):
            return Fragment(Slot.SUFFIX, vocabulary.TEXT_TESTS[test].description.format(text))
        case ast.CoinFilter(name):
            return Fragment(Slot.SUFFIX, f"with a {name} coin")
        case ast.NameOrTraitFilter(text):
            return Fragment(Slot.ADJECTIVE, f'"{text}"')
        case ast.RelationFilter(name, operand):
            relation = vocabulary.RELATIONS[name]
            return Fragment(relation.slot, relation.description.format(describe_selector(operand)))
        case ast.NegatedFilter(operand):
            return phrases.negate_fragment(_describe_filter(operand))
        case ast.NestedSelector(selector):
            return Fragment(Slot.GROUP, describe_selector(selector))
        case ast.ZoneFilter(zones):
            return Fragment(Slot.SUFFIX, " or ".join(vocabulary.ZONES[zone].description for zone in zones))
        case ast.SymbolFilter(symbol):
            return Fragment(Slot.SUFFIX, f"with {vocabulary.SYMBOLS[symbol].description}")
        case ast.ConditionFilter(condition):
            return Fragment(Slot.SUFFIX, f"for which {describe_condition(condition)}")
        case ast.StatFilter(stat, comparator, value):
            bound = f"{vocabulary.COMPARATORS[comparator].description} {describe_value(value)}"
            return Fragment(Slot.SUFFIX, f"with {vocabulary.STATS[stat].description} {bound}")
        case ast.RankFilter(comparator, rank):
            return Fragment(Slot.SUFFIX, f"of rank {vocabulary.COMPARATORS[comparator].description} {rank.title()}")
        case ast.AnyOf(alternatives):
            fragments = [*map(_describe_filter, alternatives)]
            return Fragment(max(slot for slot, _ in fragments), " or ".join(text for _, text in fragments))
    assert_never(node)


def describe_selector(node: ast.Selector) -> str:
    return phrases.format_noun_phrase([*map(_describe_filter, node.filters)])


def describe_players(node: ast.Players) -> str:
    if isinstance(node, ast.Owner):
        return f"the player of {describe_selector(node.cards)}"
    return vocabulary.PLAYERS[node.name].description


def describe_value(node: ast.Value) -> str:
    match node:
        case ast.Number(digits):
            return digits
        case ast.VariableReference(name):
            return vocabulary.VARIABLES[name].description
        case ast.CardCount(cards):
            return phrases.format_count(describe_selector(cards))
        case ast.TeamCount(cards):
            return f"the number of teams among {describe_selector(cards)}"
        case ast.CoinCount(name, cards):
            return f"the number of {name} coins on {describe_selector(cards)}"
        case ast.StatTotal(stat, cards):
            return f"the {vocabulary.STATS[stat].description} of {describe_selector(cards)}"
        case ast.PlayerTotal(stat, players):
            owner = describe_players(players)
            possessive = "your" if owner == "you" else f"{owner}'s"
            return f"{possessive} {vocabulary.PLAYER_STATS[stat].description}"
        case ast.FunctionCall(operator, left, right) | ast.Arithmetic(left, operator, right):
            return vocabulary.BINARY_OPERATORS[operator].description.format(describe_value(left), describe_value(right))
        case ast.Signed(sign, operand):
            text = describe_value(operand)
            return f"{sign}({text})" if " " in text else sign + text
        case ast.Sum(first, rest):
            terms = [
                f"{'plus' if term.sign == '+' else 'minus'} {describe_value(term.operand).strip('()')}" for term in rest
            ]
            return " ".join([describe_value(first), *terms])
    assert_never(node)


def describe_condition(node: ast.Condition) -> str:
    return " or ".join(" and ".join(map(_describe_predicate, group)) for group in node.conjunctions)


def _describe_predicate(node: ast.Predicate) -> str:
    match node:
        case ast.Exists(cards):
            return phrases.format_existence(describe_selector(cards))
        case ast.NotExists(cards):
            return phrases.format_existence(describe_selector(cards), negated=True)
        case ast.Matches(cards, filters):
            return f"{describe_selector(cards)} {phrases.format_verb_phrase([*map(_describe_filter, filters)])}"
        case ast.Comparison(left, comparator, right):
            return f"{describe_value(left)} is {vocabulary.COMPARATORS[comparator].description} {describe_value(right)}"
        case ast.NestedCondition(condition):
            return f"({describe_condition(condition)})"
        case ast.Negation(operand):
            return f"it is not so that {_describe_predicate(operand)}"
        case ast.TurnTest(turn):
            return vocabulary.TURNS[turn].description
    assert_never(node)
