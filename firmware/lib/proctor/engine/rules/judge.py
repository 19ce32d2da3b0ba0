"""Applies one action: the actions that it implies, its handler, and the tasks that follow."""

from micropython import const

from .. import actions
from .. import opcodes as op
from ..actions import Action
from ..effects import activation
from ..effects.chakra import WORTH_LIMIT_MESSAGE
from ..effects.choices import ResumeWithCards
from ..effects.expressions import PRODUCT_LIMIT_MESSAGE
from ..effects.interpreter import STEP_LIMIT_MESSAGE
from ..effects.modifiers import ROUND_LIMIT_MESSAGE, get_index_entries
from ..errors import IllegalActionError
from ..model.chain_link import ChainLink
from ..model.entities import DECK, SEATS, VILLAGE, CardInstance
from ..model.prompts import CHOOSE_CARDS, CHOOSE_OPTION, MANUAL_TEXT, Prompt, describe_open_prompt
from ..model.state import MISSION_PHASE, OPENING_PHASE, SETUP_PHASE, SHOWDOWN_PHASE, State
from . import play_card, showdown  # noqa: F401  # these modules register their actions and tasks
from .action_specs import ACTION_SPECS, SETUP_VERBS, is_manual_tool
from .answers import RestorePrompt
from .turn import check_for_winner, start_game

LIMIT_MESSAGES = (STEP_LIMIT_MESSAGE, ROUND_LIMIT_MESSAGE, PRODUCT_LIMIT_MESSAGE, WORTH_LIMIT_MESSAGE)

_PASS = Action(actions.PASS)
_KEEP = Action(actions.KEEP)
_RESOLVE = Action(actions.RESOLVE)
_RESOLVE_NEWEST = Action(actions.RESOLVE, numbers=(1,))
_NO_CASCADE = const(1 << 20)


def _is_interrupt(verb: str) -> bool:
    return ACTION_SPECS[verb].is_interrupt if verb in ACTION_SPECS else verb not in SETUP_VERBS


