"""Discovery of devices' serial ports."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer
lazy from platformdirs import user_data_path

from ..errors import InputError
from ..files import write_atomically

SIMULATOR_PORT_NAME = "sim"

PortsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--port",
        metavar="PORT",
        help="A serial port, or `sim` for the running simulator. Repeatable. Default: every attached device.",
    ),
]


@dataclass(frozen=True)
class Port:
    name: str
    url: str
    drive: Path | None = None  # set for the simulator, whose drive is a directory, and by --drive
    uid: str = ""  # the USB serial number; empty if the port is not a CircuitPython board's


def get_data_directory() -> Path:
    """Return the directory for backups and the state of unfinished commands."""
    return Path(os.environ.get("PROCTOR_HOME") or user_data_path("proctor", appauthor=False))


def _get_simulator_file() -> Path:
    return get_data_directory() / "simulator.json"


def register_simulator(url: str, drive: Path) -> None:
    write_atomically(_get_simulator_file(), json.dumps([url, str(drive)]).encode())


def unregister_simulator() -> None:
    _get_simulator_file().unlink(missing_ok=True)


def find_ports(names: Sequence[str | Port] | None) -> list[Port]:
    """Resolve the values of --port, or without any, list the data port of every attached board."""
    if names:
        return [name if isinstance(name, Port) else _resolve_name(name) for name in dict.fromkeys(names)]
    return _list_board_ports(is_console=False)


def relocate_port(port: Port) -> Port | None:
    """Return `port` with its board's current data port as the URL, or None if the board has none now.

    In drive mode the console is the board's first serial port, so it takes the name that the data port had.
    """
    if not port.uid:
        return port
    urls = [candidate.url for candidate in _list_board_ports(is_console=False) if candidate.uid == port.uid]
    return replace(port, url=urls[0]) if urls else None


def _resolve_name(name: str) -> Port:
    if name == SIMULATOR_PORT_NAME:
        return _read_simulator_port()
    if "://" not in name:
        for candidate in _list_board_ports(is_console=False) + _list_board_ports(is_console=True):
            if os.path.realpath(candidate.url) == os.path.realpath(name):
                if port := relocate_port(Port(name, name, uid=candidate.uid)):
                    return port
                raise InputError(f"{name} is the console of a board that has no data port. Flash it without --port")
    return Port(name, name)


def _read_simulator_port() -> Port:
    from pydantic import TypeAdapter

    path = _get_simulator_file()
    try:
        url, drive = TypeAdapter(tuple[str, Path]).validate_json(path.read_bytes())
    except FileNotFoundError:
        raise InputError("the simulator is not running. Start `proctor sim` in another terminal") from None
    except ValueError as error:
        raise InputError(f"{path} is corrupt. Restart `proctor sim`") from error
    return Port("the simulator", url, drive)


def _list_board_ports(is_console: bool) -> list[Port]:
    from adafruit_board_toolkit.circuitpython_serial import data_comports, repl_comports

    port_infos = sorted(repl_comports() if is_console else data_comports(), key=lambda info: info.device)
    return [Port(info.device, info.device, uid=(info.serial_number or "").upper()) for info in port_infos]
