"""The current names, traits, symbols, costs and power of a card: the printed ones with every modifier applied."""

from .. import opcodes as op
from ..model.cards import CLIENT, NINJA, NON_UNIQUE, has_common_item, list_keywords, list_synonyms
from ..model.entities import CardInstance
from ..model.state import State
from .modifiers import get_modifiers, sum_modifiers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Power = tuple[int, int]  # Combat and Support


def _apply_text_modifiers(state: State, instance: CardInstance, key: str, words: tuple[str, ...]) -> tuple[str, ...]:
    for value, _ in get_modifiers(state, instance, key):
        mode, word = value[0], value[1:].lower()
        spellings = list_synonyms(word) if key == op.MOD_TRAIT else (word,)
        kept = () if mode == op.TEXT_REPLACE else tuple([other for other in words if other not in spellings])
        words = kept if mode == op.TEXT_REMOVE else kept + spellings
    return words


def get_name_keys(state: State, instance: CardInstance) -> tuple[str, ...]:
    return _apply_text_modifiers(state, instance, op.MOD_NAME, instance.card.get_name_keys())


def get_trait_keys(state: State, instance: CardInstance) -> tuple[str, ...]:
    """Keywords are included, so text grants and removes them as traits."""
    return _apply_text_modifiers(state, instance, op.MOD_TRAIT, instance.card.get_trait_keys())


def has_keyword(state: State, instance: CardInstance, keyword_bit: int) -> bool:
    if not get_modifiers(state, instance, op.MOD_TRAIT):
        return bool(instance.card.keywords & keyword_bit)
    return list_keywords(keyword_bit)[0] in get_trait_keys(state, instance)


def get_attribute_keys(state: State, instance: CardInstance) -> tuple[str, ...]:
    printed = tuple([attribute.lower() for attribute in instance.card.attributes])
    return _apply_text_modifiers(state, instance, op.MOD_ATTRIBUTE, printed)


def get_symbols(state: State, instance: CardInstance, user: CardInstance | None = None) -> str:
    """`user` is the Ninja whose Jutsu the card pays for, if any."""
    symbols = instance.card.symbols
    for symbol, _ in get_modifiers(state, instance, op.MOD_SYMBOL, (user,) if user else ()):
        symbols += symbol or ""
    return symbols


def list_namesakes(state: State, instance: CardInstance, seat: int, kinds: Sequence[int] = ()) -> list[CardInstance]:
    """Return the other cards in the Village of `seat` that share a name with `instance`, and its kind or `kinds`."""
    names, kinds = get_name_keys(state, instance), kinds or (instance.card.kind,)
    return [
        other
        for other in state.players[seat].village
        if other is not instance and other.card.kind in kinds and has_common_item(get_name_keys(state, other), names)
    ]


def has_name_conflict(state: State, instance: CardInstance, seat: int) -> bool:
    """Return whether the rule of unique names keeps `instance` out of the Village of `seat`."""
    is_joint = state.rules.clients_share_names and instance.card.kind in (NINJA, CLIENT)
    return (
        bool(list_namesakes(state, instance, seat, (NINJA, CLIENT) if is_joint else ()))
        and not has_keyword(state, instance, NON_UNIQUE)
        and not get_modifiers(state, instance, op.MOD_SHARED_NAME)
    )


def get_entrance_cost(state: State, instance: CardInstance) -> int:
    return max(0, instance.card.entrance + sum_modifiers(state, instance, op.MOD_ENTRANCE))


def get_hand_cost(state: State, instance: CardInstance) -> int:
    """An X counts as 0."""
    printed = instance.card.hand_cost
    return max(0, printed + sum_modifiers(state, instance, op.MOD_HAND_COST)) if isinstance(printed, int) else 0


def get_mental_power(state: State, ninja: CardInstance) -> int:
    return ninja.card.mental + sum_modifiers(state, ninja, op.MOD_MENTAL)


def get_printed_power(ninja: CardInstance) -> Power:
    """Return the printed values for the Ninja's status. An X counts as 0 until text gives it a value."""
    card = ninja.card
    combat, support = (card.injured_combat, card.injured_support) if ninja.injured else (card.combat, card.support)
    return combat if isinstance(combat, int) else 0, support if isinstance(support, int) else 0


def get_power(state: State, ninja: CardInstance, trace: list[tuple[Power, int]] | None = None) -> Power:
    """Return the current power. `trace` receives the power after each modifier, with that modifier's source id."""
    printed = get_printed_power(ninja)
    modifiers = get_modifiers(state, ninja, op.MOD_POWER)
    if not modifiers:
        return printed
    combat, support = printed
    is_capped = False
    for is_base_pass in (True, False):
        for (mode, combat_operand, support_operand), source_id in modifiers:
            if (mode == op.POWER_BASE) != is_base_pass:
                continue
            if mode == op.POWER_ADD:
                combat += min(combat_operand, 0) if is_capped else combat_operand
                support += min(support_operand, 0) if is_capped else support_operand
            elif mode == op.POWER_SWAP:
                combat, support = support, combat
            elif mode == op.POWER_CAP:
                is_capped = True
            elif mode == op.POWER_LOCK:
                combat, support = printed
            else:
                combat = combat if combat_operand is None else combat_operand
                support = support if support_operand is None else support_operand
            if trace is not None:
                trace.append(((combat, support), source_id))
            if mode == op.POWER_LOCK:
                break
    return combat, support


def get_contribution(state: State, ninja: CardInstance, is_head: bool, is_mental: bool = False) -> int:
    """Return what `ninja` adds to the power of its team."""
    if is_mental:
        return get_mental_power(state, ninja) + sum_modifiers(state, ninja, op.MOD_TEAM_MENTAL)
    bonus = sum_modifiers(state, ninja, op.MOD_TEAM_POWER)
    if get_modifiers(state, ninja, op.MOD_NO_POWER):
        return bonus
    combat, support = get_power(state, ninja)
    return bonus + (support if state.rules.uses_support and not is_head else combat)


def get_team_power(state: State, team: Sequence[CardInstance], is_mental: bool = False) -> int:
    total = 0
    for ninja in team:
        total += get_contribution(state, ninja, ninja is team[0], is_mental)
    return total


def get_max_team_size(state: State, team: Sequence[CardInstance]) -> int:
    return state.rules.max_team_size + sum([sum_modifiers(state, ninja, op.MOD_TEAM_SIZE) for ninja in team])
