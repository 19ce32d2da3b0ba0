"""A parsed deck list, and its validation."""

from collections import Counter
from dataclasses import dataclass, field

from proctor.engine.model.cards import SYMBOL_NAMES
from proctor.engine.model.rulesets import Rules
from proctor.engine.rules.deck_validation import hash_deck, list_deck_faults

from ..cards import Library
from ..cards.engine_cards import build_card


@dataclass
class DeckList:
    title: str = ""
    # Each pile maps a card id to its number of copies, in list order.
    main: dict[str, int] = field(default_factory=dict)
    side: dict[str, int] = field(default_factory=dict)
    reinforcements: dict[str, int] = field(default_factory=dict)
    parse_errors: list[str] = field(default_factory=list)  # an error message for each line that could not be parsed
    notes: list[str] = field(default_factory=list)  # remarks, such as on lines that are not cards
    line_label: str = "line"  # "line", "row" or "entry"
    line_numbers: dict[tuple[int, str], list[int]] = field(default_factory=dict)  # by (pile, card id)

    @property
    def piles(self) -> tuple[dict[str, int], dict[str, int], dict[str, int]]:
        return self.main, self.side, self.reinforcements

    @property
    def hash(self) -> str:
        return hash_deck(*self.piles)

    def expand_main_deck(self) -> list[str]:
        """Return the main deck, with one id per copy."""
        return list(Counter(self.main).elements())

    def count_entrance_costs(self, library: Library) -> dict[int, int]:
        """Return the number of main deck cards with each entrance cost. Jutsu have none."""
        counts = Counter(
            cost for card_id in self.expand_main_deck() if (cost := library.definitions[card_id].entrance) is not None
        )
        return {cost: counts[cost] for cost in range(max(counts, default=-1) + 1)}

    def count_symbols(self, library: Library) -> dict[str, int]:
        """Return the number of main deck cards with each symbol."""
        counts = Counter(
            letter for card_id in self.expand_main_deck() for letter in library.definitions[card_id].symbols
        )
        return {SYMBOL_NAMES[letter].lower(): count for letter, count in counts.most_common()}


def check_deck(deck: DeckList, library: Library, rules: Rules, limits: dict[str, int] | None = None) -> list[str]:
    """Return every parse error and rule violation. The list is empty if the deck is legal."""
    main, side, reinforcements = (
        [(build_card(library.definitions[card_id]), copies) for card_id, copies in pile.items()] for pile in deck.piles
    )
    faults = list(deck.parse_errors)
    for fault in list_deck_faults(rules, main, side, reinforcements, limits):
        message = fault.message
        numbers = sorted({number for entry in fault.cards for number in deck.line_numbers.get(entry, ())})
        if numbers:
            message = f"{deck.line_label}{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers))}: {message}"
        elif deck.parse_errors:
            message += " (what couldn't be read is not counted)"
        faults.append(message)
    return faults
