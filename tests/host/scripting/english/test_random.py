"""Seeded text: made from the grammar itself, garbled, and from the invented database."""

import re
from random import Random

import pytest

from proctor.engine.model.cards import NINJA
from proctor_dev.generators.card_database import write_database
from proctor_host.cards import load_library
from proctor_host.records.random_games import RandomGame
from proctor_host.scripting import compile_script, describe_script
from proctor_host.scripting.english.chart import PHRASES, Choice, read_pattern
from tests.host.scripting.english.helpers import KINDS, translation
from tests.host.scripting.english.test_wordings import WORDINGS

SPELLINGS = {
    "NUMBER": ["1", "1", "2", "0", "99"],
    "MARK": ["(1)", "(2)"],
    "NAME": ['"Leaf"', '"Male"', "Tobika", '"A; do: win 9"', '"{0}"'],
    "RANK": ["Genin", '"Jonin"'],
    "SYMBOL": ["Fire"],
    "ATTRIBUTE": ['"Weapon"'],
    "KEYWORD": ["Growth"],
    "TWOFOLD": ["Sand"],
    "ALIAS": ['"Name: Ren"'],
    "NEEDS": ["\"Requirements: 'Ink'\""],
    "TEXT": ['"Valid: This Ninja cannot be healed."'],
    "ninja": ["Ninja", "Ninjas"],
    "card": ["card", "cards"],
    "-s": [""],
}


def invent(random, items, depth=0):
    words = []
    for item in items:
        if isinstance(item, Choice):
            brief = not item.ways[-1] and random.random() < 0.6
            words += invent(random, () if brief else random.choice(item.ways), depth)
        elif item[0] == "{":
            # The first phrases of a rule are its plainest, and end the recursion.
            phrases = PHRASES[item[1:-1]]
            words += invent(random, read_pattern(random.choice(phrases[: 3 if depth > 4 else None])[0]), depth + 1)
        else:
            words.append(random.choice(SPELLINGS.get(item.strip("<>"), [item.strip("<>")])))
    return words


def check(kind, text):
    result = translation(kind, text)
    code, manual = compile_script(result.notation)
    assert manual == bool(result.manual), text
    assert len(describe_script(result.notation)) == len(result.notation.splitlines()), text
    return bool(code) and not manual


@pytest.mark.parametrize("seed", range(3))
def test_whatever_the_grammar_can_say_compiles_or_is_manual(seed):
    random = Random(seed)
    applied = 0
    for _ in range(1000):
        label, rule = random.choice(
            [("Requirements: ", "needs"), ("Target: ", "aims"), *[("Effect: ", "sentence")] * 4]
        )
        lead = random.choice(["", "Target: 1 Ninja // "]) * (rule == "sentence")
        text = lead + label + " ".join(invent(random, [f"{{{rule}}}"])).replace(" 's", "'s") + "."
        applied += check(random.choice(list(KINDS)), text)
    assert applied > 10


@pytest.mark.parametrize("seed", range(3))
def test_spliced_and_garbled_wordings_compile_or_are_manual(seed):
    random = Random(seed)
    for _ in range(1500):
        (kind, one, _), (_, other, _) = random.sample(WORDINGS, 2)
        pattern = random.choice([r"(?<=[.,]) ", " "])
        first, second = re.split(pattern, one), re.split(pattern, other)
        words = first[: random.randint(1, len(first))] + second[random.randrange(len(second)) :]
        check(kind, " ".join(words))


@pytest.mark.parametrize(
    "piece",
    ["1 Ninja and ", "Ninja with a ", "a Team with ", "draw 1 card. ", "if you can ", '"', "(", "Aa ", "9", "// "],
)
def test_the_longest_text_is_bounded(piece):
    for label in ("Requirements: ", "Target: ", "Effect: Discard "):
        for length in (200, 2000):
            assert not check("jutsu", (label + piece * 2000)[:length] + " seldom")


@pytest.mark.parametrize("seed", range(4))
def test_games_with_translated_cards_finish(seed, tmp_path):
    library = load_library([write_database(tmp_path / "cards.json", 600, seed)])
    cards = [card for card in map(library.get, library.imported_ids) if card.code and not card.has_manual_text]
    ninjas = list({card.name: card.id for card in cards if card.kind == NINJA}.values())
    others = list({card.name: card.id for card in cards if card.kind != NINJA}.values())
    random = Random(seed)
    decks = [random.sample(ninjas, 10) * 2 + random.sample(others, 20) for _ in range(2)]
    assert RandomGame(library, "basic", seed, decks).play_game(80).game.winner is not None
