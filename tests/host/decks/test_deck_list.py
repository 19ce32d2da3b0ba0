from collections import Counter

import pytest

from proctor.engine.model.rulesets import RULESET_NAMES, Rules
from proctor_host.decks import check_deck, load_starter_decks, read_ban_list
from proctor_host.errors import InputError
from proctor_host.paths import CARDS_DIRECTORY

LEAF = (CARDS_DIRECTORY / "decks" / "leaf-40.txt").read_text()
LEAF_50 = (CARDS_DIRECTORY / "decks" / "leaf-50.txt").read_text()
SIDE_10 = "Side\n3 J-015\n3 J-016\n3 J-017\n1 J-018\n"


@pytest.fixture
def get_faults(parse_list, library):
    return lambda text, rules, limits=None: check_deck(parse_list(text), library, Rules(rules), limits)


@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_starter_decks_are_legal_and_can_pay_their_costs(library, rules):
    decks = load_starter_decks(rules)
    assert [deck.title for deck in decks] == ["Hidden Leaf", "Hidden Mist"]
    for deck in decks:
        assert (check_deck(deck, library, Rules(rules)), deck.notes) == ([], [])
        symbols = Counter(letter for card in deck.expand_main_deck() for letter in library[card].symbols)
        cards = [library[card_id] for card_id in deck.main]
        required_symbols = {letter for card in cards for letter in card.symbols + "".join(card.chakra_costs)}
        assert all(symbols[letter] >= 15 for letter in required_symbols - set("123X"))


def test_all_faults_are_reported_together(get_faults):
    assert get_faults("13 Mizuki\n1 Ebisoo\n13 Mizuki\nSide\n1 Ebisu", "basic") == [
        'line 2: no card is named "Ebisoo". Did you mean "Ebisu"?',
        "The deck has 26 cards; it must have exactly 40 (what couldn't be read is not counted)",
        "The deck has 26 Ninja; the most is 25 (what couldn't be read is not counted)",
        "The side deck has 1 card; the basic rules have none (what couldn't be read is not counted)",
        "lines 1, 3: 26 copies of Mizuki (N-009); the limit is 3",
    ]


def test_copies_count_by_number_in_basic_and_by_name_otherwise(get_faults):
    text = LEAF.replace("1 The Third Hokage (N-013)", "1 N-019")
    assert get_faults(text, "basic") == []
    assert "4 copies of Naruto Uzumaki (N-001, N-019)" in get_faults(text, "classic")[0]


def test_classic_does_not_count_platoons_as_ninja(get_faults):
    text = LEAF.replace("3 Kunai (J-001)", "3 N-903")
    assert (get_faults(text, "basic"), get_faults(text, "classic")) == (["The deck has 26 Ninja; the most is 25"], [])


def test_side_decks(get_faults):
    assert get_faults(LEAF_50 + SIDE_10, "standard") == []
    assert get_faults(LEAF + SIDE_10, "classic") == ["The side deck has 10 cards; it must have exactly 15, or none"]
    (fault,) = get_faults(LEAF_50 + SIDE_10.replace("J-018", "J-001"), "standard")
    assert "4 copies of Kunai (J-001), side deck included" in fault


def test_reinforcement_decks(get_faults):
    assert get_faults(LEAF_50 + "Reinforcements\n3 N-902", "standard") == []
    assert "4 copies" in get_faults(LEAF_50 + "Reinforcements\n4 N-902", "standard")[0]
    assert "the most is 15" in get_faults(LEAF_50 + "Reinforcements\n16 N-902", "standard")[0]
    assert "is no Squad" in get_faults(LEAF_50 + "Reinforcements\n1 Mizuki", "standard")[0]
    assert "belongs in the reinforcement" in get_faults(LEAF_50.replace("Kunai (J-001)", "N-902"), "standard")[0]
    assert "the classic rules have none" in get_faults(LEAF + "Reinforcements\n1 N-902", "classic")[0]


def test_hash_depends_only_on_the_cards(parse_list):
    equal_hashes = [parse_list(text).hash for text in ("2 Mizuki\n1 Ebisu", "n010\nN-009\nN-009")]
    other_hashes = [parse_list(text).hash for text in ("1 Mizuki\n2 Ebisu", "2 Mizuki\nSide\n1 Ebisu")]
    assert equal_hashes[0] == equal_hashes[1] not in other_hashes


@pytest.mark.parametrize(
    "text",
    [
        "Club ban list\n\nBanned:\nJ-001\nForbidden Ink\n# why not\nLimited (1)\nHaku\nSemi-limited\nN-903",
        "Kunai (J-001) - banned\nForbidden Ink: banned\nHaku limited\nN-903 limited to 2",
        "Spring 2027\n0 J-001\n0 Forbidden Ink\n1 Haku\nN-903: 2\n3 Mizuki",
        "J-001\nForbidden Ink\n// Limited to one copy\nHaku\nLimit 2:\nN-903",
        "Banned: J-001\nBanned: Forbidden Ink\nLimited: Haku\nLimited to 2: N-903",
        "Card;Status\nJ-001;Banned\nForbidden Ink;0\nHaku;Limited\nN-903;2",
        '{"banned": ["J-001", "Forbidden Ink"], "limited": {"Haku": 1, "n903": 2}}',
    ],
)
def test_ban_lists(parse_list, text):
    assert parse_list(text, read_ban_list) == {"J-001": 0, "forbidden ink": 0, "haku": 1, "N-903": 2}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Mizuky\nEbisu\nTentem", 'line 1: .*"Mizuki".*\n.*line 3: '),
        ("0 Mizuki\n1 Mizuki", "already has the limit 0"),
        ("Banned:\n", "names no cards"),
        ("7 Mizuki", "from 0 to 3"),
        ("Dear diary", "no card is named"),
    ],
)
def test_invalid_ban_list_is_refused(parse_list, text, message):
    with pytest.raises(InputError, match=message):
        parse_list(text, read_ban_list)


def test_limits_by_name_count_every_number_together(get_faults):
    faults = get_faults("1 N-016\n1 J-001\nSide\n1 N-017", "classic", {"haku": 1, "J-001": 0, "N-016": 1})
    assert faults[-2:] == [
        "line 2: 1 copy of Kunai (J-001); it is banned (0 allowed)",
        "lines 1, 4: 2 copies of Haku (N-016, N-017), side deck included; it is limited to 1",
    ]


def test_deck_check_command(proctor, tmp_path):
    path = CARDS_DIRECTORY / "decks" / "leaf-40.txt"
    run = proctor("deck", "check", path, "--json")
    assert (run.status, run.json["legal"], run.json["main"]["N-001"], run.json["side"]) == (0, True, 3, {})
    assert (run.json["curve"]["0"], sum(run.json["symbols"].values())) == (13, 40)
    assert run.json["hash"] in proctor("deck", "check", path).out
    assert proctor("deck", "check", path, "--rules", "standard").status == 1
    (tmp_path / "bans.txt").write_text("N-001")
    assert "banned" in proctor("deck", "check", path, "--limits", tmp_path / "bans.txt").out


def test_deck_check_prints_the_full_report_despite_a_typo(proctor, tmp_path):
    (tmp_path / "deck.txt").write_text(LEAF.replace("Kunai (J-001)", "Kunia"))
    run = proctor("deck", "check", tmp_path / "deck.txt", "--json")
    assert (run.status, run.json["legal"], sum(run.json["main"].values()), run.json["hash"]) == (1, False, 37, None)
    assert proctor("deck", "check", tmp_path / "missing.txt").status == 2
