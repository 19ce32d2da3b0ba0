"""`proctor doctor`."""

import sys
from dataclasses import asdict, dataclass
from typing import Annotated

import typer

from ..device.diagnostics import CheckResult, DeviceReport, diagnose_device
from ..errors import escape_control_characters
from ..usb.connection import Connection, DeviceError, require_ports
from ..usb.ports import PortsOption
from .options import JsonFlag, print_json

app = typer.Typer(add_completion=False)


@dataclass(frozen=True)
class _FigureFormat:
    label: str
    unit: str = ""
    missing_advice: str = ""


_STATUS_LABELS = {True: "ok", False: "FAIL", None: "-"}
_FIGURE_FORMATS = {
    "tag_read_ms": _FigureFormat("Tag read, median", "ms", "rest a sticker on the reader between games"),
    "tap_p99_ms": _FigureFormat("Tap to verdict, 99th percentile", "ms", "tap some cards first"),
    "taps": _FigureFormat("Taps timed"),
    "undo_ms": _FigureFormat("Slowest undo", "ms", "press Undo in a game first"),
    "resume_s": _FigureFormat("Power-on to ready", "s"),
    "free_heap_kib": _FigureFormat("Free heap", "KiB", "the simulator has no heap"),
}


@app.command("doctor")
def diagnose_devices(
    port: PortsOption = None,
    guided: Annotated[
        bool | None,
        typer.Option(
            "--guided/--quick",
            help="Also run the tests that need a person to look, listen and press.",
            show_default="guided at a terminal",
        ),
    ] = None,
    measure: Annotated[bool, typer.Option("--measure", help="Report the device's speed and free heap.")] = False,
    json: JsonFlag = False,
) -> None:
    """Test every attached device, and name the wiring to check. The exit status is 1 if a test fails."""
    if guided is None:
        guided = sys.stdin.isatty() and not (json or measure)
    ports = require_ports(port)
    reports = []
    for target in ports:
        try:
            with Connection(target) as connection:
                reports.append(diagnose_device(connection, guided, measure))
        except DeviceError as error:
            if len(ports) == 1:
                raise
            reports.append(DeviceReport(target.name, [CheckResult("USB", False, str(error))]))
    passed = all(check.passed is not False for report in reports for check in report.checks)
    if json:
        print_json({"passed": passed, "devices": [asdict(report) for report in reports]})
    else:
        print(escape_control_characters("\n\n".join(map(_format_report, reports))))
    raise typer.Exit(0 if passed else 1)


def _format_report(report: DeviceReport) -> str:
    lines = [report.name + (f": Proctor {report.version}, board {report.uid}" if report.uid else "")]
    lines += [f"  {_STATUS_LABELS[check.passed]:5}{check.part:9}{check.detail}" for check in report.checks]
    for key, value in report.figures.items():
        figure = _FIGURE_FORMATS[key]
        text = f"not measured: {figure.missing_advice}" if value is None else f"{value} {figure.unit}".rstrip()
        lines.append(f"  {figure.label:33}{text}")
    if report.crash:
        lines += ["  Last crash:", *(f"    {line}" for line in report.crash.splitlines())]
    return "\n".join(lines)
