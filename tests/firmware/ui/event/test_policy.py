"""Which cards an event's table admits, and which steps need a referee."""

import pytest

from proctor.engine.model.entities import CHAKRA, HAND
from proctor.io.events import A, B, X, Y, compute_tag_id
from proctor.storage import tag_format
from proctor_host.records.replay import report_position
from tests.support.event_steps import deploy_scripted_ninja, end_turn, list_opening_hand, start_match


def test_the_first_tap_names_each_player(club):
    table = start_match(club)
    assert [row.split()[:3] for row in table.device.screen.counts] == [["P1", "Player", "2"], ["P2", "Player", "1"]]
    assert table.device.screen.corner[1].endswith("match 0-0")


def test_an_early_tap_by_the_opponent_does_not_take_the_first_seat_or_stop_play(club):
    table = club.create_event().create_table()
    table.play_line("first P1")
    table.play_line(f"P1 draw {club.decks['Player 1'][0]}")
    table.tap_tag(club.list_stickers("Player 2")[0])
    assert "P1 is drawing" in table.text
    assert [player.count_cards(HAND) for player in table.game.players] == [1, 0]


def rewrite_sticker(club):
    tag = club.list_stickers("Player 1")[-1]
    tag.store(tag_format.FIRST_PAGE, tag_format.encode_payload(tag.uid, club.decks["Player 1"][0]))
    return tag


@pytest.mark.parametrize(
    "create_tag",
    [
        lambda club: club.sticker_maker.sticker(club.decks["Player 1"][0]),
        lambda club: club.list_stickers("Player 3")[0],
        lambda club: club.tags["Player 1"][club.side_decks["Player 1"][0]][0],
        rewrite_sticker,
    ],
    ids=["unregistered", "from another table", "side deck in game one", "rewritten"],
)
def test_a_card_outside_the_deck_stops_play_until_a_ruling(club, create_tag):
    table = start_match(club, rules="classic")
    end_turn(table)
    expected = report_position(table.game)
    table.tap_tag(create_tag(club))
    table.cycle_power()
    for button in (A, B, X, Y):
        table.press_button(button)
    table.tap_tag(club.tags["Player 1"][club.decks["Player 1"][20]][-1])
    table.tap_tag(club.sticker_maker.badge())
    table.press_button(Y)
    assert "Play is stopped" in table.text
    assert report_position(table.game) == expected

    table.select_as_referee("Play on without that card")
    table.close_pages()
    table.play_line(f"P2 draw {club.decks['Player 1'][20]}")
    assert table.game.players[1].count_cards(HAND) == 7


def test_a_sticker_that_is_rewritten_while_in_play_stops_play(club):
    table = start_match(club)
    table.play_line(f"P1 charge {list_opening_hand(club, 'Player 2')[0]}")
    [instance] = table.game.players[0].piles[CHAKRA]
    [tag] = [tag for tag in club.list_stickers("Player 2") if compute_tag_id(tag.uid) == instance.tag_id]
    tag.store(tag_format.FIRST_PAGE, tag_format.encode_payload(tag.uid, list_opening_hand(club, "Player 2")[1]))
    table.tap_tag(tag)
    assert "Play is stopped" in table.text


def test_a_referee_can_admit_an_unregistered_card(club):
    table = start_match(club)
    end_turn(table)
    proxy_tag = club.sticker_maker.sticker(club.decks["Player 1"][20])
    table.tap_tag(proxy_tag)
    table.select_as_referee("Allow that card")
    table.close_pages()
    table.tap_tag(proxy_tag)
    assert table.game.players[1].count_cards(HAND) == 7


def test_the_opponents_card_is_not_drawn(club):
    table = start_match(club)
    end_turn(table)
    table.tap_tag(club.tags["Player 2"][club.decks["Player 2"][20]][-1])
    assert "registered to P1, Player 2" in table.text
    assert [player.count_cards(HAND) for player in table.game.players] == [7, 6]


def undo_draw(table):
    table.press_label("Undo")


def undo_turn(table):
    end_turn(table)
    table.press_label("Undo")


def undo_concession(table):
    table.play_line("P2 concede")
    table.press_label("Undo")


def win_by_manual_tool(table):
    deploy_scripted_ninja(table)
    table.select_from_menu("Table tools", "Rewards", "P1")
    table.enter_number(10)
    table.press_label("OK")


@pytest.mark.parametrize(
    "enter_inputs",
    [
        undo_draw,
        undo_turn,
        undo_concession,
        win_by_manual_tool,
        lambda table: table.select_from_menu("Card by number"),
        lambda table: table.select_from_menu("Leave this game"),
        lambda table: table.select_from_menu("Referee"),
        lambda table: table.select_from_menu("Table tools", "Note a look", "P1", "None: call the referee"),
    ],
)
def test_privileged_steps_need_a_registered_badge(club, enter_inputs):
    table = start_match(club, rules="classic")
    enter_inputs(table)
    expected = report_position(table.game)
    for tag in (club.sticker_maker.badge(), club.list_stickers("Player 1")[0]):
        table.tap_tag(tag)
        table.press_button(Y)
        table.press_button(B)
    assert table.title == "Call the referee"
    assert report_position(table.game) == expected
    table.tap_tag(club.badge)
    assert table.title != "Call the referee"
    assert table.title == "Referee" or "Referee 1: allows" in table.session.notes["ruling"]


def test_an_undo_within_the_turn_needs_no_badge(club):
    table = start_match(club)
    expected = report_position(table.game)
    table.play_line(f"P1 charge {list_opening_hand(club, 'Player 2')[0]}")
    table.press_label("Undo")
    assert report_position(table.game) == expected
