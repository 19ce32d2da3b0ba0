"""The device commands outside drive mode. They are the same in every version of the protocol."""

from micropython import const

from ..drivers.drive_mode import reboot_to_drive_mode
from ..ui.usb.consent import ConsentPage
from .dispatcher import CommandRejectedError
from .status import encode_status, list_installed_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.shell import Shell
    from .dispatcher import Handlers

_MIN_CONSENT_INTERVAL_MS = const(60_000)  # limits how often a host can interrupt a game


def _reject_drive_mode_command() -> None:
    raise CommandRejectedError("it is not in drive mode")


class DeviceCommands:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._store = shell.store
        self._next_consent_ms = 0

    def get_handlers(self) -> Handlers:
        return {
            "device.hello": self.get_status,
            "device.installed": lambda: list_installed_files(not self._store.has_hidden_cards),  # verifying is slow
            "device.drive": self.request_drive_mode,
            "device.nvm": _reject_drive_mode_command,
            "device.restart": _reject_drive_mode_command,
        }

    def get_status(self) -> dict[str, object]:
        return encode_status(
            is_playing=self._store.has_hidden_cards, needs_badge=self._needs_badge, is_updating=self._is_updating
        )

    def request_drive_mode(self) -> None:
        """Restart in drive mode, once the players or a referee have consented."""
        shell, store = self._shell, self._store
        if self._is_updating:
            return
        if store.has_hidden_cards and shell.now_ms < self._next_consent_ms:
            raise CommandRejectedError("its players have just been asked. Try again in a minute")
        self._next_consent_ms = shell.now_ms + _MIN_CONSENT_INTERVAL_MS
        shell.open_page(ConsentPage(shell, self._needs_badge, lambda: reboot_to_drive_mode(store.journal)))

    @property
    def _is_updating(self) -> bool:
        return isinstance(self._shell.pages[-1], ConsentPage)

    @property
    def _needs_badge(self) -> bool:
        """Whether an event match is in progress, or an event game has not been pulled."""
        store = self._store
        is_event_game = store.has_hidden_cards and store.session and store.session.event
        return bool(store.journal.list_unpulled_games() or is_event_game or store.is_mid_match)
