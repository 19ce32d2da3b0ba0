"""Resolves a CardRef to a card in a zone, and identifies unscanned cards as they are named."""

from ..actions import UNSCANNED_ID, CardRef
from ..errors import IllegalActionError
from .cards import REINFORCEMENT, SQUAD, UNLIMITED_COPIES, Card
from .entities import (
    CHAIN,
    DECK,
    FACE_DOWN,
    PUBLIC_ZONES,
    REINFORCEMENTS,
    REWARDS,
    SEATS,
    VILLAGE,
    ZONE_NAMES,
    CardInstance,
)
from .rulesets import COPY_LIMIT
from .state import State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Cards = Sequence[CardInstance]


def is_reinforcement(card: Card) -> bool:
    """Return whether `card` belongs in the reinforcement deck."""
    return bool(card.keywords & (SQUAD | REINFORCEMENT))


def get_pile_owner(seat: int, zone: int) -> int:
    """Map between the seat of a pile and the owner of its cards. They differ only for rewards."""
    return seat ^ (zone == REWARDS)


def create_card_ref(state: State, instance: CardInstance, acting_seat: int | None) -> CardRef:
    """Return the reference by which `acting_seat` names `instance`. With None, it always includes the seat."""
    ordinal = 0
    if instance.zone in (VILLAGE, CHAIN):
        twins = [other for other in state.players[instance.seat].piles[instance.zone] if other.card is instance.card]
        if len(twins) > 1:
            ordinal = twins.index(instance) + 1
    return CardRef(instance.card.id, None if instance.seat == acting_seat else instance.seat, ordinal)


def require_card(state: State, card_id: str) -> Card:
    card = state.cards.get(card_id) or state.card_source.get(card_id)
    if card is None:
        raise IllegalActionError("That card is not in the card database")
    return card


def find_known(state: State, seat: int, card_ref: CardRef, zone: int, excluded: Cards = ()) -> CardInstance | None:
    """Return the scanned card of `zone` that `card_ref` names, if any. It takes over the reference's tag id."""
    card_id, remaining = card_ref.card_id, card_ref.ordinal
    for instance in state.players[seat if card_ref.seat is None else card_ref.seat].piles[zone]:
        if instance.card.id == card_id:
            remaining -= 1
            if remaining == 0 or (remaining < 0 and instance not in excluded):
                _assign_tag(state, instance, card_ref.tag_id)
                return instance
    return None


def _assign_tag(state: State, instance: CardInstance, tag_id: int) -> None:
    """Identical cards are interchangeable, so the one that had `tag_id` gets the tag of `instance`."""
    if tag_id and tag_id != instance.tag_id:
        for other in state.instances:
            if other.tag_id == tag_id and other.card is instance.card:
                state.set_field(other, "tag_id", instance.tag_id)
        state.set_field(instance, "tag_id", tag_id)


def require_in_zone(state: State, seat: int, card_ref: CardRef, zone: int, excluded: Cards = ()) -> CardInstance | None:
    """Return the card that `card_ref` names, identifying an unscanned one if necessary, or None for UNSCANNED.

    A card identified in a deck or among the rewards is no longer counted there, so the caller must move it.
    """
    instance = find_known(state, seat, card_ref, zone, excluded)
    if instance:
        return instance
    seat = card_ref.get_seat(seat)
    is_unscanned = card_ref.card_id == UNSCANNED_ID
    if not state.players[seat].unscanned_counts[zone] and (zone != REINFORCEMENTS or is_unscanned):
        adjective = "unscanned" if is_unscanned else "such"
        raise IllegalActionError("%s has no %s card in their %s" % (SEATS[seat], adjective, ZONE_NAMES[zone]))
    if is_unscanned:
        return None
    card = require_card(state, card_ref.card_id)
    if is_reinforcement(card) != (zone == REINFORCEMENTS):
        raise IllegalActionError("Squads and Reinforcements, and no other cards, belong in the reinforcement deck")
    instance = identify_card(state, get_pile_owner(seat, zone), card, card_ref.tag_id, excluded)
    if zone != REINFORCEMENTS:
        state.add_unscanned(seat, zone, -1)
    if zone not in (DECK, REWARDS):
        state.set_zone(instance, seat, zone)
    return instance


def require_in_play(state: State, seat: int, card_ref: CardRef, excluded: Cards = ()) -> CardInstance:
    instance = find_known(state, seat, card_ref, VILLAGE, excluded)
    if instance:
        return instance
    duplicate = find_known(state, seat, card_ref, VILLAGE)
    if duplicate:
        raise IllegalActionError(duplicate.card.name + " is named twice")
    raise IllegalActionError(SEATS[card_ref.get_seat(seat)] + " has no such card in play")


def require_public(state: State, seat: int, card_ref: CardRef, excluded: Cards = ()) -> CardInstance:
    for zone in PUBLIC_ZONES:
        instance = find_known(state, seat, card_ref, zone, excluded)
        if instance:
            return instance
    raise IllegalActionError("%s has no such card on the table" % SEATS[card_ref.get_seat(seat)])


def require_own_seat(seat: int, card_seat: int | None) -> None:
    if card_seat is not None and card_seat != seat:
        raise IllegalActionError("%s can use only their own cards" % SEATS[seat])


def conceal_card(state: State, instance: CardInstance, zone: int) -> None:
    """Count `instance` into its owner's deck, or into the opponent's rewards."""
    state.add_unscanned(get_pile_owner(instance.owner, zone), zone, 1)
    state.set_zone(instance, instance.owner, FACE_DOWN)


def identify_card(state: State, owner: int, card: Card, tag_id: int, excluded: Cards = ()) -> CardInstance:
    """Return a FACE_DOWN instance of `card`: one scanned before if possible, else a new one within the deck limits."""
    match = None
    for instance in state.players[owner].piles[FACE_DOWN]:
        if instance.card.id != card.id or instance in excluded:
            continue
        if instance.tag_id == tag_id or not (match or (tag_id and instance.tag_id)):
            match = instance
    if match is None:
        _check_deck_limits(state, owner, card)
        match = state.create_instance(card, owner)
    _assign_tag(state, match, tag_id)
    return match


def _check_deck_limits(state: State, owner: int, card: Card) -> None:
    rules, name = state.rules, SEATS[owner]
    is_separate = is_reinforcement(card)
    deck = [
        instance.card
        for instance in state.instances
        if instance.owner == owner and (not instance.card.keywords & (SQUAD | REINFORCEMENT)) != is_separate
    ]
    size = rules.max_reinforcements if is_separate else rules.deck_size
    if len(deck) >= size:
        noun = "reinforcement deck" if is_separate else "deck"
        raise IllegalActionError(
            "A %s %s holds %d cards; this is %s's card %d" % (rules.name, noun, size, name, size + 1)
        )
    name_length = len(card.name)
    similar = [other for other in deck if len(other.name) == name_length]  # avoids computing most keys
    if (
        len(similar) >= COPY_LIMIT
        and not card.keywords & UNLIMITED_COPIES
        and list(map(rules.get_copy_key, similar)).count(rules.get_copy_key(card)) >= COPY_LIMIT
    ):
        raise IllegalActionError("A deck holds at most %d copies of a card; this is %s's 4th" % (COPY_LIMIT, name))
    limit = rules.max_ninja
    if len(deck) >= limit and sum(map(rules.counts_as_ninja, deck + [card])) > limit:
        raise IllegalActionError("A deck holds at most %d Ninja; this is %s's %dth" % (limit, name, limit + 1))
