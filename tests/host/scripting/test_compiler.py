import json
import subprocess
import sys

import pytest

from proctor_dev.generators.precompiled_scripts import process_builtin_scripts
from proctor_host.scripting import compile_script, describe_script
from proctor_host.scripting.precompiled import load_precompiled


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("do: draw 2 - x", ["do", 0, 0, 1, [["draw", ["+", 2, ["*", -1, "X"]]]]]),
        ("valid once when this blocks: win 1", ["on sent", 17, "this", ["of", "it", "blocking"], [["win", 1]]]),
        (
            "my ninja cannot block injured",
            ["no block", 0, ["of", ["zone", "village"], "my", 0], ["of", "by", "injured"], 1],
        ),
        ("target 1 to 2 opposing", ["target", 0, ["against", "user"], 1, [1, 2]]),
    ],
)
def test_line_compiles_to_its_stored_form(script, expected):
    assert json.loads(compile_script(script)[0]) == [expected]


def test_choice_compiles_to_a_prompt_with_a_label_and_purpose():
    (ability,) = json.loads(compile_script("do: discard 1 my chakra")[0])
    assert ability[-1] == [
        ["pick", ["of", ["zone", "chakra"], "my"], 1, 1, "", "your Chakra", "discard"],
        ["move", "chosen", "discard"],
    ]


def test_manual_line_sets_the_flag_and_adds_no_code():
    assert compile_script("") == ("", False)
    assert compile_script("manual") == ("", True)
    assert compile_script("do: draw 1; manual") == (compile_script("do: draw 1")[0], True)


def test_each_line_is_described_by_one_sentence():
    assert describe_script("requires user is rank >= Jonin; target 1 my injured ninja; do: heal target, draw 2") == [
        "Only if the user is of rank at least Jonin.",
        "Target: 1 of your injured Ninja.",
        "Heal the target, then draw 2.",
    ]


def test_precompiled_scripts_match_the_compiler():
    assert load_precompiled() == process_builtin_scripts(), "run `python -m proctor_dev.generators.precompiled_scripts`"


def test_builtin_cards_compile_without_importing_lark():
    program = """
import sys
from proctor_host.cards.library import load_library
load_library().build_card_file()
print("lark" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
