"""Cuts printed text into sentences, and those into the grammar's words, evening out spelling and agreement."""

import re
from functools import lru_cache
from typing import Any

from . import terms
from .chart import Chart, vocabulary

_SENTENCE = re.compile(
    r"""(?: "[^"]*[^".]" | "[^"]*\."(?!\ [A-Z(]) | "(?![^"]*") | \([^()]*[^().]\) | [^.;"] )*
        (?: "[^"]*" | [.;]+\)? | $ )""",
    re.VERBOSE,
)
# Names that have words of the grammar in them.
_LONG_NAMES = (
    "(?i:" + "|".join(terms.PHRASED) + r")s?\b",
    r"The (?:\d\w\w|[A-Z]\w+) \w+kage\b",
    r"Gaara of the Desert|Hanzo the Salamander",
    r"(?:One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten)[ -]Tails?\b",
    r"[A-Z][a-z]{1,12}(?: [A-Z][a-z]{1,12})? \((?:State \d|\w+ (?:Mode|Form))\)",
)
_TOKEN = re.compile("|".join([r'"[^"]*"|\(?\d\)', *_LONG_NAMES, r"[A-Za-z]+(?:'t)?|\d+|'s?(?![A-Za-z])|\S"]))
_QUOTES_IN_QUOTES = re.compile(r'"(Requirements?: ?"[^"]+"(?: Combat Attribute)?)"')
_SLIPS = [
    (re.compile(slip, re.I), meant)
    for slip, meant in (
        (r"\(s\)", "s"),
        (r"(?<=[a-z]{2})-(?=[a-z\"])(?![xy]\b)", " "),
        (r"\bit'?s'?(?= (?:original|owner|printed|team|name|effect|power|combat|support))", "its"),
        (r"\bit's|(?<=if )its(?= (?:heads|tails|an?)\b)", "it is"),
        (r"\bcan not\b", "cannot"),
        (r"\b(?:his or her|his/her)\b", "their"),
        (r"\band ?/ ?or\b", "or"),
        (r"\b(opponent|owner|user)s\b(?!')", r"\1's"),
        (r"\brandomly (discards?|selects?|chooses?|moves?)", r"\1 randomly"),
        (r"\bninja (ninjas?)\b(?! (?:blade|dog|toad|academy|hunter))", r"\1"),
    )
]
_SLIP = re.compile(r"\(s\)|[a-z]-|\bit'?s|can not|\bhis\b|and ?/|(?:ent|ner|ser)s\b|randomly|ninja ninja", re.I)
_SAME = {
    spelling: word
    for group in (
        "a an, is are, have has, can may, cannot can't, do does, don't doesn't, less fewer lower, more higher greater",
        "beginning start, select choose pick, in into inside, on onto, 's ', and &, get gain, give deal, receive take",
        "reveal show, stand standing, that those, this these, was were, whenever everytime",
        "search searche, receive recieve, opponent oppenent",
    )
    for word, *spellings in map(str.split, filter(None, group.split(", ")))
    for spelling in spellings
} | {"(": ",", ")": ","}
_NUMBERS = "zero one two three four five six seven eight nine ten".split()  # noqa: SIM905
# Only its -s tells "your opponent draws and discards" from "your opponent draws, then discard".
_DEEDS = re.compile(
    "discard|draw|select|move|send|return|place|put|shuffle|reveal|remove|search|heal|injure|charge|look"
)
_NOUNS = ("ninja", "card", "team", "jutsu", "mission", "client")


def sentences(text: str) -> list[str]:
    text = _QUOTES_IN_QUOTES.sub(lambda match: '"' + match[1].replace('"', "'") + '"', text) if '"Req' in text else text
    return [sentence.strip() for sentence in _SENTENCE.findall(text) if sentence.strip(" .;)")]


@lru_cache(maxsize=8192)
def _plain(token: str) -> tuple[tuple[str, Any], ...]:
    """A token's words, each with its value: for a noun, whether it is plural. Part of a name is the word ""."""
    lower = token.lower()
    if token[0] == '"' and len(token) > 1:
        return _quoted(token[1:-1].strip())
    if token.isdigit() or lower in _NUMBERS:
        number = _NUMBERS.index(lower) if lower in _NUMBERS else int(token[:4])
        return (("NUMBER" if number < 100 else "?", str(number)),)
    if re.fullmatch(r"\(?\d\)", token):
        return (("MARK", token[-2]),)
    if " " in token or terms.is_known(token):
        return (terms.unquoted(token),)
    for stem in (lower, lower.removesuffix("s")):
        word = _SAME.get(stem, stem)
        if word in vocabulary():
            return (("-s", None),) * bool(stem != lower and _DEEDS.fullmatch(word)) + ((word, stem != lower),)
    return (("" if token[0].isupper() else "?", token),)


def _quoted(term: str) -> tuple[tuple[str, Any], ...]:
    if term.endswith(",") or (term.endswith(".") and term.count(" ") < 3):
        return (*_quoted(term.rstrip(",.")), (",", None))
    found = terms.quoted(term) if term else ("?", term)
    return (found,) if found else tuple(_tokens(re.sub(r":|(?<=\w)-", " ", term)))


def _tokens(text: str) -> list[tuple[str, Any]]:
    return [word for token in _TOKEN.findall(text) for word in _plain(token)]


def chart(sentence: str) -> Chart:
    if _SLIP.search(sentence):
        pieces = re.split(r'("[^"]*")', sentence.replace('-"', ' "'))
        for slip, meant in _SLIPS:
            pieces[::2] = [slip.sub(meant, piece) for piece in pieces[::2]]
        sentence = "".join(pieces)
    words: list[str] = []
    values: list[Any] = []
    for word, value in _tokens(re.sub(r"[.; ]+\)?$", "", sentence)):
        last = words[-1] if words else ","
        if last == "the" and word not in _NOUNS:  # it matters only in "the Ninja", which points back
            del words[-1], values[-1]
        if word == last == "":
            values[-1] += " " + value
        elif not word == last == ",":
            words.append(word)
            values.append(value)
    if words[-1:] == [","]:
        del words[-1], values[-1]
    for at, word in enumerate(words):
        if not word:
            words[at], values[at] = terms.unquoted(values[at])
    return Chart(words, values)
