"""Puts a referee's decision on the game's record."""

from ...storage.game_session import NOTE_RULING
from .controller import GameController


def record_ruling(controller: GameController, referee_name: str, text: str) -> None:
    """`referee_name` is "" if the players decided, as they may outside an event."""
    controller.update_clock()
    controller.session.save_note(NOTE_RULING, "%s: %s" % (referee_name or "The table", text))
