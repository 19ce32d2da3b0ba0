"""Whether a deck is legal."""

from binascii import crc32

from micropython import const

from ..errors import format_count
from ..model.cards import UNLIMITED_COPIES, Card
from ..model.rulesets import COPY_LIMIT, Rules
from ..model.zones import is_reinforcement

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Pile = Sequence[tuple[Card, int]]  # each distinct card, with its count

MAIN_DECK = const(0)
SIDE_DECK = const(1)
REINFORCEMENT_DECK = const(2)


class DeckFault:
    """`cards` holds (pile, card id) for each entry that causes the fault."""

    def __init__(self, message: str, cards: Sequence[tuple[int, str]] = ()) -> None:
        self.message = message
        self.cards = cards


class _Entry:
    def __init__(self, pile: int, card: Card, count: int) -> None:
        self.pile = pile
        self.card = card
        self.count = count


def list_deck_faults(
    rules: Rules, main: Pile, side: Pile = (), reinforcements: Pile = (), limits: dict[str, int] | None = None
) -> list[DeckFault]:
    """Return every rule that a deck breaks. `limits` maps a card id or lower-case name to its maximum count."""
    entries = [
        _Entry(pile, card, count) for pile, cards in enumerate((main, side, reinforcements)) for card, count in cards
    ]
    entries.sort(key=lambda entry: (entry.pile, entry.card.id))
    faults = list(map(DeckFault, _list_size_faults(rules, main, _count_cards(side), _count_cards(reinforcements))))
    for entry in entries:
        card, predicate = entry.card, _find_pile_fault(rules, entry)
        if predicate:
            faults.append(DeckFault("%s (%s) %s" % (card.name, card.id, predicate), [(entry.pile, card.id)]))
    # The side deck shares the copy limit of the main deck; the reinforcement deck has its own.
    for is_separate in (False, True):
        group = [entry for entry in entries if (entry.pile == REINFORCEMENT_DECK) == is_separate]
        group = [entry for entry in group if not entry.card.keywords & UNLIMITED_COPIES]
        for key in sorted({rules.get_copy_key(entry.card) for entry in group}):
            copies = [entry for entry in group if rules.get_copy_key(entry.card) == key]
            faults += _list_copy_faults(copies, COPY_LIMIT, "the limit is %d")
    for key, limit in sorted((limits or {}).items()):
        copies = [entry for entry in entries if key in (entry.card.id, entry.card.name.lower())]
        faults += _list_copy_faults(copies, limit, "it is limited to %d" if limit else "it is banned (%d allowed)")
    return faults


def hash_deck(main: dict[str, int], side: dict[str, int], reinforcements: dict[str, int]) -> str:
    """Return eight characters that identify a deck, whatever the order or spelling of its list."""
    piles = [" ".join("%s:%d" % entry for entry in sorted(pile.items())) for pile in (main, side, reinforcements)]
    return "%08x" % crc32("/".join(piles).encode())


def _count_cards(pile: Pile) -> int:
    return sum(count for _, count in pile)


def _list_size_faults(rules: Rules, main: Pile, side_size: int, reinforcement_size: int) -> list[str]:
    faults = []
    if _count_cards(main) != rules.deck_size:
        faults.append("The deck has %s; it must have exactly %d" % (format_count(_count_cards(main)), rules.deck_size))
    ninja_count = sum(count for card, count in main if rules.counts_as_ninja(card))
    if ninja_count > rules.max_ninja:
        faults.append("The deck has %d Ninja; the most is %d" % (ninja_count, rules.max_ninja))
    unsupported = "the %s rules have none" % rules.name
    if side_size not in (0, rules.side_deck_size):
        rule = "it must have exactly %d, or none" % rules.side_deck_size if rules.side_deck_size else unsupported
        faults.append("The side deck has %s; %s" % (format_count(side_size), rule))
    if reinforcement_size > rules.max_reinforcements:
        rule = "the most is %d" % rules.max_reinforcements if rules.max_reinforcements else unsupported
        faults.append("The reinforcement deck has %s; %s" % (format_count(reinforcement_size), rule))
    return faults


def _find_pile_fault(rules: Rules, entry: _Entry) -> str:
    if entry.pile == REINFORCEMENT_DECK:
        is_allowed = is_reinforcement(entry.card) or not rules.max_reinforcements  # the size fault covers the latter
        return "" if is_allowed else "is no Squad or Reinforcement, so it can't be in the reinforcement deck"
    if not is_reinforcement(entry.card):
        return ""
    suffix = "" if rules.max_reinforcements else ", which the %s rules don't have" % rules.name
    return "belongs in the reinforcement deck" + suffix


def _list_copy_faults(copies: Sequence[_Entry], limit: int, rule_format: str) -> list[DeckFault]:
    count = sum(entry.count for entry in copies)
    if count <= limit:
        return []
    card_ids = ", ".join(sorted({entry.card.id for entry in copies}))
    quantity = "1 copy" if count == 1 else "%d copies" % count
    suffix = ", side deck included" if any(entry.pile == SIDE_DECK for entry in copies) else ""
    message = "%s of %s (%s)%s; %s" % (quantity, copies[0].card.name, card_ids, suffix, rule_format % limit)
    return [DeckFault(message, [(entry.pile, entry.card.id) for entry in copies])]
