"""Asks for a referee's badge."""

from ...io.events import TAG_BADGE, Tap
from ...io.screen import PLAIN, Screen
from ...io.signals import ACCEPTED, ATTENTION
from ..framework.navigator import Navigator, Page
from ..game import policy
from ..game.controller import GameController
from ..game.rulings import record_ruling

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..screen import Handler

UNREGISTERED_BADGE_MESSAGE = "That badge is not registered for this event."

_PRIVILEGE_PHRASES = {
    policy.PRIVILEGE_UNDO: "undoing this step",
    policy.PRIVILEGE_END_GAME: "a manual step that ends the game",
    policy.PRIVILEGE_NUMBER: "entering a card by number",
    policy.PRIVILEGE_TWIN: "playing the twin of a card on the table",
    policy.PRIVILEGE_LEAVE: "leaving the game",
    policy.PRIVILEGE_TOOL: "a manual step that no card calls for",
}


class BadgePage(Page):
    """At the tap of a valid badge, closes and calls `on_badge` with the referee's name."""

    def __init__(self, navigator: Navigator, purpose: str, on_badge: Callable[[str], object]) -> None:
        self.navigator = navigator
        self._purpose = purpose
        self._on_badge = on_badge
        navigator.signal = ATTENTION

    def handle_tap(self, tap: Tap) -> None:
        navigator = self.navigator
        referee_name = navigator.get_badge_name(tap)
        if referee_name:
            navigator.close_page()
            navigator.signal = ACCEPTED
            self._on_badge(referee_name)
        else:
            navigator.show_message(UNREGISTERED_BADGE_MESSAGE if tap.kind == TAG_BADGE else "That is no badge.")

    def draw(self, screen: Screen) -> None:
        screen.title = "Call the referee"
        screen.set_body([("A referee's badge is needed for %s." % self._purpose, PLAIN)])
        screen.prompt = "Tap a referee's badge"


def request_privilege(controller: GameController, privilege: str, on_granted: Handler) -> None:
    """Call `on_granted` once a referee has granted `privilege`, which is recorded as a ruling."""
    navigator, phrase = controller.navigator, _PRIVILEGE_PHRASES[privilege]

    def grant_privilege(referee_name: str) -> None:
        record_ruling(controller, referee_name, "allows " + phrase)
        on_granted()

    if navigator.referee_name:
        grant_privilege(navigator.referee_name)
    else:
        navigator.open_page(BadgePage(navigator, phrase, grant_privilege))
