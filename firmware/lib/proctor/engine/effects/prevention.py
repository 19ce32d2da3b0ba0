"""The operations of text that acts just before a Ninja is damaged or a card is discarded from play."""

from .. import opcodes as op
from ..model.entities import DISCARD, VILLAGE
from .evaluator import evaluate
from .interpreter import Script, register_operation
from .modifiers import add_modifier, list_own_modifiers
from .movement import MoveEvent, perform_moves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.abilities import Code


@register_operation(op.OP_REDUCE, op.OP_INCREASE)
def _change_damage(script: Script, step: Code) -> None:
    state, scope, is_increase = script.state, script.scope, step[0] == op.OP_INCREASE
    if op.VAR_PENDING_DAMAGE in scope.variables:
        victim, amount = state.get_card(scope.get_ids(op.VAR_IT)[0]), max(0, evaluate(state, step[1], scope))
        add_modifier(state, victim, op.MOD_REDUCED_DAMAGE, -amount if is_increase else amount)
        state.remarks.append("%s damage to %s" % ("More" if is_increase else "Less", victim.card.name))


@register_operation(op.OP_PREVENT)
def _prevent_discard(script: Script, step: Code) -> None:
    card = script.state.get_card(script.scope.get_ids(op.VAR_IT)[0])
    if card.zone == VILLAGE:
        add_modifier(script.state, card, op.MOD_SPARED)
        script.state.remarks.append("%s stays in play" % card.card.name)


@register_operation(op.OP_FINISH_DISCARD)
def _finish_discard(script: Script, step: Code) -> None:
    """Discard the cards that text has neither spared nor moved. Each operand is [entity id, cause ids, in showdown]."""
    state, moves = script.state, []
    for entity_id, cause_ids, in_showdown in step[1:]:
        card = state.get_card(entity_id)
        spared = list_own_modifiers(state, card, op.MOD_SPARED)
        state.remove_modifiers(spared)
        if card.zone == VILLAGE and not spared:
            moves.append(MoveEvent(card, DISCARD, cause_ids, bool(in_showdown)))
    perform_moves(state, moves)
