"""A game together with its journal entries. Resuming applies the stored changes and never judges again."""

from ..engine.actions import Action
from ..engine.codec import decode_changes, encode_changes
from ..engine.game import ActionResult, Game
from ..engine.model.rulesets import Rules
from ..engine.notation import format_action
from .drafts import Draft, decode_draft
from .game_record import (
    ACTION_ENTRY,
    DRAFT_ENTRY,
    FORMAT_VERSION,
    JOINED_FLAG,
    NOTE_ENTRY,
    REFUSAL_ENTRY,
    SECRET_FLAG,
    UNDO_ENTRY,
    Entry,
    decode_entry,
    decode_header,
    encode_json,
)
from .journal import JournalFullError
from .journal.frame_log import MAX_PAYLOAD_SIZE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Protocol

    from ..engine.model.abilities import Data
    from ..engine.model.cards import CardSource
    from ..engine.model.changes import Change

    class EntryStore(Protocol):
        def iterate_entries(self, game_number: int | None = None) -> Iterator[tuple[int, bytes]]: ...
        def read_entry(self, position: int) -> bytes: ...
        def append_entries(self, payloads: list[bytes]) -> list[int]: ...


# Subjects of notes. Those of an event's match are in match_state.py.
NOTE_ABANDONED = "abandoned"  # True if the players left the game, or ARRIVING
NOTE_EXPOSED = "exposed"  # [reason, action count]
NOTE_RULING = "ruling"
NOTE_MOVES = "moves"  # how often the game has moved to another device
ARRIVING = "arriving"  # the game is being copied from another device, and is incomplete


class _Transaction:
    """Entries that have taken effect in a session and are not yet in the journal."""

    def __init__(self, draft: Draft | None) -> None:
        self.initial_draft = draft
        self.payloads: list[bytes] = []
        self.actions: list[tuple[int, Entry]] = []  # those not undone, each with its index in `payloads`
        self.undone: list[Entry] = []  # the journal's actions that it has undone, newest first


