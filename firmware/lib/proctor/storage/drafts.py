"""Drafts: actions that take several taps. A draft is immutable, and is saved after each tap."""

from micropython import const

from ..engine.actions import PART_CARDS, Action
from ..engine.notation import format_action, parse_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..engine.model.abilities import Data

# Draft.kind
CHARGE_DRAFT = const(1)
PARTS_DRAFT = const(2)
TEAMS_DRAFT = const(3)
BLOCKERS_DRAFT = const(4)


class Draft:
    kind = 0

    def remove_last_input(self) -> "Draft | None":
        """Return the draft without its last tap or press, or None if that cancels it."""
        return None

    def to_data(self) -> Data:
        return [self.kind]


class ChargeDraft(Draft):
    """The next card that is tapped becomes Chakra."""

    kind = CHARGE_DRAFT


class PartsDraft(Draft):
    """`part` of `action` takes more cards from `zone`, for `reason`. If `is_optional`, the action is legal as it is.

    The player has finished the `closed_parts`.
    """

    kind = PARTS_DRAFT

    def __init__(
        self, action: Action, part: str, zone: int, is_optional: bool, closed_parts: Sequence[str], reason: str
    ) -> None:
        self.action = action
        self.part = part
        self.zone = zone
        self.is_optional = is_optional
        self.closed_parts = tuple(closed_parts)
        self.reason = reason

    def to_data(self) -> Data:
        words = format_action(self.action, True).split()
        return [self.kind, words, self.part, self.zone, self.is_optional, self.closed_parts, self.reason]


class TeamsDraft(Draft):
    """`teams` hold entity ids, Head first. The last team is the one that grows, and may be empty."""

    kind = TEAMS_DRAFT

    def __init__(self, teams: list[list[int]]) -> None:
        self.teams = teams

    def add_members(self, entity_ids: list[int]) -> "TeamsDraft":
        return TeamsDraft(self.teams[:-1] + [self.teams[-1] + entity_ids])

    def remove_last_input(self) -> Draft | None:
        teams = self.teams[:-1] + ([self.teams[-1][:-1]] if self.teams[-1] else [])
        return TeamsDraft(teams) if teams[0] else None

    def to_data(self) -> Data:
        return [self.kind, self.teams]


class BlockersDraft(Draft):
    """The Ninja with `member_ids`, Head first, are to block `lane`."""

    kind = BLOCKERS_DRAFT

    def __init__(self, lane: int, member_ids: list[int]) -> None:
        self.lane = lane
        self.member_ids = member_ids

    def add_members(self, entity_ids: list[int]) -> "BlockersDraft":
        return BlockersDraft(self.lane, self.member_ids + entity_ids)

    def remove_last_input(self) -> Draft | None:
        return BlockersDraft(self.lane, self.member_ids[:-1]) if len(self.member_ids) > 1 else None

    def to_data(self) -> Data:
        return [self.kind, self.lane, self.member_ids]


def _migrate_part(part: str) -> str:
    """Version 1 named an action's direct objects after its verb."""
    return PART_CARDS if part in ("choose", "discard") else part


def decode_draft(data: Data) -> Draft | None:
    if not data:
        return None
    kind, fields = data[0], data[1:]
    if kind == PARTS_DRAFT:
        words, part, zone, is_optional, closed_parts, reason = fields
        action, closed_parts = parse_action(" ".join(words)), list(map(_migrate_part, closed_parts))
        return PartsDraft(action, _migrate_part(part), zone, is_optional, closed_parts, reason)
    if kind == TEAMS_DRAFT:
        return TeamsDraft(*fields)
    return BlockersDraft(*fields) if kind == BLOCKERS_DRAFT else ChargeDraft()
