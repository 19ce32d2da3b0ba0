"""The game menu and the pages that it opens."""

from proctor.engine.model.entities import CHAKRA
from tests.support.table_player import BATTLE_POSITION, TablePlayer
from tests.support.usb_helpers import enter_number


def test_use_item_names_owner_of_card():
    player = TablePlayer(
        "rules classic; P1 village N-068; P2 village N-068; P1 rewards 1; P2 rewards 1; turn P1;"
        "P1 attack N-068; P2 block 1 N-068"
    )
    player.select_from_menu("Use P2's Sasuke Uchiha")
    assert (player.report_player("P1")["rewards"], player.report_player("P2")["rewards"]) == (1, 0)


def test_card_is_entered_by_number():
    player = TablePlayer("P1 hand N-002; turn P1")
    player.select_from_menu("Card by number")
    enter_number(player.device, "N-002")
    player.press_label("Yes")
    assert player.report_player("P1")["village"] == ["N-002"]
    player.select_from_menu("Card by number")
    enter_number(player.device, "N-002")
    player.select_items("P1's Village")
    player.press_label("Showdown")
    assert player.report_player("P1")["rewards"] == 1


def test_twin_of_charged_card_is_played_from_card_page():
    player = TablePlayer("P1 hand N-001 N-001; turn P1; P1 charge N-001")
    player.tap_tag(player.find_sticker("P1 N-001", CHAKRA))
    player.press_label("In hand")
    player.press_label("Yes")
    assert (player.report_player("P1")["village"], player.report_player("P1")["chakra"]) == (["N-001"], ["N-001"])


def test_log_and_zone_pages_name_public_cards():
    player = TablePlayer(BATTLE_POSITION + "; P1 attack N-002; P2 block 1 N-010; P1 play J-001 pay N-003; showdown")
    player.select_from_menu("Log")
    assert "P1 attacks with Sasuke Uchiha" in player.text
    assert "P1 plays Kunai paying Sakura Haruno" in player.text
    player.press_label("Back")
    player.select_items("Look at the table", "P1 Chakra: 1", "Kunai")
    assert "J-001 Lightning Jutsu" in player.text
    assert "+2/+2" in player.text


def test_leaving_needs_confirmation_and_game_can_be_reopened():
    player = TablePlayer("P1 village N-001; turn P1")
    player.select_from_menu("Leave this game")
    player.press_label("No")
    player.select_items("Leave this game")
    player.press_label("Yes")
    player.cycle_power()
    assert player.title == "New game"
    player.select_from_menu("Last game")
    assert player.report_player("P1")["village"] == ["N-001"]
