"""Scans of the frame stream: the list of games, and the extent of corruption."""

import struct

from .frame_log import FRAME_HEADER_SIZE, SECTOR_SIZE
from .state import BEGIN, BEGIN_FORMAT, BEGIN_MAGIC, ENTRY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .frame_log import FrameLog
    from .state import JournalState


class StoredGame:
    """A game's extent in the stream. `is_pulled` is tracked for protected games only; `end` grows with the game."""

    def __init__(self, number: int, is_protected: bool, is_pulled: bool, start: int, end: int) -> None:
        self.number = number
        self.is_protected = is_protected
        self.is_pulled = is_pulled
        self.start = start
        self.end = end


def scan_games(log: FrameLog, state: JournalState) -> list[StoredGame]:
    """Return the games that the ring has not overwritten, oldest first."""
    unpulled = state.unpulled_positions
    games = []
    number, position, end = state.game_number, state.game_position, log.head
    while number and position >= log.tail:
        frame = log.read_frame(position)
        if frame:
            _, _, previous_position, number, is_protected = struct.unpack_from(BEGIN_FORMAT, frame[1])
        else:  # still listed, or it could never be marked as pulled
            is_protected = number in unpulled
            previous_position = unpulled[number - 1] if number - 1 in unpulled else _find_begin_frame(log, position)
        games.append(
            StoredGame(number, bool(is_protected), bool(is_protected) and number not in unpulled, position, end)
        )
        number, position, end = number - 1, previous_position, position
    games.reverse()
    return games


def _find_begin_frame(log: FrameLog, end: int) -> int:
    """Return the position of the last valid BEGIN frame before `end`, or -1."""
    while end > log.tail:
        start = max(log.tail, end - SECTOR_SIZE)
        data = log.read_ring(start, end - start + FRAME_HEADER_SIZE + len(BEGIN_MAGIC) - 1)
        index = data.rfind(BEGIN_MAGIC)
        while index >= FRAME_HEADER_SIZE:
            position = start + index - FRAME_HEADER_SIZE
            frame = log.read_frame(position)
            if frame and frame[0] == BEGIN:
                return position
            index = data.rfind(BEGIN_MAGIC, 0, index)
        end = start
    return -1


def count_valid_entries(log: FrameLog, position: int, end: int) -> int:
    """Count the valid ENTRY frames from `position` to `end`, resynchronising after each corrupt frame."""
    count = 0
    while position < end:
        frame = log.read_frame(position)
        count += bool(frame and frame[0] == ENTRY)
        position += FRAME_HEADER_SIZE + len(frame[1]) if frame else 1
    return count
