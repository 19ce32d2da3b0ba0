"""Takes a game's actions: judges them, saves them, and performs what follows automatically.

Each input is one transaction. Its action, those that it implies and those that follow are saved together, and an
IllegalActionError anywhere in it rolls all of them back.
"""

from ...engine import actions
from ...engine.actions import PART_CARDS, PART_PAYMENT, PART_TARGETS, UNSCANNED, Action
from ...engine.errors import IllegalActionError, IncompleteActionError
from ...engine.model.entities import HAND, CardInstance
from ...engine.model.state import MISSION_PHASE, START_PHASE
from ...engine.model.zones import create_card_ref
from ...io.screen import PLAIN, WARN
from ...io.signals import ACCEPTED, ATTENTION, WON
from ...storage.drafts import Draft, PartsDraft
from ...storage.game_session import GameSession
from ...storage.journal import JournalFullError
from ...storage.journal.frame_log import JournalUnusableError
from ..framework.navigator import Navigator
from .draft_actions import get_draft_action, validate_draft
from .policy import GamePolicy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVarTuple

    from ...engine.model.changes import Change
    from ...io.screen import Row
    from ..screen import Handler

    Arguments = TypeVarTuple("Arguments")

_OPEN_PARTS = (PART_TARGETS, PART_PAYMENT, PART_CARDS)


class Redirect(Exception):
    """Rolls the transaction back without a refusal, and then calls `open_page`."""

    def __init__(self, open_page: Handler) -> None:
        super().__init__()
        self.open_page = open_page


class Feedback:
    """What has happened since the table was last shown."""

    def __init__(self, rows: Sequence[Row] = (), changes: Sequence[Change] = ()) -> None:
        self.rows = list(rows)
        self.changes = list(changes)
        self.is_shown = False


class Refusal:
    """The context of the refused input, from which the table offers to waive the rule or to charge the card."""

    action: Action | None = None
    draft: Draft | None = None  # the draft that the input proposed, instead of taking `action`
    is_waivable = False
    is_chargeable = False

    def __init__(self) -> None:
        self.implied_actions: list[Action] | None = []  # taken earlier in the input; None if it undid any


