"""Backups taken before a flash. A computer's writes rewrite the FAT, and a power cut then can corrupt the drive."""

import gzip
import hashlib
import io
import zlib
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from zipfile import BadZipFile, ZipFile

from proctor.storage import manifest

from .. import journal_image
from ..errors import InputError
from ..files import lock_file, write_atomically
from ..usb.ports import get_data_directory
from .drives import Drive
from .installer import has_usable_journal

_MAX_JOURNAL_BACKUPS = 20
_READ_ERRORS = (OSError, EOFError, ValueError, zlib.error, BadZipFile, InputError)


@dataclass
class Recovery:
    """What the backup of an unfinished flash can restore to a drive that has lost it."""

    journal_image: bytes | None = None
    persistent_files: dict[str, bytes] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


class BackupStore:
    """One drive's backups. Hold `acquire_lock()` from the first read to `mark_finished`."""

    def __init__(self, drive: Drive) -> None:
        self._drive_path = drive.path
        name = drive.uid or hashlib.sha256(bytes(drive.path.resolve())).hexdigest()[:16]
        self.directory = get_data_directory() / "backups" / name
        # These two exist only from the start of a flash to its end.
        self._journal_pointer = self.directory / "unfinished.txt"  # holds the name of the journal's backup
        self._persistent_archive = self.directory / "unfinished.zip"

    def acquire_lock(self) -> AbstractContextManager[None]:
        return lock_file(self._journal_pointer)

    def load_recovery(self) -> Recovery:
        """Only an unfinished flash's backup is used: no other matches the device's nvm, with the newest frames."""
        recovery = Recovery()
        if self._journal_pointer.exists() and not has_usable_journal(self._drive_path):
            path = self._journal_pointer
            try:
                path = path.with_name(path.read_text())
                image = gzip.decompress(path.read_bytes())
                journal_image.open_image(image)
                recovery.journal_image = image
            except _READ_ERRORS:
                recovery.warnings.append(f"The drive has lost its saved games, and the backup {path} is unreadable.")
        if self._persistent_archive.exists() and manifest.find_corrupt_file(f"{self._drive_path}/"):
            try:
                with ZipFile(self._persistent_archive) as archive:
                    recovery.persistent_files = {name: archive.read(name) for name in archive.namelist()}
            except _READ_ERRORS:
                recovery.warnings.append(
                    f"The backup {self._persistent_archive} is unreadable. Load your cards and event again."
                )
        return recovery

    def save_files(self, user_paths: Iterable[str], persistent_files: Mapping[str, bytes]) -> bool:
        """Back up the journal, the drive's `user_paths` and `persistent_files`. Return whether it had a journal."""
        timestamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
        for path in user_paths:
            write_atomically(self.directory / f"files-{timestamp}" / path, (self._drive_path / path).read_bytes())
        buffer = io.BytesIO()
        with ZipFile(buffer, "w") as archive:
            for path, data in persistent_files.items():
                archive.writestr(path, data)
        write_atomically(self._persistent_archive, buffer.getvalue())
        if not has_usable_journal(self._drive_path):
            return False
        backup = self.directory / f"games-{timestamp}.bin.gz"
        write_atomically(
            backup, gzip.compress((self._drive_path / journal_image.FILE_NAME).read_bytes(), compresslevel=1)
        )
        write_atomically(self._journal_pointer, backup.name.encode())
        return True

    def mark_finished(self) -> None:
        self._journal_pointer.unlink(missing_ok=True)
        self._persistent_archive.unlink(missing_ok=True)
        for expired_backup in sorted(self.directory.glob("games-*"))[:-_MAX_JOURNAL_BACKUPS]:
            expired_backup.unlink()
