"""The round clock runs under every page, pauses while the match is over, and ends the game."""

import pytest

from proctor.engine.model.state import TIE
from tests.support.event_steps import read_clock_seconds, start_match, start_next_turn


def test_the_clock_and_the_score_survive_power_cuts_in_and_between_games(club):
    table = start_match(club, "--games", 3, "--minutes", 5)
    table.play_line("P2 concede")
    for enter_inputs in (lambda: None, lambda: table.start_next_game("P2")):
        enter_inputs()
        table.device.wait(50_000)
        initial_seconds = read_clock_seconds(table)
        table.cycle_power()
        assert 0 <= read_clock_seconds(table) - initial_seconds <= 6
        assert table.device.screen.corner[1].endswith("match 1-0")
    assert read_clock_seconds(table) < 230
    assert table.game.active_seat == 1
    table.select_from_menu("Concede", "P2")
    table.press_label("Yes")
    assert "Player 2 wins the match 2-0" in table.text


@pytest.mark.parametrize(
    ("at_time", "reward_count", "winner"), [("rewards", 1, 1), ("rewards", 0, TIE), ("draw", 1, TIE)]
)
def test_at_time_the_turn_is_finished_and_each_player_has_one_more(club, at_time, reward_count, winner):
    table = start_match(club, "--minutes", 1, "--at-time", at_time, "--games", 3)
    if reward_count:
        table.select_as_referee("Correction", "Rewards", "P2")
        table.enter_number(reward_count)
    table.device.wait(60_000)
    table.cycle_power()
    for expected_text in ("this turn and 2 more", "this turn and 1 more", "the last turn"):
        assert expected_text in table.text
        start_next_turn(table)
    assert (table.game.winner, table.game.ending) == (winner, "time")
    assert table.has_button("New match")


def test_an_extension_cancels_the_call_of_time(club):
    table = start_match(club, "--minutes", 1)
    table.device.wait(90_000)
    table.select_as_referee("Clock and match", "Add 5 min")
    table.close_pages()
    assert 295 <= read_clock_seconds(table) <= 300
    for _ in range(4):
        start_next_turn(table)
    assert table.game.winner is None


def test_time_between_games_ends_the_match_with_its_current_score(club):
    table = start_match(club, "--minutes", 1, "--games", 3)
    table.play_line("P1 concede")
    table.device.wait(60_000)
    assert "Player 1 wins the match 1-0" in table.text
    assert not table.has_button("Next game")


@pytest.mark.parametrize("page", ["Log", "Referee", "Table tools", "Stickers"])
def test_the_clock_is_saved_under_any_page(club, page):
    table = start_match(club)
    initial_seconds = read_clock_seconds(table)
    table.select_from_menu(page)
    table.device.wait(300_000 if page == "Log" else 40_000)
    table.cycle_power()
    assert initial_seconds - read_clock_seconds(table) == pytest.approx(300 if page == "Log" else 40, abs=6)


def test_clock_expiry_under_a_menu_is_announced(club):
    table = start_match(club, "--minutes", 1)
    table.press_label("Menu")
    table.device.wait(1000)
    table.device.tones.clear()
    table.device.wait(60_000)
    assert "Time has run out" in table.text
    assert table.device.tones
    table.cycle_power()
    assert "this turn and 2 more" in table.text


def test_calling_time_after_an_extension_leaves_no_time(club):
    table = start_match(club)
    table.select_as_referee("Clock and match", "Add 5 min", "Call time now")
    table.close_pages()
    assert table.device.screen.corner[1].startswith("TIME")


@pytest.mark.parametrize("route", ["rewind", "undo", "closed"])
def test_reopening_a_match_restores_the_paused_clock(club, route):
    table = start_match(club, "--games", 3 if route == "closed" else 1)
    table.play_line("P2 concede")
    if route == "closed":
        table.select_as_referee("Clock and match", "End the match")
        table.press_label("Yes")
        table.close_pages()
    initial_seconds = read_clock_seconds(table)
    table.device.wait(100_000)
    if route == "rewind":
        table.select_as_referee("Log and rewind")
        for label in ("Rewind", "OK", "Rewind", "Yes"):
            table.press_label(label)
        table.close_pages()
    else:
        table.press_label("Undo")
        table.tap_tag(club.badge)
    assert table.game.winner is None
    assert 0 <= initial_seconds - read_clock_seconds(table) <= 2
    table.device.wait(10_000)
    assert initial_seconds - read_clock_seconds(table) >= 9
    table.select_from_menu("Concede", "P2")
    table.press_label("Yes")
    assert table.has_button("Next game") == (route == "closed")
