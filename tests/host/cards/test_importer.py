import contextlib
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor.engine.model import cards
from proctor_host.cards import Library, load_library, normalize_card_id
from proctor_host.errors import InputError
from tests.support.card_factories import (
    load_cards,
    make_flat_card,
    make_jutsu,
    make_mission,
    make_ninja,
    write_csv,
    write_json,
)
from tests.support.card_pools import BUILT_IN_IDS


@pytest.mark.parametrize(
    ("spellings", "expected_id"),
    [
        ("n001,N001,n-1,N 001,N–001,#N-001,n0001,n001a,n001ae,N-001 (errata),n001__set_1_x,Ｎ－００１", "N-001"),
        ("n1170,N-1170e", "N-1170"),
        ("nus020,N-US020,NUS-020,n-us-20", "N-US020"),
        ("ex001,EX-1", "EX-001"),
        ("pr5,PR-005", "PR-005"),
        ("prus010", "PR-US010"),
        ("с043", "C-043"),  # a Cyrillic letter
        (",?,P1,P2,001,N-,Kunai,N-001x3,N-001*,N-001+N-002,N-123456789,prus123456", None),
    ],
)
def test_id_spellings_are_normalized(spellings, expected_id):
    assert {normalize_card_id(spelling) for spelling in spellings.split(",")} == {expected_id}


def test_built_in_cards():
    library = load_library()
    assert len(library) == len(BUILT_IN_IDS)
    naruto = library["N-001"]
    assert (naruto.name, naruto.symbols, naruto.combat, naruto.injured_combat) == ("Naruto Uzumaki", "L", 1, 3)
    assert (naruto.has_manual_text, library.get("N-999")) == (False, None)
    assert library["N-018"].traits == ("Mist", "Rogue Ninja", "Jonin", "Male")
    assert (library["M-051"].keywords, library["M-051"].coins) == (cards.PERMANENT, 3)


