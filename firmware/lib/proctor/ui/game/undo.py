"""Undoes actions, for the Undo button or for a late reply, and describes which cards to move back."""

from ...engine.actions import ATTACK
from ...engine.model.change_views import list_field_changes
from ...engine.model.entities import get_ids
from ...engine.model.state import SETUP_PHASE
from ...engine.model.teams import get_lane_team
from ...io.screen import PLAIN
from ...storage.drafts import TeamsDraft
from ...text.narration import describe_changes
from ..screen import bind_arguments
from .controller import GameController
from .policy import PRIVILEGE_UNDO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..screen import Handler


def undo_input(controller: GameController) -> None:
    """Undo the last tap of the draft, or else the last action with those that are joined to it."""
    session = controller.session
    if session.draft:
        controller.save_draft(session.draft.remove_last_input())
        return
    count = 1
    while count < session.action_count and session.get_past_action(count - 1).is_joined:
        count += 1
    undo_actions(controller, count)


def undo_actions(controller: GameController, count: int, reason: str = "", on_undone: Handler | None = None) -> None:
    """Undo `count` actions once the policy allows it, and call `on_undone` in the same transaction.

    `reason` is given when the device undoes them for a reply, and not for the Undo button.
    """
    game, policy = controller.game, controller.policy
    entries = [controller.session.get_past_action(offset) for offset in range(count)]
    changes = [change for entry in reversed(entries) for change in entry.changes]
    if [phase for _, phase, _ in list_field_changes(changes, "phase") if phase == SETUP_PHASE]:
        controller.navigator.show_message("Nothing to undo")
        return
    verb = entries[-1].parse_action().verb

    def perform_undo() -> None:
        rows = describe_changes(game, changes, True)
        teams = [get_ids(get_lane_team(game, game.active_seat, index + 1)) for index in range(game.lane_count)]
        controller.revert_actions(count, reason)
        controller.feedback.rows += [(reason or "Undone: " + verb, PLAIN)] + rows
        if verb == ATTACK and not reason and all(teams):
            controller.save_draft(TeamsDraft(teams))
        policy.handle_undo()
        if on_undone:
            on_undone()

    reopens_turn = not reason and list_field_changes(changes, "turn")
    if policy.is_undo_protected(count) or reopens_turn or any(entry.is_secret for entry in entries):
        policy.authorize_privilege(PRIVILEGE_UNDO, bind_arguments(controller.run_transaction, perform_undo))
    else:
        controller.run_transaction(perform_undo)
