"""Parsing a ban and limit list. Any line that is not understood is an error, since it could hide a ban."""

import re
from dataclasses import dataclass
from pathlib import Path

from proctor.engine.model.rulesets import COPY_LIMIT
from proctor.engine.rules.deck_validation import MAIN_DECK

from ..cards import Library
from ..cards.corrections import list_uncorrected_names
from ..cards.definition import CardDefinition
from ..cards.engine_cards import build_card
from ..cards.normalization import make_key
from ..errors import InputError
from .headings import is_group_heading, parse_heading
from .lines import (
    DATE_PATTERN,
    MAX_LINE_LENGTH,
    Line,
    ListSyntaxError,
    SectionCell,
    is_consecutive,
    is_numbering,
    parse_boolean,
    parse_count,
    parse_metadata,
    split_comment,
    validate_line,
)
from .list_file import read_lines, strip_ordinals
from .names import TYPO_SIMILARITY, NameIndex
from .references import CardReference, parse_references, resolve_reference
from .statuses import BANNED, UNLIMITED, Status, find_statuses, parse_status, parse_status_heading
from .table_header import Role, TableSchema, map_headings

_STATUS_NAMES = 'Banned, Limited, Semi-limited, "Limited to 2" or Allowed'
_PARENTHESIZED_LIMIT = re.compile(r"(?<!semi-)(?<!semi )(?:limited|restricted) ?\((\d)\)", re.I)
_TITLE_WORD = re.compile(r"list\b|\b(rules|format|season|club|league|cup|tournament|event|ccg)\b|^sep=", re.I)

_SCHEMA = TableSchema(
    roles=map_headings(
        {
            Role.COUNT: "limit max maximum maxcopies maximumcopies maxqty copylimit copiesallowed allowedcopies "
            "maxallowed maxperdeck limitedto status restriction restrictions legality banstatus",
            Role.LABEL: "list category",
        }
    ),
    is_section=lambda text: parse_status(text) is not None,
    is_heading=lambda text: parse_status_heading(text) is not None,
    affects_result=bool,
    column_hint="Name the column Card number, Name, Limit, Status or Banned, or Notes to have it ignored",
)


@dataclass
class _Section:
    status: Status | None  # None under a line that may be a heading, but is not understood
    heading: Line | None = None
    is_comment: bool = False
    card_count: int = 0


