"""Parameters and deck checks that the `proctor event` commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...events.file import EventFile

if TYPE_CHECKING:
    from ...events.entries import Entries

EventPath = Annotated[Path, typer.Option("--event", metavar="FILE", help="The event file.")]
PlayerName = Annotated[str, typer.Argument(metavar="PLAYER", help="The player's name.")]


def open_entries(event_path: Path) -> Entries:
    from ...events.entries import Entries
    from ..cards import open_library

    return Entries(EventFile(event_path), open_library)


def exit_on_faults(faults_by_player: dict[str, list[str]]) -> None:
    """Print the faults of each illegal deck, and exit with status 1 if there are any."""
    for name, faults in faults_by_player.items():
        if faults:
            print(f"{name}'s deck is not legal:", *faults, sep="\n  ")
    if any(faults_by_player.values()):
        raise typer.Exit(1)
