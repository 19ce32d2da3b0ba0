"""Rejects input that would tell the device of a move that the physical cards cannot make.

The device cannot see where an unscanned card lies. It assumes the pile that its prompt names, and so do players.
"""

from proctor.engine.model.cards import COUNTER
from proctor.engine.model.entities import DECK, HAND, REINFORCEMENTS, SEATS, ZONE_NAMES
from proctor.storage.drafts import ChargeDraft, PartsDraft

from .game_preview import GamePreview
from .layout import Layout, PhysicalCard, PileId


def _get_source_zone(preview: GamePreview) -> int | None:
    """Return the zone from which the draft, the prompt or a due draw takes a card, or None if there is none."""
    if isinstance(preview.draft, PartsDraft):
        return preview.draft.zone
    if isinstance(preview.draft, ChargeDraft):
        return HAND
    if preview.prompt:
        return PileId(*preview.prompt.pile).zone if preview.prompt.pile else None
    return None if preview.seat_to_draw is None else DECK


def _has_untagged_hand_card(preview: GamePreview) -> bool:
    return any(
        player.unscanned_counts[HAND] or not all(instance.tag_id for instance in player.piles[HAND])
        for player in preview.game.players
    )


def get_tap_error(layout: Layout, preview: GamePreview, physical: PhysicalCard) -> str:
    """Return why a player could not tap `physical` during play, or an empty string."""
    if physical in layout.entity_ids or preview.game.winner is not None:
        return ""
    pile_id, source_zone = layout.find_pile(physical), _get_source_zone(preview)
    zone = pile_id.zone
    is_choice = source_zone is not None and bool(preview.prompt or isinstance(preview.draft, PartsDraft))
    if zone == DECK and (source_zone == DECK or (source_zone is None and not _has_untagged_hand_card(preview))):
        if not is_choice:
            return "" if physical is layout.piles[pile_id][-1] else "Only the top card of a deck can be drawn."
        if physical not in layout.list_choosable(pile_id):
            return f"Choose among the top {len(layout.revealed_cards)} cards, which the text lets you look at."
        return ""
    if zone == source_zone or (source_zone is None and zone in (HAND, REINFORCEMENTS)):
        return ""
    if zone == HAND and physical.card.keywords & COUNTER:
        return ""
    expected_zone = HAND if source_zone is None else source_zone
    return f"That card is in {pile_id.title}, but the device expects one from the {ZONE_NAMES[expected_zone]}."


def get_in_hand_error(layout: Layout, physical: PhysicalCard) -> str:
    """Return why the device's In hand button does not apply to `physical`, or an empty string."""
    seat = layout.find_pile(physical).seat
    if any(other.card.id == physical.card.id for other in layout.piles[seat, HAND]):
        return ""
    return f"{SEATS[seat]}'s hand holds no other copy of that card."
