"""Sacrifice: cards in play that are discarded as an extra cost of playing a card."""

from .. import opcodes as op
from ..actions import PART_REPLACED, CardRef
from ..effects.evaluator import evaluate, select_cards
from ..effects.events import emit_event
from ..effects.modifiers import create_scope, get_modifiers
from ..effects.movement import move_cards
from ..errors import IncompleteActionError, format_count
from ..model.entities import DISCARD, VILLAGE, CardInstance
from ..model.state import State
from ..model.zones import require_in_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Cards = list[CardInstance]


def _list_slots(state: State, newcomer: CardInstance) -> list[Cards]:
    """Return, for each card that must be sacrificed, the cards that qualify."""
    scope, slots = create_scope(newcomer), []
    for ability in newcomer.card.get_abilities(op.ABILITY_SACRIFICE):
        cards = select_cards(state, ability.subject, scope)
        own = [card for card in cards if card.seat == newcomer.seat and card.zone == VILLAGE]
        slots += [own] * evaluate(state, ability.body, scope)
    return slots


def _can_fill(slots: list[Cards], required: Cards, used: Cards) -> bool:
    """Return whether distinct cards outside `used` fill `slots`, with every card of `required` among them."""
    if not slots:
        return not [card for card in required if card not in used]
    if len({card for slot in slots for card in slot if card not in used}) < len(slots):
        return False
    for card in slots[0]:  # noqa: SIM110  # a generator is slow on a board
        if card not in used and _can_fill(slots[1:], required, used + [card]):
            return True
    return False


def pay_sacrifice(state: State, newcomer: CardInstance, card_refs: Sequence[CardRef]) -> None:
    """Discard the cards that `card_refs` name. They need not be named if there is no choice."""
    if not card_refs and get_modifiers(state, newcomer, op.MOD_NO_SACRIFICE):
        return
    slots = _list_slots(state, newcomer)
    chosen: Cards = []
    for card_ref in card_refs:
        chosen.append(require_in_play(state, newcomer.seat, card_ref, chosen))
    if not _can_fill(slots, chosen, []):
        has_cards = _can_fill(slots, [], [])
        state.refuse_unless_waived(
            "Its Sacrifice does not take those cards" if has_cards else "You lack the cards for its Sacrifice"
        )
    elif len(chosen) < len(slots):
        village = state.players[newcomer.seat].village
        options = [card for card in village if card not in chosen and _can_fill(slots, chosen + [card], [])]
        if len(chosen) + len(options) > len(slots):
            reason = "Sacrifice %s, %d chosen" % (format_count(len(slots)), len(chosen))
            raise IncompleteActionError(reason, PART_REPLACED, VILLAGE)
        chosen += options
    emit_event(state, op.EVENT_SACRIFICED, chosen, [newcomer.entity_id])
    move_cards(state, chosen, DISCARD, [newcomer.entity_id])
