"""Loads an event onto devices and unloads it, after pulling their games and additions."""

from collections.abc import Callable
from functools import partial

from proctor.storage.event_file import FILE_NAME

from ..cards import Library
from ..device import flashing, installer
from ..errors import InputError
from ..records.pulling import Puller, print_pull_results
from ..records.sources import DeviceSource
from ..usb.connection import Connection, require_ports
from ..usb.ports import Port
from .additions import merge_additions, save_foreign_additions
from .capacity import describe_capacity_error
from .device_file import encode_device_file
from .entries import Entries
from .file import EventFile

type DriveFiles = dict[str, bytes | None]  # None removes the file


def load_event(entries: Entries, port_names: list[str] | None) -> None:
    def build_files() -> tuple[Library | None, DriveFiles]:
        entries.file.reload()
        if capacity_error := describe_capacity_error(entries):
            raise InputError(capacity_error)
        if entries.event.cards:
            return entries.library, {FILE_NAME: encode_device_file(entries)}
        return None, {FILE_NAME: encode_device_file(entries), installer.CARD_FILE_NAME: None}

    _update_devices(entries.file, port_names, build_files)


def unload_event(file: EventFile, port_names: list[str] | None) -> None:
    _update_devices(file, port_names, lambda: (None, {FILE_NAME: None}))


def _update_devices(
    file: EventFile, port_names: list[str] | None, build_files: Callable[[], tuple[Library | None, DriveFiles]]
) -> None:
    """Pull from every device before `build_files`, so that each gets all additions. Skip any with a match in play."""
    puller = Puller(file.records_directory, partial(merge_additions, file))
    ports = require_ports(port_names)
    results = [puller.pull_from_port(port) for port in ports]
    print_pull_results([result for result in results if result.new or result.updated or result.notes])
    outcomes = [
        flashing.FlashOutcome("", error=result.error or f"{result.name} was left alone: a game or match is unfinished")
        for result in results
        if not result.is_idle
    ]
    if idle_ports := [port for port, result in zip(ports, results, strict=True) if result.is_idle]:
        outcomes += flashing.flash_devices(*build_files(), idle_ports)
    for port in idle_ports:
        for outcome in outcomes:
            if outcome.name == port.name and not outcome.error:
                outcome.notes += _clear_additions(file, port)
    flashing.print_outcomes(outcomes)


def _clear_additions(file: EventFile, port: Port) -> list[str]:
    """Delete the device's additions, after saving those of other events and merging new ones. Return messages."""
    with Connection(port) as device:
        notes = DeviceSource(device).read_additions()
        messages = merge_additions(file, notes)
        if messages:
            messages.append("That was added during the update. Run `proctor event load` again.")
        messages += save_foreign_additions(file, notes)
        device.ask("games.forget")
    return messages
