"""The device commands in drive mode. They import no user interface module, whose file may be corrupt."""

import time

import microcontroller
from micropython import const

from .status import encode_status, list_installed_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .dispatcher import Handlers

_COPY_TIMEOUT_S = const(120)


class DriveModeCommands:
    _copy_deadline_ns = 0

    @property
    def is_host_copying(self) -> bool:
        """If so, a restart would interrupt the copy."""
        return time.monotonic_ns() < self._copy_deadline_ns

    def get_handlers(self) -> Handlers:
        return {
            "device.hello": lambda: encode_status(is_drive_mode=True),
            "device.installed": lambda: list_installed_files(True),
            "device.drive": self.begin_copy,
            "device.nvm": self.read_nvm,
            "device.restart": microcontroller.reset,
        }

    def begin_copy(self) -> None:
        self._copy_deadline_ns = time.monotonic_ns() + _COPY_TIMEOUT_S * 1_000_000_000

    def read_nvm(self) -> str:
        """Return the journal's newest frames in hexadecimal. The host reads the others from the drive."""
        assert microcontroller.nvm is not None
        return bytes(microcontroller.nvm[:]).hex()
