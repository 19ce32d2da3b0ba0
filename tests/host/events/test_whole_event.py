"""Nine players and three rounds, from deck lists to standings, through the commands and the devices alone."""

import csv
from collections import Counter
from itertools import combinations

import pytest

from proctor.engine.model.state import TIE
from proctor_host.records.replay import report_position
from tests.support.club import list_spare_cards
from tests.support.event_steps import scan_latecomer_deck
from tests.support.usb_helpers import create_tapping_user

pytestmark = pytest.mark.faults


def play_whole_game(table, seed):
    table.play_actions(table.generate_game(seed).actions).finish_record()


def play_with_swapped_card(table, seed):
    actions = table.generate_game(seed).actions
    table.play_actions(actions[:3])
    table.tap_tag(table.club.sticker_maker.sticker(list_spare_cards(table.club.decks[table.names[0]], 1)[0]))
    assert "Play is stopped" in table.text
    table.select_as_referee("Game loss", f"P1 {table.names[0]}")
    table.press_label("Yes")
    assert (table.game.winner, table.game.ending) == (1, "ruling")


def play_with_power_cut(table, seed):
    actions = table.generate_game(seed).actions
    table.play_actions(actions[:25])
    expected = table.device.screen.title, table.device.screen.counts
    table.cycle_power()
    assert (table.device.screen.title, table.device.screen.counts) == expected
    table.play_actions(actions[25:]).finish_record()


def play_until_timeout(table, seed):
    actions = iter(table.generate_game(seed).actions)
    while not table.device.shell.session or not table.session.is_in_progress or table.game.turn < 3:
        table.play_action(next(actions))
    table.device.wait(table.device.shell.pages[0].match.seconds_left * 1000 + 1500)
    assert "Time: this turn and 2 more" in table.text
    while table.game.winner is None:
        table.play_action(next(actions))
    assert (table.game.turn, table.game.ending) == (6, "time")


def test_a_whole_event(club):
    names = [f"Player {number}" for number in range(1, 9)]
    club.run_event_command("new", *(club.create_deck(name, index) for index, name in enumerate(names)), "--minutes", 10)
    devices = [club.create_device(has_event=False) for _ in range(3)]
    registration_device = devices[0]
    assert len(club.run_event_command("check", "--json").json["to_do"]) == 9
    for name in names:
        club.run_usb_command(
            [registration_device],
            "event",
            "register",
            name,
            user_action=create_tapping_user(registration_device, club.list_stickers(name)),
        )
    club.badge = registration_device.blank()
    club.run_usb_command(
        [registration_device],
        "event",
        "badge",
        "Referee 1",
        user_action=create_tapping_user(registration_device, [club.badge]),
    )
    assert club.run_event_command("check", "--json").json["to_do"] == []
    club.run_usb_command(devices, "event", "load")

    points, final_positions, previous_pairs, byes = Counter(), [], [], []
    scenarios = [play_with_swapped_card, play_with_power_cut, play_until_timeout]
    for round_index in range(3):
        tables = club.run_event_command("pair", "--json").json
        if tables[-1]["result"] == "bye":
            byes.append(tables.pop()["player"])
            points[byes[-1]] += 3
        pairs = [(table["player"], table["opponent"]) for table in tables]
        previous_pairs += map(frozenset, pairs)
        for device, pair in zip(devices, pairs, strict=False):
            table = club.create_table(*reversed(pair), device=device)
            (scenarios.pop(0) if scenarios else play_whole_game)(table, len(final_positions))
            winner = table.game.winner
            points.update(dict.fromkeys(pair, 1) if winner == TIE else {table.names[winner]: 3})
            final_positions.append(report_position(table.game))
        club.run_event_command("result", pairs[3][1], "1-0")  # the fourth table has no device
        points[pairs[3][1]] += 3

        if round_index == 0:
            club.create_deck("Player 9", 0)
            referee = scan_latecomer_deck(club, registration_device, club.list_stickers("Player 9"))
            referee.press_label("OK")
            latecomer_name = registration_device.screen.text().split(" can play")[0].split("\n")[-1]
            referee.press_label("Back")
            referee.press_label("Leave")
            assert "no result" in club.run_event_command("pair", status=2).err
        club.run_usb_command(devices, "pull")
        if round_index == 0:
            club.run_event_command("rename", latecomer_name, "Player 9")
            club.run_usb_command(devices, "event", "load")

    assert len(set(previous_pairs)) == 12
    assert len(set(byes)) == 2
    club.run_usb_command(devices, "pull")
    replay_results = club.run_proctor("replay", "games", "--json").json
    assert len(replay_results) == 9
    assert all(game["legal"] for game in replay_results)
    assert sorted(repr({key: game[key] for key in final_positions[0]}) for game in replay_results) == sorted(
        map(repr, final_positions)
    )
    assert (
        sum("gives P1" in path.read_text() and "Play stops" in path.read_text() for path in club.list_record_paths())
        == 1
    )

    run = club.run_event_command("standings", "--json", "--csv", "standings.csv", "--html", "standings.html")
    assert run.err == ""
    assert {row["player"]: row["points"] for row in run.json} == {name: points[name] for name in [*names, "Player 9"]}
    assert all(higher["points"] >= lower["points"] for higher, lower in combinations(run.json, 2))
    with (club.directory / "standings.csv").open(encoding="utf-8-sig") as file:
        assert [row["Player"] for row in csv.DictReader(file)] == [row["player"] for row in run.json]
