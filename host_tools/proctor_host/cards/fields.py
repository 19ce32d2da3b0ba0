"""Mapping an entry's cells to named fields, and checking that no cell that could affect play is dropped."""

import re
from string import ascii_uppercase

from .columns import find_unknown_columns, map_columns
from .definition import InvalidCardError
from .ids import normalize_card_id
from .json_input import JsonValue
from .normalization import make_key, sanitize_line
from .sources import Entry
from .tables import format_cell
from .values import is_keyword_line

_NULL_VALUES = {"-", "--", "—", "–", "n/a", "na", "#n/a", "null", "none", "nan"}
_LIST_JOINERS = {"chakra_cost": " or ", "text": "\n", "notation": "\n"}
_FIELDS_WITH_PRECEDENCE = ("name", "set", "errata")  # a source may give these twice, in different spellings
_GAME_DATA = re.compile(
    r"\b(effect|target|requirements?|valid|do) ?:|mental power|\b(genin|chunin|jonin)\b"
    r"|\bthis (ninja|jutsu|mission|client)\b|\b(draw|discard) (a|\d+) cards?\b|\+\d/\+\d",
    re.I,
)


def extract_fields(entry: Entry) -> dict[str, str]:
    """Return the entry's non-empty cells by field name. Raise InvalidCardError if two columns of a field conflict."""
    fields: dict[str, str] = {}
    for field, indexes in map_columns(entry.headings).items():
        for index in indexes:
            value = entry.cells[index] if index < len(entry.cells) else None
            if value is None or value == "" or not (text := _format_value(value, field)):
                continue
            previous = fields.setdefault(field, text)
            if previous == text or field in _FIELDS_WITH_PRECEDENCE:
                continue
            if field == "id":
                fields[field] = _choose_id(previous, text)
            elif previous.casefold() != text.casefold():
                raise InvalidCardError(f'two columns give different {field}: "{previous[:40]}" and "{text[:40]}"')
    return fields


def validate_unused_cells(entry: Entry, fields: dict[str, str]) -> None:
    """Raise InvalidCardError if an unknown column has a heading or a value that suggests game data."""
    for index, resembles_field in find_unknown_columns(entry.headings).items():
        text = sanitize_line(format_cell(entry.cells[index] or None)) if index < len(entry.cells) else ""
        is_empty = not make_key(text) or text.lower() in _NULL_VALUES
        if not is_empty and (resembles_field or _GAME_DATA.search(text) or is_keyword_line(text)):
            raise InvalidCardError(
                f'unknown column "{sanitize_line(entry.headings[index])[:40]}" has the value "{text[:40]}", which '
                "could affect play; rename the column to traits, keywords, text or another field, or to notes"
            )
    if _GAME_DATA.search(fields.get("errata", "")):
        raise InvalidCardError("the errata column contains card text; put the corrected text in the text column")


def _format_value(value: JsonValue, field: str) -> str:
    if isinstance(value, dict):
        raise InvalidCardError(f"{field} is a JSON object, not a value")
    text = (
        _LIST_JOINERS.get(field, "/").join(map(format_cell, value)) if isinstance(value, list) else format_cell(value)
    )
    if field in ("text", "notation"):
        text = "\n".join(filter(None, map(sanitize_line, text.replace("_x000D_", "").splitlines())))
    else:
        text = sanitize_line(text.replace("\n", ",") if field in ("traits", "keywords") else text)
    return "" if len(text) < 5 and text.lower() in _NULL_VALUES else text


def _choose_id(first: str, second: str) -> str:
    """Files give the card number in two spellings, or beside a row number."""
    first_id, second_id = normalize_card_id(first), normalize_card_id(second)
    if first_id and second_id and first_id.rstrip(ascii_uppercase) != second_id.rstrip(ascii_uppercase):
        raise InvalidCardError(f"the id columns give both {first_id} and {second_id}")
    return second if len(second_id or "") > len(first_id or "") else first
