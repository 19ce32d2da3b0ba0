"""Puts coins on cards, removes them and counts them."""

from .. import opcodes as op
from ..model.abilities import COIN, Scope
from ..model.coins import GROWTH_COIN, get_coin_name, is_growth_coin, list_coins
from ..model.entities import CHAKRA, VILLAGE, CardInstance
from ..model.state import State
from .card_operations import register_card_operation
from .evaluator import EXPRESSIONS, evaluate, register_handler, select_cards
from .interpreter import Script
from .modifiers import add_modifier, add_power
from .movement import move_card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.abilities import Code

    Cards = list[CardInstance]

_UNNAMED_COIN = "Plain"


def add_coin(state: State, instance: CardInstance, name: str, source_id: int) -> None:
    if is_growth_coin(name):
        add_modifier(state, instance, op.MOD_COIN, GROWTH_COIN, COIN, instance.entity_id)
        add_power(state, instance, 1, 1, COIN, instance.entity_id)
    elif name[0] in "+-" and name.replace("+", "").replace("-", "").replace("/", "", 1).isdigit() and "/" in name:
        combat, support = map(int, name.split("/"))
        add_power(state, instance, combat, support, COIN, source_id)
    else:
        add_modifier(state, instance, op.MOD_COIN, name, COIN, source_id)


def count_coins(state: State, instance: CardInstance, name: str) -> int:
    """Without a `name`, count the countdown coins of a Permanent (N), or else every coin."""
    return instance.countdown_coins if instance.card.coins and not name else len(list_coins(state, instance, name))


def change_coins(state: State, instance: CardInstance, difference: int, name: str, source_id: int) -> None:
    """Add or remove the coins that count_coins counts. The newest are removed first, and unnamed ones repeat it."""
    count = max(0, count_coins(state, instance, name) + difference)
    if instance.card.coins and not name:
        state.set_field(instance, "countdown_coins", count)
        if difference and not count:
            move_card(state, instance, CHAKRA)
        return
    coins = list_coins(state, instance, name)
    for coin in coins[count:]:
        state.remove_modifiers(coin)
    names = [name or _UNNAMED_COIN] + [get_coin_name(coin) for coin in coins if coin[0].key == op.MOD_COIN]
    for _ in range(difference):
        add_coin(state, instance, names[-1], source_id)


def _get_operands(step: Code) -> tuple[str, Code]:
    """Return the coin's name and the difference. OP_REMOVE_COIN removes one."""
    return step[2], step[3] if step[0] == op.OP_CHANGE_COINS else -1


def _can_change_coins(state: State, card: CardInstance, step: Code) -> bool:
    name, difference = _get_operands(step)
    is_removal = isinstance(difference, int) and difference < 0
    return card.zone == VILLAGE and not (is_removal and count_coins(state, card, name) < -difference)


@register_card_operation(_can_change_coins, op.OP_CHANGE_COINS, op.OP_REMOVE_COIN)
def _change_coins(script: Script, step: Code, cards: Cards) -> Cards:
    """A constant number of coins is removed in full or not at all, so that the step can be a cost."""
    state, (name, expression) = script.state, _get_operands(step)
    difference = evaluate(state, expression, script.scope)
    noun = (name + " coin").strip()
    for card in cards:
        count = difference if difference > 0 else min(-difference, count_coins(state, card, name))
        if count:
            coins = "a " + noun if count == 1 else "%d %ss" % (count, noun)
            state.remarks.append(("Put %s on %s" if difference > 0 else "Take %s off %s") % (coins, card.card.name))
            change_coins(state, card, difference, name, script.scope.source_id)
    return cards


@register_handler(EXPRESSIONS, op.EXPR_COINS)
def _evaluate_coin_count(state: State, expression: Code, scope: Scope) -> int:
    _, name, selector = expression
    return sum([count_coins(state, card, name) for card in select_cards(state, selector, scope)])
