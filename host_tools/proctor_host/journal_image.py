"""Host-side access to the device's journal file: creating a blank image and opening a copy."""

import io
import secrets
import struct

from proctor.storage.journal import Journal, JournalUnusableError
from proctor.storage.journal import frame_log as log
from proctor.storage.journal.state import JournalState

from .errors import InputError

FILE_NAME = "games.bin"
SIZE = 342 * log.BLOCK_SIZE


def create_blank_image(size: int = SIZE, identity: int | None = None) -> bytes:
    """Return an empty journal. Its random `identity` keeps it from adopting an earlier journal's frames in nvm."""
    if identity is None:
        identity = secrets.randbits(30)
    image = bytearray(size)
    label = log.prepend_crc(struct.pack(log.LABEL_FORMAT, log.MAGIC, log.VERSION, size, identity), 0)
    empty_block = bytes(log.BLOCK_SIZE)
    slot = empty_block + log.encode_checkpoint(JournalState(), empty_block)
    for offset, data in (
        (0, label),
        (size - log.SECTOR_SIZE, label),
        (log.CHECKPOINT_OFFSETS[0], slot),
        (log.CHECKPOINT_OFFSETS[1], slot),
    ):
        image[offset : offset + len(data)] = data
    return bytes(image)


class _MemoryStorage(io.BytesIO):
    def open(self, path: str, mode: str) -> _MemoryStorage:
        return self

    def sync(self) -> None:
        """Do nothing: memory has no write cache."""


def open_image(image: bytes, nvm: bytes = b"\xff" * log.BLOCK_SIZE) -> Journal:
    """Open `image` in memory. Without the device's `nvm`, it lacks the frames that were not yet flushed to the file."""
    try:
        return Journal(FILE_NAME, bytearray(nvm), _MemoryStorage(image))
    except JournalUnusableError as error:
        raise InputError(f"{FILE_NAME}: {error}") from error
