"""Full-text search of the library."""

from proctor.engine.model.cards import KIND_NAMES, SYMBOL_NAMES

from .definition import CardDefinition
from .ids import normalize_card_id
from .library import Library
from .normalization import fold_to_ascii
from .report import format_keywords


def search_cards(library: Library, query: str) -> list[CardDefinition]:
    """Return the card whose id is `query`, or else the cards that match every term, with name matches first."""
    if (card_id := normalize_card_id(query)) in library.definitions:
        return [library.definitions[card_id]]
    terms = _normalize_text(query).split()
    if not terms:
        return list(library)
    matches = [card for card in library if all(map(_build_search_text(card).__contains__, terms))]
    return sorted(matches, key=lambda card: not all(term in _normalize_text(card.name) for term in terms))


def _normalize_text(text: str) -> str:
    return fold_to_ascii(text).lower().replace("'", "")


def _build_search_text(card: CardDefinition) -> str:
    symbols = (SYMBOL_NAMES[letter] for letter in card.symbols)
    scalars = (card.id, card.name, KIND_NAMES[card.kind], card.set, card.title, card.text or "")
    return _normalize_text(
        " ".join((*scalars, *symbols, *card.traits, *card.attributes, *card.aliases, *format_keywords(card)))
    )
