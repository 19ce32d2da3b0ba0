"""Taps and presses that arrive while the main loop is blocked."""

import pytest

from proctor.drivers.usb_link import PROTOCOL_VERSION, encode_message
from proctor.io.events import A, B, X, Y
from proctor.storage import tag_format
from proctor.storage.exposure import get_pending_exposure
from proctor_host import journal_image
from proctor_host.paths import FIRMWARE_DIRECTORY
from tests.support.probe_page import ProbePage
from tests.support.usb_helpers import send_usb_request, start_game

COMPILE_US_PER_LINE = 1000  # modelled: a board compiles 5,000 lines in up to 5 s
DEFERRED_MODULES = ["proctor.text.battles", "proctor.usb.commands"]


def simulate_compile_time(sandbox, board, on_load=lambda name: None):
    """Make each import of a firmware module call `on_load`, and then advance the clock."""
    load_module = sandbox.load_module

    def load_with_compile_time(name):
        path = FIRMWARE_DIRECTORY / "lib" / name.replace(".", "/")
        path = path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
        if name not in sandbox.modules and path.exists():
            on_load(name)
            board.advance_us(COMPILE_US_PER_LINE * path.read_text().count("\n"))
        return load_module(name)

    sandbox.load_module = load_with_compile_time


def restart_to_first_screen(device):
    device.power_off()
    device.supervisor.power_on()
    device.wait(0)


def boot_with_input_during_load(device, module_name, schedule_input):
    """Restart, and call `schedule_input` when `module_name` starts to compile. Return (probe, prompts shown)."""
    device.board.usb_power = True
    restart_to_first_screen(device)
    assert module_name not in device.supervisor.sandbox.modules
    simulate_compile_time(
        device.supervisor.sandbox, device.board, lambda name: name == module_name and schedule_input()
    )
    probe = ProbePage(device)
    prompts = {device.wait(100) or device.screen.prompt for _ in range(80)}
    assert module_name in device.supervisor.sandbox.modules
    assert device.supervisor.boot_count == 2  # the watchdog did not expire
    return probe, prompts


def trigger_flush(device, schedule_input):
    """Make the firmware flush nvm, and call `schedule_input` when the first erase starts."""
    erase = device.flash.erase_block

    def erase_with_input(address):
        device.flash.erase_block = erase
        schedule_input()
        erase(address)

    device.flash.erase_block = erase_with_input
    device.shell.store.journal.save_setting("filler", f"{device.now_ms:2200}")
    device.wait(1500)
    assert device.flash.erase_block == erase


def schedule_press(device, button, delay_ms, duration_ms):
    device.after(delay_ms, lambda: device.board.hold(button, True))
    device.after(delay_ms + duration_ms, lambda: device.board.hold(button, False))


def schedule_tap(device, tag, delay_ms, duration_ms):
    device.after(delay_ms, lambda: device.reader.place(tag))
    device.after(delay_ms + duration_ms, lambda: device.reader.lift(tag))


@pytest.mark.parametrize("duration_ms", [30, 400])
def test_a_press_at_any_moment_of_a_flush_counts_once(device, probe, duration_ms):
    expected = []
    for delay_ms in range(0, 330, 15):
        button = (A, B, X, Y)[len(expected) % 4]
        expected.append(button)
        trigger_flush(device, lambda: schedule_press(device, button, delay_ms, duration_ms))  # noqa: B023
    assert probe.presses == expected


def test_contact_bounce_of_a_button_released_during_a_flush_is_not_a_press(device, probe):
    device.board.hold(A, True)
    device.wait(50)

    def release_with_bounce():
        device.board.hold(A, False)
        schedule_press(device, A, 1, 1)

    trigger_flush(device, release_with_bounce)
    assert probe.presses == [A]


def test_a_sticker_that_came_and_went_during_a_flush_is_reported(device, probe):
    trigger_flush(device, lambda: schedule_tap(device, device.sticker("N-001"), 10, 60))
    assert (probe.taps, device.screen.prompt) == ([], "Not read: tap it again")
    assert device.tones
    device.tap(device.sticker("N-002"))
    assert (probe.cards, device.screen.prompt) == (["N-002"], "Ready")


