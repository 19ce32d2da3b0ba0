"""English inflection: articles, number, negation and word order. `cards` is always a plural noun phrase."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..vocabulary import Slot

_SINGLE_CARDS = ("this card", "the same", "it", "that card", "the user", "the target", "the second target", "the cause")
_ZONE_NOUNS = {"in hand": "cards in {}hand", "in Chakra": "{}Chakra", "among the rewards": "{}rewards"}


class Fragment(NamedTuple):
    """The description of one filter."""

    slot: Slot
    text: str


def capitalize_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def _is_definite(cards: str) -> bool:
    return cards == "it" or cards.startswith(("the ", "this ", "that ", "it ", "it,"))


def _make_singular(cards: str) -> str:
    return re.sub(r"\bcards\b", "card", cards, count=1)


def format_verb_phrase(fragments: Sequence[Fragment]) -> str:
    """Return a phrase such as 'is injured and has the Flame attribute'."""
    complement = " ".join(text for slot, text in fragments if slot != Slot.SUFFIX)
    clauses = [f"is {text}" for slot, text in fragments if slot == Slot.SUFFIX]
    clauses = [re.sub(r"^is without", "lacks", re.sub(r"^is with\b", "has", clause)) for clause in clauses]
    return " and ".join([f"is {complement}", *clauses] if complement else clauses)


def format_noun_phrase(fragments: Sequence[Fragment]) -> str:
    determiners, adjectives, nouns, groups, suffixes = (
        [fragment.text for fragment in fragments if fragment.slot == slot] for slot in Slot
    )
    if groups and len(fragments) == 1:
        return groups[0]
    if groups and groups[0] in _SINGLE_CARDS:
        others = [fragment for fragment in fragments if fragment != (Slot.GROUP, groups[0])]
        return f"{groups[0]} (if it {format_verb_phrase(others)})"
    if (
        determiners
        and not (adjectives or groups)
        and nouns in ([], ["cards"])
        and suffixes
        and suffixes[0] in _ZONE_NOUNS
    ):
        possessive = "your " if determiners == ["your"] else "the opponent's "
        return " ".join([_ZONE_NOUNS[suffixes[0]].format(possessive), *suffixes[1:]])
    nouns = nouns or ["Ninja" if groups else "cards"]
    return " ".join([*determiners, *adjectives, *nouns, *(f"in {group}" for group in groups), *suffixes])


def negate_fragment(fragment: Fragment) -> Fragment:
    slot, text = fragment
    if text.startswith("with "):
        return Fragment(Slot.SUFFIX, "without " + text.removeprefix("with "))
    if slot == Slot.GROUP:
        return Fragment(Slot.SUFFIX, f"other than {text}" if text in _SINGLE_CARDS else f"outside {text}")
    if slot in (Slot.ADJECTIVE, Slot.NOUN):
        return Fragment(Slot.ADJECTIVE, f"non-{text}")
    return Fragment(Slot.SUFFIX, f"not {text}")


def format_quantified(quantity: str, cards: str) -> str:
    if quantity == "any number":
        return f"any number of {cards}"
    if not re.fullmatch(r"(up to |\w+ to )?(\d+|X)", quantity):
        return f"{cards}, as many as {quantity},"
    if _is_definite(cards) or cards.startswith("your "):
        return f"{quantity} of {cards}"
    return f"{quantity} {_make_singular(cards) if quantity.endswith('1') else cards}"


def format_each(cards: str) -> str:
    if _is_definite(cards):
        return cards
    return f"each of {cards}" if cards.startswith("your ") else "each " + _make_singular(cards)


def format_indefinite(cards: str) -> str:
    if _is_definite(cards):
        return cards
    if cards.startswith("your "):
        return f"one of {cards}"
    if cards.startswith("other "):
        return "an" + cards
    return ("an " if cards.lstrip('"')[0].lower() in "aeiou" else "a ") + _make_singular(cards)


def format_existence(cards: str, *, negated: bool = False) -> str:
    if cards == "the same":
        return "that was not done" if negated else "that was done"
    if cards.startswith("your "):
        owned = cards.removeprefix("your ")
        if negated:
            return f"you have no {owned}"
        return f"you have any {owned}" if owned in ("rewards", "Chakra") else f"you have {format_indefinite(owned)}"
    if " (if it " in cards and not negated:
        return cards.replace(" (if it ", " ").removesuffix(")")
    if _is_definite(cards):
        return f"there is {'nothing' if negated else 'anything'} in {cards}"
    return f"there is {'no ' + _make_singular(cards) if negated else format_indefinite(cards)}"


def format_count(cards: str) -> str:
    return f"the size of {cards}" if cards.endswith(" team") and _is_definite(cards) else f"the number of {cards}"


def convert_to_third_person(text: str) -> str:
    return re.sub(r"\byou\b", "they", re.sub(r"\byour\b", "their", text))


def format_clause(subject: str, verb_phrases: Sequence[str]) -> str:
    """Join `subject` to third-person `verb_phrases`, which are conjugated for "you"."""
    predicate = " and ".join(verb_phrases)
    if subject == "you":
        predicate = re.sub(r"\bskips\b", "skip", re.sub(r"\bhas\b", "have", predicate))
    return f"{subject} {predicate}"
