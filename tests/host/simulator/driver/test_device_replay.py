"""A record gives the same whole position, and the same refusal, on the device as on the host's engine."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest

from proctor.engine.model.entities import HAND
from proctor.engine.model.rulesets import RULESET_NAMES, Rules
from proctor_host.errors import InputError
from proctor_host.records.notation import parse_record
from proctor_host.records.random_games import RandomGame
from proctor_host.records.replay import replay_record, report_position
from proctor_host.scripting import compile_script
from proctor_host.simulator import Device
from proctor_host.simulator.driver import replay_on_device
from tests.support.card_pools import LIBRARY, generate_deck, load_keyword_library, play_keyword_game
from tests.support.cases import CARD_CASES, RULE_CASES, expand_lines
from tests.support.mechanics import MECHANIC_CASES, create_library
from tests.support.positions import describe_position

DEVICE_REFUSALS = tomllib.loads(Path(__file__).with_name("device_refusals.toml").read_text())
EXPECTED_MESSAGES = dict.fromkeys(DEVICE_REFUSALS["no_message"]) | DEVICE_REFUSALS["other_message"]

# Without `faults`: every eighth rule case, and a card for each kind of prompt and inference.
SAMPLE_CARD_IDS = ("N-013", "N-019", "N-035", "N-063", "J-016", "J-042", "J-055", "M-011", "M-020", "M-033", "C-001")
SAMPLE_NAMES = {*list(RULE_CASES)[::8], *(name for name in CARD_CASES if name.startswith(SAMPLE_CARD_IDS))}


def create_parameters(cases):
    """A case that refuses its own starting position has no game to play on the device."""
    return [
        pytest.param(name, marks=() if name in SAMPLE_NAMES else pytest.mark.faults)
        for name, text in cases.items()
        if re.search(r"^(turn|first) ", text[: text.find("# refused")].rpartition("\n")[0], re.MULTILINE)
        or "# refused" not in text
    ]


def compare_with_engine(record, library, device):
    """Assert that `record` leaves `device` in the engine's position. Return the device's report and the Replay."""
    report, replay = replay_on_device(record, library, device), replay_record(record, library)
    session = device.shell.session
    assert describe_position(session.game) == describe_position(replay.game)
    assert session.draft is None
    assert report == report | report_position(session.game)
    return report, replay


@pytest.fixture(scope="module")
def idle_devices():
    """Devices by library. Setting up a position restarts the firmware, so the next case can use the same device."""
    return {}


@pytest.fixture
def check_case(idle_devices):
    def compare_case(name, text, library):
        record = parse_record(text)
        device = idle_devices.pop(id(library), None) if record.lines[0].action.verb != "first" else None
        device = device or Device(library, pixels=False)
        report, replay = compare_with_engine(record, library, device)
        idle_devices[id(library)] = device
        assert bool(report["refused"]) == ("# refused" in text)
        if report["refused"]:
            assert report["refused"]["device"] == EXPECTED_MESSAGES.get(name, replay.reason)

    return compare_case


@pytest.mark.parametrize("name", create_parameters(RULE_CASES))
def test_a_rule_case_is_the_same_by_taps(check_case, name):
    check_case(name, RULE_CASES[name], load_keyword_library())


@pytest.mark.parametrize("name", create_parameters(CARD_CASES))
def test_a_card_case_is_the_same_by_taps(check_case, name):
    check_case(name, CARD_CASES[name], LIBRARY)


@pytest.mark.faults
@pytest.mark.parametrize("name", MECHANIC_CASES)
def test_a_mechanic_is_the_same_by_taps(name):
    rules, scripts, lines = MECHANIC_CASES[name]
    library = create_library(scripts)
    compare_with_engine(parse_record(expand_lines(f"rules {rules} / {lines}")), library, Device(library, pixels=False))


def test_each_listed_exception_names_a_refused_case():
    cases = RULE_CASES | CARD_CASES
    assert [name for name in EXPECTED_MESSAGES if "# refused" not in cases.get(name, "")] == []


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Growth pays its entrance cost", "Entrance 2, your marker is 1"),
        ("a team has three Ninja at most", "A team has at most 3 Ninja, not 4"),
        ("the 26th Ninja is caught", "A deck holds at most 25 Ninja; this is P2's 26th"),
        ("a waiver passes one limit, once", "1 Ninja a turn, and you have played 2"),
    ],
)
def test_the_screen_shows_the_rule_and_the_values_of_a_refusal(name, reason):
    bodies = []
    replay_on_device(
        parse_record(RULE_CASES[name]),
        load_keyword_library(),
        on_input=lambda player: bodies.append(" ".join(text for text, _ in player.device.screen.body)),
    )
    assert reason in bodies


def test_the_device_stops_asking_for_payment_before_a_cost_is_overpaid():
    hands = []
    report = replay_on_device(
        parse_record(RULE_CASES["overpaying is refused"]),
        load_keyword_library(),
        on_input=lambda player: hands.append([instance.card.id for instance in player.game.players[0].piles[HAND]]),
    )
    assert (report["refused"]["reason"], report["refused"]["device"]) == ("Hand cost 1, but 2 paid", None)
    assert min(hands, key=len) == ["N-002"]


def test_a_waiver_outlasts_a_prompt_that_the_next_line_declines():
    text = "P1 hand N-001 N-002 M-903 / turn P1 / P1 play N-001 / P1 play M-903 / P1 waive / P1 play N-002"
    library = load_keyword_library()
    report, _ = compare_with_engine(parse_record(expand_lines(text)), library, Device(library, pixels=False))
    assert report["players"]["P1"]["village"] == ["N-001", "N-002"]


def test_a_tool_that_keeps_a_prompt_open_does_not_decline_it():
    text = "P1 marker 2 / P1 hand M-011 ? / turn P1 / P1 play M-011 pay ? / P2 marker +1 meanwhile / P1 choose N-010"
    report, _ = compare_with_engine(parse_record(expand_lines(text)), LIBRARY, Device(pixels=False))
    assert (report["legal"], report["players"]["P1"]["hand"], report["players"]["P2"]["marker"]) == (True, 1, 1)


def play_built_in_game(rules, seed, is_chaotic):
    random = Random(seed)
    decks = [generate_deck(random, Rules(rules).deck_size) for _ in range(2)]
    return RandomGame(LIBRARY, rules, seed, decks, is_chaotic).play_game()


@pytest.mark.parametrize("rules", RULESET_NAMES)
@pytest.mark.parametrize(
    ("play_game", "seed"),
    [
        (play_keyword_game, 1),
        pytest.param(play_built_in_game, 3, marks=pytest.mark.faults),
        pytest.param(play_built_in_game, 4, marks=pytest.mark.faults),
    ],
)
def test_a_random_game_is_the_same_by_taps(rules, play_game, seed):
    record, library = parse_record(play_game(rules, seed, seed % 2 == 1).format_record()), load_keyword_library()
    report, _ = compare_with_engine(record, library, Device(library, pixels=False))
    assert report["legal"]
    assert report["ending"]
    assert report["taps"] > report["turns"] > 0


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("requires my rewards; do: draw 1", "line 4: the device accepts it, but the engine does not"),
        ("do: win 1", "ends differently on the device"),
    ],
)
def test_a_device_that_disagrees_with_the_engine_is_an_error(script, message):
    """The host has `script` for the Mission, and the device has no effect for it."""
    record = parse_record(expand_lines("P1 marker 5 / P1 hand M-909 / turn P1 / P1 play M-909"))
    library = load_keyword_library()
    host_cards = {"M-909": library["M-909"].with_code(*compile_script(script))}
    with pytest.raises(InputError, match=message):
        replay_on_device(record, host_cards, Device(library, pixels=False))


def test_a_legal_line_that_the_device_refuses_is_named_with_the_message():
    record = parse_record(expand_lines("P1 hand ? / turn P1 / P1 play M-909"))
    with pytest.raises(InputError, match="line 3 can't be played on the device: This card is not in the database"):
        replay_on_device(record, load_keyword_library(), Device(pixels=False))
