"""The statuses of a ban list, such as "banned" and "limited to 2"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from proctor.engine.model.rulesets import COPY_LIMIT

from ..cards.normalization import make_key
from .headings import parse_heading
from .lines import DATE_PATTERN, QUALIFIER_PREPOSITIONS

_NUMBER = r"\d|one|two|three"
_STATUS = re.compile(
    r"\b(?:(?P<negated>(?:not|no longer) (?:banned|limited|restricted)|un-?banned|unlimited|unrestricted|watch ?list)"
    r"|(?P<banned>ban(?:ned|s)?|ban(?=list)|forbidden|prohibited|illegal|not (?:allowed|legal)|rogue list)"
    r"|(?P<semi>semi[- ]?(?:limited|restricted))"
    r"|(?:(?P<allowed>legal|allowed|permitted)|limit(?:ed|s)?|restricted|max(?:imum)?)"
    rf"(?:[-= :(]*(?:to |max )?(?P<count>{_NUMBER})\b(?: cop(?:y|ies))?(?: per deck)?"
    rf"(?=\W*$|\)?:|\)? {QUALIFIER_PREPOSITIONS}))?)(?:\b|(?=list\b))",
    re.I,
)
_COPY_COUNT = re.compile(rf"\b({_NUMBER}) (?:cop(?:y|ies)|per deck)|\bto ({_NUMBER})\b", re.I)
_NEGATION = re.compile(r"\b(not|no|never|un|ex|former\w*|previous\w*|was|were|remov\w+|lifted|except|until)\b", re.I)
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3"}


class Status(NamedTuple):
    limit: int
    is_exact: bool  # if not, a number on a card's line takes precedence


BANNED = Status(0, is_exact=True)
UNLIMITED = Status(COPY_LIMIT, is_exact=False)


def find_statuses(text: str) -> Iterator[tuple[Status, str]]:
    """Yield each status in `text`, with the text that remains without it."""
    for match in _STATUS.finditer(text):
        if match["count"]:
            status = Status(_parse_number(match["count"]), is_exact=True)
        elif match["negated"] or match["allowed"]:
            status = UNLIMITED
        else:
            status = BANNED if match["banned"] else Status(2 if match["semi"] else 1, is_exact=bool(match["semi"]))
        remainder = re.sub(r"\(\W*\)?$|\[\W*\]$", "", text[: match.start()] + text[match.end() :])
        yield status, remainder.strip(" :-=,;").lstrip("): ")


def parse_status(text: str) -> Status | None:
    """Parse a cell, key or heading that is one status and nothing more: "Banned", "Limited cards (max 2)"."""
    return _parse_phrase(text.replace("_", " "), allow_qualifier=False)


def parse_status_heading(text: str) -> Status | None:
    """Like `parse_status`, but also accept a qualifier ("Banned in tournaments") or a title ("Club ban list")."""
    return _parse_phrase(text, allow_qualifier=True)


def _parse_phrase(text: str, allow_qualifier: bool) -> Status | None:
    text = DATE_PATTERN.sub("", text)
    statuses = {status for status, _ in find_statuses(text)}
    remainder = _STATUS.sub(" ", text)
    exact = {status for status in statuses if status.is_exact}
    if match := _COPY_COUNT.search(remainder):
        exact.add(Status(_parse_number(match[1] or match[2]), is_exact=True))
        remainder = re.sub(r"\bper deck\b|\bcop(y|ies)\b", " ", _COPY_COUNT.sub(" ", remainder), flags=re.I)
    if len(exact or statuses) != 1 or not statuses or (BANNED in statuses and len(statuses) > 1):
        return None
    (status,) = exact or statuses
    remainder = re.sub(r"\d+ cards?\b|\(\d+\)", " ", remainder, flags=re.I)
    heading = parse_heading(remainder)
    if _NEGATION.search(remainder) or (not status.is_exact and re.search(rf"\b({_NUMBER})\b", remainder, re.I)):
        return None
    is_title = bool(re.search(r"\blist\b", remainder, re.I))
    is_qualified = bool(re.match(rf"\W*(?:cards )?{QUALIFIER_PREPOSITIONS}", remainder, re.I))
    if (
        not make_key(remainder)
        or (heading and heading.pile is None)
        or (allow_qualifier and (is_title or is_qualified))
    ):
        return status._replace(is_exact=False) if is_title and status == BANNED else status
    return None


def _parse_number(text: str) -> int:
    return int(_NUMBER_WORDS.get(text.lower(), text))
