"""Identifies and writes stickers without a computer."""

from ...io.events import Tap
from ...io.screen import GOOD, PLAIN, Screen
from ...io.signals import ACCEPTED
from ..framework.navigator import Navigator, Page
from ..framework.number_page import NumberPage
from ..screen import NO_BUTTON, Button, bind_arguments, create_buttons
from .descriptions import describe_sticker, format_card_label, require_sticker
from .write_page import WritePage


class StickersPage(Page):
    _identified_card_id = ""

    def get_buttons(self) -> list[Button]:
        card_id = self._identified_card_id
        return create_buttons(
            b=Button("Copy", bind_arguments(self._open_write_page, card_id)) if card_id else NO_BUTTON,
            x=Button("Back", self.navigator.close_page),
            y=Button("Write", self._open_number_page),
        )

    def handle_tap(self, tap: Tap) -> None:
        navigator = self.navigator
        if require_sticker(navigator, tap):
            self._identified_card_id = "" if navigator.store.has_hidden_cards else tap.card_id
            navigator.show_message(describe_sticker(navigator.store, tap), PLAIN, ACCEPTED)

    def draw(self, screen: Screen) -> None:
        screen.title = "Stickers"
        screen.set_body([("To tag or retag a card, press Write and find its number.", PLAIN)])
        screen.prompt = "Tap a card to identify it"

    def _open_number_page(self) -> None:
        self.navigator.open_page(NumberPage(self.navigator, self._open_write_page))

    def _open_write_page(self, card_id: str) -> None:
        self.navigator.open_page(BatchWritePage(self.navigator, card_id))


class BatchWritePage(WritePage):
    """Writes any number of copies of a card. Previous and Next step through the database in id order."""

    def __init__(self, navigator: Navigator, card_id: str) -> None:
        self.navigator = navigator
        self._start_batch(card_id)

    def get_idle_buttons(self) -> list[Button]:
        return [
            Button("Previous", bind_arguments(self._move_selection, -1)),
            Button("Next", bind_arguments(self._move_selection, 1)),
            Button("Done", self.navigator.close_page),
            Button("Number", self._open_number_page),
        ]

    def handle_written(self, uid: bytes) -> None:
        self._written_uids.add(uid)

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        screen.title = "Write stickers"
        if self._written_uids:
            screen.set_body([(self.card_label, PLAIN), ("%d written and checked" % len(self._written_uids), GOOD)])

    def _start_batch(self, card_id: str) -> None:
        self.select_card(card_id, format_card_label(self.navigator.store, card_id))
        self._written_uids: set[bytes] = set()

    def _move_selection(self, offset: int) -> None:
        cards = self.navigator.store.cards
        self._start_batch(cards.get_card_at((cards.find_index(self.card_id) + offset) % cards.card_count).id)

    def _open_number_page(self) -> None:
        self.navigator.open_page(NumberPage(self.navigator, self._start_batch))
