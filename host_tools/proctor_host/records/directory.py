"""A directory of pulled records. Each game is stored once, even if its file is renamed or moved within it."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import count
from pathlib import Path

from ..errors import InputError
from ..files import MIB, lock_file, read_bytes, read_text, write_atomically
from .info import GameVersion
lazy from .notation import parse_record
lazy from .saved_game import SavedGame, list_actions

RECORD_SIZE_LIMIT = 4 * MIB
# Only a complete line counts: in a truncated file, "Player 12" could read as "Player 1".
_INFO_PATTERN = re.compile(r"\ninfo (\S+) +([^\n]*)(?=\n)")
_ACTION_PATTERN = re.compile(r"^(?!rules |info )[ \t]*[^\s#]", re.MULTILINE)


class StoreStatus(Enum):
    NEW = auto()
    UPDATED = auto()
    UNCHANGED = auto()


@dataclass(frozen=True)
class RecordFile:
    """A record's `info` lines, read without parsing its actions."""

    path: Path
    info: dict[str, str] = field(default_factory=dict)
    read_error: str = ""

    @classmethod
    def read_info(cls, path: Path) -> RecordFile:
        try:
            text = _read_record_text(path)
        except InputError as error:
            return cls(path, read_error=str(error))
        info = {subject: value.strip() for subject, value in _INFO_PATTERN.findall("\n" + text)}
        if "match" not in info and not _ACTION_PATTERN.search(_drop_incomplete_line(text)):
            return cls(path, info, f"{path} is empty or truncated: it has no action. `proctor pull` fetches it again")
        return cls(path, info)

    def get_info(self, subject: str) -> str:
        return self.info.get(subject, "")

    @property
    def version(self) -> GameVersion:
        match = re.match(r"([0-9]{1,9}) +([0-9]{1,9})", self.get_info("saved"))
        return GameVersion(int(match[1]), int(match[2])) if match else GameVersion()


def _read_record_text(path: Path) -> str:
    return read_text(path, RECORD_SIZE_LIMIT).replace("\r\n", "\n").replace("\r", "\n")


def _drop_incomplete_line(text: str) -> str:
    return text[: text.rfind("\n") + 1]


def list_game_files(directory: Path) -> list[Path]:
    return sorted(
        path for path in directory.rglob("*.game", case_sensitive=False) if path.name[0] != "." and path.is_file()
    )


class RecordDirectory:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._records_by_stat: dict[tuple[Path, int, int], RecordFile] = {}
        self._scan_files()

    @property
    def records(self) -> list[RecordFile]:
        return list(self._records_by_stat.values())

    def _scan_files(self) -> None:
        """Read only the files whose size or modification time has changed."""
        keys = [(path, (status := path.stat()).st_size, status.st_mtime_ns) for path in list_game_files(self.path)]
        self._records_by_stat = {key: self._records_by_stat.get(key) or RecordFile.read_info(key[0]) for key in keys}

    def find_copies(self, game_id: str) -> list[RecordFile]:
        return [record for record in self.records if record.get_info("game") == game_id]

    def store_game(self, game: SavedGame) -> tuple[Path, StoreStatus]:
        """Store `game` unless an intact file already holds it, and return that file's path.

        A file is replaced only if it is a truncated or earlier copy of `game`. A divergent copy gets its own file.
        """
        with lock_file(self.path / "records"):
            self._scan_files()
            statuses = {
                record.path: _compare_copy(record, game)
                for record in self.records
                if record.get_info("game") == game.id or not record.get_info("game")
            }
            for path, status in statuses.items():
                if status is StoreStatus.UNCHANGED:
                    return path, status
            outdated_paths = [path for path, status in statuses.items() if status is StoreStatus.UPDATED]
            path = outdated_paths[-1] if outdated_paths else self._find_unused_path(game.file_stem)
            write_atomically(path, game.text.encode())
            return path, StoreStatus.UPDATED if outdated_paths else StoreStatus.NEW

    def _find_unused_path(self, stem: str) -> Path:
        paths = (self.path / (f"{stem}.game" if number == 1 else f"{stem}-copy{number}.game") for number in count(1))
        return next(path for path in paths if not path.exists())


def _compare_copy(record: RecordFile, game: SavedGame) -> StoreStatus:
    """Return UNCHANGED if the file holds `game`, UPDATED if `game` supersedes it, or NEW if neither holds."""
    with suppress(InputError):
        if _is_truncated_copy(record, game):
            return StoreStatus.UPDATED
        if not record.get_info("game"):
            return StoreStatus.NEW
        text = _read_record_text(record.path)
        if record.get_info("saved") == game.stamp:
            parse_record(text)  # an edited record is kept in place of the game, but a corrupt one is not
            return StoreStatus.UNCHANGED
        complete_lines = _drop_incomplete_line(text)  # another version's file may be truncated too
        old_actions = list_actions(parse_record(complete_lines)) if _ACTION_PATTERN.search(complete_lines) else []
        new_actions = list_actions(parse_record(game.text))
        if record.version > game.version and old_actions[: len(new_actions)] == new_actions:
            return StoreStatus.UNCHANGED
        if record.version < game.version and new_actions[: len(old_actions)] == old_actions:
            return StoreStatus.UPDATED
    return StoreStatus.NEW


def _is_truncated_copy(record: RecordFile, game: SavedGame) -> bool:
    """A file cut before its `info game` line is recognised by its name."""
    if not record.get_info("game") and record.path.stem != game.file_stem:
        return False
    actual, expected = read_bytes(record.path, RECORD_SIZE_LIMIT).replace(b"\r\n", b"\n"), game.text.encode()
    return actual != expected and expected.startswith(actual.rstrip(b"\0"))  # a crash can leave a zero-filled tail
