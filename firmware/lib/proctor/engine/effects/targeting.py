"""Matches card references against selectors, and binds the targets of a card that is being played."""

from micropython import const

from .. import opcodes as op
from ..actions import PART_TARGETS, UNSCANNED_ID, CardRef
from ..errors import IllegalActionError, IncompleteActionError, format_count
from ..model.abilities import TARGET_VARIABLES, Ability, Scope
from ..model.cards import PLATOON
from ..model.entities import CHAIN, DECK, HAND, REWARDS, VILLAGE, ZONE_NAMES, CardInstance, get_ids
from ..model.state import State
from ..model.teams import get_team
from ..model.zones import find_known, get_pile_owner
from .evaluator import evaluate, select_cards, select_entities
from .modifiers import get_modifiers
from .movement import search_zone
from .selectors import get_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.abilities import Code

    Cards = Sequence[CardInstance]

ANY_COUNT = const(99)
HIDDEN_ZONES = (HAND, DECK, REWARDS)
IN_PLAY = [op.SELECT_ZONE, op.ZONE_VILLAGE]
_ENEMY = [op.FILTER_NOT, op.FILTER_MY]
# The steps that put a target in play, as they occur in Card.code. A Platoon cannot be the target of one.
_ENTRY_STEPS = ['["%s","%s","%s"' % (op.OP_MOVE, op.VAR_TARGET, op.ZONE_VILLAGE)] + [
    '["%s","%s"' % (opcode, op.VAR_TARGET) for opcode in (op.OP_DEPLOY, op.OP_PLACE, op.OP_OPPOSE)
]


def find_blind_pile(state: State, selector: Code, scope: Scope) -> CardInstance | None:
    """Return the placeholder of the first pile that `selector` searches and whose cards are hidden or unscanned."""
    source = get_source(selector)
    if not isinstance(source, list) or source[0] != op.SELECT_ZONE or source == IN_PLAY:
        return None
    tests = () if source is selector else selector[2:]
    seats = [scope.seat] * (_ENEMY not in tests) + [1 - scope.seat] * (op.FILTER_MY not in tests)
    for zone_name in source[1:]:
        zone = ZONE_NAMES.index(zone_name)
        for seat in seats:
            player = state.players[seat]
            if player.count_cards(zone) if zone in HIDDEN_ZONES else player.unscanned_counts[zone]:
                return state.get_placeholder(seat, zone)
    return None


def tests_identity(selector: Code) -> bool:
    """Return whether `selector` has a filter that an unscanned card may or may not pass."""
    return get_source(selector) is not selector and any(test not in (op.FILTER_MY, _ENEMY) for test in selector[2:])


def reveal_card(state: State, instance: CardInstance, pile: CardInstance) -> None:
    """Keep a card that was found in a deck or among the rewards face up there, until its script stops."""
    if pile.zone in (DECK, REWARDS) and instance.entity_id > 0:
        if instance.owner != get_pile_owner(pile.seat, pile.zone):
            raise IllegalActionError("That card can't be chosen here")
        state.set_zone(instance, pile.seat, pile.zone)


def match_card_ref(
    state: State, selector: Code, scope: Scope, card_ref: CardRef, excluded: Cards
) -> CardInstance | None:
    """Return the card of `selector` that `card_ref`, which must have a seat, names. This may identify that card."""
    seat = card_ref.get_seat(0)
    for instance in select_cards(state, selector, scope):
        if instance.seat == seat and instance.card.id == card_ref.card_id:
            if instance.entity_id < 0:
                return instance
            others = [other for other in state.players[seat].piles[instance.zone] if other is not instance]
            if instance not in excluded and find_known(state, seat, card_ref, instance.zone, others) is instance:
                return instance
    pile = find_blind_pile(state, selector, scope)
    if not pile or card_ref.ordinal or card_ref.card_id == UNSCANNED_ID or seat not in (pile.seat, scope.seat):
        return None
    change_count = len(state.changes)
    card_ref = card_ref.with_seat(pile.seat)
    if find_known(state, seat, card_ref, pile.zone, excluded) or state.players[pile.seat].unscanned_counts[pile.zone]:
        found = search_zone(state, seat, card_ref, pile.zone, excluded) or pile
        reveal_card(state, found, pile)
        if select_entities(state, selector, scope, found):
            return found
    state.roll_back(change_count)
    return None


