"""Modelled time to read a sticker's UID and 16 bytes, for the firmware's driver and for Adafruit's stock driver.

Both are timed from the first byte of the listen command, with the sticker already in the field.
"""

from dataclasses import dataclass

from proctor.storage.tag_format import FIRST_PAGE
from proctor_host.simulator import Device, Ntag213
from proctor_host.simulator.models.board import Board
from proctor_host.simulator.models.modules import create_builtin_modules
from proctor_host.simulator.sandbox import Sandbox, find_module_directory


@dataclass
class ReaderTimes:
    firmware_ms: float
    stock_ms: float

    @property
    def reader_speedup(self) -> float:
        return self.stock_ms / self.firmware_ms


def measure_reader_latency(card_id: str = "N-001") -> ReaderTimes:
    device = Device(pixels=False)
    return ReaderTimes(_measure_firmware_driver(device, card_id), _measure_stock_driver(device.sticker(card_id)))


def _measure_firmware_driver(device: Device, card_id: str) -> float:
    device.board.stride_us = 0
    device.power_on()
    clock, chip, tag = device.board.clock, device.shell.peripherals.reader.chip, device.sticker(card_id)
    original_listen, listen_times_us, taps = chip.start_polling, [], []

    def listen_with_tag() -> None:
        device.reader.place(tag)
        listen_times_us.append(clock.now_us)
        original_listen()

    chip.start_polling = listen_with_tag
    device.shell.handle_tap = lambda tap: taps.append((tap.card_id, clock.now_us))
    device.wait(1000)
    device.power_off()
    [(actual_card_id, end_us)] = taps
    if actual_card_id != card_id:
        raise RuntimeError(f"the firmware read card id {actual_card_id!r}; expected {card_id!r}")
    return float(end_us - listen_times_us[0]) / 1000


def _measure_stock_driver(tag: Ntag213) -> float:
    board = Board()
    modules = create_builtin_modules(board, nvm=None)
    driver = Sandbox(modules, find_module_directory("adafruit_pn532"), {}).load_module("adafruit_pn532.spi")
    pins = modules["board"]
    chip = driver.PN532_SPI(
        modules["busio"].SPI(pins.GP10, pins.GP11, pins.GP8), modules["digitalio"].DigitalInOut(pins.GP9)
    )
    board.reader.place(tag)
    start_us = board.clock.now_us
    # The driver's fastest 16-byte read is the MIFARE Classic call, which sends the same READ command.
    actual = (chip.read_passive_target(), chip.mifare_classic_read_block(FIRST_PAGE))
    if actual != (tag.uid, tag.payload):
        raise RuntimeError(f"the stock driver read {actual}; expected {(tag.uid, tag.payload)}")
    return (board.clock.now_us - start_us) / 1000
