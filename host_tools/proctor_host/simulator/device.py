"""A simulated Proctor: the unmodified firmware on modelled hardware, with a virtual clock."""

import hashlib
import itertools
import shutil
import tempfile
import weakref
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from proctor.storage import tag_format

from .drive import Drive
from .models.board import BACKLIGHT_PIN, LED_PINS, Board
from .models.tags import Ntag213, Tag
from .st7789 import ST7789
from .supervisor import Supervisor

if TYPE_CHECKING:
    from PIL.Image import Image

    from proctor.io.screen import Screen

    from ..cards import Library

# Input durations of a fast player.
_HOLD_MS, _LIFT_MS, _PRESS_MS, _RELEASE_MS = 80, 380, 40, 20
_READER_STARTUP_MS = 200  # covers the reader's first poll, which ignores a tag that is already present
_STRIDE_US = 25_000  # the default of Board.stride_us
_ERASE_THRESHOLD_US = 20_000  # only an erase stalls the flash for longer than this
_serial_numbers = itertools.count(1)


class FirmwareError(Exception):
    """The firmware raised an unexpected exception, which is this exception's `__cause__`."""


class UsbPort:
    """The host's end of the USB data port."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def write(self, data: bytes) -> None:
        if self._board.data_port:
            self._board.from_host += data

    def read(self) -> bytes:
        data = bytes(self._board.to_host)
        self._board.to_host.clear()
        return data


class Device:
    """A `drive` directory that is empty or omitted is flashed with `library`. Any other is run unchanged."""

    def __init__(
        self, library: Library | None = None, drive: Path | None = None, pixels: bool = True, strict: bool = True
    ) -> None:
        self.strict = strict  # raise FirmwareError, in addition to showing the error screen
        self.taps = self.presses = 0
        self.panel = ST7789(pixels)
        self.board = board = Board(self.panel)
        board.uid = board.uid[:5] + next(_serial_numbers).to_bytes(3, "big")
        board.stride_us = _STRIDE_US
        self.reader = board.reader
        self.tones = board.tones
        self.usb = UsbPort(board)
        self.drive = drive or Path(tempfile.mkdtemp(prefix="proctor-"))
        if drive is None:
            weakref.finalize(self, shutil.rmtree, self.drive, ignore_errors=True)
        self.drive.mkdir(parents=True, exist_ok=True)
        if not any(self.drive.iterdir()):
            self._install_firmware(library)
        drive_model = Drive(
            self.drive, lambda ms: board.stall_for_flash(ms * 1000), lambda: board.writable or board.booting
        )
        self.flash = drive_model.flash
        self.supervisor = Supervisor(board, drive_model, pixels)
        self._raised_error_count = self._created_tag_count = 0
        weakref.finalize(self, self.supervisor.power_off)

    def _install_firmware(self, library: Library | None) -> None:
        from ..cards import load_library
        from ..device.bundle import build_bundle
        from ..device.installer import install_bundle

        (self.drive / "boot_out.txt").write_text(
            "Adafruit CircuitPython 10.2.1 on 2026-01-01; Waveshare RP2350-Plus with rp2350a\n"
            f"Board ID:waveshare_rp2350_plus\nUID:{self.board.uid.hex().upper()}\n"
        )
        install_bundle(self.drive, build_bundle(library or load_library(None)))

    # Power and time.

    @property
    def powered(self) -> bool:
        return self.supervisor.powered

    @property
    def now_ms(self) -> int:
        return self.board.clock.now_us // 1000

    def power_on(self) -> None:
        """Start the firmware, and return when it is ready for a tap."""
        if not self.powered:
            self.supervisor.power_on()
            self.wait(0)
            self.wait(_READER_STARTUP_MS)

    def power_off(self) -> None:
        self.supervisor.power_off()

    def crash(self) -> None:
        """Simulate a fault in CircuitPython, which restarts in safe mode."""
        self.supervisor.safe_mode, self.board.pending_reset_reason = True, "SOFTWARE"
        self.wait(0)

    def wait(self, ms: float) -> None:
        """Run for at least `ms` milliseconds. The firmware always completes its current main loop iteration."""
        self.supervisor.run_until(self.board.clock.now_us + int(ms * 1000))
        errors = self.supervisor.errors[self._raised_error_count :]
        self._raised_error_count += len(errors)
        if errors and self.strict:
            raise FirmwareError(repr(errors[0])) from errors[0]

    def after(self, ms: float, action: Callable[[], object]) -> None:
        """Schedule `action`, such as `reader.lift`, to run `ms` milliseconds from now, even within a loop iteration."""
        self.board.clock.schedule_action(ms * 1000, action)

    # Tags and buttons.

    def blank(self) -> Ntag213:
        self._created_tag_count += 1
        return Ntag213(b"\x04" + hashlib.sha256(self.board.uid + b"%d" % self._created_tag_count).digest()[:6])

    def sticker(self, card_id: str) -> Ntag213:
        tag = self.blank()
        tag.store(tag_format.FIRST_PAGE, tag_format.encode_payload(tag.uid, card_id))
        return tag

    def badge(self) -> Ntag213:
        tag = self.blank()
        tag.store(tag_format.FIRST_PAGE, tag_format.encode_payload(tag.uid, "", badge=True))
        return tag

    def place(self, tag: Tag) -> None:
        self.taps += 1
        self.reader.place(tag)
        self._wait_for_input(_HOLD_MS)

    def lift(self, tag: Tag) -> None:
        self.reader.lift(tag)
        self._wait_for_input(_LIFT_MS)

    def tap(self, tag: Tag) -> None:
        self.place(tag)
        self.lift(tag)

    def press(self, button: int) -> None:
        self.presses += 1
        self.board.hold(button, True)
        self._wait_for_input(_PRESS_MS)
        self.board.hold(button, False)
        self._wait_for_input(_RELEASE_MS)

    def _wait_for_input(self, ms: int) -> None:
        """Wait for `ms` milliseconds, and again if a flash erase stalled the firmware during that time."""
        previous_stalled_us = self.board.stalled_us
        self.wait(ms)
        if self.board.stalled_us - previous_stalled_us > _ERASE_THRESHOLD_US:
            self.wait(ms)

    # Outputs.

    @property
    def screen(self) -> Screen:
        """The most recently drawn screen. It is empty while the power is off."""
        from proctor.io.screen import Screen

        return getattr(self._get_firmware_global("display"), "screen", None) or Screen()

    @property
    def shell(self) -> Any:
        """The running firmware's Shell, or None. It is untyped because the sandbox has its own copy of each class."""
        return getattr(self._get_firmware_global("main_loop"), "shell", None)

    @property
    def led(self) -> tuple[int, ...]:
        return tuple(255 - self.board.duty_cycles.get(pin, 0xFFFF) // 257 for pin in LED_PINS)

    @property
    def brightness(self) -> float:
        return self.board.duty_cycles.get(BACKLIGHT_PIN, 0) / 0xFFFF

    @property
    def drive_visible(self) -> bool:
        return self.powered and self.board.drive_visible

    def image(self) -> Image:
        if not self.supervisor.renders_pixels:
            raise ValueError("image() is unavailable: the Device was created with pixels=False")
        image = self.panel.render_image()
        level = self.brightness**0.45  # gamma correction
        return image if level == 1 else image.point([round(value * level) for value in range(256)] * 3)

    def _get_firmware_global(self, name: str) -> object:
        return self.supervisor.sandbox.main_globals.get(name) if self.supervisor.sandbox else None
