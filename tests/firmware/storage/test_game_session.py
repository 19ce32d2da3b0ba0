"""A session's transactions, and its equality with the session that the journal rebuilds."""

import pytest

from proctor.engine.errors import IllegalActionError
from proctor.engine.model.entities import DISCARD, VILLAGE
from proctor.engine.model.rulesets import RULES_VERSION
from proctor.engine.notation import parse_action
from proctor.storage.drafts import BlockersDraft, ChargeDraft, PartsDraft, TeamsDraft
from proctor.storage.game_record import GameHeader
from proctor.storage.game_session import GameSession
from proctor.storage.journal import JournalFullError
from tests.support.card_pools import LIBRARY
from tests.support.table_player import capture_session

POSITION = ("P1 village N-002", "P1 hand N-001 N-003 ?", "P2 village N-010", "turn P1")


class ListStore:
    """An EntryStore that holds one list of payloads for each write."""

    def __init__(self):
        self.writes = [[GameHeader("basic", False, RULES_VERSION, "", None).to_payload()]]
        self.is_full = False

    @property
    def payloads(self):
        return [payload for write in self.writes for payload in write]

    def iterate_entries(self, game_number=None):
        return enumerate(self.payloads)

    def read_entry(self, position):
        return self.payloads[position]

    def append_entries(self, payloads):
        if self.is_full:
            raise JournalFullError("The journal is full")
        start = len(self.payloads)
        self.writes.append(list(payloads))
        return list(range(start, start + len(payloads)))


def apply_lines(session, *lines):
    for line in lines:
        session.apply_action(parse_action(line))


def commit_lines(session, *lines):
    session.begin_transaction()
    apply_lines(session, *lines)
    session.commit_transaction()


def list_lines(session):
    return [session.get_past_action(offset).line for offset in range(session.action_count - len(POSITION))]


def assert_rebuilt_equal(session, store):
    rebuilt = GameSession(store, LIBRARY)
    assert (capture_session(rebuilt), list_lines(rebuilt)) == (capture_session(session), list_lines(session))


@pytest.fixture
def store():
    return ListStore()


@pytest.fixture
def session(store):
    session = GameSession(store, LIBRARY)
    commit_lines(session, *POSITION)
    return session


def test_transaction_is_one_write_at_commit(session, store):
    write_count = len(store.writes)
    session.begin_transaction()
    apply_lines(session, "P1 play N-001", "P1 charge N-003")
    assert (len(store.writes), list_lines(session)) == (write_count, ["P1 charge N-003", "P1 play N-001"])
    session.commit_transaction()
    assert list(map(len, store.writes[write_count:])) == [2]
    assert_rebuilt_equal(session, store)


def test_empty_transaction_writes_nothing(session, store):
    write_count = len(store.writes)
    commit_lines(session)
    assert len(store.writes) == write_count


def undo_and_replace_actions(session):
    """Undo one pending and one committed action, then take another and save a draft."""
    apply_lines(session, "P1 charge N-003")
    session.undo_actions(2)
    apply_lines(session, "P1 charge N-001")
    session.save_draft(ChargeDraft())


def test_commit_saves_undo_of_pending_and_committed_actions(session, store):
    commit_lines(session, "P1 play N-001")
    session.begin_transaction()
    undo_and_replace_actions(session)
    session.commit_transaction()
    assert list_lines(session) == ["P1 charge N-001"]
    assert_rebuilt_equal(session, store)


@pytest.mark.parametrize("is_full", [False, True])
def test_rollback_restores_game_draft_and_history(session, store, is_full):
    session.begin_transaction()
    apply_lines(session, "P1 play N-001")
    session.save_draft(TeamsDraft([[3]]))
    session.commit_transaction()
    expected, store.is_full = capture_session(session), is_full
    session.begin_transaction()
    undo_and_replace_actions(session)
    if is_full:
        with pytest.raises(JournalFullError):
            session.commit_transaction()
    session.roll_back_transaction()
    assert (capture_session(session), session.is_in_transaction) == (expected, False)
    assert_rebuilt_equal(session, store)


def test_rollback_reverts_action_that_validator_refused(session):
    def refuse_changes(changes):
        raise IllegalActionError("Not registered")

    expected = capture_session(session)
    session.begin_transaction()
    with pytest.raises(IllegalActionError, match="Not registered"):
        session.apply_action(parse_action("P1 play N-001"), validate_changes=refuse_changes)
    session.roll_back_transaction()
    assert capture_session(session) == expected


def test_note_survives_rollback(session, store):
    session.begin_transaction()
    apply_lines(session, "P1 play N-001")
    session.save_note("stopped", "Wrong card.")
    session.roll_back_transaction()
    assert GameSession(store, LIBRARY).notes == session.notes == {"stopped": "Wrong card."}


@pytest.mark.parametrize(
    "draft",
    [
        ChargeDraft(),
        TeamsDraft([[3], []]),
        BlockersDraft(1, [6]),
        PartsDraft(parse_action("P1 play M-011@7 pay N-003@9"), "pay", 1, True, ("on",), "It costs 2"),
    ],
    ids=lambda draft: type(draft).__name__,
)
def test_draft_survives_note_and_refusal_but_not_action(session, store, draft):
    session.begin_transaction()
    session.save_draft(draft)
    session.commit_transaction()
    session.save_note("tick", 0)
    session.save_refusal(parse_action("P2 end"), "It is P1's turn")
    assert vars(GameSession(store, LIBRARY).draft) == vars(draft)
    commit_lines(session, "P1 play N-001")
    assert GameSession(store, LIBRARY).draft is session.draft is None


def test_rewind_undoes_committed_actions(session, store):
    expected = capture_session(session)
    commit_lines(session, "P1 play N-001", "P1 charge N-003")
    session.rewind_actions(2)
    assert capture_session(session) == expected
    assert_rebuilt_equal(session, store)


def test_resuming_does_not_judge_actions(session, store, monkeypatch):
    commit_lines(session, "P1 attack N-002", "showdown")
    monkeypatch.delattr(type(session.game), "apply_action")
    assert_rebuilt_equal(session, store)


def test_previewed_action_is_judged_only_once(session, store, monkeypatch):
    session.game.revert_changes(session.preview_action(parse_action("P1 attack N-002")).changes)
    monkeypatch.delattr(type(session.game), "apply_action")
    commit_lines(session, "P1 attack N-002")
    assert session.game.lane_count == 1
    assert_rebuilt_equal(session, store)


@pytest.mark.parametrize("is_undone", [False, True])
def test_previewed_action_is_judged_again_after_game_has_changed(session, is_undone):
    commit_lines(session, "P1 play N-001")
    session.game.revert_changes(session.preview_action(parse_action("P1 attack N-001")).changes)
    if is_undone:
        session.rewind_actions(1)
    else:
        commit_lines(session, "P1 move N-001 from village to discard")
    with pytest.raises(IllegalActionError, match="no such card in play"):
        commit_lines(session, "P1 attack N-001")


def test_tag_id_is_never_on_two_cards(store):
    session = GameSession(store, LIBRARY)
    commit_lines(session, "P1 hand ?", "P1 discard N-002@77", "turn P1", "P1 play N-002@77")
    assert [(instance.zone, instance.tag_id) for instance in session.game.instances] == [(DISCARD, 0), (VILLAGE, 77)]
