"""Replacing and overwriting registered stickers."""

import pytest

from proctor.engine.model.entities import HAND
from proctor.storage import tag_format
from proctor_host.records.replay import report_position
from tests.support.club import LIBRARY
from tests.support.event_steps import end_turn, list_opening_hand, start_match
from tests.support.usb_helpers import enter_number, send_usb_request


def test_an_unreadable_sticker_is_replaced_in_the_middle_of_a_game(club):
    table = start_match(club)
    card_id, blank_tag = list_opening_hand(club, "Player 2")[0], club.sticker_maker.blank()
    table.select_as_referee("Replace a sticker", "Player 2", f"{card_id} {LIBRARY[card_id].name}")
    table.tap_tag(blank_tag)
    table.select_items("hand")
    table.cycle_power()
    table.press_label("Chakra")
    table.tap_tag(blank_tag)
    assert report_position(table.game)["players"]["P1"]["chakra"] == [card_id]

    table.play_line("P2 concede")
    assert "Registered 1 sticker to Player 2" in club.run_usb_command([table.device], "pull").out
    assert "Registered" not in club.run_usb_command([table.device], "pull").out
    other_table = club.create_table("Player 2", "Player 1")
    other_table.play_line("first P1")
    other_table.tap_tag(blank_tag)
    assert "Player 2" in other_table.device.screen.counts[0]


def read_sticker(tag):
    return bytes(tag.memory)[4 * tag_format.FIRST_PAGE :]


@pytest.mark.parametrize("is_during_game", [True, False])
def test_overwriting_a_registered_sticker_needs_a_badge(club, is_during_game):
    table = start_match(club) if is_during_game else club.create_event().create_table()
    tag = club.list_stickers("Player 1")[-1]
    initial_content = read_sticker(tag)
    table.select_from_menu("Stickers")
    table.press_label("Write")
    enter_number(table.device, "N-002")
    for badge in (club.sticker_maker.badge(), club.badge):
        table.tap_tag(tag)
        table.press_label("Overwrite")
        assert "badge is needed" in table.text
        table.tap_tag(badge)
        assert read_sticker(tag) == initial_content
    table.tap_tag(tag)
    assert read_sticker(tag) != initial_content
    if is_during_game:
        assert table.session.notes["ruling"] == "Referee 1: allows a sticker to be overwritten"


def test_usb_cannot_overwrite_a_registered_sticker_without_a_badge(club):
    table = club.create_event().create_table()
    tag = club.list_stickers("Player 1")[-1]
    initial_content = read_sticker(tag)
    send_usb_request(table.device, "stickers.ask", "N-002", "", "", [])
    table.tap_tag(tag)
    table.press_label("Overwrite")
    table.tap_tag(tag)
    assert read_sticker(tag) == initial_content


def find_unscanned_playset(club):
    """Return the id of a card of which Player 1 has three copies, none of them in the opening hand."""
    hand = list_opening_hand(club, "Player 1")
    return next(card_id for card_id, tags in club.tags["Player 1"].items() if len(tags) == 3 and card_id not in hand)


def replace_sticker(table, card_id):
    blank_tag = table.club.sticker_maker.blank()
    table.select_as_referee("Replace a sticker", "Player 1", f"{card_id} {LIBRARY[card_id].name}")
    table.tap_tag(blank_tag)
    return blank_tag


def test_a_replaced_sticker_of_a_known_card_is_refused_in_this_game_and_the_next(club):
    table = start_match(club, "--games", 3)
    card_id = list_opening_hand(club, "Player 1")[0]
    old_tags = [club.tags["Player 1"][card_id][0]]
    for _ in range(2):
        old_tags.append(replace_sticker(table, card_id))
        table.select_items("hand")
        table.close_pages()
    new_tag = old_tags.pop()
    for tag in old_tags:
        table.tap_tag(tag)
        assert "has been replaced" in table.text
    table.play_line("P2 concede")
    table.start_next_game("P2")
    table.tap_tag(new_tag)
    for tag in old_tags:
        table.tap_tag(tag)
        assert "Play is stopped" in table.text
        table.select_as_referee("Play on without that card")
        table.close_pages()
    assert table.game.players[1].count_cards(HAND) == 1


@pytest.mark.parametrize("method", ["elimination", "old sticker"])
def test_a_replaced_sticker_of_an_unseen_card_is_refused(club, method):
    table = start_match(club)
    card_id = find_unscanned_playset(club)
    old_tag, *other_tags = club.tags["Player 1"][card_id]
    replace_sticker(table, card_id)
    if method == "old sticker":
        table.press_label("Tap old")
    for tag in other_tags if method == "elimination" else [old_tag]:
        table.tap_tag(tag)
    table.close_pages()
    end_turn(table)
    table.tap_tag(old_tag)
    assert "Play is stopped" in table.text
    table.select_as_referee("Play on without that card")
    table.close_pages()
    table.tap_tag(other_tags[0])
    assert table.game.players[1].count_cards(HAND) == 7

    table.select_from_menu("Concede", "P2")
    table.press_label("Yes")
    club.run_usb_command([table.device], "pull")
    other_table = club.create_table()
    other_table.play_line("first P1")
    other_table.tap_tag(old_tag)
    assert "Play is stopped" in other_table.text


@pytest.mark.parametrize("interruption", ["back", "badge timeout", "power cycle"])
@pytest.mark.parametrize("title", ["Which is replaced?", "Where is that card now?"])
def test_an_interrupted_replacement_leaves_only_the_old_stickers_working(club, title, interruption):
    table = start_match(club)
    card_id = find_unscanned_playset(club) if title == "Which is replaced?" else list_opening_hand(club, "Player 1")[0]
    new_tag = replace_sticker(table, card_id)
    assert table.title == title
    if interruption == "back":
        table.press_label("Back")
        assert "Nothing is replaced" in table.text
        table.close_pages()
    elif interruption == "badge timeout":
        table.device.wait(121_000)
    else:
        table.cycle_power()
    old_tags = club.tags["Player 1"][card_id]
    assert table.device.shell.store.event.find_stickers("Player 1", card_id) == sorted(tag.uid for tag in old_tags)
    end_turn(table)
    table.tap_tag(new_tag)
    assert "Play is stopped" in table.text


def test_rewriting_a_registered_sticker_revokes_no_other_copy(club):
    table = club.create_event().create_table()
    card_id, tags = next(item for item in club.tags["Player 1"].items() if len(item[1]) == 2)
    table.select_as_referee("Replace a sticker")
    table.tap_tag(tags[1])
    table.select_items(f"{card_id} {LIBRARY[card_id].name}")
    table.tap_tag(tags[0])
    assert "The sticker is registered" in table.text
    assert table.device.shell.store.event.find_stickers("Player 1", card_id) == sorted(tag.uid for tag in tags)
