"""An unbounded stream of checksummed frames that survives a power cut at any moment.

New frames are appended to nvm, which needs no erase. `FrameLog.flush_to_ring` moves them to a ring buffer in the
journal's file. docs/formats.md specifies the layout and the write order.
"""

import struct
from binascii import crc32

from .state import BEGIN, ENTRY, SKIP, JournalState

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Protocol

    # A leading __ marks a positional-only parameter: CircuitPython cannot parse `/`.
    class JournalFile(Protocol):
        def seek(self, __offset: int, __whence: int = 0) -> int: ...
        def read(self, __size: int) -> bytes: ...
        def readinto(self, __buffer: memoryview) -> object: ...
        def write(self, __data: bytes | memoryview) -> object: ...

    class Nvm(Protocol):
        def __getitem__(self, span: slice[int, int, None]) -> bytes | bytearray: ...
        def __setitem__(self, span: slice[int, int, None], data: bytes | memoryview) -> None: ...


MAGIC = b"PROCTORJ"
VERSION = 1
LABEL_FORMAT = "<8sHII"  # magic, version, file size, identity
_LABEL_SIZE = 22

SECTOR_SIZE = 512
BLOCK_SIZE = 4096  # the flash erase unit; a file's alignment to it is unknown
# Two checkpoints of up to three blocks, with a guard block on either side.
CHECKPOINT_OFFSETS = BLOCK_SIZE, 5 * BLOCK_SIZE
RING_OFFSET = 9 * BLOCK_SIZE
FRAME_HEADER_SIZE = 7  # checksum, kind, payload size
MAX_PAYLOAD_SIZE = BLOCK_SIZE - FRAME_HEADER_SIZE
_COMMIT_MARKER_SIZE = 4
_NOMINAL_ENTRY_SIZE = 150


class JournalUnusableError(Exception):
    """The file is not a journal that this firmware can open, or a requested frame is corrupt."""


class JournalVersionError(JournalUnusableError):
    """The file's format is newer than this firmware's."""


def prepend_crc(data: bytes, seed: int) -> bytes:
    """Return `data` preceded by its CRC-32, computed from `seed`."""
    return struct.pack("<I", crc32(data, seed)) + data


def encode_checkpoint(state: JournalState, ring_backup: bytes | memoryview) -> bytes:
    """Return the sectors that follow `ring_backup` in a checkpoint slot."""
    encoded_state = state.encode_json()
    data = prepend_crc(struct.pack("<H", len(encoded_state)) + encoded_state, crc32(ring_backup))
    return data + bytes(-len(data) % SECTOR_SIZE)


