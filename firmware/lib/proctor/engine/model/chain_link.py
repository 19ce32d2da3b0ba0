"""A Jutsu, a Mission or the effect of a card in play that waits to resolve."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .abilities import Code, Data, Value

_DEPARTED = const(-1)

# Bits of ChainLink.flags.
IS_WAIVED = const(1)  # it was played under a waiver, so its requirements are not checked again
FAILS_IF_INJURED = const(2)
IS_NEGATED = const(4)  # of an effect; a card is negated by a modifier
IS_ACTIVATED = const(8)  # of an effect; the others were triggered


class ChainLink:
    """`user_id` is 0 unless it is a Jutsu. `x` is the value paid for X.

    `targets` holds (entity id, zone when it was chosen) for each target, and `bindings` the variables of its script.
    The effect of a card in play has `steps`, that card as its one target, and the flags of its ability as `x`.
    """

    def __init__(
        self,
        entity_id: int,
        user_id: int,
        targets: Sequence[tuple[int, int]],
        x: int,
        bindings: dict[str, Value],
        flags: int = 0,
        steps: Sequence[Code] = (),
    ) -> None:
        self.entity_id = entity_id
        self.user_id = user_id
        self.targets = targets
        self.x = x
        self.bindings = bindings
        self.flags = flags
        self.steps = steps

    def without_target(self, entity_id: int) -> "ChainLink":
        """Return the link with `entity_id` marked as no longer in the zone where it was targeted."""
        if entity_id not in [target_id for target_id, _ in self.targets]:
            return self
        link = ChainLink(*self.to_data())
        link.targets = [(target_id, _DEPARTED if target_id == entity_id else zone) for target_id, zone in self.targets]
        return link

    def with_flag(self, flag: int) -> "ChainLink":
        link = ChainLink(*self.to_data())
        link.flags |= flag
        return link

    def to_data(self) -> Data:
        return [self.entity_id, self.user_id, self.targets, self.x, self.bindings, self.flags, self.steps]
