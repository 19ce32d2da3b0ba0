"""What the table page shows, and what its buttons do."""

import pytest

from proctor.engine.model.rulesets import RULESET_NAMES
from proctor.io.screen import COLUMNS, LABEL_COLUMNS, ROWS, SMALL_COLUMNS, SMALL_ROWS
from tests.support.card_pools import play_keyword_game
from tests.support.table_player import BATTLE_POSITION, TablePlayer, create_record_player


def test_showdown_button_resolves_previewed_battle_and_ends_turn():
    player = TablePlayer(BATTLE_POSITION)
    player.tap_cards("P1 N-002")
    assert "1 reward for P1" in player.text
    player.tap_cards("P2 N-010")
    assert "Injures Sasuke Uchiha" in player.text
    player.press_label("Showdown")
    assert "Turn Sasuke Uchiha sideways" in player.text
    assert player.prompt == "P2: draw 1 and tap it"


@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_every_screen_fits_and_has_prompt(rules):
    player = create_record_player(rules)

    def check_screen():
        screen = player.device.screen
        columns, rows = (SMALL_COLUMNS, SMALL_ROWS) if screen.small else (COLUMNS, ROWS)
        assert 0 < len(screen.prompt) <= COLUMNS
        assert 0 < len(screen.title) <= COLUMNS
        assert max(map(len, screen.buttons)) <= LABEL_COLUMNS
        assert len(screen.body) <= rows
        assert all(len(row) <= columns and row.isascii() for row, _ in screen.body)

    player.on_input = check_screen
    for action in play_keyword_game(rules, 3).actions:
        player.play_action(action)


def test_manual_text_is_shown_and_showdown_does_not_end_turn():
    player = TablePlayer("P1 village N-910; turn P1")
    player.tap_cards("P1 N-910")
    assert "Not applied: Riddle Keeper" in player.text
    player.press_label("Showdown")
    assert player.has_button("End turn")


def test_mission_with_manual_text_offers_tools():
    player = TablePlayer("P1 hand M-903; P1 village N-002*; turn P1")
    player.tap_cards("P1 M-903")
    assert "its text is not applied" in player.text
    player.press_label("Tools")
    player.select_items("Heal", "P1 Sasuke Uchiha")
    assert "Turn Sasuke Uchiha upright" in player.text
    player.press_label("Done")
    assert player.report_player("P1")["chakra"] == ["M-903"]


def test_support_warning_is_shown_once_in_basic():
    player = TablePlayer("P1 village N-033; P1 hand J-027; P1 chakra N-003; turn P1")
    player.tap_cards("P1 N-033", "P1 J-027")
    player.press_label("Resolve")
    assert player.text.count("Support does nothing in basic") == 1
