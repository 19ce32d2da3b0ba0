"""A block, Jutsu or Counter that is tapped just too late undoes the actions that overtook it, on the record."""

from micropython import const

from ...engine import actions
from ...engine.actions import PART_PAYMENT, Action
from ...engine.errors import IllegalActionError, IncompleteActionError
from ...engine.model.cards import COUNTER, JUTSU, NINJA
from ...engine.model.entities import SEATS, VILLAGE
from ...engine.model.state import BLOCK_PHASE, MISSION_PHASE
from ...engine.model.teams import list_unblocked_lanes
from .controller import GameController
from .drafting import add_blocker
from .policy import TappedCard
from .undo import undo_actions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ...engine.model.changes import Change
    from ...storage.game_record import Entry

REPLY_TIMEOUT_SECONDS = const(5)
_NO_TIMEOUT = const(1_000_000)

_PASSING_VERBS = (actions.RESOLVE, actions.SHOWDOWN, actions.PASS)
_ANSWERING_VERBS = (actions.DRAW, actions.CHOOSE, actions.PASS)
_OVERTAKING_VERBS = (actions.END, actions.DRAW, actions.CHOOSE, actions.TEAM, actions.ATTACK)


def _can_undo_for_reply(entry: Entry, action: Action, seat: int, may_undo_jutsu: bool) -> bool:
    """A player's own deliberate action shows that they had no reply."""
    if action.verb in _PASSING_VERBS:
        return True
    is_overtaking = action.verb in _OVERTAKING_VERBS or (may_undo_jutsu and action.verb == actions.PLAY)
    return is_overtaking and (action.seat != seat or action.verb == actions.END or entry.is_joined)


def _is_starting_attack(controller: GameController, seat: int) -> bool:
    """Return whether the turn of `seat` has begun with no draw left to tap, so that a tapped Ninja is an attacker."""
    game = controller.game
    has_drawn = game.phase >= MISSION_PHASE or controller.session.header.is_quick
    return game.winner is None and seat == game.active_seat and has_drawn


def _count_overtaking_actions(controller: GameController, seat: int, tapped: TappedCard, timeout_seconds: int) -> int:
    """Return how many actions to undo for the tap to be a timely reply by `seat`, or 0 if it is no late reply."""
    game, session, card, instance = controller.game, controller.session, tapped.card, tapped.instance
    is_block, is_jutsu = bool(instance and instance.zone == VILLAGE), card.kind == JUTSU
    if instance and is_block:
        if card.kind != NINJA or instance.lane or game.phase == BLOCK_PHASE or _is_starting_attack(controller, seat):
            return 0
    elif not (is_jutsu or card.keywords & COUNTER) or (is_jutsu and session.draft):
        return 0
    reply = Action(actions.PLAY, seat, (tapped.card_ref,))
    is_counter_phase = not (is_block or is_jutsu) and game.phase == MISSION_PHASE and seat != game.active_seat
    reverted: list[Sequence[Change]] = []
    try:
        while len(reverted) < session.action_count:
            entry = session.get_past_action(len(reverted))
            action = entry.parse_action()
            verb = action.verb
            if (
                session.seconds - entry.seconds > timeout_seconds
                or not _can_undo_for_reply(entry, action, seat, is_block and game.lane_count > 0)
                or (is_counter_phase and verb in (actions.END, actions.SHOWDOWN))
                or (is_jutsu and not reverted and controller.is_feasible(reply))
            ):
                return 0
            game.revert_changes(entry.changes)
            reverted.append(entry.changes)
            if is_block:
                is_timely = game.phase == BLOCK_PHASE and seat != game.active_seat and bool(list_unblocked_lanes(game))
            elif is_jutsu:
                is_timely = verb in (actions.RESOLVE, actions.SHOWDOWN) and controller.is_feasible(reply)
            else:
                is_reply_window = game.phase == MISSION_PHASE and verb not in _ANSWERING_VERBS
                is_timely = is_reply_window and controller.is_feasible(reply)
            if is_timely:
                return len(reverted)
        return 0
    finally:
        for changes in reversed(reverted):
            game.apply_changes(changes)


def take_late_reply(
    controller: GameController, seats: Sequence[int], tapped: TappedCard, delay_seconds: int = 0
) -> bool:
    """If the tap, `delay_seconds` ago, is a late reply by one of `seats`, undo what overtook it and return True."""
    for seat in seats:
        count = _count_overtaking_actions(controller, seat, tapped, REPLY_TIMEOUT_SECONDS + delay_seconds)
        if count:
            break
    else:
        return False
    instance = tapped.instance
    blocker_id = instance.entity_id if instance and instance.zone == VILLAGE else 0

    def take_reply() -> None:
        if blocker_id:
            add_blocker(controller, controller.game.get_card(blocker_id))
        else:
            controller.take_action(Action(actions.PLAY, seat, (tapped.card_ref,)))

    undo_actions(controller, count, "Reopened for %s's reply" % SEATS[seat], take_reply)
    return True


def reject_expired_counter(controller: GameController, seats: Sequence[int], tapped: TappedCard) -> None:
    """Raise IllegalActionError if only the timeout keeps this Counter from being a reply by one of `seats`."""
    for seat in seats:
        if _count_overtaking_actions(controller, seat, tapped, _NO_TIMEOUT):
            reason = "Too late: a Counter replies within %d seconds. If both agree, Undo" % REPLY_TIMEOUT_SECONDS
            raise IllegalActionError(reason)


def validate_counter(controller: GameController, seat: int, tapped: TappedCard, action: Action) -> None:
    """Raise IllegalActionError before the hand cost is asked for, if the Counter is illegal even with it paid."""
    game = controller.game
    if game.waiver_count or tapped.card.hand_cost == "X":
        return
    error = game.check_action(action)
    if isinstance(error, IncompleteActionError) and error.part == PART_PAYMENT:
        waiver_changes = game.apply_action(Action(actions.WAIVE, seat)).changes
        error = game.check_action(action)
        game.revert_changes(waiver_changes)
    if error and not isinstance(error, IncompleteActionError):
        reject_expired_counter(controller, (seat,), tapped)
        controller.set_refused_action(action)
        raise error


def take_counter_reply(controller: GameController, tapped: TappedCard, tap_seconds: int) -> None:
    """Play the waiting player's Counter, tapped at `tap_seconds`, as a reply to the Mission that is resolving."""
    seats = (1 - controller.game.active_seat,)
    if not tapped.card.keywords & COUNTER:
        raise IllegalActionError("That card is not a Counter")
    if not take_late_reply(controller, seats, tapped, controller.session.seconds - tap_seconds):
        reject_expired_counter(controller, seats, tapped)
        raise IllegalActionError("That Counter can't be played now")
