"""Parsers for single cell values. They are cached, because even a large database has few distinct values."""

import re
from functools import cache
from typing import NamedTuple

from proctor.engine.model import cards

from .definition import InvalidCardError, PrintedNumber
from .normalization import fold_to_ascii, make_key

MAX_NUMBER = 99
KEYWORD_BITS = {keyword: 1 << index for index, keyword in enumerate(cards.KEYWORD_NAMES)}
_MAX_KEYWORD_LINE_LENGTH = 80
_KIND_BY_NAME = {name.lower(): kind for kind, name in enumerate(cards.KIND_NAMES)}
_LETTER_BY_SYMBOL = {name.lower(): letter for letter, name in cards.SYMBOL_NAMES.items()}
_KEYWORD = re.compile(rf"({'|'.join(KEYWORD_BITS)})s?\b(?:(?<=permanent)[ :]*\(?(x *\+ *\d\d?|x\b|\d\d?)\)?)?", re.I)
# Keywords with an operand, which the card's script implements. Sources list them among the traits.
_UNSUPPORTED_KEYWORD = re.compile(r"(sacrifice|expert)\b *([:(\d].*)?", re.I)
_MENTAL_POWER = re.compile(r"(?P<prefix>[-+\dx]*) *mental *powers?[ :=]*(?P<suffix>.*)", re.I)
_PARENTHESIZED_RANK = re.compile(r"\((genin|chunin|(?:special )?jonin|anbu|sannin|satoosa)\)", re.I)
_KEYWORDS_END = re.compile(r"\b(?:Effect|Target|Requirements?):|\([^)]{12,}\)")
_LIST_SEPARATOR = re.compile(r"[,/;|\n]")


class Characteristics(NamedTuple):
    traits: tuple[str, ...]
    mental_power: int
    aliases: tuple[str, ...]
    keywords: tuple[str, ...]


@cache
def parse_kind(cell: str) -> int:
    key = make_key(cell).removesuffix("s").removesuffix("card")
    if key not in _KIND_BY_NAME:
        raise InvalidCardError(f'type "{cell}" is not Ninja, Jutsu, Mission or Client' if cell else "type is missing")
    return _KIND_BY_NAME[key]


@cache
def parse_number(cell: str, field_label: str, minimum: int = 0) -> PrintedNumber:
    if not cell:
        raise InvalidCardError(f"{field_label} is missing")
    text = fold_to_ascii(cell).upper().replace(" ", "").removeprefix("'")
    if text == "X":
        return text
    match = re.fullmatch(r"([-+]?\d{1,9})(?:[.,]0{1,2})?", text)
    if not match or not minimum <= int(match[1]) <= MAX_NUMBER:
        raise InvalidCardError(f'{field_label} "{cell}" is not X or an integer from {minimum} to {MAX_NUMBER}')
    return int(match[1])


def parse_integer(cell: str, field_label: str, minimum: int = 0) -> int:
    number = parse_number(cell, field_label, minimum)
    if isinstance(number, str):
        raise InvalidCardError(f"the device does not support {field_label} X")
    return number


def parse_mental_power(cell: str) -> int:
    return parse_integer(cell, "Mental Power", -MAX_NUMBER)


@cache
def parse_symbols(cell: str) -> str:
    letters = ""
    for word in re.findall(r"[^\s,/;|+&]+", fold_to_ascii(cell).lower()):
        if word in _LETTER_BY_SYMBOL or word.upper() in cards.SYMBOL_NAMES:
            letters += _LETTER_BY_SYMBOL.get(word, word.upper())
        elif word not in ("and", "or"):
            raise InvalidCardError(f'symbol "{word}" is not one of {", ".join(cards.SYMBOL_NAMES.values())}')
    if not letters:
        raise InvalidCardError("symbol is missing")
    return "".join(dict.fromkeys(letters))


