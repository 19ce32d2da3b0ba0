"""Formatting cards as JSON and as table rows."""

from proctor.engine.model.cards import KIND_NAMES, PERMANENT, SYMBOL_NAMES

from .definition import CardDefinition, PrintedNumber
from .library import Library
from .values import KEYWORD_BITS


def format_keywords(card: CardDefinition) -> list[str]:
    return [
        keyword.title() + (f" ({card.coins})" if bit == PERMANENT and card.coins else "")
        for keyword, bit in sorted(KEYWORD_BITS.items(), key=lambda item: item[1] == PERMANENT)  # as cards print them
        if card.keywords & bit
    ]


def serialize_summary(library: Library, card: CardDefinition) -> dict[str, object]:
    return {
        "id": card.id,
        "name": card.name,
        "type": KIND_NAMES[card.kind].lower(),
        "set": card.set or None,
        "symbols": [SYMBOL_NAMES[letter].lower() for letter in card.symbols],
        "entrance": card.entrance,
        "hand_cost": card.hand_cost,
        "healthy": card.healthy,
        "injured": card.injured,
        "chakra_cost": card.chakra_cost,
        "automated": not library.is_manual(card.id),
        "traits": card.traits,
        "attributes": card.attributes,
        "keywords": format_keywords(card),
        "mental_power": card.mental_power,
        "aliases": card.aliases,
        "title": card.title or None,
        "text": card.text or None,
    }


def serialize_details(library: Library, card: CardDefinition) -> dict[str, object]:
    script = library.get_script(card.id)
    return serialize_summary(library, card) | {
        "notation": script.source,
        "does": library.get_text(card.id)[1].splitlines(),
        "by_hand": script.manual_clauses,
    }


def format_list_row(card: CardDefinition) -> tuple[str, ...]:
    cost = " or ".join(card.chakra_cost) if card.chakra_cost else f"{card.entrance}, hand {card.hand_cost}"
    stats = f"{_format_stats(card.healthy)} {_format_stats(card.injured)}"
    return card.id, card.name, KIND_NAMES[card.kind], _format_symbols(card), cost, stats, card.set


def format_detail_rows(card: CardDefinition) -> list[tuple[str, object]]:
    rows = {
        "Type": KIND_NAMES[card.kind],
        "Set": card.set,
        "Symbols": _format_symbols(card),
        "Entrance cost": card.entrance,
        "Hand cost": card.hand_cost,
        "Chakra cost": " or ".join(card.chakra_cost or ()),
        "Healthy": _format_stats(card.healthy),
        "Injured": _format_stats(card.injured),
        "Mental Power": card.mental_power or None,
        "Combat Attribute": ", ".join(card.attributes),
        "Traits": ", ".join(card.traits),
        "Also named": ", ".join(card.aliases),
        "Keywords": ", ".join(format_keywords(card)),
        "Effect title": card.title,
    }
    return [(label, value) for label, value in rows.items() if value not in ("", None)]


def _format_stats(stats: tuple[PrintedNumber, PrintedNumber] | None) -> str:
    return f"{stats[0]}/{stats[1]}" if stats else ""


def _format_symbols(card: CardDefinition) -> str:
    return "/".join(SYMBOL_NAMES[letter] for letter in card.symbols)
