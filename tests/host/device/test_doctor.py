"""`proctor doctor` and the self-test."""

import pytest

from proctor.drivers import pins
from proctor.io.events import A, B, X, Y
from tests.support.usb_helpers import attach_device, get_screen_text, open_page, start_game


def run_doctor(proctor, device, *options, user_action=lambda: None):
    with attach_device(device, user_action) as port:
        run = proctor("doctor", "--port", port, "--json", *options)
    report = run.json["devices"][0]
    failures = {check["part"]: check["detail"] for check in report["checks"] if check["passed"] is False}
    assert run.status == bool(failures)
    return report, failures


def create_self_test_user(device, buttons=(A, B, X, Y), failing_part=""):
    """Return a user action that follows the self-test's prompts."""

    def follow_prompt():
        title = device.screen.title
        if not title[len("Self-test ") :][:1].isdigit():
            return
        if "Buttons" in title:
            for button in buttons:
                device.press(button)
            device.wait(0 if len(buttons) == 4 else 15_500)
        elif "Antenna" in title:
            device.tap(device.blank())
        else:
            device.press(Y if failing_part and failing_part in title else B)

    return follow_prompt


def test_a_working_device_passes_and_untested_parts_have_no_result(proctor, device):
    report, _ = run_doctor(proctor, device)
    results = {check["part"]: check["passed"] for check in report["checks"]}
    assert results == dict.fromkeys(["Reader", "Battery", "Storage"], True) | dict.fromkeys(
        ["Display", "Buttons", "Buzzer"]
    )


@pytest.mark.parametrize(
    ("inject_fault", "part", "advice"),
    [
        (lambda device: device.reader.plug(False), "Reader", "MISO to " + pins.READER["MISO"]),
        (lambda device: setattr(device.reader, "irq_wired", False), "Reader", "IRQ to " + pins.READER["IRQ"]),
        (lambda device: setattr(device.board, "millivolts", 3100), "Battery", "low"),
        (lambda device: setattr(device.board, "millivolts", 1200), "Battery", "red to +"),
        (lambda device: (device.drive / "lib/bisect.py").write_text(""), "Storage", "lib/bisect.py"),
    ],
)
def test_a_fault_is_reported_with_its_wiring(proctor, device, inject_fault, part, advice):
    inject_fault(device)
    device.wait(3000)
    _, failures = run_doctor(proctor, device)
    assert list(failures) == [part]
    assert advice in failures[part]


def test_the_guided_test_passes_a_working_device(proctor, device):
    report, failures = run_doctor(proctor, device, "--guided", user_action=create_self_test_user(device))
    assert not failures
    assert [check["passed"] for check in report["checks"]] == [True] * 8


def test_the_guided_test_reports_a_faulty_button_and_buzzer(proctor, device):
    _, failures = run_doctor(
        proctor, device, "--guided", user_action=create_self_test_user(device, (A, B, Y), "Buzzer")
    )
    assert failures.keys() == {"Buttons", "Buzzer"}
    assert failures["Buttons"].endswith(f"carries X to {pins.BUTTONS['X']}.")
    assert pins.BUZZER["+"] in failures["Buzzer"]


def test_the_self_test_drives_the_led_and_buzzer_and_times_out_without_input(device):
    open_page(device, "system.self_test", "SelfTestPage")
    colours = set()
    for _ in range(160):
        device.wait(500)
        colours.add(device.led)
    assert colours == {(0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)}
    assert len(device.tones) >= 5
    assert "Self-test: 2 failed" in get_screen_text(device)


def test_a_crash_trace_is_shown_as_plain_text(proctor, device):
    device.strict = False
    device.shell.pages[-1].handle_button = lambda button: 1 / 0
    device.press(A)
    device.press(A)
    device.wait(500)
    device.shell.store.journal.save_setting("crash", device.shell.store.journal.get_setting("crash") + "\x1b[2J")
    with attach_device(device) as port:
        out = proctor("doctor", "--port", port).out
    assert "ZeroDivisionError" in out
    assert "\x1b" not in out


def test_measure_reports_only_what_was_measured(proctor, device):
    figures = run_doctor(proctor, device, "--measure")[0]["figures"]
    assert [key for key, value in figures.items() if value is not None] == ["taps", "resume_s"]
    device.place(device.blank())
    device.shell.peripherals.tap_durations_ms[:] = [500, *range(1, 100)]
    figures = run_doctor(proctor, device, "--measure")[0]["figures"]
    assert (figures["tap_p99_ms"], figures["taps"]) == (99, 100)
    assert figures["tag_read_ms"] >= 6.7  # the RF transmission time alone


def test_a_game_is_not_interrupted_for_the_guided_test(proctor, device):
    start_game(device)
    initial_text = get_screen_text(device)
    assert not run_doctor(proctor, device, "--guided")[1]
    assert get_screen_text(device) == initial_text


def test_measuring_during_a_game_still_reports_the_checks(proctor, device):
    start_game(device)
    report, failures = run_doctor(proctor, device, "--measure")
    assert (failures, report["figures"], report["checks"][-1]["part"]) == ({}, {}, "Timings")
