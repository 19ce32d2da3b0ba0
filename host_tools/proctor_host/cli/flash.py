"""`proctor flash`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..usb.ports import PortsOption
from .options import CardFiles, JsonFlag, print_json

app = typer.Typer(add_completion=False)


@app.command("flash")
def run_flash_command(
    drive: Annotated[Path | None, typer.Option(metavar="DIR", help="Flash only this CIRCUITPY drive.")] = None,
    cards: CardFiles = None,
    builtin_cards: Annotated[
        bool, typer.Option("--builtin-cards", help="Drop a card database that was loaded with --cards.")
    ] = False,
    port: PortsOption = None,
    mpy_cross: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Compile with CircuitPython's mpy-cross, for a quicker start.")
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Put firmware, libraries and cards on every attached device. Games and settings are kept."""
    from ..device import flashing
    from ..device.installer import CARD_FILE_NAME
    from .cards import open_library

    if cards and builtin_cards:
        raise InputError("--cards and --builtin-cards contradict each other")
    library = open_library(cards) if cards else None
    outcomes = flashing.flash_devices(library, {CARD_FILE_NAME: None} if builtin_cards else {}, port, drive, mpy_cross)
    if not json:
        flashing.print_outcomes(outcomes)
        return
    errors = "\n".join(outcome.error for outcome in outcomes if outcome.error)
    print_json({"devices": [asdict(outcome) for outcome in outcomes], "error": errors or None})
    raise typer.Exit(2 if errors else 0)
