"""Compiles the modifiers of cards and players."""

from typing import assert_never

from proctor.engine import opcodes as op

from .. import ast, vocabulary
from ..code import CompiledModifier
from ..errors import ScriptError
from ..vocabulary import build_power_modifier
from .expressions import compile_value, compile_variable_test


def compile_modifier(node: ast.Modifier) -> CompiledModifier:
    match node:
        case ast.KeywordModifier(keyword):
            return vocabulary.FIXED_MODIFIERS[keyword].code
        case ast.Restriction(keyword, other_cards):
            key = vocabulary.RELATIVE_MODIFIERS[keyword].code
            return CompiledModifier(key, condition=compile_variable_test(other_cards, op.VAR_CAUSE))
        case ast.AddPower(combat, support):
            return build_power_modifier(op.POWER_ADD, compile_value(combat), compile_value(support))
        case ast.SetPower(setter, combat, support):
            mode = vocabulary.POWER_SETTERS[setter].code
            return build_power_modifier(mode, compile_value(combat), compile_value(support))
        case ast.SetStat(setter, value):
            mode, stat = vocabulary.STAT_SETTERS[setter].code
            if stat == op.STAT_COMBAT:
                return build_power_modifier(mode, compile_value(value), None)
            return build_power_modifier(mode, None, compile_value(value))
        case ast.AdjustNumber(name, amount):
            return CompiledModifier(vocabulary.NUMBER_MODIFIERS[name].code, compile_value(amount))
        case ast.AddTrait(trait):
            return CompiledModifier(op.MOD_TRAIT, (op.EXPR_WORD, op.TEXT_ADD + trait))
        case ast.RemoveTrait(trait):
            return CompiledModifier(op.MOD_TRAIT, (op.EXPR_WORD, op.TEXT_REMOVE + trait))
        case ast.ChangeText(name, text):
            key, prefix = vocabulary.TEXT_PROPERTIES[name].code
            return CompiledModifier(key, (op.EXPR_WORD, prefix + text))
        case ast.AddSymbol(symbol, paid_cards):
            condition = compile_variable_test(paid_cards, op.VAR_CAUSE) if paid_cards else None
            return CompiledModifier(op.MOD_SYMBOL, vocabulary.SYMBOLS[symbol].code, condition)
        case ast.RedirectDiscard(destination, cause):
            condition = compile_variable_test(cause, op.VAR_CAUSE) if cause else None
            if destination in ("play", "discard"):
                raise ScriptError(f"a discard cannot be redirected to {destination}")
            return CompiledModifier(
                op.MOD_REDIRECT, (op.EXPR_WORD, vocabulary.DESTINATIONS[destination].code), condition
            )
        case ast.AdjustCost(amount, jutsu):
            return CompiledModifier(op.MOD_COST, compile_value(amount), compile_variable_test(jutsu, op.VAR_CAUSE))
        case ast.LimitTeams(maximum):
            return CompiledModifier(op.MOD_TEAMS, compile_value(maximum))
    assert_never(node)