class _BanListParser:
    def __init__(self, library: Library, lines: list[Line]) -> None:
        self.limits: dict[str, int] = {}
        self.errors: list[tuple[Line, str]] = []
        self._names = NameIndex(library)
        self._lines = lines
        self._section = _Section(BANNED._replace(is_exact=False))
        ordinals = [line.ordinal for line in lines if line.ordinal is not None]
        self._has_consecutive_ordinals = is_consecutive(ordinals)
        self._has_certain_ordinals = is_numbering(ordinals) and max(ordinals) > 2

    def parse_lines(self) -> None:
        for index, line in enumerate(self._lines):
            try:
                self._parse_line(line, index)
            except ListSyntaxError as error:
                self.errors.append((line, str(error)))
        self._open_section(_Section(None))

    def _open_section(self, section: _Section) -> None:
        old, self._section = self._section, section
        match = _PARENTHESIZED_LIMIT.search(old.heading.text) if old.heading else None
        if old.heading and match and int(match[1]) == old.card_count > 1:
            message = f'({old.card_count}) could be the limit or the number of cards; write "Limited to N"'
            self.errors.append((old.heading, message))

    def _parse_line(self, line: Line, index: int) -> None:
        if line.is_sheet_name:
            is_neutral = is_group_heading(line.text) or re.fullmatch(r"[a-z]+ ?\d", line.text, re.I)  # "Sheet1"
            status = parse_status_heading(line.text) or (BANNED._replace(is_exact=False) if is_neutral else None)
            self._open_section(_Section(status, line))
            return
        content, comment = split_comment(line.text)
        validate_line(line, content)
        if not make_key(content) and (comment or not line.copies):
            if comment:
                self._parse_comment(line, comment[:MAX_LINE_LENGTH])
        elif self._is_card(content):  # checked first, because "Forbidden" may be part of a name
            self._parse_card_line(line, content, [parse_status(comment[:MAX_LINE_LENGTH])])
        elif not self._parse_heading(line, content) and not self._is_title(content, index):
            status, remainder = self._split_status(content)
            self._parse_card_line(line, remainder, [status])
            if status and parse_status(content.partition(":")[0]) and self._get_section_limit() != status.limit:
                self._open_section(_Section(None, line))  # the next line could continue "Limited: Haku"

    def _get_section_limit(self) -> int | None:
        return self._section.status.limit if self._section.status else None

    def _parse_heading(self, line: Line, text: str) -> bool:
        """Handle a heading or metadata line, and return whether `text` is one."""
        has_card = self._names.contains_card(text)
        status = parse_status(text) or (
            None if has_card or re.search(r": *[a-z]", text, re.I) else parse_status_heading(text)
        )
        if status:
            self._open_section(_Section(status, line))
            return True
        if metadata := parse_metadata(text):
            has_status = any(find_statuses(text))
            if has_status and self.limits:  # "Note: the rest are banned"
                self._open_section(_Section(None, line))
            return not (self._is_card(metadata[1]) or (has_card and has_status))
        heading = parse_heading(text)
        return heading is not None and heading.pile in (None, MAIN_DECK)

    def _parse_comment(self, line: Line, comment: str) -> None:
        """Markdown headings look like comments, so a comment either sets the status or must not be able to."""
        if self._names.contains_card(comment) and not parse_status(comment):
            leading_status = parse_status(re.split(r"[ :]", comment)[0])
            if leading_status and leading_status.limit != self._get_section_limit():
                self._open_section(_Section(None, line))
            return
        limits = {status.limit for status, _ in find_statuses(comment)}
        section = self._section
        if status := parse_status_heading(comment):
            self._open_section(_Section(status, line, is_comment=True))
        elif limits or (section.is_comment and section.card_count and not is_group_heading(comment)):
            self._open_section(_Section(None, line, is_comment=section.is_comment))

    def _is_card(self, text: str) -> bool:
        return any(self._names.find_qualified(reference.name) for reference in parse_references(text, self._names))

    def _split_status(self, text: str) -> tuple[Status | None, str]:
        candidates = list(find_statuses(text))
        card_candidates = [(status, remainder) for status, remainder in candidates if self._is_card(remainder)]
        return (card_candidates or candidates)[0] if candidates else (None, text)

    def _is_title(self, text: str, index: int) -> bool:
        """Accept a line above the first card and heading, if its wording or the next line shows that it is a title."""
        line, next_lines = self._lines[index], self._lines[index + 1 : index + 2]
        if self.limits or line.is_record or line.ordinal is not None or line.copies or not next_lines:
            return False
        if self._names.contains_card(text) or self._names.find_similar(self._split_status(text)[1], TYPO_SIMILARITY):
            return False
        has_status = any(find_statuses(text))
        if _TITLE_WORD.search(text) or DATE_PATTERN.search(text):
            if has_status:  # "Banned and limited list"
                self._open_section(_Section(None, line))
            return True
        next_text = next_lines[0].text[:MAX_LINE_LENGTH]
        next_status = parse_status_heading(next_text)
        starts_list = next_lines[0].is_record or not make_key(next_text) or (next_status and not next_status.limit)
        return bool(starts_list) and not has_status and not self._section.heading

    def _parse_card_line(self, line: Line, text: str, inline_statuses: list[Status | None]) -> None:
        statuses = [status for status in inline_statuses if status]
        for label in line.labels:
            if status := parse_status(label[:MAX_LINE_LENGTH]):
                statuses.append(status)
            elif label.isdigit():
                statuses.append(Status(parse_count(label), is_exact=True))
            elif not parse_heading(label[:MAX_LINE_LENGTH]):
                raise ListSyntaxError(f'"{label[:40]}" is not {_STATUS_NAMES}')
        count = None
        if line.copies and (status := parse_status(line.copies[:MAX_LINE_LENGTH])):
            statuses.append(status)
        elif line.copies:
            count = parse_count(line.copies)
        statuses += filter(None, map(_parse_section_cell, line.section_cells))
        if line.section_cells and not statuses:
            statuses.append(UNLIMITED)
        if line.copies == "" and not statuses and not self._section.heading:
            raise ListSyntaxError("the limit is missing")
        for reference in parse_references(text, self._names, has_count_column=line.copies is not None):
            limit = self._choose_limit(line, reference.copies if count is None else count, statuses)
            self._section.card_count += 1
            self._add_limit(line, reference, limit)

    def _choose_limit(self, line: Line, count: int | None, statuses: list[Status]) -> int:
        """Return the one limit on which the line's number and statuses, or else its section, agree."""
        section = self._section
        if line.ordinal is not None and count is None and not statuses and not self._has_certain_ordinals:
            is_numbered = self._has_consecutive_ordinals and section.heading and section.status
            if not is_numbered and not (section.status and section.status.limit == line.ordinal):
                raise ListSyntaxError(
                    f'"{line.ordinal}." could be a limit or list numbering; add a heading or a status'
                )
        if not statuses and section.status:
            statuses = [section.status]
        limits = {status.limit for status in statuses if status.is_exact} | ({count} if count is not None else set())
        limits = limits or {status.limit for status in statuses if status != UNLIMITED or len(statuses) == 1}
        if len(limits) > 1:
            raise ListSyntaxError(f"the line and its status give different limits: {' and '.join(map(str, limits))}")
        if not limits and not statuses:
            heading_text = section.heading.text[:60] if section.heading else ""
            raise ListSyntaxError(
                f'"{heading_text}" above this card does not give its limit; a heading is {_STATUS_NAMES}'
            )
        return min(limits, default=COPY_LIMIT)

    def _add_limit(self, line: Line, reference: CardReference, limit: int) -> None:
        if limit > COPY_LIMIT:
            raise ListSyntaxError(f"a limit is from 0 to {COPY_LIMIT} copies, not {limit}")
        for key in self._get_limit_keys(line, reference):
            if self.limits.setdefault(key, limit) != limit:
                raise ListSyntaxError(f"{reference.card_id or reference.name} already has the limit {self.limits[key]}")

    def _get_limit_keys(self, line: Line, reference: CardReference) -> list[str]:
        """A name alone limits all its cards together. An id that is in no loaded card file is an error."""
        names, card_id = self._names, reference.card_id
        if card_id and card_id in names.rejected_cards:
            return [card_id]
        if card_id and card_id not in names.library.definitions and not names.find_qualified(reference.name):
            raise ListSyntaxError(
                f'"{line.text.strip()[:60]}": there is no card {card_id}. '
                "Correct the number, or add its database (--cards) if it is from a later set"
            )
        cards, remark = resolve_reference(reference, names)
        if remark:
            raise ListSyntaxError(f'"{remark}" after {cards[0].name} is not a status; start a remark with #')
        if not card_id and names.find_exact(reference.name):
            return [build_card(card).name.lower() for card in _exclude_renamed_cards(cards, reference.name)]
        return [card.id for card in cards]