def is_forced_choice(cards: Cards, min_count: int, max_count: int) -> bool:
    """Return whether every way to choose has the same result. Outside play, identical cards are interchangeable."""
    if len(cards) <= min_count:
        return True
    distinct = {(instance.card.id, instance.seat, instance.zone) for instance in cards}
    return min_count == max_count and len(distinct) == 1 and cards[0].zone not in (VILLAGE, CHAIN)


def get_target_selector(ability: Ability) -> Code:
    return [op.SELECT_TEAM, ability.subject] if ability.body == op.TARGET_TEAM else ability.subject


def list_legal_targets(state: State, source: CardInstance, selector: Code, scope: Scope) -> list[CardInstance]:
    return [instance for instance in select_cards(state, selector, scope) if _can_target(state, source, instance)]


def _can_target(state: State, source: CardInstance, instance: CardInstance) -> bool:
    if instance.card.keywords & PLATOON and instance.zone != VILLAGE:
        code = source.card.code
        if [step for step in _ENTRY_STEPS if step in code]:
            return False
    return instance is not source and not get_modifiers(state, instance, op.MOD_NO_TARGET, (source,))


def bind_targets(state: State, source: CardInstance, scope: Scope, card_refs: Sequence[CardRef], paid: Cards) -> None:
    """Set the target variables of `scope` from `card_refs`. The cards in `paid` cannot be targets."""
    unmatched = [card_ref.with_seat(card_ref.get_seat(source.seat)) for card_ref in card_refs]
    for name, ability in zip(TARGET_VARIABLES, source.card.get_abilities(op.ABILITY_TARGET)):
        scope.variables[name] = get_ids(_choose_targets(state, source, ability, scope, unmatched, paid))
    if unmatched:
        state.refuse_unless_waived("It can't target that card")


def _choose_targets(
    state: State, source: CardInstance, ability: Ability, scope: Scope, unmatched: list[CardRef], paid: Cards
) -> Cards:
    """Return the targets of one target ability, and remove the references that name them from `unmatched`."""
    selector, quantity = get_target_selector(ability), ability.body
    legal = list_legal_targets(state, source, ability.subject, scope)
    options = [instance for instance in legal if instance.entity_id > 0 and instance not in paid]
    if options and quantity == op.TARGET_TEAM:
        options = [ninja for ninja in list_legal_targets(state, source, selector, scope) if ninja not in paid]
    min_count, max_count = (
        (1, ANY_COUNT) if isinstance(quantity, str) else [evaluate(state, n, scope) for n in quantity]
    )
    chosen: list[CardInstance] = []
    for card_ref in list(unmatched):
        if len(chosen) < max_count:
            match = match_card_ref(state, selector, scope, card_ref, chosen + [source] + list(paid))
            if match and _can_target(state, source, match):
                chosen.append(match)
                unmatched.remove(card_ref)
    if quantity == op.TARGET_ALL:
        if not legal:
            state.refuse_unless_waived("It has no target")
        return [instance for instance in legal if instance not in paid]
    if quantity == op.TARGET_TEAM and options:
        team = get_team(state, (chosen or options)[0])
        if not [ninja for ninja in chosen or options if ninja not in team]:
            return [ninja for ninja in team if ninja in options]
        if chosen:
            raise IllegalActionError("It targets one team")
    pile = find_blind_pile(state, selector, scope)
    can_fill = 0 < min_count <= min(max_count, len(options))
    if not (chosen or pile) and can_fill and is_forced_choice(options, min_count, max_count):
        return options[:min_count]
    has_minimum = len(chosen) >= min_count
    if unmatched and not has_minimum:
        return chosen  # bind_targets refuses the unmatched reference
    can_take_more = len(chosen) < max_count and (pile or len(options) > max(len(chosen), min_count - 1))
    if can_take_more and not state.waiver_count and (not has_minimum or PART_TARGETS in state.open_parts):
        zone = pile.zone if pile else options[0].zone if options else VILLAGE
        raise IncompleteActionError("Choose its target", PART_TARGETS, zone, (), has_minimum)
    if not has_minimum:
        needed = format_count(min_count, "target")
        state.refuse_unless_waived("It has no target" if min_count == 1 else "It needs " + needed)
    return chosen
