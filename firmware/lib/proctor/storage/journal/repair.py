"""Recovery from a power cut or corruption when the journal is opened. A normal start does not import this module."""

import struct
from binascii import crc32

from .frame_log import BLOCK_SIZE, FRAME_HEADER_SIZE, MAX_PAYLOAD_SIZE, SECTOR_SIZE
from .state import BEGIN, BEGIN_MAGIC, SKIP

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .frame_log import FrameLog
    from .state import JournalState

_MAX_POSITION = 1 << 32  # as `FrameLog.base`, this directs every read to the ring
_CRC_POLYNOMIAL = 0xEDB88320
_KIND_OFFSET, _SIZE_OFFSET = 4, 5  # in a frame header


def repair_log(log: FrameLog, state: JournalState, checkpoint_count: int) -> None:
    """Recover every readable frame and leave nvm empty. Each step may itself be interrupted and repeated."""
    if not checkpoint_count:
        _rebuild_state(log, state)
    elif log.head == log.base and _detect_interrupted_flush(log, state):
        restore_ring_backup(log, state.flush_count % 2)
    elif log.head == log.base and checkpoint_count == 1:
        _replay_ring(log, state, log.head, log.head + BLOCK_SIZE)  # the corrupt checkpoint may be the newer one
    log.replay_nvm(state)
    while _correct_bit_error(log, log.head):
        log.replay_nvm(state)

    # A power cut tears only the newest frame, before its marker is written. A marker or a later frame means corruption.
    orphan_count = _count_orphaned_frames(log)
    has_lost_frames = orphan_count > 0 or log.is_committed(log.nvm_frame_count)
    if has_lost_frames:
        state.lost_frame_count = orphan_count + 1
    if log.head > log.base or checkpoint_count < 2 or has_lost_frames:
        log.flush_to_ring(state)
    else:
        log.erase_nvm()


def _correct_bit_error(log: FrameLog, position: int) -> tuple[int, bytes] | None:
    """Return the nvm frame at `position` if inverting one bit makes it valid, and register that correction."""
    header = log.read_stream(position, FRAME_HEADER_SIZE)
    if len(header) < FRAME_HEADER_SIZE or not header.strip(b"\xff"):
        return None
    bit_indexes = list(range(8 * _SIZE_OFFSET, 8 * FRAME_HEADER_SIZE))  # a wrong size invalidates the syndrome
    checksum, _, size = struct.unpack("<IBH", header)
    if size <= MAX_PAYLOAD_SIZE:
        body = header[_KIND_OFFSET:] + log.read_stream(position + FRAME_HEADER_SIZE, size)
        bit_indexes += _locate_bit_error(checksum ^ crc32(body, position ^ log.identity), len(body))
    for bit_index in bit_indexes:
        corrupt_position = position + bit_index // 8
        log.bit_corrections[corrupt_position] = 1 << bit_index % 8
        if frame := log.read_frame(position):
            return frame
        del log.bit_corrections[corrupt_position]
    return None


def _locate_bit_error(syndrome: int, body_size: int) -> list[int]:
    """Return the index of the frame bit whose inversion gives this CRC difference, in a list of at most one."""
    remainder = 1
    for distance in range(1, 8 * body_size + 1):
        remainder = remainder >> 1 ^ (_CRC_POLYNOMIAL if remainder & 1 else 0)
        if remainder == syndrome:
            return [8 * (_KIND_OFFSET + body_size) - distance]
    return [bit_index for bit_index in range(32) if syndrome == 1 << bit_index]


def _count_orphaned_frames(log: FrameLog) -> int:
    """Count the valid frames in nvm after the invalid one at `head`."""
    count = 0
    for start in range(log.head + _KIND_OFFSET + 1, log.base + BLOCK_SIZE, SECTOR_SIZE):
        for offset, kind in enumerate(log.read_stream(start, SECTOR_SIZE).rstrip(b"\xff")):
            if BEGIN <= kind <= SKIP and log.read_frame(start + offset - _KIND_OFFSET):
                count += 1
    return count


def _detect_interrupted_flush(log: FrameLog, state: JournalState) -> bool:
    """Return whether nvm still holds every frame of the last flush, and if so rewind `log` to their start.

    nvm is erased last, so in that case the ring may be incomplete.
    """
    position, end = state.flush_start, state.flush_end
    log.reset_positions(position)
    while position < end and (frame := log.read_frame(position) or _correct_bit_error(log, position)):
        position += FRAME_HEADER_SIZE + len(frame[1])
    was_interrupted = state.flush_start < end == position
    if not was_interrupted:
        log.reset_positions(end)
    return was_interrupted


def restore_ring_backup(log: FrameLog, slot_index: int) -> None:
    """Write only the sectors that differ from the backup: rewriting an intact one could erase data with no copy."""
    log.read_checkpoint(slot_index)
    start = log.base - log.base % SECTOR_SIZE + SECTOR_SIZE - BLOCK_SIZE
    corrupt_offsets = [
        offset
        for offset in range(0, BLOCK_SIZE, SECTOR_SIZE)
        if log.read_ring(start + offset, SECTOR_SIZE) != bytes(log.buffer[offset : offset + SECTOR_SIZE])
    ]
    for offset in corrupt_offsets:
        log.write_ring_sector(start + offset, log.buffer[offset : offset + SECTOR_SIZE])
    log.sync()


def _rebuild_state(log: FrameLog, state: JournalState) -> None:
    """Scan the whole ring when both checkpoints are corrupt. A BEGIN frame stores its own position."""
    log.base = _MAX_POSITION
    newest_position = 0
    for ring_offset in range(0, log.ring_size, SECTOR_SIZE):
        data = log.read_ring(ring_offset, SECTOR_SIZE + 7)  # the magic and position may cross the sector's end
        index = data.find(BEGIN_MAGIC)
        while 0 <= index < SECTOR_SIZE:
            position = struct.unpack_from("<I", data, index + len(BEGIN_MAGIC))[0]
            frame = log.read_frame(position)
            if frame and frame[0] == BEGIN:
                newest_position = max(newest_position, position)
            index = data.find(BEGIN_MAGIC, index + 1)
    end = newest_position
    while frame := log.read_frame(end):
        end += FRAME_HEADER_SIZE + len(frame[1])
    _replay_ring(log, state, max(0, end + BLOCK_SIZE - log.ring_size), end + 2 * BLOCK_SIZE)


def _replay_ring(log: FrameLog, state: JournalState, position: int, end: int) -> None:
    """Apply every valid ring frame from `position` to `end`, then find the position at which nvm starts."""
    log.base = _MAX_POSITION
    while position < end:
        frame = log.read_frame(position)
        if frame:
            state.apply_frame(position, *frame)
            position = log.head = position + FRAME_HEADER_SIZE + len(frame[1])
        else:
            position += 1
    for base in range(log.head, log.head + BLOCK_SIZE):
        log.base = base
        if log.read_frame(base):
            log.head = base
            break
    log.reset_positions(log.head)
