"""The menu that TOOL_SPECS defines, and how a tool affects an open prompt."""

import pytest

from proctor.engine.rules.manual_tools import TOOL_SPECS
from proctor.io.events import Y
from proctor_host.records.notation import parse_record
from proctor_host.records.replay import replay_record, report_position
from tests.support.card_factories import load_cards, make_ninja
from tests.support.card_pools import LIBRARY
from tests.support.table_player import TablePlayer

# The operands that are recorded when the first item or the initial value is accepted on every page.
DEFAULT_OPERANDS = {"N": "1", "[N]": "1", "+N": "+1", "+N/+N": "+1/+0", "NINJA": "N-001", "CARD": "N-001"}
DEFAULT_OPERANDS |= {"heads|tails": "heads", "[NAME]": ""}


@pytest.fixture(scope="module")
def table():
    return TablePlayer("P1 village N-001*; P2 village N-002; turn P1")


@pytest.mark.parametrize("spec", [spec for spec in TOOL_SPECS if spec.title], ids=lambda spec: spec.verb)
def test_each_tool_is_recorded_and_undone(table, spec):
    expected = table.capture_state()
    table.select_from_menu("Table tools", spec.title)
    for _ in spec.operands:
        table.press_button(Y)
    operands = [DEFAULT_OPERANDS[word] for word in spec.syntax.removesuffix("[for CARD]").split()]
    assert table.session.get_past_action().line.split() == ["P1", spec.verb, *filter(None, operands)]
    table.press_label("Undo")
    assert table.capture_state() == expected


def test_back_discards_last_operand():
    player = TablePlayer("P1 village N-001; P2 village N-002; turn P1")
    player.select_from_menu("Table tools", "Power this turn", "P1 Naruto Uzumaki")
    player.enter_number(3)
    player.press_label("Back")
    player.press_label("Back")
    player.tap_cards("P2 N-002")
    player.enter_number(-1)
    player.enter_number(2)
    assert player.session.get_past_action().line == "P1 power P2:N-002 -1/+2"


def open_search():
    """Return a player at Bingo Book's optional choice."""
    player = TablePlayer("P1 marker 1; P1 hand M-011 N-003; P1 village N-001*; turn P1")
    player.tap_cards("P1 M-011", "P1 N-003")
    assert player.has_button("Skip")
    return player


@pytest.mark.parametrize(
    ("labels", "tapped", "verb"),
    [
        (["Table tools", "Heal"], ["P1 N-001"], "heal"),
        (["Table tools", "Waive the next limit"], [], "waive"),
        (["Table tools", "Move cards", "discard"], ["P1 N-001"], "move"),
        (["Catch up", "P2's Chakra"], ["P2 N-002"], "missed"),
    ],
)
def test_tool_leaves_optional_prompt_open(labels, tapped, verb):
    player = open_search()
    player.select_from_menu(*labels)
    player.tap_cards(*tapped)
    player.close_pages()
    assert player.session.get_past_action().parse_action().verb == verb
    assert player.prompt == "P1: tap your choice"
    assert ("One rule is waived" in player.text) == (verb == "waive")
    player.cycle_power()
    player.tap_cards("P1 N-009")
    assert (player.report_player("P1")["hand"], "Shuffle" in player.text) == (1, True)


def test_record_of_tool_during_prompt_replays_to_same_position():
    player = open_search()
    player.select_from_menu("Table tools", "Heal", "P1 Naruto Uzumaki")
    player.tap_cards("P1 N-009")
    player.press_label("Done")
    lines = [player.session.get_past_action(offset).line for offset in reversed(range(player.session.action_count))]
    replay = replay_record(parse_record("\n".join(lines)), LIBRARY)
    assert (replay.refused, report_position(replay.game)) == (None, report_position(player.game))


def test_tool_does_not_decline_prompt_that_its_draft_opens(tmp_path):
    cards = load_cards(tmp_path, [make_ninja(id="N-950", notation="when this is sent: may (marker +1)")])
    player = TablePlayer("P1 village N-950; turn P1", cards=cards)
    player.tap_cards("P1 N-950")
    player.select_from_menu("Table tools", "Note a look", "P1")
    player.press_label("Yes")
    assert player.report_player("P1")["marker"] == 1
