"""Sorts the lines of a card into paragraphs, and tells which of them alter others."""

import re
from typing import NamedTuple

from .scene import Printed

REQUIREMENT, TARGET, EFFECT = "requirement", "target", "effect"

_LABEL = re.compile(r"(requirement|target|effect)s? ?: *", re.I)
_RUN_ON = re.compile(r'("[^"]*")|(?<!Effect:) (?=(?:Target|Effect|Valid):)')
_LATE_KEYWORD = re.compile(r"(sacrifice|expert|inherit|desperation)\b", re.I)
_NEW_ABILITY = re.compile(r"\[|(valid|when(ever)?|while|during|at the|once per)\b", re.I)
_GOES_ON = re.compile(
    r"[^A-Z\"]|(Then|In that|In addition|Additionally|Also|However|Otherwise|If|O[Rr]|X|Y|That|It|They"
    r"|Th(is|ese) effect|The (max|min|selected|Ninja|card|value))\b"
)
# Words with which text that is not understood may change what a paragraph of each kind means.
_ALTERS = {
    EFFECT: re.compile(
        r"\b(these|above|both|either|other|first|second|previous) effects?\b|\beffects? (above|below)|\battach"
        r"|\bthis (ninja|mission|card|client)'s (other )?(effect|text)"
        r"|\b(effects?|text) (of|on) this (ninja|mission|card)"
        r"|^(\W|valid\W|effect\W)*(however|this effect)\b"
        r"|^(?!.*\b(would|when)\b).*\binstead\b(?! of)",
        re.I,
    ),
    REQUIREMENT: re.compile(
        r"\b(ignor\w+|regardless of|without|meet\w*|fulfill\w*) [^.]{0,30}requirement"
        r"|\bcan (also )?(use|be the user of) this"
        r"|\bthis (jutsu|card)( card)? can (also )?be (used|played) (by|even)",
        re.I,
    ),
    TARGET: re.compile(
        r"\b(can|may) (also )?target|\b(additional|another|new|more|extra) targets?\b|\btargets? (every|all|up to)\b"
        r"|\bchange the target (of this|to (every|all|\d))|\btarget (of this|becomes (every|all|\"))",
        re.I,
    ),
}


class Paragraph(NamedTuple):
    kind: str
    text: str  # as printed, with its label

    @property
    def body(self) -> str:
        label = _LABEL.match(self.text)
        return self.text[label.end() :] if label else self.text


def alters(unread: Paragraph, other: Paragraph) -> bool:
    """Whether a paragraph that is not understood makes it unsafe to apply another."""
    if unread.kind == EFFECT:
        return bool(_ALTERS[other.kind].search(unread.text))
    return other.kind == EFFECT


def paragraphs(lines: tuple[str, ...], card: Printed) -> list[Paragraph]:
    """A card that stays in play has a paragraph for each ability. Any other has one for its whole effect."""
    found: list[Paragraph] = []
    for line in lines:
        for piece in _RUN_ON.sub(lambda match: match[1] or "\n", line).split("\n") if line.count(":") > 1 else [line]:
            label = _LABEL.match(piece)
            new = Paragraph(label[1].lower() if label else EFFECT, piece)
            joint = _joint(found[-1], new, bool(label), card) if found and piece else ""
            if joint:
                found[-1] = found[-1]._replace(text=found[-1].text + joint + new.body)
            elif piece:
                found.append(new)
    return found


def _joint(last: Paragraph, new: Paragraph, labelled: bool, card: Printed) -> str:
    """What joins a line to the paragraph before, if it belongs there."""
    unfinished = last.text.endswith(("+", " or", " and", ",", ":"))
    if labelled:
        return "\n" if new.kind == last.kind == EFFECT and not card.stays else ""
    if last.kind != EFFECT:
        return " " if unfinished or re.match(r"[a-z(+]|\d\)", new.text) else ""
    if new.text[0].islower() and not last.text.endswith("."):
        return " "
    if not card.stays or unfinished:
        return "\n"
    if _NEW_ABILITY.match(new.text) or _LATE_KEYWORD.match(new.text):
        return ""
    finished = last.text.endswith((".", ".)", '."')) or _LATE_KEYWORD.match(last.text)
    return "" if finished and not _GOES_ON.match(new.text) else "\n"
