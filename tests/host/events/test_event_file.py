"""Reading and editing event.toml, and the commands that need no device."""

import csv
import io
import random
from bisect import bisect_left
from pathlib import Path

import pytest

from proctor.storage.event_file import EventFile as DeviceEventFile
from proctor_host.device import installer
from proctor_host.errors import InputError
from proctor_host.events.device_file import encode_device_file
from proctor_host.events.entries import Entries
from proctor_host.events.file import EventFile
from proctor_host.events.parsing import parse_event
from proctor_host.journal_image import create_blank_image, open_image
from tests.host.events.event_helpers import EVENT_PATH, get_points, read_files, start_event

FIXTURES = Path(__file__).parent / "fixtures"


def test_commands_keep_comments_and_line_endings(club):
    _, opponent = start_event(club)[0]
    text = EVENT_PATH.read_text().replace('"Player 1"\n', '"Player 1"  # has paid\n') + "\n# final comment\n"
    EVENT_PATH.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    club.run_event_command("result", opponent.upper(), "1-0")
    club.run_event_command("drop", "Player 1")
    club.run_event_command("add", "Player 5")
    club.run_event_command("rename", "Player 2", "Player 22")
    edited_text = EVENT_PATH.read_bytes().decode("utf-8-sig")
    assert edited_text.count("\n") == edited_text.count("\r\n")
    assert all(line.partition("#")[2] in edited_text for line in text.split("\n"))
    assert '"0-1"' in edited_text
    assert sorted(get_points(club)) == ["Player 1", "Player 22", "Player 3", "Player 4", "Player 5"]


@pytest.mark.parametrize(
    ("old", "new", "expected_message"),
    [
        ("round_minutes", "round_mins", "round_mins: there is no such setting"),
        ("= 30", "= 0", "round_minutes"),
        ("= 30", "= true", "round_minutes: the value must be an integer"),
        pytest.param("= 30", "= " + "9" * 5000, "too many digits", id="5000 digits"),
        pytest.param("= 30", "= 0x" + "f" * 5000, "round_minutes", id="5000 hex digits"),
        pytest.param("= 30", "= " + "[" * 5000, "nesting limit", id="5000 brackets"),
        ('"basic"', '"modern"', "'basic', 'classic' or 'standard'"),
        ('limits = ""', 'limits = "lists\\bans.txt', "line 7"),
        ('limits = ""', 'limits = "lists\\bans.txt"', "backslash"),
        ('name = "Player 2"', 'name = "player  1"', "would both be"),
        ('name = "Player 2"', 'name = "Player Two"', 'round 1, table .: there is no player "Player 2"'),
        ('result = "2-1"', 'result = "3-0"', "round 1, table 1: 3-0 is impossible"),
        ("format = 1", "format = 2", "newer Proctor"),
    ],
)
def test_an_invalid_setting_is_named(tmp_path, old, new, expected_message):
    path = tmp_path / "event.toml"
    path.write_text((FIXTURES / "event.toml").read_text().replace(old, new))
    with pytest.raises(InputError, match=expected_message):
        EventFile(path)


@pytest.mark.parametrize(("name", "encoding"), [("Игрок", "cp1251"), ("Zoë", "cp1252"), ("Zoë", "utf-16")])
def test_an_event_file_that_is_not_utf8_is_refused_and_unchanged(club, name, encoding):
    club.run_event_command("new")
    club.run_event_command("add", name)
    content = EVENT_PATH.read_text("utf-8").encode(encoding)
    EVENT_PATH.write_bytes(content)
    assert "not UTF-8" in club.run_event_command("add", "Player 2", status=2).err
    assert EVENT_PATH.read_bytes() == content


def test_a_refused_command_changes_no_file(club):
    start_event(club)
    expected_files = read_files(club.directory)
    for arguments in (
        ["new"],
        ["add", " "],
        ["add", "player 1"],
        ["drop", "Nobody"],
        ["result", "Player 1", "9"],
        ["rename", "Player 1", "Player 2"],
        ["standings", "--html", EVENT_PATH],
        ["standings", "--html", "out.csv", "--csv", "out.csv"],
    ):
        club.run_event_command(*arguments, status=2)
    assert read_files(club.directory) == expected_files


@pytest.mark.parametrize("command", ["standings", "pairings", "pair"])
def test_an_output_option_overwrites_no_file_of_the_event(club, command):
    inputs = {"Alice.csv": "3,N-001", "Bob.html": "3 N-002", "limits.csv": "Banned", "cards.csv": "id,name"}
    for name, text in inputs.items():
        Path(name).write_text(text)
    club.run_event_command("new", "Alice.csv", "Bob.html", "--limits", "limits.csv", "--cards", "cards.csv")
    if command != "pair":
        club.run_event_command("pair")
    expected_files = read_files(club.directory)
    for name in [*inputs, "event.toml", "event.stickers.json"]:
        for option in ("--csv", "--html"):
            assert "is an input" in club.run_event_command(command, option, name, status=2).err
    assert read_files(club.directory) == expected_files


