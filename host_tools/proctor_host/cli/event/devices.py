"""`proctor event register`, `badge`, `load`, `unload` and `resume`, which need a device."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ...errors import InputError
from ...events.file import EventFile
from ...events.model import to_device_name
from ...usb.ports import PortsOption
from ..options import DEFAULT_EVENT_PATH
from .common import EventPath, PlayerName, exit_on_faults, open_entries

if TYPE_CHECKING:
    from ...usb.connection import Connection

app = typer.Typer()


def _connect_single_device(port_names: list[str] | None) -> Connection:
    from ...usb.connection import Connection, require_ports

    ports = require_ports(port_names)
    if len(ports) > 1:
        raise InputError(f"this needs one device. Pick it with --port: {', '.join(port.name for port in ports)}")
    return Connection(ports[0])


@app.command("register")
def register_player(
    name: PlayerName,
    reset: Annotated[bool, typer.Option("--afresh", help="Forget the player's stickers first.")] = False,
    port: PortsOption = None,
    event_path: EventPath = DEFAULT_EVENT_PATH,
) -> None:
    """Register a player's stickers: tap through their cards in any order."""
    from ...events.registration import register_stickers

    entries = open_entries(event_path)
    player = entries.event.get_player(name)
    if not player.deck:
        raise InputError(f"{player.name} has no deck list. Give one with `proctor event add`")
    exit_on_faults({player.name: entries.list_faults(player)})
    with _connect_single_device(port) as device:
        register_stickers(entries, name, device, reset)
    print(f"All of {player.name}'s stickers are registered.")


@app.command("badge")
def register_referee(
    name: Annotated[str, typer.Argument(metavar="REFEREE", help="The name that goes on their rulings.")],
    port: PortsOption = None,
    event_path: EventPath = DEFAULT_EVENT_PATH,
) -> None:
    """Make a sticker a referee's badge."""
    from ...events.registration import register_badge

    file = EventFile(event_path)
    with _connect_single_device(port) as device:
        register_badge(file, name, device)
    print(f"{to_device_name(name)} has a badge.")


@app.command("load")
def load_devices(port: PortsOption = None, event_path: EventPath = DEFAULT_EVENT_PATH) -> None:
    """Put the event and its cards on every attached device, after pulling its games."""
    from ...events.loading import load_event

    entries = open_entries(event_path)
    if not entries.event.referees:
        raise InputError("no referee has a badge, so nobody could settle a stopped game. Run `proctor event badge`")
    exit_on_faults({player.name: entries.list_faults(player) for player in entries.event.active_players})
    load_event(entries, port)
    if names := [player.name for player in entries.event.active_players if entries.describe_missing_setup(player)]:
        print(f"Not yet registered, so unable to play on a device: {', '.join(names)}.")


@app.command("unload")
def unload_devices(port: PortsOption = None, event_path: EventPath = DEFAULT_EVENT_PATH) -> None:
    """Take the event off every attached device, after pulling its games."""
    from ...events.loading import unload_event

    unload_event(EventFile(event_path), port)


@app.command("resume")
def resume_on_device(
    record_path: Annotated[
        Path, typer.Argument(metavar="GAME", help="An unfinished game's file, from `proctor pull`.")
    ],
    port: PortsOption = None,
) -> None:
    """Continue a pulled game on a spare device. It needs no event."""
    from ...records.notation import read_record
    from ...records.resuming import resume_game
    from ...records.saved_game import extract_saved_game

    game = extract_saved_game(read_record(record_path))
    with _connect_single_device(port) as device:
        resume_game(game, device)
    print(f"The game goes on at {device.port.name}, in turn {game.session.game.turn}.")
