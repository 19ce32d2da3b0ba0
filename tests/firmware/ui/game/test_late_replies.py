"""Which taps count as a late block, Jutsu or Counter, and which do not."""

import pytest

from proctor.engine.model.state import BLOCK_PHASE
from tests.support.card_factories import load_cards, make_mission
from tests.support.table_player import BATTLE_POSITION, TablePlayer

OPENING = "first P1; P1 draw ? ? ? ? ? ?; P2 draw ? ? ? ? ? ?; P1 draw ?; P1 play N-002; P1 end; P2 draw ?"
NEGATION = "P2 marker 3; P2 hand M-009 N-002"


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    draw = make_mission(id="M-950", entrance=0, hand_cost=0, notation="do: draw 2")
    return load_cards(tmp_path_factory.mktemp("cards"), [draw])


def test_quick_play_takes_ninja_tapped_after_showdown_as_attacker():
    player = TablePlayer(OPENING + "; P2 play N-001", is_quick=True)
    player.tap_cards("P2 N-001")
    player.press_label("Showdown")
    player.device.wait(1500)
    player.tap_cards("P1 N-002")
    assert player.prompt == "Add Ninja, or P2 blocks"
    assert player.report_player("P2")["rewards"] == 1


def test_quick_play_reaches_missed_block_by_undo():
    player = TablePlayer(OPENING + "; P2 play N-001", is_quick=True)
    player.tap_cards("P2 N-001")
    player.press_label("Showdown")
    player.press_label("Undo")
    player.press_label("Undo")
    player.tap_cards("P1 N-002")
    assert (player.report_player("P2")["rewards"], player.game.phase) == (0, BLOCK_PHASE)


def test_counter_after_timeout_keeps_prompt_open():
    player = TablePlayer(f"P1 marker 1; P1 hand M-011 N-003; {NEGATION}; turn P1")
    player.tap_cards("P1 M-011", "P1 N-003")
    player.device.wait(7000)
    player.assert_tap_refused("P2 M-009", "Too late")


def test_counter_after_timeout_is_refused_before_its_cost_is_asked_for(cards):
    player = TablePlayer(f"P1 hand M-950; {NEGATION}; turn P1", cards=cards)
    player.tap_cards("P1 M-950", "P1 N-001", "P1 N-003")
    player.device.wait(7000)
    player.assert_tap_refused("P2 M-009", "Too late")


def test_counter_that_needs_no_mission_is_played_after_timeout(cards):
    player = TablePlayer("P1 hand M-950; P1 village N-001; P2 marker 3; P2 hand M-026 N-002; turn P1", cards=cards)
    player.tap_cards("P1 M-950", "P1 N-009", "P1 N-003")
    player.device.wait(7000)
    player.tap_cards("P2 M-026", "P2 N-002")
    assert player.report_player("P2")["chakra"] == ["M-026"]


def start_mission_draw(cards):
    player = TablePlayer("P1 hand M-950; P2 marker 3; P2 hand ? ?; turn P1", cards=cards)
    player.tap_cards("P1 M-950")
    return player


def test_unscanned_counter_during_draw_is_asked_about(cards):
    player = start_mission_draw(cards)
    player.tap_cards("P2 M-009")
    assert (player.title, player.report_player("P1")["hand"]) == ("Which is meant?", 0)
    player.device.wait(7000)
    player.select_items("P2 plays a Counter")
    player.tap_cards("P2 N-002")
    assert (player.report_player("P1")["discard"], player.report_player("P1")["hand"]) == (["M-950"], 0)


def test_unscanned_counter_after_timeout_is_too_late(cards):
    player = start_mission_draw(cards)
    expected = player.capture_state()
    player.device.wait(7000)
    player.tap_cards("P2 M-009")
    player.select_items("P2 plays a Counter")
    assert "Too late" in player.text
    assert player.capture_state() == expected


def test_prompt_does_not_reveal_that_drawn_card_is_counter(cards):
    screens = []
    for card in ("P1 M-009", "P1 N-001"):
        player = start_mission_draw(cards)
        player.tap_cards(card)
        screens.append(player.text)
        player.tap_cards("P1 N-003")
        player.select_items("P1 draws it")
        assert player.report_player("P1")["hand"] == 2
    assert screens[0] == screens[1]


def test_unscanned_counter_during_ninja_search_reopens_mission():
    player = TablePlayer("P1 marker 1; P1 hand M-011 N-003; P2 marker 3; P2 hand ? ?; turn P1")
    player.tap_cards("P1 M-011", "P1 N-003")
    player.tap_cards("P2 M-009")
    player.select_items("P2 plays a Counter")
    player.tap_cards("P2 N-002")
    assert "M-011" in player.report_player("P1")["discard"]


def test_counter_reopens_mission_with_open_prompt():
    player = TablePlayer(
        "rules standard; P1 marker 4; P1 village N-001 N-002 N-003; P1 hand M-064 N-011; P2 marker 1; P2 hand M-902;"
        "turn P1"
    )
    player.tap_cards("P1 M-064", "P1 N-011")
    assert "tap your choice" in player.text
    player.tap_cards("P2 M-902")
    assert "Reopened for P2's reply" in player.text


def test_late_block_reopens_battle():
    opening = "first P1; P1 draw ? ? ? ? ? ?; P2 draw ? ? ? ? ? ?; P1 draw ?; P1 play N-002; P1 end"
    player = TablePlayer(opening + "; P2 draw ?; P2 play N-001")
    player.tap_cards("P2 N-001")
    player.press_label("Showdown")
    assert player.report_player("P2")["rewards"] == 1
    player.tap_cards("P1 N-002")
    assert "Reopened for P1's reply" in player.text
    assert (player.report_player("P2")["rewards"], player.game.phase) == (0, BLOCK_PHASE)
    player.press_label("Showdown")
    assert player.report_player("P2")["injured"] == ["N-001"]


def test_late_block_reopens_battle_that_won_game():
    player = TablePlayer("P1 rewards 9; P1 village N-001; P2 village N-002; turn P1")
    player.tap_cards("P1 N-001")
    player.press_label("Showdown")
    assert "P1 wins!" in player.text
    player.tap_cards("P2 N-002")
    assert player.game.winner is None


def test_late_reply_undoes_overtaking_jutsu_or_draw():
    player = TablePlayer(BATTLE_POSITION)
    player.tap_cards("P1 N-002", "P1 J-001", "P2 N-010")
    assert "Kunai back to hand" in player.text
    player.press_label("Showdown")
    player.tap_cards("P2 N-009", "P1 J-001")
    assert "P2: 1 from hand back to deck" in player.text
    assert player.report_player("P1")["chain"] == ["J-001"]


def test_block_after_timeout_reopens_nothing():
    player = TablePlayer(BATTLE_POSITION)
    player.tap_cards("P1 N-002")
    player.press_label("Showdown")
    player.wait_for_reply_timeout()
    player.tap_cards("P2 N-010")
    assert player.report_player("P1")["rewards"] == 1
