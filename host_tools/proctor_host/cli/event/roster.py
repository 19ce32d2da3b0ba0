"""`proctor event new`, `add`, `rename`, `drop` and `check`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ...errors import InputError
from ...events import roster
from ...events.file import EventFile, make_relative_path
from ..options import DEFAULT_EVENT_PATH, CardFiles, JsonFlag, RuleSet, RulesOption, print_json
from .common import EventPath, PlayerName, exit_on_faults, open_entries

app = typer.Typer()


class TimeoutRule(StrEnum):
    rewards = "rewards"
    draw = "draw"


def _require_files(*paths: Path | None) -> None:
    for path in paths:
        if path and not path.is_file():
            raise InputError(f"{path} is not a file")


@app.command("new")
def create_event(
    deck_paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[LIST]...", help="Deck lists, each named after its player.")
    ] = None,
    name: Annotated[str, typer.Option(help="The event's name.")] = "Club night",
    rules: RulesOption = RuleSet.basic,
    card_paths: CardFiles = None,
    limits_path: Annotated[Path | None, typer.Option("--limits", metavar="FILE", help="A ban and limit list.")] = None,
    minutes: Annotated[int, typer.Option(min=1, max=600, help="The length of a round.")] = 30,
    games: Annotated[int, typer.Option(min=1, max=9, help="The most games in a match.")] = 1,
    at_time: Annotated[
        TimeoutRule, typer.Option(help="What decides a game that is unfinished at time.")
    ] = TimeoutRule.rewards,
    event_path: EventPath = DEFAULT_EVENT_PATH,
) -> None:
    """Write a new event file."""
    _require_files(*(deck_paths or ()), *(card_paths or ()), limits_path)
    settings = {
        "name": name,
        "rules": rules.value,
        "cards": [make_relative_path(path, event_path) for path in card_paths or ()],
        "limits": make_relative_path(limits_path, event_path) if limits_path else "",
        "round_minutes": minutes,
        "games_per_match": games,
        "at_time": at_time.value,
    }
    players = [(path.stem.replace("_", " "), path) for path in deck_paths or ()]
    EventFile.create(event_path, settings, players)
    print(f"Wrote {event_path} with {len(players)} players. Read it over, then run `proctor event check`.")


@app.command("add")
def add_player(
    name: PlayerName,
    deck_path: Annotated[Path | None, typer.Argument(metavar="[LIST]", help="Their deck list.")] = None,
    event_path: EventPath = DEFAULT_EVENT_PATH,
) -> None:
    """Add a player, give one a deck list, or bring back one who dropped."""
    _require_files(deck_path)
    entries = open_entries(event_path)
    roster.add_player(entries.file, name, deck_path)
    player = entries.event.get_player(name)
    print(f"{player.name} is in the event.")
    exit_on_faults({player.name: entries.list_faults(player)})


@app.command("rename")
def rename_player(
    name: PlayerName,
    new_name: Annotated[str, typer.Argument(metavar="NAME")],
    event_path: EventPath = DEFAULT_EVENT_PATH,
) -> None:
    """Rename a player, such as a latecomer whom a device named. Their games and stickers follow."""
    file = EventFile(event_path)
    roster.rename_player(file, name, new_name)
    print(f"Renamed to {file.event.get_player(new_name).name}. `proctor event load` tells the devices.")


@app.command("drop")
def drop_player(name: PlayerName, event_path: EventPath = DEFAULT_EVENT_PATH) -> None:
    """Leave a player out of later rounds. Their results stand."""
    file = EventFile(event_path)
    roster.drop_player(file, name)
    print(f"{file.event.get_player(name).name} has dropped.")


@app.command("check")
def check_event(event_path: EventPath = DEFAULT_EVENT_PATH, as_json: JsonFlag = False) -> None:
    """Check the file, every deck list and that the event fits on a device, and say what is left to do."""
    from ...events.capacity import describe_capacity_error

    entries = open_entries(event_path)
    event, players = entries.event, entries.event.active_players
    faults = {player.name: entries.list_faults(player) for player in players}
    tasks = [f"{player.name}: {task}" for player in players if (task := entries.describe_missing_setup(player))]
    if not event.referees:
        tasks.append("No referee has a badge")
    capacity_error = describe_capacity_error(entries)
    has_faults = any(faults.values())
    if as_json:
        report = {"legal": not has_faults, "faults": faults, "to_do": tasks, "fits": not capacity_error}
        print_json(report | ({"error": capacity_error} if capacity_error else {}))
    else:
        legal_count = sum(bool(player.deck) and not faults[player.name] for player in players)
        print(f"{event.name}: {len(players)} players, {legal_count} with a legal {event.rules} deck.")
        if tasks:
            print("To do before play on devices:", *tasks, sep="\n  ")
    if capacity_error:
        print(f"proctor: {capacity_error}", file=sys.stderr)
    if not as_json:
        exit_on_faults(faults)
    raise typer.Exit(1 if has_faults else 2 if capacity_error else 0)
