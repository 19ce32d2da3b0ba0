"""`make bench`: prints each metric with its target, and writes build/bench.json."""

import json
import platform
import secrets
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from proctor_dev.benchmarks.reader_latency import measure_reader_latency
from proctor_dev.generators.games import build_full_library
from proctor_dev.micropython.runner import HEAP_TARGET_KIB
from proctor_host.errors import InputError

from .command_times import INPUT_SIZES, CommandTimes, measure_command_times
from .device_model import measure_device
from .input_counts import measure_input_counts
from .replay_throughput import measure_replay_throughput

REPORT_PATH = Path("build/bench.json")
MINIMUM_TARGETS = {"reader_speedup": 2.5}
MAXIMUM_TARGETS = {
    "tap_p99_ms": 80,
    "heap_kib": HEAP_TARGET_KIB,
    "resume_s": 8,
    "splash_s": 3,
    "undo_ms": 80,
    "presses_per_turn": 3,
    "taps_per_card": 1,
}


def find_missed_targets(metrics: dict[str, float]) -> list[str]:
    below_minimum = [name for name, minimum in MINIMUM_TARGETS.items() if metrics[name] < minimum]
    return below_minimum + [name for name, maximum in MAXIMUM_TARGETS.items() if metrics[name] > maximum]


def _build_metrics_table(metrics: dict[str, float]) -> Table:
    table = Table("Metric", "Value", "Target", "", box=None)
    targets = {name: f"{minimum} or more" for name, minimum in MINIMUM_TARGETS.items()}
    targets |= {name: f"{maximum} or less" for name, maximum in MAXIMUM_TARGETS.items()}
    missed_targets = find_missed_targets(metrics)
    for name, value in metrics.items():
        status = "MISSED" if name in missed_targets else "met" if name in targets else ""
        table.add_row(name, f"{value:,.{2 if value < 100 else 0}f}", targets.get(name, ""), status)
    return table


def _build_command_table(command_times: CommandTimes) -> Table:
    table = Table("Seconds", *INPUT_SIZES, box=None)
    for name, seconds in sorted(command_times.items()):
        table.add_row(name, *(f"{seconds[size]:.2f}" if size in seconds else "" for size in INPUT_SIZES))
    return table


def main(seed: Annotated[int | None, typer.Option(help="Repeat an earlier run. Default: random.")] = None) -> None:
    """Run every benchmark. This takes several minutes."""
    seed = secrets.randbelow(1 << 30) if seed is None else seed
    console = Console(highlight=False)
    console.print(f"Seed {seed}. Times on the board are modelled, not measured.")
    with TemporaryDirectory() as work_directory, console.status("Reader latency") as status:
        metrics = {"reader_speedup": measure_reader_latency().reader_speedup}
        status.update("Games on MicroPython, under callgrind")
        metrics |= measure_device(build_full_library(Path(work_directory), seed), seed)
        status.update("Replay throughput and input counts")
        metrics |= measure_replay_throughput(seed) | measure_input_counts(seed)
        console.print(_build_metrics_table(metrics))
        status.update("Command times")
        command_times = measure_command_times(Path(work_directory), seed)
    console.print(_build_command_table(command_times))
    report = {name: round(value, 3) for name, value in metrics.items()} | {
        "missed": find_missed_targets(metrics),
        "commands_s": command_times,
        "seed": seed,
        "python": platform.python_version(),
    }
    REPORT_PATH.parent.mkdir(exist_ok=True)
    REPORT_PATH.write_text(json.dumps(report, indent=2) + "\n")
    console.print(f"Wrote {REPORT_PATH}")


if __name__ == "__main__":
    try:
        typer.run(main)
    except InputError as error:
        raise SystemExit(str(error)) from None
