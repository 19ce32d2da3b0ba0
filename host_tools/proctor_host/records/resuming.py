"""Copies a pulled game's journal entries to a spare device, which continues from exactly the same state."""

from copy import copy

from proctor.storage.game_record import NOTE_ENTRY
from proctor.storage.game_session import NOTE_ABANDONED

from ..device.terminal import show_progress
from ..usb.connection import Connection
from .saved_game import SavedGame

_MAX_BATCH_BYTES = 2000


def resume_game(game: SavedGame, device: Connection) -> None:
    header = copy(game.session.header)
    header.origin = game.id
    device.ask("games.begin", header.to_payload().decode())
    batches: list[list[str]] = [[]]
    for entry, payload in zip(game.entries, game.payloads[1:], strict=True):
        if (entry.kind, entry.subject) != (NOTE_ENTRY, NOTE_ABANDONED):
            if sum(map(len, batches[-1])) + len(payload) > _MAX_BATCH_BYTES:
                batches.append([])
            batches[-1].append(payload)
    with show_progress(device.port.name, len(batches)) as bar:
        for batch in batches:
            device.ask("games.add", batch)
            bar.advance()
    device.ask("games.finish")
