"""The handlers of the FILTER_ opcodes that test a card. Each returns the cards that pass."""

from .. import opcodes as op
from ..model.abilities import Scope
from ..model.cards import COUNTER, NINJA, PERMANENT, PLATOON, has_common_item
from ..model.coins import list_coins
from ..model.entities import VILLAGE, CardInstance
from ..model.state import State
from ..model.teams import get_opposing_team, get_team
from .characteristics import get_attribute_keys, get_name_keys, get_symbols, get_trait_keys, has_name_conflict
from .evaluator import FILTERS, evaluate, register_handler, select_cards, select_entities
from .expressions import COMPARISONS
from .modifiers import get_modifiers, list_host_ids
from .stats import get_stat, has_departed, list_ranks, was_injured

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..model.abilities import Code

    Cards = Sequence[CardInstance]


def _is_ninja_in_play(card: CardInstance) -> bool:
    return card.zone == VILLAGE and card.card.kind == NINJA


def _is_latest(state: State, card: CardInstance) -> bool:
    ninja = [other for other in state.players[card.seat].village if other.card.kind == NINJA]
    return card.arrival_turn == state.turn and ninja[-1:] == [card]


def _targets_only_user(state: State, card: CardInstance) -> bool:
    return [ability.subject for ability in card.card.get_abilities(op.ABILITY_TARGET)] == [op.VAR_USER]


def _can_target_user(state: State, card: CardInstance, scope: Scope) -> bool:
    """Return whether the user of `scope` meets the requirements of the Jutsu `card`, and can be its one target."""
    targets = card.card.get_abilities(op.ABILITY_TARGET)
    if len(targets) != 1 or op.FILTER_USABLE in card.card.code:
        return False
    scope = scope.bind_variable(op.VAR_THIS, [card.entity_id])
    if not select_entities(state, [op.SELECT_FILTERED, op.VAR_USER, [op.FILTER_IN, targets[0].subject]], scope):
        return False
    return meets_requirements(state, card, scope)


def meets_requirements(state: State, card: CardInstance, scope: Scope) -> bool:
    for ability in card.card.get_abilities(op.ABILITY_REQUIREMENT):
        if not evaluate(state, ability.condition, scope):
            user = state.get_card(scope.get_ids(op.VAR_USER)[0])
            return bool(get_modifiers(state, user, op.MOD_NO_REQUIREMENTS, (card,)))
    return True


def _requires_word(code: Code, word: str, is_positive: bool) -> bool:
    """Return whether `word` occurs in `code` under an even number of negations."""
    if not isinstance(code, list):
        return is_positive and isinstance(code, str) and code.lower() == word
    is_positive ^= code[:1] == [op.FILTER_NOT]
    return any([_requires_word(operand, word, is_positive) for operand in code])  # noqa: C419


_PREDICATES: dict[str, Callable[[State, CardInstance], object]] = {
    op.FILTER_PERMANENT: lambda state, card: card.card.keywords & PERMANENT,
    op.FILTER_COUNTER: lambda state, card: card.card.keywords & COUNTER,
    op.FILTER_UNSEEN: lambda state, card: card.entity_id < 0,
    op.FILTER_PLAYABLE: lambda state, card: not has_name_conflict(state, card, card.seat),
    op.FILTER_ENTERABLE: lambda state, card: card.zone == VILLAGE or not card.card.keywords & PLATOON,
    op.FILTER_ACTIVATING: lambda state, card: [
        link for link in state.chain if link.steps and link.entity_id == card.entity_id
    ],
    op.FILTER_ATTACHED: list_host_ids,
    op.FILTER_SELFISH: _targets_only_user,
    op.FILTER_SENT: lambda state, card: card.lane,
    op.FILTER_NEW: lambda state, card: card.zone == VILLAGE and card.arrival_turn == state.turn,
    op.FILTER_LATEST: _is_latest,
    op.FILTER_HEAD: lambda state, card: _is_ninja_in_play(card) and get_team(state, card)[0] is card,
    op.FILTER_BACK: lambda state, card: _is_ninja_in_play(card) and get_team(state, card)[0] is not card,
    op.FILTER_ATTACKING: lambda state, card: card.lane and card.seat == state.active_seat,
    op.FILTER_BLOCKING: lambda state, card: card.lane and card.seat != state.active_seat,
    op.FILTER_OPPOSED: get_opposing_team,
    op.FILTER_ACTED: lambda state, card: _is_ninja_in_play(card) and get_modifiers(state, card, op.MOD_ACTED),
}
# These take the filter's quoted word, in lower case.
_WORD_PREDICATES: dict[str, Callable[[State, CardInstance, str], object]] = {
    op.FILTER_IS: lambda state, card, word: word in get_trait_keys(state, card) or word in get_name_keys(state, card),
    op.FILTER_NAMED: lambda state, card, word: [name for name in get_name_keys(state, card) if word in name],
    op.FILTER_ATTRIBUTE: lambda state, card, word: word in get_attribute_keys(state, card),
    op.FILTER_COIN: list_coins,
    op.FILTER_NEEDS: lambda state, card, word: _requires_word(
        [ability.condition for ability in card.card.get_abilities(op.ABILITY_REQUIREMENT)], word, True
    ),
}


@register_handler(FILTERS, *_PREDICATES)
def _filter_by_predicate(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    predicate = _PREDICATES[test]
    return [card for card in cards if predicate(state, card)]


@register_handler(FILTERS, *_WORD_PREDICATES)
def _filter_by_word(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    opcode, word = test
    predicate, word = _WORD_PREDICATES[opcode], word.lower()
    return [card for card in cards if predicate(state, card, word)]


@register_handler(FILTERS, op.FILTER_INJURED, op.FILTER_HEALTHY)
def _filter_by_injury(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    expected = test == op.FILTER_INJURED
    passed = []
    for card in cards:
        if card.card.kind == NINJA:
            if is_bound and has_departed(card, scope):
                passed += [card] * (was_injured(card) == expected)
            elif card.zone == VILLAGE and card.injured == expected:
                passed.append(card)
    return passed


@register_handler(FILTERS, *COMPARISONS)
def _filter_by_stat(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    operator, stat, operand = test
    compare, threshold = COMPARISONS[operator], evaluate(state, operand, scope)
    passed = []
    for card in cards:
        if stat == op.STAT_RANK:  # a Ninja with several ranks matches each
            if [rank for rank in list_ranks(state, card) if compare(rank, threshold)]:
                passed.append(card)
        elif compare(get_stat(state, card, stat, scope if is_bound else None), threshold):
            passed.append(card)
    return passed


@register_handler(FILTERS, op.FILTER_WITH)
def _filter_by_condition(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    _, condition = test
    return [card for card in cards if evaluate(state, condition, scope.bind_variable(op.VAR_THAT, [card.entity_id]))]


@register_handler(FILTERS, op.FILTER_SYMBOL)
def _filter_by_symbol(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    symbol = evaluate(state, test[1], scope)
    return [card for card in cards if symbol and symbol in get_symbols(state, card)]


@register_handler(FILTERS, op.FILTER_LIKE)
def _filter_by_likeness(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    _, characteristic, selector = test
    get_keys = get_name_keys if characteristic == op.MOD_NAME else get_symbols
    keys = [key for other in select_cards(state, selector, scope) for key in get_keys(state, other)]
    return [card for card in cards if has_common_item(keys, get_keys(state, card))]


@register_handler(FILTERS, op.FILTER_USABLE)
def _filter_usable(state: State, cards: Cards, test: Code, scope: Scope, is_bound: bool) -> Cards:
    return [card for card in cards if _can_target_user(state, card, scope)]
