"""Merging definitions that have the same card id."""

import hashlib
import re
from typing import NamedTuple

from .definition import CardDefinition
from .normalization import fold_to_ascii, make_key
from .printing import Printing

_NUMERIC_FIELD_LABELS = {
    "kind": "type",
    "entrance": "entrance cost",
    "hand_cost": "hand cost",
    "healthy": "healthy stats",
    "injured": "injured stats",
}


class Conflict(NamedTuple):
    printing: Printing  # the one that is not used
    reason: str


def hash_text(text: str) -> str:
    """Return a hash of the words and numbers of `text`, which ignores case, punctuation and line breaks."""
    tokens = re.findall(r"[a-z]+|[-+]?(?:\d+|x\b)", fold_to_ascii(text).lower())
    return hashlib.sha256(" ".join(tokens).encode()).hexdigest()[:8]


def find_difference(first: CardDefinition, second: CardDefinition) -> str:
    """Return the label of the first identifying field that differs, or ""."""
    return "name" if make_key(first.name) != make_key(second.name) else find_stat_difference(first, second)


def find_stat_difference(first: CardDefinition, second: CardDefinition) -> str:
    for field, label in _NUMERIC_FIELD_LABELS.items():
        if getattr(first, field) != getattr(second, field):
            return label
    if sorted(map(sorted, first.chakra_cost or ())) != sorted(map(sorted, second.chakra_cost or ())):
        return "Chakra cost"
    return "effect title" if _titles_differ(first, second) else ""


def _titles_differ(first: CardDefinition, second: CardDefinition) -> bool:
    return bool(first.title and second.title and make_key(first.title) != make_key(second.title))


def _is_reworded(old: CardDefinition, new: CardDefinition) -> bool:
    if not new.text or new.text == old.text:
        return False
    old_hash = hash_text(old.text) if old.text else old.text_hash
    return bool(old_hash) and old_hash != hash_text(new.text)


def _is_same_card(old: CardDefinition, new: CardDefinition) -> bool:
    """Sources disagree on stats and shorten names, so one such difference alone does not make another card."""
    if old.kind != new.kind or _titles_differ(old, new):
        return False
    shorter_name, longer_name = sorted((make_key(old.name), make_key(new.name)), key=len)
    if not find_stat_difference(old, new):
        return longer_name.startswith(shorter_name)
    has_same_text = bool(new.text and (old.text or old.text_hash)) and not _is_reworded(old, new)
    return shorter_name == longer_name and (new.text is None or has_same_text)


def merge_definitions(old: CardDefinition, new: CardDefinition) -> CardDefinition:
    """Return `new`, with the fields that it omits taken from `old` if both describe the same card."""
    if not _is_same_card(old, new):
        return new
    inherits_keywords = not new.text  # keywords are often given only in the text
    is_reworded = _is_reworded(old, new)
    return new._replace(
        set=new.set or old.set,
        attributes=new.attributes or old.attributes,
        traits=new.traits or old.traits,
        mental_power=new.mental_power if new.traits else new.mental_power or old.mental_power,
        aliases=new.aliases if new.traits else new.aliases or old.aliases,
        keywords=new.keywords | old.keywords if inherits_keywords else new.keywords,
        coins=new.coins or old.coins if inherits_keywords else new.coins,
        title=new.title or old.title,
        text=new.text or (new.text if old.text is None and not old.script else old.text),
        script=new.script or ("" if is_reworded else old.script),
        text_hash=new.text_hash or ("" if is_reworded else old.text_hash),
    )


def choose_printing(first: Printing, second: Printing) -> tuple[Printing, Conflict | None]:
    """Choose between two printings in one file, and report the other if they disagree.

    Errata take precedence over the original, and the original over a reprint; otherwise the first does.
    """
    if (second.is_errata, not second.is_reprint) > (first.is_errata, not first.is_reprint):
        first, second = second, first
    field_label = find_difference(first.definition, second.definition)
    if not field_label and set(first.definition.symbols) != set(second.definition.symbols):
        field_label = "symbols"
    if not field_label and first.is_errata == second.is_errata and _is_reworded(first.definition, second.definition):
        field_label = "text"
    if not field_label:
        return first._replace(definition=merge_definitions(second.definition, first.definition)), None
    source = "errata" if first.is_errata else "printing"
    return first, Conflict(second, f"it differs in {field_label} from the {source} at {first.location}, which is used")
