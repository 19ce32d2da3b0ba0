"""Deck lists whose columns, headings or remarks could be misread."""

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor_host.decks import read_deck

ONE_EACH = {"N-001": 1}, {"N-002": 1}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Main deck,Side deck/N-001,N-002", ONE_EACH),
        ("Main deck (1),,Side deck (1),/1,N-001,1,N-002", ONE_EACH),
        ("Qty,Main,Qty,Side/1,N-001,1,N-002", ONE_EACH),
        ("Main deck,,,Side deck,/Qty,Card,,Qty,Card/1,N-001,,1,N-002", ONE_EACH),
        ("Card,Qty,Side/N-001,1,no/N-002,1,yes", ONE_EACH),
        ("1. N-009/2. N-010/Side/1. N-002", ({"N-009": 1, "N-010": 1}, {"N-002": 1})),
        ("Card,Main,Side/N-001,x,/N-002,,x", ONE_EACH),
        ("# Main/N-001/# Side deck for tournaments/N-002", ONE_EACH),
        ('{"main": {"ninja": ["N-001"]}, "side": {"ninja": ["N-002"]}}', ONE_EACH),
        ("Card number,Name,Qty,Side/N-001,Naruto Uzumaki,2,1", ({"N-001": 2}, {"N-001": 1})),
        ("Card,Qty,Main,Side/N-001,3,2,1", ({"N-001": 2}, {"N-001": 1})),
        ("No.,Card number,Name/1,N-009,Mizuki/2,N-010,Ebisu", ({"N-009": 1, "N-010": 1}, {})),
        ("#,Card number,Name/3,N-001,Naruto Uzumaki", ({"N-001": 3}, {})),
        ("1. Mizuki/2. Ebisu", ({"N-009": 1, "N-010": 1}, {})),
        (",Name,Qty,Price/0,Mizuki,2,3/1,Ebisu,1,2", ({"N-009": 2, "N-010": 1}, {})),
        ("| Qty | Name |/|---|---|/| 2 | Mizuki |", ({"N-009": 2}, {})),
        ("2x Substitution Jutsu — [J-017] | Cost: N 2", ({"J-017": 2}, {})),
        ("2 N-C001/1 C-001", ({"NC-001": 2, "C-001": 1}, {})),
        ("2 Copy Paper/1 pr026b", ({"PR-026": 2, "PR-026B": 1}, {})),
        ("2 Mud Ball: C2 Heron", ({"J-902": 2}, {})),
    ],
)
def test_list_is_parsed(parse_list, text, expected):
    deck = parse_list(text.replace("/", "\n"))
    assert (deck.parse_errors, (deck.main, deck.side)) == ([], expected)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Anzahl/Mizuki,2", 'column "Anzahl"'),
        ("Qty,Name,Where/2,Mizuki,side", 'column "Where"'),
        ("Qty,Name,Notes/2,Mizuki,Sideboard", 'column "Notes"'),
        ("Qty,Name/2,Mizuki,1", "column 3 (no heading)"),
        ("Qty,Name,Count/2,Mizuki,3", "different values"),
        ("Card,Qty,Main,Side/N-001,2,2,1", "add up to 3"),
        ("Zone,Qty,Card/Main,2,Mizuki/Binder,1,Ebisu", '"Binder"'),
        ("Main deck,Wishlist/N-001,N-002", "title or a heading"),
        ("2 Mizuki/# Possible side cards/1 Ebisu", "comment or a heading"),
        ("#,Name/1,Mizuki/2,Ebisu/1,Tenten", 'column "#"'),
        ("2 Mizuki # side", "comment or the card's pile"),
        ("Fireball/Mizuki", 'no card is named "Fireball"'),
        ("Ninja/Fireball/2 Mizuki", 'no card is named "Fireball"'),
        ("2 N-001 Naruto Uzumaki (side)", "could be a pile"),
        ("2 Pond Skater N-001", "N-001 is Naruto Uzumaki"),
        pytest.param("1" * 60_000 + "/2 Mizuki", "60,000 characters", id="long line"),
    ],
)
def test_ambiguous_list_is_refused(parse_list, text, message):
    assert message in "\n".join(parse_list(text.replace("/", "\n")).parse_errors)


def test_sheet_with_unknown_name_is_not_added_to_the_deck_silently(tmp_path, library):
    book = openpyxl.Workbook()
    book.active.title = "Main"
    book.active.append([2, "Mizuki"])
    book.create_sheet("Wishlist").append([1, "Ebisu"])
    book.save(tmp_path / "deck.xlsx")
    assert '"Wishlist"' in read_deck(tmp_path / "deck.xlsx", library).parse_errors[0]


CARD_IDS = ["N-001", "N-009", "N-010", "J-001", "M-018"]
COUNT_HEADINGS = {"main": (["Qty", "Copies", "Main deck"], ["Anzahl", "Played"]), "side": (["Side", "SB"], ["Bench"])}


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.dictionaries(st.sampled_from(CARD_IDS), st.tuples(st.integers(1, 3), st.integers(0, 2)), min_size=1), st.data()
)
def test_any_table_gives_its_deck_or_an_error(parse_list, library, counts, data):
    main_heading, side_heading = (data.draw(st.sampled_from(known + other)) for known, other in COUNT_HEADINGS.values())
    columns = [
        ["Card number", *counts],
        ["Name", *(library.definitions[card_id].name for card_id in counts)],
        [main_heading, *(main for main, _ in counts.values())],
        [side_heading, *(side or "" for _, side in counts.values())],
        ["Price", *[2] * len(counts)],
    ]
    columns = data.draw(st.permutations(columns))
    if data.draw(st.booleans()):
        columns.insert(0, [data.draw(st.sampled_from(["No.", "#"])), *range(1, len(counts) + 1)])
    delimiter = data.draw(st.sampled_from(",;\t"))
    deck = parse_list("\n".join(delimiter.join(map(str, row)) for row in zip(*columns, strict=True)))
    expected = [{card_id: pair[pile] for card_id, pair in counts.items() if pair[pile]} for pile in (0, 1)]
    is_known = main_heading in COUNT_HEADINGS["main"][0] and side_heading in COUNT_HEADINGS["side"][0]
    if is_known or not deck.parse_errors:
        assert (deck.parse_errors, [deck.main, deck.side]) == ([], expected)
