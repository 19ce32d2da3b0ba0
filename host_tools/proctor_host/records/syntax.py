"""Validates the syntax of one typed line of record notation, against the forms in the engine's action tables."""

import re
from functools import cache, lru_cache

from proctor.engine import actions
from proctor.engine.actions import Action
from proctor.engine.model.entities import SEATS, ZONE_NAMES
from proctor.engine.notation import DECK_TOP_NAME, KEEP_PROMPT_KEYWORD, KEYWORDS, parse_action
from proctor.engine.rules import judge  # noqa: F401  # registers the actions
from proctor.engine.rules.action_specs import ACTION_SPECS, is_manual_tool
from proctor.engine.rules.manual_tools import COIN_SIDES, TOOL_SPECS
from proctor.engine.rules.position import POSITION_SYNTAX

from ..cards.ids import normalize_card_id

UNDO = "undo"
MAX_WORDS = 120

_SPECS = [*ACTION_SPECS.values(), *TOOL_SPECS]
_FORMS: dict[str, list[str]] = {actions.FIRST: ["P1"], actions.TURN: ["P1"], UNDO: ["[N]"]}
for _verb, _form in [*POSITION_SYNTAX.items(), *((spec.verb, spec.syntax.strip()) for spec in _SPECS)]:
    _FORMS.setdefault(_verb, []).append(_form)
_SEATLESS_VERBS = {actions.FIRST, actions.TURN, UNDO} | {spec.verb for spec in _SPECS if not spec.has_seat}

# A line's shape has a <token> for each card or number, and its other words as they are. A form is a pattern for shapes.
_ZONES = "|".join(ZONE_NAMES)
_PLACEHOLDER_PATTERNS = {
    "CARD": " <card>",
    "NINJA": " <card>",
    "CARD...": "( <card>| <unscanned>)+",
    "NINJA...": "( <card>| <team>)+",
    "TARGET...": "( <card>| <team>| <unscanned>)+",
    "TEAM": "( <card>| <team>)",
    "TEAM...": "( <card>| <team>)+",
    "TEAM*...": "( <card>| <team>| <injured>)+",
    "N": " <count>",
    "N...": "( <count>)+",
    "+N": " <difference>",
    "+N/+N": " <power>",
    "P1": " <seat>",
    "ZONE": f" ({_ZONES})",
    "to ZONE": f" to ({_ZONES}|{DECK_TOP_NAME})",
    "NAME": rf"( (?!({'|'.join(KEYWORDS)})\b)[^ <]+)+",
}
_LITERAL_WORDS = {*KEYWORDS, *ZONE_NAMES, *COIN_SIDES, DECK_TOP_NAME, "draw"}
_UNREPEATABLE_WORDS = ("by", "from", "to", "for", "discard")
_NUMBER = re.compile(r"(?P<count>[0-9]{1,3})|(?P<difference>[+-][0-9]{1,3})|(?P<power>[+-]?[0-9]{1,3}/[+-]?[0-9]{1,3})")
_CARD = re.compile(r"(?:(?P<seat>p[12]):)?(?P<id>[^/*:]+)(?P<suffix>(?:/[1-9])?\*?)")


def _translate_form(form: str) -> str:
    """Return the pattern for `form`. Adjacent optional parts that start with a keyword may come in any order."""
    pattern = ""
    for keyword_parts, optional, word in re.findall(r"((?:\[[a-z]+ [^]]*\] ?)+)|\[([^]]*)\]|(to ZONE|\S+)", form):
        if keyword_parts:
            pattern += "({})*".format("|".join(map(_translate_form, re.findall(r"\[([^]]*)\]", keyword_parts))))
        elif optional:
            pattern += f"({_translate_form(optional)})?"
        else:
            pattern += _PLACEHOLDER_PATTERNS.get(word, f" ({word})")
    return pattern


@cache
def _matches_form(verb: str, shape: tuple[str, ...]) -> bool:
    if verb == actions.CHOOSE:
        return True
    if shape[-1:] == (KEEP_PROMPT_KEYWORD,) and is_manual_tool(verb):
        shape = shape[:-1]
    keywords = [word for previous, word in zip(("", *shape), shape, strict=False) if previous not in ("from", "to")]
    if any(keywords.count(word) > 1 for word in _UNREPEATABLE_WORDS):
        return False
    return any(re.fullmatch(_translate_form(form), "".join(f" {token}" for token in shape)) for form in _FORMS[verb])


@lru_cache(maxsize=8192)
def _classify_word(typed: str) -> tuple[str, str]:
    """Return the token for a word, and its canonical spelling."""
    word = typed.lower()
    if word in _LITERAL_WORDS:
        return word, word
    if word in ("p1", "p2"):
        return "<seat>", word.upper()
    if word in ("?", "p1:?", "p2:?"):
        return "<unscanned>", word.upper()
    if number := _NUMBER.fullmatch(word):
        return f"<{number.lastgroup}>", word
    members = []
    for member in word.split("+"):
        match = _CARD.fullmatch(member)
        card_id = normalize_card_id(match["id"]) if match else None
        if not match or not card_id:
            return "word", typed
        members.append((f"{match['seat'].upper()}:" if match["seat"] else "") + card_id + match["suffix"])
    return "<injured>" if "*" in word else "<team>" if len(members) > 1 else "<card>", "+".join(members)


def parse_typed_action(words: list[str]) -> Action:
    """Return the action of a line's words in any usual spelling. Raise ValueError if the line is malformed."""
    seat = words[0].upper().removesuffix(":")
    verb_index = int(seat in SEATS)
    verb = words[verb_index].lower() if len(words) > verb_index else ""
    if verb not in _FORMS:
        from rapidfuzz import process

        closest = process.extractOne(verb, list(_FORMS), score_cutoff=70)
        hint = f" Did you mean `{closest[0]}`?" if closest else ""
        raise ValueError(f"`{' '.join(words[:2])[:40]}` is not an action.{hint}")
    has_seat = verb not in _SEATLESS_VERBS
    if has_seat and not verb_index:
        raise ValueError(f"`{verb}` needs P1 or P2 before it")
    if len(words) > MAX_WORDS:
        raise ValueError(f"the line has {len(words)} words, and the limit is {MAX_WORDS}")
    operands = [_classify_word(word) for word in words[verb_index + 1 :]]
    if not _matches_form(verb, tuple([token for token, _ in operands])):
        unknown = [f"`{word[:40]}` is not a card number. " for token, word in operands if token == "word"]
        forms = [f"`{f'{"P1 " * has_seat}{verb} {form}'.strip()}`" for form in _FORMS[verb]]
        raise ValueError(f"{''.join(unknown[:1])}The form is {' or '.join(forms)}")
    return parse_action(" ".join([seat] * has_seat + [verb] + [word for _, word in operands]))
