"""Captures a simulated device's screen, and finds text that does not fit on it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from proctor.io import screen as layout
from proctor_host.simulator import Device

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Screenshot:
    image: Image | None  # None if the device does not render pixels
    text: str
    page_class_names: set[str]  # the top page's class and its base classes
    truncated_texts: list[str]
    caption: str = ""
    is_in_docs: bool = False


def capture_screenshot(device: Device) -> Screenshot:
    top_pages = device.shell.pages[-1:] if device.shell else []
    return Screenshot(
        image=device.image() if device.supervisor.renders_pixels else None,
        text="\n".join([device.screen.text(), *device.screen.buttons]),
        page_class_names={page_class.__name__ for page in top_pages for page_class in type(page).__mro__},
        truncated_texts=find_truncated_texts(device.screen),
    )


def find_truncated_texts(screen: layout.Screen) -> list[str]:
    """Return each text that is wider than its field, each body row past the last, and each overflow marker."""
    column_count = layout.SMALL_COLUMNS if screen.small else layout.COLUMNS
    row_count = layout.SMALL_ROWS if screen.small else layout.ROWS
    body_rows = [text for text, _ in screen.body]
    fields = (
        ([screen.title, screen.prompt], layout.COLUMNS),
        (screen.buttons, layout.LABEL_COLUMNS),
        (screen.corner, layout.CORNER_COLUMNS),
        (screen.counts, layout.SMALL_COLUMNS),
        (body_rows, column_count),
    )
    too_wide = [text for texts, max_length in fields for text in texts if len(text) > max_length]
    return too_wide + [text for index, text in enumerate(body_rows) if index >= row_count or text.startswith("...")]
