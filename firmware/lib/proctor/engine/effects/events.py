"""The event pipeline. An event passes the replacement hook before it happens, and then triggers abilities."""

from .. import opcodes as op
from ..model.abilities import ActiveAbility, Scope
from ..model.entities import CardInstance, Entity
from ..model.state import State, Task, register_task
from .evaluator import evaluate, select_entities
from .interpreter import count_uses, create_spend_step, run_script
from .modifiers import get_index_entries, is_enabled, sum_modifiers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    from ..model.abilities import Code, Data

    EventType = TypeVar("EventType", bound="Event")
    Replacement = Callable[[State, EventType], None]


class Event:
    """Something that happens to each of `subjects` at once. `kind` is an EVENT_ opcode.

    A trigger reads `cause_ids`, `amount` and `in_showdown` as variables, unless they are None.
    """

    zones: tuple[int, int] | None = None  # the origin and destination of a move

    def __init__(
        self,
        kind: str,
        subjects: Sequence[Entity],
        cause_ids: Sequence[int] | None = None,
        amount: int | None = None,
        in_showdown: bool | None = None,
    ) -> None:
        self.kind = kind
        self.subjects = subjects
        self.cause_ids = cause_ids
        self.amount = amount
        self.in_showdown = in_showdown

    def create_scope(self, state: State, subject: Entity, ability_scope: Scope) -> Scope:
        scope = ability_scope.bind_variable(op.VAR_IT, [subject.entity_id] if isinstance(subject, CardInstance) else [])
        variables = scope.variables
        variables.setdefault(op.VAR_START_TIME, state.departure_count)
        if self.cause_ids is not None:
            variables[op.VAR_CAUSE] = self.cause_ids
        if self.amount is not None:
            variables[op.VAR_AMOUNT] = self.amount
        if self.in_showdown is not None:
            variables[op.VAR_SHOWDOWN] = int(self.in_showdown)
        if self.zones:
            variables[op.VAR_ORIGIN], variables[op.VAR_DESTINATION] = self.zones
        if self.kind == op.EVENT_BEFORE_DAMAGE:
            variables[op.VAR_PENDING_DAMAGE] = 1
        return scope


_REPLACEMENTS: dict[str, list[Callable[..., None]]] = {}


def register_replacement(kind: str) -> Callable[[Replacement[EventType]], Replacement[EventType]]:
    """Return a decorator for a function that may alter an event of `kind` before it happens."""

    def register(replacement: Replacement[EventType]) -> Replacement[EventType]:
        _REPLACEMENTS.setdefault(kind, []).append(replacement)
        return replacement

    return register


def apply_replacements(state: State, event: Event) -> None:
    for replacement in _REPLACEMENTS.get(event.kind, ()):
        replacement(state, event)


@register_task
class RunTrigger(Task):
    NAME = "trigger"
    is_script = True

    def __init__(self, steps: Sequence[Code], scope: Scope, flags: int) -> None:
        self.steps = steps
        self.scope = scope
        self.flags = flags

    def run(self, state: State) -> None:
        steps, is_once = self.steps, bool(self.flags & op.FLAG_ONCE)
        scope = self.scope.bind_variable(op.VAR_ONCE, is_once or state.rules.limits_effects_per_turn)
        if op.VAR_PENDING_DAMAGE in scope.variables:
            victim = state.get_card(scope.get_ids(op.VAR_IT)[0])
            scope.variables[op.VAR_AMOUNT] -= sum_modifiers(state, victim, op.MOD_REDUCED_DAMAGE)
            if scope.get_number(op.VAR_AMOUNT) <= 0:
                return
        if self.flags & op.FLAG_DELAYED:
            _remove_delayed_abilities(state, steps, scope)
        if self.flags & op.FLAG_ONCE_PER_GAME:
            scope.variables[op.VAR_ONCE] = op.FLAG_ONCE_PER_GAME
        if (is_once or self.flags & op.FLAG_ONCE_PER_GAME) and not _is_limited_option(steps[0]):
            limit_flags = self.flags & op.FLAG_ONCE_PER_GAME
            if count_uses(state, scope, steps, limit_flags):
                return
            steps = [create_spend_step(steps, limit_flags)] + list(steps)
        run_script(state, steps, scope)

    def to_data(self) -> Data:
        return [self.steps, self.scope.to_data(), self.flags]

    @classmethod
    def from_data(cls, data: Data) -> Task:
        steps, scope, flags = data
        return RunTrigger(steps, Scope.from_data(scope), flags)


def _remove_delayed_abilities(state: State, steps: Sequence[Code], scope: Scope) -> None:
    """A delayed ability triggers once."""
    granted = [modifier for modifier in state.modifiers if modifier.key == op.MOD_ABILITY]
    state.remove_modifiers(
        [
            modifier
            for modifier in granted
            if modifier.value.ability.body == steps and modifier.value.source_id == scope.source_id
        ]
    )


def _is_limited_option(step: Code) -> bool:
    """Such a step uses up its once a turn only if it is accepted."""
    return bool(step[0] == op.OP_MAY and step[-1])


def collect_triggers(state: State, *events: Event) -> list[RunTrigger]:
    """Return the tasks that simultaneous `events` trigger, the active player's first. Conditions are evaluated now."""
    triggers: list[RunTrigger] = []
    for event in events:
        entries = get_index_entries(state, event.kind)
        for subject in event.subjects if entries else ():
            triggered_unique: list[Data] = []
            for entry in entries:
                if isinstance(entry, ActiveAbility):
                    trigger = _match_trigger(state, event, subject, entry, triggered_unique)
                    if trigger:
                        triggers.append(trigger)
    if len(triggers) < 2:
        return triggers
    seats = state.active_seat, 1 - state.active_seat  # sorting is unstable on a board
    return [trigger for seat in seats for trigger in triggers if trigger.scope.seat == seat]


def _match_trigger(
    state: State, event: Event, subject: Entity, active: ActiveAbility, triggered_unique: list[Data]
) -> RunTrigger | None:
    ability = active.ability
    is_about_itself = ability.subject == op.VAR_THIS
    if is_about_itself and subject.entity_id != active.source_id:
        return None
    if triggered_unique and ability.to_data() in triggered_unique:
        return None
    scope = event.create_scope(state, subject, active.scope)
    if not is_about_itself and not select_entities(state, ability.subject, scope, subject):
        return None
    if not is_enabled(state, active) or not evaluate(state, ability.condition, scope):
        return None
    if ability.flags & op.FLAG_UNIQUE:
        triggered_unique.append(ability.to_data())
    return RunTrigger(ability.body, scope, ability.flags)


def emit_event(
    state: State,
    kind: str,
    subjects: Sequence[Entity],
    cause_ids: Sequence[int] | None = None,
    amount: int | None = None,
) -> None:
    """Push the tasks that an event triggers."""
    if get_index_entries(state, kind):
        state.push_tasks(collect_triggers(state, Event(kind, subjects, cause_ids, amount)))
