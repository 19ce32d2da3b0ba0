"""The library that commands use: it caches a large database's parsed and compiled forms, and displays progress."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import cast, override

from .. import cache
from ..errors import escape_control_characters
from ..files import read_bytes
from .definition import AlternateName, CardDefinition, RejectedEntry
from .library import LARGE_CARD_COUNT, Library
from .scripts import CompiledScript
from .sources import MAX_FILE_BYTES

type _Rows = list[tuple[object, ...]]
type _CachedDefinitions = tuple[_Rows, _Rows, _Rows, dict[str, None]]


def _compute_cache_key(paths: list[Path]) -> str:
    """Return "" if a path is a pipe, which can be read only once. Paths are hashed because reports quote them."""
    if not paths or not all(path.is_file() for path in paths):
        return ""
    return cache.compute_key(*(part for path in paths for part in (bytes(path), read_bytes(path, MAX_FILE_BYTES))))


class CachedLibrary(Library):
    def __init__(self, paths: list[Path]) -> None:
        super().__init__()
        self._cache_key = _compute_cache_key(paths)
        if self._cache_key and (cached := cache.load_entry(self._cache_key + "-definitions")):
            definitions, rejected_entries, alternate_names, self.imported_ids = cast("_CachedDefinitions", cached)
            self.definitions = {definition.id: definition for definition in map(CardDefinition._make, definitions)}
            self.rejected_entries = list(map(RejectedEntry._make, rejected_entries))
            self.alternate_names = list(map(AlternateName._make, alternate_names))
            return
        self.load_files(paths)
        # The key is computed again, because a file may have changed while it was parsed.
        if len(self) <= LARGE_CARD_COUNT or self._cache_key != _compute_cache_key(paths):
            self._cache_key = ""
        if self._cache_key:
            tables = (self.definitions.values(), self.rejected_entries, self.alternate_names)
            cache.store_entry(
                self._cache_key + "-definitions", [*([*map(tuple, rows)] for rows in tables), self.imported_ids]
            )

    def precompile_scripts(self, definitions: Sequence[CardDefinition]) -> None:
        """Compile every script through the cache, if `definitions` are too many to compile on demand."""
        if len(definitions) > LARGE_CARD_COUNT:
            key = self._cache_key
            scripts = cache.get_or_compute(key + "-scripts", self._compile_scripts) if key else self._compile_scripts()
            self._scripts = dict(zip(self.definitions, map(CompiledScript._make, scripts), strict=True))

    @override
    def build_card_file(self) -> bytes:
        key = self._cache_key
        return cache.get_or_compute(key + "-card-file", self._encode_card_file) if key else self._encode_card_file()

    def _encode_card_file(self) -> bytes:
        self.precompile_scripts(list(self))
        return super().build_card_file()

    def _compile_scripts(self) -> _Rows:
        card_ids = self._track_progress(self.definitions, "Reading card text", is_slow=True)
        return [tuple(self.get_script(card_id)) for card_id in card_ids]

    @override
    def _track_progress[T](self, items: Iterable[T], description: str, is_slow: bool) -> Iterable[T]:
        if not (is_slow and sys.stderr.isatty()):
            return items
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import track

        return track(
            items, escape(escape_control_characters(description)), console=Console(stderr=True), transient=True
        )
