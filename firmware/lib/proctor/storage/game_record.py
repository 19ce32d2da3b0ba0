"""The stored form of a game: a header, then one entry for each thing that happened. docs/formats.md specifies it."""

import json

from micropython import const

from ..engine.actions import Action
from ..engine.notation import parse_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..engine.model.abilities import Data
    from ..engine.model.changes import Change

FORMAT_VERSION = const(2)

# Entry.kind
ACTION_ENTRY = const(0)
REFUSAL_ENTRY = const(1)
UNDO_ENTRY = const(2)
DRAFT_ENTRY = const(3)
NOTE_ENTRY = const(4)

JOINED_FLAG = const(1)
SECRET_FLAG = const(2)


def encode_json(data: Data) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()


class GameHeader:
    """`event` is the state of the match when this game began, or None. `origin` is the game's id on another device."""

    def __init__(
        self,
        rules: str,
        is_quick: bool,
        rules_version: int,
        cards_digest: str,
        event: dict[str, Data] | None,
        origin: str = "",
        format_version: int = FORMAT_VERSION,
    ) -> None:
        self.rules = rules
        self.is_quick = is_quick
        self.rules_version = rules_version
        self.cards_digest = cards_digest
        self.event = event
        self.origin = origin
        self.format_version = format_version

    def to_payload(self) -> bytes:
        data = {
            "format": self.format_version,
            "rules": self.rules,
            "quick": self.is_quick,
            "version": self.rules_version,
            "cards": self.cards_digest,
            "event": self.event,
        }
        return encode_json(dict(data, origin=self.origin) if self.origin else data)


def decode_header(payload: bytes | str) -> GameHeader:
    data = json.loads(payload)
    if data["format"] > FORMAT_VERSION:
        raise ValueError("This game was saved by a newer Proctor")
    origin = data.get("origin", "")
    return GameHeader(
        data["rules"], data["quick"], data["version"], data["cards"], data["event"], origin, data["format"]
    )


class Entry:
    """A decoded entry, `seconds` into the game. Only the attributes of its kind are set."""

    # ACTION_ENTRY and REFUSAL_ENTRY
    line = ""
    # ACTION_ENTRY
    is_joined = False  # it is undone together with the action before it
    is_secret = False  # it revealed a hidden card or used chance
    change_data: list[Data]
    changes: Sequence[Change] = ()  # set by GameSession.load_changes
    # REFUSAL_ENTRY and UNDO_ENTRY. An undo by the button has none.
    reason = ""
    # UNDO_ENTRY
    action_count = 0
    # NOTE_ENTRY, and `value` for DRAFT_ENTRY
    subject = ""
    value: Data = None

    def __init__(self, kind: int, seconds: int) -> None:
        self.kind = kind
        self.seconds = seconds

    def parse_action(self) -> Action:
        return parse_action(self.line)


def decode_entry(payload: bytes | str) -> Entry:
    data = json.loads(payload)
    entry, fields = Entry(data[0], data[1]), data[2:]
    if entry.kind == ACTION_ENTRY:
        entry.line, flags, entry.change_data = fields
        entry.is_joined, entry.is_secret = bool(flags & JOINED_FLAG), bool(flags & SECRET_FLAG)
    elif entry.kind == REFUSAL_ENTRY:
        entry.line, entry.reason = fields
    elif entry.kind == UNDO_ENTRY:
        entry.action_count, entry.reason = fields
    elif entry.kind == NOTE_ENTRY:
        entry.subject, entry.value = fields
    else:
        (entry.value,) = fields
    return entry
