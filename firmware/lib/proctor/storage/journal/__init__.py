"""Persistent storage of games, settings and notes. Data is durable when the call that saves it returns."""

import json
import os
import struct

from .frame_log import BLOCK_SIZE, FRAME_HEADER_SIZE, MAX_PAYLOAD_SIZE, FrameLog, JournalUnusableError
from .scan import StoredGame, count_valid_entries, scan_games
from .state import (
    BEGIN,
    BEGIN_FORMAT,
    BEGIN_MAGIC,
    BEGIN_SIZE,
    CLEAR_NOTES,
    ENTRY,
    NOTE_PREFIX,
    PULLED,
    SET_VALUE,
    SKIP,
    JournalState,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Protocol

    from ...engine.model.abilities import Data
    from .frame_log import JournalFile, Nvm

    class FileSystem(Protocol):
        def open(self, path: str, mode: str) -> JournalFile: ...
        def sync(self) -> None: ...


__all__ = ["Journal", "JournalFullError", "JournalUnusableError"]

JOURNAL_PATH = "/games.bin"

# These limits keep the state within one checkpoint slot.
_MAX_UNPULLED_GAMES = 120
_MAX_KEYS = 120  # settings and notes together
_MAX_KEYS_FOR_NOTES = 100
_MAX_SKIPS = 30
_RESERVE_SIZE = 3 * BLOCK_SIZE  # lets a full journal mark games as pulled and relocate settings


class JournalFullError(Exception):
    """Saving would overwrite data that must be kept. The message is for the players."""


class Journal:
    def __init__(self, path: str, nvm: Nvm | None, file_system: FileSystem | None = None) -> None:
        """`file_system` replaces `open` and `os.sync`, to read a copy on a computer."""
        if nvm is None:
            raise JournalUnusableError("This board has no nvm, so it cannot save games.")
        # Never closed or flushed: either rewrites the directory, and a power cut then could corrupt the drive.
        file = file_system.open(path, "r+b") if file_system else open(path, "r+b")
        self.log = FrameLog(file, nvm, file_system.sync if file_system else os.sync)
        self.identity = self.log.identity  # distinguishes this journal's game numbers from another's
        self.corruption_message = ""  # the latest corruption found, as a message for the players
        self.reload_state()

    def reload_state(self) -> None:
        """Read the state from flash and repair it if necessary. Call this after an error inside another method."""
        log = self.log
        checkpoints = [state for state in map(log.read_checkpoint, (0, 1)) if state]
        self.state = max(checkpoints, key=lambda state: state.flush_count) if checkpoints else JournalState()
        self._corrupt_position: int | None = None  # where the current game's record stops being readable
        log.reset_positions(self.state.flush_end)
        if checkpoints:
            log.replay_nvm(self.state)
        if len(checkpoints) < 2 or not log.is_nvm_consistent():
            from .repair import repair_log

            repair_log(log, self.state, len(checkpoints))
        if self.state.lost_frame_count:
            self.corruption_message = (
                "The end of the record is damaged. Steps lost: about %d." % self.state.lost_frame_count
            )
        elif not checkpoints:
            self.corruption_message = "The index of saved games was damaged and has been rebuilt."

    @property
    def current_game_number(self) -> int:
        """The newest game's number; 0 before the first game."""
        return self.state.game_number

    def begin_game(self, header: bytes, is_protected: bool = False) -> int:
        """Start a game and return its number. A protected game is not overwritten before it is marked as pulled."""
        state = self.state
        unpulled = state.unpulled_positions
        if unpulled and (
            len(unpulled) >= _MAX_UNPULLED_GAMES
            or self._get_free_space(min(unpulled.values())) < self.log.ring_size // 8
        ):
            raise JournalFullError("No room for another game. Fetch the event games with proctor pull.")
        _validate_payload_size(BEGIN_SIZE + len(header))
        self._relocate_values()
        prefix = struct.pack(
            BEGIN_FORMAT, BEGIN_MAGIC, self.log.head, state.game_position, self.current_game_number + 1, is_protected
        )
        self._write_frames(BEGIN, [prefix + header])
        self._corrupt_position = None
        return self.current_game_number

    def append_entry(self, payload: bytes) -> int:
        """Add an entry to the newest game and return its position."""
        return self.append_entries([payload])[0]

    def append_entries(self, payloads: list[bytes]) -> list[int]:
        """Add entries to the newest game and return their positions. After JournalFullError, none has been added."""
        if not self.current_game_number:
            raise ValueError("cannot append an entry before the first game has begun")
        for payload in payloads:
            _validate_payload_size(len(payload))
        if not payloads:
            return []
        self._require_free_space(sum(map(len, payloads)) + FRAME_HEADER_SIZE * (len(payloads) - 1))
        if self._corrupt_position is not None:
            self._append_frame(SKIP, struct.pack("<I", self._corrupt_position))
            self._corrupt_position = None
        self._relocate_values()
        return self._write_frames(ENTRY, payloads)

    def read_entry(self, position: int) -> bytes:
        """Return the game header or entry at `position`."""
        frame = self.log.read_frame(position)
        if not frame:
            self.corruption_message = "Part of the game's record is damaged and cannot be read back."
            raise JournalUnusableError(self.corruption_message)
        return _extract_entry(*frame)

    def iterate_entries(self, game_number: int | None = None) -> Iterator[tuple[int, bytes]]:
        """Yield (position, payload) for a game's header and entries. Corruption sets `corruption_message`."""
        position, end = self.state.game_position, self.log.head if self.current_game_number else 0
        if game_number is None:
            game_number = self.current_game_number
        elif game_number != self.current_game_number:
            matches = [game for game in self.list_games() if game.number == game_number]
            if not matches:
                raise KeyError("game %d is not on this device" % game_number)
            position, end = matches[0].start, matches[0].end
        entry_count = 0
        while position < end:
            frame = self.log.read_frame(position)
            if not frame:
                position = self._skip_corruption(game_number, entry_count, position, end)
                continue
            kind, payload = frame
            if kind in (BEGIN, ENTRY):
                entry_count += 1
                yield position, _extract_entry(kind, payload)
            position += FRAME_HEADER_SIZE + len(payload)

    def _skip_corruption(self, game_number: int, entry_count: int, position: int, end: int) -> int:
        """Report the corrupt frame at `position`. Return the position at which play continued, or `end`."""
        if not entry_count:
            self.corruption_message = "Game %d is lost: the start of its record is damaged." % game_number
            return end
        resume_position = min(end, self.state.skip_positions.get(position, end))
        if resume_position == end and game_number == self.current_game_number:
            self._corrupt_position = position
        details = (game_number, entry_count - 1, 1 + count_valid_entries(self.log, position, resume_position))
        self.corruption_message = "Game %d is damaged after step %d. Steps lost: about %d." % details
        return resume_position

    def list_games(self) -> list[StoredGame]:
        """Return the stored games, oldest first."""
        return scan_games(self.log, self.state)

    def list_unpulled_games(self) -> list[int]:
        """Return the numbers of the protected games that have not been pulled, oldest first."""
        return sorted(self.state.unpulled_positions)

    def mark_pulled(self, game_number: int) -> None:
        """Allow a protected game to be overwritten, until another entry is appended to it."""
        if game_number in self.state.unpulled_positions:
            self._append_frame(PULLED, struct.pack("<I", game_number))

    def get_setting(self, name: str, default: object = None) -> Data:
        """Return the decoded JSON value of a setting."""
        value = self._read_value(name)
        return default if value is None else json.loads(value)

    def save_setting(self, name: str, value: object) -> None:
        encoded_value = json.dumps(value).encode()
        if encoded_value != self._read_value(name):
            self._write_value(name, encoded_value)

    def add_note(self, payload: bytes) -> None:
        self._write_value(NOTE_PREFIX + str(max([0] + self._list_note_numbers()) + 1), payload)

    def iterate_notes(self) -> Iterator[bytes]:
        for number in self._list_note_numbers():
            payload = self._read_value(NOTE_PREFIX + str(number))
            if payload is not None:
                yield payload

    def clear_notes(self) -> None:
        if self._list_note_numbers():
            self._append_frame(CLEAR_NOTES, NOTE_PREFIX.encode())

    @property
    def should_flush_between_turns(self) -> bool:
        """Whether to flush between turns. A higher threshold lets more turns fill nvm; a lower one wears it faster."""
        return self.log.nominal_nvm_size > BLOCK_SIZE * 3 // 8

    @property
    def is_nvm_nearly_full(self) -> bool:
        """Whether the next few entries would not fit in nvm."""
        return self.log.nominal_nvm_size > BLOCK_SIZE * 13 // 16

    def flush_nvm(self) -> None:
        """Move nvm's frames to the file. This erases flash, which blocks the CPU for about 250 ms."""
        if self.log.head > self.log.base:
            self.state.prune_skips(self.log.tail, _MAX_SKIPS)
            self.log.flush_to_ring(self.state)

    def _list_note_numbers(self) -> list[int]:
        return sorted(int(key[1:]) for key in self.state.key_positions if key[0] == NOTE_PREFIX)

    def _read_value(self, key: str) -> bytes | None:
        positions = self.state.key_positions
        if key in positions:
            frame = self.log.read_frame(positions[key])
            if frame:
                return frame[1][len(key) + 1 :]
            del positions[key]
            is_note = key[0] == NOTE_PREFIX
            self.corruption_message = "A note for the event was lost." if is_note else "The setting %s was lost." % key
        return None

    def _write_value(self, key: str, value: bytes) -> None:
        positions = self.state.key_positions
        if key not in positions and len(positions) >= (_MAX_KEYS_FOR_NOTES if key[0] == NOTE_PREFIX else _MAX_KEYS):
            raise JournalFullError("No room for more changes to this event. Load the event again from the computer.")
        # One block of the reserve lets a full device store a crash trace or a request for drive mode.
        self._require_free_space(len(value) - BLOCK_SIZE)
        self._append_frame(SET_VALUE, key.encode() + b"=" + value)

    def _get_free_space(self, position: int) -> int:
        """Return the bytes that can be appended before the head comes within the reserve of overwriting `position`."""
        return position + self.log.ring_size - BLOCK_SIZE - _RESERVE_SIZE - self.log.head

    def _get_oldest_protected_position(self) -> int:
        """Return the start of the oldest unpulled game, else of the current game, else the head."""
        if self.state.unpulled_positions:
            return min(self.state.unpulled_positions.values())
        return self.state.game_position if self.current_game_number else self.log.head

    def _require_free_space(self, size: int) -> None:
        position = self._get_oldest_protected_position()
        if self.current_game_number and self._get_free_space(position) < size:
            if position != self.state.game_position:
                raise JournalFullError("No room to save. Fetch the event games with proctor pull, then play on.")
            raise JournalFullError("No room to save: this game's record fills the device. Start a new game.")

    def _relocate_values(self) -> None:
        """Rewrite at the head each setting and note that the ring is about to overwrite."""
        positions = self.state.key_positions
        # A value stored after the start of a protected game is safe, and relocating it could overwrite that game.
        protected_position = self._get_oldest_protected_position()
        while positions and (oldest := min(positions.values())) < protected_position:
            if self._get_free_space(oldest) >= 0:
                return
            key = min(positions, key=lambda key: positions[key])
            value = self._read_value(key)
            if value is not None:
                self._write_frames(SET_VALUE, [key.encode() + b"=" + value])

    def _append_frame(self, kind: int, payload: bytes) -> None:
        _validate_payload_size(len(payload))
        self._relocate_values()
        self._write_frames(kind, [payload])

    def _write_frames(self, kind: int, payloads: list[bytes]) -> list[int]:
        if not self.log.has_nvm_space(payloads):
            self.flush_nvm()
        if self.log.has_nvm_space(payloads):
            return self.log.append_frames(kind, payloads, self.state, with_markers=True)
        if len(payloads) > 1:
            return [self._write_frames(kind, [payload])[0] for payload in payloads]
        # This frame leaves no space for its marker, so it goes on to the ring, where corruption is always detected.
        positions = self.log.append_frames(kind, payloads, self.state, with_markers=False)
        self.flush_nvm()
        return positions


def _validate_payload_size(size: int) -> None:
    if not 0 < size <= MAX_PAYLOAD_SIZE:
        raise ValueError("a journal payload must have 1 to %d bytes, not %d" % (MAX_PAYLOAD_SIZE, size))


def _extract_entry(kind: int, payload: bytes) -> bytes:
    return payload[BEGIN_SIZE:] if kind == BEGIN else payload
