"""The operations that control a script's flow or change a player."""

from .. import opcodes as op
from ..model import deck_top
from ..model.abilities import Scope
from ..model.entities import get_ids
from ..model.state import ENDING_CARD, State
from .evaluator import evaluate, evaluate_count, select_cards, select_entities
from .interpreter import IGNORES_DRAWS, KEEPS_INSTRUCTION, Script, register_operation
from .movement import award_rewards, require_draws
from .team_restrictions import form_team

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.abilities import Code


@register_operation(op.OP_IF, flags=KEEPS_INSTRUCTION)
def _select_branch(script: Script, step: Code) -> None:
    _, condition, then_steps, else_steps = step
    script.prepend_steps(then_steps if evaluate(script.state, condition, script.scope) else else_steps)


@register_operation(op.OP_EACH)
def _repeat_for_cards(script: Script, step: Code) -> None:
    _, selector, body = step
    steps = []
    for entity in select_entities(script.state, selector, script.scope):
        steps += [[op.OP_BIND, op.VAR_IT, [entity.entity_id]]] + body
    script.prepend_steps(steps + [[op.OP_BIND, op.VAR_IT, list(script.scope.get_ids(op.VAR_IT))]])


@register_operation(op.OP_AS)
def _repeat_for_players(script: Script, step: Code) -> None:
    _, selector, body = step
    steps = []
    for player in select_entities(script.state, selector, script.scope):
        steps += [[op.OP_BIND, op.VAR_SEAT, player.seat]] + body
    script.prepend_steps(steps + [[op.OP_BIND, op.VAR_SEAT, script.scope.seat]])


@register_operation(op.OP_BIND, flags=IGNORES_DRAWS)
def _bind_constant(script: Script, step: Code) -> None:
    _, name, value = step
    if name == op.VAR_SEAT:
        script.scope.seat = value
    else:
        script.scope.variables[name] = value


@register_operation(op.OP_SET)
def _set_variable(script: Script, step: Code) -> None:
    _, name, expression = step
    script.scope.variables[name] = evaluate(script.state, expression, script.scope)


@register_operation(op.OP_REPEAT)
def _repeat_steps(script: Script, step: Code) -> None:
    _, count, body = step
    remaining = evaluate_count(script.state, count, script.scope)
    if remaining:
        script.prepend_steps(body + [[op.OP_REPEAT, remaining - 1, body]])


@register_operation(op.OP_SAVE, flags=KEEPS_INSTRUCTION)
def _bind_cards(script: Script, step: Code) -> None:
    _, selector, name = step
    cards = select_cards(script.state, selector, script.scope)
    script.scope.variables[name] = get_ids(cards)
    if name == op.VAR_REVEALED and cards:
        script.state.remarks.append("Revealed: " + ", ".join([card.card.name for card in cards]))


@register_operation(op.OP_SAY, flags=KEEPS_INSTRUCTION)
def _add_instruction(script: Script, step: Code) -> None:
    _, sentence = step
    script.add_instruction(sentence)
    seat_mask = _get_reordered_seats(script.scope, sentence.lower())
    for player in script.state.players:
        if seat_mask >> player.seat & 1:
            deck_top.forget_order(script.state, player)


def _get_reordered_seats(scope: Scope, instruction: str) -> int:
    """Return a bit for each seat whose deck the instruction may reorder."""
    if instruction == "shuffle your deck":
        return scope.get_number(op.VAR_STACKED_SEATS) | 1 << scope.seat
    only_shows = instruction[:8] in ("look at ", "show the")
    return 3 if "shuffle" in instruction or "order" in instruction or ("deck" in instruction and not only_shows) else 0


def _draws_any_card(state: State, scope: Scope, step: Code) -> int:
    return evaluate_count(state, step[1], scope)


@register_operation(op.OP_DRAW, flags=IGNORES_DRAWS, precondition=_draws_any_card)
def _draw_cards(script: Script, step: Code) -> None:
    _, count = step
    require_draws(script.state, script.player, evaluate_count(script.state, count, script.scope))


@register_operation(op.OP_WIN)
def _win_rewards(script: Script, step: Code) -> None:
    _, count = step
    state, scope = script.state, script.scope
    award_rewards(state, script.player, evaluate_count(state, count, scope), [scope.source_id])


@register_operation(op.OP_MARKER)
def _move_marker(script: Script, step: Code) -> None:
    _, difference = step
    state, player = script.state, script.player
    state.set_field(player, "marker", max(0, player.marker + evaluate(state, difference, script.scope)))


@register_operation(op.OP_FORM_TEAM)
def _form_team(script: Script, step: Code) -> None:
    _, selector = step
    form_team(script.state, select_cards(script.state, selector, script.scope), 0)


@register_operation(op.OP_WIN_GAME)
def _win_game(script: Script, step: Code) -> None:
    script.state.end_game(script.scope.seat, ENDING_CARD)
