import random

import pytest

from proctor_host.simulator.flash import BLOCK_SIZE, ERASE_MS, PAGE_MS, SECTOR_SIZE, Flash, PowerCut
from proctor_host.simulator.flash_file import FlashFile


@pytest.fixture
def flash():
    return Flash(size=8 * BLOCK_SIZE)


def test_nvm_erases_only_to_change_a_written_byte():
    durations_ms = []
    flash = Flash(durations_ms.append, BLOCK_SIZE)
    flash.nvm[250:260] = b"0123456789"
    assert (flash.erase_counts, durations_ms) == ({}, [2 * PAGE_MS])
    flash.nvm[259:261] = b"ab"
    assert (flash.erase_counts, durations_ms[1:]) == ({BLOCK_SIZE: 1}, [ERASE_MS, 16 * PAGE_MS])
    assert flash.nvm[249:262] == b"\xff012345678ab\xff"


def test_programming_only_clears_bits(flash):
    flash.program_bytes(0, b"\x0f")
    flash.program_bytes(0, b"\x3c")
    assert flash.memory[0] == 0x0C


@pytest.mark.parametrize(
    ("next_operation", "is_durable"),
    [
        (lambda flash: flash.writeblocks(7, bytes(SECTOR_SIZE)), False),
        (lambda flash: flash.writeblocks(8, bytes(SECTOR_SIZE)), True),
        (lambda flash: flash.readblocks(20, bytearray(SECTOR_SIZE)), True),
        (Flash.sync, True),
    ],
)
def test_a_write_is_durable_only_after_the_cache_is_flushed(flash, next_operation, is_durable):
    flash.writeblocks(1, b"a" * SECTOR_SIZE)
    next_operation(flash)
    flash.power_off()
    assert (b"a" in flash.memory) == is_durable


def test_a_cut_can_leave_the_rest_of_the_block_in_any_state():
    random.seed(1)
    outcomes = set()
    for attempt in range(200):
        flash = Flash(size=2 * BLOCK_SIZE)
        flash.memory[: 2 * BLOCK_SIZE] = b"o" * 2 * BLOCK_SIZE
        flash.writeblocks(0, b"n" * SECTOR_SIZE)
        flash.cut_after(attempt % 2)
        with pytest.raises(PowerCut):
            flash.sync()
        assert flash.memory[BLOCK_SIZE : 2 * BLOCK_SIZE] == b"o" * BLOCK_SIZE
        remaining_bytes = set(flash.memory[SECTOR_SIZE:BLOCK_SIZE])
        outcomes.add("intact" if remaining_bytes == {ord("o")} else "erased" if remaining_bytes == {0xFF} else "torn")
        with pytest.raises(PowerCut):
            flash.nvm[0:1] = b"a"
    assert outcomes == {"intact", "erased", "torn"}


def test_the_file_accepts_only_whole_sectors_and_mirrors_flash(flash, tmp_path):
    mirror = tmp_path / "games.bin"
    mirror.write_bytes(bytes(BLOCK_SIZE))
    file = FlashFile(flash, bytes(BLOCK_SIZE), mirror)
    with pytest.raises(OSError, match="whole sectors"):
        file.write(b"a")
    file.write(b"a" * SECTOR_SIZE)
    assert mirror.read_bytes() == bytes(BLOCK_SIZE)
    file.sync()
    assert mirror.read_bytes() == file.read_image() == b"a" * SECTOR_SIZE + bytes(BLOCK_SIZE - SECTOR_SIZE)
