"""The results that the device commands give both in drive mode and outside it."""

import microcontroller

from .. import VERSION
from ..drivers.usb_link import PROTOCOL_VERSION
from ..storage.manifest import find_corrupt_file, read_manifest

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..storage.manifest import Entry


def encode_status(
    *, is_drive_mode: bool = False, is_playing: bool = False, needs_badge: bool = False, is_updating: bool = False
) -> dict[str, object]:
    return {
        "uid": "".join("%02X" % byte for byte in microcontroller.cpu.uid),
        "version": VERSION,
        "protocol": PROTOCOL_VERSION,
        "playing": is_playing,
        "needs_badge": needs_badge,
        "drive_mode": is_drive_mode,
        "updating": is_updating,
    }


def list_installed_files(should_verify: bool) -> list[Entry]:
    """Return the manifest's entries, or [] if `should_verify` and a file is corrupt."""
    return [] if should_verify and find_corrupt_file() else list(read_manifest("/"))
