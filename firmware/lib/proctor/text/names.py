"""The names of cards, piles and coins."""

from micropython import const

from ..engine import opcodes as op
from ..engine.errors import format_count
from ..engine.model.abilities import COIN, Modifier
from ..engine.model.cards import Card
from ..engine.model.entities import CHAKRA, SEATS, VILLAGE, CardInstance
from ..engine.model.state import State
from ..io.screen import EARTH, PLAIN, shorten_text

NAME_COLUMNS = const(40)  # leaves room for a word on one row of small type
ZONE_LABELS = ("deck", "hand", "Chakra", "discard", "Village", "rewards", "removed", "chain", "reinforcements")


def get_card_colour(card: Card) -> int:
    return EARTH + "EFLWNV".find(card.symbols[0]) if card.symbols else PLAIN


def format_pile_name(seat: int, zone: int) -> str:
    return "%s's %s" % (SEATS[seat], ZONE_LABELS[zone])


def shorten_name(card: Card, columns: int = NAME_COLUMNS) -> str:
    return shorten_text(card.name, columns)


def format_card_name(state: State, instance: CardInstance, columns: int = NAME_COLUMNS) -> str:
    """Return the card's name, with its player's if the other player has a card of that name in view."""
    card = instance.card
    for zone in (VILLAGE, CHAKRA):
        for other in state.players[1 - instance.seat].piles[zone]:
            if other.card.name == card.name:
                return "%s's %s" % (SEATS[instance.seat], shorten_name(card, columns))
    return shorten_name(card, columns)


def get_added_power(modifier: Modifier) -> tuple[int, int] | None:
    """Return the Combat and Support that `modifier` adds, or None if it is of another kind."""
    if modifier.key != op.MOD_POWER:
        return None
    mode, combat, support = modifier.value
    return (combat, support) if mode == op.POWER_ADD else None


def get_coin_name(modifier: Modifier) -> str:
    """Return the name or the power of the coin that `modifier` represents, or "" if it is not a coin."""
    power = get_added_power(modifier)
    if power and modifier.duration == COIN:
        return "%+d/%+d" % power
    return modifier.value if modifier.key == op.MOD_COIN else ""


def describe_coins(state: State, instance: CardInstance) -> str:
    """Return all coins on the card, such as "2 coins, 1 Growth coin, 1 +1/+1 coin", or ""."""
    names = [get_coin_name(modifier) for modifier in state.modifiers if modifier.subject_id == instance.entity_id]
    phrases = [format_count(names.count(name), name + " coin") for name in sorted(set(names)) if name]
    countdown = instance.countdown_coins
    return ", ".join([format_count(countdown, "coin")] * bool(countdown) + phrases)
