import contextlib
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor_host.decks import read_ban_list, read_deck
from proctor_host.errors import InputError

LINE_FORMATS = [
    "{n} {name} ({id})",
    "{n}x {name} [{short}]",
    "{n} x {name} {id}",
    "{n}× {id}",
    "x{n} {short}",
    "{n}x{id}",
    "{short}x{n}",
    "{id} {name} x{n}",
    "{id} x{n} {name}",
    "{id}: {n}",
    "{id} - {name} - {n}",
    "{name} ({id}) x {n}",
    "{name} ({id}) ({n})",
    "{name} ({id}) *{n}",
    "({n}) {id} {name}",
    "- {n} {name} #{id}  # my favourite",
    "• {n} copies of {name} ({id}) // for now",
    "{n}\t{id}\t{name}",
    "{id};{n};{name}",
    '"{name}","{id}","{n}"',
    "  {n}x {name} — Entrance Cost: 0 | {id} | Set 2 [{short}__set_2_marsh]",
]


@pytest.mark.parametrize("line_format", LINE_FORMATS)
def test_every_card_in_every_form(parse_list, library, line_format):
    expected = {definition.id: number % 3 + 1 for number, definition in enumerate(library)}
    lines = [
        line_format.format(n=copies, id=card, short=card.replace("-", "").lower(), name=library.definitions[card].name)
        for card, copies in expected.items()
    ]
    deck = parse_list("\n".join(lines))
    assert (deck.parse_errors, deck.notes, deck.main) == ([], [], expected)


@pytest.mark.parametrize(
    "line_format", ["{n} {name}", "{name} x{n}", "{name} {n}", "{name} ({n})", "{name}, {n}", "{n}x{name}"]
)
def test_every_unique_name_without_its_number(parse_list, library, line_format):
    names = [definition.name for definition in library]
    unique = [definition for definition in library if names.count(definition.name) == 1]
    deck = parse_list("\n".join(line_format.format(n=2, name=definition.name) for definition in unique))
    assert (deck.parse_errors, deck.main) == ([], {definition.id: 2 for definition in unique})


@pytest.mark.parametrize(
    ("text", "main"),
    [
        ("Mizuki\nmizuki\nMIZUKI", {"N-009": 3}),
        ("2 Ino Yamanaka [Love’s Rival]\n1 Kakashi Hatake - copy ninja", {"N-004": 2, "N-023": 1}),
        ("2 Haku [17]\nHaku (016)", {"N-017": 2, "N-016": 1}),
        ("2 Ino Yamanaka (The Path to Hokage)", {"N-004": 2}),
        ("2 Reed Walker (Childhood)\n1 Reed Walker", {"N-901": 2, "N-900": 1}),
        ("2 Reed Walker (Childhood) (N-901)\n1 Reed Walker N-901", {"N-901": 3}),
        ("2 Naruto (N-001)\n1 Narutto Uzamaki N-001", {"N-001": 3}),
        ("3 heron\n1 reed and rush", {"N-904": 3, "N-902": 1}),
        ("8 Trigram Divination Seal Spell Fomula\nPatrol 7\nPatrol 7 (M-900)", {"J-006": 1, "M-900": 2}),
        ("Jutsu\n2 Twin\nMissions:\n1 Twin", {"J-901": 2, "M-901": 1}),
        ("N-001 N-001 N-002", {"N-001": 2, "N-002": 1}),
        ("3 N-001, 2x N-002; J-001 x2", {"N-001": 3, "N-002": 2, "J-001": 2}),
        ("Ninja: 3 Mizuki, 2 Ebisu", {"N-009": 3, "N-010": 2}),
        ("1. Mizuki\n2. Ebisu x2\n3. Tenten", {"N-009": 1, "N-010": 2, "N-032": 1}),
        ("three N-009\nTwo Ebisu\nOne Morning (018)", {"N-009": 3, "N-010": 2, "M-018": 1}),
        ("Player 1\nClub night 2/1/2027\n2027-01-02\n1st place\n2 Mizuki", {"N-009": 2}),
        ("2 Haku #017\nHaku 016\nHaku (entrance 0)\nMizuki (foil)", {"N-017": 2, "N-016": 2, "N-009": 1}),
        ("Mizuki N-009 Set 2\n2 Ebisu N-010 (2006)", {"N-009": 1, "N-010": 2}),
        ("3. Mizuki\n2. Ebisu", {"N-009": 3, "N-010": 2}),
        ("2027 Spring Cup\n40 card deck\nPlayer: Player 1\n\n**24 Ninjas**\n2 Mizuki\n-----\nTotal: 40", {"N-009": 2}),
        ("2 Mizuki\n0 Ebisu\nMaybeboard\n1 Tenten", {"N-009": 2}),
        ("Name,Number\nMizuki,2\n", {"N-009": 2}),
        ("No.;Card;Qty;Notes\n1;Mizuki;2,0;for N-010\n2;N-010;1;\n;Total;3;", {"N-009": 2, "N-010": 1}),
        ("Qty,Name,,Qty,Name\n2,Mizuki,,3,Kunai (J-001)\n1,Ebisu,,,", {"N-009": 2, "J-001": 3, "N-010": 1}),
        ("Name,Id\nMizuki,N-009\nMizuki,N-009", {"N-009": 2}),
        ('{"N-001": 3, "Mizuki": 2}', {"N-001": 3, "N-009": 2}),
        ('["n001", "n001", {"id": "n002", "count": 3}]', {"N-001": 2, "N-002": 3}),
    ],
)
def test_free_form_lists_are_parsed(parse_list, text, main):
    deck = parse_list(text)
    assert (deck.parse_errors, deck.main) == ([], main)


