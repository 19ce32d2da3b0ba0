"""The page between matches while an event is loaded."""

from ...io.events import Tap
from ...io.screen import DIM, GOOD, PLAIN, Screen
from ...storage.event_file import EventFile
from ...storage.match_state import MatchState
from ..framework.navigator import Navigator, Page
from ..framework.pages import Menu
from ..framework.settings import create_sound_item
from ..screen import Button, create_buttons
from .game_start import RoundMenu


class LobbyPage(Page):
    def __init__(self, navigator: Navigator, event: EventFile) -> None:
        self.navigator = navigator
        self._settings = event.settings

    def handle_tap(self, tap: Tap) -> None:
        if self.navigator.require_card_tag(tap):
            self.navigator.show_message("Press Start when the round begins. To check a deck, use Menu.", PLAIN)

    def get_buttons(self) -> list[Button]:
        return create_buttons(x=Button("Menu", self._open_menu), y=Button("Start", self._open_round_menu))

    def draw(self, screen: Screen) -> None:
        settings, session = self._settings, self.navigator.store.session
        screen.title = settings.name
        length = "best of %d" % settings.games_per_match if settings.games_per_match > 1 else "one game"
        screen.counts[0] = "%s rules, %s, %d minutes" % (settings.rules, length, settings.round_seconds // 60)
        if session and session.event and (match := MatchState(session)).is_over:
            screen.counts[1] = "Last: " + match.describe_result()
        screen.set_body(
            [("", DIM), ("Who goes first is P1.", GOOD), ("Your first tap tells the device who you are.", PLAIN)]
        )
        screen.prompt = "Press Start to play"

    def _open_round_menu(self) -> None:
        self.navigator.open_page(RoundMenu(self.navigator, self._settings))

    def _open_menu(self) -> None:
        items = [
            Button("Deck check", self._open_deck_check),
            Button("Referee", self.navigator.open_referee),
            Button("Stickers", self._open_stickers),
            Button("Casual game", self._open_casual_home),
            create_sound_item(self.navigator),
            Button("Self-test", self._open_self_test),
        ]
        self.navigator.open_page(Menu(self.navigator, "Menu", items))

    def _open_deck_check(self) -> None:
        from ..referee.deck_check import DeckCheckPage

        self.navigator.open_page(DeckCheckPage(self.navigator))

    def _open_stickers(self) -> None:
        from ..stickers.menu import StickersPage

        self.navigator.open_page(StickersPage(self.navigator))

    def _open_casual_home(self) -> None:
        from ..system.home import HomePage

        self.navigator.close_pages(0)
        self.navigator.open_page(HomePage(self.navigator))

    def _open_self_test(self) -> None:
        from ..system.self_test import SelfTestPage

        self.navigator.open_page(SelfTestPage(self.navigator))
