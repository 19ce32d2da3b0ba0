"""Text normalization, for display and for comparison."""

import re
from functools import lru_cache

# Cyrillic and Greek homoglyphs of Latin letters, which occur in transcribed card data.
_HOMOGLYPHS = str.maketrans("АВЕКМНОРСТХІаеорсухіΑΒΕΖΗΙΚΜΝΟΡΤΥΧο", "ABEKMHOPCTXIaeopcyxiABEZHIKMNOPTYXo")
_GREEK_OR_CYRILLIC = re.compile("[\u0370-\u04ff]")
_UNPRINTABLE = re.compile(
    "\x1b\\[[0-9;]*[A-Za-z]|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]"
)
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_NOT_ALPHANUMERIC = re.compile(r"[^a-z0-9]+")


def sanitize_line(text: str) -> str:
    """Collapse whitespace to single spaces, and remove control characters and terminal escape sequences."""
    return " ".join((text if text.isprintable() else _UNPRINTABLE.sub("", text)).split())


def fold_to_ascii(text: str) -> str:
    """Transliterate `text` to ASCII, the character set of the device's font."""
    if text.isascii():
        return text
    from anyascii import anyascii

    if _GREEK_OR_CYRILLIC.search(text) and not _GREEK_OR_CYRILLIC.search(latin := text.translate(_HOMOGLYPHS)):
        text = latin
    return _NOT_ASCII.sub(lambda run: anyascii(run[0]), text)


@lru_cache(maxsize=4096)
def make_key(text: str) -> str:
    """Return the comparison key of a name or heading: its ASCII letters and digits, in lower case."""
    return _NOT_ALPHANUMERIC.sub("", fold_to_ascii(text).lower().replace("&", "and"))
