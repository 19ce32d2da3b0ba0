"""Starts the first game of a match, and each later one."""

from micropython import const

from ...engine.model.entities import SEATS
from ...io.events import Tap
from ...io.signals import REFUSED
from ...storage.event_file import EventSettings
from ...storage.match_state import MatchState, create_match_header
from ..framework.navigator import Navigator
from ..framework.pages import Menu
from ..game.controller import GameController
from ..screen import Button, bind_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...engine.model.abilities import Data

_MAX_ROUND_NUMBER = const(30)
_ROUND_SETTING = "round"  # [event id, number] of the last round that was started


def _start_game(navigator: Navigator, rules: str, match_header: dict[str, Data], first_seat: int) -> None:
    """`first_seat` is saved before the header, so that open_start_page can take the first action after a power cut."""
    navigator.store.journal.save_setting("first", SEATS[first_seat])
    navigator.open_game(navigator.store.create_game(rules, False, match_header), first_seat)


class RoundMenu(Menu):
    """The device has no calendar clock, so only the players can distinguish a round's match from a warm-up."""

    def __init__(self, navigator: Navigator, settings: EventSettings) -> None:
        items = [
            Button("Round %d" % number if number else "Warm-up", bind_arguments(self._start_match, number))
            for number in range(_MAX_ROUND_NUMBER + 1)
        ]
        super().__init__(navigator, "Which match?", items)
        self._settings = settings
        event_id, last_number = navigator.store.journal.get_setting(_ROUND_SETTING, ("", 0))
        self.selected_index = min(last_number + 1, _MAX_ROUND_NUMBER) if event_id == settings.event_id else 1
        self.prompt = "OK runs the clock"

    def handle_tap(self, tap: Tap) -> None:
        if self.navigator.require_card_tag(tap):
            self.navigator.signal = REFUSED
            self.prompt = "Pick the match, then tap"

    def _start_match(self, round_number: int) -> None:
        settings = self._settings
        if round_number:
            self.navigator.store.journal.save_setting(_ROUND_SETTING, [settings.event_id, round_number])
        _start_game(self.navigator, settings.rules, create_match_header(settings, round_number), 0)


def open_next_game_menu(controller: GameController, match: MatchState) -> None:
    navigator = controller.navigator

    def start_next_game(first_seat: int) -> None:
        controller.update_clock()
        if match.seconds_left:
            _start_game(navigator, controller.game.rules.name, match.create_next_header(), first_seat)
        else:
            navigator.close_page()

    items = [
        Button("%s %s" % (SEATS[seat], name), bind_arguments(start_next_game, seat))
        for seat, name in enumerate(match.player_names)
    ]
    navigator.open_page(Menu(navigator, "Who goes first?", items))
