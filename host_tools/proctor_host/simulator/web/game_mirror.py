"""A host-side copy of the device's game, decoded from its journal entries."""

from collections.abc import Iterator, Sequence

from proctor.engine.game import Game
from proctor.storage.game_record import Entry
from proctor.storage.game_session import GameSession

from ...cards import Library


class _MemoryStore:
    """An EntryStore for one game. An entry's position is its index in `payloads`."""

    def __init__(self, header: bytes) -> None:
        self.payloads = [header]

    def iterate_entries(self, game_number: int | None = None) -> Iterator[tuple[int, bytes]]:
        return enumerate(self.payloads)

    def read_entry(self, position: int) -> bytes:
        return self.payloads[position]

    def append_entries(self, payloads: list[bytes]) -> list[int]:
        start = len(self.payloads)
        self.payloads += payloads
        return list(range(start, len(self.payloads)))


class GameMirror:
    """Its objects have the host's classes, whereas those of the device come from the sandbox's copy of the firmware."""

    def __init__(self, game_number: int, header: bytes, library: Library) -> None:
        self.game_number = game_number
        self._store = _MemoryStore(header)
        self.session = GameSession(self._store, library)
        self.history: list[Entry] = []  # the actions that are not undone, oldest first, with their changes

    def is_prefix_of(self, game_number: int, payloads: list[bytes]) -> bool:
        """Return whether `payloads`, the header and entries of game `game_number`, continue the mirrored game."""
        return game_number == self.game_number and payloads[: len(self._store.payloads)] == self._store.payloads

    def import_entries(self, payloads: Sequence[bytes]) -> None:
        """Apply the items of `payloads` that follow the mirrored prefix."""
        for payload in payloads[len(self._store.payloads) :]:
            self.session.import_entry(payload)
            del self.history[self.session.action_count :]
            if self.session.action_count > len(self.history):
                self.history.append(self.session.get_past_action())

    def copy_game(self) -> Game:
        """Return an independent Game in the current state."""
        game = Game(self.session.game.rules, self.session.game.card_source)
        for entry in self.history:
            game.apply_changes(entry.changes)
        return game
