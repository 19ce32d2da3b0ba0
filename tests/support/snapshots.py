"""Comparable summaries of a game's state. They also accept a simulated device's own classes."""

import json

from proctor.engine.model.cards import SQUAD
from proctor.engine.model.changes import FIELDS
from proctor.engine.model.entities import FACE_DOWN, REWARDS


def take_snapshot(game):
    """Return the whole state as text."""
    return json.dumps(
        [
            [
                {field: getattr(entity, field) or 0 for field in FIELDS if hasattr(entity, field)}
                for entity in game.entities
            ],
            game.winner,
            [task.NAME for task in game.tasks],
            [[[card.entity_id for card in pile] for pile in player.piles] for player in game.players],
            [player.unscanned_counts for player in game.players],
            [[card.card.id, card.owner, card.seat, card.zone] for card in game.instances],
            game.modifiers,
            sorted(game.cards),
        ],
        default=lambda value: value.to_data(),
        sort_keys=True,
    )


def count_owned_cards(game, seat):
    """Return how many main-deck cards of `seat` the game accounts for."""
    located = [card for card in game.instances if card.owner == seat and card.zone != FACE_DOWN]
    own_counts, opposing_counts = game.players[seat].unscanned_counts, game.players[1 - seat].unscanned_counts
    known_count = sum(not card.card.keywords & SQUAD for card in located)
    return known_count + sum(own_counts) - own_counts[REWARDS] + opposing_counts[REWARDS]
