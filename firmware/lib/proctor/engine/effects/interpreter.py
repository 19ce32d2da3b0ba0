"""Runs the steps of a script. A step is [OP_ opcode, operand...]; the steps that must wait are stored in a task."""

from binascii import crc32

from micropython import const

from .. import opcodes as op
from ..model.abilities import IN_PLAY, THIS_TURN, Scope
from ..model.entities import DECK, REWARDS, CardInstance, Entity, Player
from ..model.prompts import INSTRUCTION, Prompt
from ..model.state import State, Task, register_task
from ..model.zones import conceal_card
from .evaluator import get_handler
from .modifiers import add_modifier, clear_modifiers, get_index_entries, get_modifiers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..model.abilities import Code, Data

    StepHandler = Callable[["Script", Code], None]
    Precondition = Callable[[State, Scope, Code], object]

MAX_STEPS = const(400)  # for one script and every script that it triggers
STEP_LIMIT_MESSAGE = "Text that repeats without end was cut short"

# Bits of Operation.flags.
PROMPTS = const(1)  # it waits for both players' draws
KEEPS_INSTRUCTION = const(2)  # a pending instruction is shown after it, or with its prompt, and not before it
IGNORES_DRAWS = const(4)  # it does not wait for its own player's draws


class Operation:
    """`precondition` says whether the step can be done in full, which a cost must."""

    def __init__(self, handler: StepHandler, flags: int, precondition: Precondition | None) -> None:
        self.handler = handler
        self.flags = flags
        self.precondition = precondition


OPERATIONS: dict[str, Operation] = {}


def register_operation(
    *opcodes: str, flags: int = 0, precondition: Precondition | None = None
) -> Callable[[StepHandler], StepHandler]:
    def register(handler: StepHandler) -> StepHandler:
        for opcode in opcodes:
            OPERATIONS[opcode] = Operation(handler, flags, precondition)
        return handler

    return register


class Script:
    """A running script: its own copy of a scope, and the steps after the current one."""

    is_suspended = False

    def __init__(self, state: State, steps: Sequence[Code], scope: Scope) -> None:
        self.state = state
        self.steps = list(steps)
        self.scope = scope.copy()
        self.scope.variables.setdefault(op.VAR_START_TIME, state.departure_count)

    @property
    def player(self) -> Player:
        return self.state.players[self.scope.seat]

    @property
    def source(self) -> CardInstance:
        return self.state.get_card(self.scope.source_id)

    def prepend_steps(self, steps: Sequence[Code]) -> None:
        self.steps = list(steps) + self.steps

    def add_instruction(self, sentence: str) -> None:
        variables = self.scope.variables
        variables[op.VAR_INSTRUCTION] = variables.get(op.VAR_INSTRUCTION, "") + sentence.rstrip(".") + ". "

    def suspend_for_prompt(self, prompt: Prompt) -> None:
        """Open `prompt`, whose answer resumes the script."""
        prompt.text = self.scope.variables.pop(op.VAR_INSTRUCTION, "") + prompt.text
        prompt.steps, prompt.scope = self.steps, self.scope
        self.state.set_field(self.state, "prompt", prompt)
        self.is_suspended = True

    def suspend_below_tasks(self, stack_size: int) -> None:
        """Resume after the tasks that were pushed since the task stack had `stack_size` entries."""
        if self.steps and len(self.state.task_stack) > stack_size:
            self.state.task_stack.insert(stack_size, RunScript(self.steps, self.scope))
            self.is_suspended = True

    def run_steps(self) -> None:
        """Blocks are spliced into the steps, so this never recurses."""
        state, variables = self.state, self.scope.variables
        while not self.is_suspended and (self.steps or op.VAR_INSTRUCTION in variables):
            state.step_count += 1
            if state.step_count > MAX_STEPS:
                state.report_limit(STEP_LIMIT_MESSAGE)
                break
            if not self.steps:
                self._show_instruction()
                break
            step = self.steps[0]
            operation = get_handler(OPERATIONS, step[0])
            if op.VAR_INSTRUCTION in variables and not operation.flags & KEEPS_INSTRUCTION:
                self._show_instruction()
            if state.prompt or self._must_wait_for_draws(operation):
                state.task_stack.append(RunScript(self.steps, self.scope))
                break
            self.steps = self.steps[1:]
            operation.handler(self, step)
        if not (state.prompt and op.VAR_REVEALED in variables):
            conceal_revealed_cards(state)

    def _must_wait_for_draws(self, operation: Operation) -> bool:
        if operation.flags & PROMPTS:
            return self.state.get_seat_to_draw() is not None
        return self.state.players[self.scope.seat].draws_due > 0 and not operation.flags & IGNORES_DRAWS

    def _show_instruction(self) -> None:
        scope = self.scope
        prompt = Prompt(INSTRUCTION, scope.seat, scope.variables.pop(op.VAR_INSTRUCTION)[:-2], scope.source_id)
        prompt.has_default = prompt.is_secret = True
        self.state.set_field(self.state, "prompt", prompt)


