"""Builds the files that `proctor flash` copies to a board, keyed by their paths on its drive."""

import subprocess
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING
lazy from tempfile import TemporaryDirectory

from ..errors import InputError
from ..paths import FIRMWARE_DIRECTORY
from .installer import CARD_FILE_NAME, compute_manifest, require_drive_capacity
lazy from ..cache import compute_key, get_or_compute

if TYPE_CHECKING:
    from ..cards import Library

# Above this card count, translation is slow enough that the size is checked before it.
_EARLY_SIZE_CHECK_CARD_COUNT = 10_000
_MICROPYTHON_MPY_MAGIC = b"M"

# Only the files that the firmware imports. adafruit_bus_device is built into CircuitPython.
_ADAFRUIT_PATHS = (
    "adafruit_pn532/__init__.py",
    "adafruit_pn532/adafruit_pn532.py",
    "adafruit_pn532/spi.py",
    "adafruit_st7789.py",
    "adafruit_ticks.py",
)
# code.py is last, so that a new board runs nothing until every other file exists.
_ROOT_FILE_NAMES = ("settings.toml", "safemode.py", "boot.py", "code.py")


def build_bundle(library: Library, mpy_cross: Path | None = None, *, is_stripped: bool = True) -> dict[str, bytes]:
    """Return every file except the journal, in copy order. With `mpy_cross`, modules are compiled to .mpy."""
    if len(library) > _EARLY_SIZE_CHECK_CARD_COUNT:
        require_drive_capacity(compute_manifest([], {CARD_FILE_NAME: library.build_card_file_without_scripts()}, {}))
    modules = _load_modules(is_stripped)
    if mpy_cross:
        modules = _compile_modules(modules, mpy_cross)
    root_files = {name: (FIRMWARE_DIRECTORY / name).read_bytes() for name in _ROOT_FILE_NAMES}
    return modules | {CARD_FILE_NAME: library.build_card_file()} | root_files


@cache
def _load_modules(is_stripped: bool) -> dict[str, bytes]:
    """Return the source of each firmware and library module, by its path on the drive."""

    def strip_modules() -> dict[str, bytes]:
        from .source_stripper import strip_source

        return {f"lib/{lib_path}": strip_source(source) for lib_path, source in sources.items()}

    lib_directory = FIRMWARE_DIRECTORY / "lib"
    source_paths = {lib_path: _find_installed_file(lib_path) for lib_path in _ADAFRUIT_PATHS}
    source_paths["bisect.py"] = _find_installed_file("proctor_board_lib/bisect.py")
    source_paths |= {path.relative_to(lib_directory).as_posix(): path for path in sorted(lib_directory.rglob("*.py"))}
    sources = {lib_path: path.read_bytes() for lib_path, path in source_paths.items()}
    if not is_stripped:
        return sources
    return get_or_compute(compute_key(*map(str.encode, sources), *sources.values()) + "-firmware", strip_modules)


def _find_installed_file(relative_path: str) -> Path:
    """Locate a file of an installed library without importing the library."""
    top_level_name, _, inner_path = relative_path.partition("/")
    spec = find_spec(top_level_name.removesuffix(".py"))
    if spec is None:
        raise InputError(f"the library {top_level_name} is not installed. Reinstall proctor")
    return Path(next(iter(spec.submodule_search_locations or [str(spec.origin)])), inner_path)


def _compile_modules(modules: dict[str, bytes], mpy_cross: Path) -> dict[str, bytes]:
    compiled_modules = {}
    with TemporaryDirectory() as work_directory:
        for drive_path, source in modules.items():
            source_path = Path(work_directory, drive_path)
            source_path.parent.mkdir(parents=True, exist_ok=True)
            source_path.write_bytes(source)
            mpy_drive_path = drive_path.removesuffix(".py") + ".mpy"
            # mpy-cross stores its source argument as the file name in tracebacks, so the paths are relative.
            command = [str(mpy_cross.resolve()), drive_path, "-o", mpy_drive_path]
            process = subprocess.run(command, cwd=work_directory, capture_output=True, text=True, errors="replace")
            output_path = Path(work_directory, mpy_drive_path)
            if process.returncode or not output_path.exists():
                reason = process.stderr.strip() or "it wrote no output file"
                raise InputError(f"{mpy_cross} could not compile {drive_path}: {reason}")
            bytecode = compiled_modules[mpy_drive_path] = output_path.read_bytes()
            if bytecode.startswith(_MICROPYTHON_MPY_MAGIC):
                raise InputError(f"{mpy_cross} is MicroPython's, whose files a board cannot load. Use CircuitPython's")
    return compiled_modules
