"""Feedback signals on the RGB LED and the buzzer."""

from collections import namedtuple

import board
import pwmio

from ..io.signals import ACCEPTED, ATTENTION, REFUSED, WON
from . import pins

_Tone = namedtuple("_Tone", ("frequency_hz", "duration_ms"))  # 0 Hz is silence
_Pattern = namedtuple("_Pattern", ("rgb", "tones"))

# Each pattern differs in rhythm as well as in pitch. The final silence keeps the LED on.
_PATTERNS = {
    ACCEPTED: _Pattern((0, 255, 0), (_Tone(2093, 35), _Tone(0, 150))),
    REFUSED: _Pattern((255, 0, 0), (_Tone(330, 110), _Tone(0, 50), _Tone(247, 190), _Tone(0, 250))),
    ATTENTION: _Pattern((255, 96, 0), (_Tone(1568, 60), _Tone(0, 60), _Tone(1568, 60), _Tone(0, 300))),
    WON: _Pattern(
        (64, 96, 255), (_Tone(1047, 110), _Tone(1319, 110), _Tone(1568, 110), _Tone(2093, 330), _Tone(0, 900))
    ),
}


class Signals:
    def __init__(self) -> None:
        # The LED is active low.
        self._led_channels = [pwmio.PWMOut(getattr(board, pins.LED[name]), duty_cycle=0xFFFF) for name in "RGB"]
        self._buzzer = pwmio.PWMOut(getattr(board, pins.BUZZER["+"]), variable_frequency=True)
        self._pending_tones: tuple[_Tone, ...] = ()
        self._is_muted = False
        self._next_tone_ms: int | None = None

    def set_led(self, red: int, green: int, blue: int) -> None:
        """Set the LED. Each level is from 0 to 255."""
        for channel, level in zip(self._led_channels, (red, green, blue)):
            channel.duty_cycle = 0xFFFF - level * 257

    def set_tone(self, frequency_hz: int) -> None:
        self._buzzer.duty_cycle = 0
        if frequency_hz:
            self._buzzer.frequency = frequency_hz
            self._buzzer.duty_cycle = 0x8000

    def play_signal(self, signal: int, now_ms: int, is_muted: bool) -> None:
        pattern = _PATTERNS[signal]
        self.set_led(*pattern.rgb)
        self._pending_tones, self._is_muted, self._next_tone_ms = pattern.tones, is_muted, now_ms
        self.advance_signal(now_ms)

    def advance_signal(self, now_ms: int) -> bool:
        """Start the next tone if it is due. Return True until the pattern's final silence starts."""
        if self._next_tone_ms is not None and now_ms >= self._next_tone_ms:
            if self._pending_tones:
                tone, self._pending_tones = self._pending_tones[0], self._pending_tones[1:]
                self.set_tone(0 if self._is_muted else tone.frequency_hz)
                self._next_tone_ms = now_ms + tone.duration_ms
            else:
                self.stop_signal()
        return bool(self._pending_tones)

    def stop_signal(self) -> None:
        self.set_tone(0)
        self.set_led(0, 0, 0)
        self._pending_tones, self._next_tone_ms = (), None
