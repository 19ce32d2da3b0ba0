"""A simulated device that records its hardware's responses, so that MicroPython can replay the session."""

import json
import shutil
import sys
import tempfile
import weakref
from array import array
from binascii import crc32
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import TYPE_CHECKING
from unittest.mock import patch

from proctor_host.simulator import Device, supervisor
from proctor_host.simulator.drive import NVM_FILE
from proctor_host.simulator.flash import BLOCK_SIZE
from proctor_host.simulator.models import gpio
from proctor_host.simulator.models.modules import Serial
from proctor_host.simulator.models.tags import Tag
from proctor_host.simulator.sandbox import Sandbox

if TYPE_CHECKING:
    from proctor_host.cards import Library

# The kinds of trace word, and two special values of KEY. hardware_stubs.py repeats them: CPython cannot import it.
TICKS, KEY, PIN, SENT_CRC, BYTES, IN_WAITING, END = range(7)
HEAP_SAMPLE, SPAN_BOUNDARY = 9, 10
_KIND_BITS = 3

# On CircuitPython, 34 frames take 2,780 bytes of stack. 45 such frames take 90% of the 4,096 in settings.toml.
MAX_CALL_DEPTH = 45


@dataclass
class Span:
    """An interval of a run for which callgrind reports one instruction count."""

    label: str  # "boot", "splash", "start", "tap", a button's label, or "" for idle time
    io_ms: float  # simulated bus, RF, flash and sleep time; for an input, it starts at the input


@dataclass
class HardwareTrace:
    """One run of boot.py or code.py."""

    script_name: str
    words: array[int] = field(default_factory=lambda: array("I"))
    screens: list[str] = field(default_factory=list)  # as JSON
    spans: list[Span] = field(default_factory=list)


def _call_after(owner: type, method_name: str, callback: Callable[..., object]) -> None:
    """Wrap a method of `owner` so that `callback` receives its arguments, without `self`, after each call."""
    original_method = getattr(owner, method_name)

    def call_both(instance: object, *arguments: object) -> object:
        result = original_method(instance, *arguments)
        callback(*arguments)
        return result

    setattr(owner, method_name, call_both)


