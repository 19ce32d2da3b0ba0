"""Typed summaries of a list of changes, for narration and validation."""

from .abilities import Modifier
from .cards import Card
from .changes import ADD_CARD, ADD_MODIFIER, COUNT, FIELD_KINDS, MOVE, REMOVE_MODIFIER
from .entities import FACE_DOWN, REINFORCEMENTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .abilities import Value
    from .changes import Change


class CardMove:
    """The net move of one known card, or of `count` unscanned cards if `entity_id` is 0."""

    def __init__(self, entity_id: int, origin: int, destination: int, count: int) -> None:
        self.entity_id = entity_id
        self.origin_seat = origin & 1
        self.origin_zone = origin >> 1
        self.seat = destination & 1
        self.zone = destination >> 1
        self.count = count

    def get_inverse(self) -> "CardMove":
        return CardMove(self.entity_id, self.zone * 2 + self.seat, self.origin_zone * 2 + self.origin_seat, self.count)


def list_card_moves(changes: Sequence[Change]) -> list[CardMove]:
    """Return the net moves in `changes`. FACE_DOWN is resolved to the deck or rewards that the card was counted in."""
    moves: list[CardMove] = []
    decremented = incremented = -1  # the piles whose unscanned counts last fell and rose
    pending_count = 0  # of the previous change, if that was a decrement
    for change in changes:
        previous_count, pending_count = pending_count, 0
        if change[0] == COUNT:
            _, pile, difference = change
            if difference < 0:
                decremented, pending_count = pile, -difference
            else:
                incremented = pile
                if difference == previous_count:
                    moves.append(CardMove(0, decremented, pile, difference))
        elif change[0] == MOVE:
            _, entity_id, origin, _, destination = change
            if origin >> 1 == destination >> 1 == FACE_DOWN:
                continue
            if destination >> 1 == FACE_DOWN:
                destination = incremented
            if origin >> 1 == FACE_DOWN:
                origin = destination if destination >> 1 == REINFORCEMENTS else decremented
            for move in moves:
                if move.entity_id == entity_id:
                    move.seat, move.zone = destination & 1, destination >> 1
                    break
            else:
                moves.append(CardMove(entity_id, origin, destination, 1))
    return [move for move in moves if move.origin_zone != move.zone or move.origin_seat != move.seat]


def list_pile_changes(changes: Sequence[Change]) -> list[CardMove]:
    """Return each MOVE with FACE_DOWN unresolved, and each COUNT as a move within its pile with a signed `count`."""
    return [
        CardMove(change[1], change[2], change[4], 1) if change[0] == MOVE else CardMove(0, change[1], *change[1:])
        for change in changes
        if change[0] in (MOVE, COUNT)
    ]


def list_zone_visits(changes: Sequence[Change]) -> list[tuple[int, int, int]]:
    """Return (entity id, old zone, new zone) for every single move of a known card."""
    return [(change[1], change[2] >> 1, change[4] >> 1) for change in changes if change[0] == MOVE]


def list_field_changes(changes: Sequence[Change], field: str) -> list[tuple[int, Value, Value]]:
    """Return (entity id, old value, new value) for each change of `field`."""
    kind = FIELD_KINDS[field]
    return [(change[1], change[2], change[3]) for change in changes if change[0] == kind]


def list_added_modifiers(changes: Sequence[Change]) -> list[Modifier]:
    return [change[2] for change in changes if change[0] == ADD_MODIFIER]


def list_removed_modifiers(changes: Sequence[Change]) -> list[Modifier]:
    return [change[2] for change in changes if change[0] == REMOVE_MODIFIER]


def list_added_cards(changes: Sequence[Change]) -> list[Card]:
    return [change[1] for change in changes if change[0] == ADD_CARD]
