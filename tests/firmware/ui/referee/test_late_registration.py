"""Registering a latecomer at the device."""

import re

import pytest

from tests.support.event_steps import scan_latecomer_deck


@pytest.mark.faults
def test_a_latecomer_plays_at_once_and_reaches_the_event_file_once(club):
    club.create_event().create_deck("Late", 0)
    devices = [club.create_device(), club.create_device()]
    assert scan_latecomer_deck(club, club.create_device(), club.list_stickers("Late")[:5]).title == "Not registered"
    for device, order in zip(devices, (1, -1), strict=True):
        scan_latecomer_deck(club, device, club.list_stickers("Late")[::order]).press_label("OK")
    table = club.create_table("Late", "Player 2", device=devices[0])
    table.cycle_power()
    table.play_actions(table.generate_game(max_turns=1).actions).play_line("P2 concede")
    assert re.search(r"Late \w{4} wins the match", table.text)

    club.run_usb_command(devices, "event", "load")
    assert club.run_event_command("check", "--json").json["to_do"] == []
    assert len(club.run_event_command("standings", "--json").json) == 3
    assert not list(devices[1].shell.store.journal.iterate_notes())
    assert devices[1].shell.store.event.find_owner(club.list_stickers("Late")[0].uid, club.decks["Late"][0])


def test_a_latecomer_who_is_on_the_list_keeps_their_name(club):
    club.create_event().create_deck("Player 3", 0)
    club.run_event_command("add", "Player 3")
    device = club.create_device()
    scan_latecomer_deck(club, device, club.list_stickers("Player 3")).select_items("Player 3")
    club.run_usb_command([device], "pull")
    assert club.run_event_command("check", "--json").json == {
        "legal": True,
        "faults": {f"Player {number}": [] for number in (1, 2, 3)},
        "to_do": [],
        "fits": True,
    }
