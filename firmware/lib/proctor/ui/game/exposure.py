"""Tells both players, on the record, when a game continues after its hidden cards could have been read."""

from ...io.signals import ATTENTION
from ...storage.game_session import NOTE_EXPOSED, GameSession
from ...text.notes import format_exposure
from ..framework.pages import ConfirmationPage
from .controller import GameController

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..screen import Handler


def record_exposure(session: GameSession, reason: str) -> None:
    """`reason` is a key of text.notes.EXPOSURE_REASONS."""
    session.save_note(NOTE_EXPOSED, [reason, session.action_count])


def describe_exposure(session: GameSession, only_recent: bool = False) -> str:
    """Return the text of the game's latest exposure, or "". One is recent until the next action."""
    reason, action_count = session.notes.get(NOTE_EXPOSED) or ("", 0)
    return format_exposure(reason) if reason and not (only_recent and session.action_count > action_count) else ""


def authorize_hand_query(controller: GameController, privilege: str, query: Handler) -> None:
    """Call `query`, which names a hidden card without its sticker. Whether that is accepted reveals part of a hand."""
    navigator = controller.navigator

    def run_query() -> None:
        record_exposure(controller.session, privilege)
        query()
        navigator.signal = navigator.signal or ATTENTION

    if controller.session.event:
        controller.policy.authorize_privilege(privilege, query)
    else:
        text = "This shows whether a hand holds that card, and goes on the record. Do both players agree?"
        navigator.open_page(ConfirmationPage(navigator, "Hidden card", text, run_query))
