"""Compiled card text, the variables that it is evaluated with, and the modifiers that it leaves on cards."""

from micropython import const

from .. import opcodes as op

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

    # Compiled code: a number, a name, or [opcode, operand...]. Only the handler of an opcode knows its operands.
    Code = Any
    # What code evaluates to: a number, a word, a list of those, or a list of entities.
    Value = Any
    # JSON data, at the storage boundary.
    Data = Any

# Modifier.duration. COIN and IN_PLAY both last until the card leaves play, but only a coin survives Growth.
THIS_TURN = const(0)
COIN = const(1)
NEXT_TURN = const(2)
IN_PLAY = const(3)

TARGET_VARIABLES = (op.VAR_TARGET, op.VAR_SECOND_TARGET)
LINK_VARIABLES = TARGET_VARIABLES + (op.VAR_HOST,)  # the cards that a card in play refers to
_PURPOSES_IN_PLAY = (op.ZONE_VILLAGE, op.OP_DEPLOY, op.OP_PLACE, op.OP_OPPOSE)


class Ability:
    """One line of a script. `key` is an ABILITY_, EVENT_ or MOD_ opcode, and determines what `body` holds."""

    def __init__(self, key: str, flags: int, subject: Code, condition: Code, body: Code) -> None:
        self.key = key
        self.flags = flags
        self.subject = subject
        self.condition = condition
        self.body = body

    def to_data(self) -> Data:
        return [self.key, self.flags, self.subject, self.condition, self.body]


class Pick:
    """The operands of an OP_PICK step. `noun` describes the cards to the players; `purpose` is what follows.

    A pick that pays Chakra has an eighth operand: the `symbols` that the cards must supply.
    """

    def __init__(self, step: Code) -> None:
        self.step = step
        _, self.selector, self.min_count, self.max_count, mode, noun, purpose = step[:7]
        self.mode: str = mode
        self.noun: str = noun
        self.purpose: str = purpose
        self.symbols: str = "".join(step[7:])
        self.puts_in_play = purpose in _PURPOSES_IN_PLAY
        if self.puts_in_play:
            is_filtered = self.selector[0] == op.SELECT_FILTERED
            filtered = self.selector if is_filtered else [op.SELECT_FILTERED, self.selector]
            self.selector = filtered + [op.FILTER_ENTERABLE]


class Scope:
    """The seat whose text is evaluated, and its VAR_ variables. A variable holds cards as a list of entity ids."""

    def __init__(self, seat: int, variables: dict[str, Value]) -> None:
        self.seat = seat
        self.variables = variables

    @property
    def source_id(self) -> int:
        """The entity id of the card whose text this is."""
        source_id: int = self.variables[op.VAR_THIS][0]
        return source_id

    def get_ids(self, name: str) -> Sequence[int]:
        entity_ids: Sequence[int] = self.variables.get(name, ())
        return entity_ids

    def get_number(self, name: str) -> int:
        number: int = self.variables.get(name, 0)
        return number

    def copy(self) -> "Scope":
        return Scope(self.seat, self.variables.copy())

    def bind_variable(self, name: str, value: Value) -> "Scope":
        """Return a copy in which `name` is `value`."""
        variables = self.variables.copy()
        variables[name] = value
        return Scope(self.seat, variables)

    def to_data(self) -> Data:
        return self.bind_variable(op.VAR_SEAT, self.seat).variables

    @staticmethod
    def from_data(data: Data) -> "Scope":
        variables = data.copy()
        return Scope(variables.pop(op.VAR_SEAT), variables)


class ActiveAbility:
    """An ability with its scope. If it `is_printed` on a card in play, injury and silencing can disable it."""

    def __init__(self, ability: Ability, scope: Scope, is_printed: bool = False) -> None:
        self.ability = ability
        self.scope = scope
        self.is_printed = is_printed
        self.source_id = scope.source_id


class Modifier:
    """A lasting change to an entity. `key` is a MOD_ opcode, and `source_id` is 0 for a manual tool.

    The value of MOD_ABILITY is an ActiveAbility.
    A Permanent's targets and an attachment's host have a modifier whose key is one of LINK_VARIABLES.
    """

    def __init__(self, subject_id: int, key: str, value: Value, duration: int, source_id: int) -> None:
        self.subject_id = subject_id
        self.key = key
        self.value = value
        self.duration = duration
        self.source_id = source_id

    def to_data(self) -> Data:
        value = self.value
        if self.key == op.MOD_ABILITY:
            value = [value.ability.to_data(), value.scope.to_data()]
        return [self.subject_id, self.key, value, self.duration, self.source_id]

    @staticmethod
    def from_data(data: Data) -> "Modifier":
        modifier = Modifier(*data)
        if modifier.key == op.MOD_ABILITY:
            ability, scope = modifier.value
            modifier.value = ActiveAbility(Ability(*ability), Scope.from_data(scope))
        return modifier
