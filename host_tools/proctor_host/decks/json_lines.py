"""Converting JSON lists and Tabletop Simulator saves to lines."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ..cards.json_input import JsonValue
from ..cards.normalization import make_key
from ..cards.tables import Row, format_cell
from ..errors import InputError
from .lines import Line, clean_text
from .table_header import CARD_ROLES, Role, TableSchema
from .table_lines import convert_records

_REPORT_KEYS = {"legal", "faults", "notes", "rules", "hash", "curve", "symbols"}  # of `deck check --json`
_METADATA_KEYS = {"name": "Deck", "title": "Deck", "player": "Player", "date": "Date", "author": "Author"}


def convert_json(path: Path, document: JsonValue, schema: TableSchema) -> Iterator[Line]:
    if isinstance(document, dict) and "ObjectStates" in document:
        lines = _convert_tabletop_objects(path, document["ObjectStates"], (), schema)
    else:
        if isinstance(document, dict) and isinstance(document.get("legal"), bool):
            document = {key: value for key, value in document.items() if key not in _REPORT_KEYS}
        lines = _convert_value(path, document, (), schema)
    return (line._replace(number=number) for number, line in enumerate(lines, 1))


def _convert_tabletop_objects(
    path: Path, objects: JsonValue, labels: tuple[str, ...], schema: TableSchema
) -> Iterator[Line]:
    for item in objects if isinstance(objects, list) else [None]:
        if not isinstance(item, dict):
            raise _make_shape_error(path)
        name, description = (_format_value(item.get(key)) for key in ("Nickname", "Description"))
        if "ContainedObjects" in item:
            yield from _convert_tabletop_objects(path, item["ContainedObjects"], (name,) if name else labels, schema)
        elif schema.get_role(name) is Role.SECTION:  # a pile of one card is saved as a card with the pile's name
            yield Line(0, description or name, "1", (name,))
        elif "CardID" in item or labels or "Card" in _format_value(item.get("Name")):
            yield Line(0, f"{name} [{description}]" if description else name, "1", labels)


def _convert_value(path: Path, value: JsonValue, labels: tuple[str, ...], schema: TableSchema) -> Iterator[Line]:
    """Accept copies by card, lists of cards and lists of records, each optionally under a section name."""
    if isinstance(value, str):
        yield Line(0, clean_text(value), labels=labels, is_record=True)
    elif isinstance(value, list):
        for keys, items in groupby(value, lambda item: _get_record_keys(item, schema)):
            if keys:
                rows = [Row(0, list(map(_format_value, item.values()))) for item in items if isinstance(item, dict)]
                lines = convert_records(Row(0, keys), rows, schema)
                yield from (line._replace(labels=(*labels, *line.labels)) for line in lines)
            else:
                yield from (line for item in items for line in _convert_value(path, item, labels, schema))
    elif not isinstance(value, dict):
        raise _make_shape_error(path)
    elif _get_record_keys(value, schema):
        yield from _convert_value(path, [value], labels, schema)
    else:
        for key, member in value.items():
            yield from _convert_member(path, clean_text(key), member, labels, schema)


def _convert_member(
    path: Path, key: str, value: JsonValue, labels: tuple[str, ...], schema: TableSchema
) -> Iterator[Line]:
    if isinstance(value, list | dict):
        yield from _convert_value(path, value, labels if make_key(key) == "cards" else (*labels, key), schema)
    elif make_key(key) in _METADATA_KEYS or make_key(key) in ("notes", "rules"):
        yield Line(0, f"{_METADATA_KEYS.get(make_key(key), key)}: {_format_value(value)}")
    elif schema.is_section(key) and isinstance(value, str):
        yield Line(0, clean_text(value), labels=(*labels, key), is_record=True)
    else:
        yield Line(0, key, _format_value(value), labels, is_record=True)


def _get_record_keys(value: JsonValue, schema: TableSchema) -> list[str]:
    """Return the keys of an object that describes one card, or an empty list for any other value."""
    if not isinstance(value, dict) or any(isinstance(member, list | dict) for member in value.values()):
        return []
    has_card_key = any(schema.get_role(key) in {*CARD_ROLES, Role.NUMBER} for key in value)
    return list(map(clean_text, value)) if has_card_key else []


def _format_value(value: JsonValue) -> str:
    return clean_text(format_cell(value))


def _make_shape_error(path: Path) -> InputError:
    return InputError(f"{path} is JSON, but not a list of cards or a Tabletop Simulator deck")
