"""The game's actions in the players' words, newest first."""

from ...io.screen import Screen
from ...text.actions import describe_action, get_action_colour
from ..framework.history_page import HistoryPage
from .controller import GameController
from .exposure import describe_exposure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row


def format_clock(seconds: int) -> str:
    return "%d:%02d" % (seconds // 60, seconds % 60)


class LogPage(HistoryPage):
    def __init__(self, controller: GameController) -> None:
        self._session = controller.session
        super().__init__(controller.navigator, "Log, newest first", self._session.action_count)

    def describe_entry(self, offset: int) -> Row:
        entry = self._session.get_past_action(offset)
        action = entry.parse_action()
        text = describe_action(self._session.game, action, entry.changes)
        return "%s %s" % (format_clock(entry.seconds), text), get_action_colour(action)

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        screen.counts[0] = describe_exposure(self._session)
