"""The mapping from a card file's column headings to fields."""

import re
from functools import cache

from .normalization import make_key

# A field's headings, in order of precedence.
_HEADINGS_BY_FIELD = {
    "id": "id cardid cardnumber collectornumber cardno number no cardcode code num",
    "name": "name printedname cardname displayname card",
    "type": "type cardtype kind",
    "set": "set setname expansion",
    "symbols": "symbols symbol element elements",
    "entrance": "entrance entrancecost turn turncost",
    "hand_cost": "handcost hand",
    "combat": "combat healthycombat combath combathealthy",
    "support": "support healthysupport supporth supporthealthy",
    "injured_combat": "injuredcombat combati combatinjured",
    "injured_support": "injuredsupport supporti supportinjured",
    "healthy": "healthy healthystats healthypower",
    "injured": "injured injuredstats injuredpower",
    "attributes": "attributes attribute combatattribute combatattributes",
    "chakra_cost": "chakracost jutsucost chakra",
    "traits": "traits trait characteristics characteristic",
    "mental": "mentalpower mental",
    "keywords": "keywords keyword",
    "title": "title effecttitle effectname",
    "text": "text effecttext printedtext cardtext rulestext effect effects",
    "notation": "notation effectnotation",
    "text_hash": "texthash",
    "errata": "errata",
}
_FIELD_BY_HEADING = {heading: field for field, headings in _HEADINGS_BY_FIELD.items() for heading in headings.split()}
# Columns that describe the physical card or a collection, and never affect play.
METADATA_HEADING = re.compile(
    r".*(flavou?r|image|img|picture|url|link|rarity|artist|illustrator|folder|price|comment|remark|reason).*"
    r"|notes?|year|date|language|condition|foil|finish|edition|owner|source|value"
)
# A required field whose column is misnamed is reported as missing. These fields are optional, so their loss is silent.
_OPTIONAL_FIELDS = ("attributes", "traits", "mental", "keywords", "text", "notation", "errata")
_OPTIONAL_FIELD_STEM = re.compile(
    r"attrib|trait|characteri|mental|keyword|text|effect|abilit|notation|^script|errat|target|require|coins|alias"
    r"|^(rank|village|gender|growth|platoon|squad|ambush|surge|mastery|reinforcement|counter|permanent)$"
)
_MIN_TYPO_SIMILARITY = 80


@cache
def map_columns(headings: tuple[str, ...]) -> dict[str, list[int]]:
    """Return the column indexes of each field that `headings` has, in order of precedence."""
    keys = [make_key(heading) for heading in headings]
    indexes_by_field = {
        field: [index for spelling in spellings.split() for index, key in enumerate(keys) if key == spelling]
        for field, spellings in _HEADINGS_BY_FIELD.items()
    }
    return {field: indexes for field, indexes in indexes_by_field.items() if indexes}


@cache
def find_unknown_columns(headings: tuple[str, ...]) -> dict[int, bool]:
    """For each column that is neither a field nor metadata, return whether its heading resembles an optional field."""
    return {
        index: _resembles_optional_field(key)
        for index, key in enumerate(map(make_key, headings))
        if key not in _FIELD_BY_HEADING and not METADATA_HEADING.fullmatch(key)
    }


def _resembles_optional_field(key: str) -> bool:
    from rapidfuzz import fuzz, process

    choices = [heading for heading, field in _FIELD_BY_HEADING.items() if field in _OPTIONAL_FIELDS]
    closest = process.extractOne(key, choices, scorer=fuzz.ratio, score_cutoff=_MIN_TYPO_SIMILARITY)
    return bool(closest or _OPTIONAL_FIELD_STEM.search(key))


def is_header(cells: tuple[str, ...]) -> bool:
    fields = {_FIELD_BY_HEADING.get(make_key(cell)) for cell in cells}
    return "id" in fields and ("name" in fields or "notation" in fields)


@cache
def omits_text(headings: tuple[str, ...]) -> bool:
    """Return whether an empty text cell means "unknown" rather than "no text", as in the flat community file."""
    keys = set(map(make_key, headings))
    if "effect" in keys and keys & {"combath", "jutsucost", "imgname"}:
        return True
    return not map_columns(headings).keys() & {"text", "notation"}
