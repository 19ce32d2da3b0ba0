"""The opening, the start and end of a turn, and the end of the game."""

from .. import actions
from .. import opcodes as op
from ..actions import PART_CARDS, Action
from ..effects.events import emit_event
from ..effects.modifiers import expire_modifiers, get_index_entries, get_modifiers, sum_modifiers
from ..effects.movement import move_cards, move_own_card, move_unscanned, require_draws
from ..errors import IllegalActionError, IncompleteActionError, format_count
from ..model.entities import CHAKRA, DECK, DISCARD, HAND, REWARDS, SEATS
from ..model.rulesets import OPENING_HAND_SIZE, WINNING_REWARD_COUNT
from ..model.state import (
    AFTER_BATTLE_PHASE,
    BLOCK_PHASE,
    END_PHASE,
    ENDING_CONCESSION,
    ENDING_DECK,
    ENDING_REWARDS,
    ENDING_RULING,
    ENDING_TIME,
    MISSION_PHASE,
    OPENING_PHASE,
    ORGANISATION_PHASE,
    START_PHASE,
    TIE,
    State,
    Task,
    register_task,
)
from .action_specs import register_action
from .battle import check_mandatory_attackers, trim_teams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.abilities import Data
    from ..model.state import TurnCounter

_TURN_COUNTERS: tuple[TurnCounter, ...] = (
    "deployment_count",
    "mission_count",
    "client_count",
    "rewards_won",
    "teams_sent",
)


def start_game(state: State, first_seat: int) -> None:
    state.set_field(state, "active_seat", first_seat)
    state.set_field(state, "phase", OPENING_PHASE)
    for player in state.players:
        state.add_unscanned(player.seat, DECK, state.rules.deck_size)
        require_draws(state, player, OPENING_HAND_SIZE)


@register_action(actions.DRAW, "CARD...", "draws")
def _draw_cards(state: State, seat: int, action: Action) -> None:
    player, count = state.players[seat], len(action.cards)
    if count > player.draws_due:
        due = format_count(player.draws_due, "draw") if player.draws_due else "no draw"
        state.refuse_unless_waived("%s is due %s, not %d" % (player.name, due, count))
    for card_ref in action.cards:
        move_own_card(state, seat, card_ref, DECK, HAND)
    state.set_field(player, "draws_due", max(0, player.draws_due - count))
    state.is_secret = True


@register_action(actions.MULLIGAN, "", "takes a mulligan")
def _take_mulligan(state: State, seat: int, action: Action) -> None:
    player, rules = state.players[seat], state.rules
    if state.phase != OPENING_PHASE:
        raise IllegalActionError("A mulligan comes before the first turn")
    if player.draws_due:
        raise IllegalActionError("%s must draw %d more first" % (player.name, player.draws_due))
    if player.mulligan_count >= rules.max_mulligans:
        raise IllegalActionError("The %s rules allow %s" % (rules.name, format_count(rules.max_mulligans, "mulligan")))
    move_cards(state, player.piles[HAND], DECK)
    move_unscanned(state, seat, HAND, DECK, player.unscanned_counts[HAND])
    state.set_field(player, "mulligan_count", player.mulligan_count + 1)
    require_draws(state, player, OPENING_HAND_SIZE - player.mulligan_count)
    state.is_secret = True


@register_action(actions.KEEP, "", "Both hands are kept", has_seat=False)
def _keep_hands(state: State, seat: int, action: Action) -> None:
    if state.phase != OPENING_PHASE:
        raise IllegalActionError("The game has already started")
    _start_turn(state)


def _start_turn(state: State) -> None:
    state.set_field(state, "turn", state.turn + 1)
    state.set_field(state, "phase", START_PHASE)
    expired = []
    for instance in state.players[state.active_seat].village:
        if instance.countdown_coins:
            state.set_field(instance, "countdown_coins", instance.countdown_coins - 1)
            if not instance.countdown_coins:
                expired.append(instance)
    if expired:
        move_cards(state, expired, CHAKRA)
    state.push_tasks(_START_TASKS)


@register_task
class EmitTurnEvent(Task):
    NAME = "event"

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.waits_for_draws = kind != op.EVENT_SHOWDOWN_END  # a Showdown is over even while its draws are due

    def run(self, state: State) -> None:
        emit_event(state, self.kind, (state.players[state.active_seat],))

    def to_data(self) -> Data:
        return [self.kind]


@register_task
class RequireTurnDraw(Task):
    NAME = "draw step"

    def run(self, state: State) -> None:
        player = state.players[state.active_seat]
        count = (state.turn > 1 or state.rules.has_first_turn_draw) + sum_modifiers(state, player, op.MOD_DRAWS)
        require_draws(state, player, max(0, count))


