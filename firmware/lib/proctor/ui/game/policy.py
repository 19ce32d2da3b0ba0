"""What differs between a casual game and an event game. ui/event/policy.py overrides these defaults."""

from ...engine.actions import Action, CardRef
from ...engine.model.cards import Card
from ...engine.model.entities import CardInstance
from ...engine.model.state import State
from ...io.events import Tap, compute_tag_id

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ...engine.model.changes import Change
    from ..screen import Handler

# What an event reserves for the referee.
PRIVILEGE_UNDO = "undo"
PRIVILEGE_NUMBER = "number"
PRIVILEGE_TWIN = "twin"
PRIVILEGE_LEAVE = "leave"
PRIVILEGE_TOOL = "tool"
PRIVILEGE_END_GAME = "end game"


class TappedCard:
    """A card that was tapped, or entered by number, in which case its `card_ref` has no tag id."""

    def __init__(self, state: State, card: Card, instance: CardInstance | None, tag_id: int = 0) -> None:
        self.card = card
        self.card_ref = CardRef(card.id, None, 0, tag_id)
        self._state = state
        self._entity_id = instance.entity_id if instance else 0

    @property
    def instance(self) -> CardInstance | None:
        """The card in the game, if it has been scanned before. Undoing and redoing an action recreates the object."""
        return self._state.get_card(self._entity_id) if 0 < self._entity_id < len(self._state.entities) else None


class GamePolicy:
    """The policy of a casual game, in which the players are trusted."""

    tapped_owner: int | None = None  # the seat to which the card of the current tap is registered, if that is known

    def get_tag_id(self, uid: bytes) -> int:
        return compute_tag_id(uid)

    def accepts_taps(self) -> bool:
        """Called first for each tap. If it returns False, the policy has given the feedback."""
        return True

    def admit_card(self, tap: Tap, tapped: TappedCard) -> bool:
        """Return whether the card may be used in this game. If it may not, the policy has given the feedback."""
        return True

    def validate_changes(self, changes: Sequence[Change]) -> None:
        """Raise IllegalActionError to refuse an action that the engine has accepted."""

    def authorize_privilege(self, privilege: str, on_granted: Handler) -> None:
        on_granted()

    def attribute_action(
        self, action: Action, input_actions: Sequence[Action], on_attributed: Callable[[Action], object]
    ) -> None:
        """Pass on a manual tool's `action`, after adding its cause. `input_actions` are all that the input takes."""
        on_attributed(action)

    def is_undo_protected(self, count: int) -> bool:
        """Return whether undoing `count` actions needs PRIVILEGE_UNDO, whatever they are."""
        return False

    def handle_undo(self) -> None:
        """Called in the transaction, after actions have been undone."""

    def get_forced_action(self) -> Action | None:
        """Return an action that must follow the one just taken, such as the call of time."""
        return None

    def handle_tick(self) -> bool:
        """Called after each input and a few times a second, whichever page is open. Return True to redraw the table."""
        return False
