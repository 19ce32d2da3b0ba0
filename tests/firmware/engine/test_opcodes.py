import json
import re
from pathlib import Path

import pytest

import proctor.engine
from proctor.engine import opcodes as op
from proctor.engine.codec import decode_changes
from proctor.engine.effects.evaluator import EXPRESSIONS, FILTERS, SELECTORS, UnknownOpcodeError, get_handler
from proctor.engine.effects.interpreter import OPERATIONS
from proctor.engine.effects.stats import CARD_STATS, PLAYER_STATS
from proctor.engine.model.changes import FIELD_KINDS
from proctor.engine.rules import judge  # noqa: F401  # registers every handler
from tests.support.card_pools import LIBRARY, override_scripts
from tests.support.cases import play_lines

OPCODES = {name: value for name, value in vars(op).items() if name.isupper() and isinstance(value, str)}
ENGINE_SOURCE = "".join(path.read_text() for path in Path(proctor.engine.__file__).parent.rglob("*.py"))
STRUCTURAL_FILTERS = {op.FILTER_NOT, op.FILTER_ANY, op.FILTER_IN, op.FILTER_MY}  # apply_filter handles these itself


def get_opcodes(prefix):
    return {value for name, value in OPCODES.items() if name.startswith(prefix)}


@pytest.mark.parametrize(
    ("prefix", "table"),
    [
        ("OP_", OPERATIONS),
        ("SELECT_", SELECTORS),
        ("EXPR_", EXPRESSIONS),
        ("FILTER_", FILTERS),
        ("STAT_", CARD_STATS | PLAYER_STATS),
    ],
)
def test_each_opcode_has_a_handler(prefix, table):
    for opcode in get_opcodes(prefix) - (STRUCTURAL_FILTERS if table is FILTERS else set()):
        assert get_handler(table, opcode) is table[opcode]


@pytest.mark.parametrize("prefix", ["EVENT_", "MOD_", "ABILITY_", "WINDOW_", "DURATION_", "POWER_"])
def test_the_engine_reads_each_key(prefix):
    used_names = set(re.findall(r"\bop\.(\w+)", ENGINE_SOURCE))
    assert [name for name in OPCODES if name.startswith(prefix) and name not in used_names] == []


@pytest.mark.parametrize(
    "steps",
    [
        [["teleport", "this"]],
        [["draw", ["modulo", 3, 2]]],
        [["draw", "Y"]],
        [["heal", ["neighbours", "this"]]],
        [["heal", ["of", "this", "shiny"]]],
        [["draw", ["sum", "height", "this"]]],
    ],
)
def test_an_unknown_opcode_raises(steps):
    cards = override_scripts({})
    cards["N-002"] = LIBRARY["N-002"].with_code(json.dumps([[op.EVENT_SENT, 0, "this", 1, steps]]), False)
    with pytest.raises(UnknownOpcodeError):
        play_lines("P1 village N-002 / turn P1 / P1 attack N-002", cards)


def test_a_task_of_another_version_is_refused():
    with pytest.raises(ValueError, match=f"version {op.VERSION + 1}"):
        decode_changes([[FIELD_KINDS["tasks"], 0, [], [[op.VERSION + 1, "draw step"]]]])
