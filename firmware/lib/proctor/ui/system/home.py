"""The page between casual games."""

from ...engine.model.entities import SEATS
from ...engine.model.rulesets import RULESET_NAMES
from ...io.events import Tap
from ...io.screen import DIM, GOOD, PLAIN, Screen
from ...io.signals import ACCEPTED
from ...storage.game_session import NOTE_ABANDONED
from ..framework.navigator import Navigator, Page
from ..framework.pages import Menu
from ..framework.settings import create_setting_item, create_sound_item
from ..screen import Button


class HomePage(Page):
    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator
        self.first_seat = 0
        self._journal = navigator.store.journal
        self.update_content()

    def update_content(self) -> None:
        self.navigator.store.is_between_turns = True
        self._rules_name: str = self._journal.get_setting("rules", RULESET_NAMES[0])
        self._is_quick: bool = self._journal.get_setting("quick", False)

    def get_buttons(self) -> list[Button]:
        return [
            Button("Rules", self._select_next_rules),
            Button("First", self._switch_first_seat),
            Button("Menu", self._open_menu),
            Button("Start", self._start_game),
        ]

    def handle_tap(self, tap: Tap) -> None:
        navigator = self.navigator
        if not navigator.require_card_tag(tap):
            return
        card = navigator.store.cards.get(tap.card_id)
        if navigator.store.has_hidden_cards:
            navigator.show_message("A game is in progress, so no card is named. Menu, Last game returns to it.")
        elif card:
            from ..game.card_page import CardPage

            navigator.signal = ACCEPTED
            navigator.open_page(CardPage(navigator, card))
        else:
            navigator.show_message("%s is not in the database. Flash the device with its card file." % tap.card_id)

    def draw(self, screen: Screen) -> None:
        card_count = self.navigator.store.cards.card_count
        screen.title = "New game"
        screen.counts = ["Tap a card to see what it is.", "%d cards in the database." % card_count]
        screen.set_body(
            [
                ("", DIM),
                ("Rules  " + self._rules_name, GOOD),
                ("Hands  " + ("quick: counted" if self._is_quick else "tracked"), PLAIN),
                ("First  " + SEATS[self.first_seat], PLAIN),
            ]
        )
        screen.prompt = "Shuffle, then Start"

    def _select_next_rules(self) -> None:
        index = (RULESET_NAMES.index(self._rules_name) + 1) % len(RULESET_NAMES)
        self._journal.save_setting("rules", RULESET_NAMES[index])

    def _switch_first_seat(self) -> None:
        self.first_seat = 1 - self.first_seat

    def _start_game(self) -> None:
        self.navigator.open_game(self.navigator.store.create_game(self._rules_name, self._is_quick), self.first_seat)

    def _open_menu(self) -> None:
        navigator = self.navigator
        items = [
            create_setting_item(navigator, "quick", "Quick play", "Track hands"),
            Button("Deck check", self._open_deck_check),
            Button("Stickers", self._open_stickers),
            create_sound_item(navigator),
            Button("Self-test", self._open_self_test),
        ]
        if self._journal.current_game_number:
            items.append(Button("Last game", self._reopen_last_game))
        if navigator.store.event:
            items.insert(0, Button("Back to the event", navigator.open_home))
        navigator.open_page(Menu(navigator, "Menu", items))

    def _open_deck_check(self) -> None:
        from ..referee.deck_check import DeckCheckPage

        self.navigator.open_page(DeckCheckPage(self.navigator))

    def _open_stickers(self) -> None:
        from ..stickers.menu import StickersPage

        self.navigator.open_page(StickersPage(self.navigator))

    def _open_self_test(self) -> None:
        from .self_test import SelfTestPage

        self.navigator.open_page(SelfTestPage(self.navigator))

    def _reopen_last_game(self) -> None:
        navigator = self.navigator
        session = navigator.store.open_newest_game()
        if not (session and navigator.store.can_reopen_game):
            navigator.show_message("The last game can't be opened")
        elif session.event:
            navigator.show_message("It is an event game: tap a referee's badge")
        else:
            if session.notes.get(NOTE_ABANDONED):
                session.save_note(NOTE_ABANDONED, False)
            navigator.open_game(session)
