"""The directories of the firmware's top-level files and the built-in cards."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel bundles copies; a checkout uses the source tree.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]

FIRMWARE_DIRECTORY = _ROOT / "firmware"
CARDS_DIRECTORY = _ROOT / "cards"
