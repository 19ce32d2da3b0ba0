"""Runs the firmware with its own module table, `import` and `open`, isolated from the host and from other devices."""

import builtins
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import module_from_spec, resolve_name
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

# Native modules on the board. Their Python versions load in the sandbox, so that they use the simulated hardware.
_NATIVE_MODULES = {
    "adafruit_bus_device",
    "bitmaptools",
    "busdisplay",
    "displayio",
    "fourwire",
    "i2cdisplaybus",
    "paralleldisplaybus",
    "vectorio",
}
_HOST_MODULES = {*sys.stdlib_module_names, "micropython", "typing_extensions"}


@cache
def find_module_directory(name: str) -> Path:
    """Return the host directory that contains the top-level module `name`, without importing it."""
    spec = PathFinder.find_spec(name)
    if spec is None or spec.origin is None:
        raise ImportError(f"no module named '{name}'")
    return Path(spec.origin).parents[bool(spec.submodule_search_locations)]


@cache
def _compile_source(source: bytes, path: str, mode: str = "exec") -> CodeType:
    return compile(source, path, mode, dont_inherit=True)


def _create_module(name: str, path: Path) -> ModuleType:
    """Return an empty module whose `__spec__.loader` lets tracebacks read the source at `path`."""
    loader = SourceFileLoader(name, str(path))
    spec = ModuleSpec(name, loader, origin=str(path), is_package=loader.is_package(name))
    spec.has_location = True
    return module_from_spec(spec)


class Sandbox:
    def __init__(
        self, modules: dict[str, Any], library_directory: Path, overrides: Mapping[str, Callable[..., object]]
    ) -> None:
        """`modules` holds the built-in modules by name, and `overrides` replaces builtins such as `open`."""
        self.modules = modules
        self._library_directory = library_directory
        self._builtins = {**vars(builtins), **overrides, "__import__": self._import_module, "compile": _compile_source}
        self.main_globals: dict[str, Any] = {"__name__": "__main__", "__builtins__": self._builtins}
        # Used only in annotations. Importing the real package would probe the host for GPIO pins.
        modules["circuitpython_typing"] = SimpleNamespace(ReadableBuffer=bytes, WriteableBuffer=bytearray)
        modules["sys"] = sandbox_sys = ModuleType("sys")
        vars(sandbox_sys).update(vars(sys), modules=modules)

    def run_script(self, script: Path) -> None:
        self.main_globals.update(vars(_create_module("__main__", script)))
        exec(_compile_source(script.read_bytes(), "/" + script.name), self.main_globals)

    def load_module(self, name: str) -> Any:
        if name in self.modules:
            return self.modules[name]
        parent, _, child = name.rpartition(".")
        package = self.load_module(parent) if parent else None
        if name in self.modules:  # its package imported it
            return self.modules[name]
        path = self._find_source(name)
        if path is None:
            raise ImportError(f"no module named '{name}'")
        module = self.modules[name] = _create_module(name, path)
        vars(module)["__builtins__"] = self._builtins
        try:
            # The board's path appears in tracebacks, and lets all devices share one cached code object.
            filename = (
                "/lib/" + path.relative_to(self._library_directory).as_posix()
                if self._library_directory in path.parents
                else str(path)
            )
            exec(_compile_source(path.read_bytes(), filename), vars(module))
        except BaseException:
            del self.modules[name]
            raise
        if package:
            setattr(package, child, module)
        return module

    def _find_source(self, name: str) -> Path | None:
        top_level_name = name.partition(".")[0]
        base_path = (
            find_module_directory(top_level_name) if top_level_name in _NATIVE_MODULES else self._library_directory
        ).joinpath(*name.split("."))
        return next(
            (path for path in (base_path / "__init__.py", base_path.with_suffix(".py")) if path.is_file()), None
        )

    def _import_module(
        self,
        name: str,
        module_globals: Mapping[str, str] | None = None,
        module_locals: object = None,
        from_names: Sequence[str] | None = (),
        level: int = 0,
    ) -> object:
        if level:
            name = resolve_name("." * level + name, module_globals["__package__"] if module_globals else None)
        top_level_name = name.partition(".")[0]
        if top_level_name not in self.modules and top_level_name in _HOST_MODULES:
            return builtins.__import__(name, fromlist=from_names or ())
        module = self.load_module(name)
        for child in from_names or ():
            if not hasattr(module, child) and hasattr(module, "__file__") and self._find_source(f"{name}.{child}"):
                self.load_module(f"{name}.{child}")
        return module if from_names else self.modules[top_level_name]
