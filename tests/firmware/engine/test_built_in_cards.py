import csv

import pytest

from proctor_host.scripting import describe_script
from tests.support.card_pools import BUILT_IN_FILES, BUILT_IN_IDS, LIBRARY, override_scripts
from tests.support.cases import CARD_CASES, list_mismatches

SCRIPTS = {
    row["id"]: row["notation"] for path in BUILT_IN_FILES for row in csv.DictReader(path.read_text().splitlines())
}
SCRIPTED_IDS = [card_id for card_id, script in SCRIPTS.items() if script]


def has_failing_case(card_id, script):
    cards = override_scripts({card_id: script})
    return any(list_mismatches(text, cards) for name, text in CARD_CASES.items() if name.startswith(card_id))


@pytest.mark.parametrize("name", CARD_CASES)
def test_worked_case(name):
    assert list_mismatches(CARD_CASES[name], LIBRARY) == []


@pytest.mark.parametrize("card_id", SCRIPTED_IDS)
def test_a_case_fails_without_the_script(card_id):
    assert has_failing_case(card_id, "")


@pytest.mark.parametrize("card_id", [card_id for card_id in SCRIPTED_IDS if SCRIPTS[card_id].startswith("requires")])
def test_a_case_fails_without_the_requirement(card_id):
    assert has_failing_case(card_id, SCRIPTS[card_id].partition(";")[2])


def test_every_card_has_a_complete_script_with_a_description():
    assert list(SCRIPTS) == BUILT_IN_IDS
    assert [card_id for card_id in SCRIPTS if LIBRARY[card_id].has_manual_text] == []
    assert all(describe_script(SCRIPTS[card_id]) for card_id in SCRIPTED_IDS)
