"""Table tools, Catch up, Move cards, and text that is only partly applied."""

import pytest

from tests.support.card_factories import load_cards, make_mission
from tests.support.table_player import TablePlayer

PARTLY_APPLIED_TEXT = "Permanent\nEffect: When this Mission is put in play, draw 1 card.\nEffect: Whistle."


@pytest.fixture(scope="module")
def cards(tmp_path_factory):
    free = {"entrance": 0, "hand_cost": 0}
    coin_script = 'when my ninja enters: coin "Leaf Blade" on this'
    return load_cards(
        tmp_path_factory.mktemp("cards"),
        [
            make_mission(id="M-950", name="Tally", keywords="Permanent", notation=coin_script, **free),
            make_mission(id="M-951", name="Half Done", text=PARTLY_APPLIED_TEXT, **free),
            make_mission(id="M-952", name="Scripted", text="Effect: Hum.", notation="do: marker +1; manual", **free),
        ],
    )


@pytest.mark.parametrize("hand", ["N-002", "N-002 ?"])
def test_catching_up_hand_settles_missed_draw(hand):
    player = TablePlayer(f"P1 hand {hand}; turn P2; P2 end")
    expected_hand_size = player.report_player("P1")["hand"] + 1
    player.select_from_menu("Catch up", "P1's hand")
    player.tap_cards("P1 N-001")
    player.press_label("Back")
    assert (player.prompt, player.report_player("P1")["hand"]) == ("P1: tap to play or attack", expected_hand_size)


def test_caught_up_ninja_counts_as_deployment():
    player = TablePlayer("P1 hand N-001 N-002; turn P1")
    player.select_from_menu("Catch up", "P1's Village")
    player.tap_cards("P1 N-001")
    player.press_label("Back")
    player.assert_tap_refused("P1 N-002", "1 Ninja a turn")


def test_log_does_not_name_card_caught_up_into_hand():
    player = TablePlayer("P2 village N-001; turn P2; P2 end")
    player.select_from_menu("Catch up", "P1's hand")
    player.tap_cards("P1 N-001")
    player.press_label("Back")
    player.select_from_menu("Log")
    assert "catches up: a card from deck to hand" in player.text


def test_move_is_shown_and_ok_moves_nothing_more():
    player = TablePlayer("P1 village N-001; turn P1")
    player.select_from_menu("Table tools", "Move cards", "discard")
    player.tap_cards("P1 N-001")
    assert "Discard Naruto Uzumaki" in player.text
    expected = player.capture_state()
    player.press_label("OK")
    assert (player.capture_state(), player.prompt) == (expected, "P1: tap to play or attack")


def test_ok_after_refused_move_moves_nothing():
    player = TablePlayer("P1 discard N-001; turn P1")
    player.select_from_menu("Table tools", "Move cards", "discard")
    expected = player.capture_state()
    player.tap_cards("P1 N-001")
    assert "It is there already" in player.text
    player.press_label("OK")
    assert player.capture_state() == expected


def test_card_moved_to_top_of_deck_must_be_drawn_next():
    player = TablePlayer("P2 hand N-002; turn P1")
    player.select_from_menu("Table tools", "Move cards", "top of deck")
    player.tap_cards("P2 N-002")
    player.press_label("OK")
    player.press_label("End turn")
    player.assert_tap_refused("P2 N-001", "top")
    assert "Sasuke" not in player.text
    player.tap_cards("P2 N-002")
    assert player.report_player("P2")["hand"] == 1


def test_coin_placed_by_text_is_shown_and_can_be_removed(cards):
    player = TablePlayer("P1 village M-950; P1 hand N-001; turn P1; P1 play N-001", cards=cards)
    player.tap_cards("P1 M-950")
    assert "1 Leaf Blade coin" in player.text
    player.press_label("Back")
    player.tap_cards("P1 N-001")
    player.select_from_menu("Explain power")
    assert "Tally has 1 Leaf Blade coin" in player.text
    player.close_pages()
    player.select_from_menu("Table tools", "Coins on a card", "P1 Tally", "Leaf Blade")
    player.enter_number(-1)
    assert "Take a Leaf Blade coin off Tally" in player.text
    player.tap_cards("P1 M-950")
    assert "1 Leaf Blade coin" not in player.text


def test_only_unapplied_clauses_are_asked_for(cards):
    player = TablePlayer("P1 hand M-951; turn P1", cards=cards)
    player.tap_cards("P1 M-951", "P1 N-001")
    assert player.prompt == "P1: do it, then Done"
    assert "Whistle" in player.text
    assert "draw 1 card" not in player.text


def test_script_with_manual_line_says_what_was_applied(cards):
    player = TablePlayer("P1 hand M-952; turn P1", cards=cards)
    player.tap_cards("P1 M-952")
    assert "rest of its text. This part is applied" in player.text
    assert "Turn Marker" in player.text


def test_catch_up_moves_tapped_cards_to_village():
    player = TablePlayer("P1 hand N-001 ?; turn P1")
    player.select_from_menu("Catch up", "P1's Village")
    player.tap_cards("P1 N-001", "P1 N-002", "P1 N-003")
    player.press_label("Back")
    state = player.report_player("P1")
    assert (state["village"], state["hand"], state["deck"]) == (["N-001", "N-002", "N-003"], 0, 29)
