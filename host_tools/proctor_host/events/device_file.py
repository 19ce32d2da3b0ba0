"""Encodes an event as the device's event.bin. proctor/storage/event_file.py describes the format."""

from binascii import crc32

from proctor.storage.event_file import FORMAT_VERSION, encode_sticker_record
from proctor.storage.game_record import encode_json

from .entries import Entries
from .model import to_device_name

_PLACEHOLDER_UID = "00" * 7


def encode_device_file(entries: Entries, *, reserve_missing: bool = False) -> bytes:
    """With `reserve_missing`, add a placeholder for each unregistered sticker, which gives the file's final size."""
    event = entries.event
    lines = bytearray(encode_json(entries.limits) + b"\n")
    sticker_records = []
    for player in event.active_players:
        deck, offset = entries.get_deck(player), len(lines)
        stickers = list(entries.stickers.get_stickers(player).items())
        if reserve_missing:
            stickers += [(_PLACEHOLDER_UID, card_id) for card_id in entries.count_missing_stickers(player).elements()]
        for uid, card_id in stickers:
            if any(card_id in pile for pile in deck.piles):
                copy_count = deck.main.get(card_id, 0) + deck.reinforcements.get(card_id, 0)
                sticker_records.append(encode_sticker_record(bytes.fromhex(uid), card_id, offset, copy_count))
        is_registered = not entries.describe_missing_setup(player)
        lines += to_device_name(player.name).encode() + b"\n" + encode_json([is_registered, deck.piles]) + b"\n"
    body = b"".join(sorted(sticker_records)) + lines
    settings = {
        "format": FORMAT_VERSION,
        "id": event.id,
        "name": to_device_name(event.name),
        "rules": event.rules,
        "clock": event.round_minutes * 60,
        "games": event.games_per_match,
        "at_time": event.at_time,
        "extra_turns": event.extra_turns,
        "badges": {referee.badge: to_device_name(referee.name) for referee in event.referees},
        "stickers": len(sticker_records),
        "stamp": f"{crc32(body):08x}",
    }
    return encode_json(settings) + b"\n" + body
