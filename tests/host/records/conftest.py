from tests.events.conftest import _disabled_delays, club  # noqa: F401
