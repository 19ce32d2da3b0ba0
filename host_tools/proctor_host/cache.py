"""A disk cache for slow results, keyed by a hash of their inputs and of this program's source."""

import hashlib
import marshal
import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, cast

lazy from platformdirs import user_cache_path

import proctor

from .errors import InputError
from .files import write_atomically
from .paths import CARDS_DIRECTORY

if TYPE_CHECKING:
    from marshal import _Marshallable

_MAX_ENTRIES = 16
_ENTRY_SUFFIX = ".kept"
_SOURCE_SUFFIXES = (".py", ".lark", ".json")
_PARSING_LIBRARIES = ("anyascii", "chardet", "python_calamine")  # their versions affect cached results


def get_cache_directory() -> Path:
    home = os.environ.get("PROCTOR_HOME")
    return Path(home, "cache") if home else user_cache_path("proctor", appauthor=False)


def compute_key(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in (_hash_program(), *parts))).hexdigest()


@cache
def _hash_program() -> bytes:
    paths = [*Path(proctor.__file__).parent.rglob("*.py"), *CARDS_DIRECTORY.glob("*.csv")]
    paths += [path for path in Path(__file__).parent.rglob("*") if path.suffix in _SOURCE_SUFFIXES]
    specs = map(find_spec, _PARSING_LIBRARIES)
    library_mtimes = [os.stat(spec.origin).st_mtime_ns for spec in specs if spec and spec.origin]
    sources = [path.read_bytes() for path in sorted(paths)]
    return hashlib.sha256(b"\0".join([f"{sys.version} {library_mtimes}".encode(), *sources])).digest()


def _get_entry_path(name: str) -> Path:
    return get_cache_directory() / f"{name}{_ENTRY_SUFFIX}"


def load_entry(name: str) -> object:
    """Return None for a missing or corrupt entry. Unlike pickle, marshal executes no code."""
    try:
        return marshal.loads(zlib.decompress(_get_entry_path(name).read_bytes()))
    except OSError, zlib.error:
        return None


def store_entry(name: str, value: _Marshallable) -> None:
    with suppress(OSError, InputError):  # the cache is optional
        write_atomically(_get_entry_path(name), zlib.compress(marshal.dumps(value), 0))  # zlib adds a checksum
        for stale_path in sorted(get_cache_directory().glob(f"*{_ENTRY_SUFFIX}"), key=os.path.getmtime)[:-_MAX_ENTRIES]:
            stale_path.unlink()


def get_or_compute[T: _Marshallable](name: str, compute: Callable[[], T]) -> T:
    value = cast("T | None", load_entry(name))
    if value is None:
        value = compute()
        store_entry(name, value)
    return value
