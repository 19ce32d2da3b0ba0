"""Why an action was refused. A reason never names a hidden card, because the screen faces both players."""

from .actions import CardRef

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


class IllegalActionError(Exception):
    """The action breaks a rule. It `is_waivable` if card text could overrule that rule."""

    def __init__(self, reason: str, is_waivable: bool = False) -> None:
        super().__init__(reason)
        self.reason = reason
        self.is_waivable = is_waivable


class IncompleteActionError(IllegalActionError):
    """`part` of the action takes more cards, from `zone`.

    `only_choice` holds those cards if there is no alternative. If `is_optional`, the action is legal without them.
    """

    def __init__(
        self, reason: str, part: str, zone: int, only_choice: Sequence[CardRef] = (), is_optional: bool = False
    ) -> None:
        super().__init__(reason)
        self.part = part
        self.zone = zone
        self.only_choice = only_choice
        self.is_optional = is_optional


def format_count(count: int, noun: str = "card") -> str:
    return "%d %s%s" % (count, noun, "" if count == 1 else "s")
