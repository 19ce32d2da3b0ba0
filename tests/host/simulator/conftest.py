from tests.firmware.drivers.conftest import device, probe  # noqa: F401
