"""A description of a whole position that does not depend on how the game was entered."""

import json

from proctor.engine import opcodes as op
from proctor.engine.model.changes import FIELDS
from proctor.engine.model.entities import FACE_DOWN, ZONE_NAMES
from proctor.engine.model.teams import get_team

# These hold entity ids, tag ids or values that only order the cards.
_EXCLUDED_FIELDS = {"chain", "tasks", "prompt", "tag_id", "team_id", "team_position", "last_known"}


def describe_position(game):
    """Return the state of `game`, which may be a simulated device's, as comparable data.

    Identical cards are interchangeable and the order of a payment is free, so entity ids and pile order are omitted.
    """

    def get_name(entity_id):
        return game.get_card(entity_id).card.id if not 0 <= entity_id <= len(game.players) else entity_id

    def describe_modifier(modifier):
        value = modifier.value
        if modifier.key == op.MOD_ABILITY:
            value = value.ability.to_data()
        return json.dumps([modifier.key, value, modifier.duration, get_name(modifier.source_id)])

    def describe_entity(entity):
        fields = {field: getattr(entity, field) for field in FIELDS if hasattr(entity, field)}
        modifiers = [modifier for modifier in game.modifiers if modifier.subject_id == entity.entity_id]
        description = {field: value for field, value in fields.items() if field not in _EXCLUDED_FIELDS}
        return json.loads(json.dumps(description)) | {"modifiers": list(map(describe_modifier, modifiers))}

    def describe_card(instance):
        team = get_team(game, instance) if instance.team_id else [instance]
        details = {"team": [mate.card.id for mate in team], "team_index": team.index(instance)}
        return json.dumps([instance.card.id, instance.owner, describe_entity(instance) | details])

    def describe_player(player):
        piles = {ZONE_NAMES[zone]: sorted(map(describe_card, player.piles[zone])) for zone in range(FACE_DOWN)}
        return describe_entity(player) | piles | {"unscanned_counts": list(player.unscanned_counts)}

    return describe_entity(game) | {
        "players": list(map(describe_player, game.players)),
        "chain": [
            [get_name(link.entity_id), get_name(link.user_id), [get_name(target) for target, _ in link.targets], link.x]
            for link in game.chain
        ],
        "tasks": [task.NAME for task in game.tasks],
        "prompt": game.prompt and [game.prompt.seat, game.prompt.text],
    }
