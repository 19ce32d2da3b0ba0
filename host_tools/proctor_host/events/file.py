"""An event on disk: event.toml and its sticker registry. Every change goes through `EventFile`'s transactions."""

import os
from collections.abc import Iterator, Mapping, MutableMapping, MutableSequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ..errors import InputError
from ..files import lock_file, protect_inputs, write_atomically
from .model import Player
from .parsing import parse_event, read_toml_text
from .stickers import StickerRegistry

if TYPE_CHECKING:
    from tomlkit import TOMLDocument

type TomlTable = MutableMapping[str, object]

_TEMPLATE = """\
# A Proctor event. Edit it freely, then run `proctor event check`. Paths are relative to this file.
format = 1
id = "" # ties the devices' games to this event; a new event needs a new one
name = ""
rules = "basic" # basic, classic or standard
cards = [] # card databases, besides the built-in cards
limits = "" # a ban and limit list
round_minutes = 30
games_per_match = 1
at_time = "rewards" # who wins an unfinished game: "rewards" (most rewards, else a draw) or "draw"
extra_turns = 2 # played after the turn in which time runs out
records = "games" # where `proctor pull` puts the games
"""


class EventFile:
    """A snapshot of an event, with the two transactions that change it.

    A transaction takes the event's lock, refreshes `event` and `stickers` from disk, and replaces one file atomically
    unless its block raises. So look players and rounds up inside the block, and never wait for a device or a user
    there. Transactions do not nest. Each thread needs its own instance.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stickers_path = path.parent / f"{path.stem}.stickers.json"
        self._text: str | None = None
        self.reload()

    @classmethod
    def create(cls, path: Path, settings: Mapping[str, object], players: list[tuple[str, Path]]) -> EventFile:
        """Write a new event. `players` holds (name, deck list path) pairs."""
        import tomlkit

        document = tomlkit.parse(_TEMPLATE)
        document.update(settings, id=os.urandom(4).hex())
        for name, deck_path in players:
            add_entry(document, "players", name=name, deck=make_relative_path(deck_path, path))
        text = document.as_string()
        parse_event(text, path)
        with lock_file(path):
            if path.exists():
                raise InputError(f"{path} exists already. Use another directory, or name a new file with --event")
            write_atomically(path, text.encode())
        return cls(path)

    def reload(self) -> None:
        """Refresh the snapshot. Reading needs no lock, because files are replaced atomically."""
        if not self.path.exists():
            raise InputError(f"there is no {self.path}. Start one with `proctor event new`, or name it with --event")
        text = read_toml_text(self.path)
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._load_text(text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " "))

    def _load_text(self, text: str) -> None:
        if text != self._text:
            self.event, self._text = parse_event(text, self.path), text
        vars(self).pop("stickers", None)
        input_names = [*self.event.cards, self.event.limits, *(player.deck for player in self.event.players)]
        protect_inputs([self._stickers_path, *map(self.resolve_path, filter(None, input_names))])

    @cached_property
    def stickers(self) -> StickerRegistry:
        return StickerRegistry(self._stickers_path, self.event)

    @property
    def records_directory(self) -> Path:
        return self.resolve_path(self.event.records)

    def resolve_path(self, path_text: str) -> Path:
        """Resolve a path setting against the event file's directory."""
        return self.path.parent / os.path.expanduser(path_text.replace("\\", "/"))

    @contextmanager
    def edit_document(self) -> Iterator[TOMLDocument]:
        """Transaction on event.toml. The document keeps comments and layout, and is validated before it is saved."""
        import tomlkit

        with lock_file(self.path):
            self.reload()
            try:
                document = tomlkit.parse(self._text or "")
            except tomlkit.exceptions.TOMLKitError as error:
                raise InputError(f"{self.path} cannot be edited: {error}") from None
            yield document
            if (text := document.as_string()) != self._text:
                self._load_text(text)
                write_atomically(self.path, text.replace("\n", self._newline).encode())

    @contextmanager
    def edit_stickers(self) -> Iterator[StickerRegistry]:
        """Transaction on the sticker registry."""
        with lock_file(self.path):
            self.reload()
            yield self.stickers
            self.stickers.write_file()

    def get_player_entry(self, document: TomlTable, player: Player) -> TomlTable:
        return get_entries(document, "players")[self.event.players.index(player)]


def make_relative_path(path: Path, event_path: Path) -> str:
    """Return `path` relative to the event file where possible, so that the event's directory can be moved."""
    path, directory = path.resolve(), event_path.parent.resolve()
    return (Path(os.path.relpath(path, directory)) if path.drive == directory.drive else path).as_posix()


def get_entries(table: TomlTable, key: str) -> MutableSequence[TomlTable]:
    """Return the array of tables at `key`. The document has passed validation, so it has that shape."""
    return cast("MutableSequence[TomlTable]", table[key])


def add_entry(document: TomlTable, key: str, **values: object) -> None:
    """Append a table to the array at `key`, in the style (inline or `[[key]]`) that the array already uses."""
    import tomlkit

    if not document.get(key):
        document.pop(key, None)
        document[key] = tomlkit.aot()
    entries = get_entries(document, key)
    is_inline = not isinstance(entries, tomlkit.items.AoT)
    entry = tomlkit.inline_table() if is_inline else tomlkit.table()
    if not is_inline:
        entry.trivia.indent = "\n"
    entry.update(values)
    entries.append(entry)