class Judge:
    def __init__(self, state: State) -> None:
        self._state = state
        self._cascade_index = _NO_CASCADE  # position in task_stack of the script whose consequences step_count counts

    def apply_action(self, action: Action, is_implied: bool) -> None:
        """The caller reverts the changes if this raises."""
        state = self._state
        state.task_stack = list(state.tasks)
        if state.phase == SETUP_PHASE:
            self._set_up_game(action)
        elif is_implied:
            self._perform_action(action)
        else:
            self._perform_implied_actions(action)
            if action.verb != actions.SETTLE:
                self._perform_action(action)
                if state.waiver_count and action.verb != actions.WAIVE:
                    state.set_field(state, "waiver_count", 0)
        self._run_tasks()
        if state.task_stack or state.tasks:
            state.set_field(state, "tasks", state.task_stack)

    def prepare_for_action(self) -> None:
        """Build the ability index now, if the last action invalidated it."""
        get_index_entries(self._state, op.ABILITY_ACTIVATED)

    def get_implied_action(self, action: Action) -> Action | None:
        state = self._state
        verb = action.verb
        if state.winner is not None:
            return None
        if state.prompt:
            can_decline = state.prompt.has_default and not (state.prompt.requires_pass or action.keeps_prompt)
            return _PASS if can_decline and not _responds_to_prompt(verb, state.prompt) else None
        if state.phase == OPENING_PHASE:
            keeps_hands = verb not in (actions.MULLIGAN, actions.KEEP) and not _is_interrupt(verb)
            return _KEEP if keeps_hands and state.get_seat_to_draw() is None else None
        if not state.chain or verb == actions.RESOLVE or state.get_seat_to_draw() is not None:
            return None
        link = state.chain[-1]
        if state.phase == MISSION_PHASE:
            is_counter = verb == actions.PLAY and action.seat != state.active_seat
            return None if is_counter or (verb == actions.USE and self._is_response(action, link)) else _RESOLVE
        if not link.steps:
            return None
        is_response = verb in (actions.PLAY, actions.USE, actions.SURGE) and self._is_response(action, link)
        return None if is_response else _RESOLVE_NEWEST

    def _is_response(self, action: Action, link: ChainLink) -> bool:
        state = self._state
        return state.rules.chains_effects and action.seat != state.get_card(link.entity_id).seat

    def list_usable_cards(self) -> list[CardInstance]:
        state = self._state
        source_ids = [active.source_id for active in activation.list_usable_abilities(state)]
        outside = [instance for instance in state.instances if instance.zone != VILLAGE] if source_ids else []
        return [instance for instance in state.list_cards_in_play() + outside if instance.entity_id in source_ids]

    def _get_acting_seat(self, action: Action) -> int:
        return self._state.active_seat if action.seat is None else action.seat

    def _set_up_game(self, action: Action) -> None:
        state = self._state
        if action.verb == actions.FIRST and not state.turn:
            start_game(state, self._get_acting_seat(action))
        elif action.verb != actions.SETTLE:
            from .position import set_up_position  # only typed records start from a position

            set_up_position(state, self._get_acting_seat(action), action)

    def _perform_implied_actions(self, action: Action) -> None:
        state = self._state
        verb = action.verb
        while state.winner is None:
            implied = self.get_implied_action(action)
            if implied:
                self._perform_action(implied)
            elif state.prompt:
                if _responds_to_prompt(verb, state.prompt) or _is_interrupt(verb):
                    return
                raise IllegalActionError(describe_open_prompt(state.prompt))
            else:
                seat = state.get_seat_to_draw()
                if seat is None or verb in (actions.DRAW, actions.MULLIGAN) or _is_interrupt(verb):
                    return
                state.refuse_unless_waived("%s must draw %d first" % (SEATS[seat], state.players[seat].draws_due))
                state.set_field(state.players[seat], "draws_due", 0)
            self._run_tasks()

    def _perform_action(self, action: Action) -> None:
        state = self._state
        if state.winner is not None:
            raise IllegalActionError("The game is over")
        state.step_count, self._cascade_index = 0, _NO_CASCADE
        if action.verb in ACTION_SPECS:
            ACTION_SPECS[action.verb].handler(state, self._get_acting_seat(action), action)
        elif is_manual_tool(action.verb):
            self._perform_manual_tool(action)
        else:
            raise IllegalActionError("`%s` belongs before the first action" % action.verb)

    def _perform_manual_tool(self, action: Action) -> None:
        """A tool and its triggers run now, above the tasks that wait for a draw or an answer."""
        from .manual_tools import use_tool  # many games never need this module

        state = self._state
        interrupted = state.prompt
        if interrupted:
            state.set_field(state, "prompt", None)
            state.task_stack.append(RestorePrompt(interrupted))
        waiting_count = len(state.task_stack)
        use_tool(state, self._get_acting_seat(action), action)
        while len(state.task_stack) > waiting_count and not state.prompt:
            self._run_next_task()
        if interrupted and not state.prompt:
            self._run_next_task()
        for player in state.players:
            state.set_field(player, "draws_due", min(player.draws_due, player.unscanned_counts[DECK]))

    def _run_tasks(self) -> None:
        """Run tasks until none is left, the game ends, or one needs the players."""
        state = self._state
        first, second = state.players
        while state.winner is None:
            # Cards that were just chosen from a deck are in no pile until their script resumes.
            is_resuming = state.task_stack and isinstance(state.task_stack[-1], ResumeWithCards)
            if state.rules.ends_immediately and state.phase not in (SETUP_PHASE, SHOWDOWN_PHASE) and not is_resuming:
                check_for_winner(state)
            if not state.task_stack or state.prompt or state.winner is not None:
                return
            if (first.draws_due or second.draws_due) and state.task_stack[-1].load_task().waits_for_draws:
                return
            self._run_next_task()

    def _run_next_task(self) -> None:
        state = self._state
        task = state.task_stack.pop().load_task()
        if not task.is_script:
            state.step_count, self._cascade_index = 0, _NO_CASCADE
        elif len(state.task_stack) < self._cascade_index:
            state.step_count, self._cascade_index = 0, len(state.task_stack)
        task.run(state)


def _responds_to_prompt(verb: str, prompt: Prompt) -> bool:
    if prompt.kind == MANUAL_TEXT and is_manual_tool(verb):
        return True
    return verb == actions.PASS or (verb == actions.CHOOSE and prompt.kind in (CHOOSE_CARDS, CHOOSE_OPTION))
