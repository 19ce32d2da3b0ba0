"""The values of a pulled record's `info saved` and `info result` lines."""

from typing import NamedTuple


class GameVersion(NamedTuple):
    """Orders the copies of one game: a later copy has moved between devices more often, or has more entries."""

    move_count: int = 0
    entry_count: int = 0


def format_result(winner: str | None, ending: str | None) -> str:
    """Return the text of the `info result` line, or "" for an unfinished game."""
    return f"{f'{winner} wins' if winner else 'drawn'} ({ending})" if ending else ""
