"""The reference build's wiring, and the points at which the firmware can be paused."""

from collections.abc import Callable
from typing import Protocol

from ..st7789 import ST7789
from .clock import NEVER, Clock
from .pn532 import PN532

# Deliberately independent of the firmware's pin table, so that an error in that table fails the tests.
BUTTON_PINS = (12, 13, 14, 15)
LED_PINS = (26, 27, 28)
BUZZER_PIN, BACKLIGHT_PIN, VBUS_PIN, VSYS_PIN = 2, 20, 24, 29
_READER_BUS, _READER_SELECT, _READER_IRQ, _READER_RESET = (10, 11, 8), 9, 7, 6
_PANEL_BUS, _PANEL_SELECT, _PANEL_COMMAND = (18, 19, None), 17, 16

_POLL_STEP_US = 250


class Reset(BaseException):
    """Unwinds the firmware. Its argument is the reset reason."""


class KeyScanner(Protocol):
    def schedule_scan(self) -> None: ...


class Board:
    def __init__(self, panel: ST7789 | None = None) -> None:
        self.clock = Clock()
        self.reader = PN532(self.clock)
        self.panel = panel
        self.button_states = [False] * 4
        self.latched_buttons: set[int] = set()  # those with a falling edge in the GPIO interrupt register
        self.drive_image = b""  # the start of the raw FAT volume, as `memorymap` reads it
        self.millivolts = 3900
        self.usb_power = False
        self.tones: list[int] = []
        self.to_host, self.from_host = bytearray(), bytearray()
        self.uid = b"\xe6\x61\x41\x04\x03\x00\x00\x01"
        self.stalled_until_us = self.stalled_us = 0
        self.stride_us = 0  # the maximum time that one idle iteration of the main loop may skip
        self.pause_at_us = NEVER
        self.on_pause: Callable[[], None] = lambda: None  # called between loop iterations, from `pause_at_us` on
        self.reset_state("POWER_ON")

    def reset_state(self, reason: str) -> None:
        self.reset_reason = reason
        self.pending_reset_reason = ""
        self.started_at_us = self.clock.now_us
        self.drive_visible = self.console = self.autoreload = True
        self.data_port = self.writable = self.booting = False
        self.release_pins()
        if reason == "POWER_ON":
            self.reader.reset_state()
            if self.panel:
                self.panel.reset_state()

    def release_pins(self) -> None:
        """Deinitialise all peripherals, as CircuitPython does after boot.py and after code.py."""
        self._claimed_pins: set[int] = set()
        self.duty_cycles: dict[int, int] = {}
        self.keys: KeyScanner | None = None
        self.watchdog_deadline_us = NEVER
        self._is_idle = False

    def claim_pin(self, pin: int) -> None:
        if pin in self._claimed_pins:
            raise ValueError(f"GP{pin} in use")
        self._claimed_pins.add(pin)

    def raise_reset(self, reason: str) -> None:
        self.pending_reset_reason = self.pending_reset_reason or reason
        raise Reset(self.pending_reset_reason)

    def advance_us(self, duration_us: float) -> None:
        if not self.pending_reset_reason:
            self.clock.advance_us(min(duration_us, self.watchdog_deadline_us - self.clock.now_us))
        if self.pending_reset_reason or self.clock.now_us >= self.watchdog_deadline_us:
            self.raise_reset("WATCHDOG")

    def stall_for_flash(self, duration_us: float) -> None:
        """Advance the clock for a flash operation, during which interrupts and keypad scans are disabled."""
        self.stalled_until_us = self.clock.now_us + int(duration_us)
        self.stalled_us += int(duration_us)
        self.advance_us(duration_us)

    def sleep_for(self, duration_us: float) -> None:
        if self._is_idle:
            wake_us = min(self.pause_at_us, self.clock.next_due_us, self.reader.get_next_change_us())
            duration_us = max(duration_us, min(self.stride_us, wake_us - self.clock.now_us))
        self._is_idle = False
        self.advance_us(duration_us)

    def end_loop_iteration(self) -> None:
        """Called when the firmware polls an empty key event queue, which it does once per loop iteration."""
        if self.clock.now_us >= self.pause_at_us:
            self.on_pause()
        self._is_idle = True

    def hold(self, button: int, down: bool) -> None:
        if down and not self.button_states[button]:
            self.latched_buttons.add(button)
        self.button_states[button] = down
        if self.keys:
            self.keys.schedule_scan()

    def write_pin(self, pin: int, level: bool) -> None:
        if pin == _READER_SELECT:
            self.reader.set_chip_select(level)
        elif pin == _READER_RESET:
            self.reader.set_reset_pin(level)
        elif self.panel and pin == _PANEL_SELECT:
            self.panel.set_chip_select(level)
        elif self.panel and pin == _PANEL_COMMAND:
            self.panel.set_data_command(level)

    def read_pin(self, pin: int, pulled_up: bool) -> bool:
        if pin == _READER_IRQ:
            if self.reader.read_irq_pin():  # a loop that polls this pin must advance the clock
                self.advance_us(max(1, min(_POLL_STEP_US, self.reader.get_next_change_us() - self.clock.now_us)))
            return self.reader.read_irq_pin() and (pulled_up or (self.reader.plugged and self.reader.irq_wired))
        if pin in BUTTON_PINS:
            return pulled_up and not self.button_states[BUTTON_PINS.index(pin)]
        return self.usb_power if pin == VBUS_PIN else pulled_up

    def transfer_bytes(self, bus: tuple[int | None, ...], data: bytes, frequency_hz: int, mode: int) -> bytes:
        self._is_idle = False
        peripheral = self.reader if bus == _READER_BUS else self.panel if bus == _PANEL_BUS else None
        response = (
            peripheral.transfer_bytes(data, frequency_hz, mode) if peripheral and not self.pending_reset_reason else b""
        )
        self.advance_us(len(data) * 8_000_000 / frequency_hz)
        return response
