"""Modifiers and static abilities: how card text and manual tools have changed a card or a player."""

from micropython import const

from .. import opcodes as op
from ..model.abilities import LINK_VARIABLES, NEXT_TURN, THIS_TURN, ActiveAbility, Modifier, Scope
from ..model.entities import CHAKRA, DISCARD, REMOVED, VILLAGE, CardInstance, Entity, get_ids
from ..model.state import OUTSIDE_KEY, State, index_modifier
from .evaluator import evaluate, select_entities

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.abilities import Ability, Value
    from ..model.state import AbilityIndex

    Values = Sequence[tuple[Value, int]]
    # Subject, key, related cards, and the (ability, source id) to ignore.
    Query = tuple[Entity, str, tuple[CardInstance, ...], tuple[Ability, int] | None]

MAX_ROUNDS = const(32)  # a chain of n abilities, each reading the next, takes 2n
ROUND_LIMIT_MESSAGE = "Card texts depend on each other without end. Check their values by hand"

# Printed static abilities apply in this order of their modes, whatever the order of the cards. Modifiers follow by age.
_TEXT_LAYERS = (op.TEXT_REPLACE, op.TEXT_ADD, op.TEXT_REMOVE)
_LAYERS: dict[str, Sequence[str]] = {
    op.MOD_POWER: (op.POWER_BASE, op.POWER_CAP, op.POWER_ADD, op.POWER_SET, op.POWER_SWAP, op.POWER_LOCK),
    op.MOD_TRAIT: _TEXT_LAYERS,
    op.MOD_NAME: _TEXT_LAYERS,
    op.MOD_ATTRIBUTE: _TEXT_LAYERS,
}


def add_modifier(
    state: State, subject: Entity, key: str, value: Value = 1, duration: int = THIS_TURN, source_id: int = 0
) -> None:
    state.insert_modifier(len(state.modifiers), Modifier(subject.entity_id, key, value, duration, source_id))


def add_power(state: State, ninja: CardInstance, combat: int, support: int, duration: int, source_id: int) -> None:
    add_modifier(state, ninja, op.MOD_POWER, [op.POWER_ADD, combat, support], duration, source_id)


def list_own_modifiers(state: State, subject: Entity, key: str) -> list[Modifier]:
    """Return the stored modifiers of `subject` with `key`, without those of static abilities."""
    return [
        modifier for modifier in state.modifiers if modifier.subject_id == subject.entity_id and modifier.key == key
    ]


def list_host_ids(state: State, attachment: CardInstance) -> list[int]:
    """Return the id of the card that `attachment` is attached to, if there is one."""
    return [
        modifier.subject_id
        for modifier in state.modifiers
        if modifier.key == op.VAR_HOST and modifier.source_id == attachment.entity_id
    ]


def list_attachments(state: State, host: CardInstance) -> list[CardInstance]:
    return [state.get_card(modifier.source_id) for modifier in list_own_modifiers(state, host, op.VAR_HOST)]


def clear_modifiers(state: State, instance: CardInstance) -> None:
    """Remove the modifiers on `instance`, and those that record its targets and its host."""
    entity_id = instance.entity_id
    state.remove_modifiers(
        [
            modifier
            for modifier in state.modifiers
            if modifier.subject_id == entity_id or (modifier.source_id == entity_id and modifier.key in LINK_VARIABLES)
        ]
    )


def expire_modifiers(state: State) -> None:
    """End the turn's modifiers. Those that last through the next turn now last for one."""
    expiring = [modifier for modifier in state.modifiers if modifier.duration in (THIS_TURN, NEXT_TURN)]
    state.remove_modifiers(expiring)
    for modifier in expiring:
        if modifier.duration == NEXT_TURN:
            subject = state.get_entity(modifier.subject_id)
            add_modifier(state, subject, modifier.key, modifier.value, THIS_TURN, modifier.source_id)


