"""The event on the drive, and what referees have added to it at this device. Only its settings stay in the heap.

    a line of JSON   the settings
    sticker records  sorted: UID (7 bytes), checksum of the card id (2), player's offset * 4 + copy count (3)
    a line of JSON   the ban and limit list; players' offsets are relative to its start
    two lines each   a player's name, then [whether all stickers are registered, [main, side, reinforcements]]

A copy count excludes the side deck. An addition is a journal note: {"event", "stamp", "player",
"stickers": {UID: [card id, copy count]}}, with "deck" for a latecomer and "revoked", a list of UIDs, for replaced
stickers. It applies until a file with another stamp is loaded, since the host merges it first.
"""

import json
from binascii import crc32
from bisect import bisect_left

from micropython import const

from .game_record import encode_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import BinaryIO

    from ..engine.model.abilities import Data
    from .journal import Journal

    Pile = dict[str, int]  # the number of copies of each card id

FILE_NAME = "event.bin"
FORMAT_VERSION = const(1)
MAX_NAME_LENGTH = const(24)
_UID_SIZE = const(7)
_KEY_SIZE = const(9)  # the UID and the checksum
_RECORD_SIZE = const(12)


def _encode_key(uid: bytes, card_id: str) -> bytes:
    return uid + (crc32(card_id.encode()) & 0xFFFF).to_bytes(2, "big")


def encode_sticker_record(uid: bytes, card_id: str, player_offset: int, copy_count: int) -> bytes:
    return _encode_key(uid, card_id) + (player_offset * 4 + copy_count).to_bytes(3, "big")


def _decode_owner(record: bytes) -> tuple[int, int]:
    """Return the player's offset and the copy count."""
    return divmod(int.from_bytes(record[_KEY_SIZE:], "big"), 4)


class EventSettings:
    def __init__(self, data: Data) -> None:
        if data["format"] > FORMAT_VERSION:
            raise ValueError("This event was loaded by a newer Proctor")
        self.event_id: str = data["id"]
        self.name: str = data["name"]
        self.rules: str = data["rules"]
        self.round_seconds: int = data["clock"]
        self.games_per_match: int = data["games"]
        self.result_at_time: str = data["at_time"]
        self.extra_turn_count: int = data["extra_turns"]
        self.badges: dict[str, str] = data["badges"]  # the referees' names, by hexadecimal UID
        self.sticker_count: int = data["stickers"]
        self.stamp: str = data["stamp"]


class DeckList:
    def __init__(self, main: Pile, side: Pile, reinforcements: Pile) -> None:
        self.main = main
        self.side = side
        self.reinforcements = reinforcements

    def to_data(self) -> list[Pile]:
        return [self.main, self.side, self.reinforcements]

    def count_playable_copies(self, card_id: str) -> int:
        """Return the number of copies outside the side deck."""
        return self.main.get(card_id, 0) + self.reinforcements.get(card_id, 0)


class Registration:
    """The owner of a sticker, and their DeckList.count_playable_copies of its card."""

    def __init__(self, player_name: str, copy_count: int) -> None:
        self.player_name = player_name
        self.copy_count = copy_count


class Addition:
    """`stickers` maps a hexadecimal UID to its card id and copy count. `revoked_uids` are hexadecimal too."""

    def __init__(
        self,
        player_name: str,
        stickers: dict[str, tuple[str, int]],
        revoked_uids: Sequence[str] = (),
        deck: DeckList | None = None,
    ) -> None:
        self.player_name = player_name
        self.stickers = stickers
        self.revoked_uids = revoked_uids
        self.deck = deck


class _RecordTable:
    """The sticker records as a sequence, for bisect."""

    def __init__(self, file: BinaryIO, record_count: int) -> None:
        self._file = file
        self._offset = file.tell()
        self._record_count = record_count

    def __len__(self) -> int:
        return self._record_count

    def __getitem__(self, index: int) -> bytes:
        self._file.seek(self._offset + _RECORD_SIZE * index)
        return self._file.read(_RECORD_SIZE)


