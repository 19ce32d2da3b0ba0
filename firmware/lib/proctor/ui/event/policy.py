"""The rules of an event at the table: registered cards only, a round clock, and privileges reserved for the referee."""

from micropython import const

from ...engine.actions import TIME, Action
from ...engine.errors import IllegalActionError
from ...engine.model.changes import ADD_INSTANCE
from ...engine.model.entities import PUBLIC_ZONES, SEATS
from ...io.events import Tap, compute_tag_id
from ...io.screen import WARN
from ...io.signals import ATTENTION
from ...storage.match_state import MatchState
from ..game.controller import GameController
from ..game.policy import PRIVILEGE_LEAVE, GamePolicy, TappedCard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ...engine.model.changes import Change
    from ..screen import Handler

_CLOCK_SAVE_INTERVAL_SECONDS = const(5)  # the most that a power cut can add to the clock; a restart takes longer


class EventPolicy(GamePolicy):
    def __init__(self, controller: GameController, match: MatchState) -> None:
        store, session = controller.navigator.store, controller.session
        self._controller = controller
        self._navigator = controller.navigator
        self._match = match
        self._is_ruling = False  # a referee is taking the current action
        self._new_tags: dict[int, tuple[int, int]] = {}  # of this input or draft: (owner's seat, copies in their deck)
        self._displayed_seconds = match.seconds_left
        self._saved_seconds = session.seconds
        self._saved_position = store.journal.log.head - 1
        if session.action_count:
            store.secret_position = store.journal.log.head - 1  # a power cut may have preceded the flush

    def get_tag_id(self, uid: bytes) -> int:
        return self._match.get_original_tag_id(compute_tag_id(uid))

    def accepts_taps(self) -> bool:
        if self._match.stop_reason and not self._navigator.referee_name:
            self._navigator.signal = ATTENTION
            return False
        return True

    def admit_card(self, tap: Tap, tapped: TappedCard) -> bool:
        match, event = self._match, self._navigator.store.event
        tag_id, instance = tapped.card_ref.tag_id, tapped.instance
        if compute_tag_id(tap.uid) != match.get_current_tag_id(tag_id):
            self._navigator.show_message("That sticker has been replaced. Use the new one.")
            return False
        is_known = instance and instance.tag_id == tag_id
        if is_known or self._controller.game.winner is not None or tag_id in match.allowed_tag_ids:
            return True
        registration = event.find_registration(tap.uid, tap.card_id) if event else None
        if not registration:
            self._stop_play("That card is not registered, or its sticker has been changed.", tag_id)
            return False
        if registration.player_name not in match.player_names and not self._seat_player(
            registration.player_name, tag_id
        ):
            return False
        if not self._controller.session.draft:
            self._new_tags = {}
        seat = self.tapped_owner = match.player_names.index(registration.player_name)
        self._new_tags[tag_id] = seat, registration.copy_count + match.swaps[seat].get(tap.card_id, 0)
        return True

    def validate_changes(self, changes: Sequence[Change]) -> None:
        game, store = self._controller.game, self._navigator.store
        instances, adds_instance = game.instances, any(change[0] == ADD_INSTANCE for change in changes)
        if adds_instance and instances[-1].zone not in PUBLIC_ZONES and not game.players[instances[-1].owner].draws_due:
            store.secret_position = store.journal.log.head
        for instance in instances:
            if instance.tag_id not in self._new_tags:
                continue
            seat, listed_count = self._new_tags[instance.tag_id]
            if instance.owner != seat:
                owner_name = self._match.player_names[seat]
                raise IllegalActionError("That card is registered to %s, %s" % (SEATS[seat], owner_name))
            scanned_count = len([other for other in instances if other.card is instance.card and other.owner == seat])
            if scanned_count > listed_count and adds_instance and not self._is_ruling:
                self._stop_play("That card is not in %s's deck for this game." % SEATS[seat], instance.tag_id)
                raise IllegalActionError(self._match.stop_reason)

    def authorize_privilege(self, privilege: str, on_granted: Handler) -> None:
        if privilege == PRIVILEGE_LEAVE and not any(self._match.player_names):
            on_granted()  # the match was started by mistake
            return
        from ..referee.badge_page import request_privilege

        request_privilege(self._controller, privilege, on_granted)

    def attribute_action(
        self, action: Action, input_actions: Sequence[Action], on_attributed: Callable[[Action], object]
    ) -> None:
        from .attribution import Attribution

        def take_action(attributed_action: Action, is_ruling: bool) -> None:
            session, action_count = self._controller.session, self._controller.session.action_count
            self._is_ruling = is_ruling
            try:
                on_attributed(attributed_action)
            finally:
                self._is_ruling = False
            if is_ruling and session.action_count > action_count:
                self._match.protect_actions()

        Attribution(self._controller, action, input_actions, take_action).find_cause()

    def is_undo_protected(self, count: int) -> bool:
        """A finished game can be pulled, which names its hidden cards, so only a referee may reopen it."""
        session = self._controller.session
        return session.game.winner is not None or session.action_count - count < self._match.protected_action_count

    def handle_undo(self) -> None:
        if self._controller.session.action_count < self._match.protected_action_count:
            self._match.protect_actions()

    def get_forced_action(self) -> Action | None:
        game, last_turn = self._controller.game, self._match.last_turn
        if last_turn is not None and game.turn > last_turn and game.winner is None:
            return Action(TIME, text="draw" if self._match.is_drawn_at_time else "")
        return None

    def handle_tick(self) -> bool:
        match, navigator = self._match, self._navigator
        self._controller.update_clock()
        has_expired = match.update_clock()
        if has_expired:
            navigator.signal = ATTENTION
            if len(navigator.pages) > 1:
                navigator.show_message("Time has run out.", WARN, ATTENTION)
        self._save_clock()
        previous_seconds, self._displayed_seconds = self._displayed_seconds, match.seconds_left
        return has_expired or previous_seconds != self._displayed_seconds

    def _save_clock(self) -> None:
        match, session = self._match, self._controller.session
        if session.last_action_position > self._saved_position:  # an action's entry stores the time too
            self._saved_seconds, self._saved_position = session.seconds, session.last_action_position
        is_due = session.seconds - self._saved_seconds >= _CLOCK_SAVE_INTERVAL_SECONDS
        if is_due and not match.is_over and match.last_turn is None:
            self._saved_seconds = session.seconds
            match.save_elapsed_time()

    def _seat_player(self, player_name: str, tag_id: int) -> bool:
        """Give a vacant seat to the owner of the tapped sticker `tag_id`. Return False if there is none for them."""
        controller, names = self._controller, list(self._match.player_names)
        seat = int(not names[1]) if controller.game.get_seat_to_draw() is None else controller.drawing_seat
        if self._is_seat_vacant(seat):
            names[seat] = player_name
            self._match.set_player_names(names)
            return True
        if self._is_seat_vacant(1 - seat):
            self._navigator.show_message("That is not %s's card, and %s is drawing." % (names[seat], SEATS[seat]))
        else:
            self._stop_play("That card is registered to someone who is not at this table.", tag_id)
        return False

    def _is_seat_vacant(self, seat: int) -> bool:
        """A seat is taken by its first card, so a rewind to the start of the match frees it."""
        has_cards = any(instance.owner == seat for instance in self._controller.game.instances)
        return not (self._match.player_names[seat] and (has_cards or sum(self._match.earlier_score)))

    def _stop_play(self, reason: str, suspect_tag_id: int) -> None:
        self._match.stop_play(reason, suspect_tag_id)
        self._navigator.close_pages()
        self._navigator.signal = ATTENTION
