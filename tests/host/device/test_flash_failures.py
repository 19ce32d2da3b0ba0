"""`proctor flash` and `deck tag` with unsupported boards, renumbered ports and corrupt state files."""

import shutil
import struct
from types import SimpleNamespace

import pytest

from proctor.io.events import X
from proctor_host import journal_image
from proctor_host.device import flashing
from proctor_host.usb.ports import get_data_directory
from tests.support.usb_helpers import (
    BOOT_OUT,
    SimulatedPowerCut,
    attach_device,
    count_installed_cards,
    create_tapping_user,
    read_files,
    write_card_file,
)

TOOLKIT = "adafruit_board_toolkit.circuitpython_serial"


@pytest.mark.parametrize(
    ("version", "expected_status"),
    [("9.2.9", 2), ("10.0.0", 2), ("10.0.0-beta.3", 2), ("10.0.1", 0), ("10.1.0-rc.1", 0), ("11.0.0", 0)],
)
@pytest.mark.parametrize("is_named", [True, False])
def test_circuitpython_10_0_1_is_required(proctor, drive, monkeypatch, version, expected_status, is_named):
    (drive / "boot_out.txt").write_text(BOOT_OUT.replace("10.2.1", version))
    monkeypatch.setattr("psutil.disk_partitions", lambda: [SimpleNamespace(mountpoint=drive)])
    run = proctor("flash", *(["--drive", drive] if is_named else []))
    assert (run.status, (drive / "cards.bin").exists()) == (expected_status, not expected_status)
    assert ("10.0.1" in run.err) == bool(expected_status)


def test_a_named_port_is_followed_when_the_console_takes_its_name(proctor, device, tmp_path, monkeypatch):
    """With the drive visible, the named port is the console and the data port has the next name."""
    import serial
    from serial.urlhandler.protocol_socket import Serial as SocketSerial

    console_writes = []

    class SerialPort(SocketSerial):
        def __init__(self, name, **options):
            self.port_name, self.was_drive_visible = name, device.drive_visible
            super().__init__(url, **options)

        def write(self, data):
            if self.was_drive_visible != device.drive_visible:
                raise OSError("device disconnected")
            if self.port_name != list_data_ports()[0].device:
                console_writes.append(data)
                return len(data)
            return super().write(data)

    def list_data_ports():
        return [SimpleNamespace(device=f"usb-port-{int(device.drive_visible)}", serial_number=device.board.uid.hex())]

    def list_console_ports():
        return [SimpleNamespace(device="usb-port-0", serial_number=device.board.uid.hex())] * device.drive_visible

    monkeypatch.setattr(f"{TOOLKIT}.data_comports", list_data_ports)
    monkeypatch.setattr(f"{TOOLKIT}.repl_comports", list_console_ports)
    monkeypatch.setattr(serial, "serial_for_url", SerialPort)
    monkeypatch.setattr(flashing, "CONSENT_TIMEOUT_SECONDS", 3)
    monkeypatch.setattr("proctor_host.usb.connection.REPLY_TIMEOUT_SECONDS", 3)
    with attach_device(device) as url:
        run = proctor("flash", "--port", "usb-port-0", "--drive", device.drive, "--cards", write_card_file(tmp_path, 3))
    assert (run.status, console_writes) == (0, [])
    assert device.shell.store.cards.get("N-5001")


def interrupt_update(drive):
    (drive / "code.py").write_text("old")

    def raise_power_cut(*_):
        raise SimulatedPowerCut

    with pytest.MonkeyPatch.context() as patch, pytest.raises(SimulatedPowerCut):
        patch.setattr(flashing, "execute_plan", raise_power_cut)
        flashing.flash_devices(None, drive=drive)


def reformat_drive(drive):
    boot_out = (drive / "boot_out.txt").read_text().replace(FRAGMENTED_LINE, "")
    shutil.rmtree(drive)
    drive.mkdir()
    (drive / "boot_out.txt").write_text(boot_out)


@pytest.mark.parametrize("is_reformatted", [False, True])
@pytest.mark.parametrize("kept_size", [0, 5, 200])
def test_a_truncated_backup_does_not_block_flashing(proctor, drive, is_reformatted, kept_size):
    proctor("flash", "--drive", drive)
    interrupt_update(drive)
    (backup,) = get_data_directory().rglob("games-*")
    backup.write_bytes(backup.read_bytes()[:kept_size])
    if is_reformatted:
        reformat_drive(drive)
    run = proctor("flash", "--drive", drive)
    assert run.status == 0
    assert (backup.name in run.out, "put back" in run.out) == (is_reformatted, False)
    assert journal_image.open_image((drive / "games.bin").read_bytes()).current_game_number == 0


