"""Parsing a line that refers to cards, and resolving each reference against the library."""

import re
from functools import lru_cache
from typing import NamedTuple

from ..cards import normalize_card_id
from ..cards.definition import CardDefinition
from ..cards.ids import PRINTING_WORDS, PrintingId, parse_printing_id
from ..cards.normalization import fold_to_ascii, make_key
from .lines import MAX_LINE_LENGTH, ListSyntaxError, parse_count
from .names import NameIndex, format_candidates

_ID = re.compile(
    r"(?<![a-z0-9'])#?(?:[a-z]{1,3}|[a-w][-_][a-z])[-_ ]?(?:us[-_ ]?)?\d{1,7}[a-w]{0,3}"
    rf"(?:_(?:{PRINTING_WORDS}))*(?:__[^\s\]]*)?(?![a-z0-9])",
    re.I,
)
# The community deck builder's costs, which look like ids and counts: "Cost: N 2", "Entrance Cost: 0".
_EXPORTED_COST = re.compile(r"(?<=[-|] )(?:Entrance |Chakra |Jutsu )?Cost: [^|\[\]]*")
# An earlier version of its text export: "3x Name - Entrance Cost: 0 | N-001 | Set [n001__folder]".
_KEYED_EXPORT = re.compile(r"(?P<name>[^|]*) - [^|]*\|.*\[(?P<key>[^\]]+)\]")
_ATTACHED_MULTIPLIER = re.compile(r"(\d[a-w]?)x(?=\d|[a-z]{1,3}-?(?:us-?|[a-z])?\d)", re.I)  # "n001x3", "3xN-001"
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3", "four": "4"}
_NUMERIC_DETAIL = re.compile(r"[(\[]?\b(?:set|turn|entrance(?: cost)?):? \d+[)\]]?|\((?:19|20)\d\d\)", re.I)
_COUNT = r"(-?\d{1,9}(?:\.\d+)?)"
_MULTIPLIER = r"(?:[x*]|cop(?:y|ies)(?: of)?|pcs?|of)"
_LEADING_COUNT = re.compile(
    rf"[(\[]?(?:x ?)?{_COUNT}(?P<multiplier> ?{_MULTIPLIER}(?![a-z])|x(?=(?-i:[A-Z]))|(?![\w/]))[)\]]?(?P<name>.*)",
    re.I,
)
_TRAILING_COUNT = re.compile(
    rf"(.*?)(?:(?:^|[ ,;:=|(\[])(?:[x*] ?|qty:? ?)?|[x*])(?<!\d){_COUNT}(?: ?{_MULTIPLIER})?[)\]]?", re.I
)


class CardReference(NamedTuple):
    copies: int | None  # None if the line gives no count
    printing_id: PrintingId | None
    name: str

    @property
    def card_id(self) -> str | None:
        return self.printing_id.card_id if self.printing_id else None


class Resolution(NamedTuple):
    cards: list[CardDefinition]  # every card that matches, and at least one
    remark: str = ""  # words beside an id that do not describe its card


@lru_cache(maxsize=4096)  # the lists of one event share many lines
def parse_references(text: str, names: NameIndex, has_count_column: bool = False) -> list[CardReference]:
    """Return the references in one line, usually one."""
    if len(text) > MAX_LINE_LENGTH:
        raise ListSyntaxError(f"the line has {len(text):,} characters; the limit is {MAX_LINE_LENGTH}")
    if export := _KEYED_EXPORT.fullmatch(text):
        spellings = [part.strip() for part in (export["key"], *text.split("|")) if normalize_card_id(part)]
        known = [spelling for spelling in spellings if normalize_card_id(spelling) in names.library.definitions]
        text = f"{export['name']} {(known or spellings)[0].partition('__')[0]}" if spellings else text
    text = _EXPORTED_COST.sub("", text)
    ids, remainder = _extract_ids(re.sub(r'"(?=[,;]|$)|(?:^|(?<=[,;]))"', "", text), names)
    has_one_card = len({printing_id.card_id for printing_id in ids}) == 1
    if len(ids) > 1 and not make_key(remainder) and not (has_count_column and has_one_card):
        return [CardReference(None, printing_id, "") for printing_id in ids]
    parts = [part.strip() for part in re.split(r"[,;]", text) if make_key(part)]
    if len(ids) > 1 and len(parts) > 1 and all(len(_extract_ids(part, names)[0]) == 1 for part in parts):
        return [reference for part in parts for reference in parse_references(part, names)]
    if ids and not has_one_card:
        raise ListSyntaxError("the line has several card numbers; give each card its own line")
    printing_id = ids[0] if ids else None
    card = names.library.definitions.get(printing_id.card_id) if printing_id else None
    if card and make_key(remainder) != make_key(card.name):
        remainder = _NUMERIC_DETAIL.sub("", remainder)
    if has_count_column:
        return [CardReference(None, printing_id, _strip_separators(remainder))]
    if not ids and len(parts) > 1 and all(map(_LEADING_COUNT.fullmatch, parts)):
        references = [reference for part in parts for reference in parse_references(part, names)]
        if all(reference.name for reference in references):
            return references
    copies, name = _split_count(_strip_separators(remainder), card, names)
    return [CardReference(copies, printing_id, name)]


def resolve_reference(reference: CardReference, names: NameIndex) -> Resolution:
    if reference.printing_id:
        return _resolve_id(reference.printing_id, reference.name, names)
    if cards := names.find_qualified(reference.name):
        return Resolution(cards)
    if not make_key(reference.name):
        raise ListSyntaxError("the line names no card")
    if rejected_id := find_rejected_id(reference.name, names):
        raise _make_rejected_error(rejected_id, names)
    if namesakes := names.split_qualifier(reference.name)[0]:
        raise ListSyntaxError(f'no card is "{reference.name}". {namesakes[0].name} is {format_candidates(namesakes)}')
    raise ListSyntaxError(f'no card is named "{reference.name}".{names.format_suggestion(reference.name)}')


