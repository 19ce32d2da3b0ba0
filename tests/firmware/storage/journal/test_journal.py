from unittest.mock import Mock

import pytest

from proctor.storage.journal import JournalFullError
from proctor.storage.journal.frame_log import MAX_PAYLOAD_SIZE
from proctor_host import journal_image
from proctor_host.errors import InputError
from proctor_host.simulator.flash import BLOCK_SIZE, READ_SECTOR_MS
from tests.firmware.storage.journal.helpers import SMALL_JOURNAL_SIZE, SimulatedStorage, read_payloads, write_game


def test_a_blank_journal_is_empty_and_opens_without_writing():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    assert (
        journal.current_game_number,
        read_payloads(journal),
        journal.list_games(),
        list(journal.iterate_notes()),
    ) == (0, [], [], [])
    assert (journal.get_setting("rules", "basic"), journal.corruption_message, storage.flash.operation_count) == (
        "basic",
        "",
        0,
    )


def test_an_action_is_saved_without_an_erase():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    journal.begin_game(b"header")
    journal.append_entry(b"draw")
    assert not storage.flash.erase_counts
    assert read_payloads(storage.open_journal()) == [b"header", b"draw"]


def test_positions_are_stable_across_flushes_and_restarts():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    journal.begin_game(b"header")
    expected = {journal.append_entry(payload): payload for payload in (b"%d" % index * 40 for index in range(200))}
    journal.flush_nvm()
    journal = storage.open_journal()
    assert {position: journal.read_entry(position) for position in expected} == expected
    assert dict(list(journal.iterate_entries())[1:]) == expected


def test_the_last_fifty_games_are_kept_and_opening_reads_few_sectors():
    storage = SimulatedStorage(journal_image.SIZE)
    journal = storage.open_journal()
    journal.save_setting("rules", "classic")
    journal.add_note(b"latecomer")
    expected = [write_game(journal) for _ in range(70)]
    storage.elapsed_ms = 0
    journal = storage.open_journal()
    assert storage.elapsed_ms < 40 * READ_SECTOR_MS
    assert [read_payloads(journal, number) for number in range(21, 71)] == expected[20:]
    assert (journal.get_setting("rules"), list(journal.iterate_notes())) == ("classic", [b"latecomer"])
    with pytest.raises(KeyError, match="game 1 is not"):
        read_payloads(journal, 1)
    assert max(storage.flash.erase_counts.values()) <= 70 * 10


def test_fifty_event_games_fit_and_none_is_overwritten_until_pulled():
    journal = SimulatedStorage(journal_image.SIZE).open_journal()
    expected = []
    with pytest.raises(JournalFullError, match=r"No room for another game.*proctor pull"):
        while True:
            expected.append(write_game(journal, protected=True))
    assert len(expected) >= 50
    assert [read_payloads(journal, game.number) for game in journal.list_games()] == expected
    journal.mark_pulled(1)
    assert [game.is_pulled for game in journal.list_games()][:2] == [True, False]
    assert journal.begin_game(b"next") == len(expected) + 1


def test_appending_to_a_pulled_game_protects_it_again():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    write_game(journal, 3, protected=True)
    journal.mark_pulled(1)
    assert storage.open_journal().list_games()[0].is_pulled
    journal.append_entry(b"a ruling")
    assert not storage.open_journal().list_games()[0].is_pulled


@pytest.mark.parametrize(("protected", "expected_message"), [(False, "Start a new game"), (True, "proctor pull")])
def test_a_game_that_fills_the_ring_overwrites_nothing(protected, expected_message):
    storage = SimulatedStorage()
    journal = storage.open_journal()
    first_game = write_game(journal, 0, protected)
    notes = [b"%3000d" % index for index in range(6)]
    for note in notes:
        journal.add_note(note)
    if protected:
        journal.begin_game(b"second")
    with pytest.raises(JournalFullError, match=expected_message):
        while True:
            journal.append_entry(b"x" * 100)
    expected = read_payloads(journal)
    journal.save_setting("drive", True)
    with pytest.raises(JournalFullError):
        for index in range(10_000):
            journal.save_setting("count", index)
    journal.flush_nvm()
    journal = storage.open_journal()
    assert (read_payloads(journal), read_payloads(journal, 1)[0]) == (expected, first_game[0])

    journal.mark_pulled(1)
    last_game = write_game(journal, 100)
    journal = storage.open_journal()
    assert (read_payloads(journal), list(journal.iterate_notes()), journal.get_setting("drive")) == (
        last_game,
        notes,
        True,
    )


