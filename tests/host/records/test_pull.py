"""Pulling records, and resuming one on a spare device."""

import re
import shutil

import pytest

from proctor.engine.model.entities import HAND
from proctor.io.events import A, X
from proctor_host.records.directory import RecordDirectory, StoreStatus
from proctor_host.records.notation import read_record
from proctor_host.records.random_games import RandomGame
from proctor_host.records.replay import replay_record, report_position
from proctor_host.records.saved_game import SavedGame
from proctor_host.records.timeline import Timeline
from proctor_host.simulator.driver import RecordPlayer
from tests.support.club import LIBRARY
from tests.support.event_steps import deploy_scripted_ninja, list_opening_hand, start_match, start_next_turn
from tests.support.usb_helpers import create_tapping_user, send_usb_request


def replay_position(path):
    replay = replay_record(read_record(path), LIBRARY)
    assert not replay.refused, replay.reason
    return report_position(replay.game)


def list_protected_games(device):
    return [game.number for game in device.shell.store.journal.list_games() if game.is_protected and not game.is_pulled]


@pytest.mark.parametrize(("rules", "seed"), [("basic", 1), ("classic", 2), ("standard", 3)])
@pytest.mark.faults
def test_a_pulled_game_replays_to_the_devices_final_state(club, rules, seed):
    device = club.create_device(has_event=False)
    player = RecordPlayer(device, LIBRARY, rules)
    for action in RandomGame(LIBRARY, rules, seed, is_chaotic=True).play_game().actions:
        player.play_action(action)
    player.finish_record()
    for _ in range(3):
        player.press_button(A)
    player.select_from_menu("Concede", "P1")
    player.press_label("Yes")
    club.run_usb_command([device], "pull")
    [path] = club.list_record_paths()
    assert replay_position(path) == report_position(player.game)
    assert "\nundo " in path.read_text()
    assert " manual\n" in path.read_text()


def finish_game_by_ruling(club):
    table = start_match(club)
    card = deploy_scripted_ninja(table)
    table.tap_tag(table.find_sticker(1, list_opening_hand(club, "Player 1")[0], HAND))
    table.select_from_menu("Table tools", "Note a shuffle", "P1", f"P1 {LIBRARY[card].name}")
    table.select_as_referee("Game loss", "P2 Player 1")
    table.press_label("Yes")
    return table


def test_a_catch_up_move_is_pulled_as_a_manual_step_that_hides_its_card(club):
    table, card_id = RecordPlayer(club.create_device(has_event=False), LIBRARY, "basic"), "J-012"
    for line in ("P1 village N-001", "turn P1", f"P1 missed {card_id} from deck to hand", "P1 concede"):
        table.play_line(line)
    club.run_usb_command([table.device], "pull")
    [path] = club.list_record_paths()
    assert re.search(rf"^P1 missed {card_id} from deck to hand +# [0-9:]+ manual$", path.read_text(), re.MULTILINE)
    assert replay_position(path) == report_position(table.game)
    steps = Timeline(read_record(path), path.read_text(), LIBRARY).steps
    assert [step.summary for step in steps if step.kind == "manual"] == [
        "P1 catches up: a card from deck to hand (by hand)"
    ]


def test_a_record_names_the_players_card_database_and_rulings(club):
    table = finish_game_by_ruling(club)
    club.run_usb_command([table.device], "pull")
    [path] = club.list_record_paths()
    record = read_record(path)
    assert record.get_info("P1") + record.get_info("P2") + record.get_info("match") == ["Player 2", "Player 1", "1-0"]
    assert record.get_info("cards") == [table.device.shell.store.cards.digest]
    assert record.get_info("rules-version") == [str(table.session.header.rules_version)]
    assert record.get_info("ruling")[0].endswith("Referee 1: gives P2 Player 1 a game loss")
    assert "not allowed: P2 " in path.read_text()
    assert replay_position(path) == report_position(table.game)
    assert "device had" not in club.run_proctor("replay", path).out
    path.write_text(path.read_text().replace("P2 forfeit", "P1 forfeit"))
    assert "The device had: P1 wins (ruling)" in club.run_proctor("replay", path).out


def test_pulling_again_makes_no_second_copy_and_keeps_edits(club):
    device = finish_game_by_ruling(club).device
    club.run_usb_command([device], "pull")
    moved_path = club.directory / "games" / "round 1" / "renamed.game"
    moved_path.parent.mkdir()
    club.list_record_paths()[0].rename(moved_path)
    moved_path.write_text(moved_path.read_text().replace("P2 forfeit", "# disputed\nP1 forfeit"), encoding="utf-16")
    for _ in range(2):
        assert "0 new, 0 updated, 1 already here" in club.run_usb_command([device], "pull").out
        (club.directory / "games" / ".pulled.json").write_text("[")
    assert club.list_record_paths() == [moved_path]
    assert "disputed" in moved_path.read_text("utf-16")

    club.run_usb_command([device], "pull")
    moved_path.unlink()
    assert "1 new" in club.run_usb_command([device], "pull").out


