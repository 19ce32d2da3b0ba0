"""Actions as sentences of the log."""

import pytest

from proctor.engine.notation import parse_action
from proctor.io.screen import DIM, P1, P2, WARN
from proctor.text.actions import describe_action, get_action_colour
from tests.support.card_pools import LIBRARY
from tests.support.cases import play_lines

POSITION = "P1 village N-001 N-002 / P1 hand N-003 J-001 / P1 chakra N-003 / P2 village N-010 / turn P1"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("P1 play N-003", "P1 plays Sakura Haruno"),
        ("P1 attack N-001+N-002", "P1 attacks with Naruto Uzumaki + Sasuke Uchiha"),
        ("P1 attack N-001 N-002", "P1 attacks with Naruto Uzumaki, Sasuke Uchiha"),
        ("P1 attack N-002 / P1 play J-001 pay N-003", "P1 plays Kunai paying Sakura Haruno"),
        ("P1 attack N-002 / showdown", "Showdown"),
        ("P1 end / P2 draw N-001", "P2 draws 1 card"),
        ("P1 power N-002 +1/-1", "P1 changes the power of Sasuke Uchiha +1/-1 (by hand)"),
        ("P1 damage N-002 1 for N-001", "P1 damages Sasuke Uchiha 1 for Naruto Uzumaki (by hand)"),
        ("P1 move N-002 from village to top", "P1 moves Sasuke Uchiha from village to top (by hand)"),
        ("P1 move N-002 from deck to hand", "P1 moves a card from deck to hand (by hand)"),
    ],
)
def test_action_is_described(lines, expected):
    game, result = play_lines(f"{POSITION} / {lines}", LIBRARY)
    assert describe_action(game, parse_action(lines.split(" / ")[-1]), result.changes) == expected


@pytest.mark.parametrize(
    ("line", "expected"), [("P1 end", P1), ("P2 end", P2), ("P2 look", WARN), ("showdown", DIM), ("first P2", DIM)]
)
def test_colour_shows_player_or_manual_tool(line, expected):
    assert get_action_colour(parse_action(line)) == expected
