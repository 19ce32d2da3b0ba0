"""Card ids: the canonical form of every spelling of a printed number."""

import re
from typing import NamedTuple

from proctor.storage.card_file import ID_LENGTH

from .normalization import fold_to_ascii

# The game's cards that share a printed number with a different card, and so keep their suffix letter. The table is
# fixed because an id is written on stickers and in game records, where it cannot depend on which files are loaded.
VARIANT_IDS = frozenset(
    {"J-696B", "PR-018B", "PR-024B", "PR-025B", "PR-026B", "PR-005R", "PR-006R", "PR-007R", "PR-008R"}
)

PRINTING_WORDS = r"errata|alt(?:[-_ ]?art)?|promo|original"
_ID_PATTERN = re.compile(
    rf"""\#?(?!p[12]$)                                       # P1 and P2 are seats
    (?P<series>[a-z]{{1,3}}?|[a-z][-_][a-z]) [-_. ]* (?P<us>us)? [-_. ]* 0*(?P<number>\d{{1,7}})
    (?: [-_ ]? \(? (?!{PRINTING_WORDS}) (?P<letters>[a-w]{{1,3}}) \d? \)? )?
    (?P<words> (?: [-_ ]? \(? (?:{PRINTING_WORDS}) \d? \)? ){{0,3}} )
    (?: __.* )?                                              # the deck builder appends the set and image path""",
    re.VERBOSE,
)


class PrintingId(NamedTuple):
    card_id: str
    is_errata: bool
    is_reprint: bool
    suffix: str  # the letters after `card_id`, in upper case


def parse_printing_id(text: str) -> PrintingId | None:
    """Split a spelling such as "n146ae" or "n548_alt_errata" into the card id and the meaning of its suffix."""
    match = _ID_PATTERN.fullmatch(fold_to_ascii(text).strip().lower())
    if not match:
        return None
    series = match["series"].replace("-", "").replace("_", "")
    card_id = f"{series}-{match['us'] or ''}{match['number']:0>3}".upper()
    letters, words = match["letters"] or "", match["words"]
    if letters and card_id + letters[0].upper() in VARIANT_IDS:
        card_id, letters = card_id + letters[0].upper(), letters[1:]
    if len(card_id) > ID_LENGTH:
        return None
    return PrintingId(card_id, "e" in letters or "errata" in words, bool(letters or words), letters.upper())


def list_suffixed_ids(line: str) -> list[str]:
    """Return each id in a line of record notation that has letters which normalize_card_id drops, such as "N-900B"."""
    printing_ids = map(parse_printing_id, re.split(r"[\s+:/*]+", line)) if re.search(r"\d[-_(]*[A-Za-z]", line) else ()
    return [printing.card_id + printing.suffix for printing in printing_ids if printing and printing.suffix]


def normalize_card_id(text: str) -> str | None:
    """Return the canonical id ("N-001", "J-US059", "PR-026B") for `text`, or None if it is not a card number."""
    printing_id = parse_printing_id(text)
    return printing_id.card_id if printing_id else None
