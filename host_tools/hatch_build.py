"""Build hook: adds every file that `proctor flash` copies to the package, so that flashing needs no network."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from unearth import PackageFinder

# pip rejects micropython-lib's source archives, which have no build script, so unearth downloads this one.
BISECT_REQUIREMENT = "micropython-bisect==3.3.3"
BISECT_HASHES = {"sha256": ["b8d09d0bb4b2add706078dfa3f306e22fad1f4b5340b87d13f2c852507d720c8"]}


def download_bisect(output_directory: Path) -> Path:
    """Download and unpack the pinned archive, verify its hash, and return the path of bisect.py."""
    finder = PackageFinder(index_urls=os.environ.get("PIP_INDEX_URL", "").split())
    package = finder.find_best_match(BISECT_REQUIREMENT).best
    if package is None:
        raise RuntimeError(f"{BISECT_REQUIREMENT} was not found. Building Proctor needs access to the package index")
    return finder.download_and_unpack(package.link, output_directory, hashes=BISECT_HASHES) / "bisect.py"


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.download_directory = TemporaryDirectory()
        bisect_path = download_bisect(Path(self.download_directory.name, "bisect"))
        board_libraries = {str(bisect_path): "proctor_board_lib/bisect.py"}
        bundled_sources = {name: f"proctor_host/bundled/{name}" for name in ("firmware", "cards")}
        build_data["force_include_editable"] = board_libraries
        build_data["force_include"] = board_libraries | bundled_sources

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.download_directory.cleanup()
