"""Takes the actions of a page that moves cards to one zone."""

from ...engine.actions import Action, CardRef
from ...engine.model.entities import CHAIN, VILLAGE, CardInstance
from ...engine.model.zones import create_card_ref
from ..game.controller import GameController
from .tool_actions import use_tool


class CardMover:
    """Create it just before its page is opened: each move closes the pages above that one."""

    def __init__(self, controller: GameController, verb: str, destination: int) -> None:
        self._controller = controller
        self._verb = verb
        self._destination = destination
        self._page_depth = len(controller.navigator.pages) + 1

    def move_card(self, card_ref: CardRef, seat: int, origin: int) -> None:
        """Move a card from the pile (`seat`, `origin`)."""
        acting_seat = self._controller.acting_seat
        card_ref = card_ref.with_seat(None if seat == acting_seat else seat)
        action = Action(self._verb, acting_seat, (card_ref,), origin=origin, destination=self._destination)
        use_tool(self._controller, action, self._page_depth)

    def move_instance(self, instance: CardInstance, tapped_ref: CardRef | None = None) -> None:
        """`tapped_ref` is given if the card was tapped, so that its sticker moves and not its twin's."""
        if not tapped_ref or instance.zone in (VILLAGE, CHAIN):
            tapped_ref = create_card_ref(self._controller.game, instance, None)
        self.move_card(tapped_ref, instance.seat, instance.zone)
