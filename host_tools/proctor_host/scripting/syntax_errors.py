"""Builds the message of a syntax error: what was found, and what the grammar expects there."""

import re

from lark import Lark

# Each category is the set of terminals that may follow its prefix. Larger categories come first.
_CATEGORY_PREFIXES = {
    "a step": "do:",
    "a condition": "requires",
    "the start of a line": "",
    "a card selector": "pay with",
    "a number or value": "do: draw 1 *",
}
_TERMINAL_DESCRIPTIONS = {
    "NUMBER": "a number",
    "STRING": "quoted text",
    "$END": "the end of the line",
    "_SEPARATOR": "the end of the line",
    "_PERIODS": "the end of the line",
    "_SLASH_BEFORE_ZONE": "'/'",
    "SENT_BEFORE_PLAYERS": "'sent'",
}
_MIN_SUGGESTION_SCORE = 70


def describe_syntax_error(parser: Lark, script: str, offset: int) -> str:
    """Describe the error at `offset`, up to which `script` is valid."""
    from rapidfuzz import fuzz, process

    terminals = _list_next_terminals(parser, script[:offset])
    remaining = set(terminals)
    expected = []
    for category, prefix in _CATEGORY_PREFIXES.items():
        members = _list_next_terminals(parser, prefix)
        if members <= remaining:
            expected.append(category)
            remaining -= members
    expected += sorted({_describe_terminal(parser, name) for name in remaining})
    alternatives = " or ".join(filter(None, [", ".join(expected[:-1]), expected[-1]]))

    found = re.match(r'"[^"\n]*"|\w+|[^;\n]', script[offset:])
    if not found:
        return f"unexpected end of line; expected {alternatives}"
    if found[0] == '"':
        return "quoted text has no closing '\"' on its line"
    keywords = sorted(
        terminal.pattern.value
        for terminal in parser.terminals
        if terminal.name in terminals and terminal.pattern.type == "str"
    )
    closest = process.extractOne(found[0].lower(), keywords, scorer=fuzz.ratio, score_cutoff=_MIN_SUGGESTION_SCORE)
    suggestion = f" (did you mean {closest[0]!r}?)" if closest else ""
    return f"unexpected {found[0]!r}{suggestion}; expected {alternatives}"


def _list_next_terminals(parser: Lark, prefix: str) -> set[str]:
    interactive = parser.parse_interactive(prefix, "script")
    interactive.exhaust_lexer()
    return set(interactive.accepts())  # type: ignore[no-untyped-call]


def _describe_terminal(parser: Lark, name: str) -> str:
    if name in _TERMINAL_DESCRIPTIONS:
        return _TERMINAL_DESCRIPTIONS[name]
    pattern = parser.get_terminal(name).pattern
    return repr(pattern.value if pattern.type == "str" else name.lower().replace("_", " "))
