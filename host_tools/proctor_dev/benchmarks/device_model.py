"""Modelled latency and heap use of the board: simulated I/O time plus MicroPython's instruction count."""

import shutil
from collections import defaultdict
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

from proctor.engine.model.rulesets import RULESET_NAMES
from proctor.io.events import A
from proctor_dev.generators import games
from proctor_dev.micropython.recorder import RecordingDevice
from proctor_dev.micropython.runner import HEAP_TARGET_KIB, find_minimum_heap_kib, replay_session
from proctor_host.cards import Library
from proctor_host.errors import InputError
from proctor_host.records.random_games import RandomGame

_INSTRUCTIONS_PER_MS = 150_000 / 2  # 150 MHz, two cycles per instruction
_GAME_COUNT = 6
_TURN_COUNT = 30
_UNDO_COUNT = 5  # the first presses may only cancel the taps of an incomplete action


def measure_device(library: Library, seed: int) -> dict[str, float]:
    device = _record_session(library, seed)
    heap_kib = find_minimum_heap_kib(device)
    *_, play_run, boot_run, resume_run = _model_span_times(device, max(heap_kib, HEAP_TARGET_KIB))
    tap_times_ms = sorted(play_run["tap"])
    splash_ms = boot_run["boot"][0] + resume_run["splash"][0]
    return {
        "tap_p99_ms": tap_times_ms[ceil(0.99 * len(tap_times_ms)) - 1],
        "tap_median_ms": tap_times_ms[len(tap_times_ms) // 2],
        "heap_kib": heap_kib,
        "resume_s": (splash_ms + resume_run["start"][0]) / 1000,
        "splash_s": splash_ms / 1000,
        "undo_ms": max(resume_run["Undo"]),
    }


def _record_session(library: Library, seed: int) -> RecordingDevice:
    """Play several games, restart during the last one, and undo some of its actions."""
    device = RecordingDevice(library)
    device.power_on()
    for index in range(_GAME_COUNT):
        decks = games.generate_decks(library, seed + index) if index % 2 else None
        games.play_game(
            device,
            RandomGame(library, RULESET_NAMES[index % len(RULESET_NAMES)], seed + index, decks).play_game(_TURN_COUNT),
        )
        games.leave_game(device)
    games.play_game(device, games.generate_unfinished_game(library, seed, _TURN_COUNT))
    device.power_off()
    device.power_on()
    for _ in range(_UNDO_COUNT):
        device.press(A)
        device.wait(games.INPUT_PAUSE_MS)
    return device


def _model_span_times(device: RecordingDevice, heap_kib: int) -> list[dict[str, list[float]]]:
    """Return, for each script run, the modelled durations in milliseconds by span label."""
    results = []
    for trace, instruction_counts in zip(device.traces, _count_instructions(device, heap_kib), strict=True):
        times_by_label = defaultdict(list)
        # The first count covers the stubs' initialisation, and the last covers everything after the last span.
        for span, instruction_count in zip(trace.spans, instruction_counts[1:-1], strict=True):
            times_by_label[span.label].append(span.io_ms + instruction_count / _INSTRUCTIONS_PER_MS)
        results.append(dict(times_by_label))
    return results


def _count_instructions(device: RecordingDevice, heap_kib: int) -> list[list[int]]:
    """Return, for each script run, callgrind's instruction count between consecutive span boundaries."""
    valgrind = shutil.which("valgrind")
    if not valgrind:
        raise InputError("valgrind was not found on the PATH. It is required to count the firmware's instructions")
    counts_by_run = []
    with TemporaryDirectory() as work_directory:
        output_path = Path(work_directory, "callgrind.out")
        wrapper_command = [
            *(valgrind, "--quiet", "--tool=callgrind", "--dump-before=unsetenv", "--combine-dumps=yes"),
            *("--dump-line=no", f"--callgrind-out-file={output_path}"),
        ]

        def read_counts() -> None:
            with output_path.open() as file:
                counts_by_run.append([int(line.split()[1]) for line in file if line.startswith("totals:")])

        replay_session(device, heap_kib, wrapper_command, read_counts, include_display=True)
    return counts_by_run