@register_task
class EnterPhase(Task):
    NAME = "phase"

    def __init__(self, phase: int) -> None:
        self.phase = phase

    def run(self, state: State) -> None:
        state.set_field(state, "phase", self.phase)

    def to_data(self) -> Data:
        return [self.phase]


def _advance_marker(state: State) -> None:
    player = state.players[state.active_seat]
    if not get_modifiers(state, player, op.MOD_NO_ADVANCE):
        state.set_field(player, "marker", player.marker + 1)


@register_task
class PassTurn(Task):
    NAME = "next turn"

    def __init__(self, advances_marker: bool = True) -> None:
        self.advances_marker = advances_marker

    def to_data(self) -> Data:
        return [self.advances_marker]

    def run(self, state: State) -> None:
        if self.advances_marker:
            _advance_marker(state)
        if state.modifiers:
            expire_modifiers(state)
        for player in state.players:
            for counter in _TURN_COUNTERS:
                if getattr(player, counter):
                    state.set_field(player, counter, 0)
        state.set_field(state, "active_seat", 1 - state.active_seat)
        _start_turn(state)


_START_TASKS = (EmitTurnEvent(op.EVENT_TURN_START), RequireTurnDraw(), EnterPhase(MISSION_PHASE))


@register_action(actions.END, "[discard CARD...]", "ends the turn")
def _end_turn(state: State, seat: int, action: Action) -> None:
    if seat != state.active_seat:
        raise IllegalActionError("It is %s's turn" % SEATS[state.active_seat])
    if BLOCK_PHASE <= state.phase < AFTER_BATTLE_PHASE:
        raise IllegalActionError("Settle the Showdown before the turn ends")
    if state.phase <= ORGANISATION_PHASE:
        trim_teams(state)
        check_mandatory_attackers(state)
    player, discard_count = state.players[seat], len(action.cards)
    hand_size = player.count_cards(HAND)
    limit = state.rules.hand_limit + sum_modifiers(state, player, op.MOD_HAND_LIMIT)
    check_for_winner(state)
    excess = max(0, hand_size - limit) if state.winner is None else 0
    if discard_count > excess:
        raise IllegalActionError(
            "The hand limit calls for %s, not %d" % (format_count(excess, "discard"), discard_count)
        )
    for card_ref in action.cards:
        move_own_card(state, seat, card_ref, HAND, DISCARD)
    if discard_count < excess:
        reason = "Hand limit %d, you hold %d: discard %d" % (limit, hand_size, excess)
        if not state.waiver_count:
            raise IncompleteActionError(reason, PART_CARDS, HAND)
        state.refuse_unless_waived(reason)
    if state.winner is None:
        state.set_field(state, "phase", END_PHASE)
        is_marker_first = state.rules.advances_before_end_effects
        if is_marker_first:
            _advance_marker(state)
        state.task_stack[:0] = [PassTurn(not is_marker_first), EmitTurnEvent(op.EVENT_TURN_END)]  # after any trigger


def check_for_winner(state: State) -> None:
    players = state.players[state.active_seat], state.players[1 - state.active_seat]
    is_goal_modified = get_index_entries(state, op.MOD_GOAL)
    for player in players:
        goal = WINNING_REWARD_COUNT + (sum_modifiers(state, player, op.MOD_GOAL) if is_goal_modified else 0)
        if player.unscanned_counts[REWARDS] >= goal:
            state.end_game(player.seat, ENDING_REWARDS)
            return
    for player in players:
        if not player.count_cards(DECK):
            state.end_game(1 - player.seat, ENDING_DECK)
            return


@register_action(actions.CONCEDE, "", "concedes", is_interrupt=True)
def _concede_game(state: State, seat: int, action: Action) -> None:
    state.end_game(1 - seat, ENDING_CONCESSION)


@register_action(actions.FORFEIT, "", "gets a game loss", is_interrupt=True)
def _forfeit_game(state: State, seat: int, action: Action) -> None:
    state.end_game(1 - seat, ENDING_RULING)


@register_action(actions.TIME, "[draw]", "Time is called", has_seat=False, is_interrupt=True)
def _call_time(state: State, seat: int, action: Action) -> None:
    """The player with more rewards wins. `time draw` is a draw whatever the score."""
    first_count, second_count = [player.unscanned_counts[REWARDS] for player in state.players]
    state.end_game(TIE if action.text or first_count == second_count else int(second_count > first_count), ENDING_TIME)
