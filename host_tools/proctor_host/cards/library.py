"""The built-in cards, merged with those of the user's files."""

import csv
from collections.abc import Iterable, Iterator
from pathlib import Path

from proctor.engine.model.cards import Card
from proctor.storage.card_file import make_sort_key

from ..paths import CARDS_DIRECTORY
from .card_file_writer import StoredCard, encode_card_file
from .definition import AlternateName, CardDefinition, RejectedEntry
from .engine_cards import build_card, has_unknown_members
from .fields import extract_fields
from .importer import FileImporter
from .normalization import fold_to_ascii
from .printing import parse_printing
from .scripts import CompiledScript, build_script, describe_script
from .sources import extract_table_entries, read_entries
from .tables import Row

LARGE_CARD_COUNT = 1000  # smaller libraries need no cache and no progress bar
_LARGE_FILE_BYTES = 5_000_000  # takes about half a second to parse


class Library:
    """A card source for the engine. Each card's script is compiled on first use."""

    def __init__(self) -> None:
        self.definitions: dict[str, CardDefinition] = {}  # sorted by id
        self.rejected_entries: list[RejectedEntry] = []
        self.alternate_names: list[AlternateName] = []
        self.built_in_ids: list[str] = []  # in file order
        self.imported_ids: dict[str, None] = {}  # an ordered set of the ids in the user's files
        self._scripts: dict[str, CompiledScript] = {}
        self._cards: dict[str, Card] = {}

    def __len__(self) -> int:
        return len(self.definitions)

    def __iter__(self) -> Iterator[CardDefinition]:
        return iter(self.definitions.values())

    def __getitem__(self, card_id: str) -> Card:
        if card_id not in self._cards:
            card = build_card(self.definitions[card_id])
            card.code, card.has_manual_text = self.get_script(card_id).code, self.is_manual(card_id)
            self._cards[card_id] = card
        return self._cards[card_id]

    def get(self, card_id: str) -> Card | None:
        return self[card_id] if card_id in self.definitions else None

    def find_rejected_variant(self, suffixed_id: str) -> RejectedEntry | None:
        """Return the entry numbered `suffixed_id`, if it differs from the card that was loaded without the suffix."""
        return next((entry for entry in self.rejected_entries if entry.suffixed_id == suffixed_id), None)

    def is_manual(self, card_id: str) -> bool:
        """Return whether some of the card's text is left to the players."""
        return self.get_script(card_id).is_manual or has_unknown_members(self.definitions[card_id])

    def get_script(self, card_id: str) -> CompiledScript:
        if card_id not in self._scripts:
            definition = self.definitions[card_id]
            self._scripts[card_id] = build_script(definition, build_card(definition))
        return self._scripts[card_id]

    def get_script_source(self, card_id: str) -> str:
        """Return the source of the card's script, whether supplied or translated."""
        return self.get_script(card_id).source

    def get_text(self, card_id: str) -> tuple[str, str]:
        """Return the printed text and the script's description, both in ASCII."""
        return fold_to_ascii(self.definitions[card_id].text or ""), describe_script(self.get_script_source(card_id))

    def get_manual_text(self, card_id: str) -> str:
        """Return the unapplied clauses of a partly translated card, one a line, or "" for any other card."""
        script = self.get_script(card_id)
        return "\n".join(script.manual_clauses) if script.code else ""

    def build_card_file(self) -> bytes:
        """Encode the library as the device's card file."""
        card_ids = self._track_progress(self.definitions, "Packing cards", len(self) > LARGE_CARD_COUNT)
        return encode_card_file(
            StoredCard(self[card_id], *self.get_text(card_id), self.get_manual_text(card_id)) for card_id in card_ids
        )

    def build_card_file_without_scripts(self) -> bytes:
        """Encode the library without scripts, which needs no translation and gives a lower bound on the size."""
        return encode_card_file(
            StoredCard(build_card(definition), fold_to_ascii(definition.text or "")) for definition in self
        )

    def load_files(self, paths: list[Path]) -> None:
        """Load the built-in cards, then each of `paths`. Later files take precedence."""
        for path in sorted(CARDS_DIRECTORY.glob("set-*.csv")):
            # Every command reads these files, so they skip encoding and delimiter detection.
            with path.open(encoding="utf-8", newline="") as file:
                for entry in extract_table_entries(Row(*row) for row in enumerate(csv.reader(file), 1)):
                    definition = parse_printing(entry, extract_fields(entry)).definition
                    self.definitions[definition.id] = definition
        self.built_in_ids = list(self.definitions)
        self._sort_definitions()
        for path in paths:
            self.add_file(path)

    def add_file(self, path: Path) -> None:
        is_large = path.is_file() and path.stat().st_size > _LARGE_FILE_BYTES
        importer = FileImporter(path, self.definitions)
        importer.import_entries(self._track_progress(read_entries(path), f"Reading {path.name}", is_large))
        self.definitions |= importer.definitions
        self.rejected_entries += importer.rejected_entries
        self.alternate_names += importer.alternate_names
        self.imported_ids |= dict.fromkeys(importer.definitions)
        self._sort_definitions()
        self._scripts.clear()
        self._cards.clear()

    def _sort_definitions(self) -> None:
        self.definitions = {
            card_id: self.definitions[card_id] for card_id in sorted(self.definitions, key=make_sort_key)
        }

    def _track_progress[T](self, items: Iterable[T], description: str, is_slow: bool) -> Iterable[T]:
        """A hook for subclasses that display progress."""
        return items


def load_library(files: list[Path] | None = None) -> Library:
    library = Library()
    library.load_files(files or [])
    return library
