"""A typed id whose suffix names a different card is never read as the card without the suffix."""

import pytest

from proctor_host.errors import InputError
from proctor_host.records.notation import parse_record
from proctor_host.records.replay import replay_record, report_position
from tests.support.card_factories import load_cards, make_ninja


def replay_village(library, operands):
    record = parse_record(f"P1 village {operands}\nturn P1\n")
    return report_position(replay_record(record, library).game)["players"]["P1"]["village"]


@pytest.mark.parametrize("difference", [{"name": "Ash Runner"}, {"combat": 7}])
@pytest.mark.parametrize("operands", ["N-900B", "n900b*", "N-001+n900-b"])
def test_the_id_of_a_rejected_variant_is_an_error(tmp_path, difference, operands):
    library = load_cards(tmp_path, [make_ninja(), make_ninja(id="N-900B", **difference)])
    with pytest.raises(InputError, match="line 1: N-900B was left out of the card database"):
        replay_village(library, operands)


@pytest.mark.parametrize("spelling", ["N-900", "N-900A", "N-900C"])
def test_the_id_of_a_reprint_names_the_original(tmp_path, spelling):
    library = load_cards(tmp_path, [make_ninja(), make_ninja(id="N-900A"), make_ninja(id="N-900B", name="Ash Runner")])
    assert replay_village(library, spelling) == ["N-900"]
