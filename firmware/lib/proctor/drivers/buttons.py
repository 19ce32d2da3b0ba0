"""The four buttons. `keypad` scans them on a timer interrupt and queues presses while the main loop is busy.

A flash erase disables interrupts. The RP2350 still latches each pin's falling edge, so those presses are read from
the raw interrupt register afterwards.
"""

import struct
import time

import board
import keypad
import memorymap

from . import pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BUTTON_NAMES = "ABXY"
_SCAN_INTERVAL_S = 0.01
_SCAN_WAIT_S = 0.012  # at least one scan happens within this
_BOUNCE_S = 0.005

_INTR1_ADDRESS = 0x40028234  # IO_BANK0's raw interrupt register for GP8 to GP15, with four bits for each pin
_INTR1_FIRST_PIN = 8
_LEVEL_LOW, _EDGE_LOW = 1, 4
_BIT_OFFSETS = [4 * (int(pins.BUTTONS[name][2:]) - _INTR1_FIRST_PIN) for name in _BUTTON_NAMES]


class Buttons:
    def __init__(self) -> None:
        button_pins = [getattr(board, pins.BUTTONS[name]) for name in _BUTTON_NAMES]
        self._keys = keypad.Keys(button_pins, value_when_pressed=False, interval=_SCAN_INTERVAL_S)
        self._latched_buttons: list[int] = []  # pressed during an erase, and not yet reported

    def get_press(self) -> int | None:
        """Return the index of the next button pressed, or None."""
        while event := self._keys.events.get():
            if event.pressed:
                if event.key_number in self._latched_buttons:  # the scanner saw the same press
                    self._latched_buttons.remove(event.key_number)
                return int(event.key_number)
        return self._latched_buttons.pop(0) if self._latched_buttons else None

    def clear_presses(self) -> None:
        self._keys.events.clear()
        self._latched_buttons.clear()

    def capture_presses(self, erase_flash: Callable[[], None]) -> None:
        """Call `erase_flash`, and queue the presses that the scanner misses while interrupts are disabled."""
        register = memorymap.AddressRange(start=_INTR1_ADDRESS, length=4)
        register[0:4] = struct.pack("<I", sum(_EDGE_LOW << offset for offset in _BIT_OFFSETS))  # writing 1 clears
        # A button that is down or bouncing now is left to the scanner: its release can latch a falling edge too.
        time.sleep(_BOUNCE_S)
        active_buttons = _select_buttons(register[0:4], _LEVEL_LOW | _EDGE_LOW)
        time.sleep(_SCAN_WAIT_S)
        erase_flash()
        pressed_buttons = _select_buttons(register[0:4], _EDGE_LOW)
        self._latched_buttons += [button for button in pressed_buttons if button not in active_buttons]
        time.sleep(_SCAN_WAIT_S)  # the scanner's event for a button that is still down must be queued first


def _select_buttons(register_value: bytearray, mask: int) -> list[int]:
    bits = struct.unpack("<I", register_value)[0]
    return [button for button, offset in enumerate(_BIT_OFFSETS) if bits >> offset & mask]