def test_the_journal_cards_and_event_are_restored_after_a_reformat(proctor, drive, tmp_path):
    proctor("flash", "--drive", drive, "--cards", write_card_file(tmp_path, 5))
    flashing.flash_devices(None, {"event.bin": b"event"}, drive=drive)
    expected_count, expected_journal = count_installed_cards(drive), (drive / "games.bin").read_bytes()
    for _ in range(2):
        interrupt_update(drive)
        reformat_drive(drive)
    assert "put back" in proctor("flash", "--drive", drive).out
    assert (drive / "games.bin").read_bytes() == expected_journal
    assert (count_installed_cards(drive), (drive / "event.bin").read_bytes()) == (expected_count, b"event")


@pytest.mark.parametrize("content", [b"", b'{"04', b"[1]", b'{"04": []}', b"\xff"])
def test_a_corrupt_tagging_state_file_is_named_and_restart_works(proctor, device, tmp_path, content):
    deck_list = tmp_path / "deck.txt"
    deck_list.write_text("2 N-001\n")
    with attach_device(device, create_tapping_user(device, [device.blank()], lambda: device.press(X))) as port:
        proctor("deck", "tag", deck_list, "--port", port)
    (state_file,) = get_data_directory().glob("tagging/*.json")
    state_file.write_bytes(content)
    with attach_device(device, create_tapping_user(device, [device.blank(), device.blank()])) as port:
        run = proctor("deck", "tag", deck_list, "--port", port)
        assert (run.status, str(state_file) in run.err, "--restart" in run.err) == (2, True, True)
        assert proctor("deck", "tag", deck_list, "--port", port, "--restart").status == 0


@pytest.mark.parametrize("content", ["", "[1]", "7"])
def test_a_corrupt_simulator_file_is_named(proctor, content):
    (get_data_directory() / "simulator.json").write_text(content)
    run = proctor("flash", "--port", "sim")
    assert (run.status, "simulator.json" in run.err) == (2, True)


FRAGMENTED_LINE = "Proctor: games.bin is fragmented\n"


def build_fat12_volume(clusters):
    """Return the reserved sector, FAT and root directory of a 3 MiB volume whose games.bin occupies `clusters`."""
    boot_sector = struct.pack("<3s8sHBHBHHBH", b"\xeb\xfe\x90", b"MSDOS5.0", 512, 2, 1, 1, 512, 6144, 0xF8, 10)
    table = sum(following << 12 * cluster for cluster, following in zip(clusters, [*clusters[1:], 0xFFF], strict=True))
    entry = b"GAMES   BIN\x20".ljust(26, b"\0") + struct.pack("<HI", clusters[0], 1024 * len(clusters))
    return boot_sector.ljust(510, b"\0") + b"\x55\xaa" + table.to_bytes(5120, "little") + entry.ljust(16384, b"\0")


@pytest.mark.parametrize(
    ("clusters", "is_fragmented"),
    [([*range(9, 1377)], False), ([*range(9, 1376), 1400], True), ([*range(2000, 3000), *range(9, 377)], True)],
)
def test_the_device_never_writes_to_a_fragmented_journal(device, capsys, clusters, is_fragmented):
    device.power_off()
    device.board.drive_image = build_fat12_volume(clusters)
    device.power_on()
    assert (device.drive_visible, device.shell is None) == (is_fragmented, is_fragmented)
    assert (FRAGMENTED_LINE in capsys.readouterr().out) == is_fragmented  # a board appends this to boot_out.txt


def test_a_fragmented_drive_is_refused_and_restored_after_it_is_erased(proctor, drive, tmp_path):
    proctor("flash", "--drive", drive, "--cards", write_card_file(tmp_path, 5))
    (drive / "notes.txt").write_text("mine")
    expected = read_files(drive)
    (drive / "boot_out.txt").write_text(BOOT_OUT + FRAGMENTED_LINE)
    run = proctor("flash", "--drive", drive)
    assert (run.status, "fragmented" in run.err, "erase_filesystem" in run.err) == (2, True, True)
    assert [path.read_text() for path in get_data_directory().rglob("notes.txt")] == ["mine"]
    reformat_drive(drive)
    assert proctor("flash", "--drive", drive).status == 0
    assert all((drive / name).read_bytes() == expected[name] for name in ("games.bin", "cards.bin"))


def test_an_update_is_refused_if_the_new_firmware_finds_fragmentation(proctor, device, tmp_path, monkeypatch):
    def append_boot_output():
        if device.supervisor.boot_count == 2:
            device.board.drive_image = build_fat12_volume([9, 11])
        elif device.supervisor.boot_count == 3:
            with (device.drive / "boot_out.txt").open("a") as file:
                file.write(FRAGMENTED_LINE)

    with attach_device(device, append_boot_output) as port:
        run = proctor("flash", "--port", port, "--drive", device.drive, "--cards", write_card_file(tmp_path, 3))
    assert (run.status, "fragmented" in run.err) == (2, True)
