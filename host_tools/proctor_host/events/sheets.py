"""Pairings and standings as tables, rendered as text, JSON, CSV or a printable page."""

import csv
import io
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from ..files import write_output
from .model import Event
from .standings import TIE_BREAK_DESCRIPTION, Match, compute_standings

type Cell = str | int | float


@dataclass
class Sheet:
    event: Event
    title: str
    headings: list[str]
    rows: list[list[Cell]]
    notes: list[str] = field(default_factory=list)
    tables_by_player: dict[str, Cell] = field(default_factory=dict)  # in alphabetical order

    @property
    def numeric_columns(self) -> list[bool]:
        return [not isinstance(cell, str) for cell in self.rows[0]] if self.rows else [False] * len(self.headings)

    def to_json(self) -> list[dict[str, Cell]]:
        keys = [heading.lower().replace(" %", "").replace(" ", "_") for heading in self.headings]
        return [dict(zip(keys, row, strict=True)) for row in self.rows]

    def to_text(self) -> str:
        from rich.cells import cell_len

        rows = [self.headings, *([_format_cell(cell) for cell in row] for row in self.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

        def pad_cell(text: str, width: int, is_numeric: bool) -> str:
            padding = " " * (width - cell_len(text))
            return padding + text if is_numeric else text + padding

        lines = ["  ".join(map(pad_cell, row, widths, self.numeric_columns, strict=True)).rstrip() for row in rows]
        notes = [f"\n{textwrap.fill(note, 80)}" for note in self.notes]
        return "\n".join([f"{self.event.name}: {self.title}", "", *lines, *notes])

    def write_csv(self, path: Path) -> None:
        buffer = io.StringIO()
        csv.writer(buffer).writerows([self.headings, *(map(_escape_csv_cell, row) for row in self.rows)])
        write_output(path, buffer.getvalue().encode("utf-8-sig"), ".csv")  # Excel reads UTF-8 only with a BOM

    def write_html(self, path: Path) -> None:
        from ..pages import write_page

        write_page(path, "sheet.html", sheet=self, format_cell=_format_cell)


def _format_cell(cell: Cell) -> str:
    return f"{cell:.1f}" if isinstance(cell, float) else str(cell)


def _escape_csv_cell(cell: Cell) -> Cell:
    """Prefix an apostrophe where a spreadsheet could read text as a formula (`=1+1`) or a date (`2-1`)."""
    return f"'{cell}" if isinstance(cell, str) and cell and not cell[0].isalpha() else cell


def build_standings_sheet(event: Event, matches: list[Match]) -> Sheet:
    rows: list[list[Cell]] = []
    for standing in compute_standings(event, matches):
        rates = standing.opponent_match_win_rate, standing.game_win_rate, standing.opponent_game_win_rate
        rows.append(
            [
                *(standing.rank, standing.name, standing.points, standing.won, standing.lost, standing.drawn),
                *(round(100 * float(rate), 2) for rate in rates),
                "dropped" if standing.dropped else "",
            ]
        )
    title = f"Standings after round {len(event.rounds)}" if event.rounds else "Players"
    if pending_count := sum(not match.score for match in matches):
        title = (
            f"Standings in round {len(event.rounds)}, with {pending_count} result{'s' * (pending_count > 1)} to come"
        )
    headings = ["Rank", "Player", "Points", "Won", "Lost", "Drawn", "OMW %", "GW %", "OGW %", "Status"]
    return Sheet(event, title, headings, rows, [TIE_BREAK_DESCRIPTION])


def build_pairings_sheet(event: Event, round_number: int, matches: list[Match]) -> Sheet:
    matches = [match for match in matches if match.round_number == round_number]
    rows: list[list[Cell]] = [[match.table_number, match.p1, match.p2, str(match.score or "")] for match in matches]
    tables: dict[str, Cell] = {name: match.table_number for match in matches for name in (match.p1, match.p2)}
    if bye := event.rounds[round_number - 1].bye:
        rows.append(["", bye, "", "bye"])
        tables[bye] = "bye"
    return Sheet(
        event,
        f"Round {round_number}",
        ["Table", "Player", "Opponent", "Result"],
        rows,
        tables_by_player={name: tables[name] for name in sorted(tables, key=str.casefold)},
    )