def create_scope(instance: CardInstance) -> Scope:
    own_ids = [instance.entity_id]
    return Scope(instance.seat, {op.VAR_THIS: own_ids, op.VAR_USER: own_ids})


def _modifies_own_card(ability: Ability) -> bool:
    """Such an ability is read from the card itself, so it also applies in a hidden zone."""
    subject = ability.subject
    is_own = subject == op.VAR_THIS or subject[:2] == [op.SELECT_FILTERED, op.VAR_THIS]
    return is_own and not ability.key.startswith(op.EVENT_PREFIX)


def build_ability_index(state: State) -> AbilityIndex:
    """Return, by key, the printed abilities of the cards on the table, then modifiers and granted abilities by age."""
    index: AbilityIndex = {}
    for instance in state.players[0].village + state.players[1].village:
        if instance.card.code:
            scope = create_scope(instance)
            for modifier in state.modifiers:
                if modifier.source_id == instance.entity_id and modifier.key in LINK_VARIABLES:
                    scope.variables.setdefault(modifier.key, []).append(modifier.subject_id)
            for ability in instance.card.get_abilities():
                index.setdefault(ability.key, []).append(ActiveAbility(ability, scope, True))
    for instance in state.instances:
        if instance.zone in (CHAKRA, DISCARD, REMOVED) and OUTSIDE_KEY in instance.card.code:
            for ability in instance.card.get_abilities():
                if ability.flags & op.FLAG_ANYWHERE and not _modifies_own_card(ability):
                    index.setdefault(ability.key, []).append(ActiveAbility(ability, create_scope(instance)))
    for modifier in state.modifiers:
        index_modifier(index, modifier)
    return index


def get_index_entries(state: State, key: str) -> Sequence[ActiveAbility | Modifier]:
    """Return every ability and modifier with `key`, whatever its subject. Usually there is none."""
    if state.ability_index is None:
        state.ability_index = build_ability_index(state)
    return state.ability_index.get(key, ())


def is_enabled(state: State, active: ActiveAbility) -> bool:
    """Return whether neither injury nor silencing disables the ability."""
    flags = active.ability.flags
    if not (active.is_printed or flags & op.FLAG_GAINED):
        return True
    instance = state.get_card(active.source_id)
    if instance.injured and not flags & op.FLAG_VALID:
        return False
    return bool(flags & op.FLAG_FIRM) or not get_modifiers(state, instance, op.MOD_SILENCED)


def get_modifiers(state: State, subject: Entity, key: str, related: Sequence[CardInstance] = ()) -> Values:
    """Return (value, source id) for each active modifier of `subject` with `key`, in the order of application.

    `related` are the other cards concerned, such as the blockers. A condition reads them as VAR_CAUSE.
    """
    if state.ability_index is None:
        state.ability_index = build_ability_index(state)
    if key not in state.ability_index and not (
        subject.zone != VILLAGE and isinstance(subject, CardInstance) and key in subject.card.code
    ):
        return ()
    if state.modifier_reader:
        return state.modifier_reader.read_modifiers(subject, key, related)
    solver = state.modifier_reader = _Solver(state)
    try:
        return solver.solve_query((subject, key, tuple(related), None))
    finally:
        state.modifier_reader = None


def sum_modifiers(state: State, subject: Entity, key: str) -> int:
    total = 0
    for value, _ in get_modifiers(state, subject, key):
        total += value
    return total


def get_source_name(state: State, source_id: int, subject: Entity | None = None) -> str:
    """Name the source of a modifier for the players."""
    if subject and source_id == subject.entity_id:
        return "its text"
    return state.get_card(source_id).card.name if source_id else "by hand"


