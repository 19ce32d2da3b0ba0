"""The whole record for the referee, with refusals, undos and rulings. Any action can be rewound from it."""

from array import array
from bisect import bisect_left

from ...engine import actions
from ...engine.actions import Action
from ...engine.errors import format_count
from ...engine.model.state import State
from ...io.screen import BAD, DIM, GOOD
from ...storage.game_record import ACTION_ENTRY, NOTE_ENTRY, REFUSAL_ENTRY, UNDO_ENTRY, Entry, decode_entry
from ...text.actions import describe_action, get_action_colour
from ...text.notes import describe_note
from ..framework.history_page import HistoryPage
from ..framework.pages import Menu
from ..game.log_page import format_clock
from ..screen import NO_BUTTON, Button, Y, bind_arguments
from .context import RefereeContext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row

_ACTION_PREFIX = ("[%d," % ACTION_ENTRY).encode()  # identifies an action's payload without parsing its changes
_TEAM_VERBS = (actions.ATTACK, actions.BLOCK, actions.TEAM)


class FullLogPage(HistoryPage):
    def __init__(self, context: RefereeContext) -> None:
        self._context = context
        self._session = context.controller.session
        self._positions = array("I")  # in the journal, of the entries that the log lists
        self._action_positions = array("I")  # of the actions that are not undone
        self._rewind_items: dict[int, Button] = {}  # by offset
        self._index_entries()
        super().__init__(context.navigator, "Full log, newest first", len(self._positions))

    def describe_entry(self, offset: int) -> Row:
        position = self._positions[len(self._positions) - 1 - offset]
        entry = decode_entry(self.navigator.store.journal.read_entry(position))
        text, colour = self._describe_action(entry) if entry.kind == ACTION_ENTRY else self._describe_other(entry)
        text = format_clock(entry.seconds) + " " + text
        if entry.kind == ACTION_ENTRY:
            index, action_count = bisect_left(self._action_positions, position), len(self._action_positions)
            if index == action_count or self._action_positions[index] != position:
                return text + " (undone)", DIM
            if index and not entry.is_joined:
                self._rewind_items[offset] = Button(text, bind_arguments(self._open_rewind, action_count - index))
        return text, colour

    def update_content(self) -> None:
        items = self._rewind_items
        self._rewind_items = {offset: items[offset] for offset in self.visible_offsets if offset in items}

    def get_buttons(self) -> list[Button]:
        buttons = super().get_buttons()
        buttons[Y] = Button("Rewind", self._open_rewind_menu) if self._rewind_items else NO_BUTTON
        return buttons

    def _index_entries(self) -> None:
        navigator = self._context.navigator
        entries = navigator.store.journal.iterate_entries()
        next(entries)  # the header
        for position, payload in entries:
            navigator.peripherals.feed_watchdog()
            if payload.startswith(_ACTION_PREFIX):
                self._action_positions.append(position)
                self._positions.append(position)
                continue
            entry = decode_entry(payload)
            if entry.kind == UNDO_ENTRY:
                self._action_positions = self._action_positions[: len(self._action_positions) - entry.action_count]
            is_listed_note = entry.kind == NOTE_ENTRY and describe_note(entry.subject, entry.value)
            if is_listed_note or entry.kind in (REFUSAL_ENTRY, UNDO_ENTRY):
                self._positions.append(position)

    def _describe_action(self, entry: Entry) -> Row:
        action = entry.parse_action()
        text = describe_action(self._session.game, action, self._session.load_changes(entry))
        return self._append_hidden_names(text, action), get_action_colour(action)

    def _describe_other(self, entry: Entry) -> Row:
        if entry.kind == NOTE_ENTRY:
            return describe_note(entry.subject, entry.value), GOOD
        if entry.kind == UNDO_ENTRY:
            reason = ": " + entry.reason if entry.reason else ""
            return "Undo of " + format_count(entry.action_count, "action") + reason, DIM
        # A refused card may be in a hand even if its twin is public. An empty state has no public card to name.
        action, game = entry.parse_action(), self._session.game
        state = game if action.verb in _TEAM_VERBS else State(game.rules, game.card_source)
        text = self._append_hidden_names(describe_action(state, action, ()), action)
        return "Refused: %s. %s" % (text, entry.reason), BAD

    def _append_hidden_names(self, text: str, action: Action) -> str:
        """Add the cards of `action` that `text` does not name, if the referee has asked to see hands."""
        for card_ref in action.list_card_refs() if self._context.shows_hands else ():
            card = self.navigator.store.cards.get(card_ref.card_id)
            if card and card.name not in text:
                text += " [%s]" % card.name
        return text

    def _open_rewind_menu(self) -> None:
        items = [self._rewind_items[offset] for offset in sorted(self._rewind_items)]
        self.navigator.open_page(Menu(self.navigator, "Go back to just before", items))

    def _open_rewind(self, action_count: int) -> None:
        from .rewind import RewindPage

        self.navigator.open_page(RewindPage(self._context, action_count))
