"""`proctor replay`."""

import json
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Final

import typer
lazy from rich.console import Console
lazy from rich.progress import track

from proctor.engine import actions
from proctor.engine.model.rulesets import RULES_VERSION

from ..cards import Library
from ..cards.normalization import sanitize_line
from ..errors import InputError
from ..files import is_same_file, validate_output, write_output
from ..records.info import format_result
from ..records.notation import Record, read_record
from ..records.replay import Report, replay_record, report_replay
from .cards import open_library
from .options import CardFiles, JsonFlag, print_json
lazy from ..records.directory import list_game_files

app = typer.Typer(add_completion=False)

_ENDING_DESCRIPTIONS = {"rewards": "on rewards", "deck": "on an empty deck", "card": "by card text", "time": "at time"}
_COUNT_FIELDS: Final = ("rewards", "marker", "deck", "hand")
_PILE_FIELDS: Final = ("village", "injured", "chain", "chakra", "discard", "removed")


@dataclass
class _FileResult:
    """The result for one file of a directory: its `report`, or else the `error` that prevented one."""

    relative_path: str
    report: Report | None = None
    error: str = ""

    @property
    def exit_status(self) -> int:
        return int(not self.report["legal"]) if self.report else 2

    def to_json(self) -> dict[str, object]:
        return {"file": self.relative_path, **(self.report or {"error": self.error})}

    def format_line(self) -> str:
        if not self.report:
            return f"{self.relative_path}: can't be read: {self.error}"
        return " ".join([f"{self.relative_path}: {_format_summary(self.report)}", *_format_limits(self.report)])


@app.command("replay")
def replay_games(
    path: Annotated[Path, typer.Argument(metavar="GAME", help="A .game file, or a directory of them.")],
    on_device: Annotated[bool, typer.Option("--device", help="Play it as taps and presses on the simulator.")] = False,
    trace_path: Annotated[
        Path | None,
        typer.Option("--trace", metavar="FILE", help="With --device, save the inputs and screen checksums as JSON."),
    ] = None,
    html_path: Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Also write it as a page.")] = None,
    cards: CardFiles = None,
    as_json: JsonFlag = False,
) -> None:
    """Judge a game record, or a directory of them."""
    if trace_path and not on_device:
        raise InputError("--trace records the simulated device's inputs, so it requires --device")
    if trace_path and html_path and is_same_file(trace_path, html_path):
        raise InputError(f"--trace and --html both name {trace_path}")
    library = open_library(cards)
    if not path.is_dir():
        report = _replay_file(path, library, on_device, html_path, trace_path)
        if as_json:
            print_json(report)
        else:
            _print_report(report, library)
        raise typer.Exit(int(not report["legal"]))
    if html_path or trace_path:
        raise InputError(f"{'--html' if html_path else '--trace'} writes one game: name a .game file, not a directory")
    results = _replay_directory(path, library, on_device)
    if as_json:
        print_json([result.to_json() for result in results])
    else:
        print(*(result.format_line() for result in results), sep="\n")
    raise typer.Exit(max(result.exit_status for result in results))


def _replay_file(
    path: Path, library: Library, on_device: bool, html_path: Path | None = None, trace_path: Path | None = None
) -> Report:
    record = read_record(path)
    if trace_path:
        report = _replay_with_trace(record, library, trace_path)
    elif on_device:
        from ..simulator.driver import replay_on_device

        report = replay_on_device(record, library)
    else:
        report = report_replay(replay_record(record, library))
    recorded_results = record.get_info("result")
    if recorded_results and recorded_results[0] != format_result(report["winner"], report["ending"]):
        report["device_said"] = recorded_results[0]  # the cards, the rules or the record changed after the game
    versions = [int(text) for text in record.get_info("rules-version") if re.fullmatch(r"[0-9]{1,9}", text)]
    if versions and versions[0] < RULES_VERSION and (report["refused"] or "device_said" in report):
        report["older_rules"] = versions[0]
    if html_path:
        from ..records.timeline import write_game_page

        write_game_page(record, library, html_path)
    return report


def _replay_with_trace(record: Record, library: Library, trace_path: Path) -> Report:
    from ..simulator.driver import replay_on_device
    from ..simulator.tracing import TracingDevice

    validate_output(trace_path, ".json")
    if record.lines[0].action.verb != actions.FIRST:
        raise InputError(f"{record.name}: --trace requires a record that starts with `first`, not with a position")
    device = TracingDevice(library)
    report = replay_on_device(record, library, device)
    event_lines = ",\n".join(map(json.dumps, device.events))
    write_output(trace_path, f"[\n{event_lines}\n]\n".encode(), ".json")
    return report


def _track_progress(paths: list[Path]) -> Iterable[Path]:
    return track(paths, "Judging", console=Console(stderr=True), transient=True) if sys.stderr.isatty() else paths


def _replay_directory(directory: Path, library: Library, on_device: bool) -> list[_FileResult]:
    paths = list_game_files(directory)
    if not paths:
        raise InputError(f"{directory} holds no .game files")
    results = []
    for path in _track_progress(paths):
        result = _FileResult(str(path.relative_to(directory)))
        try:
            result.report = _replay_file(path, library, on_device)
        except (InputError, OSError) as error:
            result.error = str(error)
        results.append(result)
    return results


def _format_summary(report: Report) -> str:
    mismatch = f" The device had: {sanitize_line(report['device_said'])}." if "device_said" in report else ""
    if "older_rules" in report:
        mismatch += f" The game was played under older rules (version {report['older_rules']}), so its result stands."
    return _format_verdict(report) + mismatch


def _format_verdict(report: Report) -> str:
    if refused := report["refused"]:
        return f"line {refused['line']} is refused: {refused['reason']}."
    if not (ending := report["ending"]):
        return f"legal so far; it is {report['active']}'s turn."
    winner_text = f"{report['winner']} wins" if report["winner"] else "drawn"
    return f"legal; {winner_text} {_ENDING_DESCRIPTIONS.get(ending, f'by {ending}')}."


def _format_limits(report: Report) -> list[str]:
    return [f"Line {limit['line']} reached a limit: {limit['reason'].rstrip('.')}." for limit in report["limits"]]


def _print_report(report: Report, library: Library) -> None:
    def format_cards(card_ids: list[str]) -> str:
        return ", ".join(
            f"{card.name} {card_id}" if (card := library.get(card_id)) else card_id for card_id in card_ids
        )

    summary = _format_summary(report)
    print(summary[0].upper() + summary[1:], *_format_limits(report), sep="\n")
    for name, player in report["players"].items():
        print(f"\n{name}: " + ", ".join(f"{field} {player[field]}" for field in _COUNT_FIELDS))
        for field in _PILE_FIELDS:
            if player[field]:
                print(f"  {field:8} {format_cards(player[field])}")
    if report["unapplied"]:
        print(f"\nText not applied, except by the record's manual steps: {format_cards(report['unapplied'])}")
    if "taps" in report:
        print(f"\n{report['taps']} taps and {report['presses']} presses in {report['turns']} turns.")
