"""The referee's menu. Outside an event it needs a badge only to show hands. Each page is imported when it is opened."""

from ...io.events import Tap
from ...io.screen import Screen
from ...io.signals import ACCEPTED
from ...storage.game_session import NOTE_ABANDONED, GameSession
from ...storage.match_state import MatchState
from ..framework.navigator import Navigator
from ..framework.pages import ConfirmationPage, Menu
from ..game.exposure import record_exposure
from ..game.table_page import get_table_page
from ..screen import Button, X, bind_arguments
from .badge_page import UNREGISTERED_BADGE_MESSAGE, BadgePage
from .context import RefereeContext, get_current_match
from .penalties import open_game_loss_menu, open_warning_menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...storage.event_file import EventFile


def open_referee_menu(navigator: Navigator, tap: Tap | None) -> None:
    """`tap` is the badge that was tapped, or None if a menu item was chosen."""

    def open_menu(referee_name: str) -> None:
        navigator.close_pages()
        navigator.signal = ACCEPTED
        navigator.open_page(RefereeMenu(navigator, referee_name))

    table = get_table_page(navigator)
    if tap:
        referee_name = navigator.get_badge_name(tap)
        if referee_name:
            open_menu(referee_name)
        else:
            navigator.show_message(UNREGISTERED_BADGE_MESSAGE)
    elif table.controller.session.event if table else navigator.store.event:
        navigator.open_page(BadgePage(navigator, "the referee's menu", open_menu))
    else:
        open_menu("")


class RefereeMenu(Menu):
    def __init__(self, navigator: Navigator, referee_name: str) -> None:
        super().__init__(navigator, "Referee", [])
        self.referee_name = referee_name
        self._context = RefereeContext(navigator)

    def update_content(self) -> None:
        self.items = self._list_game_items() if get_table_page(self.navigator) else self._list_reopening_items()
        self.items += self._list_device_items()
        self.selected_index = min(self.selected_index, max(0, len(self.items) - 1))
        self.prompt = self._context.status_text

    def get_buttons(self) -> list[Button]:
        buttons = super().get_buttons()
        if get_table_page(self.navigator):
            buttons[X] = Button("Leave", self.navigator.close_page)
        return buttons

    def handle_button(self, button: Button) -> None:
        self._context.status_text = ""
        button.handler()

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        screen.counts[0] = self.referee_name
        match = get_current_match(self.navigator)
        if match:
            screen.counts[1] = "Warnings: P1 %d, P2 %d" % tuple(match.warning_counts)

    def _list_reopening_items(self) -> list[Button]:
        store = self.navigator.store
        if store.session and store.can_reopen_game and (self.referee_name or not store.session.event):
            return [Button("Last game", bind_arguments(self._reopen_game, store.session))]
        return []

    def _list_game_items(self) -> list[Button]:
        context, match = self._context, get_current_match(self.navigator)
        items = []
        if match and match.stop_reason:
            label = "Play on without that card" if match.suspect_tag_id else "Play on"
            items.append(Button(label, bind_arguments(self._resume_play, match)))
            if match.suspect_tag_id:
                items.append(Button("Allow that card", bind_arguments(self._allow_card, match)))
        items += [
            Button("Log and rewind", self._open_log),
            Button("State of the game", self._open_state),
            Button("Hide hands" if context.shows_hands else "Show hands", self._toggle_hands),
        ]
        if context.controller.game.winner is None:
            items += [
                Button("Correction", self.navigator.open_tools),
                Button("Catch up", self._open_catch_up),
                Button("Game loss", bind_arguments(open_game_loss_menu, context)),
            ]
        items.append(Button("Warning", bind_arguments(open_warning_menu, context)))
        if match:
            items.append(Button("Clock and match", bind_arguments(self._open_clock, match)))
        return items

    def _list_device_items(self) -> list[Button]:
        store, items = self.navigator.store, []
        if self.referee_name or not store.has_hidden_cards:
            items.append(Button("Deck check", self._open_deck_check))
        if self.referee_name and store.event:
            items += [
                Button("Replace a sticker", bind_arguments(self._open_sticker_replacement, store.event)),
                Button("Register a latecomer", bind_arguments(self._open_late_registration, store.event)),
            ]
        if self.referee_name:
            items.append(Button("USB access", self._grant_usb_access))
        return items

    def _reopen_game(self, session: GameSession) -> None:
        self.navigator.open_game(session)
        self.navigator.open_page(self)
        self.selected_index = 0
        if session.notes.get(NOTE_ABANDONED):
            session.save_note(NOTE_ABANDONED, False)
            self._context.record_ruling("returns to the game")

    def _resume_play(self, match: MatchState) -> None:
        match.resume_play()
        self._context.finish_ruling("restarts play")

    def _allow_card(self, match: MatchState) -> None:
        match.allow_tag(match.suspect_tag_id)
        match.resume_play()
        self._context.finish_ruling("allows that card in this game")

    def _toggle_hands(self) -> None:
        if self._context.shows_hands:
            self._context.shows_hands = False
        elif self.referee_name:
            self._confirm_hands(self.referee_name)
        else:
            self.navigator.open_page(BadgePage(self.navigator, "showing hands", self._confirm_hands))

    def _confirm_hands(self, referee_name: str) -> None:
        self.referee_name = referee_name
        text = "Turn the screen away from both players first."
        self.navigator.open_page(ConfirmationPage(self.navigator, "Show hands", text, self._show_hands))

    def _show_hands(self) -> None:
        from .state_page import open_hands_page

        context, session = self._context, self._context.controller.session
        context.record_ruling("looks at the hands")
        if not session.event:  # any badge is accepted, so it may be a player's
            record_exposure(session, "shown")
        context.shows_hands = True
        open_hands_page(context)

    def _grant_usb_access(self) -> None:
        from ..usb.access import UsbAccessPage

        if get_table_page(self.navigator) and self.navigator.store.has_hidden_cards:
            self._context.record_ruling("lets a computer read the game")
            record_exposure(self._context.controller.session, "usb")
        self.navigator.open_page(UsbAccessPage(self.navigator))

    def _open_log(self) -> None:
        from .log_page import FullLogPage

        self.navigator.open_page(FullLogPage(self._context))

    def _open_state(self) -> None:
        from .state_page import open_state_page

        open_state_page(self._context)

    def _open_catch_up(self) -> None:
        from ..manual.catch_up import CatchUpMenu

        self.navigator.open_page(CatchUpMenu(self._context.controller))

    def _open_clock(self, match: MatchState) -> None:
        from .clock import ClockMenu

        self.navigator.open_page(ClockMenu(self._context, match))

    def _open_deck_check(self) -> None:
        from .deck_check import DeckCheckPage

        self.navigator.open_page(DeckCheckPage(self.navigator))

    def _open_sticker_replacement(self, event: EventFile) -> None:
        from .sticker_replacement import open_owner_menu

        open_owner_menu(self._context, event)

    def _open_late_registration(self, event: EventFile) -> None:
        from .late_registration import LateRegistrationPage

        self.navigator.open_page(LateRegistrationPage(self._context, event))