def test_the_note_limit_reserves_keys_for_settings():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    with pytest.raises(JournalFullError, match="Load the event again"):
        for index in range(1000):
            journal.add_note(b"%d" % index)
    journal.save_setting("crash", "trace")
    journal.flush_nvm()
    journal = storage.open_journal()
    assert list(journal.iterate_notes()) == [b"%d" % index for index in range(100)]
    journal.clear_notes()
    journal.add_note(b"new")
    assert (list(storage.open_journal().iterate_notes()), journal.get_setting("crash")) == ([b"new"], "trace")


def test_an_unchanged_setting_is_not_written_again():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    journal.save_setting("mute", False)
    journal.save_setting("mute", False)
    assert (storage.flash.operation_count, journal.get_setting("mute", True)) == (2, False)


def test_the_payload_size_limit_is_the_size_of_nvm():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    journal.begin_game(b"header")
    journal.append_entry(b"\xff" * MAX_PAYLOAD_SIZE)
    with pytest.raises(ValueError, match=f"1 to {MAX_PAYLOAD_SIZE} bytes"):
        journal.append_entry(b"x" * (MAX_PAYLOAD_SIZE + 1))
    assert read_payloads(storage.open_journal()) == [b"header", b"\xff" * MAX_PAYLOAD_SIZE]


def test_the_host_reads_a_copy():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    expected = write_game(journal, 40)
    assert (
        read_payloads(journal_image.open_image(storage.file.read_image(), storage.flash.nvm[0:BLOCK_SIZE])) == expected
    )
    journal.flush_nvm()
    assert read_payloads(journal_image.open_image(storage.file.read_image())) == expected


def test_a_new_journal_ignores_frames_of_another_journal_in_nvm():
    storage = SimulatedStorage()
    write_game(storage.open_journal(), 3)
    journal = journal_image.open_image(
        journal_image.create_blank_image(SMALL_JOURNAL_SIZE), storage.flash.nvm[0:BLOCK_SIZE]
    )
    assert (journal.list_games(), journal.corruption_message) == ([], "")


@pytest.mark.parametrize(
    "image",
    [b"", bytes(SMALL_JOURNAL_SIZE), journal_image.create_blank_image(SMALL_JOURNAL_SIZE)[:-BLOCK_SIZE]],
    ids=len,
)
def test_an_incomplete_file_is_rejected(image):
    with pytest.raises(InputError, match="Flash again"):
        journal_image.open_image(image)


def test_a_newer_format_is_rejected(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(journal_image.log, "VERSION", 2)
        image = journal_image.create_blank_image(SMALL_JOURNAL_SIZE)
    with pytest.raises(InputError, match="newer Proctor"):
        journal_image.open_image(image)


def test_a_batch_that_does_not_fit_is_not_saved_in_part():
    journal = SimulatedStorage().open_journal()
    expected = write_game(journal, 0)
    with pytest.raises(JournalFullError):
        while True:
            journal.append_entries([b"x" * 1500] * 3)
            expected += [b"x" * 1500] * 3
    assert read_payloads(journal) == expected


def test_reload_recovers_from_an_error_after_the_nvm_write(monkeypatch):
    journal = SimulatedStorage().open_journal()
    journal.begin_game(b"header")
    monkeypatch.setattr(journal.state, "apply_frame", Mock(side_effect=MemoryError))
    with pytest.raises(MemoryError):
        journal.append_entries([b"first", b"second"])
    journal.reload_state()
    journal.append_entry(b"third")
    assert (read_payloads(journal), journal.corruption_message) == ([b"header", b"first", b"second", b"third"], "")


def test_the_flush_threshold_does_not_reveal_entry_sizes():
    def count_entries_until_flush(entry_size):
        journal = SimulatedStorage().open_journal()
        journal.begin_game(b"header")
        while not journal.should_flush_between_turns:
            journal.append_entry(b"x" * entry_size)
        return len(read_payloads(journal))

    assert count_entries_until_flush(20) == count_entries_until_flush(300)
