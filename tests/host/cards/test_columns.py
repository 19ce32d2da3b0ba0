"""Card files whose columns, rows or ids could be misread."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor_host.cards import load_library, normalize_card_id
from proctor_host.errors import InputError
from tests.support.card_factories import load_cards, make_jutsu, make_mission, make_ninja, write_csv, write_json

FULL_CARD = make_ninja(traits="Mist, Genin", keywords="Growth", text="Effect: Hum.", attributes="Sand", mental=2)


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.sampled_from(sorted(FULL_CARD)), st.sampled_from(["{}z", "my {}", "{} 2"]))
def test_misnamed_column_is_never_dropped_silently(tmp_path_factory, heading, pattern):
    card = {pattern.format(key) if key == heading else key: value for key, value in FULL_CARD.items()}
    library = load_cards(tmp_path_factory.getbasetemp(), [card, make_jutsu()])
    assert (list(library.imported_ids), len(library.rejected_entries)) == (["J-900"], 1)


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        (make_ninja(merkmale="Leaf, Genin"), 'unknown column "merkmale"'),
        (make_ninja(text="Sing.", effect="Dance."), "different text"),
        (make_ninja(healthy="4/1"), "different healthy Combat"),
        (make_ninja(errata="Effect: Hum twice."), "errata column"),
        ({"id": "N-001", "notation": "manual", "combat": 5}, "only notation, not combat"),
        ({"id": "N-001", "name": "Mizuki", "notation": "manual"}, "N-001 is Naruto Uzumaki"),
    ],
)
def test_conflicting_or_unused_cell_rejects_the_card(tmp_path, card, reason):
    assert reason in load_cards(tmp_path, [card, make_jutsu()]).rejected_entries[0].reason


def test_metadata_columns_are_ignored(tmp_path):
    assert load_cards(tmp_path, [make_ninja(flavor_text="A Genin.", rarity="C", shelf=3)]).rejected_entries == []


@pytest.mark.parametrize(("trait", "expected"), [("Mental Powers: 1", 1), ("-2 Mental Power", -2)])
def test_mental_power_spellings(tmp_path, trait, expected):
    assert load_cards(tmp_path, [make_ninja(traits=trait)])["N-900"].mental == expected


def test_second_header_applies_to_the_rows_below_it(tmp_path):
    second_card = dict(reversed(make_ninja(id="N-901", combat=5).items()))
    tables = [write_csv(tmp_path / "cards.csv", card).read_text() for card in (make_ninja(), second_card)]
    (tmp_path / "cards.csv").write_text("".join(tables))
    assert load_library([tmp_path / "cards.csv"])["N-901"].combat == 5


def test_total_row_is_not_a_card(tmp_path):
    assert (
        load_library([write_csv(tmp_path / "cards.csv", make_ninja(), {"id": "Total", "combat": 3})]).rejected_entries
        == []
    )


def test_keyed_card_without_a_type_is_reported(tmp_path):
    untyped = {key: value for key, value in make_mission().items() if key != "type"}
    (tmp_path / "cards.json").write_text(json.dumps({"a": make_ninja(), "b": untyped}))
    assert load_library([tmp_path / "cards.json"]).rejected_entries[0].reason == "type is missing"


@pytest.mark.parametrize("template", ["{}", '[{{"id": "N-900", "name": {}}}]'])
def test_deep_json_is_refused(tmp_path, template):
    (tmp_path / "cards.json").write_text(template.format('{"a":' * 2000 + "1" + "}" * 2000))
    with pytest.raises(InputError, match="nesting depth"):
        load_library([tmp_path / "cards.json"])


def test_variant_ids():
    spellings = {"pr026b": "PR-026B", "pr005rae": "PR-005R", "j696a": "J-696", "N-019B": "N-019", "N-C001": "NC-001"}
    assert {spelling: normalize_card_id(spelling) for spelling in spellings} == spellings


def test_show_distinguishes_cards_that_share_a_number(proctor, tmp_path):
    cards = (make_ninja(id="PR-026B"), make_jutsu(id="PR-026"), make_jutsu(), make_mission(id="J-900B"))
    path = write_json(tmp_path / "cards.json", *cards)
    runs = [proctor("cards", "show", card_id, "--json", "--cards", path) for card_id in ("PR-026B", "PR-026", "J-900B")]
    assert [run.json["type"] for run in runs[:2]] == ["ninja", "jutsu"]
    assert (runs[2].status, "Long Errand has the same number" in runs[2].err) == (2, True)


def test_misprinted_number_resolves_by_name(proctor, tmp_path):
    original = make_ninja(id="N-901", name="Rush", title="Voice")
    path = write_json(tmp_path / "cards.json", original | {"id": "n900_promo"}, make_ninja(combat=1), original)
    runs = [proctor("cards", "show", query, "--json", "--cards", path) for query in ("Rush N-900", "N-900")]
    assert [(run.json["id"], run.json["name"]) for run in runs] == [("N-901", "Rush"), ("N-900", "Reed Walker")]
