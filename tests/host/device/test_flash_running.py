"""`proctor flash` on running devices, through pyserial."""

from threading import RLock
from types import SimpleNamespace

import pytest

from proctor.io.events import B, Y
from proctor_host.simulator import Device
from proctor_host.simulator.usb_bridge import serve_simulator_port
from tests.support.usb_helpers import attach_device, get_screen_text, send_usb_request, start_game, write_card_file


@pytest.fixture
def cards(tmp_path):
    return write_card_file(tmp_path, 3)


def is_asking_consent(device):
    return "asks to update" in get_screen_text(device)


def test_an_idle_device_needs_no_button_and_keeps_its_settings(proctor, device, cards):
    device.shell.store.journal.save_setting("rules", "classic")
    with serve_simulator_port(device, RLock()):
        run = proctor("flash", "--port", "sim", "--cards", cards, "--json")
    assert (run.status, run.json["devices"][0]["written"]) == (0, 2)
    assert (device.presses, device.drive_visible) == (0, False)
    assert device.shell.store.cards.get("N-5001").name == "Trainee 0"
    assert device.shell.store.journal.get_setting("rules") == "classic"


def test_an_up_to_date_device_is_not_interrupted(proctor, device):
    start_game(device)
    with attach_device(device) as port:
        assert "already up to date" in proctor("flash", "--port", port).out
    assert device.supervisor.boot_count == 1


def test_every_attached_device_is_updated_although_one_is_unreachable(proctor, device, cards, monkeypatch, tmp_path):
    second = Device(pixels=False)
    second.power_on()
    with attach_device(device) as first_port, attach_device(second) as second_port:
        urls = [first_port, second_port, str(tmp_path / "unplugged")]
        ports = [SimpleNamespace(device=url, serial_number=None) for url in urls]
        monkeypatch.setattr("adafruit_board_toolkit.circuitpython_serial.data_comports", lambda: ports)
        monkeypatch.setattr(
            "psutil.disk_partitions",
            lambda: [SimpleNamespace(mountpoint=target.drive) for target in (second, device) if target.drive_visible],
        )
        run = proctor("flash", "--cards", cards)
    assert (run.status, run.out.count("verified")) == (2, 2)
    assert "unplugged" in run.err
    assert all(target.shell.store.cards.get("N-5001") for target in (device, second))


def test_a_device_with_a_corrupt_file_is_repaired_and_restarted(proctor, device):
    device.power_off()
    (device.drive / "lib/proctor/app/main_loop.py").write_text("")
    device.power_on()
    assert "Flash again" in get_screen_text(device)
    with attach_device(device) as port:
        assert "drive mode" in proctor("doctor", "--port", port).out
        assert proctor("flash", "--port", port, "--drive", device.drive).status == 0
    assert device.shell


def test_a_full_drive_is_rejected_and_the_device_restarts(proctor, device, tmp_path):
    (device.drive / "photo.jpg").write_bytes(bytes(1_600_000))
    with attach_device(device) as port:
        run = proctor("flash", "--port", port, "--drive", device.drive, "--cards", write_card_file(tmp_path, 300))
        assert "won't fit" in run.err
        assert proctor("doctor", "--port", port).status == 0


def test_a_game_resumes_after_its_players_allow_an_update(proctor, device, cards):
    start_game(device)
    original = device.screen.counts, device.screen.prompt

    def allow_update():
        if is_asking_consent(device):
            assert not device.drive_visible
            device.wait(1000)
            device.press(B)

    with attach_device(device, allow_update) as port:
        run = proctor("flash", "--port", port, "--drive", device.drive, "--cards", cards)
    assert run.status == 0
    assert "Press Allow" in run.err
    assert (device.screen.counts, device.screen.prompt) == original
    assert device.shell.store.cards.get("N-5001")


@pytest.mark.parametrize(
    "respond",
    [lambda device: device.press(Y), lambda device: device.tap(device.blank()), lambda device: device.wait(61_000)],
    ids=["declined", "play continues", "timeout"],
)
def test_without_consent_nothing_changes(proctor, device, cards, respond):
    start_game(device)
    original = (device.drive / "cards.bin").read_bytes()
    with attach_device(device, lambda: is_asking_consent(device) and respond(device)) as port:
        run = proctor("flash", "--port", port, "--drive", device.drive, "--cards", cards)
    assert run.status == 2
    assert "not allowed" in run.err
    assert (device.supervisor.boot_count, (device.drive / "cards.bin").read_bytes()) == (1, original)


def test_an_immediate_press_is_not_consent_and_requests_are_rate_limited(device):
    start_game(device)
    send_usb_request(device, "device.drive")
    device.press(B)
    device.wait(2000)
    assert is_asking_consent(device)
    device.press(Y)
    assert send_usb_request(device, "device.drive")[0] is False
    assert not is_asking_consent(device)


def test_an_event_game_needs_a_registered_badge_until_it_is_pulled(device):
    game_number = device.shell.store.journal.begin_game(b"{}", is_protected=True)
    badge = device.badge()
    device.shell.get_badge_name = lambda tap: "Referee" * (tap.uid == badge.uid)
    send_usb_request(device, "device.drive")
    device.wait(2000)
    device.press(B)
    device.wait(61_000)
    send_usb_request(device, "device.drive")
    device.tap(device.badge())
    device.wait(2000)
    assert not device.drive_visible
    device.shell.store.journal.mark_pulled(game_number)
    assert not send_usb_request(device, "device.hello")[1]["needs_badge"]
    device.tap(badge)
    device.wait(3000)
    assert device.drive_visible


def test_port_sim_requires_a_running_simulator(proctor):
    assert "not running" in proctor("flash", "--port", "sim").err


def test_a_press_does_not_restart_the_device_during_the_copy(device):
    send_usb_request(device, "device.drive")
    device.wait(3000)
    send_usb_request(device, "device.drive")
    device.press(B)
    device.wait(3000)
    assert device.drive_visible
    device.wait(120_000)  # the timeout for a disconnected host
    device.press(B)
    device.wait(3000)
    assert not device.drive_visible


def test_a_file_corrupted_since_power_on_is_repaired(proctor, device):
    (device.drive / "lib/bisect.py").write_text("")
    with attach_device(device) as port:
        assert "1 written" in proctor("flash", "--port", port, "--drive", device.drive).out


def test_a_board_with_an_unresponsive_link_is_flashed_through_its_drive(proctor, drive, monkeypatch):
    port = SimpleNamespace(device="loop://", serial_number="00112233aabbccdd")
    monkeypatch.setattr("adafruit_board_toolkit.circuitpython_serial.data_comports", lambda: [port])
    monkeypatch.setattr("psutil.disk_partitions", lambda: [SimpleNamespace(mountpoint=drive)])
    monkeypatch.setattr("proctor_host.usb.connection.REPLY_TIMEOUT_SECONDS", 0.1)
    run = proctor("flash")
    assert run.status == 0
    assert "switch the device off and on" in run.out
