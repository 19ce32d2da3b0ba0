"""The headings of a deck list."""

import re
from functools import lru_cache
from typing import NamedTuple

from proctor.engine.model.cards import CLIENT, JUTSU, MISSION, NINJA
from proctor.engine.rules.deck_validation import MAIN_DECK, REINFORCEMENT_DECK, SIDE_DECK

from .lines import QUALIFIER_PREPOSITIONS

MAYBE = 3  # the pile of cards that are listed but not in the deck

_PILE_BY_WORD = {
    **dict.fromkeys(("main", "md", "mb", "deck"), MAIN_DECK),
    **dict.fromkeys(("side", "sb", "sd"), SIDE_DECK),
    **dict.fromkeys(("reinforcement", "reinforcements", "reinf", "squad", "squads", "extra"), REINFORCEMENT_DECK),
    **dict.fromkeys(("maybe", "considering"), MAYBE),
}
_KIND_BY_WORD = {"ninja": NINJA, "platoon": NINJA, "jutsu": JUTSU, "mission": MISSION, "client": CLIENT}
_FILLER_WORDS = {"deck", "board", "list", "decklist", "card", "cards", "total", "x", "and"}
_FILLER_WORDS |= {"qty", "quantity", "copies", "count", "name", "number", "id"}
_QUALIFIED_HEADING = re.compile(rf"(.+?)(?:\W+{QUALIFIER_PREPOSITIONS}| ?\(| - ).*", re.I)
PILE_WORD = re.compile(r"\b(?:(?:main|side) ?(?:board|deck)?|sb|sd|reinforcements?|maybe ?board|considering)\b", re.I)


class Heading(NamedTuple):
    pile: int | None
    kind: int | None
    card_count: int | None  # as stated in the heading


@lru_cache(maxsize=4096)
def parse_heading(text: str) -> Heading | None:
    """Parse a line such as "Sideboard", "NINJAS - 24 cards" or "Total: 40"."""
    words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(board|deck)", r" \1", text.lower()))
    piles = {_PILE_BY_WORD[word] for word in words if word in _PILE_BY_WORD and (word != "deck" or len(words) == 1)}
    kinds = {_KIND_BY_WORD[word.removesuffix("s")] for word in words if word.removesuffix("s") in _KIND_BY_WORD}
    if not words or len(piles) > 1 or not all(map(_is_heading_word, words)):
        return None
    numbers = re.findall(r"\d{1,9}", text)
    card_count = int(numbers[0]) if len(numbers) == 1 else None
    return Heading(min(piles, default=None), min(kinds) if len(kinds) == 1 else None, card_count)


def parse_qualified_heading(text: str) -> Heading | None:
    """Parse a pile's name followed by a remark, such as "Side deck for tournaments"."""
    match = _QUALIFIED_HEADING.fullmatch(text)
    heading = parse_heading(match[1]) if match else None
    return heading if heading and len(PILE_WORD.findall(text)) == 1 and PILE_WORD.match(text) else None


def get_pile(text: str) -> int | None:
    heading = parse_heading(text)
    return heading.pile if heading else None


def is_group_heading(text: str) -> bool:
    """Return whether `text` names a pile or a card type."""
    heading = parse_heading(text)
    return heading is not None and (heading.pile, heading.kind) != (None, None)


def _is_heading_word(word: str) -> bool:
    return word in _PILE_BY_WORD or word in _FILLER_WORDS or word.removesuffix("s") in _KIND_BY_WORD
