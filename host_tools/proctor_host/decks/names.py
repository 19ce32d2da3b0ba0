"""Looking up cards by name."""

import re
from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

from proctor.engine.model.cards import KIND_NAMES, SYMBOL_NAMES

from ..cards import Library, normalize_card_id
from ..cards.corrections import list_uncorrected_names
from ..cards.definition import AlternateName, CardDefinition
from ..cards.normalization import fold_to_ascii, make_key

MAX_CANDIDATES = 30
MAX_SUGGESTIONS = 3
# Similarity is rapidfuzz's ratio, from 0 to 100.
TYPO_SIMILARITY = 85
_LIKELY_SIMILARITY = 75
_POSSIBLE_SIMILARITY = 62
_SIMILARITY_MARGIN = 8  # below the best match
_MAX_NAME_WORDS = 10
_QUALIFIER_START = re.compile(r'[\[({"]| - |[,:|#]| \d{3,}$')
_FINISHES = ("foil", "holo", "errata", "altart", "proxy")
_PRINTING_WORDS = {*_FINISHES, "alt", "art", "promo", "common", "uncommon", "rare", "super", "the", "of", "and"}


class RejectedCard(NamedTuple):
    name: str
    reason: str


def format_candidates(cards: list[CardDefinition]) -> str:
    overflow = f", and {len(cards) - MAX_CANDIDATES} more" if len(cards) > MAX_CANDIDATES else ""
    return ", ".join(map(_format_candidate, cards[:MAX_CANDIDATES])) + overflow


def _format_candidate(card: CardDefinition) -> str:
    details = [card.title] if card.title else []
    if card.entrance is not None:
        details.append(f"entrance {card.entrance}")
    if card.healthy:
        details.append(f"{card.healthy[0]}/{card.healthy[1]}")
    if card.chakra_cost:
        details.append("cost " + " or ".join(card.chakra_cost))
    return f"{card.id} ({', '.join(details)})"


def _matches_qualifier(card: CardDefinition, qualifier: str) -> bool:
    if qualifier.isdigit():
        return int(re.sub(r"\D", "", card.id)) == int(qualifier)
    details = (card.title, card.set, KIND_NAMES[card.kind], f"entrance {card.entrance}", f"turn {card.entrance}")
    return qualifier in _FINISHES or qualifier in map(make_key, details)


def _split_words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", fold_to_ascii(text).lower().replace("'", ""))