@pytest.mark.parametrize(
    ("card", "expected"),
    [
        (
            make_ninja(combat="X", support="x", injured_combat="−1"),
            {"combat": "X", "support": "X", "injured_combat": -1},
        ),
        (make_ninja(entrance=3.0, combat="4,0", support="2.0"), {"entrance": 3, "combat": 4, "support": 2}),
        (make_ninja(type="NINJA ", symbols="Еarth / fire"), {"kind": cards.NINJA, "symbols": "EF"}),
        (make_ninja(name="Jūzō’s  Heron"), {"name": "Juzo's Heron"}),
        (make_ninja(traits="LAND OF REEDS/rogue ninja (jonin)"), {"traits": ("Land of Reeds", "Rogue Ninja", "Jonin")}),
        (
            make_ninja(traits="Mist, Mental Power:-1, Name:Heron (Young), SURGE, Growth"),
            {"traits": ("Mist",), "mental": -1, "aliases": ("Heron (Young)",), "keywords": cards.SURGE | cards.GROWTH},
        ),
        (make_ninja(name="Reed & Rush", traits="Platoon"), {"components": ("Reed", "Rush"), "has_manual_text": False}),
        (
            make_ninja(name="Reed, Rush, & Sedge (Old, Wise)", keywords="Squad"),
            {"components": ("Reed", "Rush", "Sedge (Old, Wise)")},
        ),
        (make_ninja(name="Marsh Watch", traits="Squad, Name: Reed, Name: Rush"), {"components": ("Reed", "Rush")}),
        (make_ninja(name="Marsh Watch", traits="Squad"), {"components": (), "has_manual_text": True}),
        (make_ninja(name="Reed|Wade & Rush", traits="Platoon"), {"components": ("Reed/Wade", "Rush")}),
        (make_ninja(name="Reed & Rush"), {"components": (), "keywords": 0}),
        (make_ninja(traits="Mist, Squad Leader"), {"traits": ("Mist", "Squad Leader"), "keywords": 0}),
        (make_ninja(traits="Mist, EXPERT"), {"traits": ("Mist",), "has_manual_text": True}),
        (make_ninja(text="Growth coins taste of plums."), {"keywords": 0, "has_manual_text": True}),
        (make_ninja(title="Lost Words"), {"has_manual_text": True}),
        (make_flat_card(), {"has_manual_text": True}),
        (make_jutsu(text=""), {"has_manual_text": True}),
        (make_jutsu(name="Ink Style:Blot"), {"name": "Ink Style: Blot"}),
        (make_jutsu(chakra_cost="F F 1"), {"chakra_costs": ("FF1",)}),
        (make_jutsu(chakra_cost="X X"), {"chakra_costs": ("XX",)}),
        (make_jutsu(chakra_cost="w x"), {"chakra_costs": ("WX",)}),
        (make_jutsu(chakra_cost="EE or 3"), {"chakra_costs": ("EE", "3")}),
        (make_jutsu(chakra_cost="Е1 OR N1"), {"chakra_costs": ("E1", "N1")}),
        (make_jutsu(chakra_cost=2.0), {"chakra_costs": ("2",)}),
        (make_jutsu(chakra_cost=0), {"chakra_costs": ("0",)}),
        (make_jutsu(chakra_cost="Wind, Water, 2"), {"chakra_costs": ("NW2",)}),
        (make_mission(hand_cost="X", text="Permanent (X + 1)\nEffect: Hum."), {"hand_cost": "X", "coins": "X+1"}),
        (
            make_mission(text="Counter Permanent (2)\nEffect: Hum."),
            {"keywords": cards.COUNTER | cards.PERMANENT, "coins": 2},
        ),
        (make_mission(keywords="Permanent", text="Permanent (3)\nEffect: Hum."), {"coins": 3}),
        (make_mission(text="Permanent (2) Effect: Hum."), {"keywords": cards.PERMANENT, "coins": 2}),
        (make_ninja(text="Sing.\nAmbush (It leaps out of the reeds.)"), {"keywords": cards.AMBUSH}),
        (make_ninja(id=17, number="N-905"), {"id": "N-905"}),
        (make_mission(text="Permanent Missions are dull."), {"keywords": 0}),
    ],
)
def test_irregular_values_are_parsed(tmp_path, card, expected):
    library = load_cards(tmp_path, [card])
    (card_id,) = library.imported_ids
    assert {field: getattr(library[card_id], field) for field in expected} == expected


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        (make_flat_card(symbol="", entrancecost="", combath=""), "blank"),
        (make_ninja(id="nine"), "not a card number"),
        (make_ninja(number="N-905"), "both N-900 and N-905"),
        (make_ninja(name=""), "name is missing"),
        (make_ninja(name="A" * 101), "the limit is 100"),
        (make_ninja(type="Trap"), '"Trap"'),
        (make_ninja(symbols="Wood"), '"wood"'),
        (make_ninja(hand_cost=None), "hand cost is missing"),
        (make_ninja(entrance=-1), "entrance cost"),
        (make_ninja(combat=2.5), '"2.5"'),
        (make_ninja(combat="1.000"), '"1.000"'),
        (make_ninja(combat=True), '"True"'),
        (make_ninja(combat={"value": 1}), "JSON object"),
        (make_ninja(notation="juggle 3"), "juggle"),
        (make_jutsu(chakra_cost="2F"), '"2F"'),
        (make_jutsu(chakra_cost="F/W"), '"F/W"'),
        (make_jutsu(chakra_cost="F or"), '"F or"'),
        (make_mission(keywords="Permanent (2)", text="Permanent (3)\nEffect: Hum."), "(2) and Permanent (3)"),
        (None, "id is missing"),
    ],
)
def test_invalid_card_is_reported_and_others_load(tmp_path, card, reason):
    library = load_cards(tmp_path, [make_ninja(id="N-901"), card, make_ninja(id="N-902")])
    (entry,) = library.rejected_entries
    assert list(library.imported_ids) == ["N-901", "N-902"]
    assert (entry.file, entry.location) == (str(tmp_path / "0.json"), "card 2")
    assert reason in entry.reason


CARDS = (make_ninja(name="Héron", text='Sing; then, "bow".\nRest.'), make_jutsu(chakra_cost="EE or 3"), make_mission())


@pytest.mark.parametrize(
    "csv_options",
    [
        {},
        {"delimiter": ";", "encoding": "cp1252", "preamble": "Club cards, 2nd list;;\r\n;;\r\n"},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"delimiter": ";", "encoding": "utf-8-sig", "preamble": "sep=;\r\n"},
    ],
)
def test_csv_delimiters_and_encodings(tmp_path, csv_options):
    upper_case_cards = [{key.upper().replace("_", " "): value for key, value in card.items()} for card in CARDS]
    library = load_library([write_csv(tmp_path / "cards.csv", *upper_case_cards, **csv_options)])
    assert (library.definitions, library.rejected_entries) == (load_cards(tmp_path, CARDS).definitions, [])


def test_short_utf8_file_with_a_cyrillic_homoglyph_is_decoded(tmp_path):
    assert load_library([write_csv(tmp_path / "cards.csv", make_jutsu(symbols="Еarth"))])["J-900"].symbols == "E"


