"""Actions: what a player does in one step of a game. Each is one line of the record notation."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Verbs. Those of the manual tools are in rules/manual_tools.py.
FIRST = "first"
TURN = "turn"
DRAW = "draw"
MULLIGAN = "mulligan"
KEEP = "keep"
PLAY = "play"
CHARGE = "charge"
USE = "use"
SURGE = "surge"
TEAM = "team"
ATTACK = "attack"
BLOCK = "block"
RESOLVE = "resolve"
SHOWDOWN = "showdown"
END = "end"
CHOOSE = "choose"
PASS = "pass"
CONCEDE = "concede"
FORFEIT = "forfeit"
TIME = "time"
WAIVE = "waive"
SETTLE = ""  # performs only what any further action would imply; used at the end of a record

# The parts of an action that hold cards.
PART_CARDS = "cards"
PART_TEAMS = "teams"
PART_USER = "by"
PART_TARGETS = "on"
PART_REPLACED = "over"
PART_PAYMENT = "pay"

UNSCANNED_ID = "?"


class CardRef:
    """Names a card in an action.

    `seat` is None for a card of the acting player. `ordinal` counts from 1 among identical cards in play; 0 is any.
    `tag_id` identifies the sticker that was tapped. `is_injured` occurs only in a starting position.
    """

    def __init__(
        self, card_id: str, seat: int | None = None, ordinal: int = 0, tag_id: int = 0, is_injured: bool = False
    ) -> None:
        self.card_id = card_id
        self.seat = seat
        self.ordinal = ordinal
        self.tag_id = tag_id
        self.is_injured = is_injured

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardRef) and self.__dict__ == other.__dict__

    def get_seat(self, acting_seat: int) -> int:
        return acting_seat if self.seat is None else self.seat

    def with_seat(self, seat: int | None) -> "CardRef":
        return CardRef(self.card_id, seat, self.ordinal, self.tag_id)


UNSCANNED = CardRef(UNSCANNED_ID)


class Action:
    """An immutable action. `seat` is None for one that belongs to neither player, such as the Showdown.

    `cards` are the verb's direct objects and `teams` its teams, each Head first. `numbers` are written with their signs
    if `is_signed`. `text` is an option's label, a coin's name or a flip's side. `origin` and `destination` are zones.
    `cause` is the card whose text calls for a manual tool, and a tool that `keeps_prompt` does not decline an open one.
    """

    def __init__(
        self,
        verb: str,
        seat: int | None = None,
        cards: Sequence[CardRef] = (),
        *,
        teams: Sequence[Sequence[CardRef]] = (),
        user: CardRef | None = None,
        targets: Sequence[CardRef] = (),
        replaced: Sequence[CardRef] = (),
        payment: Sequence[CardRef] = (),
        numbers: Sequence[int] = (),
        is_signed: bool = False,
        text: str = "",
        origin: int | None = None,
        destination: int | None = None,
        cause: CardRef | None = None,
        keeps_prompt: bool = False,
    ) -> None:
        self.verb = verb
        self.seat = seat
        self.cards = tuple(cards)
        self.teams = tuple(map(tuple, teams)) if teams else ()
        self.user = user
        self.targets = tuple(targets)
        self.replaced = tuple(replaced)
        self.payment = tuple(payment)
        self.numbers = tuple(numbers)
        self.is_signed = is_signed
        self.text = text
        self.origin = origin
        self.destination = destination
        self.cause = cause
        self.keeps_prompt = keeps_prompt

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Action) and self.__dict__ == other.__dict__

    def _copy(self) -> "Action":
        duplicate = Action(self.verb)
        for name, value in self.__dict__.items():
            setattr(duplicate, name, value)
        return duplicate

    def get_part(self, part: str) -> tuple[CardRef, ...]:
        if part == PART_USER:
            return (self.user,) if self.user else ()
        if part == PART_TARGETS:
            return self.targets
        if part == PART_REPLACED:
            return self.replaced
        return self.payment if part == PART_PAYMENT else self.cards

    def replace_part(self, part: str, card_refs: Sequence[CardRef]) -> "Action":
        """Return a copy in which `part` holds `card_refs`."""
        action = self._copy()
        if part == PART_USER:
            action.user = card_refs[-1] if card_refs else None
        elif part == PART_TARGETS:
            action.targets = tuple(card_refs)
        elif part == PART_REPLACED:
            action.replaced = tuple(card_refs)
        elif part == PART_PAYMENT:
            action.payment = tuple(card_refs)
        else:
            action.cards = tuple(card_refs)
        return action

    def extend_part(self, part: str, card_refs: Sequence[CardRef]) -> "Action":
        """Return a copy with `card_refs` appended to `part`."""
        return self.replace_part(part, self.get_part(part) + tuple(card_refs))

    def with_cause(self, cause: CardRef | None) -> "Action":
        action = self._copy()
        action.cause = cause
        return action

    def with_prompt_kept(self) -> "Action":
        action = self._copy()
        action.keeps_prompt = True
        return action

    def list_card_refs(self) -> list[CardRef]:
        """Return the references in every part."""
        card_refs = list(self.cards + self.targets + self.replaced + self.payment)
        for team in self.teams:
            card_refs.extend(team)
        return card_refs + [card_ref for card_ref in (self.user, self.cause) if card_ref]
