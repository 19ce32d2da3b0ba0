"""Models CircuitPython's supervisor, which runs boot.py and code.py from the drive after each reset.

The firmware's main loop never returns, so it runs in a thread. That thread and the caller never run concurrently.
"""

import threading
import traceback
from types import SimpleNamespace

from .drive import Drive
from .flash import PowerCut
from .graphics import add_displayio
from .models.board import Board, Reset
from .models.modules import create_builtin_modules
from .sandbox import Sandbox

_COLLECT_US = 13_000
_SAFE_MODE_WAIT_US = 1_000_000


class Supervisor:
    def __init__(self, board: Board, drive: Drive, pixels: bool) -> None:
        self.board = board
        self.drive = drive
        self.renders_pixels = pixels
        self.sandbox: Sandbox | None = None  # None while the power is off
        self.errors: list[BaseException] = []  # every unexpected exception in the firmware
        self.safe_mode = False
        self.boot_count = 0
        self._thread: threading.Thread | None = None
        self._firmware_lock, self._caller_lock = threading.Lock(), threading.Lock()
        self._firmware_lock.acquire()
        self._caller_lock.acquire()
        board.on_pause = self._yield_to_caller

    @property
    def powered(self) -> bool:
        return self._thread is not None

    def power_on(self) -> None:
        self.board.reset_state("POWER_ON")
        self.drive.flash.power_on()
        self.safe_mode = False
        self._thread = threading.Thread(target=self._run_thread, name="firmware", daemon=True)
        self._thread.start()

    def power_off(self) -> None:
        self._cut_power()
        if self._thread is not threading.current_thread():
            self.run_until(0)

    def _cut_power(self) -> None:
        """Stop the firmware at its next operation that advances the clock."""
        self.board.pending_reset_reason = "POWER_OFF"
        self.drive.flash.power_off()
        self.board.reader.reset_state()

    def run_until(self, deadline_us: int) -> None:
        if self._thread:
            self.board.pause_at_us = deadline_us
            self._firmware_lock.release()
            self._caller_lock.acquire()
            self.drive.save_nvm()
        if not self._thread and deadline_us > self.board.clock.now_us:
            self.board.clock.advance_us(deadline_us - self.board.clock.now_us)

    def _yield_to_caller(self) -> None:
        self._caller_lock.release()
        self._firmware_lock.acquire()
        self.board.advance_us(0)

    def _run_thread(self) -> None:
        self._firmware_lock.acquire()
        try:
            while self.board.pending_reset_reason != "POWER_OFF":
                try:
                    self._boot_firmware()
                except Reset:
                    if self.board.pending_reset_reason != "POWER_OFF":
                        self.drive.flash.power_off()  # its write cache is in RAM
                        self.drive.flash.power_on()
                        self.board.reset_state(self.board.pending_reset_reason)
        except PowerCut:
            self._cut_power()
        except BaseException as error:  # a fault in the simulator
            self.errors.append(error)
        finally:
            self.board.release_pins()
            self._thread = self.sandbox = None
            self._caller_lock.release()

    def _boot_firmware(self) -> None:
        board = self.board
        self.boot_count += 1
        if self.safe_mode:
            self.safe_mode = False
            self._run_script("safemode.py")
        else:
            if board.reset_reason != "WATCHDOG":
                board.advance_us(_SAFE_MODE_WAIT_US)
            board.booting = True
            self._run_script("boot.py")
            board.booting = False
            self._run_script("code.py")
        while True:  # idle, as at CircuitPython's "Press any key to enter the REPL"
            board.end_loop_iteration()
            board.sleep_for(1000)

    def _run_script(self, script: str) -> None:
        modules = create_builtin_modules(self.board, self.drive.flash.nvm)
        modules["os"] = self.drive.create_os_module()
        modules["gc"] = SimpleNamespace(collect=lambda: self.board.advance_us(_COLLECT_US), mem_free=lambda: 0)
        modules["traceback"] = SimpleNamespace(format_exception=self._format_exception)
        self.sandbox = Sandbox(modules, self.drive.directory / "lib", {"open": self.drive.open})
        try:
            if script == "code.py":
                add_displayio(self.sandbox, self.renders_pixels)
            if (self.drive.directory / script).is_file():
                self.sandbox.run_script(self.drive.directory / script)
        except Exception as error:
            self.errors.append(error)
        self.board.release_pins()

    def _format_exception(self, error: BaseException) -> list[str]:
        self.errors.append(error)
        return traceback.format_exception(error)