def test_excel_with_titles_and_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes only"])
    for card in (*CARDS, make_ninja(id="N-901", combat="lots")):
        sheet = book.create_sheet(card["id"])
        for row in (["Our cards"], [], [None, *card], [], [None, *card.values()]):
            sheet.append(row)
    book.save(tmp_path / "cards.xlsx")
    library = load_library([tmp_path / "cards.xlsx"])
    assert library.definitions == load_cards(tmp_path, CARDS).definitions
    assert [entry.location for entry in library.rejected_entries] == ['sheet "N-901", row 5']


def test_effect_column_of_the_flat_format_is_printed_text(tmp_path):
    library = load_library(
        [write_csv(tmp_path / "flat.csv", make_flat_card(), make_flat_card(cardnumber="n901", effect="manual"))]
    )
    assert [(library.definitions[n].text, library.definitions[n].script) for n in library.imported_ids] == [
        (None, ""),
        ("manual", ""),
    ]


def test_cards_listed_under_their_sets(tmp_path):
    (tmp_path / "sets.json").write_text(json.dumps({"03 Marsh": [make_ninja(), make_ninja(id="?")]}))
    library = load_library([tmp_path / "sets.json"])
    assert (library.definitions["N-900"].set, library.rejected_entries[0].location) == (
        "03 Marsh",
        '"03 Marsh", card 2',
    )


def test_unclosed_quote_rejects_only_its_row(tmp_path):
    path = write_csv(
        tmp_path / "cards.csv", make_jutsu(), make_jutsu(id="J-901"), make_jutsu(id="J-902", text="Hum,\nthen stop.")
    )
    path.write_text(path.read_text().replace("Effect", '"Effect', 1))
    library = load_library([path])
    assert (list(library.imported_ids), library.rejected_entries[0].location) == (["J-901", "J-902"], "line 2")


def test_row_with_an_unquoted_delimiter_is_rejected(tmp_path):
    path = write_csv(tmp_path / "cards.csv", make_jutsu())
    path.write_text(path.read_text() + "J-901,Gust,Jutsu,Wind,N,Effect: Hum, then stop.\n")
    assert [entry.location for entry in load_library([path]).rejected_entries] == ["line 3"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", b'[{"id": "N-1",', "line 1, column 15"),
        ("a.json", b"[" * 100_000, "nesting depth"),
        ("a.json", b'{"N-001": 3}', "contains no cards"),
        ("a.csv", b"", "contains no cards"),
        ("a.csv", b"id,name\nN-900,Reed\n", "line 2: N-900 Reed: the entry is blank"),
        ("a.csv", b'id,name,type\nN-900,"Reed,Ninja\nN-901,Rush,Ninja\n', "line 2.*quote"),
        ("a.xlsx", b"PK not really", "cannot be opened as a spreadsheet"),
    ],
    ids=range(7),
)
def test_unreadable_files(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_library([tmp_path / name])


arbitrary_values = (
    st.none() | st.integers() | st.floats() | st.text(max_size=12) | st.lists(st.text("XEF1 or/", max_size=4))
)
changes = st.dictionaries(
    st.sampled_from(sorted({*make_ninja(), *make_jutsu(), "keywords", "mental"} - {"id"})), arbitrary_values, max_size=2
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.sampled_from([make_ninja, make_jutsu, make_mission]), changes)
def test_any_card_is_loaded_or_reported(tmp_path_factory, make_card, changed):
    library = Library()
    library.add_file(
        write_json(tmp_path_factory.getbasetemp() / "junk.json", make_ninja(id="N-1"), make_card(**changed))
    )
    assert len(library) + len(library.rejected_entries) == 2
    for definition in library:
        assert "".join((*map(str, library[definition.id].to_data()), *library.get_text(definition.id))).isascii()


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from([write_csv, write_json]), st.integers(0, 500), st.integers(0, 9), st.binary(max_size=4))
def test_corrupt_file_raises_only_input_error(tmp_path_factory, write, start, length, replacement):
    path = write(tmp_path_factory.getbasetemp() / "damaged", *CARDS)
    data = path.read_bytes()
    path.write_bytes(data[:start] + replacement + data[start + length :])
    library = Library()
    with contextlib.suppress(InputError):
        library.add_file(path)
    assert len(library) <= len(CARDS)


def test_pipe_in_a_name_is_replaced(tmp_path):
    assert load_cards(tmp_path, [make_ninja(name="Reed|Walker")])["N-900"].name == "Reed/Walker"
