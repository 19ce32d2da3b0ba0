"""CSV and spreadsheet files as rows of strings, for card databases and card lists."""

import csv
import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..files import read_bytes
from .normalization import sanitize_line

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
MAX_HEADER_LINE = 50
MAX_ROWS = 200_000
MAX_COLUMNS = 256


class Row(NamedTuple):
    number: int
    cells: list[str]
    has_unclosed_quote: bool = False


def format_cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def read_sheets(path: Path, max_bytes: int) -> Iterator[tuple[str, list[Row]]]:
    """Yield the name and rows of each sheet of a workbook."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path, max_bytes)))
        for name in workbook.sheet_names:
            sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.total_height > MAX_ROWS or sheet.total_width > MAX_COLUMNS:
                limits = f"{MAX_ROWS:,} rows or {MAX_COLUMNS} columns"
                raise InputError(f'{path}: sheet "{sanitize_line(name)}" exceeds the limit of {limits}')
            rows = sheet.to_python(skip_empty_area=False)
            yield name, [Row(number, list(map(format_cell, row))) for number, row in enumerate(rows, 1)]
    except CalamineError as error:
        raise InputError(f"{path} cannot be opened as a spreadsheet ({error}). Save it again, or as CSV.") from error


def parse_csv(text: str, is_header: Callable[[tuple[str, ...]], bool]) -> Iterator[Row] | None:
    """Return the rows, split at the first delimiter that yields a header row, or None if no delimiter does."""
    lines = io.StringIO(text, newline=None).readlines()
    for delimiter in [",", *filter(text.__contains__, ";\t|")]:
        if any(is_header(tuple(_split_line(line, delimiter))) for line in lines[:MAX_HEADER_LINE]):
            return _parse_rows(lines, delimiter)
    return None


def _split_line(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[: csv.field_size_limit()]], delimiter=delimiter, skipinitialspace=True), [])


def _parse_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    """An unclosed quote invalidates only its own line: parsing restarts on the next."""
    index = 0
    while index < len(lines):
        start, remaining_lines = index, map(lines.__getitem__, range(index, len(lines)))
        reader = csv.reader(remaining_lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield Row(index + 1, cells)
                index = start + reader.line_num
        except csv.Error:
            yield Row(index + 1, _split_line(lines[index], delimiter), lines[index].count('"') % 2 == 1)
            index += 1
