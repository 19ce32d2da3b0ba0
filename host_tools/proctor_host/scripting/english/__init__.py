"""Translates printed English into the effect notation (docs/english.md). A wrong effect is worse than none."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from proctor.engine.model.cards import COUNTER, JUTSU, MISSION, PERMANENT, Card
from proctor_host import scripting

from . import aims
from .abilities import Stuck, Targets, paragraph, quoted_ability
from .layout import EFFECT, REQUIREMENT, TARGET, Paragraph, alters, paragraphs
from .scene import Printed

__all__ = ["Translation", "translate"]

_FREE_COST = "discard 0 my card in chakra, "


class Translation(NamedTuple):
    notation: str
    applied: tuple[Paragraph, ...]
    manual: tuple[Paragraph, ...]
    phrases: tuple[str, ...]  # where the grammar got stuck


def translate(card: Card, lines: Sequence[str]) -> Translation:
    """The notation for a card's lines of ASCII text, without the keywords that the engine knows."""
    stats = (card.combat, card.support, card.injured_combat, card.injured_support)
    permanent = bool(card.keywords & PERMANENT)
    pays_x = (
        "X" in "".join(card.chakra_costs)
        if card.kind == JUTSU
        else (card.kind, card.hand_cost, permanent) == (MISSION, "X", False)
    )
    x_stats = tuple(stat == "X" for stat in stats) if "X" in stats else ()
    printed = Printed(
        card.kind,
        quoted_ability,
        permanent,
        bool(card.keywords & COUNTER),
        bool(card.coins),
        pays_x,
        card.chakra_costs == ("X",),
        x_stats,
    )
    return _translated(printed, tuple(lines))


@lru_cache(maxsize=4096)
def _translated(card: Printed, lines: tuple[str, ...]) -> Translation:
    parts = paragraphs(lines, card)
    written: dict[int, Sequence[str]] = {}
    phrases = []
    new: Sequence[str]
    targets: Targets = ()
    for at, part in enumerate(parts):
        try:
            if part.kind == TARGET:
                new, targets = _target(part, parts, card)
            elif part.kind == REQUIREMENT:
                new = aims.requirement(part.body, card)
            elif part.text.startswith("Sacrifice"):
                new = _translate_sacrifice(part.text)
            else:
                new = [_correct_line(line, part.text) for line in paragraph(part.text, card, targets)]
            scripting.validate_script("\n".join([*(line for done in written.values() for line in done), *new]))
            written[at] = new
        except (Stuck, scripting.ScriptError) as stuck:
            phrases.append(str(stuck) if isinstance(stuck, Stuck) and part.kind == EFFECT else part.text)
    unread = [part for at, part in enumerate(parts) if at not in written]
    for at in list(written):
        # What is left of a Jutsu or Mission is carried out by hand, and nothing must then be done twice.
        whole = parts[at].kind == EFFECT and not card.stays
        if any(whole or alters(part, parts[at]) for part in unread):
            del written[at]
    if any(part.kind == TARGET and at not in written for at, part in enumerate(parts)):
        written = {at: new for at, new in written.items() if parts[at].kind == REQUIREMENT}
    manual = tuple(part for at, part in enumerate(parts) if at not in written)
    notation = "\n".join([line for new in written.values() for line in new] + ["manual"] * bool(manual))
    return Translation(_playable(notation), tuple(parts[at] for at in written), manual, tuple(phrases))


def _correct_line(line: str, text: str) -> str:
    if re.search(r"\bif [^,.]* at the end of (this|the) turn,", text, re.I):
        raise Stuck(text)  # the grammar would test the condition too early
    if re.search(r"\binstead\b", text):
        line = re.sub(r"\bis discarded(?=[^:]*: (may \()?move (this|it) to )", "would be discarded", line)
    if re.search(r"\bis Battling as\b", text):
        line = re.sub(r"(?<=^while this is )(head|back) sent:", r"\1 opposed:", line)
    return line.replace(_FREE_COST, "")


def _translate_sacrifice(text: str) -> list[str]:
    """Only a count of card types is read. A list of names is ambiguous: "A & B" may be one Platoon or two Ninja."""
    match = re.fullmatch(r"Sacrifice: (\d) (Ninja|Client)s?( or Client)?", text)
    if not match:
        raise Stuck(text)
    return [f"sacrifice {match[1]} {match[2].lower()}{'/client' * bool(match[3])}"]


def _target(part: Paragraph, parts: list[Paragraph], card: Printed) -> aims.Aims:
    if card.kind not in (JUTSU, MISSION) or sum(other.kind == TARGET for other in parts) > 1:
        raise Stuck(part.text)
    defined = any(re.search(r"\bX ?=|(?<!maximum )value of X is", other.text) for other in parts)
    return aims.targets(part.body, card._replace(pays_x=card.pays_x and not defined))


def _playable(notation: str) -> str:
    """A Ninja whose name is in play already is no target for being put in play."""
    if re.search(r"^do: (move target to play|place target )", notation, re.M):
        return re.sub(r"^(target .* in (hand|chakra|discard))$", r"\1 playable", notation, count=1, flags=re.M)
    return notation
