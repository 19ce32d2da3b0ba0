import pytest

from proctor.engine.model.cards import PERMANENT
from proctor_host.cards import load_library
from proctor_host.cards.reprints import hash_text
from tests.support.card_factories import load_cards, make_flat_card, make_mission, make_ninja, write_csv

INO = {"id": "n004", "name": "Ino Yamanaka", "entrance": 0, "combat": 0, "injured_combat": 0, "injured_support": 1}


def test_later_file_takes_precedence(tmp_path):
    assert load_cards(tmp_path, [make_ninja()], [make_ninja(combat=5)])["N-900"].combat == 5


@pytest.mark.parametrize(
    "reprint",
    [make_flat_card(cardnumber="n900a"), make_ninja(), make_flat_card(symbol="", entrancecost="", combath="")],
)
@pytest.mark.parametrize("same_file", [True, False])
def test_blank_or_textless_reprint_keeps_earlier_fields(tmp_path, reprint, same_file):
    original, later = [make_ninja(text="Sing.", title="Voice")], [reprint, make_mission()]
    definition = load_cards(tmp_path, *([original + later] if same_file else [original, later])).definitions["N-900"]
    assert (definition.text, definition.title, definition.healthy) == ("Sing.", "Voice", (3, 1))


def test_textless_reprint_keeps_keywords_that_only_the_text_gave(tmp_path):
    card = load_cards(tmp_path, [make_mission(text="Permanent (2)\nEffect: Hum.")], [make_mission(text="")])["M-900"]
    assert (card.keywords, card.coins) == (PERMANENT, 2)


def test_textless_reprint_of_a_card_without_text_stays_automated(tmp_path):
    assert not load_cards(tmp_path, [make_ninja()], [make_flat_card()])["N-900"].has_manual_text


def test_text_that_matches_the_hash_keeps_the_script(tmp_path):
    scripted = make_mission(text="", text_hash=hash_text("Effect: Hum a tune."), notation="do: draw 1")
    library = load_cards(tmp_path, [scripted], [make_mission(text="EFFECT:\nHum a tune", hand_cost=0)])
    assert (library.get_text("M-900")[0], library.get_script_source("M-900")) == ("EFFECT:\nHum a tune", "do: draw 1")


@pytest.mark.parametrize(("text", "script"), [("Effect: Draw 3 cards.", "do: draw 3"), ("Effect: Hum.", "manual")])
def test_other_text_replaces_a_built_in_script(tmp_path, text, script):
    card = make_mission(id="M-018", name="One Morning", symbols="Wind", entrance=4, text=text)
    assert load_cards(tmp_path, [card]).get_script_source("M-018") == script


def test_every_built_in_script_has_a_text_hash():
    assert [card.id for card in load_library() if bool(card.script) != bool(card.text_hash)] == []


@pytest.mark.parametrize("change", [{"handcost": "0"}, {"name": "One Morning Again"}])
def test_textless_source_with_other_stats_or_a_longer_name_keeps_the_script(tmp_path, change):
    card = (
        make_flat_card(cardnumber="m018", name="One Morning", cardtype="Mission", entrancecost="4", handcost="1")
        | change
    )
    assert load_cards(tmp_path, [card]).get_script_source("M-018") == "do: draw 2"


@pytest.mark.parametrize("change", [{"name": "Reed Walker"}, {"combat": 4}, {"title": "Another Voice"}])
def test_different_card_does_not_inherit_notation(tmp_path, change):
    card = load_cards(tmp_path, [make_ninja(**INO | change, text="Sing.")])["N-004"]
    assert (card.has_manual_text, card.code) == (1, "")


def test_reworded_text_does_not_inherit_notation(tmp_path):
    library = load_cards(tmp_path, [make_mission(notation="do: draw 1")], [make_mission(text="Effect: Yodel.")])
    assert library["M-900"].code == ""


def test_id_and_notation_columns_override_a_script(tmp_path):
    rows = ({"id": "n4", "notation": "manual"}, {"id": "N-900", "notation": "manual"})
    library = load_library([write_csv(tmp_path / "fixes.csv", *rows)])
    assert (library["N-004"].name, library["N-004"].has_manual_text, library["N-004"].code) == ("Ino Yamanaka", 1, "")
    assert "there is no card N-900" in library.rejected_entries[0].reason


@pytest.mark.parametrize("order", [1, -1])
def test_precedence_is_errata_then_original_then_reprint(tmp_path, order):
    printings = [make_ninja(id="n900a", combat=1), make_ninja(id="n900", combat=2), make_ninja(id="n900e", combat=3)]
    assert load_cards(tmp_path, printings[:2][::order])["N-900"].combat == 2
    assert load_cards(tmp_path, printings[::order])["N-900"].combat == 3
    reworded = [make_ninja(text="Sing."), make_ninja(id="n900e", text="Sing twice.")]
    assert load_cards(tmp_path, reworded[::order]).definitions["N-900"].text == "Sing twice."


@pytest.mark.parametrize(("change", "field_label"), [({"name": "Rush"}, "name"), ({"text": "Dance."}, "text")])
def test_two_cards_with_one_number_are_reported(tmp_path, change, field_label):
    library = load_cards(tmp_path, [make_ninja(text="Sing."), make_ninja(**{"text": "Sing."} | change)])
    assert (library.definitions["N-900"].name, library.definitions["N-900"].text) == ("Reed Walker", "Sing.")
    assert f"differs in {field_label} from the printing at card 1" in library.rejected_entries[0].reason
