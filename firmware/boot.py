"""Selects drive mode or game mode. After an exception the host keeps the drive, so a flash can repair the device."""

import microcontroller
import storage
import supervisor
import usb_cdc
import usb_hid
import usb_midi

supervisor.runtime.autoreload = False
usb_hid.disable()
usb_midi.disable()
usb_cdc.enable(console=True, data=True)

from proctor.drivers import drive_mode  # noqa: E402
from proctor.storage.manifest import find_corrupt_file  # noqa: E402

if drive_mode.is_drive_mode_required() or find_corrupt_file():
    from proctor.storage.exposure import mark_drive_exposure

    mark_drive_exposure(microcontroller.nvm)
else:
    # The drive and the console would both expose hidden cards.
    usb_cdc.enable(console=False, data=True)
    storage.disable_usb_drive()
    storage.remount("/", readonly=False)
