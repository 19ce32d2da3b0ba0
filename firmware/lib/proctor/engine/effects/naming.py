"""Naming a card, and the filters that test for that name."""

from .. import opcodes as op
from ..model.abilities import Scope
from ..model.entities import CardInstance
from ..model.prompts import CHOOSE_CARDS, Prompt
from ..model.state import State
from .characteristics import get_name_keys
from .evaluator import EXPRESSIONS, FILTERS, register_handler
from .interpreter import KEEPS_INSTRUCTION, PROMPTS, Script, register_operation
from .modifiers import get_modifiers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.abilities import Code

    Cards = Sequence[CardInstance]


@register_operation(op.OP_NAME_CARD, flags=PROMPTS | KEEPS_INSTRUCTION)
def _ask_for_name(script: Script, step: Code) -> None:
    """The answer is any card with that name, in the game or not. It sets VAR_NAME."""
    script.scope.variables[op.VAR_NAME] = ""
    prompt = Prompt(CHOOSE_CARDS, script.scope.seat, "Name a card: tap any card of that name", script.scope.source_id)
    prompt.accepts_any_card = prompt.has_default = True
    prompt.max_count = 1
    script.suspend_for_prompt(prompt)


@register_handler(EXPRESSIONS, op.VAR_NAME)
def _evaluate_name(state: State, name: Code, scope: Scope) -> str:
    return str(scope.variables.get(name, ""))


@register_handler(FILTERS, op.FILTER_NAME_CHOSEN)
def _filter_by_chosen_name(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    return [card for card in cards if scope.variables.get(op.VAR_NAME) in get_name_keys(state, card)]


@register_handler(FILTERS, op.FILTER_TRACKED)
def _filter_tracked(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    """A player tracks the last name that they chose, without its suffix, in any longer name too."""
    passed = []
    for card in cards:
        names = [name for name, _ in get_modifiers(state, state.players[1 - card.seat], op.MOD_TRACKS) if name]
        if names and names[-1].split(" (")[0] in "|".join(get_name_keys(state, card)):
            passed.append(card)
    return passed
