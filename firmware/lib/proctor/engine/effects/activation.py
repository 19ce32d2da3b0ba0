"""Activated abilities, which their player chooses to use."""

from .. import opcodes as op
from ..errors import IllegalActionError
from ..model.abilities import ActiveAbility, Scope
from ..model.chain_link import FAILS_IF_INJURED, IS_ACTIVATED, ChainLink
from ..model.entities import CardInstance
from ..model.state import BLOCK_PHASE, EXCHANGE_PHASE, MISSION_PHASE, OPENING_PHASE, SHOWDOWN_PHASE, State
from . import card_operations, choices, operations  # noqa: F401  # these modules register their operations
from .evaluator import evaluate
from .interpreter import Script, can_pay_first_step, count_uses, create_spend_step, register_operation, run_script
from .modifiers import get_index_entries, is_enabled, sum_modifiers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.abilities import Code


def _get_timing_window(state: State, seat: int) -> str:
    if state.phase == MISSION_PHASE:
        return op.WINDOW_MISSION if seat == state.active_seat else op.WINDOW_ENEMY_MISSION
    return op.WINDOW_EXCHANGE if state.phase in (BLOCK_PHASE, EXCHANGE_PHASE) else op.WINDOW_ANY


def list_usable_abilities(state: State) -> list[ActiveAbility]:
    """Return the activated abilities that their players could use now."""
    usable = []
    for entry in get_index_entries(state, op.ABILITY_ACTIVATED) if OPENING_PHASE < state.phase < SHOWDOWN_PHASE else ():
        if not isinstance(entry, ActiveAbility):
            continue
        ability, scope = entry.ability, entry.scope
        windows = ability.subject
        if (
            (op.WINDOW_ANY in windows or _get_timing_window(state, scope.seat) in windows)
            and is_enabled(state, entry)
            and evaluate(state, ability.condition, scope)
            and _has_uses_left(state, entry)
            and can_pay_first_step(state, scope, ability.body)
        ):
            usable.append(entry)
    return usable


def _get_shared_flags(active: ActiveAbility) -> int:
    return active.ability.flags & (op.FLAG_UNIQUE | op.FLAG_ONCE_PER_GAME)


def _has_uses_left(state: State, active: ActiveAbility) -> bool:
    flags = _get_shared_flags(active)
    use_count = count_uses(state, active.scope, active.ability.body, flags)
    if not use_count or flags & op.FLAG_ONCE_PER_GAME:
        return not use_count
    return use_count <= sum_modifiers(state, state.get_card(active.source_id), op.MOD_ACTIVATIONS)


def activate_ability(state: State, instance: CardInstance, ordinal: int) -> None:
    """Use the card's usable ability number `ordinal`, from 1. With 0, prompt if it has several."""
    usable = [active for active in list_usable_abilities(state) if active.source_id == instance.entity_id]
    if ordinal:
        usable = usable[ordinal - 1 : ordinal]
    if not usable:
        raise IllegalActionError("%s has no effect that can be used now" % instance.card.name)
    step: list[Code] = [op.OP_OPTION]
    for active in usable:
        body, flags = active.ability.body, active.ability.flags
        steps = body
        if state.rules.chains_effects:  # only a Chakra cost is paid before the effect resolves
            is_paid = body[0][0] == op.OP_PAY_CHAKRA
            steps = [[op.OP_ENQUEUE, body[0][2] + body[1:] if is_paid else body, flags]]
            steps = [body[0][:2] + [steps]] if is_paid else steps
        if flags & op.FLAG_ONCE or _get_shared_flags(active) or state.rules.limits_effects_per_turn:
            steps = [create_spend_step(body, _get_shared_flags(active))] + steps
        step.append(["Effect %d" % len(step), steps])
    run_script(state, [step], usable[0].scope)


def enqueue_effect(state: State, steps: Sequence[Code], scope: Scope, flags: int, is_activated: bool) -> None:
    """Add the effect of a card on the table to the chain. `flags` are those of its ability."""
    source = state.get_card(scope.source_id)
    link_flags = 0 if flags & op.FLAG_VALID or source.injured else FAILS_IF_INJURED
    link_flags |= IS_ACTIVATED * is_activated
    link = ChainLink(source.entity_id, 0, [(source.entity_id, source.zone)], flags, scope.to_data(), link_flags, steps)
    state.set_field(state, "chain", state.chain + [link])


@register_operation(op.OP_ENQUEUE)
def _enqueue_steps(script: Script, step: Code) -> None:
    _, steps, flags = step
    enqueue_effect(script.state, steps, script.scope, flags, True)
