"""The commands that write and read stickers. Their page is imported by the first request for a sticker."""

from ..storage.tag_format import encode_payload
from .dispatcher import CommandRejectedError, require_no_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.shell import Shell
    from ..ui.stickers.remote_write import RemoteWritePage
    from .dispatcher import Handlers


class StickerCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._may_be_open = False  # a reference to the page would keep its code in the heap

    def get_handlers(self) -> Handlers:
        return {
            "stickers.ask": self.request_sticker,
            "stickers.poll": self.poll_sticker,
            "stickers.finish": self.close_page,
        }

    def request_sticker(self, card_id: str | None, card_label: str, progress: str, excluded_uids: list[str]) -> None:
        """Wait for one sticker that is not in `excluded_uids`. A `card_id` of "" writes a badge; None only reads."""
        shell = self._shell
        require_no_game(shell.store)
        encode_payload(b"", card_id or "")  # raises now, and not at the tap, if `card_id` is too long
        from ..ui.stickers.remote_write import RemoteWritePage

        page = RemoteWritePage(shell, card_id, str(card_label), str(progress), list(excluded_uids))
        self.close_page()
        shell.open_page(page)
        shell.message = []
        self._may_be_open = True

    def poll_sticker(self) -> tuple[tuple[str, str] | None, str]:
        """Return (UID, card id) once the sticker is done, or else None, and the screen's message."""
        shell, page = self._shell, self._find_page()
        if not page:
            raise CommandRejectedError("stopped on the device")
        page.last_request_ms = shell.now_ms
        result = (page.result_uid.hex(), page.card_id) if page.result_uid else None
        return result, " ".join(text for text, _ in shell.message) or shell.fault_message

    def close_page(self) -> None:
        if self._find_page():
            self._shell.close_page()

    def _find_page(self) -> RemoteWritePage | None:
        if not self._may_be_open:
            return None
        from ..ui.stickers.remote_write import RemoteWritePage

        page = self._shell.pages[-1]
        if isinstance(page, RemoteWritePage):
            return page
        self._may_be_open = False
        return None
