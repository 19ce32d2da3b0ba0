"""The base of the logs."""

from ...io.screen import SMALL_COLUMNS, SMALL_ROWS, Screen, wrap_rows
from ..screen import NO_BUTTON, Button
from .navigator import Navigator, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row


class HistoryPage(Page):
    """Entries, newest first. It reads one screen of them at a time, because a long game does not fit in the heap."""

    def __init__(self, navigator: Navigator, title: str, entry_count: int) -> None:
        self.navigator = navigator
        self._title = title
        self._entry_count = entry_count
        self._start_offsets = [0]  # of this screen and each newer one
        self._read_entries()

    def describe_entry(self, offset: int) -> Row:
        """Describe the entry that is `offset` before the newest one."""
        raise NotImplementedError

    def _read_entries(self) -> None:
        self._rows: list[Row] = []
        start = end = self._start_offsets[-1]
        while end < self._entry_count:
            rows = wrap_rows([self.describe_entry(end)], SMALL_COLUMNS)
            if self._rows and len(self._rows) + len(rows) > SMALL_ROWS:
                break
            self._rows += rows[:SMALL_ROWS]
            end += 1
        self.visible_offsets = range(start, end)

    def _show_newer(self) -> None:
        self._start_offsets.pop()
        self._read_entries()

    def _show_older(self) -> None:
        self._start_offsets.append(self.visible_offsets.stop)
        self._read_entries()

    def get_buttons(self) -> list[Button]:
        close = self.navigator.close_page
        newer = Button("Newer", self._show_newer) if len(self._start_offsets) > 1 else NO_BUTTON
        older = Button("Older", self._show_older) if self.visible_offsets.stop < self._entry_count else NO_BUTTON
        return [newer, older, Button("Back", close), Button("", close)]

    def draw(self, screen: Screen) -> None:
        screen.title = self._title
        screen.small = True
        screen.body = list(self._rows)
        screen.prompt = "%d-%d of %d" % (self.visible_offsets.start + 1, self.visible_offsets.stop, self._entry_count)
