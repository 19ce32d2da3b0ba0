"""The engine's interface: a game that judges one action at a time."""

from . import opcodes as op
from .actions import Action
from .errors import IllegalActionError
from .model.entities import CardInstance
from .model.state import OUTSIDE_KEY, State

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .model.changes import Change
    from .rules.judge import Judge

_ACTIVATED_KEY = '"%s"' % op.ABILITY_ACTIVATED  # as it occurs in Card.code


class ActionResult:
    """`remarks` tell the players what the changes do not. `is_secret`: it revealed a hidden card or used chance."""

    def __init__(self, changes: list[Change], remarks: list[str], is_secret: bool) -> None:
        self.changes = changes
        self.remarks = remarks
        self.is_secret = is_secret


class Game(State):
    """Applying stored changes needs no rules, so a board can show a resumed game before it has compiled them."""

    _judge: Judge | None = None

    def load_rules(self) -> Judge:
        if self._judge is None:
            from .rules.judge import Judge

            self._judge = Judge(self)
        return self._judge

    def apply_action(self, action: Action, open_parts: Sequence[str] = (), is_implied: bool = False) -> ActionResult:
        """Perform `action`, after the actions that it implies; or raise IllegalActionError and change nothing.

        The action is incomplete if one of its `open_parts` could take more cards. One that `is_implied` by the next
        action implies none itself and leaves waivers in place. After a MemoryError the state is undefined.
        """
        changes = self.changes = []
        remarks = self.remarks = []
        self.open_parts = open_parts
        self.is_secret = False
        try:
            self.load_rules().apply_action(action, is_implied)
        except Exception:
            self.revert_changes(changes)
            raise
        finally:
            self.changes, self.remarks, self.open_parts = [], [], ()
        return ActionResult(changes, remarks, self.is_secret)

    def check_action(self, action: Action, open_parts: Sequence[str] = ()) -> IllegalActionError | None:
        """Return the error that apply_action would raise, if any. The game is unchanged."""
        try:
            self.revert_changes(self.apply_action(action, open_parts).changes)
        except IllegalActionError as error:
            return error
        return None

    def get_implied_action(self, action: Action) -> Action | None:
        """Return the next action that must precede `action` and needs no line: `pass`, `keep` or `resolve`."""
        return self.load_rules().get_implied_action(action)

    def list_usable_cards(self) -> list[CardInstance]:
        """Return the cards on the table with an activated ability that their player could use now."""
        printed = [instance for instance in self.list_cards_in_play() if _ACTIVATED_KEY in instance.card.code]
        printed += [instance for instance in self.instances if OUTSIDE_KEY in instance.card.code]
        granted = [modifier for modifier in self.modifiers if modifier.key == op.MOD_ABILITY]
        return self.load_rules().list_usable_cards() if printed or granted else []

    def list_manual_cards(self) -> list[CardInstance]:
        """Return the cards in play with text that the engine does not apply."""
        return [instance for instance in self.list_cards_in_play() if instance.card.has_manual_text]

    def clear_caches(self) -> None:
        """Free the parsed scripts of the cards that are not in play."""
        in_play = [instance.card for instance in self.list_cards_in_play()]
        for card in self.cards.values():
            if card not in in_play:
                card.clear_cache()
