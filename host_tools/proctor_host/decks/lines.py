"""The line: the common form of text, table and JSON lists, and the syntax that deck lists and ban lists share."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from ..cards.normalization import fold_to_ascii, sanitize_line

MAX_LINE_LENGTH = 500
MAX_COPIES = 999
RULE_CHARACTERS = " -=_*~#+./|`:"  # of horizontal rules and underlines
QUALIFIER_PREPOSITIONS = r"(?:in|for|from|since|as of|at|effective|vs|versus|against)\b"
DATE_PATTERN = re.compile(r"(?:\b\d\d?[-/.]){0,2}\b(?<![a-z]-)(?:19|20)\d\d\b(?:[-/.]\d\d?\b){0,2}", re.I)

_METADATA_LINE = re.compile(
    r"(deck(?: ?name)?|title|name|player|author|by|date|updated|event|format|rules|notes?|version|source) ?: ?(.*)",
    re.I,
)
_TRUE_VALUES = {"x", "y", "yes", "true", "*", "v", "+"}
_FALSE_VALUES = {"", "n", "no", "false", "-", "n/a"}


class ListSyntaxError(ValueError):
    """One line of a list cannot be parsed."""


class SectionCell(NamedTuple):
    """A cell in a column that is named for a section, such as Side or Banned."""

    heading: str
    value: str


class Line(NamedTuple):
    number: int
    text: str
    copies: str | None = None  # the cell of a count column
    labels: tuple[str, ...] = ()  # section names from a column or from enclosing JSON keys, outermost first
    section_cells: tuple[SectionCell, ...] = ()
    is_record: bool = False  # comes from a table's card column, and so is not a title
    is_sheet_name: bool = False
    ordinal: int | None = None  # a leading "2." that was removed as list numbering
    error: str = ""


def split_text_lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        yield Line(number, clean_text(line))


def clean_text(text: str) -> str:
    return sanitize_line(fold_to_ascii(text.replace("•", "-"))).strip(",; ")


def split_comment(text: str) -> tuple[str, str]:
    """Return the line's content without bullet, checkbox and bold markup, and its comment without the marker."""
    text = re.sub(r"^(?:[-*+>] +|-(?=[A-Za-z])|\[[ xX]?\] *)+", "", text.replace("**", ""))
    content, *comment = re.split(r"^(?://|#(?![A-Za-z]{1,4}-?\d))| (?://|#(?![A-Za-z]{0,4}-?\d))", text, maxsplit=1)
    return content.strip(), "".join(comment).strip(RULE_CHARACTERS)


def parse_metadata(text: str) -> tuple[str, str] | None:
    """Return ("player", "Player 1") for "Player: Player 1"."""
    match = _METADATA_LINE.fullmatch(text)
    return (match[1].lower(), match[2]) if match else None


def validate_line(line: Line, content: str) -> None:
    if line.error:
        raise ListSyntaxError(line.error)
    if len(content) > MAX_LINE_LENGTH:
        raise ListSyntaxError(f"the line has {len(content):,} characters; the limit is {MAX_LINE_LENGTH}")


def parse_count(text: str) -> int:
    match = re.fullmatch(r"'?x? ?(\d{1,9})(?:[.,]0{1,2})? ?(?:x|cop(?:y|ies))?", text, re.I)
    if not match or int(match[1]) > MAX_COPIES:
        raise ListSyntaxError(f'"{text[:20]}" is not a number of copies' if text else "the number of copies is missing")
    return int(match[1])


def parse_boolean(text: str) -> bool | None:
    return True if text.lower() in _TRUE_VALUES else False if text.lower() in _FALSE_VALUES else None


def is_numbering(numbers: list[int]) -> bool:
    """Return whether `numbers` are ordinals rather than counts. Ordinals may restart at 1, and a long list has gaps."""
    if max(numbers, default=0) > 4 and all(
        number == 1 or number > previous for previous, number in pairwise([0, *numbers])
    ):
        return numbers.count(1) * 2 <= len(numbers)
    return is_consecutive(numbers) and (3 in numbers or numbers in ([1], [1, 2]))


def is_consecutive(numbers: list[int]) -> bool:
    """Return whether each number is 1 or follows its predecessor."""
    return all(number in (1, previous + 1) for previous, number in pairwise([0, *numbers]))
