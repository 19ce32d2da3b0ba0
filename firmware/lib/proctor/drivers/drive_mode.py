"""Decides when the computer gets the drive: on a USB request, with the rescue button, or if saving is unsafe."""

import time

import board
import digitalio
import microcontroller

from ..storage.manifest import FRAGMENTED_MESSAGE
from . import pins
from .fat import is_journal_fragmented

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..storage.journal import Journal

_PULL_UP_SETTLING_S = 0.002


def is_rescue_button_held() -> bool:
    """Return whether button A is down. Only for boot.py and safemode.py, after which CircuitPython frees the pin."""
    button = digitalio.DigitalInOut(getattr(board, pins.BUTTONS["A"]))
    button.switch_to_input(digitalio.Pull.UP)
    time.sleep(_PULL_UP_SETTLING_S)
    return not button.value


def reboot_to_drive_mode(journal: Journal) -> None:
    """Restart in drive mode, once. The request is a journal setting, because creating a file is not power-safe."""
    journal.save_setting("drive", True)
    journal.flush_nvm()  # the computer sees the file, not nvm
    microcontroller.reset()


def is_drive_mode_required() -> bool:
    """Return whether boot.py must leave the drive to the computer."""
    if is_journal_fragmented():
        print(FRAGMENTED_MESSAGE)  # CircuitPython copies this to boot_out.txt, where `proctor flash` reads it
        return True
    reset_reason = microcontroller.cpu.reset_reason
    if reset_reason != microcontroller.ResetReason.SOFTWARE:
        # A button that happens to be down when the device restarts itself must not expose the hands.
        return reset_reason != microcontroller.ResetReason.WATCHDOG and is_rescue_button_held()
    from ..storage.journal import (  # late, so that a power-on compiles it only once
        JOURNAL_PATH,
        Journal,
        JournalUnusableError,
    )

    try:
        journal = Journal(JOURNAL_PATH, microcontroller.nvm)
    except (JournalUnusableError, OSError):
        return True  # there is no game to hide, and only a flash can repair the file
    is_requested = bool(journal.get_setting("drive", False))
    if is_requested:
        journal.save_setting("drive", False)
    return is_requested
