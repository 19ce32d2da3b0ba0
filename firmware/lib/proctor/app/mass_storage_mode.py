"""Runs instead of the main loop in drive mode, while the host has write access to the drive."""

import time

import microcontroller
import usb_cdc

from ..drivers.buttons import Buttons
from ..drivers.fat import is_journal_fragmented
from ..drivers.usb_link import UsbLink
from ..io.screen import BAD, P2
from ..storage.manifest import find_corrupt_file
from ..usb.dispatcher import CommandDispatcher
from ..usb.drive_mode import DriveModeCommands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..drivers.display import Display


def run_mass_storage_mode(display: Display) -> None:
    """Serve USB requests until a press, then restart. Nothing is imported here: the host may be replacing files."""
    buttons, commands = Buttons(), DriveModeCommands()
    _show_status(display)
    port = usb_cdc.data  # a new board has none until it restarts
    link = UsbLink(port, CommandDispatcher(commands.get_handlers(), None)) if port else None
    buttons.clear_presses()  # the rescue button may still be down
    while buttons.get_press() is None or commands.is_host_copying:
        if link:
            link.poll_requests(time.monotonic_ns() // 1_000_000)
        time.sleep(0.001)
    microcontroller.reset()


def _show_status(display: Display) -> None:
    instruction = " Connect USB and run: proctor flash"
    if find_corrupt_file():
        display.show_notice("Flash again", "Some files are missing or damaged." + instruction, BAD)
    elif is_journal_fragmented():
        display.show_notice("Flash again", "The file for saved games is fragmented." + instruction, BAD)
    else:
        display.show_notice("USB drive", "The computer has the drive. When it is done, press a button to play.", P2)
