"""An event's pages with a limited heap and call depth. replay_session fails at a screen that differs from CPython's."""

import pytest

from proctor_dev.micropython.recorder import MAX_CALL_DEPTH, RecordingDevice
from proctor_dev.micropython.runner import replay_session
from tests.support.club import LIBRARY
from tests.support.event_steps import scan_latecomer_deck
from tests.support.usb_helpers import send_usb_request

pytestmark = pytest.mark.micropython


def record_event_session(club, track_call_depth=False):
    club.create_event(64, "--games", 3, rules="standard").create_deck("Late", 0)
    device = RecordingDevice(LIBRARY)
    device.track_call_depth = track_call_depth
    for drive in (device.drive, device.initial_drive):
        (drive / "event.bin").write_bytes(club.encode_event())
    device.power_on()
    driver = scan_latecomer_deck(club, device, club.list_stickers("Late")[:50])
    driver.press_label("OK")
    table = club.create_table("Late", "Player 64", device=device)
    table.close_pages()
    table.play_actions(table.generate_game(max_turns=20, attack_probability=0.3).actions).finish_record()
    table.cycle_power()
    table.select_from_menu("Table tools", "Turn Marker", "P1")
    table.enter_number(1)
    table.press_label("OK")
    table.tap_tag(club.list_stickers("Player 1")[0])
    table.select_as_referee("Play on without that card", "State of the game")
    table.press_label("Back")
    table.select_items("Show hands")
    table.press_label("Yes")
    table.press_label("Back")
    table.select_items("Log and rewind")
    for label in ("Older", "Older", "Older", "Rewind", "OK", "Rewind", "Yes", "Back"):
        table.press_label(label)
    table.select_items("Replace a sticker", "Player 64")
    table.press_label("OK")
    table.tap_tag(club.sticker_maker.blank())
    table.close_pages()
    table.select_as_referee("Deck check")
    for tag in club.list_stickers("Player 64")[:50]:
        table.tap_tag(tag)
    for label in ("Done", "Back", "Back"):
        table.press_label(label)
    table.select_items("USB access")
    assert send_usb_request(device, "games.read", 1, 0)[0]
    table.press_label("Back")
    table.select_items("Correction", "Turn Marker", "P2")
    table.enter_number(1)
    table.select_as_referee("Game loss", "P2 Player 64")
    for label in ("Yes", "Side deck", "OK", "Next", "Done"):
        table.press_label(label)
    table.start_next_game("P2")
    return device


def test_an_event_fits_the_heap(club):
    assert replay_session(record_event_session(club)).screen_count > 300


def test_an_event_fits_the_call_stack(club):
    deepest_call_stack = record_event_session(club, track_call_depth=True).deepest_call_stack
    assert len(deepest_call_stack) <= MAX_CALL_DEPTH, "\n".join(deepest_call_stack)
