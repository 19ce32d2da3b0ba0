"""The grammar, the AST, the vocabulary tables and the manual agree with each other."""

import json
import re
from dataclasses import is_dataclass
from itertools import product
from pathlib import Path
from random import Random

import pytest

from proctor.engine.model.cards import SYMBOL_NAMES
from proctor_host.scripting import ast, compile_script, vocabulary
from proctor_host.scripting.compiler.statements import compile_line
from proctor_host.scripting.describer.statements import describe_line
from proctor_host.scripting.errors import ScriptError
from proctor_host.scripting.parser import load_parser, parse_script
from tests.support.script_generator import generate_text, get_terminal_samples, load_expansions

MANUAL = (Path(__file__).parents[3] / "docs" / "effects.md").read_text(encoding="utf-8")
TABLE_RULES = {
    "FLAGS": ["flag"],
    "EVENTS": ["event"],
    "GAME_EVENTS": ["game_event"],
    "TIMINGS": ["timing"],
    "PHASES": ["phase"],
    "FIXED_OPERATIONS": ["fixed_operation"],
    "VALUE_OPERATIONS": ["value_operation"],
    "CARD_OPERATIONS": ["card_operation"],
    "DESTINATIONS": ["destination"],
    "POSITIONS": ["position"],
    "PLACEMENTS": ["placement"],
    "DURATIONS": ["duration"],
    "COIN_CHANGES": ["coin_change"],
    "COST_SYMBOLS": ["cost_symbol"],
    "DECKS": ["deck"],
    "FIXED_MODIFIERS": ["fixed_modifier", "fixed_player_modifier"],
    "RELATIVE_MODIFIERS": ["relative_modifier"],
    "POWER_SETTERS": ["power_setter"],
    "STAT_SETTERS": ["stat_setter"],
    "NUMBER_MODIFIERS": ["card_number", "player_number"],
    "TEXT_PROPERTIES": ["text_property"],
    "ZONES": ["zone"],
    "KEYWORD_FILTERS": ["keyword"],
    "TEXT_TESTS": ["text_test"],
    "RELATIONS": ["relation"],
    "SYMBOLS": ["symbol"],
    "RANKS": ["rank"],
    "PLAYERS": ["player"],
    "STATS": ["stat"],
    "PLAYER_STATS": ["player_stat"],
    "VARIABLES": ["variable"],
    "BINARY_OPERATORS": ["infix_operator", "function"],
    "COMPARATORS": ["comparator"],
    "TURNS": ["turn"],
}


@pytest.mark.parametrize(
    "table", [name for name, value in vars(vocabulary).items() if name.isupper() and isinstance(value, dict)]
)
def test_vocabulary_table_has_exactly_the_phrases_of_its_rules(table):
    phrases = {
        " ".join(words)
        for rule in TABLE_RULES[table]
        for symbols in load_expansions()[rule]
        for words in product(*(get_terminal_samples(symbol.name) for symbol in symbols))
    }
    assert set(getattr(vocabulary, table)) == phrases


def list_node_classes(node):
    if is_dataclass(node):
        return {type(node)} | list_node_classes(tuple(vars(node).values()))
    return set().union(*map(list_node_classes, node)) if isinstance(node, tuple) else set()


def test_every_node_class_is_parsed_compiled_and_described():
    remaining = {value for value in vars(ast).values() if is_dataclass(value)}
    random = Random(0)
    for index in range(5000):
        script = generate_text(random, "line") if index % 2 else "do: " + generate_text(random, "step")
        try:
            (line,) = parse_script(script)
            abilities = compile_line(line.node)
        except ScriptError:
            continue
        assert bool(abilities) == (script != "manual")
        assert describe_line(line.node).endswith(".")
        remaining -= list_node_classes(line.node)
        if not remaining:
            break
    assert remaining == set()


def test_manual_examples_compile():
    examples = [line for block in re.findall(r"```effect\n(.*?)```", MANUAL, re.DOTALL) for line in block.splitlines()]
    assert examples
    assert all(json.loads(compile_script(example)[0]) for example in examples)


def test_manual_documents_every_keyword():
    keywords = {terminal.pattern.value for terminal in load_parser().terminals if terminal.pattern.value.isalpha()}
    keywords -= {*" ".join(vocabulary.RANKS).split(), *map(str.lower, SYMBOL_NAMES.values()), "organize"}
    assert keywords - set(re.findall(r"[a-z]+", MANUAL.lower())) == set()
