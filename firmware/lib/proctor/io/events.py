"""Input events. A press is the index of its button."""

from binascii import crc32

from micropython import const

A = const(0)
B = const(1)
X = const(2)
Y = const(3)

# Tap.kind
TAG_CARD = const(0)
TAG_BADGE = const(1)
TAG_BLANK = const(2)
TAG_PARTLY_WRITTEN = const(3)
TAG_FOREIGN = const(4)  # a sticker with other data
TAG_UNSUPPORTED = const(5)  # not an NTAG sticker
TAG_NEWER_FORMAT = const(6)
TAG_MULTIPLE = const(7)

TAP_DEBOUNCE_MS = const(2000)  # for which a card that was just drawn is ignored


class Tap:
    def __init__(self, kind: int, uid: bytes = b"", card_id: str = "") -> None:
        self.kind = kind
        self.uid = uid  # empty for a card entered by number
        self.card_id = card_id


def compute_tag_id(uid: bytes) -> int:
    """Return a small integer that distinguishes the copies of one card, or 0 for an empty `uid`."""
    return (crc32(uid) & 0x3FFFFFFF or 1) if uid else 0
