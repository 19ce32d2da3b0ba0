"""The one size check that `proctor event check` and `proctor event load` share."""

from proctor.storage.event_file import FILE_NAME

from ..device import installer
from ..device.bundle import build_bundle
from ..errors import InputError
from .device_file import encode_device_file
from .entries import Entries

_UNLISTED_BYTES = 32 << 10  # for files that the installed list omits: the list itself, boot_out.txt and host metadata


def describe_capacity_error(entries: Entries) -> str:
    """Return why the event, with every sticker registered, does not fit on a device, or "" if it fits."""
    library, event_file = entries.library, encode_device_file(entries, reserve_missing=True) + bytes(_UNLISTED_BYTES)
    for is_stripped in (False, True):  # stripping takes a second, and is needless if the full sources fit
        try:
            bundle = build_bundle(library, is_stripped=is_stripped)
            installer.require_drive_capacity(installer.compute_manifest([], bundle, {FILE_NAME: event_file}))
            return ""
        except InputError as error:
            reason = str(error)
    return f"{len(entries.event.active_players)} players and {len(library)} cards: {reason}, or fewer players"
