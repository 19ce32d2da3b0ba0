"""The journal's frame kinds, and the index that summarises all frames up to some position."""

import json
import struct

BEGIN, ENTRY, SET_VALUE, PULLED, CLEAR_NOTES, SKIP = range(1, 7)

BEGIN_FORMAT = "<4sIIIB"  # BEGIN_MAGIC, own position, previous game's position, game number, protected flag
BEGIN_SIZE = 17
BEGIN_MAGIC = b"\xfeGM\xfd"
NOTE_PREFIX = "#"  # note n is stored under the key "#n"


class JournalState:
    """The index that a checkpoint stores. Positions are offsets in the frame stream."""

    def __init__(self, encoded: bytes = b"{}") -> None:
        fields = json.loads(encoded)
        self.flush_count: int = fields.get("moves", 0)
        self.flush_start: int = fields.get("from", 0)
        self.flush_end: int = fields.get("to", 0)
        game_number, game_position, is_protected = fields.get("game", (0, 0, 0))
        self.game_number: int = game_number
        self.game_position: int = game_position
        self.is_game_protected = bool(is_protected)
        self.unpulled_positions: dict[int, int] = dict(fields.get("held", ()))  # by game number
        self.key_positions: dict[str, int] = fields.get("kept", {})  # of each setting's and note's newest frame
        self.skip_positions: dict[int, int] = {}  # where play continued, by the position of the corrupt frame
        for corrupt_position, skip_position in fields.get("skips", ()):
            self.skip_positions.setdefault(corrupt_position, skip_position)
        self.lost_frame_count: int = fields.get("lost", 0)  # lost from the end of nvm, with no entry saved since

    def encode_json(self) -> bytes:
        fields = {
            "moves": self.flush_count,
            "from": self.flush_start,
            "to": self.flush_end,
            "game": (self.game_number, self.game_position, int(self.is_game_protected)),
            "held": sorted(self.unpulled_positions.items()),
            "kept": self.key_positions,
            "skips": sorted(self.skip_positions.items()),
        }
        if self.lost_frame_count:
            fields["lost"] = self.lost_frame_count
        return json.dumps(fields).encode()

    def apply_frame(self, position: int, kind: int, payload: bytes) -> None:
        if kind == BEGIN:
            _, _, _, self.game_number, is_protected = struct.unpack_from(BEGIN_FORMAT, payload)
            self.game_position, self.is_game_protected = position, bool(is_protected)
        if kind in (BEGIN, ENTRY):
            self.lost_frame_count = 0
            if self.is_game_protected:
                self.unpulled_positions[self.game_number] = self.game_position
        elif kind == SET_VALUE:
            self.key_positions[payload[: payload.find(b"=")].decode()] = position
        elif kind == CLEAR_NOTES:
            self.key_positions = {key: value for key, value in self.key_positions.items() if key[0] != NOTE_PREFIX}
        elif kind == PULLED:
            self.unpulled_positions.pop(struct.unpack("<I", payload)[0], None)
        else:
            self.skip_positions.setdefault(struct.unpack("<I", payload)[0], position)

    def prune_skips(self, oldest_position: int, max_count: int) -> None:
        """Keep the newest `max_count` skips at or after `oldest_position`, so that the state fits a checkpoint."""
        newest = sorted(self.skip_positions.items())[-max_count:]
        self.skip_positions = {corrupt: skip for corrupt, skip in newest if skip >= oldest_position}
