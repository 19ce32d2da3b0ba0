"""Growth, Platoons and Squads: Ninja that replace other Ninja."""

from .. import opcodes as op
from ..actions import PART_REPLACED, CardRef
from ..effects.characteristics import get_name_keys, has_name_conflict, list_namesakes
from ..effects.coin_operations import add_coin
from ..effects.movement import move_cards
from ..effects.stats import CARD_VARIABLES
from ..errors import IllegalActionError, IncompleteActionError
from ..model.abilities import COIN, LINK_VARIABLES, ActiveAbility, Modifier
from ..model.cards import GROWTH, NINJA, PLATOON, SQUAD
from ..model.coins import GROWTH_COIN, list_coins
from ..model.entities import CHAKRA, REMOVED, VILLAGE, CardInstance
from ..model.state import State
from ..model.teams import get_team
from ..model.zones import create_card_ref, require_in_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Cards = list[CardInstance]


def replace_ninja(state: State, newcomer: CardInstance, card_refs: Sequence[CardRef]) -> tuple[Cards, bool]:
    """Remove the Ninja that `card_refs` name. Return the team that `newcomer` joins, and whether it is a Growth.

    The team is empty if `newcomer` is deployed normally.
    """
    keywords, seat = newcomer.card.keywords, newcomer.seat
    is_compound = bool(keywords & (PLATOON | SQUAD))
    replaced: Cards = []
    for card_ref in card_refs:
        ninja = require_in_play(state, seat, card_ref, replaced)
        if ninja.seat != seat or ninja.card.kind != NINJA:
            raise IllegalActionError("Only your own Ninja can be replaced")
        replaced.append(ninja)
    # A Platoon with Growth grows over the same Platoon, and replaces either of its Ninja.
    is_growth = bool(replaced) and (not is_compound or bool(keywords & GROWTH and replaced[0].card.components))
    if is_growth:
        _check_growth(state, newcomer, replaced)
        _inherit_status(state, newcomer, replaced[0])
    elif is_compound:
        _check_components(state, newcomer, replaced)
    elif not state.waiver_count and has_name_conflict(state, newcomer, seat) and list_namesakes(state, newcomer, seat):
        reason = "A Ninja of that name is in play: name it to replace it"
        raise _create_incomplete_error(state, reason, list_namesakes(state, newcomer, seat)[:1])
    if not replaced:
        return [newcomer] if is_compound else [], False
    old_team = [ninja for ninja in get_team(state, replaced[0]) if ninja not in replaced[1:]]
    move_cards(state, replaced, REMOVED if keywords & SQUAD else CHAKRA, [newcomer.entity_id])
    return [newcomer if ninja is replaced[0] else ninja for ninja in old_team], is_growth


def _create_incomplete_error(state: State, reason: str, only_choice: Cards) -> IncompleteActionError:
    card_refs = [create_card_ref(state, ninja, ninja.seat) for ninja in only_choice]
    return IncompleteActionError(reason, PART_REPLACED, VILLAGE, card_refs)


def _check_growth(state: State, newcomer: CardInstance, replaced: Cards) -> None:
    old = replaced[0]
    if len(replaced) > 1 or old not in list_namesakes(state, newcomer, newcomer.seat):
        state.refuse_unless_waived("Growth replaces 1 Ninja of the same name")
    if old.arrival_turn == state.turn:
        state.refuse_unless_waived("No Growth over a Ninja that arrived this turn")
    if list_coins(state, old, GROWTH_COIN):
        state.refuse_unless_waived("No Growth over a Ninja with a Growth coin")


def _inherit_status(state: State, newcomer: CardInstance, old: CardInstance) -> None:
    """Growth keeps injury and coins, and under some rules every effect that applies to the Ninja."""
    state.set_field(newcomer, "injured", old.injured)
    for index, modifier in enumerate(list(state.modifiers)):
        is_coin = modifier.duration == COIN and modifier.key not in LINK_VARIABLES
        if is_coin or (state.rules.growth_keeps_effects and modifier.key != op.MOD_USED):
            transferred = _transfer_modifier(modifier, old.entity_id, newcomer.entity_id)
            if transferred:
                state.remove_modifiers((modifier,))
                state.insert_modifier(index, transferred)
    add_coin(state, newcomer, GROWTH_COIN, newcomer.entity_id)


def _transfer_modifier(modifier: Modifier, old_id: int, new_id: int) -> Modifier | None:
    """Return `modifier` for the card `new_id`, or None if it does not refer to the card `old_id`."""
    value, is_subject = modifier.value, modifier.subject_id == old_id
    if modifier.key == op.MOD_ABILITY:
        scope = value.scope.copy()
        names = [name for name in CARD_VARIABLES if old_id in scope.get_ids(name)]
        for name in names:
            scope.variables[name] = [new_id if other_id == old_id else other_id for other_id in scope.get_ids(name)]
        value = ActiveAbility(value.ability, scope) if names else value
    if not is_subject and value is modifier.value:
        return None
    subject_id = new_id if is_subject else modifier.subject_id
    return Modifier(subject_id, modifier.key, value, modifier.duration, modifier.source_id)


def _list_supplied_names(state: State, newcomer: CardInstance, ninja: CardInstance) -> list[str]:
    """Return the components of `newcomer` that `ninja` is. A Squad supplies its names to a different Squad."""
    names = get_name_keys(state, ninja)
    shared_keywords = ninja.card.keywords & newcomer.card.keywords & (PLATOON | SQUAD)
    if ninja.card.kind != NINJA or (shared_keywords and newcomer.card.name.lower() in names):
        return []
    if shared_keywords & SQUAD:
        names += tuple([name.lower() for name in ninja.card.components])
    return [name.lower() for name in newcomer.card.components if name.lower() in names]


def _check_components(state: State, newcomer: CardInstance, replaced: Cards) -> None:
    is_squad = newcomer.card.keywords & SQUAD
    rule = "A Squad is formed from each Ninja that it names" if is_squad else "A Platoon replaces 1 Ninja that it names"
    village = state.players[newcomer.seat].village
    candidates = [ninja for ninja in village if _list_supplied_names(state, newcomer, ninja)]
    available_names = [name for ninja in candidates for name in _list_supplied_names(state, newcomer, ninja)]
    if is_squad and len(set(available_names)) < len(available_names):
        state.refuse_unless_waived("A Squad can't be formed while one of its Ninja is in play twice")
        return
    supplied_names = [name for ninja in replaced for name in _list_supplied_names(state, newcomer, ninja)]
    lacks_component = is_squad and len(set(supplied_names if replaced else available_names)) < len(
        set(newcomer.card.components)
    )
    if not replaced and candidates and not lacks_component:
        raise _create_incomplete_error(state, rule, candidates if is_squad else candidates[:1])
    has_other_ninja = [ninja for ninja in replaced if ninja not in candidates]
    if not replaced or has_other_ninja or lacks_component or (not is_squad and len(replaced) > 1):
        state.refuse_unless_waived(rule)