def test_a_mutated_file_parses_or_raises_input_error():
    text, rng = (FIXTURES / "event.toml").read_text(), random.Random(1)
    refused_count = 0
    for _ in range(400):
        index = rng.randrange(len(text))
        fragment = rng.choice(["", '"', "[", "]", "\n", "=", "9" * 30, "{}", "[[players]]\n", "\x00", "é", "true"])
        try:
            parse_event(text[:index] + fragment + text[index + rng.randrange(12) :], EVENT_PATH)
        except InputError:
            refused_count += 1
    assert 100 < refused_count < 400


def test_check_names_each_illegal_deck_and_load_refuses_it(club):
    club.create_event(3)
    Path("Player 1.txt").write_text("4 N-001")
    Path("Player 2.txt").unlink()
    faults = club.run_event_command("check", "--json", status=1).json["faults"]
    assert [len(faults[f"Player {number}"]) for number in (1, 2, 3)] == [2, 1, 0]
    assert "Player 1's deck is not legal" in club.run_event_command("load", status=1).out
    club.run_event_command("drop", "Player 1")
    club.run_event_command("drop", "Player 2")
    club.run_event_command("check")


@pytest.mark.faults
def test_check_and_load_agree_on_the_capacity_before_and_after_registration(club, monkeypatch):
    def check_fits(drive_kib):
        monkeypatch.setattr(installer, "_DRIVE_SIZE", drive_kib << 10)
        return club.run_proctor("event", "check").status == 0

    club.create_event(4)
    device, capacity_kib = club.create_device(has_event=False), installer._DRIVE_SIZE >> 10
    required_kib = bisect_left(range(capacity_kib), True, key=check_fits)
    assert required_kib > 0
    assert not check_fits(required_kib - 1)
    assert "fit" in club.run_usb_command([device], "event", "load", status=2).err
    Path("event.stickers.json").rename("registered.json")
    assert not check_fits(required_kib - 1)
    assert check_fits(required_kib)
    Path("registered.json").rename("event.stickers.json")
    club.run_usb_command([device], "event", "load")


def encode_event():
    return encode_device_file(Entries(EventFile(EVENT_PATH)))


def test_names_stay_text_in_the_terminal_pages_and_spreadsheets(club):
    names = ["=1+1", "<script>x()</script>", "[red]x\x1b[2J", '"@a",b', "2-1", "Plåyer 名"]
    club.run_event_command("new", "--name", "<b>Night</b>")
    for name in names:
        club.run_event_command("add", "--", name)
    for command in ("pair", "standings"):
        output = club.run_event_command(command, "--html", "page.html", "--csv", "sheet.csv").out
        assert "[red]x" in output
        assert "\x1b" not in output
        page = Path("page.html").read_text("utf-8")
        assert "<script>" not in page
        assert "<b>Night" not in page
        cells = {cell for row in csv.reader(io.StringIO(Path("sheet.csv").read_text("utf-8-sig"))) for cell in row}
        assert {"'=1+1", '\'"@a",b', "'2-1", "Plåyer 名"} <= cells


def find_registration(event, uid, card_id):
    """Return (player name, copy count), or None."""
    registration = event.find_registration(uid, card_id)
    return registration and (registration.player_name, registration.copy_count)


def test_a_device_finds_every_registered_sticker_and_no_other(club):
    club.create_event(12, rules="classic")
    event = DeviceEventFile(io.BytesIO(encode_event()), open_image(create_blank_image()))
    for name, tags_by_card in club.tags.items():
        assert sum(event.read_deck(name).side.values()) == 15
        for card_id, tags in tags_by_card.items():
            for tag in tags:
                assert find_registration(event, tag.uid, card_id) == (name, club.decks[name].count(card_id))
                assert find_registration(event, tag.uid, "N-999") is None
    for uid in (bytes(7), b"\xff" * 7, club.badge.uid):
        assert find_registration(event, uid, "N-001") is None


def test_version_1_files_open(club):
    uid = bytes.fromhex("04000000000001")
    assert EventFile(FIXTURES / "event.toml").stickers.find_owner(uid.hex()).name == "Player 1"
    assert club.run_event_command("standings", "--json", "--event", FIXTURES / "event.toml").json[0]["points"] == 4
    with (FIXTURES / "event-v1.bin").open("rb") as file:
        event = DeviceEventFile(file, open_image(create_blank_image()))
        assert find_registration(event, uid, "N-001") == ("Player 1", 3)
        assert event.read_deck("Player 1").to_data() == [{"N-001": 3}, {}, {}]
