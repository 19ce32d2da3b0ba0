"""The unmodified firmware over simulated hardware."""

from .device import Device, FirmwareError
from .models.tags import BankCard, Ntag213, Phone, Tag

__all__ = ["BankCard", "Device", "FirmwareError", "Ntag213", "Phone", "Tag"]
