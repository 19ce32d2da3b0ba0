"""Discovery of CIRCUITPY drives. CircuitPython writes boot_out.txt on each, whatever the volume's label."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proctor.storage import manifest

from ..errors import InputError

BOOT_OUTPUT_NAME = "boot_out.txt"
_MIN_VERSION = "10.0.1"  # the first in which boot.py can open the journal for writing


@dataclass(frozen=True)
class Drive:
    path: Path
    uid: str
    board_id: str
    circuitpython_version: str
    has_fragmented_journal: bool  # as the firmware reported at its last start

    @property
    def is_proctor(self) -> bool:
        """Any other board could be a keyboard, for example, and is flashed only with --drive."""
        return (self.path / manifest.FILE_NAME).exists() or bool(re.search("rp2350_plus|pico_?2", self.board_id))

    def require_supported_version(self) -> None:
        if self.circuitpython_version and _parse_version(self.circuitpython_version) < _parse_version(_MIN_VERSION):
            raise InputError(
                f"{self.path} runs CircuitPython {self.circuitpython_version}, which is too old. "
                f"Install CircuitPython {_MIN_VERSION} or later. Nothing was changed"
            )


def open_drive(path: Path) -> Drive:
    if not path.is_dir():
        raise InputError(f"{path} is not a directory. Name the board's CIRCUITPY drive")
    text = ""
    with suppress(FileNotFoundError), (path / BOOT_OUTPUT_NAME).open(encoding="utf-8", errors="replace") as file:
        text = file.read(4096)
    if "CircuitPython" not in text:
        raise InputError(f"{path} is not a CIRCUITPY drive: it has no {BOOT_OUTPUT_NAME} from CircuitPython")
    return Drive(
        path,
        uid=_extract_field(r"UID: *([0-9A-Fa-f]+)", text).upper(),
        board_id=_extract_field(r"Board ID: *(\S+)", text),
        circuitpython_version=_extract_field(r"CircuitPython (\d+(?:\.\d+)*)", text),
        has_fragmented_journal=manifest.FRAGMENTED_MESSAGE in text,
    )


def _extract_field(pattern: str, text: str) -> str:
    match = re.search(pattern, text)
    return match[1] if match else ""


def _parse_version(version: str) -> list[int]:
    return [int(number) for number in version.split(".")]


def find_drives() -> list[Drive]:
    """Return every mounted CIRCUITPY drive, on Linux, macOS or Windows."""
    import psutil

    drives = []
    for partition in psutil.disk_partitions():
        with suppress(InputError, OSError):
            drives.append(open_drive(Path(partition.mountpoint)))
    return drives
