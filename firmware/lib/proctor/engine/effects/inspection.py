"""Questions about a script that do not run it. The host uses them to complete typed records."""

from .. import opcodes as op
from ..actions import CardRef
from ..model.abilities import Pick, Scope
from ..model.cards import Card
from ..model.entities import CardInstance
from ..model.state import State
from .targeting import HIDDEN_ZONES, match_card_ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..model.abilities import Code

_OWN_CHAKRA = [op.SELECT_FILTERED, [op.SELECT_ZONE, op.ZONE_CHAKRA], op.FILTER_MY]


def _iterate_steps(code: Code, opcode: str) -> Iterator[Code]:
    if code[:1] == [opcode]:
        yield code
    for operand in code:
        if isinstance(operand, list):
            yield from _iterate_steps(operand, opcode)


def _list_steps(card: Card, opcode: str) -> list[Code]:
    return list(_iterate_steps([ability.to_data() for ability in card.get_abilities()], opcode))


def list_picks(card: Card) -> list[Pick]:
    """Return every choice of cards that the script of `card` can make."""
    picks = _list_steps(card, op.OP_PICK)
    if _list_steps(card, op.OP_PAY_CHAKRA):
        picks.append([op.OP_PICK, _OWN_CHAKRA, 0, 0, op.PICK_CHOICE, "", ""])
    return list(map(Pick, picks))


def organises_teams(card: Card) -> bool:
    return bool(_list_steps(card, op.OP_ORGANISE))


def can_target_hand(card: Card) -> bool:
    selectors = [ability.subject for ability in card.get_abilities(op.ABILITY_TARGET)]
    return any(op.ZONE_HAND in zones for zones in _iterate_steps([selectors], op.SELECT_ZONE))


def _get_first_step(steps: Sequence[Code]) -> Code:
    for step in steps:
        if step[0] == op.OP_ENQUEUE:
            return _get_first_step(step[1])
        if step[0] != op.OP_SPEND:
            return step
    return [None]


def starts_with_draw(steps: Sequence[Code]) -> bool:
    return bool(_get_first_step(steps)[0] == op.OP_DRAW)


def get_leading_pick(steps: Sequence[Code]) -> Pick | None:
    step = _get_first_step(steps)
    return Pick(step) if step[0] == op.OP_PICK else None


def filter_matching_refs(state: State, pick: Pick, scope: Scope, card_refs: Sequence[CardRef]) -> list[CardRef]:
    """Return those of `card_refs` that name distinct cards of `pick`, as an answer to its prompt would name them."""
    change_count = len(state.changes)
    matched: list[CardInstance] = []
    matching = []
    try:
        for card_ref in card_refs:
            card = match_card_ref(state, pick.selector, scope, card_ref, matched)
            if card:
                matched.append(card)
                needs_no_seat = card.seat == scope.seat or card.zone in HIDDEN_ZONES or card.entity_id < 0
                matching.append(card_ref.with_seat(None) if needs_no_seat else card_ref)
    finally:
        state.roll_back(change_count)
    return matching
