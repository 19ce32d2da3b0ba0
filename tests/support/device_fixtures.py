"""Fixtures that the conftest.py of several test directories import."""

import pytest

from proctor_host.simulator import Device
from tests.support.probe_page import ProbePage


@pytest.fixture
def device():
    device = Device(pixels=False)
    device.power_on()
    yield device
    device.power_off()


@pytest.fixture
def probe(device):
    return ProbePage(device)
