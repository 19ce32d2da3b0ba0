"""The power is cut at each flash operation of a step in an event."""

import random
from itertools import count

import pytest

from proctor.engine.model.entities import CHAKRA
from proctor_host.records.replay import report_position
from proctor_host.simulator.driver import UnavailableInputError
from tests.support.club import LIBRARY
from tests.support.event_steps import (
    list_opening_hand,
    read_clock_seconds,
    start_match,
    swap_one_card,
)
from tests.support.usb_helpers import send_usb_request

pytestmark = pytest.mark.faults


def iterate_power_cuts(table, enter_inputs):
    """Yield after each restart from a cut in `step`. Every run begins with the flash as it is now."""
    device = table.device
    device.power_off()
    journal_path = device.drive / "games.bin"
    memory, journal = bytes(device.flash.memory), journal_path.read_bytes()
    random.seed(0)
    for operation in count():
        device.flash.memory[:] = memory
        journal_path.write_bytes(journal)
        device.power_on()
        device.flash.cut_after(operation)
        try:
            enter_inputs()
            device.wait(500)
        except UnavailableInputError, AttributeError, AssertionError:
            if device.powered:
                raise
        if device.powered:
            assert operation
            return
        device.board.from_host.clear()  # a real port loses a pending request with the power
        device.power_on()
        assert not device.shell.message or "did not arrive" in table.text
        yield
        device.power_off()


def is_busy(table):
    """Whether `proctor event load` would refuse the device."""
    succeeded, listing = send_usb_request(table.device, "games.list")
    assert succeeded, listing
    return listing["busy"]


def get_score(table):
    return table.device.screen.corner[1].partition("match ")[2]


def test_a_power_cut_during_start_leaves_the_lobby_or_the_game(club):
    table = club.create_event().create_table()

    def start_round():
        table.press_label("Start")
        table.select_items("Round 2")

    for _ in iterate_power_cuts(table, start_round):
        if table.has_button("Start"):
            assert not is_busy(table)
        else:
            assert "P1: tap card 1 of 6" in table.text
            assert table.session.event["round"] == 2


def test_a_power_cut_between_games_keeps_the_match(club):
    table = start_match(club, "--games", 3, rules="classic")
    table.device.wait(30_000)
    table.play_line("P2 concede")
    initial_seconds = read_clock_seconds(table)

    def start_next_game():
        swap_one_card(table)
        table.start_next_game("P2")

    for _ in iterate_power_cuts(table, start_next_game):
        assert get_score(table) == "1-0"
        assert 0 <= initial_seconds - read_clock_seconds(table) <= 6
        if not table.has_button("Next game"):
            assert "P2: tap card 1 of 6" in table.text
            assert table.session.event["swaps"][1]


def test_a_power_cut_while_a_match_is_reopened_never_resumes_it_silently(club):
    table = start_match(club)
    table.play_line("P2 concede")
    initial_seconds = read_clock_seconds(table)

    def reopen_match():
        table.select_as_referee("Last game")
        table.close_pages()
        table.device.wait(30_000)
        table.press_label("Undo")
        table.tap_tag(club.badge)

    for _ in iterate_power_cuts(table, reopen_match):
        if table.game.winner is None:
            assert "Hands may be known" in table.text
            assert 0 <= initial_seconds - read_clock_seconds(table) <= 2


def test_a_power_cut_during_an_extension_leaves_time_called_or_the_clock_running(club):
    table = start_match(club, "--minutes", 1)
    table.device.wait(60_000)
    for _ in iterate_power_cuts(table, lambda: table.select_as_referee("Clock and match", "Add 5 min")):
        assert (table.device.screen.corner[1].startswith("TIME")) == (
            table.device.shell.pages[0].match.seconds_left == 0
        )


def test_a_power_cut_during_a_game_loss_never_restarts_stopped_play(club):
    table = start_match(club)
    table.tap_tag(club.list_stickers("Player 3")[0])

    def give_game_loss():
        table.select_as_referee("Game loss", "P2 Player 1")
        table.press_label("Yes")

    for _ in iterate_power_cuts(table, give_game_loss):
        assert table.game.winner == 0 or "Play is stopped" in table.text


def test_a_power_cut_during_resume_leaves_a_device_that_accepts_it_again(club):
    source, target = start_match(club), club.create_table("Player 2", "Player 1")
    source.select_as_referee("USB access")
    entries = []
    while batch := send_usb_request(source.device, "games.read", 1, len(entries))[1][0]:
        entries += batch
    header = entries[0][:-1] + ',"origin":"source-1"}'

    def resume_game():
        target.select_as_referee("USB access")
        assert send_usb_request(target.device, "games.begin", header)[0]
        for start in range(1, len(entries), 6):
            assert send_usb_request(target.device, "games.add", entries[start : start + 6])[0]
        assert send_usb_request(target.device, "games.finish")[0]

    for _ in iterate_power_cuts(target, resume_game):
        if target.has_button("Start"):
            assert not is_busy(target)
            resume_game()
        assert report_position(target.game) == report_position(source.game)
        assert "Hands may be known" in target.text


def test_a_power_cut_during_the_first_draws_keeps_the_seats_and_the_acknowledged_cards(club):
    table = club.create_event().create_table()
    table.play_line("first P1")
    tags = club.list_stickers("Player 2")[:6] + club.list_stickers("Player 1")[:2]
    acknowledged = []

    def draw_cards():
        acknowledged.clear()
        for tag in tags:
            table.tap_tag(tag)
            if table.device.powered:
                acknowledged.append(tag)

    for _ in iterate_power_cuts(table, draw_cards):
        drawn_count = len(table.game.instances)
        assert drawn_count - len(acknowledged) in (0, 1)
        for tag in tags[drawn_count:]:
            table.tap_tag(tag)
        assert [row.split()[2] for row in table.device.screen.counts] == ["2", "1"]
        assert "P2: tap card 3 of 6" in table.text


def test_a_power_cut_during_a_replacement_leaves_the_card_one_working_sticker(club):
    table = start_match(club)
    card_id = list_opening_hand(club, "Player 2")[0]
    old_tag, new_tag = club.tags["Player 2"][card_id][0], club.sticker_maker.sticker(card_id)

    def replace_card_sticker():
        table.select_as_referee("Replace a sticker", "Player 2", f"{card_id} {LIBRARY[card_id].name}")
        table.tap_tag(new_tag)
        table.press_label("Overwrite")
        table.tap_tag(new_tag)
        table.select_items("hand")

    for _ in iterate_power_cuts(table, replace_card_sticker):
        table.press_label("Chakra")
        for tag in (old_tag, new_tag):
            if not table.game.players[0].count_cards(CHAKRA):
                table.tap_tag(tag)
        assert report_position(table.game)["players"]["P1"]["chakra"] == [card_id]


def test_a_power_cut_during_a_replacement_never_leaves_both_stickers_registered(club):
    table = club.create_event().create_table()
    card_id, (old_tag, other_tag) = next(item for item in club.tags["Player 1"].items() if len(item[1]) == 2)
    new_tag = club.sticker_maker.sticker(card_id)

    def replace_card_sticker():
        table.select_as_referee("Replace a sticker")
        table.tap_tag(other_tag)
        table.select_items(f"{card_id} {LIBRARY[card_id].name}")
        table.tap_tag(new_tag)
        table.tap_tag(other_tag)

    for _ in iterate_power_cuts(table, replace_card_sticker):
        uids = set(table.device.shell.store.event.find_stickers("Player 1", card_id))
        assert uids in ({old_tag.uid, other_tag.uid}, {new_tag.uid, other_tag.uid})
