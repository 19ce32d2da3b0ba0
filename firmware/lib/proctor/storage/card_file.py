"""The reader of the card file: a header, a sorted index, and compressed blocks of consecutive cards.

The header, each index entry and each block end with a CRC-32, so every read is verified.
"""

import json
import struct
import zlib
from binascii import crc32, hexlify
from bisect import bisect_right

from ..engine.model.cards import Card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

MAGIC = b"PRCD"
VERSION = 2  # version 1 has no unapplied clauses and no variant ids
ID_LENGTH = 10
HEADER_FORMAT = "<4sHIII4s"  # magic, version, card count, index entry count, file size, digest
HEADER_SIZE = 26
ENTRY_FORMAT = "<10sIIHH"  # the attributes of _IndexEntry
ENTRY_SIZE = 26
_CRC_SIZE = 4

_DAMAGED_MESSAGE = "The card database is damaged: flash again"


class CardFileError(Exception):
    """The card file cannot be used. The message is displayed to the players."""


def make_sort_key(card_id: str) -> bytes:
    """Right-align the id's number, so that N-999 precedes N-1000. A variant letter is an eleventh byte."""
    encoded = card_id.encode()
    variant = b""
    if card_id[-2:-1].isdigit() and card_id[-1].isalpha():
        encoded, variant = encoded[:-1], encoded[-1:]
    series = encoded.rstrip(b"0123456789")
    return series + b" " * (ID_LENGTH - len(encoded)) + encoded[len(series) :] + variant


class _IndexEntry:
    """One group of cards. Its text block directly follows its record block."""

    def __init__(self, first_key: bytes, first_index: int, offset: int, record_size: int, text_size: int) -> None:
        self.first_key = first_key
        self.first_index = first_index
        self.offset = offset
        self.record_size = record_size
        self.text_size = text_size


class _IndexView:
    """A lazy sequence for bisect: item n is `is_after` of index entry n."""

    def __init__(self, cards: "CardFile", is_after: Callable[[_IndexEntry], bool]) -> None:
        self._cards = cards
        self._is_after = is_after

    def __len__(self) -> int:
        return self._cards._entry_count

    def __getitem__(self, index: int) -> bool:
        return self._is_after(self._cards._read_entry(index))


class CardFile:
    def __init__(self, path: str) -> None:
        try:
            self._file = open(path, "rb")
        except OSError:
            raise CardFileError("The card database is missing: flash again")
        try:
            header = self._read_verified(0, HEADER_SIZE)
            magic, version, card_count, entry_count, file_size, digest = struct.unpack(HEADER_FORMAT, header)
            if magic != MAGIC or file_size != self._file.seek(0, 2):
                raise CardFileError(_DAMAGED_MESSAGE)
            if not 1 <= version <= VERSION:
                raise CardFileError("The card database is for another version: flash again")
        except CardFileError:
            self.close()
            raise
        self.card_count: int = card_count
        self.digest = hexlify(digest).decode()
        self._entry_count: int = entry_count
        self._cached_card: Card | None = None  # one tap looks up its card several times

    def close(self) -> None:
        self._file.close()

    def get(self, card_id: str) -> Card | None:
        if not (self._cached_card and self._cached_card.id == card_id):
            _, block, offset = self._find_record(card_id)
            self._cached_card = None if offset < 0 else Card.from_data(json.loads(_slice_line(block, offset)))
        return self._cached_card

    def get_text(self, card_id: str) -> tuple[str, str]:
        """Return the printed text and the script's description. Both are empty for an unknown `card_id`."""
        texts = self._read_texts(card_id)
        return texts[0], texts[1]

    def get_manual_text(self, card_id: str) -> str:
        """Return the unapplied clauses of a partly applied card, or "" if the file lists none for `card_id`."""
        return "".join(self._read_texts(card_id)[2:])

    def get_card_at(self, index: int) -> Card:
        """Return the card at `index`, from 0 to count - 1, in the order of `make_sort_key`."""
        entry = self._search_index(lambda entry: entry.first_index > index)
        block = self._read_block(entry.offset, entry.record_size)
        return Card.from_data(json.loads(_get_line(block, index - entry.first_index)))

    def find_index(self, card_id: str) -> int:
        """Return the number of cards that precede `card_id`, which need not exist."""
        entry, block, _ = self._find_record(card_id)
        key = make_sort_key(card_id)
        return entry.first_index + sum(
            make_sort_key(line.split(b'"', 2)[1].decode()) < key for line in block.split(b"\n")
        )

    def _read_texts(self, card_id: str) -> list[str]:
        entry, block, offset = self._find_record(card_id)
        if offset < 0:
            return ["", ""]
        line_index = block.count(b"\n", 0, offset)
        block = self._read_block(entry.offset + entry.record_size, entry.text_size)
        texts: list[str] = json.loads(_get_line(block, line_index))
        return texts

    def _find_record(self, card_id: str) -> tuple[_IndexEntry, bytes, int]:
        """Return the index entry and record block for `card_id`, and the record's offset in the block or -1."""
        key = make_sort_key(card_id)
        entry = self._search_index(lambda entry: entry.first_key > key)
        block = self._read_block(entry.offset, entry.record_size)
        return entry, block, block.find(b'["%s",' % card_id.encode())

    def _search_index(self, is_after: Callable[[_IndexEntry], bool]) -> _IndexEntry:
        """Return the last entry for which `is_after` is false, or else the first entry."""
        return self._read_entry(bisect_right(_IndexView(self, is_after), False, 1, self._entry_count) - 1)

    def _read_entry(self, index: int) -> _IndexEntry:
        data = self._read_verified(HEADER_SIZE + index * ENTRY_SIZE, ENTRY_SIZE)
        return _IndexEntry(*struct.unpack(ENTRY_FORMAT, data))

    def _read_block(self, offset: int, size: int) -> bytes:
        return zlib.decompress(self._read_verified(offset, size))

    def _read_verified(self, offset: int, size: int) -> bytes:
        """Read `size` bytes that end with a CRC, and return them without it."""
        self._file.seek(offset)
        data = self._file.read(size - _CRC_SIZE)
        if len(data) != size - _CRC_SIZE or self._file.read(_CRC_SIZE) != struct.pack("<I", crc32(data)):
            raise CardFileError(_DAMAGED_MESSAGE)
        return data


def _slice_line(block: bytes, offset: int) -> bytes:
    end = block.find(b"\n", offset)
    return block[offset:end] if end >= 0 else block[offset:]


def _get_line(block: bytes, line_index: int) -> bytes:
    offset = 0
    for _ in range(line_index):
        offset = block.find(b"\n", offset) + 1
    return _slice_line(block, offset)
