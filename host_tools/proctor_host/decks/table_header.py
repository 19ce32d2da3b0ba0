"""Interpreting the header row of a deck table or ban table."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..cards import normalize_card_id
from ..cards.columns import METADATA_HEADING
from ..cards.normalization import make_key

MAX_HEADING_LENGTH = 80


class Role(Enum):
    ID = auto()
    NAME = auto()
    TITLE = auto()
    NUMBER = auto()  # "No.", "#": a row number, card number or count, depending on the values
    COUNT = auto()
    LABEL = auto()  # each cell names a section
    SECTION = auto()  # the heading names a section, and each cell is a count or a boolean
    TEXT = auto()  # the heading names a section, and each cell is part of a card line
    METADATA = auto()
    UNKNOWN = auto()


def map_headings(headings_by_role: Mapping[Role, str]) -> dict[str, Role]:
    return {heading: role for role, headings in headings_by_role.items() for heading in headings.split()}


_COMMON_ROLES = map_headings(
    {
        Role.ID: "id cardid cardnumber collectornumber cardno cardnum code cardcode",
        Role.NAME: "name cardname printedname displayname card cards",
        Role.TITLE: "title effecttitle",
        Role.NUMBER: "number no nr num",
        Role.COUNT: "qty quantity count copies amount x numberofcopies numberofcards",
        Role.LABEL: "section",
        Role.METADATA: "row index line item type cardtype kind set setname expansion symbol symbols element cost turn "
        "turncost entrance entrancecost handcost chakra chakracost combat support healthy injured healthycombat "
        "healthysupport injuredcombat injuredsupport stats traits characteristics attribute attributes combatattribute "
        "keywords text effect effecttext description why added since updated player author",
    }
)
CARD_ROLES = {Role.ID, Role.NAME, Role.TEXT}


class Column(NamedTuple):
    position: int
    heading: str
    role: Role


@dataclass(frozen=True)
class TableSchema:
    """The vocabulary in which deck tables and ban tables differ."""

    roles: Mapping[str, Role]
    is_section: Callable[[str], bool]  # "Side deck", "Banned"
    is_heading: Callable[[str], bool]  # a section, or a group of cards such as "Ninja"
    affects_result: Callable[[str], bool]  # for a cell of an unknown column
    column_hint: str

    def get_role(self, heading: str) -> Role:
        if len(heading) > MAX_HEADING_LENGTH:
            return Role.UNKNOWN
        key = "no" if heading.strip() == "#" else make_key(heading)
        if role := self.roles.get(key) or _COMMON_ROLES.get(key):
            return Role.ID if role is Role.NAME and "#" in heading else role
        if self.is_section(heading):
            return Role.SECTION
        return Role.METADATA if METADATA_HEADING.fullmatch(key) else Role.UNKNOWN

    def is_header(self, cells: Sequence[str]) -> bool:
        return self.has_card_column(cells) or self.is_label_row(cells)

    def has_card_column(self, cells: Sequence[str]) -> bool:
        roles = [self.get_role(cell) for cell in cells if cell]
        if len(roles) - roles.count(Role.UNKNOWN) < 2 or any(
            normalize_card_id(cell[:MAX_HEADING_LENGTH]) for cell in cells
        ):
            return False
        is_labelled = self.is_label_row(cells) and Role.COUNT not in roles
        return bool(CARD_ROLES & {*roles}) or (Role.NUMBER in roles and Role.UNKNOWN not in roles and not is_labelled)

    def is_partial_header(self, cells: Sequence[str]) -> bool:
        """Return whether the row has a card column beside columns that are all unknown."""
        headings = [cell for cell in cells if cell]
        has_digits = any(re.search(r"\d", heading) for heading in headings)
        return len(headings) > 1 and not has_digits and bool(CARD_ROLES & {*map(self.get_role, headings)})

    def is_label_row(self, cells: Sequence[str]) -> bool:
        """Return whether the row's headings are sections whose cards are listed below them."""
        headings = [cell for cell in cells if cell]
        others = [heading for heading in headings if not self._is_label(heading)]
        known_roles = {Role.COUNT, Role.NUMBER, Role.METADATA}
        return len(others) < len(headings) > 1 and all(self.get_role(heading) in known_roles for heading in others)

    def split_tables(self, cells: Sequence[str]) -> list[list[Column]]:
        """Return the columns of each table in the header row. Tables that stand side by side repeat their headings."""
        has_labels = not self.has_card_column(cells) and self.is_label_row(cells)
        has_counts = any(self.get_role(cell) in (Role.COUNT, Role.NUMBER) for cell in cells)
        tables: list[list[Column]] = [[]]
        for position, heading in enumerate(cells):
            role = Role.TEXT if has_labels and self._is_label(heading) else self.get_role(heading)
            if not heading and has_labels and not has_counts and tables[-1] and tables[-1][-1].role is Role.TEXT:
                role = Role.TEXT  # a heading that is merged over two columns
            column = Column(position, heading, role)
            if any(_repeats_column(column, other) for other in tables[-1]):
                tables.append([])
            tables[-1].append(column)
        if all(any(column.role in {*CARD_ROLES, Role.NUMBER} for column in table) for table in tables):
            return tables
        return [[column for table in tables for column in table]]

    def _is_label(self, heading: str) -> bool:
        return len(heading) <= MAX_HEADING_LENGTH and self.is_heading(heading)


def _repeats_column(column: Column, other: Column) -> bool:
    if not column.heading or column.role is not other.role or column.role in (Role.METADATA, Role.UNKNOWN):
        return False
    return column.role is Role.TEXT or make_key(column.heading) == make_key(other.heading)