def find_rejected_id(name: str, names: NameIndex) -> str | None:
    """Return the id of a card with this name that was left out of the library."""
    key = make_key(name)
    return next((card_id for card_id, card in names.rejected_cards.items() if make_key(card.name) == key), None)


def _resolve_id(printing_id: PrintingId, name: str, names: NameIndex) -> Resolution:
    library, card_id = names.library, printing_id.card_id
    if card_id in names.rejected_cards:
        raise _make_rejected_error(card_id, names)
    for alternate in names.alternate_names:
        is_named = alternate.printed_id == card_id and make_key(alternate.name) == make_key(name)
        if is_named and alternate.card_id:
            return Resolution([library.definitions[alternate.card_id]])
        if is_named or (
            alternate.printed_id == card_id and not alternate.card_id and printing_id.is_reprint and not name
        ):
            raise ListSyntaxError(
                f"{card_id} is {library.definitions[card_id].name}; {alternate.name} has the same number and was left "
                "out. Give it a number of its own in the card file"
            )
    card = library.definitions.get(card_id)
    if card and (remark := names.extract_remark(card, name)) is not None:
        return Resolution([card], remark)
    namesakes = names.find_qualified(name)
    if card:
        hint = f", which is {format_candidates(namesakes)}" if namesakes else ""
        raise ListSyntaxError(f'{card.id} is {card.name}, not "{name}"{hint}')
    hint = f"{namesakes[0].name} is {format_candidates(namesakes)}. " if namesakes else ""
    raise ListSyntaxError(f"there is no card {card_id}. {hint}A later set needs its database (--cards)")


def _make_rejected_error(card_id: str, names: NameIndex) -> ListSyntaxError:
    card = names.rejected_cards[card_id]
    return ListSyntaxError(f"{card_id} {card.name} was left out of the card database: {card.reason}")


def _extract_ids(text: str, names: NameIndex) -> tuple[list[PrintingId], str]:
    """Return the card ids in `text`, and the text without them."""
    ids: list[PrintingId] = []

    def remove_id(match: re.Match[str]) -> str:
        printing_id = parse_printing_id(match[0])
        if not printing_id or printing_id.card_id.partition("-")[0] not in names.series or match[0][0] in "xX":
            return match[0]
        if any(start <= match.start() < end for start, end in name_spans):
            return match[0]
        ids.append(printing_id)
        return " "

    spaced_text = _ATTACHED_MULTIPLIER.sub(r"\1 x ", text)
    name_spans = [match.span() for pattern in _get_id_like_names(names) for match in pattern.finditer(spaced_text)]
    remainder = _ID.sub(remove_id, spaced_text)
    return ids, " ".join(re.sub(r"\([ |]*\)|\[[ |]*\]", " ", remainder).split()) if ids else text


@lru_cache(maxsize=1)
def _get_id_like_names(names: NameIndex) -> list[re.Pattern[str]]:
    """Return a pattern for each card name that contains something like an id, such as "C2"."""
    candidates = {
        card.name for card in names.library if re.search(r"\d", card.name) and not normalize_card_id(card.name)
    }
    words_by_name = (re.findall(r"\w+", fold_to_ascii(name)) for name in candidates if _ID.search(name))
    return [re.compile(r"\W*".join(words), re.I) for words in words_by_name]


def _strip_separators(text: str) -> str:
    return re.sub(r"^(?:- |[ ,;:|=.])+|(?: -|[ ,;:|=])+$", "", text)


def _split_count(text: str, card: CardDefinition | None, names: NameIndex) -> tuple[int | None, str]:
    """Split off the number of copies, unless it is part of a name such as "8 Trigrams" or "Team 7"."""
    candidates: list[tuple[str, str]] = []  # (count, name)
    if leading := _LEADING_COUNT.fullmatch(text):
        candidates.append((leading[1], _strip_separators(leading["name"])))
        if len(leading["multiplier"].strip()) > 1:  # the word may start the name, as in "2 Copy Ninjutsu"
            candidates.append((leading[1], text[leading.start("multiplier") :].strip()))
    first_word, _, other_words = text.partition(" ")
    if first_word.lower() in _NUMBER_WORDS:
        candidates.append((_NUMBER_WORDS[first_word.lower()], other_words))
    trailing = _TRAILING_COUNT.fullmatch(text)
    if trailing and not re.search(r"\b(0\d+|\d{3,})[)\]]?$", text):  # those are the digits of a card number
        candidates.append((trailing[2], _strip_separators(trailing[1])))

    def is_name(name: str) -> bool:
        return make_key(name) in ("", make_key(card.name)) if card else bool(names.find_qualified(name))

    if not candidates or (make_key(text) == make_key(card.name) if card else names.find_exact(text)):
        return None, text
    matching = [(count, name) for count, name in candidates if is_name(name)]
    if not matching and is_name(text):
        return None, text
    if len(matching) > 1 and all(name for _, name in matching) and not card:
        raise ListSyntaxError(f'"{text}" could mean "{matching[0][1]}" or "{matching[1][1]}"; add the card number')
    count, name = (matching or candidates)[0]
    if card and re.fullmatch(r"x?\d\d?x?", make_key(name).replace(make_key(card.name), "")):
        raise ListSyntaxError("the line has two numbers, and either could be the number of copies")
    return parse_count(count), name
