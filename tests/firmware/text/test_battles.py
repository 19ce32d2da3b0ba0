"""The battle preview and the explanation of power."""

import pytest

from proctor.text.battles import describe_battle, explain_battle, explain_contribution
from proctor.text.narration import NO_SUPPORT_WARNING
from tests.support.card_pools import LIBRARY, override_scripts
from tests.support.cases import play_lines
from tests.support.snapshots import take_snapshot

BOOSTED_BATTLE = (
    "rules classic / P1 village N-002 / P1 hand J-001 / P1 chakra N-003 / P2 village N-040 / turn P1"
    " / P1 attack N-002 / P2 block 1 N-040 / P1 play J-001 pay N-003 / resolve"
)


def list_texts(rows):
    return [" ".join(text.split()) for text, _ in rows]


def test_power_is_explained():
    game, _ = play_lines(BOOSTED_BATTLE, LIBRARY)
    assert explain_contribution(game, game.players[0].village[0], True, False) == "3, -1 Zabuza Momochi, +2 Kunai"


def test_explanation_lists_teams_coins_and_rule():
    game, _ = play_lines("P1 village N-002 / turn P1 / P1 coin N-002 +1/+1 / P1 attack N-002", LIBRARY)
    assert list_texts(explain_battle(game)) == [
        "1: P1 attacks with 4",
        "Sasuke Uchiha 3, +1 by hand",
        "Sasuke Uchiha has 1 +1/+1 coin",
        "Sum of Combat; Support does nothing",
    ]


@pytest.mark.parametrize(("script", "is_warned"), [("this gets +0/+1", True), ("this cannot add power", False)])
def test_basic_warns_of_support_only_when_text_has_changed_it(script, is_warned):
    cards = override_scripts({"N-004": script})
    game, _ = play_lines("rules basic / P1 village N-004 / turn P1 / P1 attack N-004", cards)
    assert (NO_SUPPORT_WARNING in list_texts(describe_battle(game))) == is_warned


def test_preview_marks_selected_lane_and_counts_rewards():
    game, _ = play_lines("P1 village N-002 / turn P1 / P1 attack N-002", LIBRARY)
    assert list_texts(describe_battle(game, 1)) == ["1>Sasuke Uchiha = 3", "1 reward for P1"]


def test_describing_battle_changes_nothing():
    game, _ = play_lines(BOOSTED_BATTLE, LIBRARY)
    expected = take_snapshot(game)
    assert describe_battle(game)
    assert explain_battle(game)
    assert take_snapshot(game) == expected
