"""CircuitPython's built-in modules for one simulated board, limited to what Proctor and its libraries use."""

from types import SimpleNamespace
from typing import Any

from ..flash import Nvm
from . import gpio
from .board import VBUS_PIN, VSYS_PIN, Board
from .clock import NEVER
from .memory_map import map_address_range

_TICKS_AT_START = (1 << 29) - 65_536  # CircuitPython's ticks wrap 65 s after start, to expose wraparound bugs
_USB_BUFFER_SIZE = 256


def _create_enum(*names: str) -> SimpleNamespace:
    """Return a namespace in which each of `names` has its own name as its value."""
    return SimpleNamespace({name: name for name in names})


class Watchdog:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._mode: str | None = None
        self.timeout = 0

    @property
    def mode(self) -> str | None:
        return self._mode

    @mode.setter
    def mode(self, mode: str | None) -> None:
        if mode and not 0 < self.timeout <= 8:
            raise ValueError("timeout must be <= 8")
        self._mode = mode
        self.feed()

    def feed(self) -> None:
        self._board.watchdog_deadline_us = (
            self._board.clock.now_us + int(self.timeout * 1_000_000) if self._mode else NEVER
        )


class Serial:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.timeout: float | None = 1
        self.write_timeout: float | None = None

    @property
    def in_waiting(self) -> int:
        return min(_USB_BUFFER_SIZE, len(self._board.from_host))

    def read(self, size: int = 1) -> bytes:
        pending = self._board.from_host
        if len(pending) < size:
            self._board.advance_us(NEVER if self.timeout is None else self.timeout * 1_000_000)
        data = bytes(pending[:size])
        pending[:size] = b""
        return data

    def write(self, data: bytes) -> int:
        self._board.to_host.extend(data)
        self._board.advance_us(len(data))  # about a megabyte a second
        return len(data)


class _Runtime:
    def __init__(self, board: Board) -> None:
        self._board = board

    @property
    def autoreload(self) -> bool:
        return self._board.autoreload

    @autoreload.setter
    def autoreload(self, enabled: bool) -> None:
        self._board.autoreload = enabled


def create_builtin_modules(board: Board, nvm: Nvm | None) -> dict[str, Any]:
    """Return new built-in modules by name. Each run of boot.py or code.py needs its own set."""
    pins = {f"GP{number}": gpio.Pin(board, number) for number in range(29)}
    pins["VBUS_SENSE"], pins["VOLTAGE_MONITOR"] = gpio.Pin(board, VBUS_PIN), gpio.Pin(board, VSYS_PIN)

    def get_uptime_us() -> int:
        return board.clock.now_us - board.started_at_us

    def enable_serial(console: bool = True, data: bool = False) -> None:
        board.console, board.data_port = console, data

    def disable_usb_drive() -> None:
        board.drive_visible = False

    def remount(path: str, readonly: bool = False) -> None:
        board.writable = not readonly

    return {
        "analogio": SimpleNamespace(AnalogIn=gpio.AnalogIn),
        "board": SimpleNamespace(**pins),
        "busio": SimpleNamespace(SPI=gpio.SPI, I2C=None),
        "digitalio": SimpleNamespace(
            DigitalInOut=gpio.DigitalInOut, Direction=_create_enum("INPUT", "OUTPUT"), Pull=_create_enum("UP", "DOWN")
        ),
        "keypad": SimpleNamespace(Keys=gpio.Keys),
        "memorymap": SimpleNamespace(
            AddressRange=lambda start, length: map_address_range(board, start=start, length=length)
        ),
        "microcontroller": SimpleNamespace(
            Pin=gpio.Pin,
            ResetReason=_create_enum("POWER_ON", "BROWNOUT", "SOFTWARE", "RESET_PIN", "WATCHDOG"),
            cpu=SimpleNamespace(reset_reason=board.reset_reason, uid=board.uid),
            nvm=nvm,
            reset=lambda: board.raise_reset("SOFTWARE"),
            watchdog=Watchdog(board),
        ),
        "pwmio": SimpleNamespace(PWMOut=gpio.PWMOut),
        "storage": SimpleNamespace(
            disable_usb_drive=disable_usb_drive,
            getmount=lambda path: SimpleNamespace(readonly=not board.writable, label="CIRCUITPY"),
            remount=remount,
        ),
        "supervisor": SimpleNamespace(
            runtime=_Runtime(board),
            ticks_ms=lambda: (_TICKS_AT_START + get_uptime_us() // 1000) % (1 << 29),
        ),
        "time": SimpleNamespace(
            monotonic=lambda: get_uptime_us() / 1_000_000,
            monotonic_ns=lambda: get_uptime_us() * 1000,
            sleep=lambda seconds: board.sleep_for(int(seconds * 1000 + 0.5) * 1000),
        ),
        "usb_cdc": SimpleNamespace(enable=enable_serial, data=Serial(board) if board.data_port else None),
        "usb_hid": SimpleNamespace(disable=lambda: None),
        "usb_midi": SimpleNamespace(disable=lambda: None),
        "watchdog": SimpleNamespace(WatchDogMode=_create_enum("RESET")),
    }
