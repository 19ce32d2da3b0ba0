"""The manual tool that moves cards to a zone."""

from ...engine.actions import UNSCANNED, CardRef
from ...engine.model.entities import (
    CHAKRA,
    DECK,
    DECK_TOP,
    DISCARD,
    FACE_DOWN,
    HAND,
    PUBLIC_ZONES,
    REINFORCEMENTS,
    REMOVED,
    REWARDS,
    VILLAGE,
    CardInstance,
)
from ...engine.model.zones import get_pile_owner
from ...engine.rules.manual_moves import MOVE
from ...io.events import Tap
from ...io.screen import PLAIN, Screen
from ...text.names import ZONE_LABELS, format_pile_name
from ...text.narration import describe_changes
from ..framework.pages import Menu
from ..game.controller import GameController
from ..game.recognition import recognise_card
from ..screen import Button, X, bind_arguments, create_buttons
from .card_mover import CardMover

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row

TOP_OF_DECK = "top of deck"
_DESTINATIONS = (HAND, CHAKRA, DISCARD, VILLAGE, DECK_TOP, DECK, REWARDS, REMOVED, REINFORCEMENTS)
_ORIGINS = (DECK, HAND, REWARDS, CHAKRA, DISCARD, REMOVED, REINFORCEMENTS)


def _get_destination_label(destination: int) -> str:
    return TOP_OF_DECK if destination == DECK_TOP else ZONE_LABELS[destination]


class DestinationMenu(Menu):
    def __init__(self, controller: GameController) -> None:
        def open_move_page(destination: int) -> None:
            controller.navigator.open_page(MovePage(controller, destination))

        items = [Button(_get_destination_label(zone), bind_arguments(open_move_page, zone)) for zone in _DESTINATIONS]
        super().__init__(controller.navigator, "Move cards to", items)


class MovePage(Menu):
    """Moves each card that is tapped or picked to `destination`. It then shows the result in place of the list."""

    def __init__(self, controller: GameController, destination: int) -> None:
        super().__init__(controller.navigator, "Move to " + _get_destination_label(destination), [])
        self.prompt = "Tap or pick, then Back"
        self._controller = controller
        self._zone = DECK if destination == DECK_TOP else destination
        self._mover = CardMover(controller, MOVE, destination)
        self._result_start: int | None = None  # the action count before the last move; None while the list shows
        self._result_rows: list[Row] = []

    def update_content(self) -> None:
        session = self._controller.session
        if self._result_start is None:
            self.items = self._list_origin_items(UNSCANNED, "1 unseen from ", None) + self._list_pile_items()
            self.selected_index = min(self.selected_index, max(0, len(self.items) - 1))
            return
        entries = [session.get_past_action(offset) for offset in range(session.action_count - self._result_start)]
        rows = describe_changes(session.game, [change for entry in reversed(entries) for change in entry.changes])
        self._result_rows = rows or [("The card is moved" if entries else "Nothing is moved", PLAIN)]

    def get_buttons(self) -> list[Button]:
        close = self.navigator.close_pages
        if self._result_start is None:
            buttons = super().get_buttons()
        else:
            buttons = create_buttons(b=Button("Pick more", self._show_list), y=Button("OK", close))
        buttons[X] = Button("Back", close)
        return buttons

    def draw(self, screen: Screen) -> None:
        if self._result_start is None:
            super().draw(screen)
            return
        screen.title = self.title
        screen.set_body(self._result_rows)
        screen.prompt = "Tap another card, or OK"

    def handle_tap(self, tap: Tap) -> None:
        self._begin_result()
        tapped = recognise_card(self._controller, tap)
        if not tapped:
            return
        instance = tapped.instance
        if instance and instance.zone != FACE_DOWN:
            self._mover.move_instance(instance, tapped.card_ref)
        else:
            items = self._list_origin_items(tapped.card_ref, "", instance.owner if instance else None)
            self.navigator.open_page(Menu(self.navigator, "Where is it from?", items))

    def _show_list(self) -> None:
        self._result_start = None

    def _begin_result(self) -> None:
        self._result_start = self._controller.session.action_count

    def _list_origin_items(self, card_ref: CardRef, prefix: str, owner: int | None) -> list[Button]:
        """Return an item for each pile that could hold `card_ref` unscanned. `owner` is None if it is unknown."""
        game, is_named = self._controller.game, card_ref is not UNSCANNED

        def move_card(seat: int, origin: int) -> None:
            self._begin_result()
            self._mover.move_card(card_ref, seat, origin)

        return [
            Button(prefix + format_pile_name(player.seat, zone), bind_arguments(move_card, player.seat, zone))
            for zone in _ORIGINS
            for player in game.players
            if (
                player.unscanned_counts[zone] or (zone == REINFORCEMENTS and is_named and game.rules.max_reinforcements)
            )
            and (is_named or zone != self._zone)
            and owner in (None, get_pile_owner(player.seat, zone))
        ]

    def _list_pile_items(self) -> list[Button]:
        return [
            Button("From " + format_pile_name(player.seat, zone), bind_arguments(self._open_pile, player.seat, zone))
            for zone in PUBLIC_ZONES
            for player in self._controller.game.players
            if player.piles[zone] and zone != self._zone
        ]

    def _open_pile(self, seat: int, zone: int) -> None:
        def move_instance(instance: CardInstance) -> None:
            self._begin_result()
            self._mover.move_instance(instance)

        pile = self._controller.game.players[seat].piles[zone]
        items = [Button(instance.card.name, bind_arguments(move_instance, instance)) for instance in pile]
        self.navigator.open_page(Menu(self.navigator, format_pile_name(seat, zone), items))
