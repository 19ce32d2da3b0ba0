"""Saves the trace of an unexpected exception and reports it. Each restart needs a press, to prevent a crash loop."""

import time
import traceback

import microcontroller
from micropython import const

from .. import VERSION
from ..drivers.drive_mode import reboot_to_drive_mode
from ..io.events import A, X, Y
from ..io.screen import BAD, PLAIN, WARN, Screen
from ..io.signals import REFUSED
from ..storage.journal import JournalFullError, JournalUnusableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..storage.journal import Journal
    from .hardware import Hardware

_MAX_FRAME_COUNT = const(8)


def format_trace(error: Exception) -> str:
    """Return the innermost frames' files and lines, and the type of `error`. Its message could name a hidden card."""
    lines = "".join(traceback.format_exception(error)).split("\n")
    frames = [line.strip() for line in lines if line.startswith('  File "')]
    return "\n".join(frames[-_MAX_FRAME_COUNT:] + [type(error).__name__])


def report_crash(hardware: Hardware, open_journal: Callable[[], Journal], trace: str, is_start_failure: bool) -> bool:
    """Return whether to resume the game in progress. `is_start_failure` means that no input preceded the crash."""
    display = hardware.display
    hardware.signals.play_signal(REFUSED, 0, is_muted=True)
    try:
        journal = open_journal()
    except (JournalUnusableError, OSError) as error:
        reason = "The file for saved games is missing." if isinstance(error, OSError) else error.args[0]
        display.show_notice("Flash again", reason + " Connect USB and press a button.", BAD)
        _wait_for_press(hardware)
        microcontroller.reset()  # boot.py cannot open the journal either, so it enters drive mode
    try:
        journal.save_setting("crash", "Proctor %s\n%s" % (VERSION, trace))
    except JournalFullError:
        pass  # the games have priority over the trace

    if is_start_failure:
        return _prompt_after_start_failure(hardware, journal)
    text = "Something went wrong, but the game is saved. Press a button, then check your last move."
    display.show_notice("Sorry", text, WARN)
    _wait_for_press(hardware)
    return True


def _prompt_after_start_failure(hardware: Hardware, journal: Journal) -> bool:
    """Such a failure is likely to recur, so offer alternatives to a retry. Return whether to resume the game."""
    screen = Screen()
    screen.title, screen.title_colour = "Cannot start", BAD
    text = "Something went wrong. Try again, go on without this game, or let a computer have the drive."
    screen.set_body([(text, PLAIN)])
    screen.prompt = "Saved games are kept"
    screen.buttons = ["", "Skip game", "USB drive", "Try again"]
    hardware.display.show_screen(screen)
    while (button := _wait_for_press(hardware)) == A:
        pass
    if button == X:
        reboot_to_drive_mode(journal)
    return button == Y


def _wait_for_press(hardware: Hardware) -> int:
    hardware.buttons.clear_presses()
    while (button := hardware.buttons.get_press()) is None:
        time.sleep(0.01)
    hardware.stop_signal()
    return button
