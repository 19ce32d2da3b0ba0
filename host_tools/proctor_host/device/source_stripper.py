"""Removes comments, docstrings and annotations from Python source. Every remaining token stays on its line."""

import ast
import io
import tokenize
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import decode_source
from itertools import accumulate

_LICENCE_PREFIXES = ("# SPDX-", "# Copyright")
_TYPE_CHECKING = "TYPE_CHECKING"
_LINE_CONTINUATION = "\\\n"


@dataclass(frozen=True)
class _Deletion:
    """A range of character offsets. `line_break` is written once for each line break in the range."""

    start: int
    end: int
    replacement: str = ""
    line_break: str = "\n"


def strip_source(source: bytes) -> bytes:
    """Return `source` without the text that has no effect at run time, except for licence comments."""
    text = decode_source(source)
    parts, offset = [], 0
    for deletion in sorted(_DeletionFinder(text).find_deletions(), key=lambda deletion: deletion.start):
        if deletion.start >= offset:  # otherwise it is nested in the previous deletion
            line_breaks = deletion.line_break * text.count("\n", deletion.start, deletion.end)
            parts += [text[offset : deletion.start], deletion.replacement, line_breaks]
            offset = deletion.end
    return "".join([*parts, text[offset:]]).encode()


def _is_type_checking_flag(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and node.id == _TYPE_CHECKING


class _DeletionFinder:
    def __init__(self, text: str) -> None:
        self._text = text
        self._lines = text.split("\n")
        self._line_offsets = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._tokens = list(tokenize.generate_tokens(io.StringIO(text).readline))
        self._token_offsets = [self._line_offsets[token.start[0] - 1] + token.start[1] for token in self._tokens]
        self._nodes = list(ast.walk(ast.parse(text)))
        self._nonlocal_names = {name for node in self._nodes if isinstance(node, ast.Nonlocal) for name in node.names}
        flag_read_count = sum(
            isinstance(node, ast.Name) and node.id == _TYPE_CHECKING and isinstance(node.ctx, ast.Load)
            for node in self._nodes
        )
        self._is_flag_needed = flag_read_count > sum(map(self._is_type_checking_block, self._nodes))

    def find_deletions(self) -> Iterator[_Deletion]:
        for token, offset in zip(self._tokens, self._token_offsets, strict=True):
            if token.type == tokenize.COMMENT and not token.string.startswith(_LICENCE_PREFIXES):
                yield _Deletion(self._skip_spaces_backward(offset), offset + len(token.string))
        for node in self._nodes:
            yield from self._find_annotation(node)
            for _, value in ast.iter_fields(node):
                if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                    yield from self._find_statements(value, may_be_empty=isinstance(node, ast.Module))

    def _find_annotation(self, node: ast.AST) -> Iterator[_Deletion]:
        match node:
            case ast.arg(annotation=ast.expr()):
                start = self._find_token(":", self._get_start(node))
                end = self._get_end(node)
            case ast.FunctionDef(returns=ast.expr() as returns) | ast.AsyncFunctionDef(returns=ast.expr() as returns):
                start = self._skip_spaces_backward(self._find_token("->", self._get_start(returns), step=-1))
                end = self._find_token(":", self._get_end(returns))
            case ast.AnnAssign(value=ast.expr()):
                start = self._find_token(":", self._get_end(node.target))
                end = self._skip_spaces_backward(self._find_token("=", self._get_end(node.annotation)))
            case _:
                return
        yield _Deletion(start, end, line_break=_LINE_CONTINUATION)

    def _find_statements(self, block: list[ast.stmt], may_be_empty: bool) -> Iterator[_Deletion]:
        statements = [statement for statement in block if self._is_removable(statement)]
        needs_placeholder = len(statements) == len(block) and not may_be_empty
        for statement in statements:
            start, end = self._get_start(statement), self._get_end(statement)
            if self._tokens[bisect_left(self._token_offsets, end)].string == ";":
                yield _Deletion(start, end, "pass", _LINE_CONTINUATION)
            elif needs_placeholder:
                yield _Deletion(start, end, "pass")
            else:
                yield _Deletion(self._skip_spaces_backward(start), end)
            needs_placeholder = False

    def _is_removable(self, statement: ast.stmt) -> bool:
        match statement:
            case ast.Expr(value=ast.Constant(value=str())):
                return True
            case ast.AnnAssign(value=None):  # it may be the only binding that a `nonlocal` statement refers to
                return ast.unparse(statement.target) not in self._nonlocal_names
            case ast.Assign(targets=[target]) if _is_type_checking_flag(target):
                return not self._is_flag_needed
        return self._is_type_checking_block(statement)

    def _is_type_checking_block(self, node: ast.AST) -> bool:
        """Return whether `node` is an `if TYPE_CHECKING:` statement with no other branch."""
        if not isinstance(node, ast.If) or node.orelse or not _is_type_checking_flag(node.test):
            return False
        return not self._text.startswith("elif", self._get_start(node))

    def _find_token(self, string: str, offset: int, step: int = 1) -> int:
        """Return the offset of the nearest token `string` from `offset`, searching backward if `step` is -1."""
        index = bisect_left(self._token_offsets, offset)
        while self._tokens[index].string != string:
            index += step
        return self._token_offsets[index]

    def _skip_spaces_backward(self, offset: int) -> int:
        while offset and self._text[offset - 1] in " \t":
            offset -= 1
        return offset

    def _get_start(self, node: ast.stmt | ast.expr | ast.arg) -> int:
        return self._get_offset(node.lineno, node.col_offset)

    def _get_end(self, node: ast.stmt | ast.expr | ast.arg) -> int:
        assert node.end_lineno is not None and node.end_col_offset is not None
        return self._get_offset(node.end_lineno, node.end_col_offset)

    def _get_offset(self, line_number: int, byte_column: int) -> int:
        return self._line_offsets[line_number - 1] + len(self._lines[line_number - 1].encode()[:byte_column].decode())
