"""Asks before a restart in drive mode, because the drive exposes the hands and the event's games."""

from micropython import const

from ...io.events import TAG_BADGE, Tap
from ...io.screen import PLAIN, WARN, Screen
from ...io.signals import ATTENTION
from ..framework.navigator import Navigator, Page
from ..screen import Button, create_buttons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..screen import Handler

_INPUT_GUARD_MS = const(1000)  # an earlier press was meant for the game
_CONSENT_TIMEOUT_MS = const(60_000)
_RESTART_DELAY_MS = const(300)  # for drawing the screen and sending the USB reply


class ConsentPage(Page):
    """Calls `on_granted` after a badge if `needs_badge`, after Allow during a game, and otherwise without input."""

    def __init__(self, navigator: Navigator, needs_badge: bool, on_granted: Handler) -> None:
        self.navigator = navigator
        self._needs_badge = needs_badge
        self._on_granted = on_granted
        self._is_granted = not (needs_badge or navigator.store.has_hidden_cards)
        self._start_ms = navigator.now_ms
        navigator.message = []
        navigator.signal = 0 if self._is_granted else ATTENTION

    def get_buttons(self) -> list[Button]:
        if self._is_granted:
            return create_buttons()
        dismiss = Button("", self.navigator.close_page)
        allow = dismiss if self._needs_badge else Button("Allow", self._handle_allow)
        return [dismiss, allow, dismiss, Button("No", self.navigator.close_page)]

    def handle_tap(self, tap: Tap) -> None:
        navigator = self.navigator
        if self._is_granted:
            return
        if tap.kind != TAG_BADGE:  # continuing the game declines the request
            navigator.close_page()
            navigator.handle_tap(tap)
        elif not self._needs_badge or navigator.get_badge_name(tap):
            self._grant_consent()
        else:
            navigator.show_message("That badge is not registered for this event.")

    def handle_tick(self) -> bool:
        elapsed_ms = self.navigator.now_ms - self._start_ms
        if self._is_granted and elapsed_ms >= _RESTART_DELAY_MS:
            self._on_granted()
        has_expired = elapsed_ms >= _CONSENT_TIMEOUT_MS
        if has_expired:
            self.navigator.close_page()
        return has_expired

    def draw(self, screen: Screen) -> None:
        screen.title = "Update over USB"
        if self._is_granted:
            screen.set_body([("Games and settings are kept.", PLAIN)])
            screen.prompt = "Do not unplug"
            return
        risk = "It could read or change event games." if self._needs_badge else "It could read both hands."
        screen.set_body([("A computer asks to update this device. Games are kept.", PLAIN), (risk, WARN)])
        screen.prompt = "Tap a referee's badge" if self._needs_badge else "Do both players agree?"

    def _handle_allow(self) -> None:
        if self.navigator.now_ms - self._start_ms >= _INPUT_GUARD_MS:
            self._grant_consent()

    def _grant_consent(self) -> None:
        self._is_granted, self._start_ms = True, self.navigator.now_ms
