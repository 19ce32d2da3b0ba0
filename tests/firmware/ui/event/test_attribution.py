"""In an event, a manual tool or a waiver names the card that calls for it."""

from proctor.engine.model.entities import HAND
from tests.support.club import LIBRARY
from tests.support.event_steps import deploy_scripted_ninja, list_opening_hand, start_match


def test_a_manual_tool_names_its_card_and_is_shown(club):
    table = start_match(club)
    card_id = deploy_scripted_ninja(table)
    table.select_from_menu("Table tools", "Turn Marker", "P1")
    table.enter_number(1)
    assert table.game.players[0].marker == 0
    table.tap_tag(table.find_sticker(0, list_opening_hand(club, "Player 2")[-1], HAND))
    assert "not a card on the table" in table.text
    table.select_items(f"P1 {LIBRARY[card_id].name}")
    assert table.session.get_past_action().line == f"P1 marker +1 for {card_id}"
    assert f"for {LIBRARY[card_id].name} (by hand)" in table.text


def test_a_waiver_names_its_card(club):
    table = start_match(club)
    card_id = deploy_scripted_ninja(table)
    second_id = next(
        other_id for other_id in list_opening_hand(club, "Player 2") if LIBRARY[other_id].name != LIBRARY[card_id].name
    )
    table.tap_tag(table.find_sticker(0, second_id, HAND))
    table.select_from_menu("Waive this rule once", f"P1 {LIBRARY[card_id].name}")
    assert [table.session.get_past_action(offset).line for offset in (1, 0)] == [
        f"P1 waive for {card_id}",
        f"P1 play {second_id}",
    ]


def test_players_cannot_undo_a_correction(club):
    table = start_match(club)
    table.select_as_referee("Correction", "Turn Marker", "P1")
    table.enter_number(2)
    assert table.game.players[0].marker == 2
    table.press_label("Undo")
    assert table.title == "Call the referee"