def conceal_revealed_cards(state: State) -> None:
    """A card found in a deck or among the rewards, and not moved, is face down again when the script stops.

    Revealed cards stay face up while the script waits for an answer.
    """
    for player in state.players:
        for zone in (DECK, REWARDS):
            while player.piles[zone]:
                clear_modifiers(state, player.piles[zone][0])
                conceal_card(state, player.piles[zone][0], zone)


def run_script(state: State, steps: Sequence[Code], scope: Scope) -> None:
    Script(state, steps, scope).run_steps()


@register_task
class RunScript(Task):
    NAME = "run"
    is_script = True

    def __init__(self, steps: Sequence[Code], scope: Scope) -> None:
        self.steps = steps
        self.scope = scope

    def run(self, state: State) -> None:
        run_script(state, self.steps, self.scope)

    def to_data(self) -> Data:
        return [self.steps, self.scope.to_data()]

    @classmethod
    def from_data(cls, data: Data) -> Task:
        steps, scope = data
        return RunScript(steps, Scope.from_data(scope))


def can_pay_first_step(state: State, scope: Scope, steps: Sequence[Code]) -> bool:
    """Return whether the first step, which is the cost of the others, can be done in full."""
    precondition = get_handler(OPERATIONS, steps[0][0]).precondition if steps else None
    return not precondition or bool(precondition(state, scope, steps[0]))


def hash_steps(steps: Sequence[Code]) -> int:
    """Return the value by which MOD_USED tells one line of a card's text from the others."""
    return crc32(str(steps).encode()) & 0xFFFF


def _locate_uses(state: State, scope: Scope, steps_hash: int, flags: int) -> tuple[Entity, int]:
    """Return the subject and value of MOD_USED. With FLAG_UNIQUE or FLAG_ONCE_PER_GAME, copies share their limit."""
    source = state.get_card(scope.source_id)
    if flags & (op.FLAG_UNIQUE | op.FLAG_ONCE_PER_GAME):
        return state.players[scope.seat], crc32(source.card.id.encode(), steps_hash) & 0xFFFFFF
    return source, steps_hash


def count_uses(state: State, scope: Scope, steps: Sequence[Code], flags: int = 0) -> int:
    """Return how often the line with `steps` and `flags` has been used: this turn, or else in the whole game."""
    if not get_index_entries(state, op.MOD_USED):
        return 0
    subject, value = _locate_uses(state, scope, hash_steps(steps), flags)
    return list(get_modifiers(state, subject, op.MOD_USED)).count((value, 0))


def create_spend_step(steps: Sequence[Code], flags: int = 0) -> Code:
    """Return the step that records one use of the line with `steps` and `flags`."""
    return [op.OP_SPEND, hash_steps(steps)] + [flags] * bool(flags)


@register_operation(op.OP_SPEND)
def _record_use(script: Script, step: Code) -> None:
    flags = sum(step[2:])
    subject, value = _locate_uses(script.state, script.scope, step[1], flags)
    add_modifier(script.state, subject, op.MOD_USED, value, IN_PLAY if flags & op.FLAG_ONCE_PER_GAME else THIS_TURN)
