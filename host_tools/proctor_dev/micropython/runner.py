"""Replays a recorded session on MicroPython, the desktop interpreter that is closest to CircuitPython."""

import json
import os
import shutil
import subprocess
from array import array
from collections.abc import Callable, Sequence
from ctypes.util import find_library
from dataclasses import dataclass, field
from itertools import count, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from proctor.storage.journal import Journal
from proctor_dev.micropython.recorder import END, HardwareTrace, RecordingDevice
from proctor_host import journal_image
from proctor_host.errors import InputError
from proctor_host.simulator.drive import NVM_FILE

HEAP_TARGET_KIB = 512  # `make bench` reports the smallest sufficient heap against this
DEFAULT_HEAP_KIB = 736  # what an event with the referee's pages, the manual tools and USB needs, with a small margin
_HEAP_STEP_KIB = 8
_HARDWARE_STUBS_PATH = Path(__file__).with_name("hardware_stubs.py")
_DISPLAYIO_STUBS_PATH = Path(__file__).with_name("displayio_stubs.py")


class ReplayError(Exception):
    """The firmware exhausted the heap, raised an exception, or behaved differently than on CPython."""


@dataclass
class ReplayResult:
    journal: Journal = field(init=False)  # its state when MicroPython exited
    heap_samples: list[int] = field(
        default_factory=list
    )  # bytes allocated at each `RecordingDevice.request_heap_sample`
    screen_count: int = 0  # the number of screens drawn, each equal to CPython's


def find_micropython() -> str:
    """Return the path of the MicroPython executable."""
    executable = shutil.which(os.environ.get("MICROPYTHON", "micropython"))
    if not executable:
        raise InputError("MicroPython was not found. Install conda-forge's build, or set MICROPYTHON to its path")
    return executable


def replay_session(
    device: RecordingDevice,
    heap_kib: int = DEFAULT_HEAP_KIB,
    wrapper_command: Sequence[str] = (),
    after_each_run: Callable[[], object] = lambda: None,
    include_display: bool = False,
) -> ReplayResult:
    """Run each recorded script in a new interpreter, as a board does, and compare its screens with CPython's.

    `wrapper_command` is a prefix such as valgrind. With `include_display`, the display driver and its libraries
    run too; otherwise a stub replaces them.
    """
    result = ReplayResult()
    command = [*wrapper_command, find_micropython(), "-X", f"heapsize={heap_kib}K", str(_HARDWARE_STUBS_PATH)]
    zlib_name = find_library("z") or "libz.so.1"
    with TemporaryDirectory() as work_directory:
        drive, trace_path = Path(work_directory, "drive"), Path(work_directory, "trace")
        shutil.copytree(device.initial_drive, drive)
        shutil.copy(_DISPLAYIO_STUBS_PATH, drive)
        for trace in device.traces:
            arguments = [trace.script_name, str(trace_path), str(drive), zlib_name]
            if include_display and trace.script_name == "code.py":
                arguments.append(_DISPLAYIO_STUBS_PATH.name)
            trace_path.write_bytes(trace.words + array("I", [END]))
            process = subprocess.run([*command, *arguments], capture_output=True, text=True)
            _check_run(result, trace, process)
            after_each_run()
        result.journal = journal_image.open_image(
            (drive / journal_image.FILE_NAME).read_bytes(), (drive / NVM_FILE).read_bytes()
        )
    return result


def _check_run(result: ReplayResult, trace: HardwareTrace, process: subprocess.CompletedProcess[str]) -> None:
    """Add the output of `process` to `result`, or raise ReplayError if it differs from `trace`."""
    reports = [json.loads(line) for line in process.stdout.splitlines() if line.startswith('["') and line.endswith("]")]
    result.heap_samples += [value for kind, value in reports if kind == "heap"]
    screens = [json.dumps(value, sort_keys=True) for kind, value in reports if kind == "screen"]
    for number, (actual, expected) in enumerate(zip_longest(screens, trace.screens), 1):
        if actual != expected and (actual or not process.returncode):
            raise ReplayError(f"screen {number} differs.\nCPython:     {expected}\nMicroPython: {actual}")
    if process.returncode:
        raise ReplayError(
            f"{trace.script_name} exited with status {process.returncode} after {len(screens)} screens:\n"
            f"{process.stdout[-2000:]}{process.stderr}"
        )
    result.screen_count += len(screens)


def find_minimum_heap_kib(device: RecordingDevice) -> int:
    """Search linearly from the target. Fragmentation makes success non-monotonic, which rules out bisection."""

    def is_sufficient(heap_kib: int) -> bool:
        try:
            replay_session(device, heap_kib, include_display=True)
        except ReplayError as error:
            if "MemoryError" not in str(error):
                raise
            return False
        return True

    if is_sufficient(HEAP_TARGET_KIB):
        return next(
            size for size in count(HEAP_TARGET_KIB, -_HEAP_STEP_KIB) if not is_sufficient(size - _HEAP_STEP_KIB)
        )
    return next(size for size in count(HEAP_TARGET_KIB + _HEAP_STEP_KIB, _HEAP_STEP_KIB) if is_sufficient(size))
