"""Card libraries and random decks for tests."""

from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

from proctor.engine.model.cards import CLIENT, JUTSU, MISSION, NINJA, SQUAD
from proctor.engine.model.rulesets import Rules
from proctor_host.cards import load_library
from proctor_host.records.random_games import RandomGame
from proctor_host.scripting import compile_script

BUILT_IN_FILES = sorted((Path(__file__).parents[2] / "cards").glob("set-*.csv"))
KEYWORD_FILE = Path(__file__).with_name("keywords.csv")
LIBRARY = load_library(None)
BUILT_IN_IDS = [line.split(",")[0] for path in BUILT_IN_FILES for line in path.read_text().splitlines()[1:]]


@cache
def load_keyword_library():
    """Return the built-in cards, and invented ones with each keyword."""
    return load_library([KEYWORD_FILE])


def override_scripts(scripts):
    """Return the built-in cards by id, with the effect scripts in `scripts` in place of their own."""
    cards = {card_id: LIBRARY[card_id] for card_id in BUILT_IN_IDS}
    return cards | {card_id: cards[card_id].with_code(*compile_script(script)) for card_id, script in scripts.items()}


def generate_deck(random, size):
    """Return built-in cards, mostly of a few symbols so that their costs can be paid."""
    symbols = set(random.sample("EFLWN", random.randint(1, 3)))
    deck, name_counts = [], Counter()
    while len(deck) < size:
        card = LIBRARY[random.choice(BUILT_IN_IDS)]
        is_suitable = symbols & set(card.symbols) or random.random() < 0.1
        if is_suitable and name_counts[card.name.lower()] < 3 and (card.kind == NINJA) == (len(deck) < size * 0.45):
            deck.append(card.id)
            name_counts[card.name.lower()] += 1
    return deck


def play_keyword_game(rules, seed, is_chaotic=True):
    """Return a whole game between two legal decks, in which about one card in three is invented."""
    random, library = Random(seed), load_keyword_library()
    cards = [library[facts.id] for facts in library]
    invented = [card for card in cards if card.id[2] == "9"]
    decks = []
    for _ in range(2):
        missing_counts = {NINJA: 12, JUTSU: 4, MISSION: 3 + (Rules(rules).deck_size - 40) // 2, CLIENT: 1}
        deck, names = ["N-906"] * (rules == "standard"), []
        while any(missing_counts.values()):
            card = random.choice(invented if random.random() < 0.4 else cards)
            if missing_counts[card.kind] and card.name not in names and not card.keywords & SQUAD:
                missing_counts[card.kind] -= 1
                names.append(card.name)
                deck += [card.id, "N-902" if card.id == "N-901" else card.id]
        decks.append(deck)
    return RandomGame(library, rules, seed, decks, is_chaotic).play_game()
