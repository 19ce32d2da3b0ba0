"""Random taps and presses, badge included, never crash an event device, and every resulting record replays."""

import random

import pytest

from proctor_host.records.notation import read_record
from proctor_host.records.replay import replay_record, report_position
from tests.support.club import LIBRARY


@pytest.mark.faults
@pytest.mark.parametrize("seed", range(3))
def test_random_inputs_leave_records_that_replay(club, seed):
    generator = random.Random(seed)
    table = club.create_event(
        3, "--games", 3, "--minutes", 8, rules=("basic", "classic", "standard")[seed % 3]
    ).create_table()
    table.play_actions(table.generate_game(seed, max_turns=6).actions)
    tags = club.list_stickers("Player 1") + club.list_stickers("Player 2")
    foreign_tags = [club.list_stickers("Player 3")[0], club.sticker_maker.blank(), club.sticker_maker.badge()]
    for _ in range(1500):
        sample = generator.random()
        if sample < 0.003:
            table.cycle_power()
        elif sample < 0.25:
            table.tap_tag(club.badge if sample < 0.05 else generator.choice(foreign_tags if sample < 0.06 else tags))
        else:
            table.press_button(generator.choice((0, 1, 1, 1, 2, 3, 3)))

    table.cycle_power()
    table.select_as_referee("USB access")
    club.run_usb_command([table.device], "pull")
    replays = {path: replay_record(read_record(path), LIBRARY) for path in club.list_record_paths()}
    assert [(path.name, replay.reason) for path, replay in replays.items() if replay.refused] == []
    [last_replay] = [
        replay
        for path, replay in replays.items()
        if path.stem.endswith(f"-{table.device.shell.store.journal.current_game_number}")
    ]
    assert report_position(last_replay.game) == report_position(table.game)
