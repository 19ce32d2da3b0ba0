"""Describes the cards that a step acts on or a line targets."""

from typing import assert_never

from .. import ast, vocabulary
from . import phrases
from .expressions import describe_players, describe_selector, describe_value


def _describe_quantity(node: ast.Quantity) -> str:
    match node:
        case ast.Exactly(count):
            return describe_value(count)
        case ast.UpTo(maximum):
            return f"up to {describe_value(maximum)}"
        case ast.Between(minimum, maximum):
            return f"{describe_value(minimum)} to {describe_value(maximum)}"
        case ast.AnyNumber():
            return "any number"
    assert_never(node)


def describe_selection(node: ast.Selection | ast.Players | ast.TeamTarget) -> str:
    match node:
        case ast.NamedPlayers() | ast.Owner():
            return describe_players(node)
        case ast.AllCards(cards):
            return phrases.format_each(describe_selector(cards))
        case ast.ChosenCards(quantity, cards):
            return phrases.format_quantified(_describe_quantity(quantity), describe_selector(cards))
        case ast.RandomCards(count, cards):
            return f"{phrases.format_quantified(describe_value(count), describe_selector(cards))} at random"
        case ast.TopCards(count, deck):
            return f"the top {describe_value(count)} of {vocabulary.DECKS[deck].description}"
        case ast.TeamTarget(member):
            return f"a team with {phrases.format_indefinite(describe_selector(member))}"
    assert_never(node)
