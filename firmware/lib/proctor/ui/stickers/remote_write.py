"""Reads or writes one sticker for each request from the host."""

from micropython import const

from ...io.events import TAG_BADGE, Tap
from ...io.screen import DIM, Screen
from ..framework.navigator import Navigator
from ..screen import Button, create_buttons
from .write_page import WritePage

_HOST_TIMEOUT_MS = const(5000)


class RemoteWritePage(WritePage):
    """Closes unless the host keeps `last_request_ms` current."""

    def __init__(
        self, navigator: Navigator, card_id: str | None, card_label: str, progress: str, excluded_uids: list[str]
    ) -> None:
        """With a `card_id` of None, the sticker is only read. `excluded_uids` are in hexadecimal."""
        self.navigator = navigator
        self.last_request_ms = navigator.now_ms
        self.result_uid = b""  # set when the sticker is done, after which `card_id` is its content
        self.is_read_only = card_id is None
        self._progress = progress
        self._excluded_uids = excluded_uids
        self.select_card(card_id or "", card_label)

    def get_idle_buttons(self) -> list[Button]:
        return create_buttons(x=Button("Stop", self.navigator.close_page))

    def handle_tap(self, tap: Tap) -> None:
        if self.result_uid:
            return
        if tap.uid.hex() in self._excluded_uids:
            self.cancel_overwrite()
            self.navigator.show_message("This sticker is already done. Tap the next one.")
        elif not self.is_read_only:
            super().handle_tap(tap)
        elif tap.kind == TAG_BADGE or self.navigator.require_card_tag(tap):
            self.card_id = tap.card_id
            self._accept_sticker(tap.uid)

    def handle_written(self, uid: bytes) -> None:
        self.result_uid = uid

    def handle_tick(self) -> bool:
        has_expired = self.navigator.now_ms - self.last_request_ms > _HOST_TIMEOUT_MS
        if has_expired:
            self.navigator.message = []
            self.navigator.close_page()
        return has_expired

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        screen.title = ("Read " if self.is_read_only else "Write ") + (self._progress or "a sticker")
        if self.result_uid:
            screen.prompt, screen.prompt_colour = "Done", DIM
        elif self.is_read_only:
            screen.prompt = "Tap the next card"
