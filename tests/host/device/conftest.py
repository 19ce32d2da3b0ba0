from types import SimpleNamespace

import pytest

from proctor_host.device import diagnostics, flashing, tagging
from tests.support.device_fixtures import device  # noqa: F401
from tests.support.usb_helpers import BOOT_OUT


@pytest.fixture(autouse=True)
def _disabled_delays(monkeypatch):
    """Remove the real-time delays of pyserial and of polling, since a simulated device has a virtual clock."""
    monkeypatch.setattr("serial.urlhandler.protocol_socket.time", SimpleNamespace(sleep=lambda _: None))
    monkeypatch.setattr("proctor_host.usb.connection._HELLO_RETRY_SECONDS", 0.1)
    for module in (flashing, tagging, diagnostics):
        monkeypatch.setattr(module, "POLL_INTERVAL_SECONDS", 0)


@pytest.fixture
def drive(tmp_path):
    """A drive as CircuitPython formats it."""
    drive = tmp_path / "CIRCUITPY"
    (drive / "lib").mkdir(parents=True)
    (drive / "boot_out.txt").write_text(BOOT_OUT)
    (drive / "code.py").write_text('print("Hello World!")\n')
    return drive
