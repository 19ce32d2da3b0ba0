"""The journal's file on modelled flash, for CPython, which has no FatFs."""

import os
from pathlib import Path

from .flash import BLOCK_SIZE, SECTOR_SIZE, Flash

_FILE_ADDRESS = 3 * SECTOR_SIZE  # clusters are not aligned to erase blocks


class FlashFile:
    """A file that holds `image`. Pass it to `Journal` as the drive, or return it from the firmware's `open`.

    If `mirror` is given, every change to the flash is copied to that host file, including torn blocks.
    """

    def __init__(self, flash: Flash, image: bytes, mirror: Path | None = None) -> None:
        self.flash = flash
        self._size = len(image)
        self._offset = 0
        self._mirror_path = mirror
        flash.memory[_FILE_ADDRESS : _FILE_ADDRESS + len(image)] = image
        flash.on_change = self._update_mirror

    def read_image(self) -> bytes:
        return bytes(self.flash.memory[_FILE_ADDRESS : _FILE_ADDRESS + self._size])

    def open(self, path: str, mode: str) -> FlashFile:
        return self

    def sync(self) -> None:
        self.flash.sync()

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._offset = offset + (0, self._offset, self._size)[whence]
        return self._offset

    def read(self, length: int) -> bytes:
        length = max(0, min(length, self._size - self._offset))
        sector, sector_offset = divmod(_FILE_ADDRESS + self._offset, SECTOR_SIZE)
        buffer = bytearray(sector_offset + length + -(sector_offset + length) % SECTOR_SIZE)
        self.flash.readblocks(sector, buffer)
        self._offset += length
        return bytes(buffer[sector_offset : sector_offset + length])

    def readinto(self, buffer: memoryview) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def write(self, data: bytes | memoryview) -> int:
        if self._offset % SECTOR_SIZE or len(data) % SECTOR_SIZE or self._offset + len(data) > self._size:
            raise OSError(f"a write of {len(data)} bytes at offset {self._offset} must cover whole sectors of the file")
        self.flash.writeblocks((_FILE_ADDRESS + self._offset) // SECTOR_SIZE, data)
        self._offset += len(data)
        return len(data)

    def _update_mirror(self, address: int) -> None:
        start, stop = max(address, _FILE_ADDRESS), min(address + BLOCK_SIZE, _FILE_ADDRESS + self._size)
        if self._mirror_path and start < stop:
            with self._mirror_path.open("r+b") as file:
                file.seek(start - _FILE_ADDRESS)
                file.write(self.flash.memory[start:stop])
