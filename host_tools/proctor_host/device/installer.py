"""Copies a bundle to a drive, in an order that makes an interruption detectable and repairable."""

import os
import shutil
import sys
from binascii import crc32
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from proctor.storage import manifest
from proctor.storage.card_file import CardFile, CardFileError
from proctor.storage.journal.frame_log import JournalVersionError

from .. import journal_image
from ..errors import InputError

# Changes to the persistent files, by path: an organiser's own, which later flashes keep. None removes a file.
type PersistentFileChanges = Mapping[str, bytes | None]

CARD_FILE_NAME = "cards.bin"
_DRIVE_SIZE = 3 << 20
_CLUSTER_SIZE = 1024
_TEMPORARY_NAME = "proctor.tmp"
_MAX_ATOMIC_SIZE = 32 << 10  # a file up to this size is replaced atomically; a larger one is removed first
_RESERVED_SIZE = _MAX_ATOMIC_SIZE + (48 << 10)  # the temporary file, the FAT and the directories
_SYSTEM_PREFIXES = (".", "System Volume Information/", "boot_out.txt")


class ManifestEntry(NamedTuple):
    checksum: int
    size: int
    is_persistent: bool
    path: str

    @classmethod
    def from_data(cls, path: str, data: bytes, is_persistent: bool = False) -> ManifestEntry:
        return cls(crc32(data), len(data), is_persistent, path)


@dataclass
class InstallPlan:
    """The changes that a drive needs. Creating a plan changes nothing."""

    drive: Path
    entries: list[ManifestEntry]
    files_to_write: dict[str, bytes]
    paths_to_remove: list[str]
    persistent_files: dict[str, bytes]  # as they will be afterwards
    user_paths: list[str]  # files that no flash created
    corrupt_paths: list[str]  # persistent files that are dropped because they are corrupt or in an unsupported format

    @property
    def unchanged_count(self) -> int:
        return sum(entry.path not in self.files_to_write for entry in self.entries)

    @property
    def replaced_user_paths(self) -> list[str]:
        return [path for path in self.user_paths if path in self.files_to_write or path in self.paths_to_remove]


def compute_manifest(
    installed: Iterable[ManifestEntry], files: Mapping[str, bytes], changes: PersistentFileChanges
) -> list[ManifestEntry]:
    """Return the manifest after a flash. A persistent file stays until `changes` replaces or removes it."""
    entries = {path: ManifestEntry.from_data(path, data) for path, data in files.items()}
    entries |= {entry.path: entry for entry in installed if entry.is_persistent and entry.path not in changes}
    entries |= {path: ManifestEntry.from_data(path, data, True) for path, data in changes.items() if data is not None}
    return list(entries.values())


def require_drive_capacity(entries: Iterable[ManifestEntry]) -> None:
    required_size = _sum_allocated_sizes([journal_image.SIZE, *(entry.size for entry in entries)]) + _RESERVED_SIZE
    _require_space(required_size, _DRIVE_SIZE, "a device's drive", "Load fewer cards")


def _require_space(required_size: int, available_size: int, drive_name: str, advice: str) -> None:
    if required_size > available_size:
        raise InputError(
            f"this won't fit on {drive_name}: it needs {required_size >> 10} KiB, and "
            f"{max(available_size, 0) >> 10} KiB are available. Nothing was changed. {advice}"
        )


def _sum_allocated_sizes(sizes: Iterable[int]) -> int:
    return sum(size + -size % _CLUSTER_SIZE for size in sizes)


def has_usable_journal(drive: Path) -> bool:
    """Return False if the journal is missing or cannot be opened. Raise InputError if its format is newer."""
    try:
        journal_image.open_image((drive / journal_image.FILE_NAME).read_bytes())
    except FileNotFoundError:
        return False
    except InputError as error:
        if isinstance(error.__cause__, JournalVersionError):
            raise InputError(f"a newer Proctor wrote the saved games on {drive}. Update `proctor` first") from error
        return False
    return True


def _is_card_file_supported(drive: Path) -> bool:
    try:
        CardFile(str(drive / CARD_FILE_NAME)).close()
    except CardFileError:
        return False
    return True


