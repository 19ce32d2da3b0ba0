"""The players' entries: their deck lists, checked against the event's cards, limits and stickers."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path

from proctor.engine.model.rulesets import Rules

from ..cards import Library
from ..cards.cached_library import CachedLibrary
from ..decks import DeckList, check_deck, read_ban_list, read_deck
from ..decks.names import NameIndex
from ..errors import InputError
from .file import EventFile
from .model import Event, Player
from .stickers import StickerRegistry


class Entries:
    """Follows `file`'s current snapshot. Each card database, limit list and deck list is read once."""

    def __init__(self, file: EventFile, open_library: Callable[[list[Path]], Library] = CachedLibrary) -> None:
        self.file = file
        self._open_library = open_library
        self._decks_by_path: dict[str, DeckList] = {}

    @property
    def event(self) -> Event:
        return self.file.event

    @property
    def stickers(self) -> StickerRegistry:
        return self.file.stickers

    @cached_property
    def library(self) -> Library:
        return self._open_library([self.file.resolve_path(path_text) for path_text in self.event.cards])

    @cached_property
    def _card_names(self) -> NameIndex:
        return NameIndex(self.library)

    @cached_property
    def limits(self) -> dict[str, int]:
        return read_ban_list(self.file.resolve_path(self.event.limits), self.library) if self.event.limits else {}

    def get_deck(self, player: Player) -> DeckList:
        """Return an empty list if the player has none. For an unreadable file, `parse_errors` holds the error."""
        if player.deck not in self._decks_by_path:
            self._decks_by_path[player.deck] = self._read_deck(player.deck) if player.deck else DeckList()
        return self._decks_by_path[player.deck]

    def _read_deck(self, path_text: str) -> DeckList:
        card_names = self._card_names  # an unreadable card database is not a fault of this deck
        try:
            return read_deck(self.file.resolve_path(path_text), self.library, card_names)
        except InputError as error:
            return DeckList(parse_errors=[str(error)])
        except OSError as error:
            return DeckList(parse_errors=[f"{error.filename}: {error.strerror}"])

    def list_faults(self, player: Player) -> list[str]:
        deck, limits = self.get_deck(player), self.limits
        if not player.deck or (deck.parse_errors and not any(deck.piles)):
            return deck.parse_errors
        return check_deck(deck, self.library, Rules(self.event.rules), limits)

    def count_missing_stickers(self, player: Player, stickers: Mapping[str, str] | None = None) -> Counter[str]:
        """Count, by card id, the listed copies that `stickers` (by default the player's own) do not cover."""
        stickers = self.stickers.get_stickers(player) if stickers is None else stickers
        return sum(map(Counter, self.get_deck(player).piles), Counter[str]()) - Counter(stickers.values())

    def describe_missing_setup(self, player: Player) -> str:
        """Return what the player needs before playing on a device, or "" if nothing."""
        if not player.deck:
            return "no deck list"
        missing_count = self.count_missing_stickers(player).total()
        return f"{missing_count} sticker{'s' * (missing_count > 1)} to register" if missing_count else ""
