"""The table of actions. Each rules module registers the verbs that it handles."""

from ..actions import FIRST, TURN, Action
from ..model.state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    # The second argument is the acting seat: the action's own, or else the active player's.
    ActionHandler = Callable[[State, int, Action], None]

SETUP_VERBS = (FIRST, TURN, "hand", "chakra", "discard", "removed", "village", "deck")


class ActionSpec:
    """`syntax` is the form of the operands in record notation, and `phrase` the verb in the players' log.

    The line starts with a seat if `has_seat`. An action that `is_interrupt` is legal while a draw or an answer is due.
    """

    def __init__(
        self, verb: str, handler: ActionHandler, syntax: str, phrase: str, has_seat: bool, is_interrupt: bool
    ) -> None:
        self.verb = verb
        self.handler = handler
        self.syntax = syntax
        self.phrase = phrase
        self.has_seat = has_seat
        self.is_interrupt = is_interrupt


ACTION_SPECS: dict[str, ActionSpec] = {}


def register_action(
    verb: str, syntax: str, phrase: str, has_seat: bool = True, is_interrupt: bool = False
) -> Callable[[ActionHandler], ActionHandler]:
    def register(handler: ActionHandler) -> ActionHandler:
        ACTION_SPECS[verb] = ActionSpec(verb, handler, syntax, phrase, has_seat, is_interrupt)
        return handler

    return register


def is_manual_tool(verb: str) -> bool:
    """Answer without loading manual_tools.py."""
    return bool(verb) and verb not in ACTION_SPECS and verb not in SETUP_VERBS
