"""Extracting the entries of a JSON, CSV or spreadsheet card file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..files import MIB, read_text
from . import tables
from .columns import is_header, map_columns
from .ids import normalize_card_id
from .json_input import JsonValue, is_json, parse_json

MAX_FILE_BYTES = 64 * MIB
_MIN_CARD_FIELDS = 3  # a row or JSON object with fewer is a title or metadata
_FOOTER = re.compile(r"totals?:?\d*|`{3}\w*", re.I)  # a spreadsheet's sums, or a Markdown code fence


class Entry(NamedTuple):
    """One card's unparsed cells."""

    location: str
    headings: tuple[str, ...]
    cells: Sequence[JsonValue]
    set_name: str = ""  # the JSON key that it is listed under
    error: str = ""  # why the cells cannot be matched to the headings


def read_entries(path: Path) -> Iterator[Entry]:
    if path.suffix.lower() in tables.WORKBOOK_SUFFIXES:
        for sheet_name, rows in tables.read_sheets(path, MAX_FILE_BYTES):
            yield from extract_table_entries(rows, f'sheet "{sheet_name}", row')
        return
    text = read_text(path, MAX_FILE_BYTES)
    if is_json(path, text):
        yield from _extract_json_entries(parse_json(path, text))
    else:
        yield from extract_table_entries(tables.parse_csv(text, is_header) or [])


def extract_table_entries(rows: Iterable[tables.Row], row_label: str = "line") -> Iterator[Entry]:
    """Each header row applies to the rows below it, up to the next."""
    headings: tuple[str, ...] = ()
    id_index = 0
    for row in rows:
        location = f"{row_label} {row.number}"
        is_card = bool(headings) and id_index < len(row.cells) and any(map(str.isdigit, row.cells[id_index]))
        if not is_card and is_header(tuple(row.cells)):
            headings = tuple(row.cells)
            id_index = map_columns(headings)["id"][0]
        elif not is_card and _FOOTER.fullmatch("".join(row.cells[:2]).strip()):
            continue
        elif headings and any(map(str.strip, row.cells)):
            yield Entry(location, headings, row.cells, error=_validate_row(row, len(headings)))
        elif sum(map(bool, row.cells)) > _MIN_CARD_FIELDS and any(map(normalize_card_id, row.cells[:2])):
            yield Entry(location, (), row.cells, error="no header row with id and name columns precedes this row")


def _validate_row(row: tables.Row, column_count: int) -> str:
    if row.has_unclosed_quote:
        return "the row has an unclosed quote"
    if any(map(str.strip, row.cells[column_count:])):
        return f"the row has {len(row.cells)} cells for {column_count} headings; quote text that contains the delimiter"
    return ""


def _extract_json_entries(value: JsonValue, key: str = "") -> Iterator[Entry]:
    """Accept one list of cards, lists under set names, or cards under any keys."""
    if isinstance(value, list):
        for number, item in enumerate(value, 1):
            card = item if isinstance(item, dict) else {"": item}
            yield Entry(f'"{key}", card {number}' if key else f"card {number}", tuple(card), list(card.values()), key)
    elif isinstance(value, dict):
        if _is_card_object(value):
            yield Entry(f'"{key}"' if key else "card 1", tuple(value), list(value.values()))
        else:
            for child_key, child in value.items():
                yield from _extract_json_entries(child, child_key)


def _is_card_object(members: dict[str, JsonValue]) -> bool:
    fields = map_columns(tuple(members)[: tables.MAX_COLUMNS]).keys()
    if fields >= {"id", "name", "type"}:
        return True
    has_cards = any(isinstance(value, list) and value and isinstance(value[0], dict) for value in members.values())
    return not has_cards and (len(fields) >= _MIN_CARD_FIELDS or "notation" in fields)