def _exclude_renamed_cards(cards: list[CardDefinition], name: str) -> list[CardDefinition]:
    """Drop each card of which `name` is the uncorrected name, unless no other card has that name."""
    uncorrected_names = list_uncorrected_names({card.id: card for card in cards})
    renamed_ids = {alternate.card_id for alternate in uncorrected_names if make_key(alternate.name) == make_key(name)}
    return [card for card in cards if card.id not in renamed_ids] or cards


def _parse_section_cell(cell: SectionCell) -> Status | None:
    """Interpret a cell of a column such as Banned, Limited or Allowed."""
    column_status = parse_status(cell.heading)
    if status := parse_status(cell.value[:MAX_LINE_LENGTH]):
        return status
    is_marked = parse_boolean(cell.value)
    if column_status == UNLIMITED:
        if not cell.value:
            raise ListSyntaxError(f'the "{cell.heading}" cell is empty; write yes or no')
        return Status(parse_count(cell.value), True) if is_marked is None else UNLIMITED if is_marked else BANNED
    if is_marked is None:
        count = parse_count(cell.value)
        if column_status and column_status.limit and count > 1:
            return Status(count, is_exact=True)
        if count > 1:
            raise ListSyntaxError(f'"{cell.value}" in the "{cell.heading}" column is not yes or no')
        is_marked = count == 1
    return column_status if is_marked else None


def read_ban_list(path: Path, library: Library) -> dict[str, int]:
    """Return the maximum number of copies of each restricted card, by card id or lower-case name."""
    line_label, lines = read_lines(path, _SCHEMA)
    parser = _BanListParser(library, strip_ordinals(lines, always=True))
    parser.parse_lines()
    if parser.errors:
        raise InputError("\n".join(f"{path}, {line_label} {line.number}: {message}" for line, message in parser.errors))
    if not parser.limits:
        raise InputError(f'{path} names no cards. A ban list has lines such as "N-001 banned" or "1 Kunai".')
    return {key: limit for key, limit in parser.limits.items() if limit < COPY_LIMIT}
