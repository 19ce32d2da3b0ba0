"""The page on which a number is entered."""

from micropython import const

from ...io.screen import GOOD, PLAIN, Screen
from ..framework.navigator import Navigator, Page
from ..screen import Button, bind_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_MAX_AMOUNT = const(99)
_INDENT = " " * 11


class AmountPage(Page):
    """The value is at least 1 unless `is_signed`. The page stays open unless `on_entered` closes it."""

    def __init__(
        self, navigator: Navigator, title: str, value: int, is_signed: bool, on_entered: Callable[[int], object]
    ) -> None:
        self.navigator = navigator
        self.title = title
        self.value = value
        self._is_signed = is_signed
        self._on_entered = on_entered

    def _change_value(self, difference: int) -> None:
        self.value = max(-_MAX_AMOUNT if self._is_signed else 1, min(_MAX_AMOUNT, self.value + difference))

    def get_buttons(self) -> list[Button]:
        return [
            Button("More", bind_arguments(self._change_value, 1)),
            Button("Less", bind_arguments(self._change_value, -1)),
            Button("Back", self.navigator.close_page),
            Button("OK", bind_arguments(self._on_entered, self.value)),
        ]

    def draw(self, screen: Screen) -> None:
        screen.title = self.title
        screen.set_body([("", PLAIN), (_INDENT + ("%+d" if self._is_signed else "%d") % self.value, GOOD)])
        screen.prompt = "By how much?" if self._is_signed else "How many?"
