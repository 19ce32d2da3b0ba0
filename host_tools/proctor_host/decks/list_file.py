"""Reading a list file of any format as lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from ..cards import tables
from ..cards.json_input import is_json, parse_json
from ..errors import InputError
from ..files import MIB, read_text
from .json_lines import convert_json
from .lines import Line, clean_text, is_consecutive, is_numbering, split_text_lines
from .table_header import TableSchema
from .table_lines import convert_table

MAX_FILE_BYTES = 4 * MIB
MAX_LINE_COUNT = 1000

_ORDINAL = re.compile(r"(\d{1,3})[.)](?: +|(?=[A-Za-z]))")


def read_lines(path: Path, schema: TableSchema) -> tuple[str, list[Line]]:
    """Return the term for the file's lines ("line", "row" or "entry"), and its non-empty lines."""
    if path.suffix.lower() in tables.WORKBOOK_SUFFIXES:
        line_label, lines = "row", _read_workbook(path, schema)
    else:
        text = read_text(path, MAX_FILE_BYTES)
        if text.startswith(("{\\rtf", "%PDF", "PK\x03\x04")):
            raise InputError(f"{path} is a document, not plain text. Save it as text (.txt) or CSV.")
        if is_json(path, text):
            line_label, lines = "entry", convert_json(path, parse_json(path, text), schema)
        elif rows := tables.parse_csv(text, schema.is_header) or tables.parse_csv(text, schema.is_partial_header):
            line_label, lines = "line", _convert_rows(path, rows, schema)
        else:
            line_label, lines = "line", split_text_lines(text)
    return line_label, _limit_length(path, (line for line in lines if line.text or line.copies or line.error))


def strip_ordinals(lines: list[Line], *, always: bool = False) -> list[Line]:
    """Move each leading "1." or "2)" to `Line.ordinal`: `always`, or if together they number the list."""
    matches = [_ORDINAL.match(line.text) for line in lines]
    numbers = [int(match[1]) for match in matches if match]
    if not (always or is_consecutive(numbers) or is_numbering(numbers)):
        return lines
    return [
        line._replace(text=line.text[match.end() :], ordinal=int(match[1])) if match else line
        for line, match in zip(lines, matches, strict=True)
    ]


def _limit_length[T](path: Path, items: Iterable[T]) -> list[T]:
    limited = list(islice(items, MAX_LINE_COUNT + 1))
    if len(limited) > MAX_LINE_COUNT:
        raise InputError(f"{path} exceeds the limit of {MAX_LINE_COUNT:,} lines for a list of cards")
    return limited


def _convert_rows(path: Path, rows: Iterable[tables.Row], schema: TableSchema) -> Iterator[Line]:
    return convert_table(_limit_length(path, (row for row in rows if any(row.cells))), schema)


def _read_workbook(path: Path, schema: TableSchema) -> Iterator[Line]:
    sheets = [(name, rows) for name, rows in tables.read_sheets(path, MAX_FILE_BYTES) if rows]
    for name, rows in sheets:
        if len(sheets) > 1 or schema.is_section(name):
            yield Line(1, clean_text(name), is_sheet_name=True)
        yield from _convert_rows(path, rows, schema)
