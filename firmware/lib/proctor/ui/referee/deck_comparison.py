"""Compares a deck with the rules and with a player's registered list."""

from ...engine.errors import format_count
from ...engine.model.rulesets import Rules
from ...engine.rules.deck_validation import list_deck_faults
from ...io.screen import BAD, GOOD, PLAIN
from ...storage.card_file import CardFile
from ...storage.event_file import DeckList
from ...storage.game_store import GameStore

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...engine.model.cards import Card
    from ...io.screen import Row
    from ...storage.event_file import Pile


def add_piles(first: Pile, second: Pile, factor: int = 1) -> Pile:
    """Return `first + factor * second`, without the cards whose count is 0."""
    counts = dict(first)
    for card_id, count in second.items():
        counts[card_id] = counts.get(card_id, 0) + factor * count
    return {card_id: count for card_id, count in counts.items() if count}


def subtract_piles(first: Pile, second: Pile) -> Pile:
    return add_piles(first, second, -1)


def format_card_label(cards: CardFile, card_id: str) -> str:
    card = cards.get(card_id)
    return "%s (%s)" % (card.name, card_id) if card else card_id


def list_fault_messages(store: GameStore, rules: Rules, deck: DeckList) -> list[str]:
    """Return a sentence for each way in which `deck` breaks `rules` or the loaded event's ban and limit list."""

    def load_cards(pile: Pile) -> list[tuple[Card, int]]:
        entries = [(store.cards.get(card_id), count) for card_id, count in sorted(pile.items())]
        return [(card, count) for card, count in entries if card]

    main, side, reinforcements = map(load_cards, deck.to_data())
    limits = store.event.read_limits() if store.event else None
    return [fault.message + "." for fault in list_deck_faults(rules, main, side, reinforcements, limits)]


def _find_unlisted_cards(tapped: DeckList, listed: DeckList) -> Pile:
    """Return the differences that side-decking does not explain. A pile that was not tapped is not compared."""
    swaps = subtract_piles(tapped.main, listed.main)
    pool_difference = subtract_piles(add_piles(tapped.main, tapped.side), add_piles(listed.main, listed.side))
    difference: Pile = {}
    if tapped.side and pool_difference:
        difference = pool_difference
    elif sum(swaps.values()) or any(count > 0 for count in pool_difference.values()):
        difference = swaps
    if tapped.reinforcements:
        difference = add_piles(difference, subtract_piles(tapped.reinforcements, listed.reinforcements))
    return difference


def describe_differences(
    cards: CardFile, player_name: str, tapped: DeckList, listed: DeckList, declared_swaps: Pile
) -> list[Row]:
    """Return a verdict and the differing cards, or no rows if `tapped` is `listed` and no swap is declared."""
    swaps, unlisted = subtract_piles(tapped.main, listed.main), _find_unlisted_cards(tapped, listed)
    undeclared = subtract_piles(swaps, declared_swaps)
    subject = player_name, format_count(sum([count for count in swaps.values() if count > 0]))
    if unlisted:
        verdict, difference = ("It is not %s's list:" % player_name, BAD), unlisted
    elif undeclared and declared_swaps:
        verdict, difference = ("It is not the deck that %s declared for this game:" % player_name, BAD), undeclared
    elif undeclared:
        verdict, difference = (
            ("%s's deck has %s side-decked, which is not declared at this device:" % subject, BAD),
            swaps,
        )
    elif swaps:
        verdict, difference = ("%s's deck with %s side-decked, as declared:" % subject, GOOD), swaps
    else:
        return []
    return [verdict] + [
        ("%+d %s" % (count, format_card_label(cards, card_id)), PLAIN) for card_id, count in sorted(difference.items())
    ]
