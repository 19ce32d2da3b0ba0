"""Usage errors and output handling that all commands share."""

import pytest

GAME = "P1 village N-001\nturn P1\n"


@pytest.mark.parametrize(
    ("command_line", "expected_message"),
    [
        ("bogus", "No such command"),
        ("replay", "Missing argument"),
        ("replay a b", "extra argument"),
        ("deck check list.txt --rules modern", "'modern' is not one of"),
        ("event pairings --round last", "proctor event pairings --help"),
        ("cards check missing.json", "missing.json"),
    ],
)
def test_json_is_one_value_that_names_the_cause(proctor, command_line, expected_message):
    run = proctor(*command_line.split(), "--json")
    assert run.status == 2
    assert expected_message in run.json["error"]


@pytest.mark.parametrize(("command_line", "status"), [("-h", 0), ("deck -h", 0), ("deck", 2), ("", 2)])
def test_help_lists_the_commands(proctor, command_line, status):
    run = proctor(*command_line.split())
    assert (run.status, "deck list" in run.out) == (status, True)


def test_an_error_message_escapes_control_characters(proctor):
    assert "?[31m" in proctor("replay", "\x1b[31m").err


@pytest.mark.parametrize("target", ["deck.txt", "one.game", "directory", "deck.txt/page.html", "loop/page.html"])
def test_html_output_overwrites_only_an_html_file(proctor, tmp_path, target):
    (tmp_path / "one.game").write_text(GAME)
    (tmp_path / "deck.txt").write_text("3 N-001")
    (tmp_path / "directory").mkdir()
    (tmp_path / "loop").symlink_to("loop")
    assert proctor("replay", tmp_path / "one.game", "--html", tmp_path / target).status == 2
    assert sorted(path.name for path in tmp_path.iterdir()) == ["deck.txt", "directory", "loop", "one.game"]
    assert [(tmp_path / name).read_text() for name in ("one.game", "deck.txt")] == [GAME, "3 N-001"]


def test_replay_does_not_overwrite_a_record_named_like_a_page(proctor, tmp_path):
    path = tmp_path / "record.html"
    path.write_text(GAME)
    assert "is an input" in proctor("replay", path, "--html", path).err
    assert path.read_text() == GAME


def test_a_position_too_large_for_one_saved_entry_plays_on_the_device(proctor, tmp_path):
    path = tmp_path / "large.game"
    path.write_text(f"P1 discard {' '.join(f'N-{number} J-{number}' for number in range(1, 21))}\nturn P1\n")
    assert len(proctor("replay", path, "--device", "--json").json["players"]["P1"]["discard"]) == 40
