"""Loading an event onto a device that holds another event's additions."""

import pytest

from proctor_host.events.file import EventFile
from tests.host.events.event_helpers import EVENT_PATH
from tests.support.event_steps import scan_latecomer_deck


@pytest.mark.faults
def test_another_events_unpulled_latecomer_is_kept(club):
    device = club.create_event(1).create_device()
    club.create_deck("Latecomer", 1)
    tags = club.list_stickers("Latecomer")
    referee = scan_latecomer_deck(club, device, tags)
    referee.press_label("OK")
    while device.shell.pages[1:]:
        referee.press_label("Back", "Leave")

    other_path = club.directory / "other" / "event.toml"
    club.run_event_command("new", "--event", other_path)
    with other_path.open("a") as file:
        file.write(f'[[referees]]\nname = "Referee 2"\nbadge = "{club.badge.uid.hex()}"\n')
    run = club.run_usb_command([device], "event", "load", "--event", other_path)
    assert not list(device.shell.store.journal.iterate_notes())
    assert EventFile(other_path).event.players == []

    assert "A latecomer joins" in club.run_usb_command([device], "pull").out
    file = EventFile(EVENT_PATH)
    _, latecomer = file.event.players
    assert set(file.stickers.get_stickers(latecomer)) == {tag.uid.hex() for tag in tags}
    assert club.run_event_command("check", "--json").json["to_do"] == []
    assert f"added at event {file.event.id}" in run.out
