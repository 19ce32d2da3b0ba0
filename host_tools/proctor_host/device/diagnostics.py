"""Runs the checks and measurements of `proctor doctor` on one device."""

import math
import statistics
import time
from dataclasses import dataclass, field

from ..usb.connection import POLL_INTERVAL_SECONDS, Connection, DeviceError, NoResponseError
from .terminal import print_notice

_TAG_READ_COUNT = 11
_GUIDED_PARTS = ("Display", "Buttons", "Buzzer")


@dataclass
class CheckResult:
    part: str
    passed: bool | None  # None if the check could not be made
    detail: str


@dataclass
class DeviceReport:
    """The fields are the keys of `doctor --json`."""

    name: str
    checks: list[CheckResult]
    uid: str = ""
    version: str = ""
    crash: str = ""
    figures: dict[str, float | None] = field(default_factory=dict)


def diagnose_device(connection: Connection, guided: bool, measure: bool) -> DeviceReport:
    status = connection.status
    report = DeviceReport(connection.port.name, [], connection.uid, status["version"])
    if status["drive_mode"]:
        report.checks = [CheckResult("Firmware", False, "It is in drive mode. Press a button, or run `proctor flash`.")]
        return report
    if guided and not status["playing"]:
        report.checks = _run_self_test(connection)
    if not report.checks:
        advice = "Finish the game, then add --guided." if status["playing"] else "Add --guided."
        report.checks = [CheckResult(*row) for row in connection.ask("doctor.check")]
        report.checks += [CheckResult(part, None, f"Needs a person. {advice}") for part in _GUIDED_PARTS]
    report.crash = connection.ask("doctor.crash")
    if measure:
        try:
            report.figures = _measure_performance(connection)
        except NoResponseError:
            raise
        except DeviceError as error:  # during a game, the figures depend on hidden cards
            report.checks.append(CheckResult("Timings", None, str(error)))
    return report


def _run_self_test(connection: Connection) -> list[CheckResult]:
    """Return the results, or [] if the test is cancelled. Prompts are echoed in case the display is faulty."""
    print_notice(
        f"{connection.port.name}: follow the self-test on the device. B (bottom left) is yes, Y (bottom right) is no."
    )
    connection.ask("doctor.begin")
    previous_prompt = ""
    while isinstance(reply := connection.ask("doctor.follow"), str):
        if reply != previous_prompt:
            print_notice(previous_prompt := reply)
        time.sleep(POLL_INTERVAL_SECONDS)
    return [CheckResult(*row) for row in reply or ()]


def _measure_performance(connection: Connection) -> dict[str, float | None]:
    timings = connection.ask("doctor.timings")
    tap_times_ms = sorted(timings["tap_ms"])
    return {
        "tag_read_ms": _measure_tag_read_ms(connection),
        "tap_p99_ms": tap_times_ms[math.ceil(len(tap_times_ms) * 0.99) - 1] if tap_times_ms else None,
        "taps": len(tap_times_ms),
        "undo_ms": timings["undo_ms"] or None,
        "resume_s": timings["boot_ms"] / 1000,
        "free_heap_kib": timings["free_bytes"] // 1024 or None,
    }


def _measure_tag_read_ms(connection: Connection) -> float | None:
    durations_us: list[int] = []
    try:
        while len(durations_us) < _TAG_READ_COUNT and (duration_us := connection.ask("doctor.read_tag")):
            durations_us.append(duration_us)
    except DeviceError:  # a game is in progress, or the reader has a fault that its own check reports
        return None
    return round(statistics.median(durations_us) / 1000, 1) if durations_us else None
