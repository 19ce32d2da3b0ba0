"""Checks a parsed script for undefined references and exceeded limits."""

from collections.abc import Sequence
from itertools import pairwise

from proctor.engine import opcodes as op

from . import ast
from .code import Code, CompiledAbility
from .errors import ScriptError
from .limits import MAX_CONDITION_FILTERS, MAX_EXPRESSION_DEPTH, MAX_TARGET_LINES, check_limit
from .parser import ParsedLine, get_position

# Keyword: (the keywords of which its line must have one, the context to name in the error).
_REQUIRED_CONTEXTS = {
    "it": ({"when", "each"}, "after `when` or `for each`"),
    "cause": ({"when"}, "after `when`"),
    "amount": ({"when"}, "after `when`"),
    "that": ({"with", "track"}, "inside `with (...)`"),
    "increase": ({"would"}, "after `would be damaged`"),
    "prevent": ({"would"}, "after `would be discarded`"),
    "revealed": ({"reveal"}, "after `reveal`"),
    "saved": ({"save"}, "after `save`"),
    "reduce": ({"would"}, "after `would be damaged`"),
}
# Keyword: the number of target lines that it needs.
_REQUIRED_TARGET_LINES = {"target": 1, "second": 2}
# The interpreter runs the nested steps of these operations without recursion.
_BLOCK_OPERATIONS = (
    op.OP_IF,
    op.OP_FLIP,
    op.OP_MAY,
    op.OP_OPTION,
    op.OP_EACH,
    op.OP_AS,
    op.OP_GRANT,
    op.OP_PAY,
    op.OP_PAY_CHAKRA,
    op.OP_REPEAT,
)


def check_references(lines: Sequence[ParsedLine]) -> None:
    """Raise ScriptError if a line uses a name that nothing binds, or has too many targets or condition filters."""
    target_lines = [line for line in lines if isinstance(line.node, ast.TargetDeclaration)]
    if target_lines:
        check_limit("target line count", len(target_lines), MAX_TARGET_LINES, get_position(target_lines[-1].tokens[0]))
    for line in lines:
        words = {token.lower() for token in line.tokens}
        for index, token in enumerate(line.tokens):
            word = token.lower()
            if word in _REQUIRED_CONTEXTS and words.isdisjoint(_REQUIRED_CONTEXTS[word][0]):
                raise ScriptError(f"`{word}` is valid only {_REQUIRED_CONTEXTS[word][1]}", get_position(token))
            if _REQUIRED_TARGET_LINES.get(word, 0) > len(target_lines) and (index, word) != (0, "target"):
                raise ScriptError("no target line declares this target", get_position(token))
        filters = [token for token, following in pairwise(line.tokens) if (token.lower(), following) == ("with", "(")]
        if filters:
            check_limit("`with (` count", len(filters), MAX_CONDITION_FILTERS, get_position(filters[-1]))


def check_nesting_depth(line: ParsedLine, abilities: Sequence[CompiledAbility]) -> None:
    for ability in abilities:
        depth = _measure_depth((ability.subject, ability.condition, ability.body))
        check_limit("nesting depth", depth, MAX_EXPRESSION_DEPTH, get_position(line.tokens[0]))


def _measure_depth(code: Code) -> int:
    if not isinstance(code, tuple) or not code:
        return 0
    return (isinstance(code[0], str) and code[0] not in _BLOCK_OPERATIONS) + max(map(_measure_depth, code))
