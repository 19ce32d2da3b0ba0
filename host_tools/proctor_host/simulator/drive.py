"""The CIRCUITPY drive, backed by a host directory. The journal file and nvm use the flash model."""

import errno
import io
from collections.abc import Buffer, Callable
from pathlib import Path
from types import SimpleNamespace

from .flash import BLOCK_SIZE, READ_SECTOR_MS, SECTOR_SIZE, Flash
from .flash_file import FlashFile

NVM_FILE = ".nvm"  # absent from a real drive; it makes the directory a complete snapshot of the device


class Drive:
    def __init__(self, directory: Path, advance_ms: Callable[[float], object], is_writable: Callable[[], bool]) -> None:
        """`advance_ms` is called with the duration of each flash operation, in milliseconds."""
        self.directory = directory
        self.flash = Flash(advance_ms)
        self._is_writable = is_writable
        if (directory / NVM_FILE).exists():
            self.flash.memory[-BLOCK_SIZE:] = (
                (directory / NVM_FILE).read_bytes()[:BLOCK_SIZE].ljust(BLOCK_SIZE, b"\xff")
            )
        self._saved_nvm = self.flash.memory[-BLOCK_SIZE:]

    def open(self, name: str, mode: str = "r") -> io.BytesIO | io.TextIOWrapper | FlashFile:
        path = self._resolve_path(name)
        if mode in ("r", "rb"):
            file = _TimedReader(path.read_bytes(), self.flash.advance_ms)
            return file if mode == "rb" else io.TextIOWrapper(file, encoding="utf-8", newline="")
        if not self._is_writable():
            raise OSError(errno.EROFS, "Read-only filesystem")
        if mode != "r+b":
            raise NotImplementedError(f"cannot open {name!r} with mode {mode!r}: the only modelled write mode is 'r+b'")
        return FlashFile(self.flash, path.read_bytes(), mirror=path)

    def create_os_module(self) -> SimpleNamespace:
        return SimpleNamespace(stat=lambda name: tuple(self._resolve_path(name).stat()), sync=self.flash.sync)

    def _resolve_path(self, name: str) -> Path:
        return self.directory / name.lstrip("/")

    def save_nvm(self) -> None:
        nvm = self.flash.memory[-BLOCK_SIZE:]
        if nvm != self._saved_nvm and self.directory.is_dir():
            (self.directory / NVM_FILE).write_bytes(nvm)
            self._saved_nvm = nvm


class _TimedReader(io.BytesIO):
    def __init__(self, data: bytes, advance_ms: Callable[[float], object]) -> None:
        super().__init__(data)
        self._advance_ms = advance_ms

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self._advance_ms(READ_SECTOR_MS * -(-len(data) // SECTOR_SIZE))
        return data

    def readinto(self, buffer: Buffer) -> int:
        byte_count = super().readinto(buffer)
        self._advance_ms(READ_SECTOR_MS * -(-byte_count // SECTOR_SIZE))
        return byte_count
