"""Questions that must be answered before play continues."""

from micropython import const

from .. import opcodes as op
from .abilities import Pick, Scope
from .entities import SEATS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .abilities import Code, Data

CHOOSE_CARDS = const(0)
CHOOSE_OPTION = const(1)
INSTRUCTION = const(2)  # such as a shuffle, which the players confirm
MANUAL_TEXT = const(3)  # text that the players apply with the manual tools

# The order of a stored prompt, after its constructor's arguments. New fields go last.
_STORED_FIELDS = (
    "has_default requires_pass is_secret steps labels branches option_ids min_count max_count accepts_any_card"
).split()


class Prompt:
    """`seat` answers for the card `source_id`. `text` never names a hidden card or depends on one."""

    has_default = False  # another action may decline it: no cards, the last option, or "done"
    requires_pass = False  # only `pass` declines it, because a hand may hold no matching card
    is_secret = False  # answering reveals a hidden card or uses chance

    # The script that the answer resumes.
    scope: Scope | None = None
    steps: Sequence[Code] = ()

    # CHOOSE_OPTION
    labels: Sequence[str] = ()
    branches: Sequence[Code] = ()  # the steps for each label

    # CHOOSE_CARDS
    option_ids: Sequence[int] = ()  # public cards
    pile: tuple[int, int] | None = None  # (seat, zone) of a pile from which any card may be offered
    min_count = 0
    max_count = 0
    accepts_any_card = False  # the answer only supplies a name, so the card need not be in the game
    pick: Pick | None = None  # the step against which the answer is validated

    def __init__(self, kind: int, seat: int, text: str, source_id: int) -> None:
        self.kind = kind
        self.seat = seat
        self.text = text
        self.source_id = source_id

    def to_data(self) -> Data:
        scope, pick = self.scope and self.scope.to_data(), self.pick and self.pick.step
        data = [op.VERSION, self.kind, self.seat, self.text, self.source_id, scope, pick, self.pile]
        return data + [getattr(self, field) or 0 for field in _STORED_FIELDS]

    @staticmethod
    def from_data(data: Data) -> "Prompt":
        version, kind, seat, text, source_id, scope, pick, pile = data[:8]
        require_version(version)
        prompt = Prompt(kind, seat, text, source_id)
        prompt.scope = scope and Scope.from_data(scope)
        prompt.pick = pick and Pick(pick)
        prompt.pile = pile and (pile[0], pile[1])
        for field, value in zip(_STORED_FIELDS, data[8:]):
            if value:
                setattr(prompt, field, value)
        return prompt


def describe_open_prompt(prompt: Prompt) -> str:
    return "%s must answer first: %s" % (SEATS[prompt.seat], prompt.text)


def require_version(version: Data) -> None:
    """Raise ValueError unless a stored task or prompt has the layout of this interpreter."""
    if version != op.VERSION:
        raise ValueError("A stored task has version %s, and this Proctor runs version %d" % (version, op.VERSION))