class GameController:
    def __init__(self, navigator: Navigator, session: GameSession) -> None:
        self.navigator = navigator
        self.session = session
        self.game = session.game
        self.policy = GamePolicy()
        self.feedback = Feedback()
        self.refusal: Refusal | None = None  # of the last input
        self.is_draw_order_swapped = False  # both players must draw, and the waiting one draws first
        self._context = Refusal()  # of the current input
        self._start_seconds = navigator.now_ms // 1000 - session.seconds  # had the power stayed on
        self._usable: tuple[int, list[CardInstance]] = -1, []  # with the session's revision
        navigator.store.is_between_turns = False

    @property
    def is_uninterrupted(self) -> bool:
        """Whether the game goes on, with no prompt or draw that the players must see to first."""
        game = self.game
        return game.winner is None and not game.prompt and game.get_seat_to_draw() is None

    @property
    def acting_seat(self) -> int:
        """The seat to which a manual tool is attributed."""
        return self.game.prompt.seat if self.game.prompt else self.game.active_seat

    @property
    def drawing_seat(self) -> int:
        """The seat whose draw the next tap is."""
        players, owner = self.game.players, self.policy.tapped_owner
        if owner is not None and players[owner].draws_due:
            return owner
        seat = self.game.get_seat_to_draw() or 0
        return 1 - seat if self.is_draw_order_swapped and players[1 - seat].draws_due else seat

    def update_clock(self) -> None:
        self.session.seconds = self.navigator.now_ms // 1000 - self._start_seconds

    def list_usable_cards(self) -> list[CardInstance]:
        game, revision = self.game, self.session.revision
        if self._usable[0] != revision:
            self._usable = revision, game.list_usable_cards() if game.winner is None and not game.prompt else []
        return self._usable[1]

    def is_feasible(self, action: Action) -> bool:
        """Return whether `action` is legal, or only lacks further taps."""
        error = self.game.check_action(action, _OPEN_PARTS)
        return error is None or isinstance(error, IncompleteActionError)

    def run_transaction(self, operation: Callable[[*Arguments], object], *arguments: *Arguments) -> bool:
        """Call `operation` atomically, and return False if it was rolled back. A nested call joins the outer one."""
        session, navigator = self.session, self.navigator
        if session.is_in_transaction:
            operation(*arguments)
            return True
        feedback = self.feedback
        output = feedback, navigator.signal, navigator.store.is_between_turns
        if not feedback.is_shown:
            self.feedback = Feedback(feedback.rows, feedback.changes)
        self.refusal, self._context = None, Refusal()
        self.update_clock()
        session.begin_transaction()
        try:
            operation(*arguments)
            session.commit_transaction()
            return True
        except (IllegalActionError, Redirect, JournalFullError, JournalUnusableError) as error:
            session.roll_back_transaction()
            self.feedback, navigator.signal, navigator.store.is_between_turns = output
            if isinstance(error, Redirect):
                error.open_page()
            elif isinstance(error, IllegalActionError):
                self._report_refusal(error)
            else:
                raise
        return False

    def take_action(self, action: Action, is_joined: bool = False, closed_parts: Sequence[str] = ()) -> bool:
        """Take `action` and return True, or save a draft that asks for what it lacks.

        Inside a transaction an IllegalActionError propagates; outside one it is reported.
        """
        game, session = self.game, self.session
        if not session.is_in_transaction:
            return self.run_transaction(self.take_action, action, is_joined, closed_parts) and not session.draft
        turn, seat_to_draw = game.turn, game.get_seat_to_draw()
        open_parts = [part for part in _OPEN_PARTS if part not in closed_parts] if closed_parts else _OPEN_PARTS
        while True:
            try:
                result = session.apply_action(action, is_joined, open_parts, self.policy.validate_changes)
                break
            except IncompleteActionError as error:
                if not error.only_choice:
                    self.save_draft(
                        PartsDraft(action, error.part, error.zone, error.is_optional, closed_parts, error.reason)
                    )
                    return False
                action = action.extend_part(error.part, error.only_choice)
            except IllegalActionError:
                self.set_refused_action(action)
                raise
        if self._context.implied_actions is not None and not is_joined:
            self._context.implied_actions.append(action)
        self._accept_input()
        self.feedback.changes += result.changes
        self.feedback.rows += [(remark, WARN) for remark in result.remarks]
        if not (game.players[0].draws_due and game.players[1].draws_due):
            self.is_draw_order_swapped = False
        self.take_automatic_actions()
        if game.winner is not None or game.prompt:
            self.navigator.signal = ATTENTION if game.winner is None else WON
        is_hand_complete = game.phase <= START_PHASE and game.get_seat_to_draw() != seat_to_draw
        self.navigator.store.is_between_turns = game.turn != turn or game.winner is not None or is_hand_complete
        return True

    def take_automatic_actions(self) -> None:
        """A Mission or an effect resolves at once, since a late reply reopens it. Quick play counts its own draws."""
        game = self.game
        self.policy.tapped_owner = None
        action = self.policy.get_forced_action()
        if not action and game.winner is None and not game.prompt and not game.waiver_count:
            seat = game.get_seat_to_draw()
            if seat is None and game.chain and game.phase == MISSION_PHASE:
                action = Action(actions.RESOLVE)
            elif seat is None and game.chain and game.chain[-1].steps:
                action = Action(actions.RESOLVE, numbers=(1,))
            elif seat is not None and self.session.header.is_quick:
                action = Action(actions.DRAW, seat, [UNSCANNED] * game.players[seat].draws_due)
        if action:
            self.take_action(action, True)

    def set_refused_action(self, action: Action) -> None:
        """Name the action to record and to offer a waiver for, if the current input is refused."""
        self._context.action = action

    def save_draft(self, draft: Draft | None) -> None:
        if self.session.is_in_transaction:
            self.session.save_draft(draft)
            self._accept_input()
        else:
            self.run_transaction(self.save_draft, draft)

    def propose_draft(self, draft: Draft) -> None:
        """Save a draft of teams or blockers, or raise IllegalActionError if further taps could not make it legal."""
        error = validate_draft(self.session, draft)
        if error:
            self._context.action, self._context.draft = get_draft_action(self.game, draft), draft
            raise error
        self.save_draft(draft)

    def commit_draft(self) -> bool:
        """Send out the drafted teams or blockers, if there are any. Return False if they were not sent."""
        action = get_draft_action(self.game, self.session.draft)
        return not action or self.take_action(action)

    def take_action_after_draft(self, action: Action) -> None:
        self.run_transaction(lambda: self.commit_draft() and self.take_action(action))

    def activate_card(self, instance: CardInstance) -> None:
        seat = instance.seat
        self.take_action_after_draft(Action(actions.USE, seat, (create_card_ref(self.game, instance, seat),)))

    def show_card(self, instance: CardInstance) -> None:
        """Open the card's page. A tap that only shows a card implies no action."""
        if self.session.is_in_transaction:
            raise Redirect(lambda: self.navigator.open_card_page(self.game.get_card(instance.entity_id)))
        self.navigator.open_card_page(instance)

    def revert_actions(self, count: int, reason: str) -> None:
        """Undo `count` actions in the open transaction. undo.py authorizes and describes this."""
        self.session.undo_actions(count, reason)
        self._context.implied_actions = None
        self._accept_input()

    def _accept_input(self) -> None:
        if self.feedback.is_shown:
            self.feedback = Feedback()
        self.navigator.signal = ACCEPTED
        self.navigator.store.is_between_turns = False

    def _report_refusal(self, error: IllegalActionError) -> None:
        game, refusal, action = self.game, self._context, self._context.action
        self.navigator.show_message(error.reason)
        if not action:
            return
        self.session.save_refusal(action, error.reason)
        if action.verb == actions.DRAW and game.get_seat_to_draw() is None:
            self.navigator.message.append(("If a tap was missed, use Menu, Catch up.", PLAIN))
        refusal.is_waivable = error.is_waivable and refusal.implied_actions is not None
        # The offer does not depend on which cards the hand holds, so it reveals nothing.
        refusal.is_chargeable = (
            action.verb == actions.PLAY
            and action.seat == game.active_seat
            and action.origin is None
            and game.phase == MISSION_PHASE
            and not self.session.draft
            and self.is_uninterrupted
            and game.players[game.active_seat].count_cards(HAND) > 0
        )
        self.refusal = refusal