def make_tabletop_save(**piles):
    def make_card_object(card_id):
        return {"Name": "Card", "Nickname": "", "Description": f"{card_id}__set_1", "CardID": 100}

    decks = [{"Nickname": name, "ContainedObjects": list(map(make_card_object, ids))} for name, ids in piles.items()]
    return json.dumps({"SaveName": "", "ObjectStates": [*decks, {"Name": "Die_6"}]})


@pytest.mark.parametrize(
    "text",
    [
        "// Mainboard\n2 Mizuki\n// Reinforcements — 1 card\nNINJAS\n1 N-902\n// Sideboard\nJUTSU — 1 card\n1 J-001",
        "Side deck (1):\nJ-001\nReinforcement Deck\nN-902\n[Main]\n2 Mizuki",
        "SB: 1 J-001\n2 Mizuki\nSquads\nN-902",
        "Zone,Qty,Card\nmain,2,Mizuki\nSide,1,J-001\nReinforcements,1,N-902",
        "Card,Main,Side,Reinforcements\nMizuki,2,,\nJ-001,0,1,\nN-902,,,1",
        "Qty;Name\n2;Mizuki\n;Sideboard\n1;J-001\nReinforcements;\n1;N-902",
        '{"legal": true, "faults": ["x"], "main": {"N-009": 2}, "side": {"J-001": 1}, "reinforcements": {"N-902": 1}}',
        make_tabletop_save(Sideboard=["j001"], Mainboard=["n009", "n009a"], Reinforcements=["n902"]),
    ],
)
def test_side_and_reinforcement_decks(parse_list, text):
    deck = parse_list(text)
    assert (deck.parse_errors, deck.piles) == ([], ({"N-009": 2}, {"J-001": 1}, {"N-902": 1}))