@cache
def parse_chakra_cost(cell: str) -> tuple[str, ...]:
    """Return the packed alternatives: ("EE1", "3") for "E E 1 or 3"."""
    if not cell:
        raise InvalidCardError("Chakra cost is missing")
    alternatives = []
    for alternative in re.split(r"or|\|", fold_to_ascii(cell).lower()):
        letters, variables, generic_count = "", "", 0
        for word in re.findall(r"[^\s,+()\[\]{}]+", re.sub(r"(?<=\d)[.,]0{1,2}\b", "", alternative)) or ["?"]:
            # A number before a letter is ambiguous: "2F" could be two cards or three.
            term = re.fullmatch(r"([EFLWNV]{0,9})(X{0,3})(\d{0,2})(X{0,3})", _LETTER_BY_SYMBOL.get(word, word.upper()))
            if not term or (term[3] and term[4] and not term[1]):
                raise InvalidCardError(f'Chakra cost "{cell}" is not of the form "F F 1", "WX" or "EE or 3"')
            letters += term[1]
            variables += term[2] + term[4]
            generic_count += int(term[3] or 0)
        alternatives.append(f"{letters}{generic_count or ''}{variables}" or "0")
    return tuple(dict.fromkeys(alternatives))


def split_list(cell: str) -> list[str]:
    return [item.strip() for item in _LIST_SEPARATOR.split(fold_to_ascii(cell)) if item.strip()]


def _normalize_case(trait: str) -> str:
    """Return the trait in title case, because the engine compares traits exactly."""
    return re.sub(r"(?<![a-z'])(?!(?<= )(?:of|the|and|in)\b)[a-z]", lambda letter: letter[0].upper(), trait.lower())


@cache
def parse_attributes(cell: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_normalize_case, split_list(cell))))


@cache
def parse_characteristics(cell: str) -> Characteristics:
    traits: list[str] = []
    mental_power, aliases, keywords = 0, [], []
    for item in split_list(cell):
        if alias := re.fullmatch(r"name *: *(.+)", item, re.I):
            aliases.append(alias[1].strip('"'))
        elif power := _MENTAL_POWER.fullmatch(item):
            mental_power = parse_mental_power("/".join(filter(None, power.groups())).strip("()"))
        elif "mentalpower" in make_key(item):
            raise InvalidCardError(f'trait "{item}" is not of the form "Mental Power: 2"')
        elif is_keyword_line(item) or _UNSUPPORTED_KEYWORD.fullmatch(item):
            keywords.append(item)
        else:
            traits += parse_attributes(_PARENTHESIZED_RANK.sub(r",\1", item))
    return Characteristics(tuple(dict.fromkeys(traits)), mental_power, tuple(aliases), tuple(keywords))


def is_keyword_line(line: str) -> bool:
    """Return whether `line` consists of supported keywords, as "Counter Permanent (2)" does."""
    remainder, keyword_count = _KEYWORD.subn("", line) if len(line) < _MAX_KEYWORD_LINE_LENGTH else ("", 0)
    return bool(keyword_count) and not remainder.strip(' ,./;:-|[]<>"')


def find_keyword_lines(text: str) -> list[str]:
    """Return the keyword lines of `text`, each without any reminder text or "Effect:" that follows on the line."""
    prefixes = (_KEYWORDS_END.split(line, 1)[0] for line in text.split("\n") if _KEYWORD.match(line.lstrip("[<")))
    return [prefix for prefix in prefixes if is_keyword_line(prefix)]


def strip_keywords(line: str) -> str:
    """Return `line` without its leading keywords, and without the reminder text of one that is applied."""
    keywords = "".join(find_keyword_lines(line))
    remainder = line.removeprefix(keywords).strip()
    is_reminder = keywords or _KEYWORD.match(remainder.removeprefix("(").partition(":")[0] * (":" in remainder))
    return "" if is_reminder and remainder.startswith("(") and remainder.rstrip(".").endswith(")") else remainder


@cache
def parse_keywords(keyword_lines: tuple[str, ...]) -> tuple[int, PrintedNumber]:
    """Return the keyword bit mask, and the N of Permanent (N)."""
    bit_mask, coin_counts = 0, set()
    for keyword, count in _KEYWORD.findall(" ".join(keyword_lines)):
        bit_mask |= KEYWORD_BITS[keyword.lower()]
        if count:
            coin_counts.add(int(count) if count.isdigit() else count.upper().replace(" ", ""))
    if len(coin_counts) > 1:
        raise InvalidCardError(f"Permanent ({') and Permanent ('.join(sorted(map(str, coin_counts)))}) conflict")
    return bit_mask, coin_counts.pop() if coin_counts else 0
