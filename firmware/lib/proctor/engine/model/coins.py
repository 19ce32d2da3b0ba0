"""The coins on a card. A coin is a MOD_COIN or MOD_POWER modifier that lasts as a COIN; a Growth coin is both."""

from .. import opcodes as op
from .abilities import COIN, Modifier
from .entities import CardInstance
from .state import State

GROWTH_COIN = "Growth"


def is_growth_coin(name: str) -> bool:
    return name.lower() == GROWTH_COIN.lower()


def get_coin_name(coin: list[Modifier]) -> str:
    """A power coin is named by its values, such as "+1/+1"."""
    value = coin[0].value
    return str(value) if coin[0].key == op.MOD_COIN else "%+d/%+d" % (value[1], value[2])


def list_coins(state: State, instance: CardInstance, name: str = "") -> list[list[Modifier]]:
    """Return the modifiers of each coin called `name`, or of every coin, oldest first. Countdown coins have none."""
    coins: list[list[Modifier]] = []
    awaits_power = False
    for modifier in state.modifiers:
        if modifier.subject_id != instance.entity_id or modifier.duration != COIN:
            continue
        if modifier.key == op.MOD_POWER and awaits_power and modifier.value == [op.POWER_ADD, 1, 1]:
            coins[-1].append(modifier)
        elif modifier.key in (op.MOD_COIN, op.MOD_POWER):
            coins.append([modifier])
        awaits_power = modifier.key == op.MOD_COIN and is_growth_coin(modifier.value)
    return [coin for coin in coins if get_coin_name(coin).lower() == name.lower()] if name else coins


def count_all_coins(state: State, instance: CardInstance) -> int:
    return instance.countdown_coins + len(list_coins(state, instance))
