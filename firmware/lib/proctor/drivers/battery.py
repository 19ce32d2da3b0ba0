"""Measures the supply voltage (VSYS) through the board's 3:1 voltage divider."""

import analogio
import board
import digitalio

from . import pins

# A LiPo cell under load has about 10% of its charge at 3.55 V, and the board's diode is assumed to drop 0.3 V.
# The hysteresis keeps the warning from flickering.
_LOW_THRESHOLD_MV, _RECOVERY_THRESHOLD_MV = 3250, 3400
_FULL_SCALE_MV = 3 * 3300
_SAMPLE_COUNT = 8


class Battery:
    def __init__(self) -> None:
        self._vsys = analogio.AnalogIn(getattr(board, pins.POWER["VSYS"]))
        self._vbus = digitalio.DigitalInOut(getattr(board, pins.POWER["VBUS"]))
        self._is_low = False

    def read_millivolts(self) -> int:
        return int(sum(self._vsys.value for _ in range(_SAMPLE_COUNT)) // _SAMPLE_COUNT * _FULL_SCALE_MV >> 16)

    def is_usb_powered(self) -> bool:
        return bool(self._vbus.value)

    def is_low(self) -> bool:
        threshold_mv = _RECOVERY_THRESHOLD_MV if self._is_low else _LOW_THRESHOLD_MV
        self._is_low = not self.is_usb_powered() and self.read_millivolts() < threshold_mv
        return self._is_low
