"""Generic pages: a menu, text to read, and a confirmation."""

from ...io.events import Tap
from ...io.screen import COLUMNS, GOOD, PLAIN, ROWS, SMALL_COLUMNS, SMALL_ROWS, Screen, shorten_text, wrap_rows
from ..screen import Button, bind_arguments, create_buttons
from .navigator import Navigator, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ...io.screen import Row
    from ..screen import Handler


class Menu(Page):
    """A list of items, each a Button. The menu stays open unless the item's handler closes it."""

    forwards_badges = True

    def __init__(
        self, navigator: Navigator, title: str, items: list[Button], on_tap: Callable[[Tap], object] | None = None
    ) -> None:
        self.navigator = navigator
        self.title = title
        self.items = items
        self.prompt = ""
        self.selected_index = 0
        self._on_tap = on_tap

    def _move_selection(self, offset: int) -> None:
        self.selected_index = (self.selected_index + offset) % len(self.items)

    def get_buttons(self) -> list[Button]:
        back = Button("Back", self.navigator.close_page)
        if not self.items:
            return create_buttons(x=back)
        up, down = bind_arguments(self._move_selection, -1), bind_arguments(self._move_selection, 1)
        return [Button("Up", up), Button("Down", down), back, Button("OK", self.items[self.selected_index].handler)]

    def handle_tap(self, tap: Tap) -> None:
        if self._on_tap:
            self._on_tap(tap)

    def draw(self, screen: Screen) -> None:
        screen.title = self.title
        screen.small = any(len(item.label) >= COLUMNS for item in self.items)
        row_count = SMALL_ROWS if screen.small else ROWS
        first_index = self.selected_index - self.selected_index % row_count
        for offset, item in enumerate(self.items[first_index : first_index + row_count]):
            is_selected = first_index + offset == self.selected_index
            text = shorten_text((">" if is_selected else " ") + item.label, SMALL_COLUMNS)
            screen.body.append((text, GOOD if is_selected else PLAIN))
        if len(self.items) > row_count:
            screen.corner[1] = "%d of %d" % (self.selected_index + 1, len(self.items))
        screen.prompt = self.prompt or ("Pick one" if self.items else "Nothing here")


class TextPage(Page):
    """Paragraphs, one screen at a time."""

    forwards_badges = True

    def __init__(self, navigator: Navigator, title: str, paragraphs: Sequence[Row]) -> None:
        self.navigator = navigator
        self.title = title
        self.paragraphs = paragraphs
        self._rows = wrap_rows(paragraphs, SMALL_COLUMNS)
        self.page_count = max(1, (len(self._rows) + SMALL_ROWS - 1) // SMALL_ROWS)
        self._page_index = 0

    def _turn_page(self, offset: int) -> None:
        self._page_index = max(0, min(self.page_count - 1, self._page_index + offset))

    def get_buttons(self) -> list[Button]:
        close = self.navigator.close_page
        if self.page_count == 1:
            return create_buttons(x=Button("Back", close), y=Button("", close))
        up, down = bind_arguments(self._turn_page, -1), bind_arguments(self._turn_page, 1)
        return [Button("Up", up), Button("Down", down), Button("Back", close), Button("", close)]

    def draw(self, screen: Screen) -> None:
        screen.title = self.title
        if self.page_count == 1:
            screen.set_body(self.paragraphs)
            screen.prompt = "Press Back to go on"
            return
        screen.small = True
        screen.body = self._rows[self._page_index * SMALL_ROWS :][:SMALL_ROWS]
        screen.prompt = "Page %d of %d" % (self._page_index + 1, self.page_count)


class ConfirmationPage(Page):
    """Yes is on B, away from the OK that opened the page, so that a double press confirms nothing."""

    def __init__(self, navigator: Navigator, title: str, text: str, on_confirm: Handler) -> None:
        self.navigator = navigator
        self.title = title
        self._text = text
        self._on_confirm = on_confirm

    def _confirm_choice(self) -> None:
        self.navigator.close_page()
        self._on_confirm()

    def get_buttons(self) -> list[Button]:
        close = self.navigator.close_page
        return create_buttons(b=Button("Yes", self._confirm_choice), x=Button("", close), y=Button("No", close))

    def draw(self, screen: Screen) -> None:
        screen.title = self.title
        screen.set_body([(self._text, PLAIN)])
        screen.prompt = "Are you sure?"


def open_choice_menu(navigator: Navigator, title: str, items: list[Button]) -> None:
    """Open a menu that closes before the chosen item's handler runs."""

    def choose_item(handler: Handler) -> None:
        navigator.close_page()
        handler()

    closing_items = [Button(item.label, bind_arguments(choose_item, item.handler)) for item in items]
    navigator.open_page(Menu(navigator, title, closing_items))
