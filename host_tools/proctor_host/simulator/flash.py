"""The RP2's flash as CircuitPython drives it: a drive behind a one-block write cache, and nvm.

It also runs on MicroPython, as the block device under `vfs.VfsFat`, so it imports nothing that MicroPython lacks.
"""

import random

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SECTOR_SIZE = 512
PAGE_SIZE = 256  # bytes per program operation
BLOCK_SIZE = 4096  # bytes per erase operation
DRIVE_SIZE = 3 * 1024 * 1024

# Typical figures for serial NOR flash; assumed, not measured.
ERASE_MS = 45.0
PAGE_MS = 0.4
READ_SECTOR_MS = 0.03

_ERASED_BLOCK = b"\xff" * BLOCK_SIZE
_IOCTL_SYNC, _IOCTL_SECTOR_COUNT, _IOCTL_SECTOR_SIZE = 3, 4, 5


class PowerCut(BaseException):
    """Derives from BaseException, so that the firmware's `except Exception` handlers cannot catch it."""


class Flash:
    """NOR flash. `advance_ms` is called with the duration of each operation, in milliseconds."""

    def __init__(self, advance_ms: Callable[[float], object] = lambda ms: None, size: int = DRIVE_SIZE) -> None:
        self.advance_ms = advance_ms
        self.size = size
        self.memory = bytearray(_ERASED_BLOCK * (size // BLOCK_SIZE + 1))  # the drive, then nvm
        self.nvm = Nvm(self)
        self.erase_counts: dict[int, int] = {}  # erase count by block address
        self.operation_count = 0  # total count of erase and program operations
        self.on_change: Callable[[int], object] = lambda address: None
        self.powered = True
        self._cut_operation_index = -1
        self._cached_address = -1
        self._cache = bytearray(BLOCK_SIZE)

    def cut_after(self, operations: int) -> None:
        """Complete `operations` more erase or program operations, then cut the power during the next."""
        self._cut_operation_index = self.operation_count + operations

    def power_off(self) -> None:
        self.powered = False
        self._cached_address = self._cut_operation_index = -1

    def power_on(self) -> None:
        self.powered = True

    def erase_block(self, address: int) -> None:
        self.erase_counts[address] = self.erase_counts.get(address, 0) + 1
        self._write_memory(address, _ERASED_BLOCK, BLOCK_SIZE, ERASE_MS)

    def program_bytes(self, address: int, data: bytes | bytearray) -> None:
        """Write `data` at `address`. Programming can only clear bits."""
        old = self.memory[address : address + len(data)]
        if old != _ERASED_BLOCK[: len(data)]:
            data = bytes(old_byte & new_byte for old_byte, new_byte in zip(old, data))  # noqa: B905
        page_count = (address % PAGE_SIZE + len(data) + PAGE_SIZE - 1) // PAGE_SIZE
        self._write_memory(address, data, PAGE_SIZE, page_count * PAGE_MS)

    def _write_memory(self, address: int, data: bytes | bytearray, unit_size: int, ms: float) -> None:
        if not self.powered:
            raise PowerCut
        is_interrupted = self.operation_count == self._cut_operation_index
        self.operation_count += 1
        if is_interrupted:
            data = _tear_write(self.memory[address : address + len(data)], data, unit_size)
            self.power_off()
        self.memory[address : address + len(data)] = data
        self.on_change(address - address % BLOCK_SIZE)
        if is_interrupted:
            raise PowerCut
        self.advance_ms(ms)

    def sync(self) -> None:
        if self._cached_address >= 0:
            address, self._cached_address = self._cached_address, -1
            self.erase_block(address)
            self.program_bytes(address, self._cache)

    def readblocks(self, sector: int, buffer: bytearray | memoryview) -> None:
        self.sync()  # CircuitPython never reads from its cache: every read flushes it
        buffer[:] = memoryview(self.memory)[sector * SECTOR_SIZE : sector * SECTOR_SIZE + len(buffer)]
        self.advance_ms(READ_SECTOR_MS * len(buffer) / SECTOR_SIZE)

    def writeblocks(self, sector: int, buffer: bytes | bytearray | memoryview) -> None:
        if not self.powered:
            raise PowerCut
        for buffer_offset in range(0, len(buffer), SECTOR_SIZE):
            offset = (sector * SECTOR_SIZE + buffer_offset) % BLOCK_SIZE
            address = sector * SECTOR_SIZE + buffer_offset - offset
            if address != self._cached_address:
                self.sync()
                self._cache[:] = self.memory[address : address + BLOCK_SIZE]
                self._cached_address = address
            self._cache[offset : offset + SECTOR_SIZE] = buffer[buffer_offset : buffer_offset + SECTOR_SIZE]

    def ioctl(self, operation: int, argument: int) -> int:
        if operation == _IOCTL_SYNC:
            self.sync()
        return {_IOCTL_SECTOR_COUNT: self.size // SECTOR_SIZE, _IOCTL_SECTOR_SIZE: SECTOR_SIZE}.get(operation, 0)


class Nvm:
    """`microcontroller.nvm`: a write to erased bytes programs them in place; any other erases the block first."""

    def __init__(self, flash: Flash) -> None:
        self._flash = flash

    def __len__(self) -> int:
        return BLOCK_SIZE

    def __getitem__(self, index: slice) -> bytearray:
        flash = self._flash
        start, stop, _ = index.indices(BLOCK_SIZE)
        return flash.memory[flash.size + start : flash.size + stop]

    def __setitem__(self, index: slice, data: bytes | bytearray | memoryview) -> None:
        flash = self._flash
        start, stop, _ = index.indices(BLOCK_SIZE)
        data = bytes(data)
        if stop - start != len(data):
            raise ValueError("Slice and value different lengths.")
        if self[index] == _ERASED_BLOCK[: len(data)]:
            flash.program_bytes(flash.size + start, data)
        else:
            block = flash.memory[flash.size :]
            block[start:stop] = data
            flash.erase_block(flash.size)
            flash.program_bytes(flash.size, block)


def _tear_write(old: bytearray, new: bytes | bytearray, unit_size: int) -> bytearray:
    """Return the result of an interrupted write: `old`, `new`, or a prefix of `new` and one partly written unit."""
    outcome = random.randrange(8)
    if outcome < 2:
        return bytearray(new) if outcome else old
    written_count = 0 if outcome == 2 else random.randrange(len(new))
    old[:written_count] = new[:written_count]
    for index in range(
        written_count, min(written_count + unit_size, len(new)), 1 if outcome < 5 else random.randrange(2, 400)
    ):
        old[index] ^= (old[index] ^ new[index]) & random.getrandbits(8)
    return old
