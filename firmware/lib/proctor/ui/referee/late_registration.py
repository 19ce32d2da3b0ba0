"""Registers a latecomer at the device: a deck check whose cards become their list."""

from binascii import crc32

from micropython import const

from ...io.screen import GOOD, PLAIN, WARN
from ...io.signals import ATTENTION, REFUSED
from ...storage.event_file import Addition, DeckList, EventFile
from ..framework.pages import Menu, TextPage
from ..screen import Button, bind_arguments
from .context import RefereeContext
from .deck_check import DeckCheckPage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row

_MAX_CANDIDATE_COUNT = const(30)
_STICKERS_PER_NOTE = const(14)  # a game reads these notes, and a fragmented heap may not hold a longer one


class LateRegistrationPage(DeckCheckPage):
    title = "Latecomer"

    def __init__(self, context: RefereeContext, event: EventFile) -> None:
        super().__init__(context.navigator)
        self._context = context
        self._event = event

    def report_owner(self, owner_name: str) -> None:
        if owner_name:
            self.rows.append(("Until now %s's" % owner_name, WARN))
            self.navigator.signal = ATTENTION

    def report_result(self, deck: DeckList, fault_rows: list[Row]) -> None:
        navigator = self.navigator
        if fault_rows:
            navigator.signal = REFUSED
            navigator.open_page(TextPage(navigator, "Not registered", fault_rows))
            return
        # The same stickers get the same name at every device.
        new_name = "Late %04X" % (crc32(b"".join(sorted([counted.uid for counted in self.counted_cards]))) & 0xFFFF)
        items = [Button("New player " + new_name, bind_arguments(self._register_player, new_name, deck))]
        for name, listed in self._event.iterate_unregistered_players():
            navigator.peripherals.feed_watchdog()
            if len(items) <= _MAX_CANDIDATE_COUNT and (listed.to_data() == deck.to_data() or not listed.main):
                items.append(Button(name, bind_arguments(self._register_player, name, deck)))
        menu = Menu(navigator, "Whose deck is it?", items)
        menu.prompt = "Takes another's stickers" if self.find_deck_owner() else ""
        navigator.open_page(menu)

    def _register_player(self, name: str, deck: DeckList) -> None:
        self._event.save_addition(Addition(name, {}, deck=deck))
        for start in range(0, len(self.counted_cards), _STICKERS_PER_NOTE):
            stickers = {
                counted.uid.hex(): (counted.card_id, deck.count_playable_copies(counted.card_id))
                for counted in self.counted_cards[start : start + _STICKERS_PER_NOTE]
            }
            self._event.save_addition(Addition(name, stickers))
        self._context.return_to_menu("")
        rows = [
            (name + " can play at this device.", GOOD),
            ("Other devices learn of it from proctor event load, or by the same steps.", PLAIN),
        ]
        self.navigator.open_page(TextPage(self.navigator, "Registered", rows))
