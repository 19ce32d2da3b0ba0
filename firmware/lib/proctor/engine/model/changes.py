"""The reversible changes that alter a game. Only state.py, change_views.py and the codec read their layout.

    (MOVE, entity id, old pile, old index, new pile)      a pile is zone * 2 + seat
    (COUNT, pile, difference in unscanned cards)
    (ADD_MODIFIER or REMOVE_MODIFIER, index, Modifier)
    (ADD_CARD, Card)
    (ADD_INSTANCE, card id, owner)
    (SET_FIELD + index in FIELDS, entity id, old value, new value)

Stored games hold these numbers, so kinds and fields are only ever appended.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    Change = Sequence[Any]

MOVE = const(0)
COUNT = const(1)
ADD_MODIFIER = const(2)
REMOVE_MODIFIER = const(3)
ADD_CARD = const(4)
ADD_INSTANCE = const(5)
SET_FIELD = const(10)

FIELDS = (
    "phase active_seat turn winner ending lane_count waiver_count chain tasks prompt "
    "marker draws_due mulligan_count deployment_count mission_count client_count "
    "tag_id injured team_id team_position lane arrival_turn countdown_coins "
    "rewards_won teams_sent deck_top departure_count last_known"
).split()
FIELD_KINDS = {field: SET_FIELD + index for index, field in enumerate(FIELDS)}
