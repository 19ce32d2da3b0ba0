"""The top of the user interface: dispatches input, renders the top page, and connects the features."""

import gc
import sys

from micropython import const

from ..engine.actions import FIRST, Action
from ..engine.model.entities import SEATS, CardInstance
from ..io.events import TAG_BADGE, Tap
from ..io.screen import BAD, Screen
from ..io.signals import ATTENTION
from ..storage.exposure import get_pending_exposure, set_pending_exposure
from ..storage.game_session import GameSession
from ..storage.journal import JournalFullError
from ..storage.journal.frame_log import JournalUnusableError
from .framework.navigator import Navigator
from .framework.unloading import unload_package
from .game.controller import GameController
from .game.exposure import describe_exposure, record_exposure
from .game.table_page import TablePage, get_table_page
from .screen import Button

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    Input = TypeVar("Input")

_BADGE_TIMEOUT_MS = const(120_000)  # after which a referee's pages close
_MIN_FREE_HEAP = const(96 * 1024)  # below this, the optional modules are unloaded
# Neither the table nor the referee's menu needs these.
_OPTIONAL_MODULES = (
    "engine.rules.deck_validation engine.rules.manual_moves engine.rules.manual_tools ui.event.side_deck "
    "ui.game.card_entry ui.game.log_page ui.game.zone_pages ui.manual ui.referee.clock ui.referee.deck_check "
    "ui.referee.deck_comparison ui.referee.late_registration ui.referee.log_page ui.referee.rewind "
    "ui.referee.state_page ui.referee.sticker_replacement ui.stickers ui.system"
)


