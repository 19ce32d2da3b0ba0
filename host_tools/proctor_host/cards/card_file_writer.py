"""The encoder for the device's card file. docs/formats.md specifies the format."""

import hashlib
import json
import struct
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from proctor.engine.model.cards import Card
from proctor.storage.card_file import (
    ENTRY_FORMAT,
    ENTRY_SIZE,
    HEADER_FORMAT,
    HEADER_SIZE,
    MAGIC,
    VERSION,
    make_sort_key,
)

# The device decompresses a whole block to read one card, so these sizes bound a lookup's time and heap.
MAX_RECORD_BLOCK_BYTES = 2560
MAX_TEXT_BLOCK_BYTES = 5120
WINDOW_BITS = 12

_encode_json = json.JSONEncoder(separators=(",", ":")).encode


class StoredCard(NamedTuple):
    card: Card
    printed_text: str
    description: str = ""
    manual_text: str = ""


@dataclass
class _Group:
    """Consecutive cards that share one index entry, with one JSON line per card in each block."""

    first_id: str
    record_lines: list[str] = field(default_factory=list)
    text_lines: list[str] = field(default_factory=list)

    def has_capacity(self, record_line: str, text_line: str) -> bool:
        return (
            sum(map(len, self.record_lines), len(record_line)) <= MAX_RECORD_BLOCK_BYTES
            and sum(map(len, self.text_lines), len(text_line)) <= MAX_TEXT_BLOCK_BYTES
        )


def encode_card_file(cards: Iterable[StoredCard]) -> bytes:
    """Encode `cards`, which must be ordered by `make_sort_key`."""
    groups = list(_group_cards(cards))
    index_entries, blocks = [], []
    card_count, offset = 0, HEADER_SIZE + ENTRY_SIZE * len(groups)
    for group in groups:
        record_block, text_block = _encode_block(group.record_lines), _encode_block(group.text_lines)
        entry = make_sort_key(group.first_id), card_count, offset, len(record_block), len(text_block)
        index_entries.append(_append_crc(struct.pack(ENTRY_FORMAT, *entry)))
        blocks += [record_block, text_block]
        card_count += len(group.record_lines)
        offset += len(record_block) + len(text_block)
    body = b"".join(index_entries + blocks)
    # A CRC cannot identify the body: the CRC of any data followed by its own CRC is a constant.
    digest = hashlib.sha256(body).digest()[:4]
    return _append_crc(struct.pack(HEADER_FORMAT, MAGIC, VERSION, card_count, len(groups), offset, digest)) + body


def _group_cards(cards: Iterable[StoredCard]) -> Iterator[_Group]:
    group = None
    for card, printed_text, description, manual_text in cards:
        record_line = _encode_json(card.to_data())
        text_line = _encode_json([printed_text, description, *filter(None, [manual_text])])
        # An index key has no byte for a variant letter, so "PR-026B" stays in the preceding card's group.
        if group and card.id[-1].isdigit() and not group.has_capacity(record_line, text_line):
            yield group
            group = None
        group = group or _Group(card.id)
        group.record_lines.append(record_line)
        group.text_lines.append(text_line)
    if group:
        yield group


def _encode_block(lines: list[str]) -> bytes:
    return _append_crc(zlib.compress("\n".join(lines).encode(), 9, WINDOW_BITS))


def _append_crc(data: bytes) -> bytes:
    return data + struct.pack("<I", zlib.crc32(data))
