"""Recovery from missed taps: the players tap the cards that a pile really holds."""

from ...engine.model.entities import CHAKRA, DECK, DISCARD, FACE_DOWN, HAND, PUBLIC_ZONES, VILLAGE, Player
from ...engine.rules.manual_moves import MISSED
from ...io.events import Tap
from ...io.screen import GOOD, PLAIN, Screen
from ...io.signals import ACCEPTED
from ...text.names import format_pile_name
from ..framework.navigator import Page
from ..framework.pages import Menu
from ..game.controller import GameController
from ..game.recognition import recognise_card
from ..screen import Button, bind_arguments, create_buttons
from .card_mover import CardMover


class CatchUpMenu(Menu):
    def __init__(self, controller: GameController) -> None:
        def open_pile(seat: int, zone: int) -> None:
            controller.navigator.open_page(CatchUpPage(controller, seat, zone))

        items = [
            Button(format_pile_name(seat, zone), bind_arguments(open_pile, seat, zone))
            for zone in (VILLAGE, CHAKRA, HAND, DISCARD)
            for seat in (0, 1)
        ]
        super().__init__(controller.navigator, "Catch up with", items)


class CatchUpPage(Page):
    """Moves each tapped card to the pile (`seat`, `zone`)."""

    forwards_badges = True

    def __init__(self, controller: GameController, seat: int, zone: int) -> None:
        self.navigator = controller.navigator
        self._controller = controller
        self._player = controller.game.players[seat]
        self._zone = zone
        self._mover = CardMover(controller, MISSED, zone)

    def get_buttons(self) -> list[Button]:
        return create_buttons(x=Button("Back", self.navigator.close_pages))

    def handle_tap(self, tap: Tap) -> None:
        tapped = recognise_card(self._controller, tap)
        if not tapped:
            return
        instance = tapped.instance
        if not instance or instance.zone == FACE_DOWN:
            player = self._controller.game.players[instance.owner] if instance else self._player
            self._mover.move_card(tapped.card_ref, player.seat, self._infer_origin(player))
        elif instance.zone == self._zone:
            self.navigator.show_message("The device has it there already", GOOD, ACCEPTED)
        else:
            self._mover.move_instance(instance, tapped.card_ref)

    def _infer_origin(self, player: Player) -> int:
        """Return the zone in which the game counts an unscanned card of `player` that is really in this pile."""
        is_missed_draw = self._zone == HAND and player.draws_due
        for zone in () if is_missed_draw else (self._zone, HAND):
            if player.unscanned_counts[zone]:
                return zone
        return DECK

    def draw(self, screen: Screen) -> None:
        player, zone = self._player, self._zone
        screen.title = "%s: %d" % (format_pile_name(player.seat, zone), player.count_cards(zone))
        names = [instance.card.name for instance in reversed(player.piles[zone])] if zone in PUBLIC_ZONES else []
        screen.set_body([(", ".join(names), PLAIN)])
        screen.prompt = "Tap what is really there"
