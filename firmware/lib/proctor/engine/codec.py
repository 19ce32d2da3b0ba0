"""Converts changes to and from JSON data. docs/formats.md specifies the result."""

from . import opcodes as op
from .model.abilities import Modifier
from .model.cards import Card
from .model.chain_link import ChainLink
from .model.changes import ADD_CARD, ADD_MODIFIER, FIELD_KINDS, REMOVE_MODIFIER
from .model.prompts import Prompt, require_version
from .model.state import TASK_TYPES, Task

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from .model.abilities import Data, Value
    from .model.changes import Change


class StoredTask(Task):
    """A task that is decoded only if it runs. Most stored tasks never do, and the rules may not be loaded yet."""

    def __init__(self, data: Data) -> None:
        require_version(data[0])
        self.NAME = data[1]
        self._data = data

    def load_task(self) -> Task:
        return TASK_TYPES[self.NAME].from_data(self.to_data())

    def to_data(self) -> Data:
        return self._data[2:]


# For each field that holds objects: the functions that encode and decode a value that is not empty.
_FIELD_CODECS: dict[int, tuple[Callable[[Value], Data], Callable[[Data], Value]]] = {
    FIELD_KINDS["chain"]: (
        lambda links: [link.to_data() for link in links],
        lambda links: [ChainLink(*link) for link in links],
    ),
    FIELD_KINDS["tasks"]: (
        lambda tasks: [[op.VERSION, task.NAME] + task.to_data() for task in tasks],
        lambda tasks: list(map(StoredTask, tasks)),
    ),
    FIELD_KINDS["prompt"]: (lambda prompt: prompt.to_data(), Prompt.from_data),
}


def encode_changes(changes: Sequence[Change]) -> list[Data]:
    encoded = list(changes)
    for index, change in enumerate(changes):
        kind = change[0]
        if kind in _FIELD_CODECS:
            _, entity_id, old_value, new_value = change
            encode = _FIELD_CODECS[kind][0]
            encoded[index] = kind, entity_id, old_value and encode(old_value), new_value and encode(new_value)
        elif ADD_MODIFIER <= kind <= ADD_CARD:
            encoded[index] = list(change[:-1]) + [change[-1].to_data()]
    return encoded


def decode_changes(data: list[Data]) -> list[Change]:
    """Convert freshly parsed JSON in place, and return it. Raise ValueError for a task of another version."""
    for change in data:
        kind = change[0]
        if kind in _FIELD_CODECS:
            decode = _FIELD_CODECS[kind][1]
            change[2:] = [value and decode(value) for value in change[2:]]
        elif kind in (ADD_MODIFIER, REMOVE_MODIFIER):
            change[-1] = Modifier.from_data(change[-1])
        elif kind == ADD_CARD:
            change[-1] = Card.from_data(change[-1])
    return data
