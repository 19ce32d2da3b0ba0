"""The page that explains each team's power."""

from ...engine.errors import IllegalActionError
from ...io.screen import BAD
from ...text.battles import explain_battle
from ..framework.pages import TextPage
from .controller import GameController
from .draft_actions import get_draft_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row


class PowerPage(TextPage):
    """Includes the drafted teams or blockers."""

    def __init__(self, controller: GameController) -> None:
        game, session = controller.game, controller.session
        action = get_draft_action(game, session.draft)
        rows: list[Row] = []
        try:
            changes = session.preview_action(action).changes if action else []
        except IllegalActionError as error:
            rows.append((error.reason, BAD))
            changes = []
        rows += explain_battle(game)
        game.revert_changes(changes)
        super().__init__(controller.navigator, "Power", rows)