class Shell(Navigator):
    """Every feature but the table is imported when it is first opened."""

    fault_message = ""  # a lasting fault, such as a lost reader, which replaces the prompt
    _are_game_modules_loaded = False
    _module_count = 0  # after the last unloading
    _pending_exposure: tuple[int, str] = 0, ""  # the journal's flag, with its game number

    @property
    def session(self) -> GameSession | None:
        return self.store.session

    def handle_tap(self, tap: Tap) -> None:
        page = self.pages[-1]
        calls_referee = (
            tap.kind == TAG_BADGE and not self.referee_name and (page.forwards_badges or page is self.pages[0])
        )
        self._dispatch_input(
            self.open_referee if calls_referee else page.handle_tap, tap, bool(self.get_badge_name(tap))
        )

    def handle_press(self, index: int) -> Button:
        """Return the button that was pressed."""
        page = self.pages[-1]
        page.update_content()
        button = page.get_buttons()[index]
        self._dispatch_input(page.handle_button, button, False)
        return button

    def handle_tick(self) -> bool:
        """Return True to request a redraw."""
        has_table_changed = self._update_game_state(False)
        if self.referee_name and self.now_ms - self.last_input_ms > _BADGE_TIMEOUT_MS:
            self.close_pages()
            self.message = []
            return True
        return has_table_changed if self.pages[-1] is get_table_page(self) else self.pages[-1].handle_tick()

    def prepare_for_input(self) -> None:
        """Called in a pause, to do ahead of time what the next tap would have to."""
        if not self._are_game_modules_loaded:
            self._load_game_modules()
        table = get_table_page(self)
        if table:
            table.controller.game.load_rules().prepare_for_action()
        is_table_shown = self.pages[-1] is table
        is_referee_menu_shown = self.referee_name and len(self.pages) == 2
        if (is_table_shown or is_referee_menu_shown) and gc.mem_free() < _MIN_FREE_HEAP:  # type: ignore[attr-defined]
            self._unload_optional_modules(table)

    def render_screen(self) -> Screen:
        page, screen = self.pages[-1], Screen()
        page.update_content()
        page.draw(screen)
        screen.buttons = [button.label for button in page.get_buttons()]
        if self.message:
            screen.set_body(self.message)
        if self.fault_message:
            screen.prompt, screen.prompt_colour = self.fault_message, BAD
        return screen

    def open_start_page(self) -> None:
        store, journal = self.store, self.store.journal
        self.pages, store.session = [], None
        session = store.open_newest_game()
        if session and session.action_count and (session.is_in_progress or store.is_mid_match):
            self.open_game(session)
        elif session and session.event and not session.action_count and not session.header.origin:
            # The power failed between the header and the first action.
            self.open_game(session, SEATS.index(journal.get_setting("first", SEATS[0])))
        else:
            self.open_home()
            if session and session.header.origin and not store.can_reopen_game:
                self.show_message("The game did not arrive whole. Run proctor event resume again.")
        self._update_game_state(False)
        if journal.corruption_message:
            self.show_message(journal.corruption_message)
            journal.corruption_message = ""

    def open_home(self) -> None:
        self.pages = []
        self.store.is_between_turns = True
        if self.store.event:
            from .event.lobby import LobbyPage

            self.open_page(LobbyPage(self, self.store.event))
        else:
            from .system.home import HomePage

            self.open_page(HomePage(self))

    def open_game(self, session: GameSession, first_seat: int | None = None) -> None:
        self.store.session = session
        controller = GameController(self, session)
        if session.event:
            from .event.table_page import EventTablePage

            self.pages = [EventTablePage(controller)]
        else:
            self.pages = [TablePage(controller)]
        if first_seat is None:
            controller.take_automatic_actions()
        else:
            controller.take_action(Action(FIRST, first_seat))

    def open_referee(self, tap: Tap | None = None) -> None:
        from .referee.menu import open_referee_menu

        open_referee_menu(self, tap)

    def open_game_menu(self) -> None:
        from .system.game_menu import GameMenu

        self.open_page(GameMenu(self._require_table()))

    def open_tools(self) -> None:
        from .manual.tools_menu import ToolsMenu

        self.open_page(ToolsMenu(self._require_table().controller))

    def open_card_page(self, instance: CardInstance) -> None:
        from .game.card_page import CardPage

        self.open_page(CardPage(self, instance.card, self._require_table(), instance))

    def open_power_page(self) -> None:
        from .game.power_page import PowerPage

        self.open_page(PowerPage(self._require_table().controller))

    def _load_game_modules(self) -> None:
        """Compile what a game needs and its first screen does not. From source, this takes several seconds."""
        from ..text import battles  # noqa: F401

        self.peripherals.feed_watchdog()
        from ..engine.rules import judge  # noqa: F401

        self.peripherals.feed_watchdog()
        from .game import tap_interpreter, undo  # noqa: F401

        self._are_game_modules_loaded = True

    def _unload_optional_modules(self, table: TablePage | None) -> None:
        if table:
            table.controller.game.clear_caches()
        if len(sys.modules) != self._module_count:  # otherwise nothing has been loaded since the last call
            for name in _OPTIONAL_MODULES.split():
                unload_package("proctor." + name)
        if not self.referee_name:
            unload_package("proctor.ui.referee")
        self._module_count = len(sys.modules)

    def _require_table(self) -> TablePage:
        table = get_table_page(self)
        assert table
        return table

    def _dispatch_input(self, handler: Callable[[Input], None], event: Input, is_badge: bool) -> None:
        self.message = []
        self.last_input_ms = self.now_ms
        is_supervised = is_badge or bool(self.referee_name)
        try:
            self._track_exposure(False)
            handler(event)
        except (JournalFullError, JournalUnusableError) as error:
            self.show_message(error.args[0])
        self._update_game_state(is_supervised)

    def _update_game_state(self, is_supervised: bool) -> bool:
        """Do what must happen whichever page is open. Return True if the table needs a redraw."""
        table = get_table_page(self)
        try:
            self._track_exposure(is_supervised)
            return bool(table and table.controller.policy.handle_tick())
        except JournalFullError:
            return False  # the next input reports it

    def _track_exposure(self, is_supervised: bool) -> None:
        """A game that is not in progress can be read, so flag it then, and report the flag if it is resumed.

        This covers every way of ending and resuming a game. If `is_supervised`, a badge allowed the input.
        """
        session, journal = self.store.session, self.store.journal
        if not (session and self.store.can_reopen_game):
            return
        if self._pending_exposure[0] != journal.current_game_number:
            self._pending_exposure = journal.current_game_number, get_pending_exposure(journal)
        reason = self._pending_exposure[1]
        if not session.is_in_progress:
            if not reason:
                self._set_pending_exposure("finished" if session.game.winner is not None else "left")
        elif reason:
            record_exposure(session, reason)
            if session.event and not is_supervised:
                from ..storage.match_state import MatchState

                match = MatchState(session)
                if not match.stop_reason:
                    match.stop_play(describe_exposure(session) + ".", None)
            self._set_pending_exposure("")
            self.signal = ATTENTION

    def _set_pending_exposure(self, reason: str) -> None:
        set_pending_exposure(self.store.journal, reason)
        self._pending_exposure = self.store.journal.current_game_number, reason
