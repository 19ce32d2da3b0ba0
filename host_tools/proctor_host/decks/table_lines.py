"""Converting table rows to lines. A cell that could affect the result is either interpreted or reported."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..cards import normalize_card_id
from ..cards.normalization import make_key
from ..cards.tables import MAX_COLUMNS, Row
from .headings import parse_heading
from .lines import MAX_LINE_LENGTH, RULE_CHARACTERS, Line, SectionCell, clean_text, is_consecutive, is_numbering
from .table_header import CARD_ROLES, Column, Role, TableSchema


def convert_table(rows: Iterable[Row], schema: TableSchema) -> Iterator[Line]:
    """Each header row applies to the rows below it, up to the next."""
    header: Row | None = None
    labels: list[str] = []  # a label row that stands above side-by-side tables
    body: list[Row] = []
    for row in rows:
        row = row._replace(cells=list(map(clean_text, row.cells)))
        if row.has_unclosed_quote or any(row.cells[MAX_COLUMNS:]):
            reason = "an unclosed quote" if row.has_unclosed_quote else f"more than {MAX_COLUMNS} columns"
            yield Line(row.number, "", error=f"the row has {reason}")
        elif schema.is_header(row.cells) or (not header and schema.is_partial_header(row.cells)):
            yield from convert_records(header, body, schema, labels)
            is_subheader = header and not body and not schema.has_card_column(header.cells)
            has_several_tables = header and schema.has_card_column(header.cells) and _count_tables(header, schema) > 1
            if has_several_tables and not schema.has_card_column(row.cells):
                labels = row.cells
            else:
                labels = header.cells if header and is_subheader and schema.is_label_row(header.cells) else []
                header = row
            body = []
        elif "".join(row.cells).strip(RULE_CHARACTERS):
            body.append(row)
    yield from convert_records(header, body, schema, labels)


def convert_records(
    header: Row | None, rows: list[Row], schema: TableSchema, labels: Sequence[str] = ()
) -> Iterator[Line]:
    if not header:
        yield from (Line(row.number, clean_text(" ".join(row.cells))) for row in rows)
        return
    width = min(max(len(row.cells) for row in (header, *rows)), MAX_COLUMNS)
    header, *rows = (row._replace(cells=[*row.cells, *[""] * width][:width]) for row in (header, *rows))
    tables = [_Table(columns, rows, schema, labels) for columns in schema.split_tables(header.cells)]
    for table in tables:
        yield from table.validate_columns(header.number)
    for row in rows:
        lines = [line for table in tables if (line := table.convert_row(row))]
        for line in lines:
            if len(tables) > 1 and schema.is_section(line.text) and not tables[0].is_only_content(row):
                line = line._replace(error=f'"{line.text[:40]}" is inside one of several tables; give it a header row')
            yield line


def _count_tables(header: Row, schema: TableSchema) -> int:
    return len(schema.split_tables(header.cells))


class _Table:
    def __init__(self, columns: list[Column], rows: list[Row], schema: TableSchema, labels: Sequence[str]) -> None:
        self._schema = schema
        self._columns = columns
        self._card_rows = [row for row in rows if self._is_card_row(row)]
        self._columns = [column._replace(role=self._resolve_role(column)) for column in columns]
        card_columns = [column for column in self._columns if column.role in CARD_ROLES] or columns
        labels_above = [label for label in labels[: card_columns[0].position + 1] if label][-1:]
        own_labels = [column.heading for column in columns if column.role is Role.TEXT and column.heading]
        self._labels = (*labels_above, *own_labels)

    def validate_columns(self, header_number: int) -> Iterator[Line]:
        """Yield an error for each uninterpreted column that has a value which could affect the result."""
        for column in self._columns:
            values = [value[:MAX_LINE_LENGTH] for value in self._get_column_values(column)]
            if column.role is Role.UNKNOWN:
                significant = list(filter(self._schema.affects_result, values))
            else:
                significant = list(filter(self._is_misplaced_section, values)) if column.role is Role.METADATA else []
            if significant:
                name = f'"{column.heading[:40]}"' if column.heading else f"{column.position + 1} (no heading)"
                message = (
                    f'column {name} is not understood, and its value "{significant[0][:40]}" could change the result'
                )
                yield Line(header_number, "", error=f"{message}. {self._schema.column_hint}")

    def convert_row(self, row: Row) -> Line | None:
        text = self._format_card(row)
        if not text:
            content = [column for column in self._columns if not self._is_row_number(column, row)]
            text = clean_text(" ".join(row.cells[column.position] for column in content))
            return Line(row.number, text) if text else None
        counts = self._get_cells(row, Role.COUNT)
        if len({*filter(None, counts)}) > 1:
            return Line(row.number, text, error=f"two columns give different values: {' and '.join(counts)[:60]}")
        section_cells = [
            SectionCell(column.heading, row.cells[column.position])
            for column in self._columns
            if column.role is Role.SECTION
        ]
        labels = (*self._labels, *filter(None, self._get_cells(row, Role.LABEL)))
        return Line(row.number, text, max(counts, default=None), labels, tuple(section_cells), is_record=True)

    def is_only_content(self, row: Row) -> bool:
        return not any(row.cells[self._columns[-1].position + 1 :])

    def _format_card(self, row: Row) -> str:
        names = {make_key(name) or name: name for name in self._get_cells(row, Role.NAME) if name}
        ids = {
            normalize_card_id(cell[:MAX_LINE_LENGTH]) or cell: cell for cell in self._get_cells(row, Role.ID) if cell
        }
        titles = list(filter(None, self._get_cells(row, Role.TITLE)))
        parts = [*names.values(), *(ids.values() or titles)]
        if not parts:
            return clean_text(" ".join(self._get_cells(row, Role.TEXT)))
        return " ".join([parts[0], *(f"[{part}]" for part in parts[1:])])

    def _resolve_role(self, column: Column) -> Role:
        """Use a column's values where its heading is ambiguous."""
        if column.role not in (Role.ID, Role.NUMBER, Role.UNKNOWN):
            return column.role
        values = self._get_column_values(column)
        others = {other.role for other in self._columns if other != column}
        if not all(re.fullmatch(r"x? ?\d{1,9}(\.0)? ?x?", value, re.I) for value in values):
            return Role.ID if column.role is Role.NUMBER else column.role
        numbers = [int(value) for value in values if value.isdigit()]
        is_first = all(not other.heading for other in self._columns if other.position < column.position)
        is_index = len(numbers) == len(self._card_rows) and (is_numbering(numbers) or numbers == [*range(len(numbers))])
        if column.role is Role.UNKNOWN:
            return Role.METADATA if is_index and is_first and len(numbers) > 1 else Role.UNKNOWN
        if not others & {*CARD_ROLES, Role.NUMBER} or (values and all(len(value) > 2 for value in values)):
            return Role.METADATA if Role.ID in others else Role.ID  # the digits of a card number
        is_sorted_index = len({*numbers}) == len(numbers) > 4
        if column.role is Role.ID or others & {Role.COUNT, Role.SECTION} or (is_first and is_index) or is_sorted_index:
            return Role.METADATA
        if is_first and 2 in numbers and is_consecutive(numbers):
            return Role.UNKNOWN  # 1, 2, 1 could be counts, or row numbers that restart
        return Role.COUNT if values else Role.METADATA

    def _is_card_row(self, row: Row) -> bool:
        cells = [cell for role in (*CARD_ROLES, Role.NUMBER) for cell in self._get_cells(row, role)]
        texts = [cell[:MAX_LINE_LENGTH] for cell in cells if cell and not cell.isdigit()]
        return not all(parse_heading(text) or self._schema.is_heading(text) for text in texts)

    def _is_row_number(self, column: Column, row: Row) -> bool:
        return column.role is Role.METADATA and row.cells[column.position].isdigit()

    def _is_misplaced_section(self, value: str) -> bool:
        return self._schema.is_section(value) and not re.match(r"squad|reinforcement\b|main", value, re.I)  # keywords

    def _get_column_values(self, column: Column) -> list[str]:
        return [value for row in self._card_rows if (value := row.cells[column.position])]

    def _get_cells(self, row: Row, role: Role) -> list[str]:
        return [row.cells[column.position] for column in self._columns if column.role is role]
