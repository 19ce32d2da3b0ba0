"""Virtual time in microseconds, which advances only by the modelled duration of an operation."""

from bisect import insort
from collections.abc import Callable
from typing import NamedTuple

NEVER = 1 << 60


class _ScheduledAction(NamedTuple):
    due_us: int
    action: Callable[[], object]


class Clock:
    def __init__(self) -> None:
        self.now_us = 0
        self.next_due_us = NEVER
        self._queue: list[_ScheduledAction] = []

    def schedule_action(self, delay_us: float, action: Callable[[], object]) -> None:
        """Call `action` after `delay_us`, even during a firmware operation. Equal due times run in scheduling order."""
        insort(self._queue, _ScheduledAction(self.now_us + int(delay_us), action), key=lambda entry: entry.due_us)
        self.next_due_us = self._queue[0].due_us

    def advance_us(self, duration_us: float) -> None:
        end_us = self.now_us + int(duration_us)
        while self.next_due_us <= end_us:
            self.now_us, action = self._queue.pop(0)
            self.next_due_us = self._queue[0].due_us if self._queue else NEVER
            action()
        self.now_us = end_us
