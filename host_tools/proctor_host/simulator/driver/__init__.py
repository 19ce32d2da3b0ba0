"""Operates a simulated device as players do: by taps, button presses and menus."""

from .device_driver import DeviceDriver, Stickers, UnavailableInputError
from .device_replay import replay_on_device
from .record_player import RecordPlayer

__all__ = ["DeviceDriver", "RecordPlayer", "Stickers", "UnavailableInputError", "replay_on_device"]
