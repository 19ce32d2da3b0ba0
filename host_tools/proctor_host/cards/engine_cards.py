"""Converting a card definition to the engine's Card."""

import re

from proctor.engine.model.cards import PLATOON, SQUAD, Card

from .definition import CardDefinition
from .normalization import fold_to_ascii


def build_card(definition: CardDefinition) -> Card:
    """Return the card without its effects, which deck validation does not need."""
    # Sources vary the spacing round a colon, and copies are counted by name.
    name = re.sub(r" ?: ?", ": ", _fold_name(definition))
    card = Card()
    card.id = definition.id
    card.name = name
    card.kind = definition.kind
    card.symbols = definition.symbols
    card.chakra_costs = tuple(definition.chakra_cost or ("",))
    card.keywords = definition.keywords
    card.entrance = definition.entrance or 0
    card.hand_cost = definition.hand_cost or 0
    card.coins = definition.coins
    card.combat, card.support = definition.healthy or (0, 0)
    card.injured_combat, card.injured_support = definition.injured or (0, 0)
    card.traits = tuple(definition.traits)
    card.attributes = tuple(definition.attributes)
    card.mental = definition.mental_power
    card.aliases = tuple(definition.aliases)
    card.components = tuple(_get_member_names(definition))
    return card


def has_unknown_members(definition: CardDefinition) -> bool:
    """Return whether the card is a Platoon or Squad whose Ninja cannot be determined."""
    return bool(definition.keywords & (PLATOON | SQUAD)) and not _get_member_names(definition)


def _fold_name(definition: CardDefinition) -> str:
    return fold_to_ascii(definition.name).replace("|", "/")  # "|" delimits the lists of a stored card


def _get_member_names(definition: CardDefinition) -> list[str]:
    """Return the Ninja of a Platoon or Squad: those in its name, or else its "Name:" traits."""
    if not definition.keywords & (PLATOON | SQUAD):
        return []
    names = re.split(r"(?:, *(?:& *|and )?| *& *| and )(?![^(]*\))", _fold_name(definition))
    return names if len(names) > 1 else list(definition.aliases) if len(definition.aliases) > 1 else []
