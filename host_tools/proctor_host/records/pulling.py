"""Pulls games from devices. A device may overwrite an event game only after it is durable on this computer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ..device.terminal import show_progress
from ..errors import InputError, escape_control_characters
from ..usb.connection import Connection, NoResponseError
from ..usb.ports import Port
from .directory import RecordDirectory, StoreStatus
from .pull_cache import PullCache
from .sources import DeviceSource, DriveSource, ListedGame
lazy from .saved_game import SavedGame

type Source = DeviceSource | DriveSource


@dataclass
class PullResult:
    """The result for one device. The field names are the keys of `proctor pull --json`."""

    name: str
    new: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    known: int = 0
    withheld: bool = False  # its game in progress was not listed
    busy: bool = False  # a game or match is unfinished
    notes: list[str] = field(default_factory=list)
    error: str = ""

    @property
    def is_idle(self) -> bool:
        """Whether the device has nothing in play and nothing left to pull."""
        return not (self.error or self.busy)


class Puller:
    """`merge_additions` receives the referees' additions from each device, and returns messages for the user."""

    def __init__(self, output_directory: Path, merge_additions: Callable[[list[str]], list[str]] | None = None) -> None:
        self._directory = RecordDirectory(output_directory)
        self._cache = PullCache(self._directory)
        self._merge_additions = merge_additions

    def pull_from_port(self, port: Port, drive: Path | None = None) -> PullResult:
        """Report a failure in the result, so that the other devices are still pulled."""
        result = PullResult(port.name)
        try:
            with Connection(port) as device:
                source = DriveSource(drive, device) if device.status["drive_mode"] else DeviceSource(device)
                self._pull_games(source, result)
        except InputError as error:
            result.error = str(error)
        return result

    def pull_from_drive(self, drive: Path) -> PullResult:
        result = PullResult(
            str(drive), notes=["The drive alone may lack the last game's newest steps. Add --port to get them."]
        )
        self._pull_games(DriveSource(drive), result)
        return result

    def _pull_games(self, source: Source, result: PullResult) -> None:
        listing = source.list_games()
        result.withheld, result.busy = listing.is_withholding, listing.is_busy
        result.notes += filter(None, [listing.damage])
        errors = []
        with show_progress(result.name, len(listing.games)) as bar:
            for game in listing.games:
                try:
                    entry_count = self._pull_game(source, game, f"{listing.journal_identity:08x}-{game.number}", result)
                    if game.is_protected and isinstance(source, DeviceSource):
                        source.mark_pulled(game.number, entry_count)
                except NoResponseError:
                    raise
                except InputError as error:
                    errors.append(str(error))
                bar.advance()
        self._cache.save_entries()
        if self._merge_additions and not result.withheld:
            result.notes += self._merge_additions(source.read_additions())
        result.error = "\n".join(errors)

    def _pull_game(self, source: Source, listed: ListedGame, copy_id: str, result: PullResult) -> int:
        """Return the number of the game's journal entries that are now stored."""
        entry_count = self._cache.get_stored_entry_count(copy_id, listed.end_position)
        if entry_count is not None:
            result.known += 1
            return entry_count
        payloads, damage = source.read_game(listed.number)
        game = SavedGame(copy_id, payloads, damage) if payloads else None
        if not (game and game.session.action_count):  # it has no action, so there is nothing to store
            result.notes += filter(None, [damage])
            return len(payloads)
        path, status = self._directory.store_game(game)
        self._cache.add_game(copy_id, listed.end_position, game, path)
        if status is StoreStatus.UNCHANGED:
            result.known += 1
        else:
            (result.new if status is StoreStatus.NEW else result.updated).append(str(path))
            result.notes += filter(None, [game.damage])
        return len(payloads)


def print_pull_results(results: list[PullResult]) -> None:
    for result in results:
        if result.new or result.updated or result.known or not result.error:
            print(f"{result.name}: {len(result.new)} new, {len(result.updated)} updated, {result.known} already here.")
        for line in result.new + result.updated + result.notes:
            print(f"  {escape_control_characters(line)}")
        if result.withheld:
            print("  Its game in progress stays hidden. To pull that too, tap a referee's badge and pick USB access.")
