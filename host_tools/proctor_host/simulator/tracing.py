"""A simulated device that records its inputs and the resulting screens, for replay on an emulator or a test rig."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from PIL import Image, ImageChops

from ..errors import InputError
from .device import Device
from .models.tags import Ntag213, Tag

if TYPE_CHECKING:
    from ..cards import Library

type TraceEvent = dict[str, str | int]

_EXCLUDED_ROW_COUNT = 24  # these rows hold the clock, which depends on timing
_SHUFFLE_MS = 8000  # before the first input; a board compiles the rules during this time


def compute_screen_crc(image: Image.Image) -> int:
    """Return the CRC-32 of the pixels below the excluded rows, as row-major, big-endian RGB565."""
    red, green, blue = image.crop((0, _EXCLUDED_ROW_COUNT, *image.size)).split()
    high_bytes = ImageChops.add(red.point(lambda level: level & 0xF8), green.point(lambda level: level >> 5))
    low_bytes = ImageChops.add(green.point(lambda level: level << 3 & 0xE0), blue.point(lambda level: level >> 3))
    return zlib.crc32(Image.merge("LA", (high_bytes, low_bytes)).tobytes())


class TracingDevice(Device):
    """Appends to `events` for the power-on and for each input. docs/trace.md defines the format."""

    def __init__(self, library: Library | None = None) -> None:
        super().__init__(library)
        self.events: list[TraceEvent] = []

    def power_on(self) -> None:
        if self.powered:
            return
        if self.events:
            raise InputError("a trace holds one power-on, so it cannot include a restart")
        with self._record_event("boot"):
            super().power_on()
        self.wait(_SHUFFLE_MS)

    def place(self, tag: Tag) -> None:
        if not isinstance(tag, Ntag213):
            raise InputError(f"a trace holds only NTAG213 tags, not {type(tag).__name__}")
        with self._record_event("place", uid=tag.uid.hex(), memory=tag.memory.hex()):
            super().place(tag)

    def lift(self, tag: Tag) -> None:
        with self._record_event("lift", uid=tag.uid.hex()):
            super().lift(tag)

    def press(self, button: int) -> None:
        with self._record_event("press", button=button):
            super().press(button)

    @contextmanager
    def _record_event(self, kind: str, **fields: str | int) -> Iterator[None]:
        start_ms = self.now_ms
        yield
        self.events.append(
            {"kind": kind, **fields, "ms": start_ms, "crc": compute_screen_crc(self.panel.render_image())}
        )
