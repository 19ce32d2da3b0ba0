"""Operates a TableSession directly, without the server or a browser."""

from proctor.engine.model.entities import DECK
from proctor_host.cards import load_library
from proctor_host.simulator.driver import DeviceDriver
from proctor_host.simulator.web.hints import get_hint
from proctor_host.simulator.web.table_session import TableSession
from proctor_host.simulator.web.view import TableView, TabState


class TableDriver:
    def __init__(self, rules="basic", seed=1, library=None, decks=()):
        self.table = TableSession(library or load_library(), list(decks), rules, seed)
        self.device = self.table.device
        self.piles = self.table.piles
        self.device_driver = DeviceDriver(self.device)  # its input bypasses the table's validation
        self.device_driver.on_input = self.table.synchronize_cards

    @property
    def game(self):
        return self.device_driver.game

    @property
    def hint(self):
        return get_hint(self.table)

    def press_label(self, label):
        self.table.press_button(self.device.screen.buttons.index(label))

    def select_from_menu(self, *labels):
        self.device_driver.select_from_menu(*labels)

    def draw_card(self, seat):
        self.table.tap_card(self.piles[seat, DECK][-1])

    def draw_due_cards(self):
        while (seat := self.table.get_drawing_seat()) is not None:
            card_count = len(self.piles[seat, DECK])
            self.draw_card(seat)
            assert len(self.piles[seat, DECK]) < card_count, self.device.screen.text()

    def draw_opening_hands(self):
        self.press_label("Start")
        self.draw_due_cards()

    def keep_hands(self):
        """Play on to P1's first Mission Phase."""
        self.press_label("Keep")
        self.draw_due_cards()

    def concede_game(self):
        self.select_from_menu("Concede", "P1")
        self.press_label("Yes")

    def list_card_ids(self, seat, zone):
        return [physical.card.id for physical in self.piles[seat, zone]]

    def list_playable_cards(self):
        """Return the physical cards that the page highlights."""
        piles = [pile for player in TableView(self.table, TabState()).players for pile in player.piles.values()]
        keys = {view.key for pile in piles for view in pile.cards if view.is_playable}
        return [physical for physical in self.piles if physical.key in keys]

    def copy_piles(self):
        return {pile_id: list(pile) for pile_id, pile in self.piles.layout.piles.items() if pile}
