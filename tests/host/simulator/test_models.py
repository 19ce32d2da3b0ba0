"""Checks the hardware models against published byte sequences, and the isolation of simulated devices."""

import gc
import struct
import sys
import threading

import pytest

from proctor_dev.benchmarks.reader_latency import measure_reader_latency
from proctor_host.simulator import Device, Ntag213
from proctor_host.simulator.models.clock import Clock
from proctor_host.simulator.models.pn532 import PN532
from proctor_host.simulator.st7789 import ST7789

UID = bytes.fromhex("042c4ca2726380")
ACK = bytes.fromhex("0000ff00ff00")
LIST_TARGET_FRAME = bytes.fromhex("0000ff04fcd44a0100e100")


def reverse_bits(data):
    return bytes(int(f"{byte:08b}"[::-1], 2) for byte in data)


class SpiHost:
    def __init__(self):
        self.chip = PN532(Clock())
        self.run_transaction(b"")
        self.chip.clock.advance_us(5000)
        self.send_frame(bytes.fromhex("0000ff03fdd414011700"))
        assert (self.read_frame(6), self.read_frame(9).hex()) == (ACK, "0000ff02fed5151600")

    def run_transaction(self, data, encode=reverse_bits):
        self.chip.set_chip_select(False)
        response = encode(self.chip.transfer_bytes(encode(data), 1_000_000, 0)) if data else b""
        self.chip.set_chip_select(True)
        return response

    def send_frame(self, frame):
        self.run_transaction(b"\x01" + frame)
        self.chip.clock.advance_us(20_000)

    def read_frame(self, byte_count):
        return self.run_transaction(b"\x03" + bytes(byte_count))[1:]


def test_pn532_frames_match_the_user_manual():
    host = SpiHost()
    host.send_frame(bytes.fromhex("0000ff02fed4022a00"))
    assert (host.chip.read_irq_pin(), host.run_transaction(b"\x02\0")[1], host.read_frame(6)) == (False, 1, ACK)
    assert host.read_frame(13).hex() == "0000ff06fad50332010607e800"
    assert (host.chip.read_irq_pin(), host.run_transaction(b"\x02\0")[1]) == (True, 0)


def test_pn532_ignores_a_bad_checksum_and_the_wrong_bit_order():
    host = SpiHost()
    host.send_frame(LIST_TARGET_FRAME[:-2] + b"\xe2\0")
    host.run_transaction(b"\x01" + LIST_TARGET_FRAME, encode=bytes)
    host.chip.clock.advance_us(20_000)
    assert host.chip.read_irq_pin()


@pytest.mark.parametrize("aborted", [False, True])
def test_pn532_polls_until_a_tag_arrives_or_an_ack_aborts(aborted):
    host = SpiHost()
    host.send_frame(LIST_TARGET_FRAME)
    assert (host.read_frame(6), host.chip.read_irq_pin()) == (ACK, True)
    if aborted:
        host.send_frame(ACK)
    host.chip.place(Ntag213(UID))
    host.chip.clock.advance_us(10_000)
    assert host.read_frame(20)[5:] == (bytes(15) if aborted else bytes.fromhex("d54b010100440007") + UID)


def test_a_new_tag_matches_a_dump_of_a_real_one():
    tag = Ntag213(UID)
    assert tag.handle_reqa()
    assert tag.handle_command(b"\x30\0").hex() == "042c4ceca272638033480000e1101200"
    assert tag.handle_command(b"\x30\x04").hex() == "0103a00c340300fe0000000000000000"


def test_ntag213_state_machine():
    tag = Ntag213(UID)
    assert tag.handle_command(b"\x30\x04") is None
    assert [tag.handle_reqa() for _ in range(3)] == [True, False, True]
    assert tag.handle_command(b"\x30\x2c")[4:8] == tag.memory[:4]  # a read wraps around to page 0
    assert (
        tag.handle_command(b"\xa2\x02\0\0\x10\0") == tag.handle_command(b"\xa2\x02\0\0\0\0") == b""
    )  # a lock bit stays set
    assert tag.handle_command(b"\xa2\x05abcd") == b""
    assert tag.handle_command(b"\xa2\x04abcd") is None
    assert tag.handle_command(b"\x30\x04") is None  # a NAK ends the selection


def test_panel_orientation_matches_the_vendor_driver():
    panel = ST7789()
    panel.set_chip_select(False)
    window = [(0x2A, struct.pack(">HH", 300, 301)), (0x2B, struct.pack(">HH", 10, 11))]
    init_commands = [(0x11, b""), (0x3A, b"\x05"), (0x21, b""), (0x29, b""), (0x36, b"\x70")]
    for command, data in [*init_commands, *window, (0x2C, bytes.fromhex("f80007e0001f"))]:
        for is_data, payload in enumerate((bytes([command]), data)):
            panel.set_data_command(is_data)
            panel.transfer_bytes(payload, 24_000_000, 0)
    pixels = [panel.render_image().getpixel(position) for position in ((300, 10), (301, 10), (300, 11))]
    assert pixels == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]


def test_the_adafruit_driver_and_the_firmware_both_read_the_pn532_model():
    times = measure_reader_latency()  # raises if either misreads
    assert min(times.firmware_ms, times.stock_ms) > 6.7  # the modelled RF transmission time is a lower bound


def test_devices_share_nothing_with_each_other_or_the_host(device):
    other = Device(pixels=False)
    other.power_on()
    before = other.now_ms
    device.wait(1000)
    assert other.now_ms == before
    assert type(device.shell) is not type(other.shell)
    assert device.blank().uid != other.blank().uid
    assert not {"board", "busio", "displayio", "proctor.app"} & sys.modules.keys()


def test_flash_persists_across_a_power_cycle_and_in_the_drive_directory(device):
    device.shell.store.journal.save_setting("mute", True)
    before = type(device.shell)
    device.power_off()
    assert (device.shell, device.screen.text().strip(), device.led) == (None, "", (0, 0, 0))
    for restarted in (Device(drive=device.drive, pixels=False), device):
        restarted.power_on()
        assert type(restarted.shell) is not before
        assert restarted.shell.store.journal.get_setting("mute") is True


def test_startup_survives_a_power_cut_at_any_time(device):
    for ms in range(0, 1800, 150):
        device.power_off()
        device.after(ms, device.power_off)
        device.power_on()
        device.wait(2000)
        assert not device.powered
    device.power_on()
    assert device.shell.pages


def test_a_garbage_collected_device_leaves_no_thread_or_directory():
    before = set(threading.enumerate())
    device = Device(pixels=False)
    device.power_on()
    [thread], drive_directory = set(threading.enumerate()) - before, device.drive
    del device
    gc.collect()
    thread.join(10)
    assert not thread.is_alive()
    assert not drive_directory.exists()
