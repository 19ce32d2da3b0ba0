"""Parsing one entry of a card database."""

from typing import NamedTuple

from proctor.engine.model.cards import JUTSU, NINJA

from . import values
from .columns import omits_text
from .definition import CardDefinition, InvalidCardError, PrintedNumber
from .fields import validate_unused_cells
from .ids import PrintingId, parse_printing_id
from .normalization import fold_to_ascii, sanitize_line
from .sources import Entry

MAX_NAME_LENGTH = 100
MAX_CELL_LENGTH = 400
MAX_TEXT_LENGTH = 2000
_MAX_LENGTHS = {
    "name": MAX_NAME_LENGTH,
    "text": MAX_TEXT_LENGTH,
    "notation": MAX_TEXT_LENGTH,
    "errata": MAX_TEXT_LENGTH,
}


class Printing(NamedTuple):
    definition: CardDefinition
    location: str
    is_errata: bool
    is_reprint: bool
    suffix: str  # as in PrintingId


def validate_entry(entry: Entry, fields: dict[str, str]) -> PrintingId:
    """Check the entry's structure and cell lengths, and return its parsed id."""
    if entry.error:
        raise InvalidCardError(entry.error)
    if "id" not in fields:
        raise InvalidCardError("id is missing")
    if not (printing_id := parse_printing_id(fields["id"][:MAX_CELL_LENGTH])):
        raise InvalidCardError(f'id "{fields["id"][:40]}" is not a card number such as N-001')
    for field, text in fields.items():
        if len(text) > (max_length := _MAX_LENGTHS.get(field, MAX_CELL_LENGTH)):
            raise InvalidCardError(f"{field} has {len(text):,} characters; the limit is {max_length:,}")
    validate_unused_cells(entry, fields)
    return printing_id


def parse_printing(entry: Entry, fields: dict[str, str]) -> Printing:
    printing_id = validate_entry(entry, fields)
    if not fields.keys() & {"symbols", "entrance", "chakra_cost", "combat", "healthy"}:
        raise InvalidCardError("the entry is blank: it has no symbol, cost or stats")
    if not fold_to_ascii(fields.get("name", "")).strip():
        raise InvalidCardError("name is missing")
    kind = values.parse_kind(fields.get("type", ""))
    characteristics = values.parse_characteristics(fields.get("traits", ""))
    text = _get_printed_text(entry, fields, kind)

    listed_keywords = [*characteristics.keywords, *values.split_list(fields.get("keywords", ""))]
    supported = [
        *filter(values.is_keyword_line, listed_keywords),
        *values.find_keyword_lines(fold_to_ascii(text or "")),
    ]
    keywords, coins = values.parse_keywords(tuple(supported))
    if text is not None:
        # An unsupported keyword becomes card text, so that the players are asked to apply it.
        unsupported = [word for word in dict.fromkeys(listed_keywords) if word not in supported]
        text = "\n".join([*(word for word in unsupported if word.lower() not in text.lower()), text]).strip()

    definition = CardDefinition(
        id=printing_id.card_id,
        name=fields["name"],
        kind=kind,
        set=fields.get("set") or sanitize_line(entry.set_name),
        symbols=values.parse_symbols(fields.get("symbols", "")),
        entrance=None if kind == JUTSU else values.parse_integer(fields.get("entrance", ""), "entrance cost"),
        hand_cost=None if kind == JUTSU else values.parse_number(fields.get("hand_cost", ""), "hand cost"),
        healthy=_parse_stats(fields, "healthy", "") if kind == NINJA else None,
        injured=_parse_stats(fields, "injured", "injured_") if kind == NINJA else None,
        chakra_cost=values.parse_chakra_cost(fields.get("chakra_cost", "")) if kind == JUTSU else None,
        attributes=values.parse_attributes(fields.get("attributes", "")),
        traits=characteristics.traits,
        mental_power=_merge_mental_power(fields, characteristics.mental_power),
        aliases=characteristics.aliases,
        keywords=keywords,
        coins=coins,
        title=fields.get("title", ""),
        text=text,
        script=fields.get("notation", ""),
        text_hash=fields.get("text_hash", ""),
    )
    is_errata = printing_id.is_errata or fields.get("errata", "no").lower() not in ("no", "false", "0")
    return Printing(definition, entry.location, is_errata, printing_id.is_reprint, printing_id.suffix)


def _parse_stats(fields: dict[str, str], status: str, prefix: str) -> tuple[PrintedNumber, PrintedNumber]:
    """Parse Combat and Support from their own columns, or from one column of the form "3/1"."""
    combat, _, support = fields.get(status, "").partition("/")
    stats = []
    for stat, combined_cell in (("combat", combat), ("support", support)):
        label = f"{status} {stat.title()}"
        cells = [cell for cell in (fields.get(prefix + stat), combined_cell) if cell] or [""]
        numbers = [values.parse_number(cell, label, -values.MAX_NUMBER) for cell in cells]
        if numbers[0] != numbers[-1]:
            raise InvalidCardError(f"two columns give different {label}: {numbers[0]} and {numbers[-1]}")
        stats.append(numbers[0])
    return stats[0], stats[1]


def _merge_mental_power(fields: dict[str, str], trait_value: int) -> int:
    column_value = values.parse_mental_power(fields["mental"]) if "mental" in fields else trait_value
    if trait_value and trait_value != column_value:
        raise InvalidCardError(f"two columns give different Mental Power: {column_value} and {trait_value}")
    return column_value


def _get_printed_text(entry: Entry, fields: dict[str, str], kind: int) -> str | None:
    """Return None for missing text: only a Ninja without an effect title can have none."""
    if "text" in fields:
        return fields["text"]
    return None if omits_text(entry.headings) or kind != NINJA or "title" in fields else ""
