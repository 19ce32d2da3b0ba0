"""Which pulled records count, and for which match."""

import re

import pytest

from tests.host.events.event_helpers import get_points, get_results, pair_round, start_event, write_record


def test_a_round_is_paired_again_only_before_play(club):
    start_event(club)
    club.run_event_command("add", "Player 5")
    rows = club.run_event_command("pair", "--again", "--json").json
    assert rows[-1]["result"] == "bye"
    club.run_event_command("result", rows[0]["player"], "draw")
    assert "begun" in club.run_event_command("pair", "--again", status=2).err
    assert "table 2" in club.run_event_command("pair", status=2).err


def test_records_give_the_result_unless_they_are_incomplete_conflicting_or_overridden(club):
    pairs = start_event(club, 8, "--games", 3)
    write_record("a1", *pairs[0])
    write_record("a2", *reversed(pairs[0]), "2-1")
    write_record("b1", *pairs[1])
    write_record("c1", *pairs[2], "2-0")
    write_record("c2", *pairs[2], "0-2")
    write_record("d1", *pairs[3], "2-0")
    club.run_event_command("result", pairs[3][1], "2-0")
    run = club.run_event_command("pairings", "--json")
    assert [row["result"] for row in run.json] == ["1-2", "", "", "0-2"]
    for warning in ("stop before the match ends", "disagree", "records say 2-0"):
        assert warning in run.err


@pytest.mark.parametrize("round_number", ["", 1])
def test_a_game_pulled_before_the_pairing_does_not_count(club, round_number):
    club.run_event_command("new")
    club.run_event_command("add", "Player 1")
    club.run_event_command("add", "Player 2")
    write_record("early", "Player 1", "Player 2", "1-0", round=round_number)
    assert "Not counted" in club.run_event_command("standings").err
    assert club.run_event_command("pair", "--json").json[0]["result"] == ""


def test_a_record_counts_only_for_the_round_that_it_names(club):
    [pair] = start_event(club, 2)
    write_record("warm-up", *pair, "1-0", round=0)
    assert (get_results(club), club.run_event_command("standings").err) == ([""], "")
    write_record("other-round", *pair, "1-0", round=2)
    assert get_results(club) == [""]
    assert "played as round 2" in club.run_event_command("standings").err
    write_record("match", *pair, "0-1", round=1)
    write_record("no-round", *pair, "1-0")
    assert get_results(club) == ["0-1"]


def test_a_warm_up_pulled_after_the_pairing_does_not_count(club):
    device = club.create_event(2).create_device()
    for round_number, expected_points in ((0, 0), (1, 3)):
        table = club.create_table(device=device)
        table.round_number = round_number
        table.play_line("first P1")
        for seat, name in zip(("P1", "P2"), table.names, strict=True):
            table.play_line(f"{seat} draw {' '.join(club.decks[name][:6])}")
        table.play_line("keep")
        table.play_line("P2 concede")
        if round_number == 0:
            club.run_event_command("pair")
        club.run_usb_command([device], "pull")
        assert get_points(club) == {"Player 1": expected_points, "Player 2": 0}


@pytest.mark.parametrize("round_number", ["", 1])
def test_game_losses_for_a_no_show_count_against_the_paired_opponent(club, round_number):
    pairs = start_event(club, 4, "--games", 3)
    write_record("a", pairs[0][1], "", "2-0", round=round_number, result="P1 wins (ruling)")
    write_record("b", "", pairs[1][0], "0-2", round=round_number, result="P2 wins (ruling)")
    assert get_results(club) == ["0-2", "2-0"]
    pair_round(club)
    assert (get_results(club, "--round", 1), get_results(club)) == (["0-2", "2-0"], ["", ""])


def test_two_game_losses_at_the_device_give_the_present_player_2_0(club):
    club.create_event(2, "--games", 3)
    [(present_player, absent_player)] = pair_round(club)
    table = club.create_table(present_player, absent_player)
    table.play_line("first P1")
    table.select_as_referee("Game loss", "P2", present_player)
    table.press_label("Yes")
    table.start_next_game("P1")
    table.select_as_referee("Game loss", "P2")
    table.press_label("Yes")
    club.run_usb_command([table.device], "pull")
    assert (get_results(club), get_points(club)) == (["2-0"], {present_player: 3, absent_player: 0})


def test_a_player_alone_at_a_device_cannot_win_without_a_ruling(club):
    [(player, _)] = start_event(club, 2)
    write_record("a", player, "", "1-0", round=1, result="P1 wins (concession)")
    assert get_results(club) == [""]
    assert "does not name both players" in club.run_event_command("standings").err


def test_a_truncated_record_never_gives_another_result(club):
    [pair] = start_event(club, 2, "--games", 3)
    path = write_record("a", *pair, "1-1-1")
    path.write_text(path.read_text().partition("-1\n")[0])
    assert get_results(club) == [""]


def test_a_record_with_long_comments_counts_and_an_unreadable_one_is_reported(club):
    [pair] = start_event(club, 2)
    path = write_record("a", *pair, "1-0")
    path.write_text("# a note by the referee\n" * 200 + path.read_text())
    path.with_name("binary.game").write_bytes(bytes(range(256)))
    assert get_results(club) == ["1-0"]
    assert "binary.game is not a text file" in club.run_event_command("standings").err


@pytest.mark.parametrize("content", [b"", b"\r\n", b"\xef\xbb\xbf", b"rul", b"rules basic\ninfo game 1\n", bytes(512)])
def test_a_record_without_a_game_is_reported(club, content):
    [pair] = start_event(club, 2)
    write_record("a", *pair, "1-0").with_name("empty.game").write_bytes(content)
    run = club.run_event_command("pairings", "--json")
    assert [row["result"] for row in run.json] == ["1-0"]
    assert re.fullmatch(r"Not counted: games.empty\.game is .*\n", run.err)


def test_two_entries_for_one_latecomer_are_merged(club):
    club.create_event(1).run_event_command("add", "Player 9")
    club.run_event_command("pair")
    club.run_event_command("add", "Late 1A2B", club.create_deck("Late", 0))
    write_record("late", "Late 1A2B", "Player 1", "1-0")
    club.run_event_command("rename", "Late 1A2B", "Player 9")
    assert get_points(club) == {"Player 9": 3, "Player 1": 0}
