"""A game's notes in words, for the referee's log and the pulled record."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..engine.model.abilities import Data

EXPOSURE_REASONS = {
    "finished": "the game was over",
    "left": "the game was left",
    "drive": "a computer had the drive",
    "usb": "a computer had access",
    "moved": "a computer moved the game",
    "shown": "they were shown",
    "number": "a card was entered by number",
    "twin": "a hand was asked for a twin",
}


def format_exposure(reason: str) -> str:
    return "Hands may be known: " + EXPOSURE_REASONS[reason]


def describe_note(subject: str, value: Data) -> str:
    """Return "" for a note that only stores the device's own state."""
    if subject == "ruling":
        return str(value)
    if subject == "exposed":
        reason, _ = value
        return format_exposure(reason)
    if subject == "stopped" and value:
        return "Play stops. %s" % value
    if subject == "time" and value is not None:
        return "Time runs out"
    if subject == "abandoned" and value is True:
        return "The game is left"
    if subject == "sided":
        counts = [sum([count for count in swaps.values() if count > 0]) for swaps in value]
        return "Cards from the side deck for the next game: P1 %d, P2 %d" % tuple(counts)
    return "The game moves to another device" if subject == "moves" else ""
