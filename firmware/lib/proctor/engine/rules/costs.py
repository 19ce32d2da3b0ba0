"""Paying entrance, hand and Chakra costs."""

from ..actions import PART_PAYMENT, CardRef
from ..effects.chakra import count_unmatched, get_chakra_costs, get_worth, is_free, list_available, list_reachable_costs
from ..effects.characteristics import get_entrance_cost
from ..effects.movement import move_own_card
from ..errors import IllegalActionError, IncompleteActionError, format_count
from ..model.cards import SYMBOL_NAMES, ChakraCost, format_chakra_costs, has_common_item
from ..model.entities import CHAKRA, DISCARD, HAND, CardInstance, Player
from ..model.state import State
from ..model.zones import require_in_zone

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def check_entrance_cost(state: State, player: Player, instance: CardInstance) -> None:
    cost = get_entrance_cost(state, instance)
    if cost > player.marker:
        state.refuse_unless_waived("Entrance %d, your marker is %d" % (cost, player.marker))


def _format_symbols(symbols: str, separator: str) -> str:
    return separator.join([SYMBOL_NAMES[symbol] for symbol in symbols])


def pay_hand_cost(
    state: State, player: Player, instance: CardInstance, card_refs: Sequence[CardRef], cost: int | None
) -> list[CardInstance]:
    """Pay `cost`, or X if it is None, and return the known cards that paid. `instance` must have left the hand."""
    rules, symbols, paid_count = state.rules, instance.card.symbols, len(card_refs)
    required_count = paid_count if cost is None else cost
    if paid_count > required_count:
        raise IllegalActionError("Hand cost %d, but %d paid" % (required_count, paid_count))
    hand_size = player.count_cards(HAND)
    paid = []
    for card_ref in card_refs:
        card = move_own_card(state, player.seat, card_ref, HAND, CHAKRA if rules.pays_to_chakra else DISCARD)
        if rules.pays_by_symbol and not (card and has_common_item(card.card.symbols, symbols)):
            state.refuse_unless_waived("The hand cost needs a %s card" % _format_symbols(symbols, " or "))
        if card:
            paid.append(card)
    if paid_count < required_count:
        if hand_size >= required_count and not state.waiver_count:
            hint = " (%s)" % _format_symbols(symbols, " or ") if rules.pays_by_symbol else ""
            raise IncompleteActionError(
                "Hand cost %d%s, %d paid" % (required_count, hint, paid_count), PART_PAYMENT, HAND
            )
        state.refuse_unless_waived(
            "Hand cost %d, you hold %s" % (required_count, format_count(hand_size, "other card"))
        )
    elif cost is None and PART_PAYMENT in state.open_parts and hand_size > paid_count:
        raise IncompleteActionError("Hand cost X, %d paid" % paid_count, PART_PAYMENT, HAND, (), True)
    return paid


def pay_chakra_cost(
    state: State, jutsu: CardInstance, user: CardInstance, card_refs: Sequence[CardRef]
) -> tuple[int, list[CardInstance]]:
    """Return the value of X, and the known cards that paid."""
    if not card_refs and is_free(state, jutsu, user):
        return 0, []
    player, costs = state.players[user.seat], get_chakra_costs(state, jutsu, user)
    paid_cards = []
    payment: list[str] = []
    surplus: list[str] = []  # what the cards that are worth more than one may add
    for card_ref in card_refs:
        worth = get_worth(state, require_in_zone(state, player.seat, card_ref, CHAKRA), jutsu, user)
        if not worth:
            state.refuse_unless_waived("Its text does not let that card pay for it")
        card = move_own_card(state, player.seat, card_ref, CHAKRA, DISCARD)
        if card:
            paid_cards.append(card)
        payment += worth[:1] or [""]
        surplus += worth[1:]
    x = _match_payment(costs, payment, surplus)
    is_open = PART_PAYMENT in state.open_parts
    if x is not None and (not is_open or (surplus and "X" not in "".join(costs))):
        return x, paid_cards
    available = list_available(state, jutsu, user)
    reachable = list_reachable_costs(costs, payment, available + surplus) if available else []
    extensible = [cost for cost in reachable if cost.x_count or cost.size > len(payment)]
    if extensible and (is_open or not state.waiver_count):
        is_unmodified = available == [chakra.card.symbols for chakra in player.piles[CHAKRA]]
        only_choice = _find_only_payment(player, extensible) if is_unmodified and not payment and x is None else []
        is_optional = x is not None or bool(state.waiver_count)
        raise IncompleteActionError(_describe_payment(costs, payment), PART_PAYMENT, CHAKRA, only_choice, is_optional)
    if x is None:
        symbols = ", ".join([_format_symbols(symbols, "/") or "?" for symbols in payment])
        state.refuse_unless_waived("%s (%s)" % (_describe_payment(costs, payment), symbols))
    return x or 0, paid_cards


def _match_payment(costs: Sequence[str], payment: list[str], surplus: list[str]) -> int | None:
    """Return the X with which `payment`, and as much `surplus` as fits, pays an alternative exactly; or None."""
    x = None
    for surplus_count in range(len(surplus) + 1):
        symbols = payment + surplus[:surplus_count]
        for cost in map(ChakraCost, costs):
            excess = len(symbols) - cost.size
            is_exact = excess >= cost.x_count and excess % cost.x_count == 0 if cost.x_count else excess == 0
            if is_exact and not count_unmatched(cost.symbols, symbols):
                x = excess // (cost.x_count or 1)
    return x


def _describe_payment(costs: Sequence[str], payment: Sequence[str]) -> str:
    return "It costs %s; %d paid" % (format_chakra_costs(costs), len(payment))


def _find_only_payment(player: Player, costs: Sequence[ChakraCost]) -> list[CardRef]:
    """Return the cards that pay, if there is exactly one way to pay."""
    if len(costs) > 1 or player.unscanned_counts[CHAKRA]:
        return []
    cost, candidates = costs[0], player.piles[CHAKRA]
    if cost.size == len(cost.symbols) and not cost.x_count:
        candidates = [chakra for chakra in candidates if has_common_item(chakra.card.symbols, cost.symbols)]
    count = cost.size + cost.x_count
    are_identical = not cost.x_count and len({chakra.card.id for chakra in candidates}) <= 1
    return (
        [CardRef(chakra.card.id) for chakra in candidates[:count]] if are_identical or len(candidates) == count else []
    )
