"""The main loop. Each iteration handles one input or, if there is none, one background task."""

import gc
import time

import microcontroller
import usb_cdc
from adafruit_ticks import ticks_diff, ticks_ms
from micropython import const

from ..io.screen import DIM
from ..io.signals import ATTENTION
from ..storage.card_file import CardFile
from ..storage.game_store import GameStore
from ..storage.journal import JOURNAL_PATH, Journal
from ..ui.shell import Shell
from .hardware import Hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..drivers.display import Display
    from ..drivers.usb_link import UsbLink
    from ..storage.event_file import EventFile

_TICK_INTERVAL_MS = const(250)
# No tap can be pending this soon after an input. Later collections free the garbage of polling, between which the
# game's new objects would otherwise be allocated, fragmenting the heap.
_COLLECTION_DELAY_MS = const(60)
_COLLECTION_INTERVAL_MS = const(700)
_DIM_TIMEOUT_MS = const(120_000)
_BATTERY_CHECK_INTERVAL_MS = const(60_000)
_BATTERY_WARNING_MS = const(4000)
_MAX_TIMED_TAP_COUNT = const(100)
_WATCHDOG_TRACE = "Watchdog"


class _InteractiveJournal(Journal):
    """Shows "Saving" and captures presses during every flush, including one that a full nvm forces."""

    def __init__(self, hardware: Hardware) -> None:
        self._hardware = hardware
        super().__init__(JOURNAL_PATH, microcontroller.nvm)

    def flush_nvm(self) -> None:
        display = self._hardware.display
        screen = display.screen
        prompt = screen.prompt, screen.prompt_colour
        screen.prompt, screen.prompt_colour = "Saving", DIM
        display.show_screen(screen)
        self._hardware.buttons.capture_presses(super().flush_nvm)
        screen.prompt, screen.prompt_colour = prompt
        display.show_screen(screen)


def _open_event_file(journal: Journal) -> EventFile | None:
    try:
        file = open("/event.bin", "rb")
    except OSError:
        return None
    from ..storage.event_file import EventFile

    return EventFile(file, journal)


def _has_usb_input() -> bool:
    return bool(usb_cdc.data and usb_cdc.data.in_waiting)


