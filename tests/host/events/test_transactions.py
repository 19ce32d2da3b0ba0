"""An acknowledged change to an event is never lost, however commands overlap."""

import errno
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Barrier

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor_host import files
from proctor_host.errors import InputError
from proctor_host.events import roster, rounds
from proctor_host.events.additions import merge_additions
from proctor_host.events.file import EventFile
from tests.host.events.event_helpers import EVENT_PATH, get_results, start_event
from tests.support.usb_helpers import create_tapping_user

PLAYER_COUNT = 6


def format_addition(file, player, stickers, **extra_fields):
    return json.dumps({"event": file.event.id, "stamp": "0", "player": player, "stickers": stickers, **extra_fields})


def apply_change(file, kind, index):
    """Apply one change, and return a predicate on an EventFile that holds for as long as the change is kept."""
    name, uid = f"Player {index}", f"{index:014x}"
    match kind:
        case "add":
            roster.add_player(file, f"New {index}", None)
            return lambda file: file.event.find_player(f"New {index}")
        case "drop":
            roster.drop_player(file, name)
            return lambda file: file.event.get_player(name).dropped
        case "rename":
            roster.rename_player(file, name, f"Renamed {index}")
            return lambda file: file.event.get_player(name).name == f"Renamed {index}"
        case "badge":
            roster.add_referee(file, f"Referee {index}", uid)
            return lambda file: uid in [referee.badge for referee in file.event.referees]
        case "result":
            table_index = rounds.enter_result(file, name, "draw", 1).table_number - 1
            return lambda file: file.event.rounds[0].tables[table_index].result == "0-0-1"
        case "sticker":
            merge_additions(file, [format_addition(file, name, {uid: ["N-001", 1]})])
            return lambda file: file.stickers.find_owner(uid) is file.event.get_player(name)
        case "latecomer":
            late_name, late_uid = f"Late {index}", f"ff{index:012x}"
            note = format_addition(file, late_name, {late_uid: ["N-001", 1]}, deck=[{"N-001": 1}, {}, {}])
            merge_additions(file, [note])
            return lambda file: file.stickers.find_owner(late_uid) is file.event.get_player(late_name)


CHANGE_KINDS = ["add", "drop", "rename", "badge", "result", "sticker", "latecomer"]
changes = st.tuples(st.sampled_from(CHANGE_KINDS), st.integers(0, PLAYER_COUNT - 1))


def create_paired_event(directory):
    path = Path(directory, "event.toml")
    players = [(f"Player {index}", path.with_name("deck.txt")) for index in range(PLAYER_COUNT)]
    rounds.pair_round(EventFile.create(path, {"name": "Test"}, players), replace_latest=False)
    return path


@settings(max_examples=15, deadline=None, database=None)
@given(st.lists(st.lists(changes, min_size=1, max_size=3), min_size=2, max_size=4))
def test_every_acknowledged_change_of_concurrent_writers_is_kept(changes_by_writer):
    def run_writer(writer_changes):
        file, predicates = EventFile(path), []
        assert not file.stickers.merged_additions
        barrier.wait()  # every writer starts from a snapshot that the others make stale
        for kind, index in writer_changes:
            try:
                predicates.append(apply_change(file, kind, index))
            except InputError as error:
                assert "in the event already" in str(error)
        return predicates

    with TemporaryDirectory() as directory, ThreadPoolExecutor(len(changes_by_writer)) as executor:
        path, barrier = create_paired_event(directory), Barrier(len(changes_by_writer), timeout=30)
        predicates = [predicate for batch in executor.map(run_writer, changes_by_writer) for predicate in batch]
        assert predicates
        assert all(predicate(EventFile(path)) for predicate in predicates)


@pytest.mark.parametrize("failing_write", range(3))
def test_an_interrupted_merge_is_completed_by_the_next(tmp_path, monkeypatch, failing_write):
    def replace_or_fail(source, target):
        if next(write_indexes) == failing_write:
            raise OSError(errno.EIO, "simulated crash")
        return replace(source, target)

    path, replace, write_indexes = create_paired_event(tmp_path), Path.replace, iter(range(100))
    monkeypatch.setattr(Path, "replace", replace_or_fail)
    with pytest.raises(OSError, match="simulated crash"):
        apply_change(EventFile(path), "latecomer", 0)
    assert apply_change(EventFile(path), "latecomer", 0)(EventFile(path))
    assert len(EventFile(path).event.players) == PLAYER_COUNT + 1


def test_a_revoked_sticker_is_removed_and_not_restored_by_a_later_pull(tmp_path):
    file = EventFile(create_paired_event(tmp_path))
    old_uid, new_uid = "01" * 7, "02" * 7
    notes = [format_addition(file, "Player 0", {uid: ["N-001", 1]}) for uid in (old_uid, new_uid)]
    merge_additions(file, [*notes, format_addition(file, "Player 0", {}, revoked=[old_uid])])
    merge_additions(file, notes)
    assert EventFile(file.path).stickers.get_stickers(file.event.players[0]) == {new_uid: "N-001"}


@pytest.mark.faults
def test_eight_result_processes_keep_eight_results(club):
    command = [sys.executable, "-m", "proctor_host", "event", "result"]
    processes = [subprocess.Popen([*command, player, "1-0"]) for player, _ in start_event(club, 16)]
    assert [process.wait() for process in processes] == [0] * 8
    assert get_results(club) == ["1-0"] * 8


def run_before_tap(device, tap, tap_count, change):
    """Return a callback for `club.run_usb_command` that calls `change` once, while the command waits for a tap."""
    pending = [change]

    def perform_user_action():
        if pending and device.taps == tap_count and device.shell.pages[1:]:
            pending.pop()()
        tap()

    return perform_user_action


def test_a_player_added_while_badge_waits_is_kept(club, monkeypatch):
    monkeypatch.setattr(files, "LOCK_TIMEOUT_SECONDS", 0)
    club.run_event_command("new")
    device = club.create_device(has_event=False)
    tap = create_tapping_user(device, [device.blank()])
    perform_user_action = run_before_tap(
        device, tap, 0, lambda: roster.add_player(EventFile(EVENT_PATH), "Player 1", None)
    )
    club.run_usb_command([device], "event", "badge", "Referee 1", user_action=perform_user_action)
    event = EventFile(EVENT_PATH).event
    assert [entry.name for entry in event.players + event.referees] == ["Player 1", "Referee 1"]


@pytest.mark.faults
@pytest.mark.parametrize("options", [[], ["--afresh"]])
def test_changes_made_while_register_waits_are_kept(club, monkeypatch, options):
    def register_and_rename():
        file = EventFile(EVENT_PATH)
        stickers = {tag.uid.hex(): [card_id, 1] for card_id, tags in club.tags["Player 2"].items() for tag in tags}
        merge_additions(file, [format_addition(file, "Player 2", stickers)])
        roster.rename_player(file, "Player 1", "Renamed")

    monkeypatch.setattr(files, "LOCK_TIMEOUT_SECONDS", 0)
    club.run_event_command("new", club.create_deck("Player 1", 0), club.create_deck("Player 2", 1))
    device = club.create_device(has_event=False)
    perform_user_action = run_before_tap(
        device, create_tapping_user(device, club.list_stickers("Player 1")), 5, register_and_rename
    )
    club.run_usb_command([device], "event", "register", "Player 1", *options, user_action=perform_user_action)
    report = club.run_event_command("check", "--json").json
    assert (list(report["faults"]), report["to_do"]) == (["Renamed", "Player 2"], ["No referee has a badge"])
