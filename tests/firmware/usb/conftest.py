from tests.support.device_fixtures import device, probe  # noqa: F401
