"""Writes stickers. Overwriting one needs a confirmation, and a referee's badge if an event may be using it."""

from ...io.events import TAG_BADGE, TAG_BLANK, TAG_CARD, TAG_PARTLY_WRITTEN, Tap
from ...io.screen import PLAIN, WARN, Screen
from ...io.signals import ACCEPTED, ATTENTION
from ...storage.tag_format import WRITE_LOCKED, WRITE_VERIFIED, encode_payload
from ..framework.navigator import Navigator, Page
from ..game.rulings import record_ruling
from ..game.table_page import get_table_page
from ..screen import NO_BUTTON, Button, bind_arguments, create_buttons
from .descriptions import describe_sticker, format_card_label, require_sticker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TAP_AGAIN_MESSAGE = "Tap that sticker again to overwrite it."
_EARLY_LIFT_MESSAGE = "Lifted too soon. Tap it again, and hold it until the beep."


class WritePage(Page):
    """The base of the pages that write `card_id`, or a badge if that is "", to each tapped sticker."""

    card_id = card_label = ""
    tap_awaiting_confirmation: Tap | None = None
    _tap_awaiting_badge: Tap | None = None
    _approved_uid = b""  # of the sticker that may be overwritten

    def select_card(self, card_id: str, card_label: str) -> None:
        self.card_id, self.card_label, self._approved_uid = card_id, card_label, b""
        self.cancel_overwrite()

    def cancel_overwrite(self) -> None:
        self.tap_awaiting_confirmation = self._tap_awaiting_badge = None

    def handle_written(self, uid: bytes) -> None:
        """Called when the sticker `uid` is verified to contain `card_id`."""
        raise NotImplementedError

    def get_idle_buttons(self) -> list[Button]:
        """Return the buttons for when no overwrite is pending."""
        return super().get_buttons()

    def get_buttons(self) -> list[Button]:
        tap = self.tap_awaiting_confirmation
        if not (tap or self._tap_awaiting_badge):
            return self.get_idle_buttons()
        overwrite = Button("Overwrite", bind_arguments(self._confirm_overwrite, tap)) if tap else NO_BUTTON
        return create_buttons(b=overwrite, y=Button("Keep", self.cancel_overwrite))

    def handle_button(self, button: Button) -> None:
        self.cancel_overwrite()  # any press answers the pending question
        button.handler()

    def handle_tap(self, tap: Tap) -> None:
        navigator, pending_tap = self.navigator, self._tap_awaiting_badge
        self.cancel_overwrite()
        referee_name = navigator.get_badge_name(tap)
        if pending_tap and referee_name:
            self._approve_overwrite(pending_tap.uid, referee_name)
            navigator.show_message(_TAP_AGAIN_MESSAGE, WARN, ATTENTION)
        elif require_sticker(navigator, tap):
            self._handle_sticker(tap)

    def draw(self, screen: Screen) -> None:
        screen.set_body([(self.card_label, PLAIN)])
        if self.tap_awaiting_confirmation:
            screen.prompt = "Overwrite, or tap another"
        else:
            screen.prompt = "Tap a referee's badge" if self._tap_awaiting_badge else "Tap its sticker"

    def _handle_sticker(self, tap: Tap) -> None:
        store = self.navigator.store
        # During a game, skipping the confirmation would reveal which card the sticker contains.
        if tap.kind in (TAG_CARD, TAG_BADGE) and tap.card_id == self.card_id and not store.has_hidden_cards:
            self._accept_sticker(tap.uid)
        elif tap.kind in (TAG_BLANK, TAG_PARTLY_WRITTEN) or tap.uid == self._approved_uid:
            self._write_sticker(tap.uid, _EARLY_LIFT_MESSAGE)
        else:
            self.tap_awaiting_confirmation = tap
            question = "%s Make it %s?" % (describe_sticker(store, tap), self.card_id or "a badge")
            self.navigator.show_message(question, WARN, ATTENTION)

    def _confirm_overwrite(self, tap: Tap) -> None:
        navigator = self.navigator
        if not navigator.referee_name and self._may_be_used_in_event(tap):
            self._tap_awaiting_badge = tap
            navigator.show_message("A referee's badge is needed to overwrite that sticker.", WARN, ATTENTION)
        else:
            self._approve_overwrite(tap.uid, navigator.referee_name)
            self._write_sticker(tap.uid, _TAP_AGAIN_MESSAGE)

    def _may_be_used_in_event(self, tap: Tap) -> bool:
        table, event = get_table_page(self.navigator), self.navigator.store.event
        if table and table.controller.session.event:
            return True
        return bool(event and (self.navigator.get_badge_name(tap) or event.find_owner(tap.uid, tap.card_id)))

    def _approve_overwrite(self, uid: bytes, referee_name: str) -> None:
        if table := get_table_page(self.navigator):
            record_ruling(table.controller, referee_name, "allows a sticker to be overwritten")
        self._approved_uid = uid

    def _write_sticker(self, uid: bytes, unconfirmed_message: str) -> None:
        result = self.navigator.peripherals.write_tag(uid, encode_payload(uid, self.card_id, not self.card_id))
        if result == WRITE_VERIFIED:
            self._accept_sticker(uid)
        elif result == WRITE_LOCKED:
            self.navigator.show_message("This sticker is locked and cannot be written. Use another.")
        else:
            self.navigator.show_message(unconfirmed_message, WARN, ATTENTION)

    def _accept_sticker(self, uid: bytes) -> None:
        self._approved_uid = b""
        self.navigator.signal = ACCEPTED
        self.handle_written(uid)


class SingleWritePage(WritePage):
    """Writes one sticker, closes, and calls `on_written` with its UID."""

    def __init__(self, navigator: Navigator, card_id: str, on_written: Callable[[bytes], object]) -> None:
        self.navigator = navigator
        self._on_written = on_written
        self.select_card(card_id, format_card_label(navigator.store, card_id))

    def handle_written(self, uid: bytes) -> None:
        self.navigator.close_page()
        self._on_written(uid)

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        screen.title = "Write a sticker"
        if not (self.tap_awaiting_confirmation or self._tap_awaiting_badge):
            screen.prompt = "Tap a blank sticker"
