import pytest

from proctor_host.records.notation import parse_record
from proctor_host.records.replay import replay_record
from tests.support.card_pools import load_keyword_library
from tests.support.cases import RULE_CASES, list_mismatches


@pytest.mark.parametrize("name", RULE_CASES)
def test_worked_case(name):
    assert list_mismatches(RULE_CASES[name], load_keyword_library()) == []


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("Growth pays its entrance cost", "Entrance 2, your marker is 1"),
        ("overpaying is refused", "Hand cost 1, but 2 paid"),
        ("a team has three Ninja at most", "A team has at most 3 Ninja, not 4"),
        ("the 26th Ninja is caught", "A deck holds at most 25 Ninja; this is P2's 26th"),
        ("a waiver passes one limit, once", "1 Ninja a turn, and you have played 2"),
    ],
)
def test_refusal_names_the_rule_and_the_values(name, reason):
    assert replay_record(parse_record(RULE_CASES[name]), load_keyword_library()).reason == reason
