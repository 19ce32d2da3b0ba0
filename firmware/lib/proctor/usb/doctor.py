"""The commands of `proctor doctor`. The self-test's pages are imported on demand, and never during a game."""

import gc
import time

from micropython import const

from ..storage.tag_format import FIRST_PAGE
from .dispatcher import require_no_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from ..drivers.tag_reader import TagReader
    from ..ui.shell import Shell
    from .dispatcher import Handlers

    class MeasuredHardware(Protocol):
        reader: TagReader
        boot_ms: int
        max_undo_ms: int
        tap_durations_ms: list[int]


_TAG_TIMEOUT_MS = const(100)


class DoctorCommands:
    def __init__(self, shell: Shell, hardware: MeasuredHardware) -> None:
        self._shell = shell
        self._hardware = hardware

    def get_handlers(self) -> Handlers:
        return {
            "doctor.check": lambda: [result.to_data() for result in self._shell.peripherals.run_hardware_checks()],
            "doctor.crash": lambda: self._shell.store.journal.get_setting("crash", ""),
            "doctor.begin": self.open_self_test,
            "doctor.follow": self.poll_self_test,
            "doctor.timings": self.get_timings,
            "doctor.read_tag": self.measure_tag_read,
        }

    def open_self_test(self) -> None:
        shell = self._shell
        require_no_game(shell.store)
        from ..ui.system.self_test import SelfTestPage, SelfTestReportPage

        if isinstance(shell.pages[-1], SelfTestReportPage):
            shell.close_page()
        if not isinstance(shell.pages[-1], SelfTestPage):
            shell.message = []
            shell.open_page(SelfTestPage(shell))

    def poll_self_test(self) -> object:
        """Return the current question, or the results once the test has finished, or None if it is not open."""
        if self._shell.store.has_hidden_cards:
            return None
        from ..ui.system.self_test import SelfTestPage, SelfTestReportPage

        page = self._shell.pages[-1]
        if isinstance(page, SelfTestPage):
            return page.title + ". " + page.question
        return [result.to_data() for result in page.results] if isinstance(page, SelfTestReportPage) else None

    def get_timings(self) -> dict[str, object]:
        require_no_game(self._shell.store)  # lookup times and the free heap depend on the hidden cards
        gc.collect()
        return {
            "boot_ms": self._hardware.boot_ms,
            "tap_ms": self._hardware.tap_durations_ms,
            "undo_ms": self._hardware.max_undo_ms,
            "free_bytes": gc.mem_free(),  # type: ignore[attr-defined]
        }

    def measure_tag_read(self) -> int | None:
        """Return the microseconds needed to select and read the sticker on the reader, or None if that fails."""
        require_no_game(self._shell.store)
        chip = self._hardware.reader.acquire_chip()
        if not chip:
            return None
        chip.reset_tags()
        start_ns = time.monotonic_ns()
        chip.start_polling()
        if chip.wait_for_irq(_TAG_TIMEOUT_MS) and chip.read_targets() and chip.read_pages(FIRST_PAGE):
            return (time.monotonic_ns() - start_ns) // 1000
        return None
