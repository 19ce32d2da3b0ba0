"""Checks the journal's layout on the board's own drive, which the RP2350 maps into memory."""

import memorymap

from ..storage.fat_layout import is_file_fragmented

_DRIVE_ADDRESS = 0x10100000  # after CircuitPython's 1,020 KiB of firmware and 4 KiB of nvm


def _read_drive(offset: int, size: int) -> bytes:
    return bytes(memorymap.AddressRange(start=_DRIVE_ADDRESS + offset, length=size)[0:size])


def is_journal_fragmented() -> bool:
    """If so, games.bin shares erase blocks with other files, and a power cut during a save could corrupt them."""
    try:
        return is_file_fragmented(_read_drive, b"GAMES   BIN")
    except ValueError:  # this CircuitPython does not allow the address range
        return False
