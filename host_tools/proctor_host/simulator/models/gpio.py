"""The classes of digitalio, busio, pwmio, analogio and keypad. Each reaches the Board through its Pin."""

from .board import BUTTON_PINS, BUZZER_PIN, VSYS_PIN, Board

_PERIPHERAL_CLOCK_HZ = 150_000_000


class Pin:
    def __init__(self, board: Board, number: int) -> None:
        self.board = board
        self.number = number


class _PinOwner:
    def __init__(self, pin: Pin) -> None:
        self._board, self._pin = pin.board, pin.number
        self._board.claim_pin(self._pin)


class DigitalInOut(_PinOwner):
    def __init__(self, pin: Pin) -> None:
        super().__init__(pin)
        self.switch_to_input()

    def switch_to_input(self, pull: str | None = None) -> None:
        self.pull = pull
        self._level: bool | None = None

    def switch_to_output(self, value: bool = False) -> None:
        self._level = value
        self._board.write_pin(self._pin, value)

    @property
    def value(self) -> bool:
        return self._board.read_pin(self._pin, self.pull == "UP") if self._level is None else self._level

    @value.setter
    def value(self, value: bool) -> None:
        if self._level is None:
            raise AttributeError("Cannot set value when direction is input.")
        self.switch_to_output(value)


class SPI:
    def __init__(self, clock: Pin, MOSI: Pin | None = None, MISO: Pin | None = None) -> None:
        self._board = clock.board
        self._bus = tuple(pin.number if pin else None for pin in (clock, MOSI, MISO))
        for number in self._bus:
            if number is not None:
                self._board.claim_pin(number)
        self._is_locked = False
        self.frequency, self._mode = 250_000, 0

    def try_lock(self) -> bool:
        was_free, self._is_locked = not self._is_locked, True
        return was_free

    def unlock(self) -> None:
        self._is_locked = False

    def configure(self, baudrate: int = 100_000, polarity: int = 0, phase: int = 0) -> None:
        self.frequency = _PERIPHERAL_CLOCK_HZ // (-(-_PERIPHERAL_CLOCK_HZ // (2 * baudrate)) * 2)  # even dividers only
        self._mode = polarity * 2 + phase

    def write(self, data: bytes) -> None:
        self._transfer_bytes(data)

    def readinto(self, buffer: bytearray) -> None:
        self.write_readinto(bytes(len(buffer)), buffer)

    def write_readinto(self, data: bytes, buffer: bytearray) -> None:
        if len(data) != len(buffer):
            raise ValueError("buffer slices must be of equal length")
        buffer[:] = self._transfer_bytes(data) or bytes(len(buffer))

    def _transfer_bytes(self, data: bytes) -> bytes:
        if not self._is_locked:
            raise RuntimeError("Function requires lock")
        return self._board.transfer_bytes(self._bus, bytes(data), self.frequency, self._mode)


class PWMOut(_PinOwner):
    def __init__(self, pin: Pin, duty_cycle: int = 0, frequency: int = 500, variable_frequency: bool = False) -> None:
        super().__init__(pin)
        self._frequency, self._is_frequency_variable = frequency, variable_frequency
        self.duty_cycle = duty_cycle

    @property
    def duty_cycle(self) -> int:
        return self._board.duty_cycles[self._pin]

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        if not 0 <= duty <= 0xFFFF:
            raise ValueError("duty_cycle must be 0-65535")
        self._board.duty_cycles[self._pin] = int(duty)
        if duty and self._pin == BUZZER_PIN:
            self._board.tones.append(self._frequency)

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, frequency_hz: int) -> None:
        if not self._is_frequency_variable:
            raise AttributeError("PWM frequency not writable when variable_frequency is False on construction.")
        if frequency_hz <= 0:
            raise ValueError("Invalid frequency")
        self._frequency = frequency_hz


class AnalogIn(_PinOwner):
    @property
    def value(self) -> int:
        return min(0xFFFF, self._board.millivolts * 0x10000 // (3 * 3300)) if self._pin == VSYS_PIN else 0


class Event:
    def __init__(self, key_number: int, pressed: bool) -> None:
        self.key_number = key_number
        self.pressed = pressed


class Keys:
    """Samples the buttons once per `interval`, so a shorter press can be missed."""

    def __init__(self, pins: list[Pin], value_when_pressed: bool, interval: float = 0.02, max_events: int = 64) -> None:
        self._board = board = pins[0].board
        for pin in pins:
            board.claim_pin(pin.number)
        self._buttons = [BUTTON_PINS.index(pin.number) for pin in pins]
        self._is_inverted = value_when_pressed  # the buttons pull their pins low
        self._interval_us, self._max_events = int(interval * 1_000_000), max_events
        self._pressed_states = [False] * len(pins)
        self._queue: list[Event] = []
        self.events = board.keys = self
        self._scan_keys()

    def schedule_scan(self) -> None:
        self._board.clock.schedule_action(
            self._interval_us - self._board.clock.now_us % self._interval_us, self._scan_keys
        )

    def get(self) -> Event | None:
        if not self._queue:
            self._board.end_loop_iteration()
        return self._queue.pop(0) if self._queue else None

    def clear(self) -> None:
        self._queue.clear()

    def _scan_keys(self) -> None:
        if self._board.clock.now_us < self._board.stalled_until_us:
            self.schedule_scan()
            return
        for key_number, button in enumerate(self._buttons):
            is_pressed = self._board.button_states[button] and not self._is_inverted
            if is_pressed != self._pressed_states[key_number] and len(self._queue) < self._max_events:
                self._queue.append(Event(key_number, is_pressed))
            self._pressed_states[key_number] = is_pressed
