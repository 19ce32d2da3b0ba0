"""The commands that export games to the host, and import a game that began on another device.

A game in progress contains the hands, and even its size depends on them, so it is listed only under USB access.
"""

import json

from micropython import const

from ..engine.model.rulesets import RULESET_NAMES
from ..storage.game_record import FORMAT_VERSION, decode_header
from ..storage.game_session import ARRIVING, NOTE_ABANDONED, NOTE_MOVES, GameSession
from ..ui.game.exposure import record_exposure
from ..ui.usb.access import GameImportPage, UsbAccessPage
from .dispatcher import CommandRejectedError, require_no_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ..ui.shell import Shell
    from .dispatcher import Handlers

_REPLY_SIZE_THRESHOLD = const(800)  # a reply is copied several times, in a heap that may be fragmented
_ACCESS_INSTRUCTION = "tap a referee's badge on it and pick USB access"


class _EntryCursor:
    """Lets consecutive reads of a game continue without rescanning it."""

    def __init__(self, game_number: int, entries: Iterator[tuple[int, bytes]]) -> None:
        self.game_number = game_number
        self.entries = entries
        self.next_index = 0


class GameCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._store = shell.store
        self._journal = shell.store.journal
        self._cursor: _EntryCursor | None = None

    def get_handlers(self) -> Handlers:
        return {
            "games.list": self.list_games,
            "games.read": self.read_entries,
            "games.pulled": self.mark_pulled,
            "games.additions": self.read_addition,
            "games.forget": self.clear_additions,
            "games.begin": self.begin_import,
            "games.add": self.import_entries,
            "games.finish": self.finish_import,
        }

    def list_games(self) -> dict[str, object]:
        store, withheld_numbers = self._store, self._get_withheld_numbers()
        games = [
            (game.number, game.end, game.is_protected and not game.is_pulled)
            for game in self._journal.list_games()
            if game.number not in withheld_numbers
        ]
        return {
            "identity": self._journal.identity,
            "games": games,
            "withheld": bool(withheld_numbers),
            "busy": store.has_hidden_cards or store.is_mid_match or isinstance(self._shell.pages[-1], GameImportPage),
            "damage": self._pop_corruption_message(),
        }

    def read_entries(self, game_number: int, start_index: int) -> tuple[list[str], str]:
        """Return some entries from `start_index`, or [] at the end, and a message about any corruption."""
        self._require_readable(game_number)
        cursor = self._cursor
        if not (cursor and start_index and (cursor.game_number, cursor.next_index) == (game_number, start_index)):
            cursor = self._cursor = _EntryCursor(game_number, self._journal.iterate_entries(game_number))
        entries, size = [], 0
        for _, payload in cursor.entries:
            self._shell.peripherals.feed_watchdog()
            cursor.next_index += 1
            if cursor.next_index > start_index:
                entries.append(payload.decode())
                size += len(payload)
                if size > _REPLY_SIZE_THRESHOLD:
                    break
        return entries, self._pop_corruption_message()

    def mark_pulled(self, game_number: int, saved_entry_count: int) -> None:
        """Allow the game to be overwritten, unless it no longer has `saved_entry_count` entries."""
        self._require_readable(game_number)
        if game_number in self._journal.list_unpulled_games():
            entry_count = 0
            for _ in self._journal.iterate_entries(game_number):
                self._shell.peripherals.feed_watchdog()
                entry_count += 1
            if entry_count == saved_entry_count:
                self._journal.mark_pulled(game_number)

    def read_addition(self, index: int) -> str | None:
        """Return one of the referees' additions. They contain deck lists, so they are withheld with the game."""
        self._require_readable(self._journal.current_game_number or 1)
        for note_index, payload in enumerate(self._journal.iterate_notes()):
            if note_index == index:
                return payload.decode()
        return None

    def clear_additions(self) -> None:
        """Delete the additions, unless any applies to the loaded event file."""
        require_no_game(self._store)
        for _ in self._store.event.iterate_additions() if self._store.event else ():
            return
        self._journal.clear_notes()

    def begin_import(self, header_json: str) -> None:
        """The game counts as abandoned until finish_import, so that an incomplete copy is never resumed."""
        shell, event = self._shell, self._store.event
        require_no_game(self._store)
        header = decode_header(header_json) if json.loads(header_json)["format"] <= FORMAT_VERSION else None
        if not (header and header.rules in RULESET_NAMES and header.is_quick in (True, False)):
            raise CommandRejectedError("the game was saved by a newer Proctor. Run `proctor flash`")
        if header.event and not (event and event.settings.event_id == header.event["id"]):
            raise CommandRejectedError("the game's event is not on it. Run `proctor event load`")
        if event and not self._renew_access():
            raise CommandRejectedError("a referee must allow it: " + _ACCESS_INSTRUCTION)
        session = self._store.begin_game(header)
        session.save_note(NOTE_ABANDONED, ARRIVING)
        shell.close_pages(0)
        shell.open_page(GameImportPage(shell, session))

    def import_entries(self, entries: list[str]) -> None:
        session = self._require_imported_session()
        for entry_json in entries:
            session.import_entry(entry_json.encode())

    def finish_import(self) -> None:
        session = self._require_imported_session()
        if session.game.winner is None:
            record_exposure(session, "moved")
        session.save_note(NOTE_MOVES, session.notes.get(NOTE_MOVES, 0) + 1)
        session.save_note(NOTE_ABANDONED, False)
        self._shell.open_game(session)

    def _require_imported_session(self) -> GameSession:
        page = self._shell.pages[-1]
        if not isinstance(page, GameImportPage):
            raise CommandRejectedError("stopped on the device")
        return page.session

    def _renew_access(self) -> bool:
        """Return whether USB access is open. If it is, restart the timeout of the referee's pages."""
        is_open = isinstance(self._shell.pages[-1], UsbAccessPage)
        if is_open:
            self._shell.last_input_ms = self._shell.now_ms
        return is_open

    def _get_withheld_numbers(self) -> range:
        """Return the numbers of the games that need USB access. A match's earlier games contain its side-deck swaps."""
        store, end = self._store, self._journal.current_game_number + 1
        if self._renew_access():
            return range(0)
        if store.session and store.session.event and store.is_mid_match:
            from ..storage.match_state import MatchState  # already loaded by is_mid_match

            if any(MatchState(store.session).declared_swaps):
                return range(end - 1 - sum(store.session.event["score"]), end)
        return range(end - store.has_hidden_cards, end)

    def _require_readable(self, game_number: int) -> None:
        if not isinstance(game_number, int) or game_number < 1:
            raise ValueError("game_number must be a positive integer")
        if game_number in self._get_withheld_numbers():
            raise CommandRejectedError("its game is in progress. To pull it, " + _ACCESS_INSTRUCTION)

    def _pop_corruption_message(self) -> str:
        message, self._journal.corruption_message = self._journal.corruption_message, ""
        return message
