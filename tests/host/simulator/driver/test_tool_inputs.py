"""Each manual tool of a record is entered through the device's menus."""

import pytest

from proctor.engine.notation import format_action
from proctor.engine.rules.manual_tools import TOOL_SPECS
from proctor_host.errors import InputError
from proctor_host.records.notation import parse_record
from proctor_host.records.replay import replay_record
from proctor_host.simulator import Device
from proctor_host.simulator.driver import replay_on_device
from tests.support.card_pools import load_keyword_library
from tests.support.cases import expand_lines
from tests.support.positions import describe_position

POSITION = (
    "rules classic / P1 hand N-011 ? / P1 chakra J-001 ? / P1 village N-001+N-002 N-003* M-901 / P2 village N-004"
    " / P2 hand N-009 / P2 rewards 2 / turn P1 / "
)
# The device records the last line of each exactly as it is written.
TOOL_RECORDS = [
    "P1 move N-011 from hand to top",
    "P1 move P2:? from rewards to deck",
    "P1 move P2:N-010 from deck to village",
    "P1 missed N-011 from hand to village",
    "P1 missed N-010 from hand to village",
    "P1 missed N-010 from chakra to chakra",
    "P1 missed J-001 from chakra to discard",
    "P1 missed P2:N-010 from deck to hand",
    "P1 end / P2 missed N-010 from deck to hand",
    "P2 extra 2",
    "P1 damage P2:N-004 2",
    "P1 heal N-003",
    "P1 power N-001 +2/-1",
    "P1 coin P2:N-004 +0/+1",
    "P2 marker +3",
    "P2 rewards -1",
    "P1 control P2:N-004",
    "P1 waive",
    "P1 protect N-002",
    "P1 standby N-001",
    "P1 join N-003 N-001",
    "P1 lead N-003 N-002",
    "P1 skip N-001",
    "P1 mental N-001",
    "P1 mind N-001 +2",
    "P1 coins M-901 -1",
    "P1 coins N-001 +2 Growth",
    "P2 look",
    "P2 shuffle",
    "P2 flip tails",
    "P2 win",
]


@pytest.fixture(scope="module")
def play_lines():
    library = load_keyword_library()
    device = Device(library, pixels=False)

    def compare_with_engine(lines):
        """Assert that the device reaches the engine's position. Return its last line, and the record's."""
        record = parse_record(expand_lines(POSITION + lines))
        assert replay_on_device(record, library, device)["legal"]
        session = device.shell.session
        assert describe_position(session.game) == describe_position(replay_record(record, library).game)
        return session.get_past_action().line, format_action(record.lines[-1].action)

    return compare_with_engine


def test_each_tool_has_a_record():
    verbs = {parse_record(expand_lines(lines)).lines[-1].action.verb for lines in TOOL_RECORDS}
    assert verbs == {spec.verb for spec in TOOL_SPECS}


@pytest.mark.parametrize("lines", TOOL_RECORDS)
def test_the_device_records_the_same_tool_action(play_lines, lines):
    device_line, record_line = play_lines(lines)
    assert device_line == record_line


@pytest.mark.parametrize(
    "line", ["P1 missed ? from hand to chakra", "P1 missed J-001 to removed", "P1 missed N-010 from deck to discard"]
)
def test_a_missed_move_that_catch_up_lacks_is_entered_as_an_equivalent_move(play_lines, line):
    assert play_lines(line)[0].startswith("P1 move")


def test_an_unscanned_missed_draw_is_entered_as_a_draw(play_lines):
    assert play_lines("P1 end / P2 missed ? from deck to hand")[0] == "P2 draw ?"


def test_a_missed_move_with_no_equivalent_input_names_its_line(play_lines):
    with pytest.raises(InputError, match="line 10 can't be played on the device: Catch up"):
        play_lines("P1 end / P2 missed ? from deck to discard")
