"""What a quoted or capitalised term is: a symbol, a rank, a Combat Attribute, a trait or a name."""

import re

from proctor.engine.model.cards import KEYWORD_NAMES, SYMBOL_NAMES


def _listed(text: str) -> frozenset[str]:
    return frozenset(text.replace("\n", " ").split(", "))


RANKS = {
    "ninja academy student": "Student",
    "village leader": "Satoosa",
    **{rank.lower(): rank for rank in ("Genin", "Chunin", "Special Jonin", "Anbu", "Jonin", "Sannin", "Satoosa")},
}
ATTRIBUTES = _listed(
    """ninjutsu, taijutsu, genjutsu, weapon, flame, mind, shadow, food, insect, fang, ice, manipulation, medicine, oil,
tree, gravity, clay, ink, paper, bone, lava, crystal, dust"""
)
# Each of these is printed both as a trait and as a Combat Attribute.
TWOFOLD = _listed("sand, mist, sound, snake, spider")
VILLAGES = _listed("leaf, sand, mist, sound, rain, cloud, stone, grass, waterfall, akatsuki")
TRAITS = (VILLAGES | TWOFOLD | frozenset(RANKS)) | _listed(
    """male, female, animal, puppet, puppet master, medical, proctor, rogue ninja, ninja dog, ninja toad, toad,
ninja hunter, clone status, sharingan eye, mangekyo sharingan eye, mangekyo sharingan, byakugan, rinnegan, jinchuriki,
tailed beast, slug, samurai, sage, sage mode, the four sound ninja"""
)
_ENGLISH_NAMES = _listed("rock lee, might guy, killer bee, black ant, crow, salamander")
_KEYWORDS = frozenset(KEYWORD_NAMES) - {"permanent", "counter", "unlimited"}
_KINDS = {
    **dict.fromkeys(TRAITS | _ENGLISH_NAMES, "NAME"),
    **dict.fromkeys(_KEYWORDS, "KEYWORD"),
    **dict.fromkeys(ATTRIBUTES, "ATTRIBUTE"),
    **dict.fromkeys(RANKS, "RANK"),
    **dict.fromkeys(map(str.lower, SYMBOL_NAMES.values()), "SYMBOL"),
}
PHRASED = sorted((term for term in _KINDS if " " in term), key=len, reverse=True)
# Words of the rules that cards put in quotes as if they were names.
_RULE_WORDS = re.compile(
    r"(non-)?(permanent|counter|stand.?by|user|head|back|healthy|attacker|blocker|\w{4,}(ed|ing))( ninjas?| status)?"
    r"|(team )?mental power.*|team power|battle rewards?|chakra|ninja|jutsu|mission|client",
    re.I,
)
_JAPANESE = re.compile(r"(?:(?:[kstnhmrgzdbp]y|ss?h|t?ch|t?ts|kk|ss|tt|pp|[kstnhmyrwgzdbpfj])?[aiueo]n?){2,8}")
_NO_NAME = re.compile(r".* style:?|.*\b(coins?|combat attributes?|rank|symbols?|cannot|gets?)\b.*|.*[+/|\[\]].*|\W*\d+")


def _known(term: str) -> tuple[str, str] | None:
    for spelling in (term, term.removesuffix("s")):
        if kind := _KINDS.get(spelling.lower()):
            return kind, spelling.title()
    return None


def quoted(term: str) -> tuple[str, str] | None:
    """The kind and spelling of a term in quotes, or None for words of the rules."""
    if _RULE_WORDS.fullmatch(term) and not _known(term):
        return None
    if alias := re.fullmatch(r"name ?: ?(.+)", term, re.I):
        return "ALIAS", alias[1]
    if needs := re.fullmatch(r"requirements? ?: ?'?([\w ]+?)'?(?: combat attribute)?", term, re.I):
        known = _known(needs[1])
        return "NEEDS" if not known or known[0] in ("NAME", "ATTRIBUTE") else "?", needs[1]
    if term.endswith(".") and term.count(" ") > 2:
        return "TEXT", term
    return _known(term) or ("?" if _NO_NAME.fullmatch(term.lower()) else "NAME", re.sub(" ?: ?", ": ", term))


def unquoted(term: str) -> tuple[str, str]:
    """Without quotes, an unknown term could be a word of some later rule. It is a name only if it is Japanese."""
    if known := _known(term):
        return ("TWOFOLD", known[1]) if known[1].lower() in TWOFOLD else known
    words = re.sub(r"^the \w+ | (of )?the \w+$| \(.*", "", term.lower()).split()
    japanese = term != "None" and any(map(_JAPANESE.fullmatch, words)) and len(set(words)) == len(words) < 3
    return "NAME" if japanese or words[-1] in ("tail", "tails") else "?", term


def is_known(word: str) -> bool:
    return _known(word) is not None


def is_person(test: str) -> bool:
    """Whether a word of a selector is a card's name."""
    return test.startswith('"') and test.strip('"').lower() not in TRAITS | _KEYWORDS
