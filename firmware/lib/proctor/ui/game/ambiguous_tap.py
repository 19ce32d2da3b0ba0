"""The page for a tap that could be a requested card or an unscanned Counter."""

from ...engine.model.entities import SEATS
from ...io.events import Tap
from ..framework.pages import Menu
from ..screen import Button
from .controller import GameController
from .late_replies import take_counter_reply
from .policy import TappedCard

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class AmbiguousTapMenu(Menu):
    """Nothing on this page depends on which card `tapped` is.

    The first item calls `supply_card`. The tap of another card selects that item, and then goes to `forward_tap`.
    """

    def __init__(
        self,
        controller: GameController,
        tapped: TappedCard,
        supply_card: Callable[[TappedCard], None],
        forward_tap: Callable[[Tap], None],
    ) -> None:
        self._controller = controller
        self._tapped = tapped
        self._tap_seconds = controller.session.seconds
        self._supply_card = supply_card
        self._forward_tap = forward_tap
        game, prompt = controller.game, controller.game.prompt
        label = SEATS[prompt.seat] + " chooses it" if prompt else SEATS[controller.drawing_seat] + " draws it"
        items = [
            Button(label, self._select_request),
            Button(SEATS[1 - game.active_seat] + " plays a Counter", self._select_counter),
        ]
        super().__init__(controller.navigator, "Which is meant?", items)

    def handle_tap(self, tap: Tap) -> None:
        card_ref = self._tapped.card_ref
        is_repeat = tap.card_id == card_ref.card_id and self._controller.policy.get_tag_id(tap.uid) == card_ref.tag_id
        if not is_repeat and self._select_request():
            self._forward_tap(tap)

    def _select_request(self) -> bool:
        self.navigator.close_page()
        return self._controller.run_transaction(self._supply_card, self._tapped)

    def _select_counter(self) -> None:
        self.navigator.close_page()
        self._controller.run_transaction(take_counter_reply, self._controller, self._tapped, self._tap_seconds)
