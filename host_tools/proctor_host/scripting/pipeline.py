"""Runs a script through the parser, the validator, the compiler and the describer."""

import json

from . import ast
from .code import CompiledAbility
from .compiler.statements import compile_line
from .describer.statements import describe_line
from .parser import parse_script
from .precompiled import ProcessedScript
from .validation import check_nesting_depth, check_references


def process_script(script: str) -> ProcessedScript:
    """Raises ScriptError."""
    lines = parse_script(script)
    check_references(lines)
    abilities: list[CompiledAbility] = []
    for line in lines:
        compiled = compile_line(line.node)
        check_nesting_depth(line, compiled)
        abilities += compiled
    return ProcessedScript(
        code=json.dumps(abilities, separators=(",", ":")) if abilities else "",
        has_manual_text=any(isinstance(line.node, ast.ManualMarker) for line in lines),
        sentences=[describe_line(line.node) for line in lines],
    )
