"""A menu that identifies a registered player."""

from ...io.events import Tap
from ...storage.event_file import EventFile
from ..framework.navigator import Navigator
from ..framework.pages import Menu
from ..screen import Button, bind_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class PlayerMenu(Menu):
    """Calls `on_player` with the chosen one of `names`, or with the owner of a tapped card."""

    def __init__(
        self,
        navigator: Navigator,
        event: EventFile,
        title: str,
        prompt: str,
        names: list[str],
        on_player: Callable[[str], object],
    ) -> None:
        super().__init__(navigator, title, [Button(name, bind_arguments(on_player, name)) for name in names])
        self.prompt = prompt
        self._event = event
        self._on_player = on_player

    def handle_tap(self, tap: Tap) -> None:
        if not self.navigator.require_card_tag(tap):
            return
        owner_name = self._event.find_owner(tap.uid, tap.card_id)
        if owner_name:
            self._on_player(owner_name)
        else:
            self.navigator.show_message("That card is not registered. Tap another.")
