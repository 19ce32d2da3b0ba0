"""File I/O for every command: bounded reads, atomic writes, locks, and protection of a command's inputs."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from .errors import InputError

MIB = 1 << 20
LOCK_TIMEOUT_SECONDS = 30
# Without "ascii", chardet scores an ASCII file against every candidate's models, which takes about 0.1 s.
_TEXT_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")

_input_paths: ContextVar[set[Path] | None] = ContextVar("input_paths", default=None)


@contextmanager
def track_inputs() -> Iterator[None]:
    """Delimit one command. Within it, `write_output` refuses every file that was read or passed to `protect_inputs`."""
    with _input_paths.set(set()):
        yield


def protect_inputs(paths: Iterable[Path]) -> None:
    """Register files that the command depends on but does not read through this module."""
    if (input_paths := _input_paths.get()) is not None:
        input_paths.update(paths)


def read_bytes(path: Path, limit: int) -> bytes:
    """Return the file's content, or raise InputError if it exceeds `limit` bytes."""
    protect_inputs([path])
    with path.open("rb") as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{path} is larger than the {limit // MIB} MiB limit for this kind of file")
    return data


def read_text(path: Path, limit: int) -> str:
    """Return the content of a UTF-8, UTF-16 or Windows-1252 file of at most `limit` bytes."""
    import chardet

    data = read_bytes(path, limit)
    if encoding := chardet.detect(data, include_encodings=_TEXT_ENCODINGS, max_bytes=limit)["encoding"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise InputError(f"{path} is not a text file. Save it as UTF-8.")


def validate_output(path: Path, suffix: str | None = None) -> None:
    """Raise InputError if `path` is an input, or is a non-empty file whose extension differs from `suffix`."""
    _validate_target(path)
    if any(is_same_file(path, input_path) for input_path in _input_paths.get() or ()):
        raise InputError(f"{path} is an input of this command and would be overwritten. Name another output file")
    if suffix and path.is_file() and path.stat().st_size and path.suffix.lower() != suffix:
        raise InputError(f"that would write over {path}. Name a file that ends in {suffix}")


def is_same_file(first: Path, second: Path) -> bool:
    """Compare through symbolic links, hard links and case-insensitive names. Neither path needs to exist."""
    try:
        return first.samefile(second)
    except OSError:
        return os.path.realpath(first) == os.path.realpath(second)


def write_output(path: Path, data: bytes, suffix: str | None = None) -> None:
    """Write an output file that the user named, if `validate_output` accepts it."""
    validate_output(path, suffix)
    write_atomically(path, data)


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file atomically, keeping its permissions. The new content is durable when this returns."""
    _validate_target(path)
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary_path = path.with_name(f".proctor-{os.urandom(8).hex()}.tmp")
    try:
        with temporary_path.open("xb") as file:
            with suppress(OSError):  # the target is new, or the file system has no permissions
                temporary_path.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary_path.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        with suppress(OSError):
            temporary_path.unlink()
    _sync_directory_entry(path)


def _validate_target(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not a file")
    if path.parent.is_file():
        raise InputError(f"{path.parent} is a file, not a directory")


def _sync_directory_entry(path: Path) -> None:
    # Windows cannot open a directory; there, flushing the file also flushes its name.
    descriptor = os.open(path, os.O_RDWR) if sys.platform == "win32" else os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def lock_file(path: Path) -> Iterator[None]:
    """Hold the exclusive lock of `path`, across processes and threads, for one read-modify-write.

    Read the file inside the block, and never wait for a device or a user there. The lock is not reentrant.
    """
    from filelock import FileLock, Timeout

    _validate_target(path)
    target = Path(os.path.realpath(path))
    try:
        lock = FileLock(target.with_name(f".{target.name.lstrip('.')}.lock")).acquire(LOCK_TIMEOUT_SECONDS)
    except Timeout:
        raise InputError(
            f"another command has locked {path} for more than {LOCK_TIMEOUT_SECONDS} s. Nothing was changed"
        ) from None
    with lock:
        yield
