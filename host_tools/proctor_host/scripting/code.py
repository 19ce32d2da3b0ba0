"""The types of compiled code. Tuples serialise as the JSON arrays that the device interprets."""

from typing import NamedTuple

type Code = int | str | tuple[Code, ...] | None
type Instruction = tuple[Code, ...]  # (opcode, operand...)
type Instructions = tuple[Instruction, ...]


class CompiledAbility(NamedTuple):
    key: str
    flags: int = 0
    subject: Code = 0
    condition: Code = 1
    body: Code = 0


class CompiledModifier(NamedTuple):
    key: str
    value: Code = 1
    condition: Code = None  # a test of the other cards involved, such as the blockers
