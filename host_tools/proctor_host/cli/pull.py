"""`proctor pull`."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..usb.ports import PortsOption
from .options import DEFAULT_EVENT_PATH, JsonFlag, print_json

app = typer.Typer(add_completion=False)


@app.command("pull")
def pull_games(
    output_directory: Annotated[
        Path | None, typer.Argument(metavar="[DIR]", help="Default: the event's records directory, or games.")
    ] = None,
    event_path: Annotated[
        Path | None,
        typer.Option("--event", metavar="FILE", help="The event that latecomers join. Default: event.toml."),
    ] = None,
    port: PortsOption = None,
    drive: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The drive of a device that was switched on with A held.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Fetch the games of every attached device as .game files. Running it again is harmless."""
    from ..records.pulling import Puller, print_pull_results
    from ..usb.connection import require_ports

    merge = None
    if event_path or DEFAULT_EVENT_PATH.exists():
        from ..events.additions import merge_additions
        from ..events.file import EventFile

        file = EventFile(event_path or DEFAULT_EVENT_PATH)
        output_directory = output_directory or file.records_directory
        merge = partial(merge_additions, file)
    if drive and port and len(port) > 1:
        raise InputError("--drive names one device's drive, so give one --port with it")
    puller = Puller(output_directory or Path("games"), merge)
    if drive and not port:
        results = [puller.pull_from_drive(drive)]
    else:
        results = [puller.pull_from_port(device_port, drive) for device_port in require_ports(port)]
    errors = "\n".join(result.error for result in results if result.error)
    if as_json:
        print_json({"devices": [asdict(result) for result in results], "error": errors or None})
        raise typer.Exit(2 if errors else 0)
    print_pull_results(results)
    if errors:
        raise InputError(errors)
