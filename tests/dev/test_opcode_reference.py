import re

import pytest

from proctor.engine import opcodes
from proctor_dev.generators.opcode_reference import REFERENCE_PATH, format_reference, generate_reference


def test_the_reference_is_current():
    assert REFERENCE_PATH.read_text(encoding="utf-8") == generate_reference(), (
        "run `python -m proctor_dev.generators.opcode_reference`"
    )


def test_the_reference_has_one_row_for_each_constant():
    expected = [name for name in vars(opcodes) if name.isupper() and name != "VERSION"]
    assert re.findall(r"^\| `(\w+)`", generate_reference(), re.MULTILINE) == expected


def test_a_constant_without_a_description_is_rejected():
    with pytest.raises(ValueError, match="OP_DRAW"):
        format_reference('# Operations\nOP_DRAW = "draw"\n')
