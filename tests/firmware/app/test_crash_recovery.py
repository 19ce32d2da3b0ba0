"""Recovery from exceptions, hangs, safe mode and corrupt files."""

import re

import pytest

from proctor.io.events import A, B, X, Y
from proctor_host.paths import FIRMWARE_DIRECTORY
from proctor_host.simulator import Device, FirmwareError
from proctor_host.simulator.models.pn532 import FAULTS
from tests.support.probe_page import ProbePage, prepend_to_code_py
from tests.support.usb_helpers import restart_device


def raise_key_error(_):
    raise KeyError("N-001 is in a hand")


def assert_frames_match_source(trace):
    """Check that the trace's line numbers are those of the repository's files, although the board's are stripped."""
    frames = re.findall(r'File "/(lib/[^"]+)", line (\d+)', trace)
    source_lines = {path: (FIRMWARE_DIRECTORY / path).read_text().splitlines()[int(line) - 1] for path, line in frames}
    assert "self.shell.handle_press(" in source_lines["lib/proctor/app/main_loop.py"]
    assert "handler(event)" in source_lines["lib/proctor/ui/shell.py"]


@pytest.mark.filterwarnings("error::DeprecationWarning")
def test_an_exception_is_shown_logged_and_recovered_from(device):
    title = device.screen.title
    probe = ProbePage(device)
    probe.on_press, device.strict = raise_key_error, False
    device.press(A)
    device.wait(20_000)
    assert (device.screen.title, device.supervisor.boot_count) == ("Sorry", 1)
    assert "N-001" not in device.screen.text()
    device.press(A)
    assert device.screen.title == title
    restart_device(device)
    trace = device.shell.store.journal.get_setting("crash")
    assert_frames_match_source(trace)
    assert trace.endswith("in raise_key_error\nKeyError")
    assert "N-001" not in trace


def test_a_strict_device_raises_the_error(device, probe):
    probe.on_press = raise_key_error
    with pytest.raises(FirmwareError, match="KeyError"):
        device.press(A)


@pytest.fixture
def unstartable_device():
    device = Device(pixels=False, strict=False)
    prepend_to_code_py(device, "from proctor.ui.shell import Shell\nShell.open_start_page = lambda self: 1 / 0")
    device.power_on()
    return device


def test_a_game_that_cannot_resume_waits_for_a_choice(unstartable_device):
    device = unstartable_device
    device.wait(60_000)
    assert (device.screen.title, len(device.supervisor.errors)) == ("Cannot start", 1)
    device.press(Y)
    assert (device.screen.title, len(device.supervisor.errors)) == ("Cannot start", 2)
    device.press(B)
    assert device.shell.pages
    assert (device.supervisor.boot_count, len(device.supervisor.errors)) == (1, 2)


def test_a_device_that_cannot_start_can_enter_drive_mode_for_one_boot(unstartable_device):
    device = unstartable_device
    device.press(X)
    assert (device.drive_visible, device.screen.title) == (True, "USB drive")
    device.press(Y)
    assert not device.drive_visible


def test_the_watchdog_ends_a_hang_and_waits_for_a_press(device, probe):
    probe.on_press = lambda _: device.board.advance_us(60_000_000)
    device.press(A)
    device.wait(60_000)
    assert (device.supervisor.boot_count, device.screen.title, device.drive_visible) == (2, "Sorry", False)
    device.press(A)
    assert device.shell.store.journal.get_setting("crash").endswith("Watchdog")


def test_safe_mode_returns_to_the_game(device):
    title = device.screen.title
    device.crash()
    assert (device.screen.title, device.drive_visible) == ("Sorry", False)
    device.press(Y)
    assert device.screen.title == title


def test_the_rescue_button_stays_in_safe_mode(device):
    device.board.hold(A, True)
    device.crash()
    device.wait(20_000)
    assert (device.drive_visible, device.supervisor.boot_count) == (True, 2)


def test_the_rescue_button_enters_drive_mode(device):
    device.board.hold(A, True)
    restart_device(device)
    device.wait(2000)
    device.board.hold(A, False)
    device.wait(20_000)
    assert (device.drive_visible, device.board.console, device.screen.title) == (True, True, "USB drive")
    device.press(A)
    assert not device.drive_visible


@pytest.mark.parametrize("name", ["lib/proctor/app/main_loop.py", "cards.bin", "installed.txt"])
def test_a_corrupt_file_shows_flash_again(device, name):
    (device.drive / name).write_bytes((device.drive / name).read_bytes()[:100])
    restart_device(device)
    assert (device.screen.title, device.drive_visible) == ("Flash again", True)


@pytest.mark.parametrize("name", ["lib/proctor/drivers/drive_mode.py", "lib/proctor/drivers/display.py", "code.py"])
def test_the_drive_is_visible_when_the_firmware_has_a_syntax_error(device, name):
    device.strict = False
    (device.drive / name).write_text("def (")
    restart_device(device)
    assert device.drive_visible


def test_a_missing_journal_offers_drive_mode(device):
    device.power_off()
    (device.drive / "games.bin").unlink()
    device.strict = False
    device.power_on()
    assert device.screen.title == "Flash again"
    device.press(A)
    assert device.drive_visible


def test_a_real_game_is_unchanged_by_every_kind_of_fault(device):
    def get_game_state():
        return list(device.shell.store.journal.iterate_entries()), device.screen.counts, device.screen.prompt

    device.press(Y)
    for card_id in ("N-001", "N-002", "N-003"):
        device.tap(device.sticker(card_id))
    device.place(device.sticker("N-004"))  # it stays on the reader for the whole test
    before, device.strict = get_game_state(), False
    assert len(before[0]) > 4

    device.reader.faults += FAULTS
    device.wait(12_000)
    assert get_game_state() == before
    for fault in (raise_key_error, lambda _: device.board.advance_us(60_000_000), None):
        if fault:
            ProbePage(device).on_press = fault
            device.press(B)
        else:
            device.crash()
        assert device.screen.title == "Sorry"
        device.press(B)
        device.wait(3000)
        assert get_game_state() == before