@pytest.mark.parametrize("command", ["device.hello", "games.list", "doctor.crash", "stickers.poll"])
def test_a_brief_tap_during_the_first_usb_request_is_taken(device, probe, command):
    simulate_compile_time(device.supervisor.sandbox, device.board)
    device.board.usb_power = True
    device.wait(2000)  # a computer takes longer than this to open the port
    for card_id in "N-001", "N-002":
        device.usb.write(encode_message([PROTOCOL_VERSION, 1, command, []]))
        schedule_tap(device, device.sticker(card_id), 30, 50)
        device.wait(5000)
        assert device.usb.read().endswith(b"\n")
    assert probe.cards == ["N-001", "N-002"]


def test_the_usb_commands_are_not_loaded_on_battery_power(device):
    device.wait(2000)
    assert "proctor.usb" not in device.supervisor.sandbox.modules


def test_the_first_screen_of_a_resumed_game_needs_no_deferred_or_optional_module(device):
    start_game(device)
    restart_to_first_screen(device)
    assert device.screen.prompt == "P1: tap card 5 of 6"
    prefixes = ["engine.effects", "engine.rules", "text.battles", "text.actions", "usb", "storage.event_file"]
    prefixes += [f"ui.{name}" for name in ("event", "manual", "referee", "stickers", "system", "usb")]
    prefixes = tuple("proctor." + prefix for prefix in prefixes)
    assert [name for name in device.supervisor.sandbox.modules if name.startswith(prefixes)] == []


@pytest.mark.parametrize("module_name", DEFERRED_MODULES)
def test_a_press_during_deferred_loading_counts_once(device, module_name):
    probe, _ = boot_with_input_during_load(device, module_name, lambda: schedule_press(device, B, 20, 30))
    assert probe.presses == [B]


@pytest.mark.parametrize("module_name", DEFERRED_MODULES)
def test_a_sticker_held_through_deferred_loading_is_taken(device, module_name):
    tag = device.sticker("N-001")
    probe, prompts = boot_with_input_during_load(device, module_name, lambda: schedule_tap(device, tag, 20, 6000))
    assert (probe.cards, prompts) == (["N-001"], {"Ready"})


@pytest.mark.parametrize("module_name", DEFERRED_MODULES)
@pytest.mark.parametrize("is_followed_by_another", [False, True])
def test_a_brief_tap_during_deferred_loading_is_reported(device, module_name, is_followed_by_another):
    def schedule_taps():
        schedule_tap(device, device.sticker("N-001"), 20, 60)
        if is_followed_by_another:
            schedule_tap(device, device.sticker("N-002"), 200, 6000)

    probe, prompts = boot_with_input_during_load(device, module_name, schedule_taps)
    assert (probe.taps, prompts - {"Ready"}) == ([], {"Not read: tap it again"})


@pytest.mark.parametrize("has_reader", [True, False])
def test_usb_works_with_a_card_on_the_reader_since_power_on_or_without_a_reader(device, has_reader):
    device.power_off()
    device.reader.plug(has_reader)
    device.reader.place(device.sticker("N-001"))
    device.power_on()
    assert send_usb_request(device, "device.hello")[0]


def test_a_rewritten_sticker_counts_once_as_its_new_card(device, probe):
    tag = device.sticker("N-001")
    device.tap(tag)
    tag.store(tag_format.FIRST_PAGE, tag_format.encode_payload(tag.uid, "N-002"))
    device.tap(tag)
    assert probe.cards == ["N-001", "N-002"]


def test_safe_mode_records_that_the_drive_was_exposed(device):
    start_game(device)
    device.board.hold(A, True)
    device.crash()
    device.wait(5000)
    assert (device.drive_visible, device.board.writable) == (True, False)
    journal = journal_image.open_image((device.drive / journal_image.FILE_NAME).read_bytes(), device.flash.nvm[:])
    assert get_pending_exposure(journal) == "drive"
