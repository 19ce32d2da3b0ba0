"""Remembers which games are already stored, so that a pull need not transfer them again. Losing it costs only time."""

import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files import MIB, lock_file, read_bytes, write_atomically
from .directory import RECORD_SIZE_LIMIT, RecordDirectory
lazy from .saved_game import SavedGame

_SIZE_LIMIT = 16 * MIB


class _CacheEntry(NamedTuple):
    end_position: int  # in the device's journal; it changes whenever the game does
    game_id: str
    entry_count: int
    file_checksum: int


class PullCache:
    """Keyed by copy id, which names one game on one device."""

    def __init__(self, directory: RecordDirectory) -> None:
        self._directory = directory
        self._path = directory.path / ".pulled.json"
        self._entries = self._read_entries()
        self._unsaved_entries: dict[str, _CacheEntry] = {}

    def _read_entries(self) -> dict[str, _CacheEntry]:
        with suppress(OSError, InputError, ValueError, TypeError, AttributeError, RecursionError):
            stored = json.loads(read_bytes(self._path, _SIZE_LIMIT))
            return {copy_id: _CacheEntry(*values) for copy_id, values in stored.items()}
        return {}

    def get_stored_entry_count(self, copy_id: str, end_position: int) -> int | None:
        """Return None if the game or its file has changed since it was stored."""
        entry = self._entries.get(copy_id)
        if entry and entry.end_position == end_position:
            with suppress(OSError, InputError):
                for record in self._directory.find_copies(entry.game_id):
                    if _compute_checksum(record.path) == entry.file_checksum:
                        return entry.entry_count
        return None

    def add_game(self, copy_id: str, end_position: int, game: SavedGame, path: Path) -> None:
        self._unsaved_entries[copy_id] = _CacheEntry(end_position, game.id, len(game.payloads), _compute_checksum(path))

    def save_entries(self) -> None:
        if self._unsaved_entries:
            with lock_file(self._path):
                self._entries = self._read_entries() | self._unsaved_entries
                write_atomically(self._path, json.dumps(self._entries).encode())
            self._unsaved_entries = {}


def _compute_checksum(path: Path) -> int:
    return zlib.crc32(read_bytes(path, RECORD_SIZE_LIMIT))
