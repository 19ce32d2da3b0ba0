import csv

import pytest

from proctor_host import cache
from proctor_host.cards import load_library, normalize_card_id
from proctor_host.cards.corrections import CORRECTIONS_PATH, apply_corrections, load_corrections
from proctor_host.decks import read_ban_list
from proctor_host.errors import InputError
from tests.support.card_factories import load_cards, make_flat_card, make_jutsu, make_mission, make_ninja
from tests.support.card_pools import BUILT_IN_FILES, LIBRARY

BUILT_IN_ROWS = {row["id"]: row for path in BUILT_IN_FILES for row in csv.DictReader(path.read_text().splitlines())}
NO_STATS = dict.fromkeys(("injured_combat", "injured_support"), "")


@pytest.mark.parametrize(
    ("card", "field", "expected"),
    [
        (make_jutsu(id="j091", chakra_cost="F 2"), "chakra_cost", ("FF",)),
        (make_jutsu(id="J-091", chakra_cost="F 3"), "chakra_cost", ("F3",)),
        (make_jutsu(id="J-092", chakra_cost="F 2"), "chakra_cost", ("F2",)),
        (make_jutsu(id="J-350", chakra_cost=None), "chakra_cost", ("0",)),
        (make_jutsu(id="J-350", chakra_cost="N"), "chakra_cost", ("N",)),
        (make_mission(id="M-295", entrance="4.0"), "entrance", 3),
        (make_mission(id="M-295", entrance=5), "entrance", 5),
        (make_ninja(id="N-263", symbols="wind, fire"), "symbols", "F"),
        (make_ninja(id="n451b", injured_combat=3, injured_support=1), "injured", (1, 3)),
        (make_ninja(id="N-451", injured="3/1", **NO_STATS), "injured", (1, 3)),
        (make_flat_card(cardnumber="n618", name="Zaku"), "name", "Zaku Abumi"),
        (make_ninja(id="N-618"), "name", "Reed Walker"),
    ],
)
def test_only_the_listed_value_is_replaced(tmp_path, card, field, expected):
    card_id = normalize_card_id(card.get("id") or card["cardnumber"])
    assert getattr(load_cards(tmp_path, [card]).definitions[card_id], field) == expected


def test_invalid_value_of_a_corrected_field_is_reported(tmp_path):
    with pytest.raises(InputError, match='entrance cost "four"'):
        load_cards(tmp_path, [make_mission(id="M-295", entrance="four")])


def test_every_correction_applies_and_is_idempotent():
    for card_id, corrections in load_corrections().items():
        for field, database_value, corrected_value in corrections:
            corrected = apply_corrections({"id": card_id, field: database_value})
            assert corrected[field] == corrected_value != database_value
            assert apply_corrections(corrected) == corrected


@pytest.mark.parametrize("card_id", sorted(BUILT_IN_ROWS.keys() & load_corrections().keys()))
def test_built_in_card_is_corrected_and_keeps_its_script(tmp_path, card_id):
    row, corrections = BUILT_IN_ROWS[card_id], load_corrections()[card_id]
    assert apply_corrections(row) == row
    uncorrected = row | {"notation": "", "text_hash": ""} | {field: value for field, value, _ in corrections}
    assert load_cards(tmp_path, [uncorrected]).definitions[card_id] == LIBRARY.definitions[card_id]


@pytest.mark.parametrize(
    ("line", "card_id"),
    [
        ("2 Curse Sealing Jutsu", "J-062"),
        ("2 Curse Sealing", "J-062"),
        ("2 Demon Wind Shuriken (J-029)", "J-029"),
        ("2 Mission of Capturing the Missing Pet", "M-006"),
        ('2 Mission of Capturing the Missing Pet "Tora"', "M-006"),
        ("2 8 Trigram Divination Seal Spell Fomula", "J-006"),
    ],
)
def test_both_names_resolve_in_a_list(tmp_path, line, card_id):
    (tmp_path / "list.txt").write_text(line)
    expected_key = card_id if card_id in line else LIBRARY[card_id].name.lower()
    assert read_ban_list(tmp_path / "list.txt", load_library()) == {expected_key: 2}


def test_uncorrected_name_does_not_resolve_to_a_replacement_card(tmp_path):
    (tmp_path / "list.txt").write_text("Curse Sealing Jutsu (J-062)")
    with pytest.raises(InputError, match="J-062 is Paper Storm"):
        read_ban_list(tmp_path / "list.txt", load_cards(tmp_path, [make_jutsu(id="J-062")]))


def test_ban_of_a_name_excludes_a_card_that_had_it_in_error(tmp_path):
    (tmp_path / "list.txt").write_text("Haku")
    library = load_cards(tmp_path, [make_ninja(id="N-614", name="Haku")])
    assert read_ban_list(tmp_path / "list.txt", library) == {"haku": 0}


def test_script_override_accepts_the_uncorrected_name(tmp_path):
    library = load_cards(tmp_path, [{"id": "J-062", "name": "Curse Sealing Jutsu", "notation": "do: draw 2"}])
    assert library.definitions["J-062"].script == "do: draw 2"


def test_cache_key_depends_on_the_corrections(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CARDS_DIRECTORY", tmp_path)
    monkeypatch.setattr(cache, "_hash_program", cache._hash_program.__wrapped__)
    path = CORRECTIONS_PATH.copy_into(tmp_path)
    original_key = cache.compute_key(b"input")
    path.write_text(path.read_text() + "N-900,entrance,2,3,,\n")
    assert cache.compute_key(b"input") != original_key