def test_a_truncated_record_is_repaired_by_the_next_pull(club):
    device = finish_game_by_ruling(club).device
    club.run_usb_command([device], "pull")
    [path] = club.list_record_paths()
    content = path.read_bytes()
    for damaged in (b"", content[:20], content[:100], content[:-9], content[:300].ljust(len(content), b"\0")):
        path.write_bytes(damaged)
        assert "0 new, 1 updated" in club.run_usb_command([device], "pull").out
        assert {path: path.read_bytes() for path in club.list_record_paths()} == {path: content}


def test_overlapping_pulls_store_a_game_once(club):
    device = finish_game_by_ruling(club).device  # its drive is deleted when it is garbage-collected
    journal = device.shell.store.journal
    game = SavedGame("game-1", [payload.decode() for _, payload in journal.iterate_entries()])
    directories = [RecordDirectory(club.directory / "games") for _ in range(2)]  # both scan before either writes
    assert [directory.store_game(game)[1] for directory in directories] == [StoreStatus.NEW, StoreStatus.UNCHANGED]
    assert len(club.list_record_paths()) == 1


def test_a_corrupt_record_is_left_in_place_and_the_game_is_pulled_again(club):
    device = finish_game_by_ruling(club).device
    club.run_usb_command([device], "pull")
    [path] = club.list_record_paths()
    content = path.read_text()
    path.write_text(content.replace("P2 forfeit", "P2 f?rf"))
    assert "1 new" in club.run_usb_command([device], "pull").out
    assert "1 already here" in club.run_usb_command([device], "pull").out
    assert {path.read_text() for path in club.list_record_paths()} == {
        content,
        content.replace("P2 forfeit", "P2 f?rf"),
    }


@pytest.mark.faults
def test_a_game_is_released_only_once_it_is_on_the_disk(club):
    device = finish_game_by_ruling(club).device
    (club.directory / "games").write_text("not a directory")
    club.run_usb_command([device], "pull", status=2)
    assert list_protected_games(device) == [1]
    assert send_usb_request(device, "games.pulled", 1, 3)[0]
    assert list_protected_games(device) == [1]
    club.run_usb_command([device], "pull", "elsewhere")
    assert list_protected_games(device) == []


def test_a_continued_game_updates_its_file(club):
    table = finish_game_by_ruling(club)
    club.run_usb_command([table.device], "pull")
    table.press_label("Undo")
    table.tap_tag(club.badge)
    table.select_from_menu("Concede", "P1")
    table.press_label("Yes")
    assert list_protected_games(table.device) == [1]
    assert "1 updated" in club.run_usb_command([table.device], "pull").out
    [path] = club.list_record_paths()
    assert replay_position(path)["winner"] == "P2"


@pytest.mark.faults
def test_an_unresponsive_device_does_not_block_the_others(club, monkeypatch):
    monkeypatch.setattr("proctor_host.usb.connection.REPLY_TIMEOUT_SECONDS", 0.5)
    powered_device, unpowered_device = finish_game_by_ruling(club).device, club.create_device()
    unpowered_device.power_off()
    assert "device 1" in club.run_usb_command([unpowered_device, powered_device], "pull", status=2).err
    assert len(club.list_record_paths()) == 1


@pytest.mark.faults
def test_a_game_resumes_on_a_spare_device(club):
    table = start_match(club, "--games", 3)
    original_device, spare_device = table.device, club.create_device()
    start_next_turn(table)
    expected, expected_clock = report_position(table.game), original_device.screen.corner[1]
    assert "stays hidden" in club.run_usb_command([original_device], "pull").out
    table.select_as_referee("USB access")
    club.run_usb_command([original_device], "pull")
    [path] = club.list_record_paths()

    assert "USB access" in club.run_usb_command([spare_device], "event", "resume", path, status=2).err
    table.device = spare_device
    table.select_as_referee("USB access")
    club.run_usb_command([spare_device], "event", "resume", path)
    table.cycle_power()
    assert report_position(table.game) == expected
    assert spare_device.screen.corner[1][:2] == expected_clock[:2]
    table.play_line(f"P2 charge {list_opening_hand(club, 'Player 1')[0]}")
    table.play_line("P1 concede")

    for _ in range(2):
        original_device.tap(club.badge)
        club.run_usb_command([spare_device, original_device], "pull")
        assert club.list_record_paths() == [path]
        assert replay_position(path) == report_position(table.game)
        (club.directory / "games" / ".pulled.json").unlink()


