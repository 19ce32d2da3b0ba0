"""The state of a game. Only the methods that record a reversible change may alter it."""

from micropython import const

from .. import opcodes as op
from ..errors import IllegalActionError
from .abilities import LINK_VARIABLES, ActiveAbility, Modifier
from .cards import Card
from .chain_link import ChainLink
from .changes import ADD_CARD, ADD_INSTANCE, ADD_MODIFIER, COUNT, FIELD_KINDS, FIELDS, MOVE, REMOVE_MODIFIER, SET_FIELD
from .entities import FACE_DOWN, VILLAGE, CardInstance, Entity, Player
from .prompts import Prompt
from .rulesets import Rules

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Literal, Protocol, TypeVar, overload

    from .abilities import Data, Value
    from .cards import CardSource
    from .changes import Change

    AbilityIndex = dict[str, list[ActiveAbility | Modifier]]
    TaskType = TypeVar("TaskType", bound="type[Task]")
    GameField = Literal["phase", "active_seat", "turn", "winner", "lane_count", "waiver_count", "departure_count"]
    TurnCounter = Literal["deployment_count", "mission_count", "client_count", "rewards_won", "teams_sent"]
    PlayerField = Literal["marker", "draws_due", "mulligan_count"] | TurnCounter
    CardField = Literal["tag_id", "injured", "team_id", "team_position", "lane", "arrival_turn", "countdown_coins"]

    class ModifierReader(Protocol):
        def read_modifiers(
            self, subject: Entity, key: str, related: Sequence[CardInstance]
        ) -> Sequence[tuple[Value, int]]: ...


SETUP_PHASE = const(0)
OPENING_PHASE = const(1)
START_PHASE = const(2)
MISSION_PHASE = const(3)
ORGANISATION_PHASE = const(4)
BLOCK_PHASE = const(5)
EXCHANGE_PHASE = const(6)
SHOWDOWN_PHASE = const(7)
AFTER_BATTLE_PHASE = const(8)
END_PHASE = const(9)

# Values of State.ending.
ENDING_REWARDS = "rewards"
ENDING_DECK = "deck"
ENDING_CONCESSION = "concession"
ENDING_RULING = "ruling"
ENDING_TIME = "time"
ENDING_CARD = "card"

TIE = const(2)  # State.winner of a drawn game
_FIRST_CARD_ID = const(3)
_UNSCANNED_CARD = Card.from_data(["?", "an unscanned card", -1])

OUTSIDE_KEY = '["%s",' % op.ABILITY_OUTSIDE  # as it occurs in Card.code

TASK_TYPES: "dict[str, type[Task]]" = {}


class Task:
    """Pending work. A task is immutable and can be stored, so it is saved and undone like the rest of the state."""

    NAME = ""
    is_script = False  # it counts towards the step limit of the task that pushed it
    waits_for_draws = True

    def run(self, state: "State") -> None:
        raise NotImplementedError

    def load_task(self) -> "Task":
        """Return the task to run. See codec.StoredTask."""
        return self

    def to_data(self) -> Data:
        """Return the arguments of from_data."""
        return []

    @classmethod
    def from_data(cls, data: Data) -> "Task":
        return cls(*data)


def register_task(task_type: TaskType) -> TaskType:
    TASK_TYPES[task_type.NAME] = task_type
    return task_type


