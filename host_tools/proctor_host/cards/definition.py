"""The data types of a card database."""

from typing import NamedTuple

PrintedNumber = int | str  # a printed X is "X"


class CardDefinition(NamedTuple):
    id: str
    name: str
    kind: int
    set: str
    symbols: str  # keys of engine.model.cards.SYMBOL_NAMES
    entrance: int | None
    hand_cost: PrintedNumber | None
    healthy: tuple[PrintedNumber, PrintedNumber] | None
    injured: tuple[PrintedNumber, PrintedNumber] | None
    chakra_cost: tuple[str, ...] | None  # alternatives, each packed as "EE1"
    attributes: tuple[str, ...]
    traits: tuple[str, ...]
    mental_power: int
    aliases: tuple[str, ...]
    keywords: int
    coins: PrintedNumber
    title: str
    text: str | None  # "" if the card has no text; None if the source omits it
    script: str
    text_hash: str  # of the wording that `script` implements; "" if unknown


class AlternateName(NamedTuple):
    """A printing that shows `name` with `printed_id`, and is the card `card_id`."""

    printed_id: str
    name: str
    card_id: str | None  # None for a different card, which was left out


class RejectedEntry(NamedTuple):
    """An entry of a card file that was not loaded."""

    file: str
    location: str
    card: str  # the entry's id and name
    reason: str
    suffixed_id: str = ""  # such as "N-900B", if the entry is a different card from the one loaded as N-900

    def __str__(self) -> str:
        return f"{self.file}, {self.location}: {self.card + ': ' if self.card else ''}{self.reason}"


class InvalidCardError(ValueError):
    """One entry of a card file cannot be parsed."""
