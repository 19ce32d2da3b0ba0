"""Side-decking between the games of a match."""

from collections import Counter

from proctor.engine.model.entities import HAND
from tests.support.club import LIBRARY
from tests.support.event_steps import start_match


def test_side_decking_is_checked_and_then_enforced(club):
    table = start_match(club, "--games", 3, rules="classic")
    table.play_line("P2 concede")
    tags, main = club.tags["Player 1"], Counter(club.decks["Player 1"])
    removed_id, (added_id, undeclared_id) = min(main, key=main.get), club.side_decks["Player 1"][:2]
    table.press_label("Side deck")
    table.select_items("P2 Player 1")
    table.tap_tag(tags[added_id][0])
    assert "not in the deck" in table.text
    table.tap_tag(tags[removed_id][0])
    table.press_label("Next")
    table.press_label("Done")
    assert "1 out and 0 in" in table.text
    table.tap_tag(tags[added_id][0])
    assert LIBRARY[added_id].name not in table.text
    table.press_label("Done")
    assert "The deck is legal" in table.text

    table.cycle_power()
    table.start_next_game("P2")
    table.tap_tag(tags[added_id][0])
    assert table.game.players[1].count_cards(HAND) == 1
    table.tap_tag(tags[undeclared_id][0])
    assert "not in P2's deck for this game" in table.text
    table.select_as_referee("Play on without that card")
    table.close_pages()
    for tag in tags[removed_id]:
        table.tap_tag(tag)
    assert "Play is stopped" in table.text
    assert table.game.players[1].count_cards(HAND) == len(tags[removed_id])
