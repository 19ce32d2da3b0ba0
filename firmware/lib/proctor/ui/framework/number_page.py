"""Finds a card by its number with a ternary search: 6 presses for 258 cards, 8 for 4,406."""

from ...io.screen import COLUMNS, LABEL_COLUMNS, PLAIN, Screen, shorten_text
from ...storage.card_file import CardFile
from ..screen import A, B, Button, Y, bind_arguments, create_buttons
from .navigator import Navigator, Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

RANGE_BUTTONS = (A, B, Y)


class CardRange:
    """The cards of the database from index `start` up to, but not including, `end`."""

    def __init__(self, cards: CardFile, start: int, end: int) -> None:
        self.start = start
        self.end = end
        self.is_single = end - start == 1
        first = cards.get_card_at(start)
        self.first_id = first.id
        self.last_id = first.id if self.is_single else cards.get_card_at(end - 1).id
        self.label = first.id + (" " + first.name if self.is_single else " to " + self.last_id)


class NumberPage(Page):
    """Closes and calls `on_selected` with the card's id. RANGE_BUTTONS select among `ranges`."""

    def __init__(self, navigator: Navigator, on_selected: Callable[[str], object]) -> None:
        self.navigator = navigator
        self._on_selected = on_selected
        self._history: list[list[CardRange]] = []
        self.ranges = self._split_range(0, navigator.store.cards.card_count)

    def _split_range(self, start: int, end: int) -> list[CardRange]:
        bounds = [start + ((end - start) * index + 2) // 3 for index in range(4)]
        return [CardRange(self.navigator.store.cards, low, high) for low, high in zip(bounds, bounds[1:]) if low < high]

    def _select_range(self, card_range: CardRange) -> None:
        if card_range.is_single:
            self.navigator.close_page()
            self._on_selected(card_range.first_id)
        else:
            self._history.append(self.ranges)
            self.ranges = self._split_range(card_range.start, card_range.end)

    def _undo_selection(self) -> None:
        if self._history:
            self.ranges = self._history.pop()
        else:
            self.navigator.close_page()

    def get_buttons(self) -> list[Button]:
        buttons = create_buttons(x=Button("Back", self._undo_selection))
        for index, card_range in enumerate(self.ranges):
            shows_id = card_range.is_single and len(card_range.first_id) <= LABEL_COLUMNS
            label = card_range.first_id if shows_id else "Row %d" % (index + 1)
            buttons[RANGE_BUTTONS[index]] = Button(label, bind_arguments(self._select_range, card_range))
        return buttons

    def draw(self, screen: Screen) -> None:
        screen.title = "Card by number"
        for index, card_range in enumerate(self.ranges):
            screen.body += [(shorten_text("%d %s" % (index + 1, card_range.label), COLUMNS), PLAIN), ("", PLAIN)]
        del screen.body[-1:]
        screen.prompt = "Which row has its number?"