class MainLoop:
    shell: Shell  # deleted between a crash and the restart

    def __init__(self, display: Display) -> None:
        self.hardware = Hardware(display)
        self.now_ms = 0
        self._journal: Journal | None = None
        self._usb_link: UsbLink | None = None
        self._has_handled_input = False  # since the last start
        self._last_ticks = ticks_ms()

    def run_forever(self) -> None:
        is_watchdog_reset = microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG
        trace, should_resume = _WATCHDOG_TRACE if is_watchdog_reset else "", True
        while True:
            if trace:
                from .crash_recovery import report_crash

                is_start_failure = not self._has_handled_input and trace != _WATCHDOG_TRACE
                should_resume = report_crash(self.hardware, self._open_journal, trace, is_start_failure)
            try:
                self.start_shell(should_resume)
                while True:
                    self.run_iteration()
            except Exception as error:
                self._release_shell()
                from .crash_recovery import format_trace

                trace = format_trace(error)

    def start_shell(self, should_resume: bool = True) -> None:
        """Draw the first screen. The watchdog starts last, because resuming a long game may exceed its timeout."""
        hardware = self.hardware
        self._has_handled_input = False
        cards, journal = CardFile("/cards.bin"), self._open_journal()
        hardware.store = GameStore(cards, journal, _open_event_file(journal))
        self.shell = Shell(hardware.store, hardware)
        self._update_clock()
        if should_resume:
            self.shell.open_start_page()
        else:
            self.shell.open_home()
        self._next_tick_ms = self._next_collection_ms = self._next_battery_check_ms = self._battery_warning_end_ms = 0
        self._last_input_ms = self._update_clock()
        self._is_dimmed = self._are_rules_loaded = False
        self._draw_screen()
        hardware.buttons.clear_presses()
        hardware.boot_ms = hardware.boot_ms or time.monotonic_ns() // 1_000_000
        hardware.start_watchdog()

    def run_iteration(self) -> None:
        hardware = self.hardware
        button_index = hardware.buttons.get_press()
        now_ms = self._update_clock()
        hardware.feed_watchdog()
        if button_index is not None:
            self._has_handled_input = True
            is_undo = self.shell.handle_press(button_index).is_undo
            duration_ms = self._finish_input()
            if is_undo:
                hardware.max_undo_ms = max(duration_ms, hardware.max_undo_ms)
        elif tap := hardware.reader.poll_tap(now_ms):
            self._has_handled_input = True
            self.shell.handle_tap(tap)
            hardware.tap_durations_ms.append(self._finish_input())
            del hardware.tap_durations_ms[:-_MAX_TIMED_TAP_COUNT]
        else:
            self._run_background_task(now_ms)

    def _open_journal(self) -> Journal:
        # The file is opened only once: the garbage collector would close it, and closing is not power-safe.
        if self._journal:
            self._journal.reload_state()  # the exception may have interrupted a journal method
        else:
            self._journal = _InteractiveJournal(self.hardware)
        return self._journal

    def _release_shell(self) -> None:
        """Free the game's objects, because the exception may be a MemoryError."""
        self.hardware.stop_watchdog()
        self.hardware.store = self._usb_link = None
        if hasattr(self, "shell"):
            del self.shell
        gc.collect()

    def _update_clock(self) -> int:
        """Return the milliseconds since power-on, as a sum of tick differences, which does not wrap."""
        ticks = ticks_ms()
        self.now_ms += ticks_diff(ticks, self._last_ticks)
        self._last_ticks = ticks
        self.shell.now_ms = self.now_ms
        return self.now_ms

    def _finish_input(self) -> int:
        """Draw the result of an input. Return the milliseconds since the input was detected."""
        start_ms = self.now_ms
        self._battery_warning_end_ms = 0
        self._draw_screen()
        self._last_input_ms = self._update_clock()
        self._next_collection_ms = self.now_ms + _COLLECTION_DELAY_MS
        return self.now_ms - start_ms

    def _get_fault_message(self) -> str:
        reader = self.hardware.reader
        battery_warning = "Battery low: plug in USB" if self.now_ms < self._battery_warning_end_ms else ""
        return reader.fault_message or reader.warning or battery_warning

    def _draw_screen(self) -> None:
        shell = self.shell
        shell.fault_message = self._get_fault_message()
        screen = shell.render_screen()
        if shell.signal:  # before the display, which is slow
            is_muted = shell.store.journal.get_setting("mute", False)
            self.hardware.signals.play_signal(shell.signal, self._update_clock(), is_muted)
            shell.signal = 0
        self.hardware.display.show_screen(screen)

    def _run_background_task(self, now_ms: int) -> None:
        shell, reader = self.shell, self.hardware.reader
        is_signal_playing = self.hardware.signals.advance_signal(now_ms)
        needs_redraw = bool(self._usb_link and self._usb_link.poll_requests(now_ms))
        if now_ms >= self._next_tick_ms:
            self._next_tick_ms = now_ms + _TICK_INTERVAL_MS
            needs_redraw = shell.handle_tick() or needs_redraw
        needs_redraw = self._update_hardware_status(now_ms) or needs_redraw

        if needs_redraw or shell.signal:
            self._draw_screen()
        elif shell.store.is_flush_due and not (is_signal_playing or reader.is_between_polls):
            shell.store.journal.flush_nvm()  # immediately, while the players are still moving their cards
        elif self._needs_deferred_modules() and not is_signal_playing and self._can_load_modules():
            self._load_deferred_modules()
        elif now_ms >= self._next_collection_ms:
            self._next_collection_ms = now_ms + _COLLECTION_INTERVAL_MS
            if self._are_rules_loaded:
                shell.prepare_for_input()
            gc.collect()
        else:
            time.sleep(0.001)

    def _update_hardware_status(self, now_ms: int) -> bool:
        """Check the battery and dim the backlight, when due. Return True if the fault message has changed."""
        if now_ms >= self._next_battery_check_ms:
            self._next_battery_check_ms = now_ms + _BATTERY_CHECK_INTERVAL_MS
            if self.hardware.battery.is_low():
                self._battery_warning_end_ms = now_ms + _BATTERY_WARNING_MS
        if (now_ms - self._last_input_ms >= _DIM_TIMEOUT_MS) != self._is_dimmed:
            self._is_dimmed = not self._is_dimmed
            self.hardware.display.set_dimmed(self._is_dimmed)
        if self._get_fault_message() == self.shell.fault_message:
            return False
        if not self.shell.fault_message:
            self.shell.signal = ATTENTION
        return True

    def _needs_deferred_modules(self) -> bool:
        """The USB commands take 20 KiB of heap, so they are not loaded until a cable is connected."""
        if not self._are_rules_loaded:
            return True
        return not self._usb_link and (self.hardware.battery.is_usb_powered() or _has_usb_input())

    def _can_load_modules(self) -> bool:
        """Compiling blocks for seconds. Presses are queued meanwhile, but only some reader states latch a tap."""
        reader = self.hardware.reader
        if reader.is_latching_taps or not reader.chip:
            return True
        return reader.has_resting_tag and _has_usb_input()  # it may never be lifted

    def _load_deferred_modules(self) -> None:
        """Load the rules or, in the next call, the USB commands, so that no later tap or request has to."""
        if not self._are_rules_loaded:
            self._are_rules_loaded = True
            self.shell.prepare_for_input()
            return
        from ..drivers.usb_link import UsbLink
        from ..usb.commands import create_dispatcher

        assert usb_cdc.data  # enabled by boot.py
        self._usb_link = UsbLink(usb_cdc.data, create_dispatcher(self.shell, self.hardware))
