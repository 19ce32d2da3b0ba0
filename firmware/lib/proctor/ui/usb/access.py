"""The pages under which usb/games.py may export or import a game in progress."""

from ...io.screen import PLAIN, WARN, Screen
from ...storage.game_session import GameSession
from ..framework.navigator import Navigator, Page
from ..screen import Button, create_buttons


class UsbAccessPage(Page):
    def draw(self, screen: Screen) -> None:
        screen.title = "USB access"
        screen.set_body([("While this shows, a computer can pull the game, hands and all, or resume one here.", WARN)])
        screen.prompt = "Press Back when done"


class GameImportPage(Page):
    """Open while the host appends entries to `session`."""

    def __init__(self, navigator: Navigator, session: GameSession) -> None:
        self.navigator = navigator
        self.session = session

    def get_buttons(self) -> list[Button]:
        return create_buttons(x=Button("Stop", self.navigator.open_start_page))

    def draw(self, screen: Screen) -> None:
        screen.title = "Resuming a game"
        screen.set_body([("The computer is sending a game that began on another device.", PLAIN)])
        screen.prompt = "Do not unplug"
