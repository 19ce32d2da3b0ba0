"""The compiler's output for the built-in scripts, so that commands on built-in cards do not load the parser.

`python -m proctor_dev.generators.precompiled_scripts` writes precompiled.json; a test compares it with the compiler.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

PRECOMPILED_PATH = Path(__file__).with_name("precompiled.json")


class ProcessedScript(NamedTuple):
    code: str
    has_manual_text: bool
    sentences: Sequence[str]


@cache
def load_precompiled() -> dict[str, ProcessedScript]:
    return {script: ProcessedScript(*fields) for script, fields in json.loads(PRECOMPILED_PATH.read_bytes()).items()}


def save_precompiled(scripts: Mapping[str, ProcessedScript]) -> None:
    """Write one script per line, sorted, so that diffs and merges stay small."""
    rows = [f"{json.dumps(script)}: {json.dumps(scripts[script])}" for script in sorted(scripts)]
    PRECOMPILED_PATH.write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="utf-8", newline="\n")