class State(Entity):
    def __init__(self, rules: Rules, card_source: CardSource) -> None:
        self.rules = rules
        self.card_source = card_source
        self.cards: dict[str, Card] = {}  # as first scanned, so that a database update cannot alter the game
        self.players = (Player(0), Player(1))
        self.instances: list[CardInstance] = []
        self.entities: list[Entity] = [self, self.players[0], self.players[1]]  # then `instances`
        self.phase = SETUP_PHASE
        self.active_seat = 0
        self.turn = 0
        self.winner: int | None = None
        self.ending = ""  # how the game ended
        self.lane_count = 0  # attacking teams this turn
        self.waiver_count = 0
        self.departure_count = 0  # how often cards have left play
        self.chain: list[ChainLink] = []  # newest last
        self.modifiers: list[Modifier] = []  # oldest first
        self.tasks: list[Task] = []  # waiting for a draw or an answer, next one last
        self.prompt: Prompt | None = None

        # Derived from the state.
        self.ability_index: AbilityIndex | None = None
        self._placeholders: dict[int, CardInstance] = {}

        # Valid during one action.
        self.changes: list[Change] = []
        self.task_stack: list[Task] = []
        self.remarks: list[str] = []  # what the players cannot tell from the changes
        self.open_parts: Sequence[str] = ()  # the parts of the action to which cards may still be added
        self.is_secret = False  # the action revealed a hidden card or used chance
        self.step_count = 0
        self.modifier_reader: ModifierReader | None = None

    def get_card(self, entity_id: int) -> CardInstance:
        if entity_id > 0:
            return self.instances[entity_id - _FIRST_CARD_ID]
        return self.get_placeholder(~entity_id & 1, ~entity_id >> 1)

    def get_entity(self, entity_id: int) -> Entity:
        return self.entities[entity_id] if entity_id >= 0 else self.get_card(entity_id)

    def get_placeholder(self, seat: int, zone: int) -> CardInstance:
        """Return the instance that stands for any unscanned card of a pile."""
        entity_id = ~(zone * 2 + seat)
        if entity_id not in self._placeholders:
            self._placeholders[entity_id] = CardInstance(entity_id, _UNSCANNED_CARD, seat)
            self._placeholders[entity_id].zone = zone
        return self._placeholders[entity_id]

    def list_cards_in_play(self) -> list[CardInstance]:
        return self.players[self.active_seat].village + self.players[1 - self.active_seat].village

    def get_seat_to_draw(self) -> int | None:
        """Return the seat that must draw before play continues, the active player first."""
        if self.players[self.active_seat].draws_due:
            return self.active_seat
        return 1 - self.active_seat if self.players[1 - self.active_seat].draws_due else None

    def is_battle_allowed(self) -> bool:
        return self.turn > 1 or self.rules.has_first_turn_battle

    def end_game(self, winner: int, ending: str) -> None:
        self.set_field(self, "winner", winner)
        self.set_field(self, "ending", ending)

    def push_tasks(self, tasks: Sequence[Task]) -> None:
        """Run `tasks`, in order, before those that are already pending."""
        self.task_stack.extend(reversed(tasks))

    def report_limit(self, message: str) -> None:
        if message not in self.remarks:
            self.remarks.append(message)

    def refuse_unless_waived(self, reason: str) -> None:
        """Refuse the action for a rule that card text could overrule, or else use up a waiver."""
        if not self.waiver_count:
            raise IllegalActionError(reason, True)
        self.set_field(self, "waiver_count", self.waiver_count - 1)

    if TYPE_CHECKING:

        @overload
        def set_field(self, entity: "State", field: GameField, value: int) -> None: ...
        @overload
        def set_field(self, entity: "State", field: Literal["ending"], value: str) -> None: ...
        @overload
        def set_field(self, entity: "State", field: Literal["chain"], value: list[ChainLink]) -> None: ...
        @overload
        def set_field(self, entity: "State", field: Literal["tasks"], value: list[Task]) -> None: ...
        @overload
        def set_field(self, entity: "State", field: Literal["prompt"], value: Prompt | None) -> None: ...
        @overload
        def set_field(self, entity: Player, field: PlayerField, value: int) -> None: ...
        @overload
        def set_field(self, entity: Player, field: Literal["deck_top"], value: list[tuple[int, list[str]]]) -> None: ...
        @overload
        def set_field(self, entity: CardInstance, field: CardField, value: int) -> None: ...
        @overload
        def set_field(self, entity: CardInstance, field: Literal["last_known"], value: list[int]) -> None: ...

    def set_field(self, entity: Entity, field: str, value: object) -> None:
        """The change keeps a reference to `value`, which must therefore never be mutated."""
        old_value = getattr(entity, field)
        if old_value != value:
            self.changes.append((FIELD_KINDS[field], entity.entity_id, old_value, value))
            setattr(entity, field, value)

    def set_zone(self, instance: CardInstance, seat: int, zone: int) -> None:
        """Move `instance` without applying any rule. effects/movement.py applies them."""
        index = self.players[instance.seat].piles[instance.zone].index(instance)
        self.changes.append((MOVE, instance.entity_id, instance.zone * 2 + instance.seat, index, zone * 2 + seat))
        self._relocate_card(instance, index, zone * 2 + seat, None)

    def add_unscanned(self, seat: int, zone: int, count: int) -> None:
        if count:
            self.changes.append((COUNT, zone * 2 + seat, count))
            self.players[seat].unscanned_counts[zone] += count

    def create_instance(self, card: Card, owner: int) -> CardInstance:
        """Add a physical card to the game, in FACE_DOWN."""
        if card.id not in self.cards:
            self._record_change((ADD_CARD, card))
        self._record_change((ADD_INSTANCE, card.id, owner))
        return self.instances[-1]

    def insert_modifier(self, index: int, modifier: Modifier) -> None:
        self._record_change((ADD_MODIFIER, index, modifier))

    def remove_modifiers(self, modifiers: Sequence[Modifier]) -> None:
        for modifier in reversed(modifiers):
            self._record_change((REMOVE_MODIFIER, self.modifiers.index(modifier), modifier))

    def roll_back(self, change_count: int) -> None:
        """Revert all but the first `change_count` changes of the current action."""
        self.revert_changes(self.changes[change_count:])
        del self.changes[change_count:]

    def apply_changes(self, changes: Sequence[Change]) -> None:
        for change in changes:
            kind = change[0]
            if kind >= SET_FIELD:
                _, entity_id, _, new_value = change
                setattr(self.entities[entity_id], FIELDS[kind - SET_FIELD], new_value)
            elif kind == MOVE:
                _, entity_id, _, old_index, new_pile = change
                self._relocate_card(self.instances[entity_id - _FIRST_CARD_ID], old_index, new_pile, None)
            elif kind == COUNT:
                _, pile, count = change
                self.players[pile & 1].unscanned_counts[pile >> 1] += count
            elif kind == ADD_INSTANCE:
                _, card_id, owner = change
                instance = CardInstance(len(self.entities), self.cards[card_id], owner)
                self.entities.append(instance)
                self.instances.append(instance)
                self.players[owner].piles[FACE_DOWN].append(instance)
            elif kind == ADD_CARD:
                _, card = change
                self.cards[card.id] = card
            else:
                self._update_modifiers(change, kind == ADD_MODIFIER)

    def revert_changes(self, changes: Sequence[Change]) -> None:
        for change in reversed(changes):
            kind = change[0]
            if kind >= SET_FIELD:
                _, entity_id, old_value, _ = change
                setattr(self.entities[entity_id], FIELDS[kind - SET_FIELD], old_value)
            elif kind == MOVE:
                _, entity_id, old_pile, old_index, _ = change
                self._relocate_card(self.instances[entity_id - _FIRST_CARD_ID], -1, old_pile, old_index)
            elif kind == COUNT:
                _, pile, count = change
                self.players[pile & 1].unscanned_counts[pile >> 1] -= count
            elif kind == ADD_INSTANCE:
                self.entities.pop()
                self.players[self.instances.pop().owner].piles[FACE_DOWN].pop()
            elif kind == ADD_CARD:
                _, card = change
                del self.cards[card.id]
            else:
                self._update_modifiers(change, kind == REMOVE_MODIFIER)

    def _record_change(self, change: Change) -> None:
        self.changes.append(change)
        self.apply_changes((change,))

    def _relocate_card(self, instance: CardInstance, old_index: int, pile: int, new_index: int | None) -> None:
        code = instance.card.code
        if code and (instance.zone == VILLAGE or pile >> 1 == VILLAGE or OUTSIDE_KEY in code):
            self.ability_index = None
        self.players[instance.seat].piles[instance.zone].pop(old_index)
        instance.seat = pile & 1
        instance.zone = pile >> 1
        cards = self.players[instance.seat].piles[instance.zone]
        cards.insert(len(cards) if new_index is None else new_index, instance)

    def _update_modifiers(self, change: Change, is_added: bool) -> None:
        _, index, modifier = change
        is_appended = is_added and index == len(self.modifiers)
        if is_added:
            self.modifiers.insert(index, modifier)
        else:
            self.modifiers.pop(index)
        if is_appended and self.ability_index is not None and modifier.key not in LINK_VARIABLES:
            index_modifier(self.ability_index, modifier)
        else:
            self.ability_index = None


def index_modifier(ability_index: AbilityIndex, modifier: Modifier) -> None:
    if modifier.key == op.MOD_ABILITY:
        ability_index.setdefault(modifier.value.ability.key, []).append(modifier.value)
    else:
        ability_index.setdefault(modifier.key, []).append(modifier)
