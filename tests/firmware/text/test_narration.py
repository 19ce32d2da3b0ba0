"""Changes as instructions to the players, and the names in them."""

import pytest

from proctor.text.names import describe_coins, format_card_name
from proctor.text.narration import describe_changes
from tests.support.card_pools import LIBRARY
from tests.support.cases import play_lines

POSITION = "P1 village N-002 / P1 hand N-001 / turn P1"


@pytest.mark.parametrize(
    ("line", "expected", "expected_undo"),
    [
        ("P1 play N-001", "Naruto Uzumaki enters play", "Naruto Uzumaki back to hand"),
        ("P1 charge N-001", "Naruto Uzumaki to Chakra", "Naruto Uzumaki back to hand"),
        ("P1 damage N-002", "Turn Sasuke Uchiha sideways", "Turn Sasuke Uchiha upright"),
        ("P1 coin N-002 +1/+1", "Put a +1/+1 coin on Sasuke Uchiha", "Take the +1/+1 coin off Sasuke Uchiha"),
        ("P1 coins N-002 +1 Seal", "Put a Seal coin on Sasuke Uchiha", "Take a Seal coin off Sasuke Uchiha"),
        ("P1 control N-002", "Sasuke Uchiha to P2's Village", "Sasuke Uchiha to P1's Village"),
        ("P1 move N-002 to discard", "Discard Sasuke Uchiha", "Sasuke Uchiha back to Village"),
        ("P1 rewards +2", "P1: take 2 from P2's deck", "P1: 2 from rewards back to P2's deck"),
        ("P1 move N-003 N-004 from deck to hand", "P1 draws 2 cards", "P1: 2 from hand back to deck"),
        ("P1 move N-001 from hand to deck", "P1: 1 from hand to deck", "P1 draws 1 card"),
    ],
)
def test_change_and_its_undo_are_described(line, expected, expected_undo):
    game, result = play_lines(f"{POSITION} / {line}", LIBRARY)
    assert [text for text, _ in describe_changes(game, result.changes)] == [expected]
    assert [text for text, _ in describe_changes(game, result.changes, True)] == [expected_undo]


@pytest.mark.parametrize(
    ("zone", "expected"),
    [("village", "P1's Sasuke Uchiha"), ("chakra", "P1's Sasuke Uchiha"), ("hand", "Sasuke Uchiha")],
)
def test_name_includes_player_only_if_opponent_shows_same_name(zone, expected):
    game, _ = play_lines(f"P2 {zone} N-002 / {POSITION}", LIBRARY)
    assert format_card_name(game, game.players[0].village[0]) == expected


def test_coins_are_counted_by_name():
    game, _ = play_lines(f"{POSITION} / P1 coins N-002 +2 Seal / P1 coin N-002 +1/+0", LIBRARY)
    assert describe_coins(game, game.players[0].village[0]) == "1 +1/+0 coin, 2 Seal coins"
