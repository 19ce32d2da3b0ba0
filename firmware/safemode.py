"""Restarts after a fault in CircuitPython itself, unless the rescue button is held."""

import time

import microcontroller
import storage
import watchdog

from proctor.drivers.drive_mode import is_rescue_button_held

if is_rescue_button_held():
    from proctor.storage.exposure import mark_drive_exposure

    # Safe mode exposes the drive without running boot.py. USB has not started yet.
    storage.remount("/", readonly=False)
    try:
        mark_drive_exposure(microcontroller.nvm)
    finally:
        storage.remount("/", readonly=True)
elif timer := microcontroller.watchdog:
    # After a watchdog reset the main loop waits for a press, so a fault in the game cannot become a boot loop.
    timer.timeout = 2
    timer.mode = watchdog.WatchDogMode.RESET
    time.sleep(3)