class NameIndex:
    """An index of a library's card names."""

    def __init__(self, library: Library) -> None:
        self.library = library

    @cached_property
    def series(self) -> set[str]:
        """The letter prefixes of card ids."""
        card_ids = (*self.library.definitions, *self.rejected_cards)
        return {"N", "J", "M", "C", "PR", "EX", "NC", "PS"} | {card_id.partition("-")[0] for card_id in card_ids}

    @cached_property
    def rejected_cards(self) -> dict[str, RejectedCard]:
        """The cards, by id, that a file lists but the library lacks."""
        rejected = {}
        for entry in self.library.rejected_entries:
            spelling, _, name = entry.card.partition(" ")
            if (card_id := normalize_card_id(spelling)) and card_id not in self.library.definitions:
                rejected[card_id] = RejectedCard(name, entry.reason)
        return rejected

    @cached_property
    def alternate_names(self) -> list[AlternateName]:
        """The names of conflicting printings, and the names that a correction replaced."""
        return [*self.library.alternate_names, *list_uncorrected_names(self.library.definitions)]

    @cached_property
    def _cards_by_key(self) -> dict[str, list[CardDefinition]]:
        cards_by_key = defaultdict(list)
        for card in self.library:
            cards_by_key[make_key(card.name)].append(card)
        for _, name, card_id in self.alternate_names:
            if card_id and self.library.definitions[card_id] not in cards_by_key[make_key(name)]:
                cards_by_key[make_key(name)].append(self.library.definitions[card_id])
        cards_by_key.pop("", None)
        return dict(cards_by_key)

    def find_exact(self, name: str) -> list[CardDefinition]:
        return self._cards_by_key.get(make_key(name), [])

    def find_qualified(self, text: str) -> list[CardDefinition]:
        """Return the cards of a name, optionally followed by an effect title, number, set or type."""
        if cards := self.find_exact(text):
            return cards
        cards, qualifier = self.split_qualifier(text)
        return [card for card in cards if _matches_qualifier(card, qualifier)]

    def split_qualifier(self, text: str) -> tuple[list[CardDefinition], str]:
        """Return the cards of the longest name that starts `text`, and the key of the remainder."""
        for match in reversed(list(_QUALIFIER_START.finditer(text))):
            if cards := self.find_exact(text[: match.start()]):
                return cards, make_key(text[match.start() :])
        return [], ""

    def contains_card(self, text: str) -> bool:
        """Return whether a card's id or name occurs anywhere in `text`."""
        if any(
            (normalize_card_id(word) or "").partition("-")[0] in self.series for word in re.findall(r"[\w-]+", text)
        ):
            return True
        words = _split_words(text.replace("&", " and "))
        return any(
            "".join(words[start : start + length]) in self._cards_by_key
            for start in range(len(words))
            for length in range(1, _MAX_NAME_WORDS + 1)
        )

    def find_similar(self, text: str, min_similarity: int = _LIKELY_SIMILARITY) -> list[str]:
        """Return the names of which `text` is most likely a misspelling."""
        from rapidfuzz import fuzz, process

        key, keys = make_key(re.sub(r"\[.*", "", text)), list(self._cards_by_key)
        matches = process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=min_similarity, limit=MAX_SUGGESTIONS)
        best_keys = [match for match, score, _ in matches if score > matches[0][1] - _SIMILARITY_MARGIN]
        return [self._cards_by_key[match][0].name for match in best_keys]

    def find_containing(self, text: str) -> list[str]:
        """Return the shortest names that contain every word of `text`."""
        words = set(_split_words(text))
        names = (cards[0].name for key, cards in self._cards_by_key.items() if all(word in key for word in words))
        return sorted((name for name in names if words and words <= set(_split_words(name))), key=len)[:MAX_SUGGESTIONS]

    def format_suggestion(self, text: str) -> str:
        names = list(dict.fromkeys(self.find_containing(text) + self.find_similar(text)))[:MAX_SUGGESTIONS]
        names = names or self.find_similar(text, _POSSIBLE_SIMILARITY)
        return " Did you mean " + " or ".join(f'"{name}"' for name in names) + "?" if names else ""

    def extract_remark(self, card: CardDefinition, text: str) -> str | None:
        """Return the words of `text` that do not describe `card`, or None if `text` names some other card."""
        name_key, text_key = make_key(card.name), make_key(text)
        if text_key in ("", name_key) or card in self.find_exact(text):
            return ""
        others = self.find_exact(text) or self.split_qualifier(text)[0]
        if others and card not in others and make_key(others[0].name) != make_key(card.name.partition("(")[0]):
            return None
        from rapidfuzz import fuzz, process

        name_words, words = _split_words(card.name), _split_words(text)
        details = " ".join(
            (card.title, card.set, KIND_NAMES[card.kind], *(SYMBOL_NAMES[letter] for letter in card.symbols))
        )
        detail_words = {*_split_words(details), *_PRINTING_WORDS}
        name_matches = [
            word
            for word in words
            if (len(word) > 3 and word in name_key)
            or process.extractOne(word, name_words, scorer=fuzz.ratio, score_cutoff=_LIKELY_SIMILARITY)
        ]
        remark = " ".join(word for word in words if word not in name_matches and word not in detail_words)
        if not remark or others or name_key in text_key:
            return remark
        return remark if card.name in self.find_similar(text) else None