class RecordingDevice(Device):
    """Use it as a Device, then pass it to the MicroPython runner. Call `power_off` only between inputs."""

    def __init__(self, library: Library | None = None, drive: Path | None = None) -> None:
        super().__init__(library, drive, pixels=False)
        self.traces: list[HardwareTrace] = []
        self.track_call_depth = False  # takes effect at the next power-on, and slows the firmware severalfold
        self.deepest_call_stack: list[str] = []
        self._call_stack: list[str] = []
        self._span_start_us = 0
        self._pending_span_label = ""  # the input that the current iteration of the main loop has handled
        self._iteration_start_index = 0  # the index in `words` at which that iteration began
        self._default_stride_us = self.board.stride_us
        self.initial_drive = Path(tempfile.mkdtemp(prefix="proctor-"))
        weakref.finalize(self, shutil.rmtree, self.initial_drive, ignore_errors=True)
        shutil.copytree(self.drive, self.initial_drive, dirs_exist_ok=True)
        (self.initial_drive / NVM_FILE).write_bytes(self.flash.memory[-BLOCK_SIZE:])

    def request_heap_sample(self) -> None:
        """Make the replay report its allocated bytes at this point."""
        self._append_word(KEY, HEAP_SAMPLE)

    def power_on(self) -> None:
        start_trace, end_span = self._start_trace, self._end_span
        self._span_start_us = self.board.clock.now_us

        class RecordingSandbox(Sandbox):
            def run_script(self, script: Path) -> None:
                start_trace(script.name, self)
                super().run_script(script)
                end_span("boot")  # code.py never returns

        with patch.object(supervisor, "Sandbox", RecordingSandbox):
            super().power_on()

    def place(self, tag: Tag) -> None:
        self._span_start_us = self.board.clock.now_us
        self.board.stride_us = 0  # the clock must not skip ahead during a timed span
        super().place(tag)

    def press(self, button: int) -> None:
        self._span_start_us = self.board.clock.now_us
        super().press(button)

    def _end_span(self, label: str) -> None:
        self.traces[-1].spans.append(Span(label, (self.board.clock.now_us - self._span_start_us) / 1000))
        self._span_start_us = self.board.clock.now_us

    def _end_iteration(self) -> None:
        """Insert span boundaries around an iteration that handled an input, and after start-up."""
        if not self._pending_span_label:
            return
        trace = self.traces[-1]
        if self._pending_span_label != "start":
            trace.words.insert(self._iteration_start_index, SPAN_BOUNDARY << _KIND_BITS | KEY)
            trace.spans.append(Span("", 0))
        self._append_word(KEY, SPAN_BOUNDARY)
        self._end_span(self._pending_span_label)
        self._pending_span_label, self.board.stride_us = "", self._default_stride_us

    def _append_word(self, kind: int, value: int) -> int:
        self.traces[-1].words.append(value << _KIND_BITS | kind)
        return value

    def _append_bytes(self, data: bytes) -> bytes:
        self._append_word(BYTES, len(data))
        self.traces[-1].words.frombytes(data + bytes(-len(data) % 4))
        return data

    def _start_trace(self, script_name: str, sandbox: Sandbox) -> None:
        self.traces.append(HardwareTrace(script_name))
        self._instrument_hardware(sandbox, has_data_port=script_name == "code.py")
        if script_name == "code.py":
            self._pending_span_label = "start"
            self._instrument_firmware(sandbox)
        if self.track_call_depth:
            self._call_stack.clear()
            sys.setprofile(self._update_call_stack)  # applies to the firmware's thread only

    def _instrument_hardware(self, sandbox: Sandbox, has_data_port: bool) -> None:
        recorder, append_word, modules = self, self._append_word, sandbox.modules
        get_ticks_ms: Callable[[], int] = modules["supervisor"].ticks_ms

        class RecordingPin(gpio.DigitalInOut):
            value = property(lambda pin: bool(append_word(PIN, super().value)), vars(gpio.DigitalInOut)["value"].fset)

        class RecordingKeys(gpio.Keys):
            def get(self) -> gpio.Event | None:
                recorder._end_iteration()
                event = super().get()
                recorder._iteration_start_index = len(recorder.traces[-1].words)
                append_word(KEY, 1 + 2 * event.key_number + event.pressed if event else 0)
                return event

        class RecordingSPI(gpio.SPI):
            def write(self, data: bytes) -> None:
                super().write(data)
                append_word(SENT_CRC, crc32(data) >> _KIND_BITS)

            def write_readinto(self, data: bytes, buffer: bytearray) -> None:
                append_word(SENT_CRC, crc32(data) >> _KIND_BITS)
                super().write_readinto(data, buffer)
                recorder._append_bytes(bytes(buffer))

        class RecordingSerial(Serial):
            @property
            def in_waiting(self) -> int:
                return append_word(IN_WAITING, super().in_waiting)

            def read(self, size: int = 1) -> bytes:
                return recorder._append_bytes(super().read(size))

        def create_spi(clock: gpio.Pin, MOSI: gpio.Pin, MISO: gpio.Pin | None = None) -> gpio.SPI:
            return (RecordingSPI if MISO else gpio.SPI)(clock, MOSI, MISO)  # the display's bus is write-only

        modules["gc"].collect = lambda: None  # no simulated time, because callgrind counts its instructions
        modules["supervisor"].ticks_ms = lambda: append_word(TICKS, get_ticks_ms())
        modules["digitalio"].DigitalInOut = RecordingPin
        modules["keypad"].Keys = RecordingKeys
        modules["busio"].SPI = create_spi
        if has_data_port:
            modules["usb_cdc"].data = RecordingSerial(self.board)

    def _instrument_firmware(self, sandbox: Sandbox) -> None:
        def set_span_label(label: str) -> None:
            self._pending_span_label = label

        display_class = sandbox.load_module("proctor.drivers.display").Display
        shell_class = sandbox.load_module("proctor.ui.shell").Shell
        screens = self.traces[-1].screens
        _call_after(
            display_class, "show_screen", lambda screen: screens.append(json.dumps(vars(screen), sort_keys=True))
        )
        _call_after(display_class, "show_splash", lambda: self._end_span("splash"))
        _call_after(shell_class, "handle_tap", lambda tap: set_span_label("tap"))
        _call_after(shell_class, "handle_press", lambda button: set_span_label(self.screen.buttons[button] or "press"))

    def _update_call_stack(self, frame: FrameType, event: str, argument: object) -> None:
        code = frame.f_code
        if code.co_filename.startswith(("/lib/", "/code.py", "/boot.py")):
            if event == "call":
                self._call_stack.append(f"{code.co_filename}:{code.co_name}")
                if len(self._call_stack) > len(self.deepest_call_stack):
                    self.deepest_call_stack = self._call_stack.copy()
            elif event == "return":
                self._call_stack.pop()
