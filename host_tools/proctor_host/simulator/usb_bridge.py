"""Serves a simulated device's USB data port on a loopback socket, which pyserial opens as socket://."""

import select
import socket
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TYPE_CHECKING, Self

from ..usb.ports import register_simulator, unregister_simulator

if TYPE_CHECKING:
    from .device import Device

_STEP_MS = 10
_MAX_STEP_COUNT = 300
_SELECT_TIMEOUT_SECONDS = 0.05


class SimulatorBridge:
    """A server that runs inside its `with` block. Other threads must hold `lock` while they use the device."""

    def __init__(self, device: Device, lock: AbstractContextManager[object] | None = None) -> None:
        self.device = device
        self.lock = lock or threading.RLock()
        self._server = socket.create_server(("127.0.0.1", 0))
        self.url = "socket://{}:{}".format(*self._server.getsockname())
        self._stop_event = threading.Event()
        self._thread = threading.Thread(target=self._serve_clients, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_event.set()
        self._thread.join()
        self._server.close()

    def _poll_socket(self, source: socket.socket) -> Iterator[bool]:
        """Yield whether `source` is readable, repeatedly, until the bridge stops."""
        while not self._stop_event.is_set():
            yield bool(select.select([source], [], [], _SELECT_TIMEOUT_SECONDS)[0])

    def _serve_clients(self) -> None:
        """Serve one client at a time, as a serial port does."""
        for _ in filter(None, self._poll_socket(self._server)):
            with suppress(ConnectionError), self._server.accept()[0] as client:
                for is_readable in self._poll_socket(client):
                    data = client.recv(1 << 16) if is_readable else b""
                    if (is_readable and not data) or b" HTTP/1." in data:  # a web page can reach loopback too
                        break
                    client.sendall(self._exchange_data(data))

    def _exchange_data(self, data: bytes) -> bytes:
        """Send `data`, and advance the device's virtual clock until it has replied."""
        reply = b""
        with self.lock:
            self.device.usb.write(data)
            for _ in range(_MAX_STEP_COUNT if data.endswith(b"\n") else 1):
                self.device.wait(_STEP_MS)
                reply += self.device.usb.read()
                if reply.endswith(b"\n"):
                    break
        return reply


@contextmanager
def serve_simulator_port(device: Device, lock: AbstractContextManager[object]) -> Iterator[None]:
    """Make `device` the target of `--port sim`."""
    with SimulatorBridge(device, lock) as bridge:
        register_simulator(bridge.url, device.drive)
        try:
            yield
        finally:
            unregister_simulator()
