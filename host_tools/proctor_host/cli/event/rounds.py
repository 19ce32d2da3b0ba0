"""`proctor event pair`, `pairings`, `result` and `standings`."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from ...errors import InputError, escape_control_characters
from ...events.file import EventFile
from ...files import is_same_file, validate_output
from ..options import DEFAULT_EVENT_PATH, JsonFlag, print_json
from .common import EventPath, PlayerName
lazy from ...events import rounds
lazy from ...events.results import Results, load_results
lazy from ...events.sheets import Sheet, build_pairings_sheet, build_standings_sheet

app = typer.Typer()

RoundNumber = Annotated[int | None, typer.Option("--round", metavar="N", help="Default: the latest.")]
HtmlPath = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Also write a printable page.")]
CsvPath = Annotated[Path | None, typer.Option("--csv", metavar="FILE", help="Also write a spreadsheet.")]


@dataclass
class _SheetOutput:
    """Validates both paths on creation, so that a refused command has changed nothing."""

    html_path: Path | None
    csv_path: Path | None
    as_json: bool

    def __post_init__(self) -> None:
        if self.html_path:
            validate_output(self.html_path, ".html")
        if self.csv_path:
            validate_output(self.csv_path, ".csv")
        if self.html_path and self.csv_path and is_same_file(self.html_path, self.csv_path):
            raise InputError(f"--html and --csv both name {self.csv_path}")

    def write_sheet(self, sheet: Sheet, results: Results) -> None:
        if self.html_path:
            sheet.write_html(self.html_path)
        if self.csv_path:
            sheet.write_csv(self.csv_path)
        if self.as_json:
            print_json(sheet.to_json())
        else:
            print(sheet.to_text())
        for warning in results.list_warnings():
            print(escape_control_characters(warning), file=sys.stderr)

    def write_pairings(self, file: EventFile, round_number: int | None) -> None:
        results, round_number = load_results(file), rounds.resolve_round_number(file.event, round_number)
        self.write_sheet(build_pairings_sheet(file.event, round_number, results.matches), results)


@app.command("pair")
def pair_round(
    replace_latest: Annotated[
        bool, typer.Option("--again", help="Replace the latest round, if play has not begun.")
    ] = False,
    html_path: HtmlPath = None,
    csv_path: CsvPath = None,
    as_json: JsonFlag = False,
    event_path: EventPath = DEFAULT_EVENT_PATH,
) -> None:
    """Pair the next Swiss round."""
    file = EventFile(event_path)
    output = _SheetOutput(html_path, csv_path, as_json)
    rounds.pair_round(file, replace_latest)
    output.write_pairings(file, None)


@app.command("pairings")
def show_pairings(
    round_number: RoundNumber = None,
    html_path: HtmlPath = None,
    csv_path: CsvPath = None,
    as_json: JsonFlag = False,
    event_path: EventPath = DEFAULT_EVENT_PATH,
) -> None:
    """Show a round's tables, with the results so far."""
    file = EventFile(event_path)
    _SheetOutput(html_path, csv_path, as_json).write_pairings(file, round_number)


@app.command("result")
def enter_result(
    name: PlayerName,
    score: Annotated[str, typer.Argument(help='That player\'s games won and lost ("2-1"), "draw" or "both lose".')],
    round_number: RoundNumber = None,
    event_path: EventPath = DEFAULT_EVENT_PATH,
) -> None:
    """Type in a match's result. It overrides any record."""
    match = rounds.enter_result(EventFile(event_path), name, score, round_number)
    warning = f" ({match.warning})" if match.warning else ""
    print(f"Round {match.round_number}, table {match.table_number}: {match.p1} v {match.p2}, {match.score}{warning}.")


@app.command("standings")
def show_standings(
    html_path: HtmlPath = None,
    csv_path: CsvPath = None,
    as_json: JsonFlag = False,
    event_path: EventPath = DEFAULT_EVENT_PATH,
) -> None:
    """Rank the players, from the pulled records and the results typed in."""
    file = EventFile(event_path)
    results = load_results(file)
    _SheetOutput(html_path, csv_path, as_json).write_sheet(build_standings_sheet(file.event, results.matches), results)
