"""A game's journal entries, and their conversion to and from a .game file."""

import re
import textwrap
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from proctor.engine.actions import Action
from proctor.engine.model.change_views import list_added_cards
from proctor.engine.model.entities import SEATS
from proctor.engine.model.state import TIE
from proctor.engine.rules import judge  # noqa: F401  # registers the actions, which is_manual_tool consults
from proctor.engine.rules.action_specs import is_manual_tool
from proctor.storage.game_record import ACTION_ENTRY, NOTE_ENTRY, REFUSAL_ENTRY, UNDO_ENTRY, Entry, decode_entry
from proctor.storage.game_session import NOTE_MOVES, NOTE_RULING, GameSession
from proctor.storage.match_state import MatchState
from proctor.text.notes import describe_note

from ..cards.normalization import sanitize_line
from ..errors import InputError
from ..files import MIB
from .info import GameVersion, format_result
from .notation import Record, parse_record
from .scores import Score

REFUSAL_PREFIX = "not allowed:"
_MAX_UNDO_COUNT = 999  # per line of record notation
_ACTION_COLUMN_WIDTH = 44
_RESUME_LINE_WIDTH = 100
_RESUME_SIZE_LIMIT = 2 * MIB


@dataclass
class _MemoryStore:
    """The EntryStore of one game. A position is an index in `payloads`."""

    payloads: list[bytes]

    def iterate_entries(self, game_number: int | None = None) -> Iterator[tuple[int, bytes]]:
        return enumerate(self.payloads)

    def read_entry(self, position: int) -> bytes:
        return self.payloads[position]

    def append_entries(self, payloads: list[bytes]) -> list[int]:
        raise PermissionError("a saved game is read-only")


class SavedGame:
    """`payloads` are the game's journal payloads, header first. `copy_id` names the game on its source device."""

    def __init__(self, copy_id: str, payloads: list[str], damage: str = "") -> None:
        self.payloads, self.damage = payloads, damage
        try:
            self.session = GameSession(_MemoryStore([payload.encode() for payload in payloads]), {})
            self.entries = [decode_entry(payload) for payload in payloads[1:]]
            for entry in self.entries:
                if entry.kind == ACTION_ENTRY:
                    self.session.load_changes(entry)
            self._match = MatchState(self.session) if self.session.event else None
        except (ValueError, LookupError, TypeError, AttributeError, StopIteration) as error:
            raise InputError(f"game {copy_id} cannot be read: {error}") from None
        self.id = self.session.header.origin or copy_id

    @property
    def version(self) -> GameVersion:
        return GameVersion(self.session.notes.get(NOTE_MOVES, 0), len(self.payloads))

    @cached_property
    def stamp(self) -> str:
        """The text of the `info saved` line: the version and a checksum of the payloads."""
        checksum = zlib.crc32("\n".join(self.payloads).encode())
        return f"{self.version.move_count} {self.version.entry_count} {checksum:08x}"

    @property
    def file_stem(self) -> str:
        title = "game"
        if match := self._match:
            names = " v ".join(name or "nobody" for name in match.player_names)
            title = f"{names} game {sum(match.earlier_score) + 1}"
        return re.sub(r"[^a-z0-9]+", "-", f"{title} {self.id}".lower()).strip("-")

    @cached_property
    def text(self) -> str:
        """The content of the .game file."""
        info_lines = [f"info {subject} {sanitize_line(str(value))}" for subject, value in self._list_info() if value]
        action_lines = [line for entry in self.entries for line in _format_entry(entry)]
        lines = [f"rules {self.session.header.rules}", *info_lines, "", *action_lines]
        if self._is_resumable():
            encoded = b64encode(zlib.compress("\n".join(self.payloads).encode(), 9)).decode()
            lines += ["", "# For `proctor event resume`:"]
            lines += [f"info resume {chunk}" for chunk in textwrap.wrap(encoded, _RESUME_LINE_WIDTH)]
        return "\n".join(lines) + "\n"

    def _is_resumable(self) -> bool:
        return not self._match.is_over if self._match else self.session.game.winner is None

    def _list_info(self) -> Iterator[tuple[str, object]]:
        """Yield (subject, value) for each `info` line of the header. A false value omits the line."""
        header, game = self.session.header, self.session.game
        yield "game", self.id
        yield "saved", self.stamp
        if match := self._match:
            yield "event", match.event_id
            yield "round", "" if match.round_number is None else str(match.round_number)
            yield "title", f"{match.event_name}, game {sum(match.earlier_score) + 1} of the match"
            yield from zip(SEATS, match.player_names, strict=True)
            won, lost, drawn = match.score
            yield "match", Score(won, lost, drawn) if match.is_over and not self.damage else ""
        yield "result", format_result(None if game.winner in (None, TIE) else SEATS[game.winner or 0], game.ending)
        yield "rules-version", header.rules_version
        yield "cards", header.cards_digest
        cards = [card for entry in self.entries for card in list_added_cards(entry.changes)]
        yield "by-hand", " ".join(sorted({card.id for card in cards if card.has_manual_text and not card.code}))
        yield "damage", self.damage


def _format_entry(entry: Entry) -> Iterator[str]:
    """Yield the lines of record notation for one journal entry."""
    timestamp = f"{entry.seconds // 60}:{entry.seconds % 60:02}"
    if entry.kind == ACTION_ENTRY:
        suffix = " manual" if is_manual_tool(entry.parse_action().verb) else ""
        yield f"{entry.line:{_ACTION_COLUMN_WIDTH}} # {timestamp}{suffix}"
    elif entry.kind == UNDO_ENTRY:
        for remaining_count in range(entry.action_count, 0, -_MAX_UNDO_COUNT):
            line = f"undo {min(remaining_count, _MAX_UNDO_COUNT)}"
            yield f"{line:{_ACTION_COLUMN_WIDTH}} # {timestamp} {sanitize_line(entry.reason)}".rstrip()
    elif entry.kind == REFUSAL_ENTRY:
        yield f"# {timestamp} {REFUSAL_PREFIX} {entry.line}: {sanitize_line(entry.reason)}"
    elif entry.kind == NOTE_ENTRY and (description := describe_note(entry.subject, entry.value)):
        yield f"info {'ruling' if entry.subject == NOTE_RULING else 'note'} {timestamp} {sanitize_line(description)}"


def extract_saved_game(record: Record) -> SavedGame:
    """Decode the `info resume` lines of an unfinished game, and verify that the record's actions match them."""
    encoded = "".join(record.get_info("resume"))
    if not encoded:
        raise InputError(f"{record.name} cannot be resumed: only an unfinished game fetched by `proctor pull` can")
    try:
        payloads = zlib.decompressobj().decompress(b64decode(encoded), _RESUME_SIZE_LIMIT).decode().split("\n")
    except ValueError, zlib.error:
        raise InputError(f"{record.name}: its `info resume` lines are damaged. Pull the game again") from None
    game = SavedGame("".join(record.get_info("game")), payloads)
    if [game.stamp] != record.get_info("saved") or list_actions(parse_record(game.text)) != list_actions(record):
        raise InputError(f"{record.name} has been edited. Resume it as it was pulled, then correct it on the device")
    return game


def list_actions(record: Record) -> list[Action]:
    return [line.action for line in record.lines]
