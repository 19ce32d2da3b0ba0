"""Writes a sticker's payload and verifies it. This module is imported at the first write."""

from ..storage.tag_format import FIRST_PAGE, MARKER_BYTE, WRITE_LOCKED, WRITE_UNCONFIRMED, WRITE_VERIFIED
from .pn532 import ReaderError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .pn532 import FastPN532
    from .tag_reader import TagReader

_WRITE_COMMAND = 0xA2
_MAX_ATTEMPTS = 3
_LOCK_BYTE_INDEX, _PAYLOAD_LOCK_BITS = 10, 0xF0  # the static lock bits of pages 4 to 7
_SELECT_TIMEOUT_MS = 150


def write_tag(reader: TagReader, uid: bytes, payload: bytes) -> int:
    """Return WRITE_VERIFIED, WRITE_LOCKED, or WRITE_UNCONFIRMED for a write that may be repeated."""
    chip = reader.acquire_chip()
    try:
        return _write_with_retries(chip, uid, payload) if chip else WRITE_UNCONFIRMED
    except (ReaderError, IndexError):  # the next poll reports a persistent fault
        return WRITE_UNCONFIRMED


def _write_with_retries(chip: FastPN532, uid: bytes, payload: bytes) -> int:
    rejection_count = 0
    for _ in range(_MAX_ATTEMPTS):
        if not _select_tag(chip, uid):
            return WRITE_UNCONFIRMED
        header, old_payload = chip.read_pages(0), chip.read_pages(FIRST_PAGE)
        if not header or not old_payload:
            continue
        if old_payload == payload:
            return WRITE_VERIFIED
        if header[_LOCK_BYTE_INDEX] & _PAYLOAD_LOCK_BITS:
            return WRITE_LOCKED
        # While one end page is rewritten the other has its marker byte, so a torn write reads as incomplete.
        end_pages = (0, 3) if old_payload[15] == MARKER_BYTE and old_payload[0] != MARKER_BYTE else (3, 0)
        for page in end_pages + (1, 2):
            request = bytes((_WRITE_COMMAND, FIRST_PAGE + page)) + payload[4 * page : 4 * page + 4]
            if chip.exchange_data(request) is None:
                rejection_count += page == end_pages[0]
                break
        else:
            if chip.read_pages(FIRST_PAGE) == payload:
                return WRITE_VERIFIED
    # A tag that is readable but rejects every first write is password-protected.
    return WRITE_LOCKED if rejection_count == _MAX_ATTEMPTS else WRITE_UNCONFIRMED


def _select_tag(chip: FastPN532, uid: bytes) -> bool:
    """Return whether the sticker `uid` is the only tag in the field."""
    chip.reset_tags()
    chip.start_polling()
    return chip.wait_for_irq(_SELECT_TIMEOUT_MS) and chip.read_targets() == [(uid, True)]
