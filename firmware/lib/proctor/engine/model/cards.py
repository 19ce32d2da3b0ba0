"""What is printed on a card."""

import json

from micropython import const

from .abilities import Ability

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    from .abilities import Data

    class CardSource(Protocol):
        def get(self, card_id: str) -> "Card | None": ...


NINJA = const(0)
JUTSU = const(1)
MISSION = const(2)
CLIENT = const(3)
KIND_NAMES = ("Ninja", "Jutsu", "Mission", "Client")

SYMBOL_NAMES = {"E": "Earth", "F": "Fire", "L": "Lightning", "W": "Water", "N": "Wind", "V": "Void"}

# Bits of Card.keywords, in the order of KEYWORD_NAMES.
GROWTH = const(1)
PLATOON = const(2)
SQUAD = const(4)
AMBUSH = const(8)
SURGE = const(16)
MASTERY = const(32)
REINFORCEMENT = const(64)
PERMANENT = const(128)
COUNTER = const(256)
NON_UNIQUE = const(512)
UNLIMITED_COPIES = const(1024)
# Those after "unlimited" have no constant: the host adds their abilities to the card's script.
KEYWORD_NAMES = (
    "growth platoon squad ambush surge mastery reinforcement permanent counter non-unique unlimited "
    "senjutsu revitalize desperation burst flashpoint inherit tracking"
).split()

_SYNONYMS = (
    ("satoosa", "village leader"),
    ("rock", "stone"),
    ("land of bird", "land of birds"),
    ("magaki group", "magaki gang"),
)

# The order of a stored card. New fields go last.
STORED_FIELDS = (
    "id name kind symbols code has_manual_text chakra_costs keywords entrance hand_cost coins "
    "combat support injured_combat injured_support traits attributes mental aliases components"
).split()
_LIST_FIELDS = ("traits", "attributes", "aliases", "components")


def list_keywords(bits: int) -> list[str]:
    return [name for index, name in enumerate(KEYWORD_NAMES) if bits >> index & 1] if bits else []


def list_synonyms(trait: str) -> tuple[str, ...]:
    """Return every spelling of a lower-case trait."""
    for spellings in _SYNONYMS:
        if trait in spellings:
            return spellings
    return (trait,)


class Card:
    """Defaults are class attributes, so that they take no heap. A printed X is the string "X"."""

    id = ""  # as printed: "N-001"
    name = ""  # folded to ASCII
    kind = NINJA
    symbols = ""  # keys of SYMBOL_NAMES
    code = ""  # the compiled effect script, as JSON
    has_manual_text = False  # some of its text is not applied
    chakra_costs: tuple[str, ...] = ("",)  # a Jutsu's alternatives, such as ("EE1", "3")
    keywords = 0
    entrance = 0
    hand_cost: int | str = 0
    coins: int | str = 0  # the N of Permanent (N)
    combat: int | str = 0
    support: int | str = 0
    injured_combat: int | str = 0
    injured_support: int | str = 0
    traits: tuple[str, ...] = ()  # without keywords, names and Mental Power
    attributes: tuple[str, ...] = ()  # Combat Attributes
    mental = 0
    aliases: tuple[str, ...] = ()  # its "Name: X" traits
    components: tuple[str, ...] = ()  # the Ninja that a Platoon or Squad names

    _abilities: list[Ability] | None = None
    _name_keys: tuple[str, ...] = ()
    _trait_keys: tuple[str, ...] | None = None

    @staticmethod
    def from_data(data: Data) -> "Card":
        card = Card()
        for field, value in zip(STORED_FIELDS, data):
            if value:
                if field in _LIST_FIELDS:
                    value = tuple(value[1:-1].split("|"))
                elif field == "chakra_costs":
                    value = tuple(value.split("|"))
                setattr(card, field, value)
        return card

    def to_data(self) -> Data:
        data = []
        for field in STORED_FIELDS:
            value = getattr(self, field)
            if field in _LIST_FIELDS:
                value = "|%s|" % "|".join(value) if value else ""
            elif field == "chakra_costs":
                value = "|".join(value)
            data.append(int(value) if field == "has_manual_text" else value)
        return data

    def with_code(self, code: str, has_manual_text: bool) -> "Card":
        """Return a copy with another compiled script."""
        card = Card.from_data(self.to_data())
        card.code, card.has_manual_text = code, has_manual_text
        return card

    def get_abilities(self, key: str = "") -> Sequence[Ability]:
        """Return the abilities with `key`, or all of them. The code is parsed only if it contains `key`."""
        if not self.code or key not in self.code:
            return ()
        if self._abilities is None:
            self._abilities = [Ability(*data) for data in json.loads(self.code)]
        return [ability for ability in self._abilities if ability.key == key] if key else self._abilities

    def get_name_keys(self) -> tuple[str, ...]:
        """Return every printed name in lower case. A Platoon also has the names of its Ninja."""
        if not self._name_keys:
            names = (self.name,) + self.aliases + (self.components if self.keywords & PLATOON else ())
            self._name_keys = tuple([name.lower() for name in names])
        return self._name_keys

    def get_trait_keys(self) -> tuple[str, ...]:
        """Return the printed traits and keywords in lower case."""
        if self._trait_keys is None:
            traits = [synonym for trait in self.traits for synonym in list_synonyms(trait.lower())]
            self._trait_keys = tuple(traits + list_keywords(self.keywords))
        return self._trait_keys

    def clear_cache(self) -> None:
        if self._abilities:
            self._abilities = None


class ChakraCost:
    """One alternative of a Jutsu's cost, such as "EE1X": its symbols, its card count without X, and its count of Xs."""

    def __init__(self, packed: str) -> None:
        self.symbols = packed.rstrip("X0123456789")
        self.size = len(self.symbols) + int(packed[len(self.symbols) :].rstrip("X") or 0)
        self.x_count = packed.count("X")

    def adjust_size(self, difference: int, keeps_symbols: bool) -> str:
        """Return the packed cost with `difference` more cards of any symbol. Required symbols are never reduced."""
        symbols = self.symbols if keeps_symbols else ""
        return symbols + str(max(0, self.size - len(symbols) + difference) or "") + "X" * self.x_count

    def format_text(self) -> str:
        terms = [SYMBOL_NAMES[symbol] for symbol in self.symbols] + ["X"] * self.x_count
        if self.size > len(self.symbols):
            terms.append(str(self.size - len(self.symbols)))
        return "+".join(terms) or "0"


def format_chakra_costs(costs: Sequence[str]) -> str:
    return " or ".join([ChakraCost(packed).format_text() for packed in costs])


def has_common_item(first: Sequence[str], second: Sequence[str]) -> bool:
    """Return whether two lists of keys, or two strings of symbols, intersect."""
    for item in first:  # noqa: SIM110  # a generator is slow on a board
        if item in second:
            return True
    return False
