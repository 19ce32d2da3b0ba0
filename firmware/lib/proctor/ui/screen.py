"""The four buttons round the screen: what each one's label says, and what a press does."""

from ..io.events import A, B, X, Y

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import ParamSpec

    Handler = Callable[[], object]
    Parameters = ParamSpec("Parameters")

__all__ = ["NO_BUTTON", "A", "B", "Button", "X", "Y", "bind_arguments", "create_buttons"]


class Button:
    """A button with an empty `label` still calls its `handler`."""

    is_undo = False  # `proctor doctor` reports how long such a press takes

    def __init__(self, label: str, handler: Handler) -> None:
        self.label = label
        self.handler = handler


NO_BUTTON = Button("", lambda: None)


def create_buttons(
    a: Button = NO_BUTTON, b: Button = NO_BUTTON, x: Button = NO_BUTTON, y: Button = NO_BUTTON
) -> list[Button]:
    """Return the buttons as a list that A, B, X and Y index."""
    return [a, b, x, y]


def bind_arguments(
    function: Callable[Parameters, object], *arguments: Parameters.args, **keywords: Parameters.kwargs
) -> Handler:
    """functools.partial, which boards lack."""
    return lambda: function(*arguments, **keywords)