class FrameLog:
    def __init__(self, file: JournalFile, nvm: Nvm, sync: Callable[[], None]) -> None:
        self._file = file
        self._nvm = nvm
        self.sync = sync
        # Allocated once, because a fragmented heap may have no free block of this size later.
        self.buffer = memoryview(bytearray(BLOCK_SIZE))
        file_size = file.seek(0, 2)
        self.identity = self._read_identity(file_size)
        self.ring_size = file_size - RING_OFFSET - BLOCK_SIZE
        self.reset_positions(0)

    def reset_positions(self, position: int) -> None:
        """Treat nvm as holding no frames, and its first byte as stream position `position`."""
        self.base = position  # positions below this are in the ring
        self.head = position  # positions from `base` up to this are in nvm
        self.nvm_frame_count = 0
        # Counts every entry at one size. Real sizes depend on hidden cards, and the time of a flush is visible.
        self.nominal_nvm_size = 0
        self.bit_corrections: dict[int, int] = {}  # XOR masks by position, applied to every read of nvm

    def _read_identity(self, file_size: int) -> int:
        for offset in (0, max(0, file_size - SECTOR_SIZE)):
            self._file.seek(offset)
            label = self._file.read(_LABEL_SIZE)
            if label[4:12] == MAGIC and label == prepend_crc(label[4:], 0):
                _, version, expected_size, identity = struct.unpack(LABEL_FORMAT, label[4:])
                if version > VERSION:
                    raise JournalVersionError("A newer Proctor wrote the saved games. Update this device.")
                if expected_size == file_size:
                    return int(identity)
        raise JournalUnusableError("The file for saved games is incomplete. Flash again.")

    @property
    def tail(self) -> int:
        """The oldest readable position. A flush may erase one block beyond what it writes."""
        return max(0, self.head + BLOCK_SIZE - self.ring_size)

    def read_checkpoint(self, slot_index: int) -> JournalState | None:
        """Return the slot's state, or None if it is corrupt. The slot's ring backup is left in `buffer`."""
        self._file.seek(CHECKPOINT_OFFSETS[slot_index])
        self._file.readinto(self.buffer)
        header = self._file.read(6)
        checksum, size = struct.unpack("<IH", header)
        if not 0 < size < 2 * BLOCK_SIZE:
            return None
        encoded_state = self._file.read(size)
        is_valid = checksum == crc32(encoded_state, crc32(header[4:], crc32(self.buffer)))
        return JournalState(encoded_state) if is_valid else None

    def read_ring(self, position: int, size: int) -> bytes:
        offset = position % self.ring_size
        self._file.seek(RING_OFFSET + offset)
        data = self._file.read(min(size, self.ring_size - offset))
        return data if len(data) == size else data + self.read_ring(0, size - len(data))

    def write_ring_sector(self, position: int, sector: memoryview) -> None:
        # A whole sector bypasses the file system's buffer, so no flush(), which rewrites the directory, is needed.
        self._file.seek(RING_OFFSET + position % self.ring_size)
        self._file.write(sector)

    def read_stream(self, position: int, size: int) -> bytes:
        """Return `size` bytes from the ring or from nvm; fewer at the end of nvm."""
        if position < self.base:
            return self.read_ring(position, size)
        offset = position - self.base
        data = self._nvm[offset : min(BLOCK_SIZE, offset + size)]
        for corrupt_position in self.bit_corrections:
            if 0 <= corrupt_position - position < len(data):
                data = bytearray(data)
                data[corrupt_position - position] ^= self.bit_corrections[corrupt_position]
        return bytes(data)

    def read_frame(self, position: int) -> tuple[int, bytes] | None:
        """Return (kind, payload), or None if there is no valid frame. The checksum's seed rejects stale frames."""
        header = self.read_stream(position, FRAME_HEADER_SIZE)
        if len(header) == FRAME_HEADER_SIZE:
            checksum, kind, size = struct.unpack("<IBH", header)
            if BEGIN <= kind <= SKIP and 0 < size <= MAX_PAYLOAD_SIZE:
                payload = self.read_stream(position + FRAME_HEADER_SIZE, size)
                if checksum == crc32(payload, crc32(header[4:], position ^ self.identity)):
                    return kind, payload
        return None

    def replay_nvm(self, state: JournalState) -> None:
        """Advance `head` over the valid frames that follow it, and apply them to `state`."""
        while frame := self.read_frame(self.head):
            state.apply_frame(self.head, *frame)
            self._advance_head(*frame)

    def _advance_head(self, kind: int, payload: bytes) -> None:
        self.head += FRAME_HEADER_SIZE + len(payload)
        self.nvm_frame_count += 1
        self.nominal_nvm_size += _NOMINAL_ENTRY_SIZE if kind == ENTRY else FRAME_HEADER_SIZE + len(payload)

    def has_nvm_space(self, payloads: list[bytes]) -> bool:
        """Return whether a frame and a commit marker for each payload fit in nvm."""
        end = self.head - self.base + FRAME_HEADER_SIZE * len(payloads) + sum(map(len, payloads))
        return end <= _get_marker_offset(self.nvm_frame_count + len(payloads) - 1)

    def append_frames(self, kind: int, payloads: list[bytes], state: JournalState, with_markers: bool) -> list[int]:
        """Append frames in one write, then their commit markers. Apply them to `state` and return their positions."""
        positions, markers, size = [], b"", 0
        for index, payload in enumerate(payloads):
            frame = self.buffer[size : size + FRAME_HEADER_SIZE + len(payload)]
            struct.pack_into("<BH", frame, 4, kind, len(payload))
            frame[FRAME_HEADER_SIZE:] = payload
            struct.pack_into("<I", frame, 0, crc32(frame[4:], (self.head + size) ^ self.identity))
            positions.append(self.head + size)
            markers = self._encode_marker(self.nvm_frame_count + index) + markers
            size += len(frame)
        offset = self.head - self.base
        self._nvm[offset : offset + size] = self.buffer[:size]
        for position, payload in zip(positions, payloads):
            state.apply_frame(position, kind, payload)
            self._advance_head(kind, payload)
        if with_markers:
            offset = _get_marker_offset(self.nvm_frame_count - 1)
            self._nvm[offset : offset + len(markers)] = markers
        return positions

    def _encode_marker(self, frame_index: int) -> bytes:
        return struct.pack("<I", crc32(struct.pack("<IH", self.base, frame_index), self.identity))

    def is_committed(self, frame_index: int) -> bool:
        """Return whether nvm has the marker that proves that its frame `frame_index` was written completely."""
        offset = _get_marker_offset(frame_index)
        return bytes(self._nvm[offset : offset + _COMMIT_MARKER_SIZE]) == self._encode_marker(frame_index)

    def is_nvm_consistent(self) -> bool:
        """Return whether the newest valid frame is committed, and nvm is erased from `head` to its marker."""
        if self.nvm_frame_count and not self.is_committed(self.nvm_frame_count - 1):
            return False
        end = self.base + BLOCK_SIZE - _COMMIT_MARKER_SIZE * self.nvm_frame_count
        positions = range(self.head, end, SECTOR_SIZE)
        return not any(self.read_stream(start, min(SECTOR_SIZE, end - start)).strip(b"\xff") for start in positions)

    def flush_to_ring(self, state: JournalState) -> None:
        """Move nvm's frames to the ring. At each step, whatever is being erased has a complete copy elsewhere."""
        buffer = self.buffer
        first_sector = self.base - self.base % SECTOR_SIZE
        for offset in range(0, BLOCK_SIZE, SECTOR_SIZE):
            buffer[offset : offset + SECTOR_SIZE] = self.read_ring(
                first_sector + SECTOR_SIZE - BLOCK_SIZE + offset, SECTOR_SIZE
            )
        state.flush_count += 1
        state.flush_start, state.flush_end = self.base, self.head
        state_sectors = encode_checkpoint(state, buffer)
        self._file.seek(CHECKPOINT_OFFSETS[state.flush_count % 2])
        self._file.write(buffer)
        self._file.write(state_sectors)
        self.sync()

        sector = buffer[BLOCK_SIZE - SECTOR_SIZE :]
        for position in range(first_sector, self.head, SECTOR_SIZE):
            start = max(position, self.base)
            data = self.read_stream(start, position + SECTOR_SIZE - start)
            sector[start - position : start - position + len(data)] = data
            self.write_ring_sector(position, sector)
        self.sync()
        self.erase_nvm()

    def erase_nvm(self) -> None:
        for offset in range(0, BLOCK_SIZE, SECTOR_SIZE):
            self.buffer[offset : offset + SECTOR_SIZE] = b"\xff" * SECTOR_SIZE
        self._nvm[0:BLOCK_SIZE] = self.buffer
        self.reset_positions(self.head)


def _get_marker_offset(frame_index: int) -> int:
    """Commit markers fill nvm from its end, towards the frames."""
    return BLOCK_SIZE - _COMMIT_MARKER_SIZE * (frame_index + 1)
