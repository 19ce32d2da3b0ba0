"""The host's end of the USB data link."""

import random
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Self, TypedDict

import serial
from serial.urlhandler import protocol_socket

from proctor.drivers.usb_link import MAX_REQUEST_SIZE, PROTOCOL_VERSION, decode_message, encode_message

from ..errors import InputError
from .ports import Port, find_ports, relocate_port

POLL_INTERVAL_SECONDS = 0.05
REPLY_TIMEOUT_SECONDS = 10.0  # longer than a device takes to start
_HELLO_RETRY_SECONDS = 0.5
_MAX_REPLY_SIZE = 1 << 20


class DeviceError(InputError):
    """The device rejected a command, or could not be reached."""


class NoResponseError(DeviceError):
    """The device could not be reached."""


class DeviceStatus(TypedDict):
    """The result of the command device.hello."""

    uid: str
    version: str
    protocol: int
    playing: bool
    needs_badge: bool
    drive_mode: bool
    updating: bool


@dataclass(frozen=True)
class _Reply:
    succeeded: bool
    value: Any  # the command's JSON result, or the reason for its failure


class _SocketSerial(protocol_socket.Serial):
    """The simulator's port. It accepts a new client immediately, so pyserial's 0.3 s delay on closing is omitted."""

    def close(self) -> None:
        if self.is_open:
            self._socket.close()  # type: ignore[attr-defined]
            self.is_open = False


class Connection:
    """A link to one device. `status` is its latest device.hello result, and `uid` identifies it across restarts."""

    def __init__(self, port: Port) -> None:
        self.port = port
        self._request_id = random.randrange(1 << 24)  # so that a reply to an earlier process matches no request
        self.status = self._open_port()
        self.uid = self.status["uid"]

    def _open_port(self) -> DeviceStatus:
        open_serial = _SocketSerial if self.port.url.startswith("socket://") else serial.serial_for_url
        try:
            self._serial = open_serial(self.port.url, timeout=0.01, write_timeout=REPLY_TIMEOUT_SECONDS)
        except (OSError, ValueError) as error:
            raise NoResponseError(f"can't open {self.port.name}: {error}") from error
        try:
            return self._request_status()
        except DeviceError:
            self.close()
            raise

    def _request_status(self) -> DeviceStatus:
        """Retry until the timeout, because a device discards what it receives while it restarts."""
        deadline = time.monotonic() + REPLY_TIMEOUT_SECONDS
        self._request_id += 1  # shared by the retries, so that a late reply to the first one is accepted
        while time.monotonic() < deadline:
            self._write_request("device.hello", ())
            if reply := self._read_reply(_HELLO_RETRY_SECONDS):
                status: DeviceStatus = reply.value
                return status
        raise NoResponseError(
            f"{self.port.name} does not answer as a Proctor. Switch it off and on, or run `proctor flash`"
        )

    def refresh_status(self) -> DeviceStatus:
        """Update and return `status`. A device that has restarted is followed to its new port."""
        try:
            self.status = self._request_status()
        except NoResponseError:
            self.close()
            if not (port := relocate_port(self.port)):
                raise
            self.port = port
            self.status = self._open_port()
        if self.status["uid"] != self.uid:
            self.close()
            raise NoResponseError(f"{self.port.name} is now another device")
        return self.status

    def send_request(self, command: str, *arguments: object) -> None:
        """Send a command without waiting for its result."""
        self._request_id += 1
        self._write_request(command, arguments)

    def ask(self, command: str, *arguments: object) -> Any:
        """Run a command of the firmware's `proctor.usb` package, and return its decoded JSON result."""
        self.send_request(command, *arguments)
        reply = self._read_reply(REPLY_TIMEOUT_SECONDS)
        if not reply:
            raise NoResponseError(f"{self.port.name} has stopped answering")
        if not reply.succeeded:
            raise DeviceError(f"{self.port.name}: {reply.value}")
        return reply.value

    def _write_request(self, command: str, arguments: tuple[object, ...]) -> None:
        request = encode_message([PROTOCOL_VERSION, self._request_id, command, arguments])
        if len(request) > MAX_REQUEST_SIZE:
            raise DeviceError(f"the {command} request has {len(request)} bytes; the limit is {MAX_REQUEST_SIZE}")
        with self._translate_io_errors():
            self._serial.write(b"\n" + request)  # the newline terminates any incomplete earlier request

    def _read_reply(self, timeout_seconds: float) -> _Reply | None:
        deadline = time.monotonic() + timeout_seconds
        received = b""
        while time.monotonic() < deadline and len(received) < _MAX_REPLY_SIZE:
            with self._translate_io_errors():
                *lines, received = (received + self._serial.read(4096)).split(b"\n")
            for _, request_id, succeeded, value in filter(None, map(decode_message, lines)):
                if request_id == self._request_id and isinstance(succeeded, bool):
                    return _Reply(succeeded, value)
        return None

    @contextmanager
    def _translate_io_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise NoResponseError(f"lost {self.port.name}: {error}") from error

    def close(self) -> None:
        self._serial.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


@contextmanager
def connect(names: list[str] | None = None) -> Iterator[list[Connection]]:
    """Connect to the devices named with --port, or else to every attached one. There is at least one."""
    with ExitStack() as stack:
        yield [stack.enter_context(Connection(port)) for port in require_ports(names)]


def require_ports(names: list[str] | None) -> list[Port]:
    ports = find_ports(names)
    if not ports:
        raise InputError(
            "no device found. Attach one with a USB data cable (a new board needs `proctor flash` first), "
            "or start `proctor sim` and add --port sim"
        )
    return ports
