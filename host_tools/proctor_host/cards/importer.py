"""Parsing one card file against the cards that are already loaded."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from ..errors import InputError
from .columns import map_columns
from .corrections import apply_corrections, list_uncorrected_names
from .definition import AlternateName, CardDefinition, InvalidCardError, RejectedEntry
from .fields import extract_fields
from .normalization import make_key, sanitize_line
from .printing import Printing, parse_printing, validate_entry
from .reprints import choose_printing, find_difference, find_stat_difference, merge_definitions
from .scripts import compile_script
from .sources import Entry

MAX_CARDS = 100_000
_MIN_NAME_SIMILARITY = 75
_OVERRIDE_FIELDS = {"id", "name", "set", "notation"}


class FileImporter:
    """After `import_entries`, the public attributes hold what the file adds. An invalid entry blocks no other."""

    def __init__(self, path: Path, existing: Mapping[str, CardDefinition]) -> None:
        self.definitions: dict[str, CardDefinition] = {}
        self.rejected_entries: list[RejectedEntry] = []
        self.alternate_names: list[AlternateName] = []
        self._path = path
        self._existing = existing
        self._printings: dict[str, Printing] = {}
        self._conflicting: list[CardDefinition] = []

    def import_entries(self, entries: Iterable[Entry]) -> None:
        for count, entry in enumerate(entries, 1):
            if count > MAX_CARDS:
                raise InputError(f"{self._path} exceeds the limit of {MAX_CARDS:,} cards")
            self._import_entry(entry)
        for card_id, printing in self._printings.items():
            old = self.definitions.get(card_id) or self._existing.get(card_id)
            self.definitions[card_id] = merge_definitions(old, printing.definition) if old else printing.definition
        if not self.definitions:
            raise InputError(self._describe_empty_result())
        self._collect_alternate_names()

    def _import_entry(self, entry: Entry) -> None:
        fields: dict[str, str] = {}
        try:
            fields = extract_fields(entry)
            compile_script(fields.get("notation", ""))
            columns = map_columns(entry.headings)
            if "notation" in columns and "type" not in columns:
                self._override_script(validate_entry(entry, fields).card_id, fields)
            else:
                self._add_printing(parse_printing(entry, apply_corrections(fields)))
        except InvalidCardError as error:
            self._reject_entry(entry.location, fields.get("id", ""), fields.get("name", ""), str(error))

    def _override_script(self, card_id: str, fields: dict[str, str]) -> None:
        if not (old := self._existing.get(card_id)):
            raise InvalidCardError(f"there is no card {card_id} to give notation to; load its database first")
        if extra_fields := sorted(fields.keys() - _OVERRIDE_FIELDS):
            raise InvalidCardError(f"a file without a type column changes only notation, not {', '.join(extra_fields)}")
        names = [old.name, *(alternate.name for alternate in list_uncorrected_names({card_id: old}))]
        if not any(make_key(name).startswith(make_key(fields.get("name", ""))) for name in names):
            raise InvalidCardError(f'{card_id} is {old.name}, not "{fields["name"]}"')
        new = old._replace(script=fields.get("notation", old.script))
        if self.definitions.setdefault(card_id, new) != new:
            raise InvalidCardError(f"an earlier row gives {card_id} different notation, which is used")

    def _add_printing(self, printing: Printing) -> None:
        card_id = printing.definition.id
        if card_id in self._printings:
            printing, conflict = choose_printing(self._printings[card_id], printing)
            if conflict:
                rejected = conflict.printing
                has_own_suffix = rejected.suffix not in ("", printing.suffix)
                is_other_card = has_own_suffix and find_difference(rejected.definition, printing.definition)
                suffixed_id = card_id + rejected.suffix if is_other_card else ""
                self._conflicting.append(rejected.definition)
                self._reject_entry(rejected.location, card_id, rejected.definition.name, conflict.reason, suffixed_id)
        self._printings[card_id] = printing

    def _collect_alternate_names(self) -> None:
        """Resolve each printing whose name conflicts: a respelled name, a misprinted number, or another card."""
        renamed = [card for card in self._conflicting if find_difference(card, self.definitions[card.id]) == "name"]
        definitions_by_name: dict[str, list[CardDefinition]] = {make_key(card.name): [] for card in renamed}
        for definition in self.definitions.values() if renamed else ():
            definitions_by_name.get(make_key(definition.name), []).append(definition)
        for card in renamed:
            namesakes = definitions_by_name[make_key(card.name)]
            originals = [
                other for other in namesakes if card.title and other.title and not find_difference(card, other)
            ]
            if len(originals) == 1:
                self.alternate_names.append(AlternateName(card.id, card.name, originals[0].id))
            else:
                card_id = card.id if _is_respelling(card, self.definitions[card.id]) else None
                self.alternate_names.append(AlternateName(card.id, card.name, card_id))

    def _reject_entry(self, location: str, card_id: str, name: str, reason: str, suffixed_id: str = "") -> None:
        card = f"{card_id[:20]} {name[:60]}".strip()
        self.rejected_entries.append(RejectedEntry(str(self._path), sanitize_line(location), card, reason, suffixed_id))

    def _describe_empty_result(self) -> str:
        if not self.rejected_entries:
            return f"{self._path} contains no cards. A card file has columns such as id, name, type and symbols."
        other_count = len(self.rejected_entries) - 1
        others = f" ({other_count:,} more are left out too)" if other_count else ""
        return f"no card could be read from {self.rejected_entries[0]}{others}"


def _is_respelling(first: CardDefinition, second: CardDefinition) -> bool:
    from rapidfuzz import fuzz

    return (
        not find_stat_difference(first, second)
        and fuzz.WRatio(make_key(first.name), make_key(second.name)) >= _MIN_NAME_SIMILARITY
    )
