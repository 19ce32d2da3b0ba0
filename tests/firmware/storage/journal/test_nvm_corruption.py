"""Corruption of acknowledged frames that are still in nvm."""

import gzip
import random
from contextlib import suppress

import pytest

from proctor_host import journal_image
from proctor_host.simulator import Device
from proctor_host.simulator.flash import BLOCK_SIZE, PowerCut
from tests.firmware.storage.journal.helpers import FIXTURES, SimulatedStorage, read_payloads, write_game

FRAME_HEADER_SIZE = 7
ONE_STEP_LOST = "The end of the record is damaged. Steps lost: about 1."


def append_concession(storage, is_first_frame):
    """Return the game's payloads and the range of flash addresses of the newest frame."""
    journal = storage.open_journal()
    expected = [*write_game(journal, 5), b"concede"]
    if is_first_frame:
        journal.flush_nvm()
    journal.append_entry(b"concede")
    address = storage.flash.memory.rindex(b"concede")
    return expected, range(address - FRAME_HEADER_SIZE, address + len(b"concede"))


@pytest.mark.parametrize("is_first_frame", [False, True])
def test_any_single_bit_error_in_the_newest_frame_is_corrected(is_first_frame):
    storage = SimulatedStorage()
    expected, addresses = append_concession(storage, is_first_frame)
    for address in addresses:
        for bit in range(8):
            nvm = storage.flash.nvm[0:BLOCK_SIZE]
            nvm[address - storage.flash.size] ^= 1 << bit
            journal = journal_image.open_image(storage.file.read_image(), nvm)
            assert (read_payloads(journal), journal.corruption_message) == (expected, "")


def test_a_correction_survives_a_power_cut_at_any_step_of_the_repair():
    random.seed(0)
    for operation_count in list(range(12)) * 4:
        storage = SimulatedStorage()
        expected, addresses = append_concession(storage, False)
        storage.flash.memory[addresses[-1]] ^= 1
        with suppress(PowerCut):
            storage.open_journal(cut_after=operation_count)
        journal = storage.open_journal()
        assert (read_payloads(journal), journal.corruption_message) == (expected, "")


@pytest.mark.parametrize("is_first_frame", [False, True])
@pytest.mark.parametrize("fill_byte", [b"\x00", b"\xff", b"\x5a"])
@pytest.mark.parametrize("span", [slice(0, 4), slice(4, 7), slice(-3, None), slice(None)], ids=str)
def test_an_uncorrectable_newest_frame_is_reported_until_play_continues(is_first_frame, fill_byte, span):
    storage = SimulatedStorage()
    expected, addresses = append_concession(storage, is_first_frame)
    corrupted = addresses[span]
    storage.flash.memory[corrupted.start : corrupted.stop] = fill_byte * len(corrupted)
    for _ in range(2):
        journal = storage.open_journal()
        assert (read_payloads(journal), journal.corruption_message) == (expected[:-1], ONE_STEP_LOST)
    journal.append_entry(b"concede")
    journal = storage.open_journal()
    assert (read_payloads(journal), journal.corruption_message) == (expected, "")


def test_a_frame_that_fills_nvm_is_covered_too():
    storage = SimulatedStorage()
    journal = storage.open_journal()
    journal.begin_game(b"header")
    journal.append_entry(b"x" * (BLOCK_SIZE - FRAME_HEADER_SIZE))
    address = storage.flash.memory.index(b"xxxx")
    storage.flash.memory[address : address + 4] = bytes(4)
    journal = storage.open_journal()
    assert read_payloads(journal) == [b"header"]
    assert "damaged" in journal.corruption_message


def test_a_single_bit_error_in_nvm_without_commit_markers_is_corrected():
    data = gzip.decompress((FIXTURES / "journal-v1.bin.gz").read_bytes())
    image, nvm = data[:-BLOCK_SIZE], bytearray(data[-BLOCK_SIZE:])
    expected = read_payloads(journal_image.open_image(image, nvm))
    nvm[len(nvm.rstrip(b"\xff")) - 1] ^= 4
    assert read_payloads(journal_image.open_image(image, nvm)) == expected


def test_the_loss_is_shown_although_boot_py_made_the_repair():
    device = Device(pixels=False)
    device.power_on()
    device.shell.store.journal.save_setting("rules", "classic")
    address = device.flash.memory.rindex(b"classic")
    device.flash.memory[address : address + 4] = bytes(4)
    device.board.pending_reset_reason = (
        "SOFTWARE"  # after a software reset, boot.py opens the journal before code.py does
    )
    device.wait(5000)
    assert "Steps lost" in " ".join(device.screen.text().split())
