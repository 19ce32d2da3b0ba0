"""Regenerates docs/opcodes.md from the comments in proctor/engine/opcodes.py. Run it after changing that file."""

import json
import re
from itertools import takewhile
from pathlib import Path

from proctor.engine import opcodes

REFERENCE_PATH = Path(__file__).parents[3] / "docs" / "opcodes.md"

_INTRODUCTION = """\
# Opcode reference

The host compiles each [effect script](effects.md) to JSON, which the device interprets. This page lists every key of
that JSON, at version {version}. [Contributing](contributing.md#add-an-opcode) shows how to add one.

`python -m proctor_dev.generators.opcode_reference` generates this page from
[opcodes.py](../firmware/lib/proctor/engine/opcodes.py). Edit the comments there, not this page."""

# A comment block at the left margin, and all lines up to the next one.
_SECTION = re.compile(r"^# .*\n(?:# .*\n)*(?:(?!# ).*\n)*", re.MULTILINE)
_CONSTANT = re.compile(r"(?P<name>\w+) = .+?  # (?P<description>.+)")


def _format_row(line: str) -> str:
    match = _CONSTANT.fullmatch(line)
    if not match:
        raise ValueError(f"opcodes.py: expected `NAME = value  # description`, got {line!r}")
    value = json.dumps(getattr(opcodes, match["name"]))
    cells = f"`{match['name']}`", f"`{value}`", match["description"]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _format_section(source: str) -> str:
    lines = [line for line in source.splitlines() if line]
    comments = [line.removeprefix("# ") for line in takewhile(lambda line: line.startswith("# "), lines)]
    table = ["| Constant | Value | Meaning |", "|---|---|---|", *map(_format_row, lines[len(comments) :])]
    return "\n\n".join(filter(None, [f"## {comments[0]}", "\n".join(comments[1:]), "\n".join(table)]))


def format_reference(source: str) -> str:
    """Return the page for `source`, the text of opcodes.py. Raise ValueError for a constant without a description."""
    sections = map(_format_section, _SECTION.findall(source))
    return "\n\n".join([_INTRODUCTION.format(version=opcodes.VERSION), *sections]) + "\n"


def generate_reference() -> str:
    return format_reference(Path(opcodes.__file__).read_text(encoding="utf-8"))


if __name__ == "__main__":
    REFERENCE_PATH.write_text(generate_reference(), encoding="utf-8", newline="\n")