def test_workbook_with_a_sheet_for_each_pile(tmp_path, library):
    book = openpyxl.Workbook()
    for row in (["Club deck"], [], ["Qty", "Name"], [2.0, "Mizuki"], [1, "Mizuky"]):
        book.active.append(row)
    book.create_sheet("Side deck").append([3, "J-001"])
    book.create_sheet("Notes").append(["Exported on Friday"])
    book.save(tmp_path / "deck.xlsx")
    deck = read_deck(tmp_path / "deck.xlsx", library)
    assert (deck.main, deck.side, [fault[:6] for fault in deck.parse_errors]) == (
        {"N-009": 2},
        {"J-001": 3},
        ["row 5:"],
    )


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_encodings(parse_list, encoding):
    assert parse_list("2 An Outcast’s Dream\r\n", encoding=encoding).main == {"M-002": 2}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("2 Mizuky", 'Did you mean "Mizuki"'),
        ("Naruto Uzumkai", 'Did you mean "Naruto Uzumaki"'),
        ("2 Kakashi", '"Kakashi Hatake"'),
        ("2 Hatake Kakashi", '"Kakashi Hatake"'),
        ("2 Haku", "ambiguous; add the number of one of N-016 (entrance 0, 1/1), N-017"),
        ("2 Haku [Snowman]", "Haku is N-016"),
        ("2 Ebisu (N-009)", 'N-009 is Mizuki, not "Ebisu", which is N-010'),
        ("2 Sasuke N-001", "N-001 is Naruto Uzumaki"),
        ("2 N-999", "no card N-999"),
        ("2 N-001 N-002", "several card numbers"),
        ("2 N-009 x3", "two numbers"),
        ("2 Mizuki (N-009) x3", "two numbers"),
        ("1.5 Mizuki", '"1.5" is not a number of copies'),
        ("-2 Mizuki", '"-2" is not a number of copies'),
        ("5000 Mizuki", '"5000" is not a number of copies'),
        ("2-3 N-009", "two numbers"),
    ],
)
def test_unparsable_line_is_reported(parse_list, line, message):
    deck = parse_list(f"\n{line}\n1 Tenten")
    (fault,) = deck.parse_errors
    assert (fault.startswith("line 2: "), deck.main) == (True, {"N-032": 1})
    assert message in fault


def test_no_line_is_dropped_silently(parse_list):
    deck = parse_list("Marsh rush\nNinja (3)\n2 Mizuki\n// 1 Ebisu\nJutsu\nwhatever is left\n手裏剣\n???")
    assert (deck.title, [note[:6] for note in deck.notes]) == ("Marsh rush", ["line 1", "line 4", "line 2"])
    assert [fault[:6] for fault in deck.parse_errors] == ["line 6", "line 7", "line 8"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "lists no cards"),
        ("Dear diary,\nit rained.", "lists no cards"),
        ('{"ObjectStates": 3}', "not a list of cards"),
        ('{"N-001": 3', "not valid JSON"),
        ("{\\rtf1 3 Mizuki}", "not plain text"),
        ("1 Mizuki\n" * 1001, "limit of 1,000 lines"),
    ],
    ids=range(6),
)
def test_unreadable_lists(parse_list, text, message):
    with pytest.raises(InputError, match=message):
        parse_list(text)


TOKENS = [*'0123 x,;()[]{}"#/-:|.\t²', "N-001", "Mizuki", "Haku", "Side", "Qty", "Name", "é", "\n", "\n"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(TOKENS), max_size=25).map("".join))
def test_arbitrary_suffix_keeps_earlier_cards(parse_list, library, suffix):
    with contextlib.suppress(InputError):  # a suffix can turn the text into a table
        deck = parse_list("2 Tenten\n" + suffix)
        assert deck.main["N-032"] == 2
        assert all(card in library.definitions and copies > 0 for pile in deck.piles for card, copies in pile.items())


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from([*TOKENS, "banned", "limited", " to "]), max_size=15).map("".join))
def test_arbitrary_suffix_keeps_an_earlier_ban_or_is_refused(parse_list, suffix):
    with contextlib.suppress(InputError):
        limits = parse_list("0 Tenten\n" + suffix, read_ban_list)
        assert limits["tenten"] == 0
        assert set(limits.values()) <= {0, 1, 2}
