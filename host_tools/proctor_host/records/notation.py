"""Reads a .game file into actions. Only the syntax is checked here; the engine judges."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from proctor.engine.actions import UNSCANNED_ID, Action
from proctor.engine.model.rulesets import RULESET_NAMES

from ..cards.ids import list_suffixed_ids
from ..errors import InputError
from ..files import MIB, read_text
from .syntax import parse_typed_action

MAX_FILE_SIZE = 4 * MIB

_SPACE_AROUND_JOINER = re.compile(r"\s*\+\s*(?=[^\d\s])|(?<=:)\s+(?=\w+-?\d)")


class Line(NamedTuple):
    number: int
    action: Action


class InfoLine(NamedTuple):
    number: int
    subject: str
    text: str


@dataclass
class Record:
    name: str
    rules: str = "basic"
    lines: list[Line] = field(default_factory=list)
    info: list[InfoLine] = field(default_factory=list)
    card_lines: dict[str, int] = field(default_factory=dict)  # the first line number of each card id
    suffixed_id_lines: dict[str, int] = field(default_factory=dict)  # likewise, of each spelling such as "N-900B"

    def get_info(self, subject: str) -> list[str]:
        return [line.text for line in self.info if line.subject == subject]


@lru_cache(maxsize=8192)
def _parse_line(line: str) -> tuple[Action, tuple[str, ...], tuple[str, ...]]:
    """Return the action of a line without its comment, the card ids that it names, and their suffixed spellings."""
    suffixed_ids = tuple(list_suffixed_ids(line))
    if "+" in line or ":" in line:
        line = _SPACE_AROUND_JOINER.sub(lambda match: match[0].strip(), line)
    action = parse_typed_action(line.split())
    return action, tuple([ref.card_id for ref in action.list_card_refs() if ref.card_id != UNSCANNED_ID]), suffixed_ids


def parse_record(text: str, name: str = "the record") -> Record:
    record = Record(name)
    has_rules_line = False
    # splitlines() would also split at characters that an editor does not count as line ends.
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.startswith("info "):
            line = line.partition("#")[0].replace(",", " ").strip()
        words = line.split(None, 2)
        try:
            if not words:
                continue
            if words[0].lower() == "rules":
                if len(words) != 2 or words[1].lower() not in RULESET_NAMES:
                    raise ValueError(f"the rules are one of {', '.join(RULESET_NAMES)}")
                if has_rules_line or record.lines:
                    raise ValueError("`rules` comes once, before the first action")
                record.rules, has_rules_line = words[1].lower(), True
            elif words[0] == "info" and len(words) > 1:
                record.info.append(InfoLine(number, words[1], "".join(words[2:]).strip()))
            else:
                action, card_ids, suffixed_ids = _parse_line(line)
                record.lines.append(Line(number, action))
                for card_id in card_ids:
                    record.card_lines.setdefault(card_id, number)
                for suffixed_id in suffixed_ids:
                    record.suffixed_id_lines.setdefault(suffixed_id, number)
        except ValueError as error:
            raise InputError(f"{name}, line {number}: {error}") from None
    if not record.lines:
        raise InputError(f"{name} holds no game: start with `first P1`, or a position and `turn P1`")
    return record


def read_record(path: Path) -> Record:
    return parse_record(read_text(path, MAX_FILE_SIZE), str(path))