def create_plan(
    drive: Path, files: Mapping[str, bytes], changes: PersistentFileChanges, journal_backup: bytes | None = None
) -> InstallPlan:
    """Compare `drive` with the bundle `files`. `journal_backup` is used if the drive has no usable journal."""
    file_sizes = {
        path.relative_to(drive).as_posix(): path.stat().st_size for path in drive.rglob("*") if path.is_file()
    }

    def is_installed(entry: ManifestEntry) -> bool:
        return file_sizes.get(entry.path) == entry.size and crc32((drive / entry.path).read_bytes()) == entry.checksum

    installed: list[ManifestEntry] = []
    with suppress(OSError, ValueError):
        installed.extend(map(ManifestEntry._make, manifest.read_manifest(f"{drive}/")))
    corrupt_paths = [
        entry.path
        for entry in installed
        if entry.is_persistent and entry.path not in changes
        if not is_installed(entry) or (entry.path == CARD_FILE_NAME and not _is_card_file_supported(drive))
    ]
    entries = compute_manifest([entry for entry in installed if entry.path not in corrupt_paths], files, changes)
    require_drive_capacity(entries)
    persistent_files = {
        entry.path: (changes[entry.path] or b"") if entry.path in changes else (drive / entry.path).read_bytes()
        for entry in entries
        if entry.is_persistent
    }

    files_to_write = {}
    if not has_usable_journal(drive):
        files_to_write[journal_image.FILE_NAME] = journal_backup or journal_image.create_blank_image()
    manifest_data = manifest.encode_manifest(entries)
    if not is_installed(ManifestEntry.from_data(manifest.FILE_NAME, manifest_data)):
        # Written before the files, so that the device detects an interruption.
        files_to_write[manifest.FILE_NAME] = manifest_data
    contents = {**files, **persistent_files}
    files_to_write |= {entry.path: contents[entry.path] for entry in entries if not is_installed(entry)}

    required_paths = {entry.path for entry in entries} | {journal_image.FILE_NAME, manifest.FILE_NAME}
    managed_paths = {entry.path for entry in installed} | {_TEMPORARY_NAME, manifest.FILE_NAME}
    managed_paths |= {path for path in file_sizes if path.startswith("lib/proctor/")}
    # A board prefers x.py to x.mpy, so another copy of a library could shadow the bundled one.
    shadowing_paths = {path.rpartition(".")[0] + suffix for path in files if "/" in path for suffix in (".py", ".mpy")}
    paths_to_remove = sorted((managed_paths | shadowing_paths) & file_sizes.keys() - required_paths)
    if journal_image.FILE_NAME not in files_to_write:
        managed_paths.add(journal_image.FILE_NAME)
    user_paths = sorted(path for path in file_sizes.keys() - managed_paths if not path.startswith(_SYSTEM_PREFIXES))

    plan = InstallPlan(drive, entries, files_to_write, paths_to_remove, persistent_files, user_paths, corrupt_paths)
    if files_to_write:
        _require_free_space(plan, file_sizes)
    return plan


def _require_free_space(plan: InstallPlan, file_sizes: Mapping[str, int]) -> None:
    free_size = shutil.disk_usage(plan.drive).free
    if not _is_mount_point(plan.drive):  # a plain directory represents the reference board's drive
        free_size = min(free_size, _DRIVE_SIZE - _sum_allocated_sizes(file_sizes.values()))
    released_size = _sum_allocated_sizes(
        file_sizes.get(path, 0) for path in [*plan.files_to_write, *plan.paths_to_remove]
    )
    required_size = _sum_allocated_sizes(map(len, plan.files_to_write.values())) - released_size + _RESERVED_SIZE
    _require_space(required_size, free_size, str(plan.drive), "Delete other files from it, or load fewer cards")


def execute_plan(plan: InstallPlan, on_progress: Callable[[int], object] = lambda _: None) -> None:
    """Apply `plan` and verify the drive as the device will. `on_progress` gets the size of each file written."""

    def write_files(paths: Iterable[str]) -> None:
        for path in paths:
            _replace_file(plan.drive, path, plan.files_to_write[path])
            on_progress(len(plan.files_to_write[path]))

    # The journal is written before any removal fragments the free space.
    write_files(path for path in plan.files_to_write if path == journal_image.FILE_NAME)
    for path in plan.paths_to_remove:
        (plan.drive / path).unlink(missing_ok=True)
        with suppress(OSError):  # the directory is not empty
            os.removedirs((plan.drive / path).parent)
    write_files(path for path in plan.files_to_write if path != journal_image.FILE_NAME)
    if _is_mount_point(plan.drive) and sys.platform != "win32":  # Windows does not cache writes to a removable drive
        os.sync()
    if corrupt_path := manifest.find_corrupt_file(f"{plan.drive}/"):
        raise InputError(f"{plan.drive / corrupt_path} did not copy correctly. Flash again")


def _replace_file(drive: Path, path: str, data: bytes) -> None:
    """The temporary name is fixed, so that the next flash reclaims the space of an interrupted copy."""
    target, temporary_path = drive / path, drive / _TEMPORARY_NAME
    if len(data) > _MAX_ATOMIC_SIZE:
        target.unlink(missing_ok=True)
    temporary_path.write_bytes(data)
    _sync_file(drive, temporary_path)
    if temporary_path.read_bytes() != data:
        raise InputError(f"{target} did not copy correctly. Flash again")
    target.parent.mkdir(parents=True, exist_ok=True)
    temporary_path.replace(target)
    target.with_name(f"._{target.name}").unlink(missing_ok=True)  # macOS adds 4 KiB of metadata for every file
    _sync_file(drive, target)  # on FAT this also flushes the directory entry


def _sync_file(drive: Path, path: Path) -> None:
    if _is_mount_point(drive):
        with path.open("r+b") as file:
            os.fsync(file.fileno())


def _is_mount_point(drive: Path) -> bool:
    return os.path.ismount(drive.resolve())


def install_bundle(drive: Path, files: Mapping[str, bytes], changes: PersistentFileChanges | None = None) -> None:
    """Install a bundle on a simulated device's drive, with no backup."""
    execute_plan(create_plan(drive, files, changes or {}))
