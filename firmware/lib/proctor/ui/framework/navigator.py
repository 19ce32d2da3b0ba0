"""The stack of pages, and the interface that every page has."""

from ...io.events import (
    TAG_BADGE,
    TAG_BLANK,
    TAG_CARD,
    TAG_FOREIGN,
    TAG_MULTIPLE,
    TAG_NEWER_FORMAT,
    TAG_PARTLY_WRITTEN,
    TAG_UNSUPPORTED,
    Tap,
)
from ...io.screen import BAD, Screen
from ...io.signals import REFUSED
from ...storage.game_session import GameSession
from ...storage.game_store import GameStore
from ..screen import Button, create_buttons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...engine.model.entities import CardInstance
    from ...io.peripherals import Peripherals
    from ...io.screen import Row

_NON_CARD_MESSAGES = {
    TAG_BLANK: "This sticker is blank. Write it with Menu, Stickers.",
    TAG_PARTLY_WRITTEN: "This sticker was only half written. Write it again with Menu, Stickers.",
    TAG_FOREIGN: "This sticker holds other data, not a Proctor card.",
    TAG_UNSUPPORTED: "That is not a card sticker. Keep phones and bank cards away.",
    TAG_NEWER_FORMAT: "A newer Proctor wrote this sticker. Update this device.",
    TAG_MULTIPLE: "Two cards at once. Tap one at a time.",
    TAG_BADGE: "That is a referee's badge, not a card.",
}


class Page:
    """The top page gets the input. After each input it is updated and then drawn."""

    referee_name = ""  # of the referee whose badge opened it
    forwards_badges = False  # a badge opens the referee's pages instead of reaching handle_tap

    def __init__(self, navigator: "Navigator") -> None:
        self.navigator = navigator

    def get_buttons(self) -> list[Button]:
        """Return what each button does now. This must have no side effects."""
        return create_buttons(x=Button("Back", self.navigator.close_page))

    def handle_button(self, button: Button) -> None:
        button.handler()

    def handle_tap(self, tap: Tap) -> None:
        pass

    def handle_tick(self) -> bool:
        """Called a few times a second. Return True to request a redraw."""
        return False

    def update_content(self) -> None:
        """Compute what draw needs. Unlike draw, this may change the page and run the engine."""

    def draw(self, screen: Screen) -> None:
        """Describe everything but the button labels. This must have no side effects."""
        raise NotImplementedError


class Navigator:
    """The page stack. ui/shell.py implements the methods that open a page of another feature."""

    def __init__(self, store: GameStore, peripherals: Peripherals) -> None:
        self.store = store
        self.peripherals = peripherals
        self.pages: list[Page] = []
        self.now_ms = 0  # since power-on; never wraps
        self.last_input_ms = 0
        self.signal = 0  # for the LED and the buzzer; the main loop clears it
        self.message: list[Row] = []  # replaces the body until the next input

    @property
    def referee_name(self) -> str:
        """The referee whose pages are open, or ""."""
        return self.pages[1].referee_name if len(self.pages) > 1 else ""

    def open_page(self, page: Page) -> None:
        self.pages.append(page)

    def close_page(self) -> None:
        self.pages.pop()

    def close_pages(self, depth: int = 1) -> None:
        """Close all but the bottom `depth` pages."""
        del self.pages[depth:]

    def show_message(self, text: str, colour: int = BAD, signal: int = REFUSED) -> None:
        self.message = [(text, colour)]
        self.signal = signal

    def require_card_tag(self, tap: Tap) -> bool:
        """Return whether the tag is a card's sticker. If it is not, show why."""
        if tap.kind != TAG_CARD:
            self.show_message(_NON_CARD_MESSAGES[tap.kind])
        return tap.kind == TAG_CARD

    def get_badge_name(self, tap: Tap) -> str:
        """Return whose badge was tapped, or "". Outside an event, any badge is accepted."""
        if tap.kind != TAG_BADGE:
            return ""
        event = self.store.event
        return event.settings.badges.get(tap.uid.hex(), "") if event else "Referee"

    def handle_tap(self, tap: Tap) -> None:
        """Send `tap` to the top page."""
        raise NotImplementedError

    def open_start_page(self) -> None:
        """Replace all pages with the game in progress, or else with the home page."""
        raise NotImplementedError

    def open_home(self) -> None:
        """Replace all pages with the event's lobby, or else with the casual home page."""
        raise NotImplementedError

    def open_game(self, session: GameSession, first_seat: int | None = None) -> None:
        """Replace all pages with the table of `session`. A new game is started with `first_seat`."""
        raise NotImplementedError

    def open_referee(self, tap: Tap | None = None) -> None:
        raise NotImplementedError

    def open_game_menu(self) -> None:
        raise NotImplementedError

    def open_tools(self) -> None:
        raise NotImplementedError

    def open_card_page(self, instance: CardInstance) -> None:
        raise NotImplementedError

    def open_power_page(self) -> None:
        raise NotImplementedError
