"""The benchmarks' own logic. `make bench` measures the values."""

import pytest

from proctor.io.events import A, Y
from proctor_dev.benchmarks.__main__ import MAXIMUM_TARGETS, MINIMUM_TARGETS, find_missed_targets
from proctor_dev.generators import games
from proctor_dev.micropython.recorder import RecordingDevice
from proctor_host.cards import load_library
from proctor_host.cards.printing import MAX_NAME_LENGTH


def test_missed_targets_are_listed():
    metrics = MINIMUM_TARGETS | MAXIMUM_TARGETS
    assert find_missed_targets(metrics) == []
    metrics |= {"reader_speedup": 2.4, "heap_kib": 516, "undo_ms": 1}
    assert find_missed_targets(metrics) == ["reader_speedup", "heap_kib"]


def test_each_input_is_recorded_as_one_span():
    device = RecordingDevice()
    device.power_on()
    device.press(Y)
    device.tap(device.sticker("N-001"))
    device.press(A)
    boot_ms, code_ms = ({span.label: span.io_ms for span in trace.spans if span.label} for trace in device.traces)
    assert (list(boot_ms), list(code_ms)) == (["boot"], ["splash", "start", "Start", "tap", "Undo"])
    assert 6.7 < code_ms["tap"] < 60  # includes the RF time, and excludes the 80 ms that the tag stays in the field


@pytest.mark.faults
def test_the_full_library_includes_maximum_length_names(tmp_path):
    library = games.build_full_library(tmp_path)
    assert not library.rejected_entries
    name_lengths = [len(library[card_id].name) for deck in games.generate_decks(library, 0) for card_id in deck]
    assert max(name_lengths) == MAX_NAME_LENGTH


def test_an_unfinished_game_reaches_the_requested_turn():
    game = games.generate_unfinished_game(load_library(), 0, 90).game
    assert (game.turn, game.winner) == (91, None)
