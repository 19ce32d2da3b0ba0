"""Without the badge, two games that differ only in their hidden cards are indistinguishable."""

import random

import pytest

from proctor.engine.model.entities import HAND
from proctor.io.events import Y
from proctor_host.records.replay import report_position
from tests.support.event_steps import (
    read_all_screens,
    start_match,
    swap_one_card,
)
from tests.support.twins import POSITIONS, MenuWalker, Twins, list_requests
from tests.support.usb_helpers import open_page, send_usb_request


@pytest.mark.faults
@pytest.mark.parametrize("is_event", [False, True], ids=["casual", "event"])
@pytest.mark.parametrize("position", POSITIONS)
def test_no_page_distinguishes_hidden_cards(club, position, is_event):
    club.create_event(2, "--minutes", 120)
    walker = MenuWalker(lambda: Twins(club, is_event, position))
    walker.walk_pages()
    assert {"Menu", "Table tools", "Catch up with", "Log, newest first", "Write stickers"} <= walker.titles
    assert ({"Call the referee"} if is_event else {"Hidden card", "Move back", "State of the game"}) <= walker.titles


@pytest.mark.faults
@pytest.mark.parametrize("is_event", [False, True], ids=["casual", "event"])
def test_no_random_sequence_of_presses_distinguishes_hidden_cards(club, is_event):
    club.create_event()
    twins, generator = Twins(club, is_event), random.Random(0)
    for _ in range(150):
        button = generator.choice((0, 1, 1, 2, 3, 3))
        twins.apply_input(lambda table, button=button: table.press_button(button))
        if twins.is_exposed or not twins.is_playing:
            twins = Twins(club, is_event)


@pytest.mark.parametrize("is_event", [False, True], ids=["casual", "event"])
def test_no_usb_command_distinguishes_hidden_cards_or_alters_the_game(club, is_event):
    twins = Twins(club.create_event(), is_event)
    expected = report_position(twins.first_table.game), twins.first_table.device.shell.store.journal.current_game_number
    requests = list_requests()
    assert {"device.hello", "doctor.timings", "games.read", "stickers.poll"} <= {name for name, *_ in requests}
    for command in requests:
        twins.send_request(*command)
    assert (
        report_position(twins.first_table.game),
        twins.first_table.device.shell.store.journal.current_game_number,
    ) == expected
    assert not (twins.is_exposed or twins.first_table.device.drive_visible or twins.first_table.device.board.console)
    assert send_usb_request(twins.first_table.device, "games.list")[1]["games"] == []


@pytest.mark.parametrize("path", [["Stickers"], ["Look at the table"], ["Referee"], ["Table tools", "Heal"]])
def test_no_page_names_a_hidden_card_that_is_tapped(club, path):
    twins = Twins(club.create_event(), is_event=True)
    twins.apply_input(lambda table: table.select_from_menu(*path))
    twins.tap_tags([club.list_stickers("Player 2")[index] for index in (0, 20)])


def test_the_nvm_flush_time_does_not_depend_on_an_events_hidden_cards(club):
    twins = Twins(club.create_event(), is_event=True)
    logs = [table.device.shell.store.journal.log for table in twins.tables]
    used_byte_counts = [log.head - log.base for log in logs]
    assert used_byte_counts[0] == used_byte_counts[1]


def test_a_match_with_side_decking_is_withheld_until_it_ends(club):
    table = start_match(club, "--games", 3, rules="classic")
    table.play_line("P2 concede")
    assert send_usb_request(table.device, "games.read", 1, 0)[0]
    swap_one_card(table)
    assert not send_usb_request(table.device, "games.read", 1, 0)[0]
    table.start_next_game("P1")
    assert send_usb_request(table.device, "games.list")[1]["games"] == []
    table.select_from_menu("Concede", "P2")
    table.press_label("Yes")
    assert len(send_usb_request(table.device, "games.list")[1]["games"]) == 2


def test_the_drive_needs_the_badge_between_the_games_of_a_pulled_match(club):
    table = start_match(club, "--games", 3)
    table.play_line("P2 concede")
    club.run_usb_command([table.device], "pull")
    send_usb_request(table.device, "device.drive")
    table.device.wait(3000)
    assert not table.device.drive_visible


def test_a_deck_check_names_nothing_during_a_game(club):
    table = start_match(club)
    open_page(table.device, "referee.deck_check", "DeckCheckPage")
    table.tap_tag(club.list_stickers("Player 1")[0])
    assert "only a referee" in table.text
    assert "0 of 40" in table.title


def test_the_referees_pages_name_no_hand_until_asked(club):
    table = start_match(club)
    for page in ("Log and rewind", "State of the game"):
        table.tap_tag(table.find_sticker(1, table.game.players[1].piles[HAND][0].card.id, HAND))
        table.select_as_referee(page)
        hand_names = {instance.card.name for player in table.game.players for instance in player.piles[HAND]}
        text = read_all_screens(table)
        assert not [name for name in hand_names if name in text]
        if table.has_button("Rewind"):
            table.press_label("Rewind")
            table.press_button(Y)
            assert "from P1's hand to P1's deck" in read_all_screens(table)
            assert not [name for name in hand_names if name in read_all_screens(table)]
        table.close_pages()


def test_usb_access_ends_with_its_page(club):
    table = start_match(club)
    table.select_as_referee("USB access")
    assert "P2 draw" in str(send_usb_request(table.device, "games.read", 1, 10))
    table.device.wait(121_000)
    assert send_usb_request(table.device, "games.read", 1, 0)[0] is False


def test_the_drive_needs_the_badge(club):
    table = start_match(club)
    send_usb_request(table.device, "device.drive")
    table.device.wait(1500)
    table.tap_tag(club.sticker_maker.badge())
    table.device.wait(1500)
    assert not table.device.drive_visible
    expected = report_position(table.game)
    table.tap_tag(club.badge)
    table.device.wait(3000)
    assert table.device.drive_visible
    table.cycle_power()
    assert report_position(table.game) == expected
