"""The whole firmware, with a power cut at each flash operation of a game's first turns."""

import random
from functools import partial

import pytest

from proctor_dev.generators import games
from proctor_host.cards import load_library
from proctor_host.records.random_games import RandomGame
from proctor_host.simulator import Device
from tests.firmware.storage.journal.helpers import read_payloads

pytestmark = pytest.mark.faults


def boot_device(library):
    device = Device(library, pixels=False)
    device.power_on()
    return device


def test_the_game_resumes_with_every_acknowledged_entry():
    library = load_library()
    reference, inputs = boot_device(library), []

    def call_and_record(method_name, method, argument):
        method(argument)
        reference.wait(100)
        inputs.append((method_name, argument, len(read_payloads(reference.shell.store.journal))))

    for method_name in ("tap", "press"):
        setattr(reference, method_name, partial(call_and_record, method_name, getattr(reference, method_name)))
    games.play_game(reference, RandomGame(library, "classic", 1).play_game(5))
    operation_count, expected_kinds = (
        reference.flash.operation_count,
        [entry[:3] for entry in read_payloads(reference.shell.store.journal)],
    )
    assert len(reference.flash.erase_counts) > 4

    random.seed(0)
    for cut_after in range(operation_count):
        device, acknowledged_count = boot_device(library), 0
        device.flash.cut_after(cut_after)
        for method_name, argument, entry_count in inputs:
            getattr(device, method_name)(argument)
            device.wait(100)
            if not device.powered:
                break
            acknowledged_count = entry_count
        assert not device.powered
        device.power_on()
        journal = device.shell.store.journal
        kinds = [entry[:3] for entry in read_payloads(journal)]
        assert (kinds, journal.corruption_message) == (expected_kinds[: max(acknowledged_count, len(kinds))], "")
        assert acknowledged_count < 2 or device.shell.session.is_in_progress
        device.power_off()
