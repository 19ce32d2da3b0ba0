"""Progress and prompts, on standard error so that standard output holds only the result."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

lazy from rich.console import Console
lazy from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

from ..errors import escape_control_characters


def print_notice(text: str) -> None:
    print(escape_control_characters(text), file=sys.stderr, flush=True)


class ProgressBar:
    """The bar for a standard error that is not a terminal: it prints only the descriptions."""

    def advance(self, amount: int = 1) -> None:
        pass

    def set_description(self, text: str) -> None:
        print_notice(text)


class _TerminalProgressBar(ProgressBar):
    def __init__(self, display: Progress, title: str, total: int) -> None:
        self._display = display
        self._task_id = display.add_task(title, total=total)

    def advance(self, amount: int = 1) -> None:
        self._display.advance(self._task_id, amount)

    def set_description(self, text: str) -> None:
        self._display.update(self._task_id, description=text)


@contextmanager
def show_progress(title: str, total: int) -> Iterator[ProgressBar]:
    if not sys.stderr.isatty():
        yield ProgressBar()
        return
    columns = BarColumn(), TaskProgressColumn(), TextColumn("{task.description}", markup=False)
    with Progress(*columns, console=Console(stderr=True), transient=True) as display:
        yield _TerminalProgressBar(display, title, total)
