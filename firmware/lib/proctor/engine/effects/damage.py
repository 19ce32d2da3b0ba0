"""Damage to Ninja: prevention, reduction, injury and discard."""

from .. import opcodes as op
from ..model.entities import DISCARD, VILLAGE, CardInstance
from ..model.state import State, Task, register_task
from .events import Event, apply_replacements, collect_triggers, register_replacement
from .modifiers import get_modifiers, get_source_name, list_own_modifiers, sum_modifiers
from .movement import MoveEvent, discard_from_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.abilities import Data


class Hit:
    def __init__(self, victim_id: int, amount: int, cause_ids: Sequence[int]) -> None:
        self.victim_id = victim_id
        self.amount = amount
        self.cause_ids = cause_ids


class DamageEvent(Event):
    """One hit, as EVENT_BEFORE_DAMAGE or EVENT_HIT. A replacement may lower `amount`, or set `prevented_by`."""

    amount: int
    cause_ids: Sequence[int]
    prevented_by: int | None = None  # the source id of the modifier that prevents it

    def __init__(self, state: State, kind: str, hit: Hit, in_showdown: bool) -> None:
        self.victim = state.get_card(hit.victim_id)
        super().__init__(kind, (self.victim,), hit.cause_ids, hit.amount, in_showdown)


@register_replacement(op.EVENT_BEFORE_DAMAGE)
def _prevent_damage(state: State, event: DamageEvent) -> None:
    cause = [state.get_card(entity_id) for entity_id in event.cause_ids]
    specific_key = op.MOD_NO_SHOWDOWN_DAMAGE if event.in_showdown else op.MOD_NO_EFFECT_DAMAGE
    victim = event.victim
    for _, source_id in get_modifiers(state, victim, op.MOD_NO_DAMAGE, cause) or get_modifiers(
        state, victim, specific_key
    ):
        event.prevented_by = source_id
        return


@register_replacement(op.EVENT_HIT)
def _reduce_damage(state: State, event: DamageEvent) -> None:
    event.amount = max(0, event.amount - sum_modifiers(state, event.victim, op.MOD_REDUCED_DAMAGE))
    state.remove_modifiers(list_own_modifiers(state, event.victim, op.MOD_REDUCED_DAMAGE))


def create_pending_damage(state: State, hit: Hit, in_showdown: bool) -> DamageEvent:
    """Return the event of a hit that is about to land, after prevention. This does not change the game."""
    event = DamageEvent(state, op.EVENT_BEFORE_DAMAGE, hit, in_showdown)
    apply_replacements(state, event)
    return event


def is_lethal(state: State, event: DamageEvent) -> bool:
    return event.victim.injured + event.amount > 1 and not get_modifiers(state, event.victim, op.MOD_SURVIVES_DAMAGE)


def deal_damage(state: State, hits: Sequence[Hit], in_showdown: bool = False) -> None:
    """Let text prevent or reduce each hit, and then apply them all at once."""
    landing = []
    tasks: list[Task] = []
    for hit in hits:
        event = create_pending_damage(state, hit, in_showdown)
        if event.prevented_by is not None:
            source_name = get_source_name(state, event.prevented_by)
            state.remarks.append("%s takes no damage (%s)" % (event.victim.card.name, source_name))
        elif event.victim.zone == VILLAGE and hit.amount > 0:
            landing.append(hit)
            tasks += collect_triggers(state, event)
    if tasks:
        state.push_tasks(tasks + [ApplyDamage(landing, in_showdown)])
    elif landing:
        ApplyDamage(landing, in_showdown).run(state)


@register_task
class ApplyDamage(Task):
    NAME = "damage"
    is_script = True

    def __init__(self, hits: Sequence[Hit], in_showdown: bool) -> None:
        self.hits = hits
        self.in_showdown = in_showdown

    def run(self, state: State) -> None:
        in_showdown = self.in_showdown
        triggers: list[Task] = []
        damaging: list[DamageEvent] = []
        dealers: list[CardInstance] = []
        for hit in self.hits:
            event = DamageEvent(state, op.EVENT_HIT, hit, in_showdown)
            if event.victim.zone != VILLAGE:
                continue
            apply_replacements(state, event)
            triggers += collect_triggers(state, event)
            if event.amount == 1 and not event.victim.injured:
                injury = Event(op.EVENT_INJURED, event.subjects, hit.cause_ids, None, in_showdown)
                triggers += collect_triggers(state, injury)
            if event.amount:
                damaging.append(event)
                if in_showdown:
                    dealers += [dealer for dealer in map(state.get_card, hit.cause_ids) if dealer not in dealers]
        triggers += collect_triggers(state, Event(op.EVENT_DEALS_DAMAGE, dealers))
        state.push_tasks(triggers)
        # Injuries come last, so that the text that they disable still sees the discards.
        lethal = [event for event in damaging if is_lethal(state, event)]
        discard_from_play(state, [MoveEvent(event.victim, DISCARD, event.cause_ids, in_showdown) for event in lethal])
        for event in damaging:
            if event.victim.zone == VILLAGE:
                state.set_field(event.victim, "injured", 1)

    def to_data(self) -> Data:
        return [[[hit.victim_id, hit.amount, hit.cause_ids] for hit in self.hits], self.in_showdown]

    @classmethod
    def from_data(cls, data: Data) -> Task:
        hits, in_showdown = data
        return ApplyDamage([Hit(*hit) for hit in hits], bool(in_showdown))
