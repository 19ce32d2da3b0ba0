"""Side-decking between games. No card is named, since the opponent sees the screen."""

from micropython import const

from ...engine.errors import format_count
from ...engine.model.entities import SEATS
from ...io.events import Tap
from ...io.screen import GOOD, PLAIN, Screen
from ...io.signals import ACCEPTED
from ...storage.event_file import DeckList, EventFile
from ...storage.match_state import MatchState
from ..framework.navigator import Navigator, Page
from ..framework.pages import open_choice_menu
from ..referee.deck_comparison import add_piles, list_fault_messages, subtract_piles
from ..screen import Button, bind_arguments, create_buttons

# The change to the main deck's number of copies.
_OUT = const(-1)
_IN = const(1)


def open_side_deck_menu(navigator: Navigator, match: MatchState) -> None:
    def open_page(seat: int) -> None:
        if navigator.store.event:
            navigator.open_page(SideDeckPage(navigator, navigator.store.event, match, seat))

    items = [
        Button("%s %s" % (SEATS[seat], name), bind_arguments(open_page, seat))
        for seat, name in enumerate(match.player_names)
    ]
    open_choice_menu(navigator, "Who side-decks?", items)


class SideDeckPage(Page):
    def __init__(self, navigator: Navigator, event: EventFile, match: MatchState, seat: int) -> None:
        self.navigator = navigator
        self._event = event
        self._match = match
        self._seat = seat
        self._player_name = match.player_names[seat]
        self._listed_deck = event.read_deck(self._player_name)
        self._reset_swaps()

    def _reset_swaps(self) -> None:
        self._direction = _OUT
        self._directions: dict[bytes, int] = {}  # by the UID of each counted card
        self._swaps: dict[str, int] = self._match.declared_swaps[self._seat]  # relative to the registered list

    def handle_tap(self, tap: Tap) -> None:
        navigator, deck, card_id = self.navigator, self._listed_deck, tap.card_id
        if not navigator.require_card_tag(tap):
            return
        difference = self._swaps.get(card_id, 0) + self._direction
        owner_name = self._event.find_owner(tap.uid, card_id)
        if not owner_name or owner_name != self._player_name:
            navigator.show_message("That card is not registered to %s." % self._player_name)
        elif tap.uid in self._directions:
            navigator.show_message("That card is counted already.")
        elif not -deck.main.get(card_id, 0) <= difference <= deck.side.get(card_id, 0):
            navigator.show_message("That card is not in the %s." % ("side deck" if self._direction == _IN else "deck"))
        else:
            self._directions[tap.uid] = self._direction
            self._swaps = add_piles(self._swaps, {card_id: self._direction})
            navigator.signal = ACCEPTED

    def get_buttons(self) -> list[Button]:
        return create_buttons(
            a=Button("Restart", self._reset_swaps),
            x=Button("Back", self.navigator.close_page),
            y=Button("Next", self._start_adding) if self._direction == _OUT else Button("Done", self._declare_swaps),
        )

    def draw(self, screen: Screen) -> None:
        screen.title = "Side deck"
        screen.counts[0] = self._player_name
        lines = "", "Out of the deck  %d" % self._count_taps(_OUT), "Into the deck    %d" % self._count_taps(_IN)
        screen.set_body([(line, PLAIN) for line in lines])
        screen.prompt = "Tap each card coming out" if self._direction == _OUT else "Tap each card going in"

    def _start_adding(self) -> None:
        self._direction = _IN

    def _count_taps(self, direction: int) -> int:
        return list(self._directions.values()).count(direction)  # any order

    def _declare_swaps(self) -> None:
        navigator, listed, swaps = self.navigator, self._listed_deck, self._swaps
        removed_count, added_count = self._count_taps(_OUT), self._count_taps(_IN)
        if removed_count != added_count:
            navigator.show_message("%d out and %d in: as many must go in as come out." % (removed_count, added_count))
            return
        deck = DeckList(add_piles(listed.main, swaps), subtract_piles(listed.side, swaps), listed.reinforcements)
        # One-for-one swaps of a legal list can break only the limit on Ninja, and that message names no card.
        messages = list_fault_messages(navigator.store, self._match.session.game.rules, deck)
        if messages:
            navigator.show_message(messages[0])
            return
        self._match.declare_swaps(self._seat, swaps)
        navigator.close_page()
        text = "%s swaps %s. The deck is legal." % (self._player_name, format_count(added_count))
        navigator.show_message(text, GOOD, ACCEPTED)
