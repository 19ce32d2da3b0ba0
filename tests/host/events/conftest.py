from tests.host.device.conftest import _disabled_delays  # noqa: F401
from tests.support.club import club  # noqa: F401
