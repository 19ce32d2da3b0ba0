"""The 16-byte payload in pages 4 to 7 of a sticker.

    0       marker byte
    1       format version * 16 + kind
    2-11    card id, padded with zeros and masked
    12-14   checksum of the UID, byte 1 and the plain id
    15      marker byte

The mask keeps a nearby phone from displaying the id. It is not cryptography.
"""

import struct
from binascii import crc32

from ..io.events import TAG_BADGE, TAG_BLANK, TAG_CARD, TAG_FOREIGN, TAG_NEWER_FORMAT, TAG_PARTLY_WRITTEN, Tap

WRITE_VERIFIED, WRITE_UNCONFIRMED, WRITE_LOCKED = range(3)  # the results of a write

FIRST_PAGE = 4
# Neither UTF-8 nor a tag's TLV types use this byte. With one at each end, a torn page leaves the other intact.
MARKER_BYTE = 0xF5
_VERSION = 1
_BADGE_FLAG = 1
_MAX_ID_SIZE = 10
_LOCK_CONTROL_TLV = b"\x01\x03"  # a new NTAG213 has this five-byte TLV before its empty message


def encode_payload(uid: bytes, card_id: str, badge: bool = False) -> bytes:
    plain_id = card_id.encode()
    if len(plain_id) > _MAX_ID_SIZE:
        raise ValueError("card id too long for a sticker: %d bytes; the limit is %d" % (len(plain_id), _MAX_ID_SIZE))
    plain_id += bytes(_MAX_ID_SIZE - len(plain_id))
    format_byte = bytes((_VERSION << 4 | _BADGE_FLAG * badge,))
    checksum = _compute_checksum(uid + format_byte + plain_id)
    return (
        bytes((MARKER_BYTE,)) + format_byte + _apply_mask(plain_id, uid + checksum) + checksum + bytes((MARKER_BYTE,))
    )


def decode_payload(uid: bytes, payload: bytes) -> Tap:
    if payload[0] == payload[15] == MARKER_BYTE:
        checksum = payload[12:15]
        plain_id = _apply_mask(payload[2:12], uid + checksum)
        if checksum == _compute_checksum(uid + payload[1:2] + plain_id):
            if payload[1] & ~_BADGE_FLAG != _VERSION << 4:
                return Tap(TAG_NEWER_FORMAT, uid)
            if max(plain_id) < 0x7F:
                return Tap(TAG_BADGE if payload[1] & _BADGE_FLAG else TAG_CARD, uid, plain_id.rstrip(b"\0").decode())
    if MARKER_BYTE in (payload[0], payload[15]):
        return Tap(TAG_PARTLY_WRITTEN, uid)
    return Tap(TAG_BLANK if _is_blank(payload) else TAG_FOREIGN, uid)


def _is_blank(payload: bytes) -> bool:
    if payload.startswith(_LOCK_CONTROL_TLV):
        payload = payload[5:]
    # An empty NDEF message, a message with one empty record (a phone's "erase"), or zeros.
    return payload[:2] == b"\x03\x00" or payload[:5] == b"\x03\x03\xd0\x00\x00" or not any(payload[:-4])


def _compute_checksum(data: bytes) -> bytes:
    return struct.pack("<I", crc32(data))[:3]


def _apply_mask(data: bytes, seed: bytes) -> bytes:
    """XOR `data` with a key derived from `seed`. The operation is its own inverse."""
    first_word = crc32(seed)
    second_word = crc32(seed, first_word)
    masked = bytearray(struct.pack("<III", first_word, second_word, crc32(seed, second_word)))
    for index in range(len(data)):
        masked[index] ^= data[index]
    return bytes(masked)[: len(data)]
