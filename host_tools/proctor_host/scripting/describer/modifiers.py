"""Describes the modifiers of cards and players, as third-person verb phrases."""

from typing import assert_never

from .. import ast, vocabulary
from .expressions import describe_selector, describe_value


def describe_modifier(node: ast.Modifier) -> str:
    match node:
        case ast.KeywordModifier(keyword):
            return vocabulary.FIXED_MODIFIERS[keyword].description
        case ast.Restriction(keyword, other_cards):
            return vocabulary.RELATIVE_MODIFIERS[keyword].description.format(describe_selector(other_cards))
        case ast.AddPower(combat, support):
            return f"gets {describe_value(combat)}/{describe_value(support)}"
        case ast.SetPower(setter, combat, support):
            return vocabulary.POWER_SETTERS[setter].description.format(describe_value(combat), describe_value(support))
        case ast.SetStat(setter, value):
            return vocabulary.STAT_SETTERS[setter].description.format(describe_value(value))
        case ast.AdjustNumber(name, amount):
            return vocabulary.NUMBER_MODIFIERS[name].description.format(describe_value(amount))
        case ast.AddTrait(trait):
            return f"gains {trait}"
        case ast.RemoveTrait(trait):
            return f"loses {trait}"
        case ast.ChangeText(name, text):
            return vocabulary.TEXT_PROPERTIES[name].description.format(text)
        case ast.AddSymbol(symbol, paid_cards):
            text = vocabulary.SYMBOLS[symbol].description
            return f"has {text} too when it pays for {describe_selector(paid_cards)}" if paid_cards else f"gains {text}"
        case ast.RedirectDiscard(destination, cause):
            text = f"goes {vocabulary.DESTINATIONS[destination].description} instead of being discarded"
            return f"{text} by {describe_selector(cause)}" if cause else text
        case ast.AdjustCost(amount, jutsu):
            return f"pays {describe_value(amount)} Chakra for {describe_selector(jutsu)}"
        case ast.LimitTeams(maximum):
            return f"may attack with at most {describe_value(maximum)} teams"
    assert_never(node)
