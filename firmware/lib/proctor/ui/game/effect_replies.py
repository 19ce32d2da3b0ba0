"""Under rules that chain effects, a reply to an effect that the device has resolved undoes that resolution."""

from micropython import const

from ...engine import actions
from ...engine.actions import Action
from ...engine.model.entities import SEATS
from ...engine.model.zones import create_card_ref
from .controller import GameController
from .undo import undo_actions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ...engine.model.changes import Change

MENU_REPLY_TIMEOUT_SECONDS = const(10)  # until the menu is opened

_RESOLVING_VERBS = (actions.RESOLVE, actions.PASS, actions.DRAW, actions.CHOOSE)


def _find_replies(
    controller: GameController, timeout_seconds: int, list_replies: Callable[[int], list[Action]]
) -> tuple[int, list[Action]]:
    """Return how many actions undo the last automatic resolution, and the replies that were legal before it.

    `list_replies` is called with the replying seat, while the game is as it was then.
    """
    game, session = controller.game, controller.session
    reverted: list[list[Change]] = []
    deliberate_seats = []
    try:
        while game.rules.chains_effects and not session.draft and len(reverted) < session.action_count:
            entry = session.get_past_action(len(reverted))
            action = entry.parse_action()
            if session.seconds - entry.seconds > timeout_seconds or action.verb not in _RESOLVING_VERBS:
                break
            game.revert_changes(entry.changes)
            reverted.append(list(entry.changes))
            if not entry.is_joined:
                deliberate_seats.append(action.seat)
            if action.verb == actions.RESOLVE:
                if not (entry.is_joined and game.chain):
                    break
                seat = 1 - game.get_card(game.chain[-1].entity_id).seat
                replies = [] if seat in deliberate_seats else list_replies(seat)
                if replies:
                    return len(reverted), replies
        return 0, []
    finally:
        for changes in reversed(reverted):
            game.apply_changes(changes)


def take_reply(controller: GameController, undo_count: int, reply: Action) -> None:
    def take_action() -> None:
        controller.take_action(reply)

    undo_actions(controller, undo_count, "Reopened for %s's reply" % SEATS[reply.seat or 0], take_action)


def reply_to_effect(controller: GameController, replies: list[Action], timeout_seconds: int) -> bool:
    """Take the one of `replies`, each by a different seat, that responds to the last effect; or return False."""
    undo_count, legal = _find_replies(
        controller,
        timeout_seconds,
        lambda seat: [reply for reply in replies if reply.seat == seat and controller.is_feasible(reply)],
    )
    if legal:
        take_reply(controller, undo_count, legal[0])
    return bool(legal)


def list_ability_replies(controller: GameController) -> tuple[int, list[Action]]:
    """Return the undo count, and a `use` of each card that could respond to the last Mission or effect."""
    game = controller.game

    def list_uses(seat: int) -> list[Action]:
        cards = [card for card in game.list_usable_cards() if card.seat == seat]
        return [Action(actions.USE, seat, (create_card_ref(game, card, seat),)) for card in cards]

    controller.update_clock()
    return _find_replies(controller, MENU_REPLY_TIMEOUT_SECONDS, list_uses)
