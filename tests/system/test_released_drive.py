"""Games that earlier versions stored resume, continue, undo, and can be pulled. fixtures/README.md describes them."""

import csv
import json
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from proctor.engine.game import Game
from proctor.engine.model.rulesets import Rules
from proctor.io.events import A
from proctor.storage.game_record import FORMAT_VERSION
from proctor_host.cards import load_library
from proctor_host.records.notation import parse_record, read_record
from proctor_host.records.replay import replay_record, report_position
from proctor_host.records.saved_game import extract_saved_game
from proctor_host.simulator import Device, Ntag213
from proctor_host.simulator.driver import DeviceDriver
from tests.support.card_factories import write_csv
from tests.support.card_pools import BUILT_IN_FILES
from tests.support.positions import describe_position
from tests.support.usb_helpers import BOOT_OUT, attach_device

FIXTURES = Path(__file__).with_name("fixtures")
SCENARIO_NAMES = ("card-prompt", "option-prompt", "payment-draft", "teams-draft", "showdown", "packed-trigger")


@pytest.fixture(scope="module")
def released_cards_path(tmp_path_factory):
    """A card file that allows two plays that version 1 allowed: J-071 for FF, and M-058 without a target."""
    rows = {row["id"]: row for path in BUILT_IN_FILES for row in csv.DictReader(path.read_text().splitlines())}
    return write_csv(
        tmp_path_factory.mktemp("cards") / "released.csv",
        rows["J-071"] | {"chakra_cost": "FF or FFF"},
        rows["M-058"] | {"notation": "do: move permanent mission to chakra"},
    )


@pytest.fixture(params=SCENARIO_NAMES)
def scenario(request, tmp_path, released_cards_path):
    """The fields of scenario.json, with the paths of the drive, the card file and each version's pulled record."""
    name, versions = request.param, range(1, FORMAT_VERSION + 1)
    for version in versions:
        with tarfile.open(FIXTURES / f"games-v{version}.tar.xz") as archive:
            members = [member for member in archive if name in Path(member.name).parts]
            archive.extractall(tmp_path / f"v{version}", members)
    return SimpleNamespace(
        **json.loads((tmp_path / "v1" / name / "scenario.json").read_text()),
        cards_path=released_cards_path,
        drive=tmp_path / "v1" / name / "drive",
        record_paths={version: tmp_path / f"v{version}" / name / "pulled.game" for version in versions},
    )


@pytest.fixture
def flashed_driver(proctor, scenario):
    (scenario.drive / "boot_out.txt").write_text(BOOT_OUT)
    assert proctor("flash", "--drive", scenario.drive).status == 0
    device = Device(drive=scenario.drive, pixels=False)
    device.power_on()
    return DeviceDriver(device)


def restart_device(driver):
    driver.device.power_off()
    driver.device.power_on()


def assert_stopped_state(driver, scenario):
    screen = driver.device.screen
    actual = {"prompt": screen.prompt, "buttons": screen.buttons, "position": report_position(driver.game)}
    assert actual == scenario.stopped


def finish_turn(driver, scenario):
    """Make the scenario's remaining inputs, and compare the result with that of the old and the current engine."""
    for user_input in scenario.inputs:
        if "tap" in user_input:
            tag = Ntag213(bytes.fromhex(user_input["tap"]))
            tag.memory[:] = bytes.fromhex(scenario.stickers[user_input["tap"]])
            driver.tap_tag(tag)
        else:
            driver.press_label(user_input["press"])
        assert not driver.message
    assert report_position(driver.game) == scenario.expected
    replay = replay_record(parse_record("\n".join(scenario.lines)), load_library([scenario.cards_path]))
    assert describe_position(driver.game) == describe_position(replay.game)


def undo_to_start(driver, scenario):
    """Undo every action. After each press, the position must be the one that the current engine gives at that point."""
    session = driver.session
    game, positions = Game(Rules(session.header.rules), load_library([scenario.cards_path])), {}
    for count in range(1, session.action_count + 1):
        line = session.get_past_action(session.action_count - count).line
        game.apply_action(parse_record(line).lines[0].action)
        positions[count] = describe_position(game)
    for _ in range(3 * len(positions)):  # undoing an attack leaves a draft, which takes further presses
        driver.press_button(A)
        assert describe_position(driver.game) == positions[session.action_count]
        if driver.message:
            break
    assert (driver.message, session.action_count) == ("Nothing to undo", 1)


def test_a_version_1_game_resumes_after_a_flash_continues_and_undoes(flashed_driver, scenario):
    assert flashed_driver.session.header.format_version == 1
    assert_stopped_state(flashed_driver, scenario)
    finish_turn(flashed_driver, scenario)
    restart_device(flashed_driver)  # the game now has entries of both versions
    assert report_position(flashed_driver.game) == scenario.expected
    undo_to_start(flashed_driver, scenario)
    restart_device(flashed_driver)
    assert flashed_driver.device.screen.prompt.endswith("tap card 1 of 6")


def test_a_continued_version_1_game_is_pulled_and_replayed(proctor, flashed_driver, scenario, tmp_path):
    finish_turn(flashed_driver, scenario)
    flashed_driver.select_from_menu("Concede", "P2")
    flashed_driver.press_label("Yes")
    with attach_device(flashed_driver.device) as port:
        run = proctor("pull", tmp_path / "games", "--port", port, "--json")
    [path] = run.json["devices"][0]["new"]
    report = proctor("replay", path, "--json", "--cards", scenario.cards_path).json
    assert (report["legal"], report["winner"], report["ending"]) == (True, "P1", "concession")
    assert report["players"] == scenario.expected["players"]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_pulled_record_resumes_on_a_spare_device(proctor, scenario, version):
    path = scenario.record_paths[version]
    assert extract_saved_game(read_record(path)).session.header.format_version == version
    assert proctor("replay", path, "--json", "--cards", scenario.cards_path).json["legal"]
    driver = DeviceDriver(Device(pixels=False))
    driver.device.power_on()
    with attach_device(driver.device) as port:
        assert proctor("event", "resume", path, "--port", port).status == 0
    restart_device(driver)
    assert_stopped_state(driver, scenario)
    finish_turn(driver, scenario)
