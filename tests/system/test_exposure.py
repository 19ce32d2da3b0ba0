"""A game whose hidden cards could have been read never continues silently."""

import pytest

from proctor.engine.model.entities import HAND
from proctor.io.events import A
from proctor_host.records.replay import report_position
from tests.support.event_steps import read_all_screens, start_match, start_next_turn
from tests.support.table_player import TablePlayer
from tests.support.usb_helpers import enter_number, send_usb_request

EXPOSURE_WARNING = "Hands may be known"


POSITION = "P1 hand N-001; P1 village N-002; P1 rewards 9; P2 hand N-003; P2 village N-011; turn P1"


def read_game(player):
    assert send_usb_request(player.device, "games.read", 1, 0)[0]


def concede_and_undo(player):
    player.select_from_menu("Concede", "P2")
    player.press_label("Yes")
    read_game(player)
    player.press_label("Undo")


def win_and_block_late(player):
    player.tap_cards("P1 N-002")
    player.press_label("Showdown")
    assert player.game.winner == 0
    read_game(player)
    player.tap_cards("P2 N-011")


def leave_and_return(player):
    player.select_from_menu("Leave this game")
    player.press_label("Yes")
    read_game(player)
    player.cycle_power()
    player.select_from_menu("Last game")


def boot_with_button_a(player):
    device = player.device
    device.power_off()
    device.board.hold(A, True)
    device.power_on()
    device.board.hold(A, False)
    assert device.drive_visible
    player.cycle_power()


def boot_with_damaged_file(player):
    path = player.device.drive / "cards.bin"
    content = path.read_bytes()
    path.write_bytes(content[:100])
    player.cycle_power()
    assert player.device.drive_visible
    path.write_bytes(content)
    player.cycle_power()


def allow_drive_mode(player):
    send_usb_request(player.device, "device.drive")
    player.device.wait(1500)
    player.press_label("Allow")
    player.device.wait(3000)
    assert player.device.drive_visible
    player.cycle_power()


def open_usb_access(player):
    player.tap_tag(player.device.badge())
    player.select_items("USB access")
    read_game(player)
    player.press_label("Back")
    player.press_label("Leave")


def show_hands(player):
    player.tap_tag(player.device.badge())
    player.select_items("Show hands")
    for label in ("Yes", "Back", "Leave"):
        player.press_label(label)


def enter_card_by_number(player):
    player.select_from_menu("Card by number")
    enter_number(player.device, "N-009")
    player.press_label("Yes")
    player.cycle_power()  # dismisses the refusal


@pytest.mark.parametrize(
    "expose_hands",
    [
        concede_and_undo,
        win_and_block_late,
        leave_and_return,
        boot_with_button_a,
        boot_with_damaged_file,
        allow_drive_mode,
        open_usb_access,
        show_hands,
        enter_card_by_number,
    ],
)
def test_a_casual_game_warns_both_players_and_records_it(expose_hands):
    player = TablePlayer(POSITION)
    expose_hands(player)
    assert player.device.shell.store.has_hidden_cards
    assert EXPOSURE_WARNING in player.text
    player.cycle_power()
    assert EXPOSURE_WARNING in player.text
    player.press_label("End turn", "Showdown")
    assert EXPOSURE_WARNING not in player.text
    assert "hands exposed" in player.text
    player.select_from_menu("Referee", "Log and rewind")
    assert read_all_screens(player).count(EXPOSURE_WARNING) == 1


def test_a_power_cycle_or_an_earlier_game_causes_no_warning():
    player = TablePlayer(POSITION)
    player.cycle_power()
    assert "exposed" not in player.text
    player.play_line("P2 concede")
    boot_with_button_a(player)
    player.press_label("Start")
    player.cycle_power()
    assert player.device.shell.store.has_hidden_cards
    assert "exposed" not in player.text


@pytest.mark.parametrize("expose_hands", [boot_with_button_a, boot_with_damaged_file])
def test_an_event_game_stops_after_the_drive_was_open(club, expose_hands):
    table = start_match(club)
    expected = report_position(table.game)
    expose_hands(table)
    table.cycle_power()
    for button in range(4):
        table.press_button(button)
    assert "Play is stopped" in table.text
    assert EXPOSURE_WARNING in table.text
    assert report_position(table.game) == expected
    table.select_as_referee("Play on")
    table.close_pages()
    assert EXPOSURE_WARNING in table.text
    table.play_line("P2 concede")
    club.run_usb_command([table.device], "pull")
    assert f"{EXPOSURE_WARNING}: a computer had the drive" in club.list_record_paths()[0].read_text()


def test_undoing_an_event_concession_needs_one_badge_tap(club):
    table = start_match(club)
    concede_and_undo(table)
    assert table.game.winner == 0
    table.tap_tag(club.badge)
    assert EXPOSURE_WARNING in table.text
    assert table.has_button("End turn")


def test_a_late_block_of_the_winning_attack_needs_a_badge_in_an_event(club):
    table = start_match(club)
    ninja_ids = [table.game.players[seat].piles[HAND][0].card.id for seat in (0, 1)]
    tags = [club.tags[name][card_id][0] for name, card_id in zip(table.names, ninja_ids, strict=True)]
    table.select_as_referee("Catch up", "P1's Village")
    for tag in tags:
        table.tap_tag(tag)
    table.close_pages()
    table.select_as_referee("Correction", "Rewards", "P1")
    table.enter_number(9)
    while table.game.turn < 3:
        start_next_turn(table)
    table.wait_for_reply_timeout()
    table.tap_tag(tags[0])
    table.press_label("Showdown")
    read_game(table)
    table.tap_tag(tags[1])
    assert (table.title, table.game.winner) == ("Call the referee", 0)
    table.tap_tag(club.badge)
    assert table.game.winner is None
    assert EXPOSURE_WARNING in table.text