class _Solver:
    """Evaluates static abilities that read each other's results, in rounds and without recursion.

    A query that an ability makes gets the result of the previous round, and never includes that ability itself. Rounds
    repeat until no result that was read has changed, so the order of the cards has no effect.
    """

    _query: Query
    _active: ActiveAbility  # the ability being evaluated
    _reads: list[tuple[Query, Query]] | None = None  # (reader, query)
    _results: dict[Query, Values]
    _unevaluated: set[Query]

    def __init__(self, state: State) -> None:
        self._state = state

    def read_modifiers(self, subject: Entity, key: str, related: Sequence[CardInstance]) -> Values:
        active = self._active
        ignored = (active.ability, active.source_id) if key == active.ability.key else None
        query = subject, key, tuple(related), ignored
        if self._reads is None:
            self._reads, self._results, self._unevaluated = [], {}, set()
        self._reads.append((self._query, query))
        if query not in self._results:
            self._results[query] = self._evaluate_query(query, False)
            self._unevaluated.add(query)
        return self._results[query]

    def solve_query(self, root: Query) -> Values:
        values = self._evaluate_query(root, True)
        if self._reads is None:
            return values
        changed = [root] if values != self._results.get(root, values) else []
        self._results[root] = values
        for _ in range(MAX_ROUNDS):
            stale = list(self._unevaluated | {reader for reader, query in self._reads if query in changed})
            if not stale:
                break
            self._unevaluated = set()
            self._reads = [read for read in self._reads if read[0] not in stale]
            updates = [(query, self._evaluate_query(query, True)) for query in stale]
            changed = [query for query, values in updates if values != self._results[query]]
            self._results.update(updates)
        else:
            self._state.report_limit(ROUND_LIMIT_MESSAGE)
        return self._results[root]

    def _evaluate_query(self, query: Query, with_abilities: bool) -> Values:
        state = self._state
        subject, key, related, ignored = query
        entries = get_index_entries(state, key)
        if with_abilities:
            self._query = query
            if subject.zone != VILLAGE and isinstance(subject, CardInstance):
                entries = _list_abilities_outside_play(subject, key) + list(entries)
        values: list[tuple[Value, int]] = []
        applied_unique = []
        printed_count = 0
        for entry in entries:
            if isinstance(entry, Modifier):
                if entry.subject_id == subject.entity_id:
                    values.append((entry.value, entry.source_id))
                continue
            ability, scope, source_id = entry.ability, entry.scope, entry.source_id
            if not with_abilities or (ignored and ignored == (ability, source_id)):
                continue
            is_unique = ability.flags & op.FLAG_UNIQUE
            if is_unique and ability.to_data() in applied_unique:
                continue
            self._active = entry
            if ability.subject == op.VAR_THIS:
                if subject.entity_id != source_id:
                    continue
            elif not select_entities(state, ability.subject, scope, subject):
                continue
            if related:
                scope = scope.bind_variable(op.VAR_CAUSE, get_ids(related))
            if not is_enabled(state, entry) or not evaluate(state, ability.condition, scope):
                continue
            if not get_modifiers(state, subject, op.MOD_IMMUNE, (state.get_card(source_id),)):
                values.append((evaluate(state, ability.body, scope), source_id))
                printed_count = len(values) if entry.is_printed else printed_count
            if is_unique:
                applied_unique.append(ability.to_data())
        if printed_count > 1 and key in _LAYERS:
            values[:printed_count] = _sort_into_layers(state, values[:printed_count], _LAYERS[key])
        return values


def _list_abilities_outside_play(instance: CardInstance, key: str) -> list[ActiveAbility | Modifier]:
    return [
        ActiveAbility(ability, create_scope(instance))
        for ability in instance.card.get_abilities(key)
        if ability.flags & op.FLAG_ANYWHERE and (_modifies_own_card(ability) or OUTSIDE_KEY not in instance.card.code)
    ]


def _sort_into_layers(state: State, values: Values, layers: Sequence[str]) -> list[tuple[Value, int]]:
    keyed = [
        (layers.index(value[0]), state.get_card(source_id).arrival_turn, str(value), source_id, value)
        for value, source_id in values
    ]
    return [(value, source_id) for _, _, _, source_id, value in sorted(keyed)]
