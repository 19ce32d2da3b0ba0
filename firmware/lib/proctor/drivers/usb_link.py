"""The USB data link: one reply line for each request line. The commands are in `proctor.usb`."""

import json
from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    from usb_cdc import Serial

    from ..engine.model.abilities import Data

    class RequestDispatcher(Protocol):
        @property
        def is_rate_limited(self) -> bool: ...
        def dispatch_request(
            self, protocol_version: int, command: str, arguments: list[object]
        ) -> tuple[bool, object]: ...


PROTOCOL_VERSION = 1
MAX_REQUEST_SIZE = 6000
_READ_SIZE = 256  # the size of the port's buffer
_MIN_REQUEST_INTERVAL_MS = 50  # during a game, so that continuous requests leave most of the time to the players
_REPLY_TIMEOUT_MS = 3000
_WRITE_TIMEOUT_S = 0.004


def encode_message(message: object) -> bytes:
    """Return the line "@", the CRC-32 of the JSON text in hexadecimal, and that text."""
    body = json.dumps(message).encode()
    return ("@%08x" % crc32(body)).encode() + body + b"\n"


def decode_message(line: bytes) -> list[Data] | None:
    """Return the four JSON fields of a valid line, or None."""
    body = line[9:].rstrip()
    if line.startswith(b"@") and line[1:9] == ("%08x" % crc32(body)).encode():
        try:
            message = json.loads(body.decode())
        except (ValueError, RuntimeError, MemoryError):  # deep nesting raises the last two
            return None
        if isinstance(message, list) and len(message) == 4 and isinstance(message[1], int):
            return message
    return None


class UsbLink:
    def __init__(self, port: Serial, dispatcher: RequestDispatcher) -> None:
        port.timeout = 0
        port.write_timeout = _WRITE_TIMEOUT_S
        self._port = port
        self._dispatcher = dispatcher
        self._received = self._unsent_reply = b""
        self._last_request_ms = -_MIN_REQUEST_INTERVAL_MS

    def poll_requests(self, now_ms: int) -> bool:
        """Perform one bounded step. Return whether a command ran, which may have changed the screen."""
        elapsed_ms = now_ms - self._last_request_ms
        if self._unsent_reply:
            reply = self._unsent_reply
            self._unsent_reply = reply[self._port.write(reply) :] if elapsed_ms < _REPLY_TIMEOUT_MS else b""
        elif b"\n" in self._received:
            if elapsed_ms >= _MIN_REQUEST_INTERVAL_MS or not self._dispatcher.is_rate_limited:
                return self._process_line(now_ms)
        elif self._port.in_waiting:
            self._received += self._port.read(min(_READ_SIZE, self._port.in_waiting))
            if len(self._received) > MAX_REQUEST_SIZE + _READ_SIZE:
                self._received = self._received[-_READ_SIZE:]
        return False

    def _process_line(self, now_ms: int) -> bool:
        start = self._received.find(b"@")
        if start:  # discard all bytes before the next request in one step
            self._received = self._received[start:] if start > 0 else b""
            return False
        line, self._received = self._received.split(b"\n", 1)
        request = decode_message(line)
        if request:
            protocol_version, request_id, command, arguments = request
            self._last_request_ms = now_ms
            succeeded, value = self._dispatcher.dispatch_request(protocol_version, command, arguments)
            self._unsent_reply = encode_message([PROTOCOL_VERSION, request_id, succeeded, value])
        return bool(request)
