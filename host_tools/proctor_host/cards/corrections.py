"""Applying cards/corrections.csv, the list of known errors in the community database."""

import csv
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from ..paths import CARDS_DIRECTORY
from . import values
from .definition import AlternateName, CardDefinition, InvalidCardError
from .ids import normalize_card_id
from .normalization import make_key
from .printing import MAX_CELL_LENGTH

CORRECTIONS_PATH = CARDS_DIRECTORY / "corrections.csv"

# The field that may hold a stat in the form "3/1", and the stat's index in it.
_COMBINED_STATS = {
    "combat": ("healthy", 0),
    "support": ("healthy", 1),
    "injured_combat": ("injured", 0),
    "injured_support": ("injured", 1),
}


class Correction(NamedTuple):
    field: str
    database_value: str  # "" if the database omits the value
    corrected_value: str


def _parse_number(cell: str) -> object:
    return values.parse_number(cell, "number", -values.MAX_NUMBER)


def _parse_items(cell: str) -> object:
    return set(values.parse_attributes(cell))


# Cells are compared after parsing, because files spell one value in several ways: "F F" and "FF", "3.0" and "3".
_PARSER_BY_FIELD: dict[str, Callable[[str], object]] = {
    "name": str.casefold,
    "symbols": lambda cell: set(values.parse_symbols(cell)),
    "chakra_cost": values.parse_chakra_cost,
    "attributes": _parse_items,
    "traits": _parse_items,
    **dict.fromkeys(("entrance", "hand_cost", *_COMBINED_STATS), _parse_number),
}


@cache
def load_corrections() -> dict[str, list[Correction]]:
    """Return the corrections by card id."""
    corrections: dict[str, list[Correction]] = {}
    with CORRECTIONS_PATH.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            correction = Correction(row["field"], row["database_value"], row["corrected_value"])
            corrections.setdefault(row["id"], []).append(correction)
    return corrections


def apply_corrections(fields: dict[str, str]) -> dict[str, str]:
    """Return `fields` with each value that is listed as wrong replaced. Any other value is kept."""
    card_id = normalize_card_id(fields.get("id", "")[:MAX_CELL_LENGTH])
    for correction in load_corrections().get(card_id or "", ()):
        if _has_database_value(fields.get(correction.field, ""), correction):
            fields = fields | {correction.field: correction.corrected_value}
        if correction.field in _COMBINED_STATS:
            combined_field, index = _COMBINED_STATS[correction.field]
            stats = fields.get(combined_field, "").split("/")
            if index < len(stats) and _has_database_value(stats[index], correction):
                stats[index] = correction.corrected_value
                fields = fields | {combined_field: "/".join(stats)}
    return fields


def _has_database_value(cell: str, correction: Correction) -> bool:
    if not cell or not correction.database_value or len(cell) > MAX_CELL_LENGTH:
        return cell == correction.database_value
    parse_cell = _PARSER_BY_FIELD[correction.field]
    try:
        return parse_cell(cell) == parse_cell(correction.database_value)
    except InvalidCardError:
        return False  # parse_printing reports the cell


def list_uncorrected_names(definitions: Mapping[str, CardDefinition]) -> list[AlternateName]:
    """Return the community database's name of each card in `definitions` that has its corrected name."""
    return [
        AlternateName(card_id, correction.database_value, card_id)
        for card_id, corrections in load_corrections().items()
        for correction in corrections
        if correction.field == "name"
        and card_id in definitions
        and make_key(definitions[card_id].name) == make_key(correction.corrected_value)
    ]