class EventFile:
    def __init__(self, file: BinaryIO, journal: Journal) -> None:
        self._journal = journal
        self._file = file
        self.settings = EventSettings(json.loads(file.readline()))
        self._records_offset = file.tell()
        self._records = _RecordTable(file, self.settings.sticker_count)
        self._lines_offset = self._records_offset + _RECORD_SIZE * self.settings.sticker_count

    def find_registration(self, uid: bytes, card_id: str) -> Registration | None:
        """Return None unless `uid` is registered as `card_id`."""
        key, hex_uid = _encode_key(uid, card_id), uid.hex()
        index = bisect_left(self._records, key)
        registration = None
        if index < len(self._records) and (record := self._records[index]).startswith(key):
            player_offset, copy_count = _decode_owner(record)
            self._file.seek(self._lines_offset + player_offset)
            registration = Registration(self._file.readline()[:-1].decode(), copy_count)
        for addition in self.iterate_additions(hex_uid):
            added_card_id, copy_count = addition.stickers.get(hex_uid, ("", 0))
            if added_card_id == card_id:
                registration = Registration(addition.player_name, copy_count)
            if hex_uid in addition.revoked_uids:
                registration = None
        return registration

    def find_owner(self, uid: bytes, card_id: str) -> str:
        """Return the name of the player who has registered `uid` as `card_id`, or ""."""
        registration = self.find_registration(uid, card_id)
        return registration.player_name if registration else ""

    def find_stickers(self, player_name: str, card_id: str) -> list[bytes]:
        """Return the sorted UIDs that `player_name` has registered as `card_id`."""
        checksum, player_offset, uids = _encode_key(b"", card_id), self._find_player_offset(player_name), set()
        self._file.seek(self._records_offset)
        for _ in range(self.settings.sticker_count):
            record = self._file.read(_RECORD_SIZE)
            if record[_UID_SIZE:_KEY_SIZE] == checksum and _decode_owner(record)[0] == player_offset:
                uids.add(record[:_UID_SIZE])
        for addition in self.iterate_additions(card_id):
            uids.update([bytes.fromhex(uid) for uid in addition.stickers])
        return sorted([uid for uid in uids if self.find_owner(uid, card_id) == player_name])

    def iterate_additions(self, substring: str = "") -> Iterator[Addition]:
        """Yield the additions to this file, oldest first. Notes that lack `substring` are skipped unparsed."""
        for note in self._journal.iterate_notes():
            if substring.encode() in note:
                data = json.loads(note)
                if data["event"] == self.settings.event_id and data["stamp"] == self.settings.stamp:
                    deck = DeckList(*data["deck"]) if "deck" in data else None
                    yield Addition(data["player"], data["stickers"], data.get("revoked", ()), deck)

    def save_addition(self, addition: Addition) -> None:
        data: dict[str, Data] = {"player": addition.player_name, "stickers": addition.stickers}
        if addition.revoked_uids:
            data["revoked"] = addition.revoked_uids
        if addition.deck:
            data["deck"] = addition.deck.to_data()
        self._journal.add_note(encode_json(dict(data, event=self.settings.event_id, stamp=self.settings.stamp)))

    def read_limits(self) -> dict[str, int]:
        """Return the ban and limit list."""
        self._file.seek(self._lines_offset)
        limits: dict[str, int] = json.loads(self._file.readline())
        return limits

    def _iterate_players(self) -> Iterator[tuple[str, bytes]]:
        self._file.seek(self._lines_offset)
        self._file.readline()
        while name := self._file.readline():
            yield name[:-1].decode(), self._file.readline()

    def _find_player_offset(self, player_name: str) -> int | None:
        """Return None if the file lacks `player_name`."""
        for name, line in self._iterate_players():
            if name == player_name:
                return self._file.tell() - len(line) - len(name.encode()) - 1 - self._lines_offset
        return None

    def list_player_names(self) -> list[str]:
        """Return the names in the file, which lacks latecomers."""
        return [name for name, _ in self._iterate_players()]

    def iterate_unregistered_players(self) -> Iterator[tuple[str, DeckList]]:
        """Yield the name and the list, which may be empty, of each player whose stickers are not all registered."""
        for name, line in self._iterate_players():
            if line.startswith(b"[false"):
                yield name, DeckList(*json.loads(line)[1])

    def read_deck(self, player_name: str) -> DeckList:
        """Return the registered list, which is empty for an unknown `player_name`."""
        deck = DeckList({}, {}, {})
        for name, line in self._iterate_players():
            if name == player_name:
                deck = DeckList(*json.loads(line)[1])
                break
        for addition in self.iterate_additions('"deck"'):
            if addition.deck and addition.player_name == player_name:
                deck = addition.deck
        return deck
