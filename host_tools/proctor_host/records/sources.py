"""The sources of a pull: a running device, or the journal file on its drive."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .. import journal_image
from ..device.drives import find_drives
from ..errors import InputError
from ..files import MIB, read_bytes
from ..usb.connection import Connection


class ListedGame(NamedTuple):
    number: int
    end_position: int
    is_protected: bool  # the device does not overwrite it until it is marked as pulled


@dataclass
class GameListing:
    journal_identity: int
    games: list[ListedGame]
    damage: str
    is_withholding: bool = False  # its game in progress is not listed
    is_busy: bool = False  # a game or match is unfinished


class DeviceSource:
    def __init__(self, device: Connection) -> None:
        self._device = device

    def list_games(self) -> GameListing:
        reply = self._device.ask("games.list")
        games = [ListedGame(*values) for values in reply["games"]]
        return GameListing(reply["identity"], games, reply["damage"], reply["withheld"], reply["busy"])

    def read_game(self, game_number: int) -> tuple[list[str], str]:
        """Return the game's journal payloads, and a description of any damage."""
        payloads: list[str] = []
        damage = ""
        while True:
            batch, batch_damage = self._device.ask("games.read", game_number, len(payloads))
            damage = batch_damage or damage
            if not batch:
                return payloads, damage
            payloads += batch

    def mark_pulled(self, game_number: int, entry_count: int) -> None:
        self._device.ask("games.pulled", game_number, entry_count)

    def read_additions(self) -> list[str]:
        notes: list[str] = []
        while note := self._device.ask("games.additions", len(notes)):
            notes.append(note)
        return notes


class DriveSource:
    """A device in mass storage mode. Its newest entries are in nvm, which only `device` can supply."""

    def __init__(self, drive: Path | None, device: Connection | None = None) -> None:
        if device and not drive:
            drive = device.port.drive or next((found.path for found in find_drives() if found.uid == device.uid), None)
        if not drive:
            raise InputError(
                "the device is in drive mode, but its drive is not mounted. Mount it, or name it with --drive"
            )
        image = read_bytes(drive / journal_image.FILE_NAME, 4 * MIB)
        self._journal = journal_image.open_image(image, *([bytes.fromhex(device.ask("device.nvm"))] if device else []))

    def _pop_damage(self) -> str:
        damage, self._journal.corruption_message = self._journal.corruption_message, ""
        return damage

    def list_games(self) -> GameListing:
        games = [ListedGame(game.number, game.end, is_protected=False) for game in self._journal.list_games()]
        return GameListing(self._journal.identity, games, self._pop_damage())

    def read_game(self, game_number: int) -> tuple[list[str], str]:
        return [payload.decode() for _, payload in self._journal.iterate_entries(game_number)], self._pop_damage()

    def read_additions(self) -> list[str]:
        return [note.decode() for note in self._journal.iterate_notes()]
