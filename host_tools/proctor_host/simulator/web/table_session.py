"""The device and the physical cards, in real time. Only taps, presses and the power switch reach the firmware."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from time import monotonic

from proctor.engine.model.entities import HAND
from proctor.engine.model.rulesets import RULESET_NAMES, Rules
from proctor.io.events import TAG_BADGE, TAP_DEBOUNCE_MS, A, X
from proctor.storage.journal import Journal
from proctor.storage.tag_format import FIRST_PAGE, decode_payload
from proctor.ui.game.table_page import TablePage
from proctor.ui.usb.access import GameImportPage

from ...cards import Library
from ...decks import DeckList, check_deck, load_starter_decks
from ..device import Device
from ..models.tags import BankCard, Tag
from . import validation
from .device_status import DeviceStatus
from .game_mirror import GameMirror
from .game_preview import GamePreview
from .layout import PhysicalCard
from .piles import NO_SWAPS, Piles, Swaps

_TICK_INTERVAL_S = 0.05
_MAX_DRIFT_MS = 500  # any further difference between the clocks is dropped, so that virtual time never stalls for long
_URI_RECORD = b"\x03\x0c\xd1\x01\x08U\x04example\xfe"  # an NDEF message, as a phone would write it


class TableSession:
    """Every method and attribute requires `lock`."""

    def __init__(self, library: Library, decks: list[DeckList], rules: str, seed: int | None = None) -> None:
        self.lock = threading.RLock()
        self.library = library
        self.device = device = Device(library, strict=False)
        self.status = DeviceStatus(device)
        self.piles = Piles(device, library, Random(seed))
        self.mirror: GameMirror | None = None  # of the game that the cards follow
        self.preview: GamePreview | None = None  # retained while the power is off
        self.led = device.led
        self.revision = 0  # incremented when the table changes, so that each browser tab can tell when to redraw
        self.input_error = ""  # why the last tap or press did not reach the device
        self._custom_decks = decks
        self._synchronized_state: object = None  # compared for equality only
        self._last_tapped_card: PhysicalCard | None = None
        self._tap_times_ms: dict[PhysicalCard, int] = {}

        self.foreign_tag = device.blank()
        self.foreign_tag.store(FIRST_PAGE, _URI_RECORD)
        self.bank_card = BankCard(bytes.fromhex("05a1b2c3d4e5f6"))
        self.piles.spare_tags.append(device.blank())
        self._default_badge = device.badge()
        self._deal_decks(rules, NO_SWAPS)
        device.power_on()
        for _ in range(RULESET_NAMES.index(rules)):
            device.press(A)  # the home page's Rules button
        device.tones.clear()
        self._clock_offset_ms = monotonic() * 1000 - device.now_ms

    @property
    def last_blank_tag(self) -> Tag:
        return self.piles.spare_tags[-1]

    def get_badge(self) -> Tag:
        """Return the newest badge that the device accepts, or else the newest badge."""
        tags = [*reversed(self.piles.spare_tags), self._default_badge]
        taps = {tag: decode_payload(tag.uid, tag.payload) for tag in tags}
        badges = [tag for tag in tags if taps[tag].kind == TAG_BADGE] or [self._default_badge]
        shell = self.status.shell
        return next((tag for tag in badges if shell and shell.get_badge_name(taps[tag])), badges[0])

    def get_drawing_seat(self) -> int | None:
        """Return the seat from whose deck the device expects the next tap, if any."""
        preview, page = self.preview, self.status.get_top_page(TablePage)
        if not (preview and page) or self.piles.mismatch_reason:
            return None
        is_draw_due = preview.seat_to_draw is not None and not preview.prompt and preview.game.winner is None
        return page.controller.drawing_seat if is_draw_due else None

    def get_mismatch_message(self) -> str:
        reason, session = self.piles.mismatch_reason, self.status.session
        is_blocking = reason and session and session.is_in_progress and self.status.is_in_play()
        return f"{reason} Press Undo (A)." if is_blocking else ""

    def get_tap_error(self, physical: PhysicalCard) -> str:
        if not (self.preview and self.status.is_in_play()):
            return self.get_mismatch_message()
        return self.get_mismatch_message() or validation.get_tap_error(self.piles.layout, self.preview, physical)

    def _get_press_error(self, button: int) -> str:
        if self.status.is_in_hand_button(button) and self._last_tapped_card:
            return validation.get_in_hand_error(self.piles.layout, self._last_tapped_card)
        return "" if button in (A, X) else self.get_mismatch_message()

    def tap_card(self, physical: PhysicalCard) -> None:
        self.input_error = self.get_tap_error(physical)
        if self.input_error:
            return
        if physical in self._tap_times_ms and physical in self.piles[physical.owner, HAND]:
            # The device debounces a quick second tap of a drawn card, but a second click is deliberate.
            self.device.wait(max(0, self._tap_times_ms[physical] + TAP_DEBOUNCE_MS - self.device.now_ms))
        self.tap_tag(physical.tag)
        self._tap_times_ms[physical] = self.device.now_ms

    def tap_new_blank(self) -> None:
        self.piles.spare_tags.append(self.device.blank())
        self.tap_tag(self.last_blank_tag)

    def tap_tag(self, tag: Tag) -> None:
        self._last_tapped_card = next((physical for physical in self.piles if physical.tag is tag), None)
        self.device.place(tag)
        feedback_led = self.device.led
        self.device.lift(tag)
        self._finish_input()
        self.led = feedback_led  # shown until real time reaches virtual time

    def press_button(self, button: int) -> None:
        self.input_error = self._get_press_error(button)
        if self.input_error:
            return
        self.device.press(button)
        self._finish_input()
        self.led = self.device.led

    def _finish_input(self) -> None:
        if (shell := self.status.shell) and shell.store.event:
            self.piles.apply_replacements(shell.store.event)
        self.synchronize_cards()

    def set_power(self, is_on: bool) -> None:
        (self.device.power_on if is_on else self.device.power_off)()
        self.synchronize_cards()
        self.led = self.device.led

    def synchronize_cards(self) -> None:
        """Move the cards if the device's game has changed."""
        shell, session = self.status.shell, self.status.session
        if not (shell and session) or self.status.get_top_page(GameImportPage):
            return  # an imported game is laid out once it is complete
        if self.status.is_reading_deck() and not session.is_in_progress:
            if self.mirror:
                self._collect_cards(session.game.rules.name)
            return
        state = shell.store.journal.current_game_number, session.last_action_position, session.draft
        if state == self._synchronized_state:
            return
        self._synchronized_state = state
        mirror = self._update_mirror(shell.store.journal)
        self.piles.synchronize_layout(mirror)
        if not self.piles.mismatch_reason:
            self.preview = GamePreview(mirror, self.piles.layout)
        self.revision += 1

    def _update_mirror(self, journal: Journal) -> GameMirror:
        """Import the new entries of `journal`. If they belong to another game, deal for that game first."""
        payloads = [payload for _, payload in journal.iterate_entries()]
        if not (self.mirror and self.mirror.is_prefix_of(journal.current_game_number, payloads)):
            self.mirror, self.preview = GameMirror(journal.current_game_number, payloads[0], self.library), None
            match = self.status.match
            self._deal_decks(self.mirror.session.header.rules, match.swaps if match else NO_SWAPS)
        self.mirror.import_entries(payloads)
        return self.mirror

    def _collect_cards(self, rules: str) -> None:
        """Return a finished game's cards to their decks, as side-decked, until the next synchronize_cards."""
        match = self.status.match
        self._deal_decks(rules, match.declared_swaps if match and not match.is_over else NO_SWAPS)
        self.mirror = self.preview = self._synchronized_state = None
        self.revision += 1

    def _deal_decks(self, rules: str, swaps: Swaps) -> None:
        self.decks = self._custom_decks + load_starter_decks(rules)[len(self._custom_decks) :]
        self.deck_violations = [check_deck(deck, self.library, Rules(rules)) for deck in self.decks]
        self.piles.deal_decks(self.decks, swaps)

    def synchronize_clock(self) -> None:
        """Advance virtual time to real time."""
        lag_ms = monotonic() * 1000 - self._clock_offset_ms - self.device.now_ms
        step_ms = max(-_MAX_DRIFT_MS, min(lag_ms, _MAX_DRIFT_MS))
        self._clock_offset_ms += lag_ms - step_ms
        if step_ms > 0:
            self.device.wait(step_ms)
            self.led = self.device.led
        if not self.status.is_in_play():
            self.input_error = ""
        self.synchronize_cards()

    @contextmanager
    def run_clock(self) -> Iterator[None]:
        """Call synchronize_clock from a thread, whether or not a browser tab is open."""
        stop_event = threading.Event()

        def run_loop() -> None:
            while not stop_event.wait(_TICK_INTERVAL_S):
                with self.lock:
                    self.synchronize_clock()

        thread = threading.Thread(target=run_loop, name="clock", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop_event.set()
            thread.join()