@pytest.mark.faults
def test_divergent_copies_of_a_game_are_both_stored(club):
    table = start_match(club)
    original_device, spare_device = table.device, club.create_device()
    table.select_as_referee("USB access")
    club.run_usb_command([original_device], "pull")
    table.close_pages()
    table.select_from_menu("Concede", "P1")
    table.press_label("Yes")
    table.device = spare_device
    table.select_as_referee("USB access")
    club.run_usb_command([spare_device], "event", "resume", club.list_record_paths()[0])
    table.select_from_menu("Concede", "P2")
    table.press_label("Yes")
    club.run_usb_command([original_device, spare_device], "pull")
    assert {replay_position(path)["winner"] for path in club.list_record_paths()} == {"P1", "P2"}


@pytest.mark.faults
def test_a_partly_transferred_or_edited_game_is_not_resumed(club):
    table = start_match(club)
    table.select_as_referee("USB access")
    club.run_usb_command([table.device], "pull")
    [path] = club.list_record_paths()
    spare_device = table.device = club.create_device()
    table.select_as_referee("USB access")

    def interrupt_transfer():
        page = spare_device.shell.pages[-1]
        if type(page).__name__ == "GameImportPage" and page.session.action_count:
            table.cycle_power()

    club.run_usb_command([spare_device], "event", "resume", path, user_action=interrupt_transfer, status=2)
    assert not (spare_device.shell.session and spare_device.shell.session.is_in_progress)
    table.tap_tag(club.badge)
    assert "Deck check" in table.text
    assert "Last game" not in table.text
    club.run_usb_command([spare_device], "pull")
    assert club.list_record_paths() == [path]

    path.write_text(path.read_text().replace("\nkeep", "\nP1 mulligan"))
    assert "edited" in club.run_usb_command([spare_device], "event", "resume", path, status=2).err


@pytest.mark.faults
def test_a_device_in_mass_storage_mode_is_pulled_from_its_drive(club):
    table = start_match(club)
    device, expected = table.device, report_position(table.game)
    device.power_off()
    device.board.hold(A, True)
    device.power_on()
    device.board.hold(A, False)
    club.run_usb_command([device], "pull")
    assert replay_position(club.list_record_paths()[0]) == expected

    shutil.copytree(device.drive, club.directory / "drive")
    assert "may lack" in club.run_proctor("pull", "--drive", "drive").out
    assert [replay_position(path) for path in club.list_record_paths()] == [expected]


@pytest.mark.faults
def test_load_skips_a_device_with_a_game_in_progress(club):
    table = start_match(club)
    idle_device, expected = club.create_device(has_event=False), (table.device.drive / "event.bin").read_bytes()
    club.run_event_command("drop", "Player 2")
    assert "device 1 was left alone" in club.run_usb_command([table.device, idle_device], "event", "load", status=2).err
    assert (table.device.drive / "event.bin").read_bytes() == expected
    assert table.session.is_in_progress
    assert idle_device.screen.title == "Club night"
    club.run_usb_command([idle_device], "event", "unload")
    assert idle_device.screen.title == "New game"


@pytest.mark.faults
def test_registering_counts_only_the_listed_cards_and_can_be_resumed(club):
    club.create_event(1).run_event_command("add", "Player 2", club.create_deck("Player 2", 0))
    device, tags = club.create_device(has_event=False), club.list_stickers("Player 2")
    invalid_tags = [
        club.badge,
        club.list_stickers("Player 1")[-1],
        club.sticker_maker.sticker(club.decks["Player 2"][0]),
        tags[0],
    ]
    tap_next = create_tapping_user(device, tags[:10] + invalid_tags)

    def tap_then_cancel():
        tap_count = device.taps
        tap_next()
        if tap_count == 14 and device.shell.pages[1:]:
            device.press(X)

    run = club.run_usb_command([device], "event", "register", "Player 2", user_action=tap_then_cancel, status=2)
    for message in ("a badge", "is Player 1's", "has no more"):
        assert message in run.err
    assert club.run_event_command("check", "--json").json["to_do"] == ["Player 2: 30 stickers to register"]
    club.run_usb_command(
        [device], "event", "register", "player 2", user_action=create_tapping_user(device, tags[:9:-1])
    )
    assert club.run_event_command("check", "--json").json["to_do"] == []
