"""The state and the operations that the referee's pages share."""

from micropython import const

from ...engine.model.entities import SEATS
from ...io.signals import ACCEPTED
from ...storage.match_state import MatchState
from ..framework.navigator import Navigator
from ..game.controller import GameController
from ..game.rulings import record_ruling
from ..game.table_page import get_table_page

MENU_DEPTH = const(2)  # the number of open pages while the referee's menu is on top


def get_current_match(navigator: Navigator) -> MatchState | None:
    """Return the match at the table, or None if no event game is open."""
    table = get_table_page(navigator)
    return MatchState(table.controller.session) if table and table.controller.session.event else None


class RefereeContext:
    """Lives until the referee's menu is closed."""

    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator
        self.shows_hands = False  # the referee has asked to see hidden cards
        self.status_text = ""  # the menu's prompt, until the next press

    @property
    def controller(self) -> GameController:
        """Requires an open game."""
        table = get_table_page(self.navigator)
        assert table
        return table.controller

    def format_player(self, seat: int) -> str:
        """Return the seat, followed by the player's name if it is known."""
        match = get_current_match(self.navigator)
        return (SEATS[seat] + " " + match.player_names[seat]).strip() if match else SEATS[seat]

    def record_ruling(self, text: str) -> None:
        record_ruling(self.controller, self.navigator.referee_name, text)

    def return_to_menu(self, status_text: str) -> None:
        self.navigator.close_pages(MENU_DEPTH)
        self.navigator.signal = ACCEPTED
        self.status_text = status_text

    def finish_ruling(self, text: str) -> None:
        self.record_ruling(text)
        self.return_to_menu("It is on the record")
