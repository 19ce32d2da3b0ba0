import random

import pytest

from proctor.io.events import A, B, X, Y
from proctor.io.signals import ACCEPTED, REFUSED
from proctor_host.simulator import BankCard, Device, Phone
from tests.support.probe_page import ProbePage
from tests.support.usb_helpers import restart_device


def test_the_drive_and_console_are_disabled_during_play(device):
    board = device.board
    assert (device.drive_visible, board.console, board.autoreload, board.data_port) == (False, False, False, True)


def test_the_splash_screen_is_shown_before_the_game_loads():
    device, observations = Device(pixels=False), []

    def record_open(name, mode):
        if name == "/cards.bin" and device.board.writable and not device.board.booting:
            observations.append((device.screen.title, device.brightness))
        return open_file(name, mode)

    open_file, device.supervisor.drive.open = device.supervisor.drive.open, record_open
    device.power_on()
    assert observations == [("PROCTOR", 1)]


def test_presses_of_40_ms_all_arrive_in_order_however_busy_the_loop(device, probe):
    probe.on_tap = lambda _: device.board.advance_us(300_000)
    rng, time_ms = random.Random(1), 0
    buttons = [rng.randrange(4) for _ in range(60)]
    for index, button in enumerate(buttons):
        time_ms += 60 + rng.random() * 100
        device.after(time_ms, lambda button=button: device.board.hold(button, True))
        device.after(time_ms + 40, lambda button=button: device.board.hold(button, False))
        if index % 10 == 0:
            device.after(time_ms, lambda: setattr(device.reader, "tags", []) or device.reader.place(device.blank()))
    device.wait(time_ms + 2000)
    assert probe.presses == buttons
    assert len(probe.taps) > 3


def test_a_held_button_is_one_press(device, probe):
    device.board.hold(B, True)
    device.wait(5000)
    assert probe.presses == [B]


def test_flash_is_erased_only_between_turns_while_saving_is_shown(device, probe):
    shell, prompts = device.shell, set()
    erase = device.flash.erase_block
    device.flash.erase_block = lambda address: (prompts.add(device.screen.prompt), erase(address))
    probe.on_press = lambda _: shell.store.journal.save_setting("filler", "x" * 2200)
    shell.store.is_between_turns = False
    device.press(A)
    device.wait(5000)
    assert (prompts, shell.store.journal.should_flush_between_turns) == (set(), True)
    shell.store.is_between_turns = True
    device.wait(1000)
    assert (prompts, shell.store.journal.should_flush_between_turns, device.screen.prompt) == (
        {"Saving"},
        False,
        "Ready",
    )


def test_saving_is_shown_when_nvm_fills_during_a_turn(device, probe):
    shell, prompts = device.shell, []
    erase = device.flash.erase_block
    device.flash.erase_block = lambda address: (prompts.append(device.screen.prompt), erase(address))
    probe.on_press = lambda button: shell.store.journal.save_setting("filler", str(button) * 2200)
    shell.store.is_between_turns = False
    device.press(A)
    device.press(B)
    assert (set(prompts), device.screen.prompt) == ({"Saving"}, "Ready")


def test_scripted_taps_and_presses_are_not_lost_to_saving(device, probe):
    rng, card = random.Random(1), device.sticker("N-001")
    probe.on_tap = probe.on_press = lambda _: device.shell.store.journal.save_setting(
        "filler", rng.randbytes(600).hex()
    )
    for _ in range(100):
        device.wait(rng.randrange(200))
        device.tap(card)
        device.press(B)
        device.wait(rng.randrange(200))
        device.press(B)
    assert (len(probe.taps), len(probe.presses)) == (100, 200)


def test_garbage_is_collected_after_the_redraw_not_before(device, probe):
    events = []
    device.supervisor.sandbox.modules["gc"].collect = lambda: events.append("collect")
    probe.on_draw = lambda _: events.append("draw")
    device.tap(device.sticker("N-001"))
    assert events == ["draw", "collect"]


def test_the_clock_is_continuous_across_tick_wraparound(device, probe):
    ticks_ms = device.supervisor.sandbox.modules["supervisor"].ticks_ms
    device.wait(62_000)
    before, offset = ticks_ms(), device.now_ms - device.shell.now_ms
    for _ in range(12):
        device.tap(device.sticker("N-001"))
    assert ticks_ms() < before
    assert abs(device.now_ms - device.shell.now_ms - offset) < 30
    assert (len(probe.taps), device.shell.peripherals.reader.fault_count) == (12, 0)


def test_signals_differ_end_and_can_be_muted(device, probe):
    probe.on_press = lambda button: setattr(device.shell, "signal", (ACCEPTED, REFUSED)[button])
    tone_counts = []
    for button, colour in ((A, (0, 255, 0)), (B, (255, 0, 0))):
        device.press(button)
        assert device.led == colour
        device.wait(1000)
        assert (device.led, device.board.duty_cycles[2]) == ((0, 0, 0), 0)
        tone_counts.append(len(device.tones))
    assert tone_counts == [1, 3]
    device.shell.store.journal.save_setting("mute", True)
    device.press(B)
    assert (device.led, len(device.tones)) == ((255, 0, 0), 3)


def test_the_screen_dims_when_idle_and_no_input_is_lost_in_waking_it(device, probe):
    device.wait(100_000)
    assert device.brightness == 1
    device.wait(30_000)
    assert 0 < device.brightness < 0.3
    device.press(X)
    assert (device.brightness, probe.presses) == (1, [X])


def sample_prompts(device, seconds):
    return [device.wait(1000) or device.screen.prompt for _ in range(seconds)]


def test_a_low_battery_warns_each_minute_until_it_is_plugged_in(device, probe):
    assert set(sample_prompts(device, 61)) == {"Ready"}
    device.board.millivolts = 3200
    prompts = sample_prompts(device, 125)
    assert 6 <= prompts.count("Battery low: plug in USB") <= 10
    device.board.usb_power = True
    assert set(sample_prompts(device, 70)[5:]) == {"Ready"}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.faults) for seed in range(1, 20))])
def test_random_input_never_crashes_or_hangs_the_device(device, seed):
    rng = random.Random(seed)
    tags = [device.sticker(f"{kind}-{index:03}") for kind in "NNNJM" for index in range(1, 13)]
    tags += [device.blank(), device.badge(), device.sticker("N-9999"), Phone(), BankCard(bytes(7))]
    for _ in range(600):
        sample = rng.random()
        if sample < 0.5:
            device.press(rng.randrange(4))
        elif sample < 0.97:
            device.tap(rng.choice(tags))
        elif sample < 0.99:
            device.usb.write(rng.randbytes(rng.randrange(2000)))
        else:
            restart_device(device)
    probe = ProbePage(device)
    device.tap(tags[0])
    device.press(Y)
    assert (probe.cards, probe.presses) == (["N-001"], [Y])
