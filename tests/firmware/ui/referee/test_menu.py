"""The referee's menu and penalties."""

from tests.support.club import LIBRARY
from tests.support.event_steps import list_opening_hand, read_all_screens, read_paragraphs, start_match
from tests.support.table_player import TablePlayer


def test_a_player_who_lost_a_game_before_any_tap_is_named_in_the_next(club):
    table = club.create_event(2, "--games", 3).create_table()
    table.play_line("first P1")
    table.select_as_referee("Game loss", "P2", "Player 1")
    table.press_label("Yes")
    table.press_label("Next game")
    table.press_label("OK")
    for name in table.names:
        for tag in club.list_stickers(name)[:6]:
            table.tap_tag(tag)
    assert [row.split()[2] for row in table.device.screen.counts] == ["1", "2"]
    assert table.has_button("Keep")


def test_hands_are_shown_only_on_request_and_until_the_badge_timeout(club):
    table = start_match(club)
    names = [LIBRARY[card_id].name for card_id in list_opening_hand(club, "Player 1")]
    table.select_as_referee("State of the game")
    assert not [name for name in names if name in read_all_screens(table)]
    table.press_label("Back")
    table.select_items("Show hands")
    table.press_label("Yes")
    text = read_paragraphs(table)
    assert all(name in text for name in names)
    assert table.session.notes["ruling"] == "Referee 1: looks at the hands"
    table.device.wait(121_000)
    assert not table.device.shell.pages[1:]


def test_outside_an_event_only_showing_hands_needs_a_badge():
    player = TablePlayer("P1 hand N-001; P1 village N-002; turn P1")
    player.select_from_menu("Referee", "State of the game")
    assert "Village" in player.text
    player.press_label("Back")
    assert not {"Deck check", "USB access"} & set(player.list_items())
    player.select_items("Show hands")
    assert player.title == "Call the referee"
    player.tap_tag(player.device.badge())
    player.press_label("Yes")
    assert "N-001" in player.text


def test_a_match_that_began_elsewhere_is_given_its_score_and_can_be_ended(club):
    table = start_match(club, "--games", 5)
    table.select_as_referee("Clock and match", "Set the earlier games", "P1 0-1 P2")
    table.select_items("Game loss", "P1 Player 2")
    table.press_label("Yes")
    assert table.has_button("Next game")
    table.select_as_referee("Clock and match", "End the match")
    table.press_label("Yes")
    table.close_pages()
    assert "Player 1 wins the match 2-0" in table.text


def test_a_no_show_asks_for_the_winner_until_the_loss_is_confirmed(club):
    table = club.create_event(3).create_table()
    table.play_line("first P1")
    table.select_as_referee("Game loss", "P2", "Player 3")
    table.press_label("No")
    table.select_items("P2")
    table.tap_tag(club.list_stickers("Player 1")[0])
    table.press_label("Yes")
    assert "Player 1 wins the match 1-0" in table.text


def test_only_a_referee_returns_to_an_event_game_that_was_left(club):
    table = start_match(club)
    table.select_from_menu("Leave this game")
    table.tap_tag(club.badge)
    table.press_label("Yes")
    table.select_from_menu("Casual game")
    table.select_from_menu("Last game")
    assert not table.session.is_in_progress
    table.select_as_referee("Last game")
    assert table.session.is_in_progress
