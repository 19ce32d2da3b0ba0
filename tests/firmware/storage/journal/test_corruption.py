"""Corruption of stored data, as opposed to writes that a power cut interrupts."""

import random

import pytest

from proctor.storage.journal import JournalUnusableError
from proctor.storage.journal.frame_log import CHECKPOINT_OFFSETS, RING_OFFSET
from proctor_host import journal_image
from proctor_host.simulator.flash import BLOCK_SIZE
from tests.firmware.storage.journal.helpers import SMALL_JOURNAL_SIZE, SimulatedStorage, read_payloads, write_game
from tests.firmware.storage.journal.model import execute_step, read_model
from tests.firmware.storage.journal.workload import generate_steps


def corrupt_data(storage, text):
    storage.flash.memory[storage.flash.memory.index(text, RING_OFFSET)] ^= 3


def test_a_corrupt_game_yields_its_valid_prefix_and_can_continue():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    expected = write_game(journal, 100)
    position = list(journal.iterate_entries())[41][0]
    corrupt_data(storage, expected[41])
    journal = storage.open_journal()
    assert read_payloads(journal) == expected[:41]
    assert journal.corruption_message == "Game 1 is damaged after step 40. Steps lost: about 60."
    with pytest.raises(JournalUnusableError, match="damaged"):
        journal.read_entry(position)

    journal.append_entry(b"again")
    assert read_payloads(storage.open_journal()) == [*expected[:41], b"again"]
    write_game(journal, 50)
    journal = storage.open_journal()
    assert read_payloads(journal, 1) == [*expected[:41], b"again"]
    assert "after step 40" in journal.corruption_message


def test_corruption_before_the_newest_nvm_frame_is_reported():
    storage = SimulatedStorage()
    expected = write_game(storage.open_journal(), 10)
    corrupt_data(storage, expected[7])
    journal = storage.open_journal()
    assert (read_payloads(journal), journal.corruption_message) == (
        expected[:7],
        "The end of the record is damaged. Steps lost: about 4.",
    )


@pytest.mark.parametrize("protected", [False, True])
def test_a_game_with_a_corrupt_header_is_listed_and_affects_no_other(protected):
    storage = SimulatedStorage()
    journal = storage.open_journal()
    expected = [write_game(journal, 40, protected) for _ in range(3)]
    corrupt_data(storage, b"game 2")
    journal = storage.open_journal()
    assert [read_payloads(journal, game.number) for game in journal.list_games()] == [expected[0], [], expected[2]]
    assert journal.corruption_message == "Game 2 is lost: the start of its record is damaged."
    assert journal.list_games()[1].is_protected == protected


def test_a_corrupt_setting_returns_its_default_and_is_reported():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    journal.save_setting("rules", "classic")
    journal.flush_nvm()
    corrupt_data(storage, b"classic")
    journal = storage.open_journal()
    assert (journal.get_setting("rules", "basic"), journal.corruption_message) == (
        "basic",
        "The setting rules was lost.",
    )


def create_used_journal(seed):
    storage = SimulatedStorage()
    journal = storage.open_journal()
    for step in ["save_setting", "rules", "classic"], *generate_steps(seed, game_count=12, max_entry_count=90):
        execute_step(journal, *step)
    write_game(journal, 25, protected=True)
    return bytearray(storage.file.read_image()), storage.flash.nvm[0:BLOCK_SIZE], read_model(journal)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "offsets",
    [[0], [SMALL_JOURNAL_SIZE - 512], CHECKPOINT_OFFSETS[:1], CHECKPOINT_OFFSETS[1:], CHECKPOINT_OFFSETS],
    ids=str,
)
def test_a_corrupt_label_or_checkpoint_loses_nothing(seed, offsets):
    image, nvm, original = create_used_journal(seed)
    for offset in offsets:
        image[offset + 5] ^= 1
    journal = journal_image.open_image(image, nvm)
    assert original.describe_difference(read_model(journal), original.game_models[0].number) == ""
    assert write_game(journal, 60) == read_payloads(journal)


@pytest.mark.parametrize("seed", range(3))
def test_random_corruption_is_reported_and_never_yields_a_wrong_entry(seed):
    intact_image, intact_nvm, original = create_used_journal(seed)
    payloads_by_game = {game.number: game.payloads for game in original.game_models}
    rng = random.Random(seed)
    loss_count = 0
    for _ in range(40):
        image = intact_image + intact_nvm
        for _ in range(rng.choice([1, 1, 3])):
            offset, size = (
                rng.randrange(BLOCK_SIZE, SMALL_JOURNAL_SIZE - 2 * BLOCK_SIZE),
                rng.choice([1, 1, 20, 512, BLOCK_SIZE]),
            )
            image[offset : offset + size] = rng.choice([rng.randbytes(size), bytes(size), b"\xff" * size])
        journal = journal_image.open_image(image[:SMALL_JOURNAL_SIZE], image[SMALL_JOURNAL_SIZE:])
        actual = read_model(journal)
        for game in actual.game_models:
            assert game.payloads == payloads_by_game.get(game.number, [])[: len(game.payloads)]
        assert actual.setting_values.items() <= original.setting_values.items()
        assert set(actual.note_payloads) <= set(original.note_payloads)
        if original.describe_difference(actual, original.game_models[0].number):
            loss_count += 1
            assert journal.corruption_message
    assert loss_count > 10
