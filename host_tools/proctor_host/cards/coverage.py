"""Statistics on how much card text the device applies. The field names are the JSON keys of `cards check`."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from .definition import CardDefinition
from .library import Library

MAX_PHRASE_COUNT = 15
MAX_PHRASE_WORDS = 9


class SetCoverage(NamedTuple):
    set: str
    cards: int
    no_text: int
    applied: int
    partly: int
    manual: int
    text_missing: int
    limits: int  # Requirements and Target lines
    limits_enforced: int


class PhraseCount(NamedTuple):
    cards: int
    example: str
    phrase: str


def measure_coverage(library: Library, cards: list[CardDefinition]) -> list[SetCoverage]:
    """Return the coverage of each set, followed by the total."""
    counts_by_set: dict[str, Counter[str]] = defaultdict(Counter)
    for card in cards:
        counts = counts_by_set[card.set or "(no set)"]
        script = library.get_script(card.id)
        counts["cards"] += 1
        counts[_classify_card(library, card)] += 1
        counts["limits"] += script.constraint_count
        counts["limits_enforced"] += script.enforced_constraint_count
    rows = [*counts_by_set.items(), ("All", sum(counts_by_set.values(), Counter[str]()))]
    return [SetCoverage(name, *(counts[field] for field in SetCoverage._fields[1:])) for name, counts in rows]


def count_unparsed_phrases(library: Library, cards: list[CardDefinition]) -> list[PhraseCount]:
    """Return the most frequent phrases that the translator could not parse."""
    ids_by_phrase = defaultdict(list)
    for card in cards:
        for phrase in dict.fromkeys(map(_generalize_phrase, library.get_script(card.id).unparsed_phrases)):
            ids_by_phrase[phrase].append(card.id)
    most_frequent = sorted(ids_by_phrase.items(), key=lambda item: -len(item[1]))[:MAX_PHRASE_COUNT]
    return [PhraseCount(len(card_ids), card_ids[0], phrase) for phrase, card_ids in most_frequent]


def _classify_card(library: Library, card: CardDefinition) -> str:
    if not library.is_manual(card.id):
        return "applied" if card.text or library.get_script_source(card.id) else "no_text"
    if library.get_script(card.id).code:
        return "partly"
    return "text_missing" if card.text is None and not card.script else "manual"


def _generalize_phrase(phrase: str) -> str:
    """Truncate `phrase` and mask its names and numbers, so that similar phrases are counted together."""
    words = re.sub(r"\d+", "N", re.sub(r'"[^"]*"', '"..."', phrase.removeprefix("Effect:"))).split()
    return " ".join(words[:MAX_PHRASE_WORDS]) + " ..." * (len(words) > MAX_PHRASE_WORDS)
