"""The persistent flag that says that the newest game's hidden cards have been readable.

It is a journal setting, `[game number, reason]`, and not an entry of the game: boot.py can set it without loading the
game, and a finished game's record does not change until play resumes.
"""

from .journal import JOURNAL_PATH, Journal, JournalUnusableError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from nvm import ByteArray

_SETTING = "exposed"


def get_pending_exposure(journal: Journal) -> str:
    """Return the reason for an exposure that the players have not been told of, or ""."""
    number, reason = journal.get_setting(_SETTING, (0, ""))
    return str(reason) if number == journal.current_game_number else ""


def set_pending_exposure(journal: Journal, reason: str) -> None:
    """`reason` is a key of `text.notes.EXPOSURE_REASONS`, or "" to clear the flag."""
    journal.save_setting(_SETTING, [journal.current_game_number, reason])


def mark_drive_exposure(nvm: ByteArray | None) -> None:
    """Set the flag before the host gets the drive."""
    try:
        journal = Journal(JOURNAL_PATH, nvm)
    except (JournalUnusableError, OSError):
        return  # without a journal, there is no game to resume
    if journal.current_game_number:
        set_pending_exposure(journal, "drive")
