"""A simulated device with a casual game, and assertions about that game."""

import json

from proctor.engine.actions import CardRef
from proctor.engine.model.entities import CHAIN, CHAKRA, DISCARD, HAND, SEATS, VILLAGE
from proctor.io.screen import BAD
from proctor_host.records.notation import parse_record
from proctor_host.records.replay import report_position
from proctor_host.simulator import Device
from proctor_host.simulator.driver import RecordPlayer
from tests.support.card_pools import load_keyword_library
from tests.support.snapshots import take_snapshot

BATTLE_POSITION = "rules classic; P1 village N-002; P1 hand J-001; P1 chakra N-003; P2 village N-010; turn P1"


def capture_session(session):
    """Return the game with its prompt and tag ids, the draft, and the number of actions that can be undone."""
    return take_snapshot(session.game), json.dumps(session.draft and session.draft.to_data()), session.action_count


def create_record_player(rules):
    """Return a player at the home page of a new device."""
    device = Device(load_keyword_library(), pixels=False)
    device.power_on()
    return RecordPlayer(device, load_keyword_library(), rules)


class TablePlayer(RecordPlayer):
    """A device at the end of the record `text`, whose lines may be separated by semicolons."""

    def __init__(self, text, is_quick=False, device=None, cards=None):
        cards = cards or load_keyword_library()
        record = parse_record(text.replace(";", "\n"))
        super().__init__(device or Device(cards, pixels=False), cards, record.rules)
        self.device.power_on()
        if is_quick:
            self.select_from_menu("Quick play")
        for line in record.lines:
            self.play_action(line.action)
        self.finish_record()
        self.wait_for_reply_timeout()

    @property
    def text(self):
        return " ".join(self.device.screen.text().split())

    @property
    def prompt(self):
        return self.device.screen.prompt

    @property
    def is_refused(self):
        """Whether the screen shows a refusal of the last input."""
        return any(colour == BAD for _, colour in self.device.shell.message)

    def find_sticker(self, name, *zones):
        """Return the tag of the card `name`, such as "P1 N-001", preferring a copy in `zones`."""
        seat_name, card_id = name.split()
        self.used_tags = []
        return self.select_sticker(SEATS.index(seat_name), CardRef(card_id), *zones)

    def tap_cards(self, *names):
        """Tap each card of `names`, such as "P1 N-001"."""
        for name in names:
            self.tap_tag(self.find_sticker(name, HAND, VILLAGE, CHAIN, CHAKRA, DISCARD))

    def report_player(self, seat_name):
        return report_position(self.game)["players"][seat_name]

    def cycle_power(self):
        self.device.power_off()
        self.device.power_on()

    def capture_state(self):
        return capture_session(self.session)

    def capture_saved_state(self):
        """Return capture_state of the game that the device would rebuild from its journal."""
        store = self.device.shell.store
        return capture_session(type(self.session)(store.journal, store.cards))

    def assert_tap_refused(self, name, reason):
        """Tap a card, and assert that it is refused for `reason` and changes nothing, in memory or in the journal."""
        expected = self.capture_state(), self.prompt
        self.tap_cards(name)
        assert self.is_refused
        assert reason in self.text
        assert (self.capture_state(), self.prompt) == expected
        assert self.capture_saved_state() == expected[0]