class GameSession:
    """One game of the journal, by default the newest. After a MemoryError it is invalid: create a new one.

    Actions, undos and drafts are made in a transaction: they take effect at once, and commit_transaction writes them
    together. Notes and refusals are written immediately.
    """

    def __init__(self, store: EntryStore, card_source: CardSource, game_number: int | None = None) -> None:
        self._store = store
        entries = store.iterate_entries(game_number)
        self.header = decode_header(next(entries)[1])
        self.event = self.header.event
        self.game = Game(Rules(self.header.rules), card_source)
        self.draft: Draft | None = None
        self.notes: dict[str, Data] = {}  # the newest value of each subject
        self.seconds = 0  # the owner of a clock keeps this current
        self.revision = 0  # incremented whenever the game changes, for use as a cache key
        self._positions: list[int] = []  # of the actions that are not undone; the entries stay in flash
        self._transaction: _Transaction | None = None
        self._cached_entry: tuple[int, Entry] | None = None
        self._preview: tuple[int, Action, ActionResult] | None = None
        draft_data = None
        for position, payload in entries:
            entry = decode_entry(payload)
            self._replay_entry(position, entry)
            if entry.kind not in (NOTE_ENTRY, REFUSAL_ENTRY):
                draft_data = entry.value
        self.draft = decode_draft(draft_data)

    @property
    def is_in_progress(self) -> bool:
        return self.game.winner is None and not self.notes.get(NOTE_ABANDONED)

    @property
    def is_in_transaction(self) -> bool:
        return self._transaction is not None

    @property
    def action_count(self) -> int:
        """The number of actions that are not undone, including those of the open transaction."""
        transaction = self._transaction
        return len(self._positions) + (len(transaction.actions) - len(transaction.undone) if transaction else 0)

    @property
    def last_action_position(self) -> int:
        """The journal position of the newest committed action, or -1."""
        return self._positions[-1] if self._positions else -1

    def load_changes(self, entry: Entry) -> Sequence[Change]:
        """Decode the changes of an ACTION_ENTRY of this game into `entry.changes`, and return them."""
        data = entry.change_data
        if self.header.format_version < FORMAT_VERSION:
            from ..engine.migrations import migrate_changes

            migrate_changes(self.game, data)
        entry.changes = decode_changes(data)
        return entry.changes

    def get_past_action(self, offset: int = 0) -> Entry:
        """Return the action `offset` before the newest one that is not undone, with its changes."""
        transaction = self._transaction
        if transaction:
            if offset < len(transaction.actions):
                return transaction.actions[-1 - offset][1]
            offset += len(transaction.undone) - len(transaction.actions)
        position = self._positions[-1 - offset]
        if not self._cached_entry or self._cached_entry[0] != position:
            entry = decode_entry(self._store.read_entry(position))
            self.load_changes(entry)
            self._cached_entry = position, entry
        return self._cached_entry[1]

    def import_entry(self, payload: bytes) -> None:
        """Append an entry that another device wrote."""
        entry = decode_entry(payload)
        self._replay_entry(self._store.append_entries([payload])[0], entry)
        if entry.kind not in (NOTE_ENTRY, REFUSAL_ENTRY):
            self.draft = decode_draft(entry.value)

    def save_note(self, subject: str, value: Data) -> None:
        self._store.append_entries([self._encode_entry(NOTE_ENTRY, [subject, value])])
        self.notes[subject] = value

    def save_refusal(self, action: Action, reason: str) -> None:
        self._store.append_entries([self._encode_entry(REFUSAL_ENTRY, [format_action(action), reason])])

    def begin_transaction(self) -> None:
        self._transaction = _Transaction(self.draft)

    def commit_transaction(self) -> None:
        """Write the open transaction. If the journal raises, it stays open for a rollback."""
        transaction = self._require_transaction()
        positions = self._store.append_entries(transaction.payloads) if transaction.payloads else []
        self._transaction = None
        del self._positions[len(self._positions) - len(transaction.undone) :]
        for index, entry in transaction.actions:
            self._positions.append(positions[index])
            self._cached_entry = positions[index], entry

    def roll_back_transaction(self) -> None:
        transaction = self._require_transaction()
        self._transaction = None
        for _, entry in reversed(transaction.actions):
            self.game.revert_changes(entry.changes)
        for entry in reversed(transaction.undone):
            self.game.apply_changes(entry.changes)
        if transaction.actions or transaction.undone:
            self.revision += 1
        self.draft = transaction.initial_draft

    def preview_action(self, action: Action) -> ActionResult:
        """Apply `action` without saving it, for the caller to revert. Taking it next does not judge it again."""
        result = self._judge_action(action, ())
        self._preview = self.revision, action, result
        return result

    def apply_action(
        self,
        action: Action,
        is_joined: bool = False,
        open_parts: Sequence[str] = (),
        validate_changes: Callable[[Sequence[Change]], None] | None = None,
    ) -> ActionResult:
        """`validate_changes` sees the game as the action leaves it, and may still raise IllegalActionError."""
        transaction = self._require_transaction()
        result = self._judge_action(action, open_parts)
        entry = Entry(ACTION_ENTRY, self.seconds)
        entry.line, entry.changes = format_action(action), result.changes
        entry.is_joined, entry.is_secret = is_joined, result.is_secret
        transaction.actions.append((len(transaction.payloads), entry))  # now, so that a rollback reverts it
        self.revision += 1
        self.draft = None
        if validate_changes:
            validate_changes(result.changes)
        flags = JOINED_FLAG * is_joined + SECRET_FLAG * result.is_secret
        transaction.payloads.append(
            self._encode_entry(ACTION_ENTRY, [entry.line, flags, encode_changes(result.changes)])
        )
        return result

    def undo_actions(self, count: int, reason: str = "") -> None:
        transaction = self._require_transaction()
        for _ in range(count):
            entry = self.get_past_action()
            self.game.revert_changes(entry.changes)
            if transaction.actions:
                transaction.actions.pop()
            else:
                transaction.undone.append(entry)
        self.revision += 1
        self.draft = None
        transaction.payloads.append(self._encode_entry(UNDO_ENTRY, [count, reason]))

    def rewind_actions(self, count: int) -> None:
        """Undo any number of actions outside a transaction, with only one of them in the heap at a time."""
        payload = self._encode_entry(UNDO_ENTRY, [count, ""])
        self.import_entry(payload)

    def save_draft(self, draft: Draft | None) -> None:
        self._require_transaction().payloads.append(self._encode_entry(DRAFT_ENTRY, [draft and draft.to_data()]))
        self.draft = draft

    def _require_transaction(self) -> _Transaction:
        assert self._transaction
        return self._transaction

    def _judge_action(self, action: Action, open_parts: Sequence[str]) -> ActionResult:
        preview, self._preview = self._preview, None
        if preview and preview[0] == self.revision and preview[1] == action:
            self.game.apply_changes(preview[2].changes)
            return preview[2]
        return self.game.apply_action(action, open_parts)

    def _encode_entry(self, kind: int, fields: list[Data]) -> bytes:
        payload = encode_json([kind, self.seconds] + fields)
        if len(payload) > MAX_PAYLOAD_SIZE:
            raise JournalFullError(
                "That sets off too much to save in one step. Carry out part of it with the table tools."
            )
        return payload

    def _replay_entry(self, position: int, entry: Entry) -> None:
        self.seconds = entry.seconds
        self.revision += 1
        if entry.kind == ACTION_ENTRY:
            self.game.apply_changes(self.load_changes(entry))
            self._positions.append(position)
        elif entry.kind == UNDO_ENTRY:
            for _ in range(entry.action_count):
                self.game.revert_changes(self.get_past_action().changes)
                self._positions.pop()
        elif entry.kind == NOTE_ENTRY:
            self.notes[entry.subject] = entry.value
