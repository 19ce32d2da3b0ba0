"""The hardware operations that pages may use. app/hardware.py implements them with the drivers."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Protocol

    class Peripherals(Protocol):
        @property
        def has_reader_fault(self) -> bool: ...

        def feed_watchdog(self) -> None:
            """A page that blocks the main loop for several seconds must call this."""

        def write_tag(self, uid: bytes, payload: bytes) -> int:
            """Write `payload` to the sticker `uid`. Return one of tag_format's WRITE_ results."""

        def set_led(self, red: int, green: int, blue: int) -> None:
            """Each level is from 0 to 255."""

        def set_tone(self, frequency_hz: int) -> None:
            """A `frequency_hz` of 0 is silence."""

        def stop_signal(self) -> None:
            """Turn the LED and the buzzer off."""

        def describe_wiring(self, component: str, signal_names: Sequence[str]) -> str:
            """Return the pin of each of `signal_names`. `component` is its name in the self-test, such as "LED"."""

        def run_hardware_checks(self) -> list["CheckResult"]:
            """Run the checks that need no user input."""


class CheckResult:
    """`is_passed` is None if the check could not decide. `message` is for the user."""

    def __init__(self, component: str, is_passed: bool | None, message: str) -> None:
        self.component = component
        self.is_passed = is_passed
        self.message = message

    def to_data(self) -> tuple[str, bool | None, str]:
        return self.component, self.is_passed, self.message
