"""Parses an effect script into the AST. Importing this module imports Lark."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from proctor_host.cache import get_cache_directory

from . import ast
from .errors import ScriptError
from .limits import MAX_BRACKET_DEPTH, MAX_NUMBER, MAX_SCRIPT_LENGTH, check_limit
from .syntax_errors import describe_syntax_error

GRAMMAR_PATH = Path(__file__).with_name("grammar.lark")
_CURLY_QUOTES = str.maketrans("“”’", '""\'')
_NODE_CLASSES: dict[str, Callable[..., object]] = {
    re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower(): value
    for name, value in vars(ast).items()
    if isinstance(value, type) and is_dataclass(value)
}


class ParsedLine(NamedTuple):
    node: ast.Line
    tokens: list[Token]


def get_position(token: Token) -> tuple[int, int]:
    return token.line or 1, token.column or 1


class _AstBuilder:
    """Lark calls the method named after each rule or terminal, or else `__default__`. See grammar.lark."""

    def __default__(self, rule: str, children: list[object], meta: object) -> object:
        if rule.startswith("_"):  # Lark splices these into their parent
            return Tree(rule, children)
        if rule in _NODE_CLASSES:
            return _NODE_CLASSES[rule](*children)
        if children and isinstance(children[0], Token):
            return " ".join(word for token in children for word in str(token).lower().split())
        return tuple(children)

    def NUMBER(self, token: Token) -> ast.Number:
        check_limit("number", int(token), MAX_NUMBER, get_position(token))
        return ast.Number(str(token))

    def STRING(self, token: Token) -> str:
        text = " ".join(token[1:-1].split())
        if not text or "|" in text or not (text.isascii() and text.isprintable()):
            reason = f"quoted text {str(token)!r} must be non-empty printable ASCII without '|'"
            raise ScriptError(reason, get_position(token))
        return text

    def operand(self, children: list[ast.Filter]) -> ast.Selector:
        return ast.Selector(tuple(children))

    def exists(self, children: list[ast.Selector]) -> ast.Predicate:
        """`(CARDS)` alone is a bracketed condition, but the parser has read it as the start of a selector."""
        match children[0].filters:
            case (ast.NestedSelector(inner),):
                return ast.NestedCondition(ast.Condition(((self.exists([inner]),),)))
        return ast.Exists(children[0])

    def static_ability_of_target(self, children: tuple[ast.Selector, tuple[ast.Modifier, ...]]) -> ast.StaticAbility:
        """A line that starts with `target CARDS` declares a target, unless modifiers follow."""
        selector, modifiers = children
        return ast.StaticAbility(None, ast.Selector((ast.KeywordFilter("target"), *selector.filters)), modifiers)


@cache
def load_parser() -> Lark:
    """Return the LALR parser. Lark caches its tables in a file, and rebuilds them when the grammar changes."""
    cache_path = get_cache_directory() / "effect-parser.cache"
    with suppress(OSError):  # without a writable cache, each process builds the tables
        cache_path.parent.mkdir(parents=True, exist_ok=True)
    return Lark(
        GRAMMAR_PATH.read_text(encoding="utf-8"),
        parser="lalr",
        lexer="basic",
        start=["script", "word"],
        g_regex_flags=re.IGNORECASE | re.ASCII,
        transformer=_AstBuilder(),
        cache=str(cache_path),
    )


def parse_script(script: str) -> list[ParsedLine]:
    """Return the non-empty lines of `script`. Raises ScriptError."""
    check_limit("character count", len(script), MAX_SCRIPT_LENGTH)
    script = script.translate(_CURLY_QUOTES)
    parser = load_parser().parse_interactive(script, "script")
    tokens = []
    bracket_depth = 0
    try:
        for token in parser.iter_parse():
            tokens.append(token)
            bracket_depth += (token == "(") - (token == ")")
            check_limit("bracket depth", bracket_depth, MAX_BRACKET_DEPTH, get_position(token))
        nodes = parser.feed_token(Token("$END", "", len(script)))
    except (UnexpectedCharacters, UnexpectedToken) as error:
        offset = error.pos_in_stream or 0
        position = script.count("\n", 0, offset) + 1, offset - script.rfind("\n", 0, offset)
        raise ScriptError(describe_syntax_error(load_parser(), script, offset), position) from None
    groups = groupby(tokens, lambda token: token.type == "_SEPARATOR")
    token_lines = [list(group) for is_separator, group in groups if not is_separator]
    return [ParsedLine(*pair) for pair in zip(nodes, token_lines, strict=True)]
