"""Read-only, typed queries about the pages that a simulated device has open."""

from typing import TypeIs

from proctor.io.events import A, B
from proctor.storage.game_session import GameSession
from proctor.storage.match_state import MatchState
from proctor.ui.framework.navigator import Page
from proctor.ui.framework.pages import Menu, TextPage
from proctor.ui.game.card_page import CardPage
from proctor.ui.game.table_page import TablePage
from proctor.ui.manual.amount_page import AmountPage
from proctor.ui.referee.deck_check import DeckCheckPage
from proctor.ui.shell import Shell
from proctor.ui.stickers.remote_write import RemoteWritePage

from ..device import Device


class DeviceStatus:
    """The returned objects have the sandbox's classes, so `isinstance` against the host's is false for them."""

    def __init__(self, device: Device) -> None:
        self._device = device

    @property
    def shell(self) -> Shell | None:
        shell: Shell | None = self._device.shell
        return shell

    @property
    def session(self) -> GameSession | None:
        return self.shell.session if self.shell else None

    @property
    def match(self) -> MatchState | None:
        """The match of the newest game, if that is an event game."""
        return MatchState(self.session) if self.session and self.session.event else None

    @property
    def pages(self) -> list[Page]:
        return self.shell.pages if self.shell else []

    def get_top_page[T: Page](self, page_type: type[T]) -> T | None:
        """Return the top page if it is an instance of the device's copy of `page_type`."""
        page = self.pages[-1] if self.pages else None
        return page if self._is_instance(page, page_type) else None

    def _is_instance[T: Page](self, page: Page | None, page_type: type[T]) -> TypeIs[T]:
        sandbox = self._device.supervisor.sandbox
        module = sandbox.modules.get(page_type.__module__) if sandbox else None  # loading it would alter the device
        return module is not None and isinstance(page, getattr(module, page_type.__name__))

    def is_in_play(self) -> bool:
        """Return whether a tap would reach the game, as opposed to a menu, a tool or the start page."""
        pages = [page for page in self.pages if not self._is_instance(page, CardPage)]
        return len(pages) == 1 and self._is_instance(pages[0], TablePage)

    def is_reading_deck(self) -> bool:
        """Return whether the device expects every card of a deck, for a registration or a deck check."""
        remote_page = self.get_top_page(RemoteWritePage)
        return bool(self.get_top_page(DeckCheckPage) or (remote_page and remote_page.is_read_only))

    def is_in_hand_button(self, button: int) -> bool:
        """Return whether a press of `button` says that the player holds a duplicate of the card that is shown."""
        page = self.get_top_page(CardPage)
        return bool(button == B and page and page.page_count == 1 and self._device.screen.buttons[B])

    def is_repeatable_button(self, button: int) -> bool:
        """Return whether `button` is one of a pair that steps through a menu, a text or an amount."""
        has_steps = any(map(self.get_top_page, (Menu, TextPage, AmountPage))) and bool(self._device.screen.buttons[A])
        return has_steps and button in (A, B)
