"""Owns the drivers, and implements the Peripherals protocol with them."""

import microcontroller
import watchdog
from micropython import const

from ..drivers.battery import Battery
from ..drivers.buttons import Buttons
from ..drivers.signals import Signals
from ..drivers.tag_reader import TagReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..drivers.display import Display
    from ..io.peripherals import CheckResult
    from ..storage.game_store import GameStore

_WATCHDOG_TIMEOUT_S = const(8)


class Hardware:
    store: GameStore | None = None  # for the storage check; the main loop sets it

    def __init__(self, display: Display) -> None:
        self.display = display
        self.buttons = Buttons()
        self.signals = Signals()
        self.battery = Battery()
        self.reader = TagReader()
        # The response times that the main loop measures, for `proctor doctor`.
        self.boot_ms = self.max_undo_ms = 0
        self.tap_durations_ms: list[int] = []
        assert microcontroller.watchdog
        self._watchdog = microcontroller.watchdog

    @property
    def has_reader_fault(self) -> bool:
        return bool(self.reader.fault_message)

    def start_watchdog(self) -> None:
        self._watchdog.timeout = _WATCHDOG_TIMEOUT_S
        self._watchdog.mode = watchdog.WatchDogMode.RESET

    def stop_watchdog(self) -> None:
        self._watchdog.mode = None

    def feed_watchdog(self) -> None:
        self._watchdog.feed()

    def write_tag(self, uid: bytes, payload: bytes) -> int:
        from ..drivers.tag_writer import write_tag

        return write_tag(self.reader, uid, payload)

    def set_led(self, red: int, green: int, blue: int) -> None:
        self.signals.set_led(red, green, blue)

    def set_tone(self, frequency_hz: int) -> None:
        self.signals.set_tone(frequency_hz)

    def stop_signal(self) -> None:
        self.signals.stop_signal()

    def describe_wiring(self, component: str, signal_names: Sequence[str]) -> str:
        from .hardware_checks import describe_wiring

        return describe_wiring(component, signal_names)

    def run_hardware_checks(self) -> list[CheckResult]:
        from .hardware_checks import check_battery, check_reader, check_storage

        assert self.store
        return [check_reader(self.reader), check_battery(self.battery), check_storage(self.store)]
