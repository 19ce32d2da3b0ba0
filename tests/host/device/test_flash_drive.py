"""`proctor flash` on a drive, with no serial link."""

import ast
import itertools
import random
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from proctor.io.events import A
from proctor.storage import manifest
from proctor_host import journal_image
from proctor_host.cards import load_library
from proctor_host.device import flashing, installer
from proctor_host.device.bundle import build_bundle
from proctor_host.simulator import Device
from proctor_host.usb.ports import get_data_directory
from tests.support.usb_helpers import (
    BOOT_OUT,
    SimulatedPowerCut,
    count_installed_cards,
    get_screen_text,
    read_files,
    write_card_file,
)


def boot_device(drive):
    device = Device(drive=drive, pixels=False)
    device.power_on()
    return device


def test_a_new_board_starts_after_one_flash_and_a_second_changes_nothing(proctor, drive):
    assert proctor("flash", "--drive", drive).status == 0
    original = {path: path.stat().st_mtime_ns for path in drive.rglob("*")}
    second_result = proctor("flash", "--drive", drive, "--json").json["devices"][0]
    assert (second_result["written"], second_result["removed"]) == (0, 0)
    assert original == {path: path.stat().st_mtime_ns for path in drive.rglob("*")}
    assert not boot_device(drive).drive_visible


@pytest.mark.parametrize(
    ("boot_out", "expected_message"),
    [
        (None, "not a CIRCUITPY drive"),
        ("my notes", "not a CIRCUITPY drive"),
        ("Adafruit CircuitPython 8.2.0 on 2023-07-05", "too old"),
    ],
)
def test_an_unsupported_directory_is_rejected_unchanged(proctor, tmp_path, boot_out, expected_message):
    if boot_out:
        (tmp_path / "boot_out.txt").write_text(boot_out)
    original = read_files(tmp_path)
    run = proctor("flash", "--drive", tmp_path)
    assert (run.status, read_files(tmp_path)) == (2, original)
    assert expected_message in run.err


def test_every_mounted_board_is_flashed_but_not_a_keyboard(proctor, drive, tmp_path, monkeypatch):
    second, keyboard = shutil.copytree(drive, tmp_path / "E"), shutil.copytree(drive, tmp_path / "KEYS")
    (second / "boot_out.txt").write_text(BOOT_OUT.replace("00112233", "FFEEDDCC"))
    (keyboard / "boot_out.txt").write_text(BOOT_OUT.replace("raspberry_pi_pico2", "adafruit_macropad_rp2040"))
    mounts = [SimpleNamespace(mountpoint=str(path)) for path in (tmp_path, drive, second, keyboard, tmp_path / "gone")]
    monkeypatch.setattr("psutil.disk_partitions", lambda: mounts)
    run = proctor("flash")
    assert run.status == 0
    assert [(path / "cards.bin").exists() for path in (drive, second, keyboard, tmp_path)] == [True, True, False, False]
    assert f"Skipped {keyboard}" in run.err


def test_the_error_for_no_device_gives_advice(proctor):
    run = proctor("flash")
    assert run.status == 2
    assert "no device found" in run.err


def test_a_full_drive_is_rejected_unchanged(proctor, drive, tmp_path):
    (drive / "photo.jpg").write_bytes(bytes(1_600_000))
    original = read_files(drive)
    run = proctor("flash", "--drive", drive)
    assert (run.status, read_files(drive)) == (2, original)
    assert "won't fit" in run.err


def test_an_oversized_database_is_rejected_before_any_change(proctor, drive, tmp_path):
    rng = random.Random(1)
    cards = write_card_file(tmp_path, 3000, lambda _: " ".join(rng.randbytes(8).hex() for _ in range(55)))
    original = read_files(drive)
    run = proctor("flash", "--drive", drive, "--cards", cards)
    assert (run.status, read_files(drive)) == (2, original)
    assert "Load fewer cards" in run.err


def test_only_stale_managed_files_are_removed_and_a_replaced_user_file_is_backed_up(proctor, drive):
    installer.install_bundle(drive, {"lib/adafruit_old/driver.py": b"old"})
    for path in ("lib/proctor/retired.py", "lib/adafruit_ticks.mpy", "lib/mine.py", "notes.txt"):
        (drive / path).parent.mkdir(exist_ok=True)
        (drive / path).write_text("x")
    assert proctor("flash", "--drive", drive).status == 0
    remaining_paths = read_files(drive).keys() - build_bundle(load_library(None)).keys()
    assert remaining_paths == {"boot_out.txt", "games.bin", "installed.txt", "lib/mine.py", "notes.txt"}
    assert not (drive / "lib/adafruit_old").exists()
    assert [path.read_text() for path in get_data_directory().rglob("code.py")] == ['print("Hello World!")\n']


def test_a_modified_manifest_cannot_delete_the_journal_or_outside_files(proctor, drive):
    proctor("flash", "--drive", drive)
    outside = drive.parent / "outside.txt"
    outside.write_text("mine")
    games = (drive / "games.bin").read_bytes()
    entries = [(0, 4, kept, path) for kept in (0, 1) for path in ("../outside.txt", str(outside), "games.bin")]
    (drive / manifest.FILE_NAME).write_bytes(manifest.encode_manifest(entries))
    assert proctor("flash", "--drive", drive).status == 0
    assert (outside.read_text(), (drive / "games.bin").read_bytes()) == ("mine", games)


def test_persistent_files_survive_an_update(proctor, drive, tmp_path):
    built_in_count = len(list(load_library(None)))
    proctor("flash", "--drive", drive, "--cards", write_card_file(tmp_path, 5))
    flashing.flash_devices(None, {"extra.json": b"{}"}, drive=drive)
    assert "Kept its own card database" in proctor("flash", "--drive", drive).out
    assert (count_installed_cards(drive), (drive / "extra.json").read_bytes()) == (built_in_count + 5, b"{}")
    proctor("flash", "--drive", drive, "--builtin-cards")
    flashing.flash_devices(None, {"extra.json": None}, drive=drive)
    assert (count_installed_cards(drive), (drive / "extra.json").exists()) == (built_in_count, False)


def test_a_corrupt_persistent_database_is_reported(proctor, drive, tmp_path):
    proctor("flash", "--drive", drive, "--cards", write_card_file(tmp_path, 5))
    (drive / "cards.bin").write_bytes(b"cut")
    assert "cards.bin was damaged" in proctor("flash", "--drive", drive).out
    assert manifest.find_corrupt_file(f"{drive}/") == ""


def test_a_copy_that_fails_verification_is_an_error(proctor, drive, monkeypatch):
    write = Path.write_bytes
    monkeypatch.setattr(Path, "write_bytes", lambda path, data: write(path, data.replace(b"PRCD", b"PRCE")))
    run = proctor("flash", "--drive", drive)
    assert run.status == 2
    assert "did not copy correctly" in run.err


@pytest.mark.parametrize("path", ["lib/proctor/engine/game.py", "cards.bin", "lib/bisect.py", manifest.FILE_NAME])
def test_the_device_detects_one_changed_byte(proctor, drive, path):
    proctor("flash", "--drive", drive)
    data = bytearray((drive / path).read_bytes())
    data[40] ^= 1
    (drive / path).write_bytes(data)
    device = boot_device(drive)
    assert device.drive_visible
    assert "Flash again" in get_screen_text(device)
    assert proctor("flash", "--drive", drive, "--json").json["devices"][0]["written"] == 1
    device.press(A)
    device.wait(3000)
    assert not device.drive_visible


def schedule_power_cut(patch, step):
    """Interrupt the flash at file operation number `step`. An interrupted write leaves half of its data."""
    step_counter = itertools.count()
    for name in ("write_bytes", "replace", "unlink"):

        def interrupt_operation(path, *arguments, name=name, original_method=getattr(Path, name), **options):  # noqa: B008
            if next(step_counter) == step:
                if name == "write_bytes":
                    original_method(path, arguments[0][: len(arguments[0]) // 2])
                raise SimulatedPowerCut
            return original_method(path, *arguments, **options)

        patch.setattr(Path, name, interrupt_operation)


def test_after_a_cut_at_any_step_the_device_runs_or_requests_a_flash(drive, tmp_path):
    new_files = build_bundle(load_library(None))
    changed_paths = (
        "lib/proctor/app/main_loop.py",
        "lib/proctor/drivers/display.py",
        "lib/adafruit_ticks.py",
        "boot.py",
        "code.py",
    )
    old_files = (
        new_files | {path: new_files[path] + b"\n# old\n" for path in changed_paths} | {"lib/proctor/retired.py": b""}
    )
    installer.install_bundle(
        drive, old_files, {"cards.bin": load_library([write_card_file(tmp_path, 900)]).build_card_file()}
    )
    device = boot_device(drive)
    device.shell.store.journal.save_setting("rules", "classic")
    device.shell.store.journal.flush_nvm()
    device.power_off()
    games = (drive / "games.bin").read_bytes()

    visibility_states = set()
    for step in itertools.count():
        copy = shutil.copytree(drive, tmp_path / "copy")
        with pytest.MonkeyPatch.context() as patch:
            schedule_power_cut(patch, step)
            try:
                installer.install_bundle(copy, new_files, {"cards.bin": None})
                break
            except SimulatedPowerCut:
                pass
        device = boot_device(copy)
        visibility_states.add(device.drive_visible)
        assert (
            "Flash again" in get_screen_text(device)
            if device.drive_visible
            else device.shell.store.journal.get_setting("rules")
        )
        device.power_off()
        installer.install_bundle(copy, new_files, {"cards.bin": None})
        repaired = read_files(copy)
        assert {path: repaired[path] for path in new_files} == new_files
        assert repaired.keys() - new_files.keys() - {".nvm"} == {"boot_out.txt", "games.bin", manifest.FILE_NAME}
        assert journal_image.open_image(repaired["games.bin"]).identity == journal_image.open_image(games).identity
        shutil.rmtree(copy)
    assert visibility_states == {True, False}


@pytest.mark.parametrize("step", [0, 1, 2, 3, 4, 40])
def test_an_interrupted_first_flash_is_repaired(proctor, drive, step):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SimulatedPowerCut):
        schedule_power_cut(patch, step)
        flashing.flash_devices(None, drive=drive)
    assert proctor("flash", "--drive", drive).status == 0
    assert not boot_device(drive).drive_visible


def test_an_unusable_journal_is_backed_up_and_replaced(proctor, drive):
    (drive / "games.bin").write_bytes(b"cut short")
    assert proctor("flash", "--drive", drive).status == 0
    assert [path.read_bytes() for path in get_data_directory().rglob("games.bin")] == [b"cut short"]
    assert journal_image.open_image((drive / "games.bin").read_bytes()).current_game_number == 0


def test_a_journal_of_a_newer_version_is_not_modified(proctor, drive):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("proctor.storage.journal.frame_log.VERSION", 99)
        (drive / "games.bin").write_bytes(journal_image.create_blank_image())
    original = read_files(drive)
    run = proctor("flash", "--drive", drive)
    assert (run.status, read_files(drive)) == (2, original)
    assert "newer Proctor" in run.err


def write_fake_compiler(directory, body):
    """Write a shell script that replaces mpy-cross, called as SOURCE -o TARGET."""
    path = directory / "mpy-cross"
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.mark.skipif(sys.platform == "win32", reason="the fake compiler is a shell script")
def test_compiled_and_source_modules_replace_each_other(proctor, drive, tmp_path):
    def list_suffixes():
        return {Path(path).suffix for path in read_files(drive / "lib")}

    proctor("flash", "--drive", drive)
    for body, expected_message in ('printf M > "$3"', "MicroPython's"), ("echo broken >&2; exit 1", "broken"):
        assert (
            expected_message
            in proctor("flash", "--drive", drive, "--mpy-cross", write_fake_compiler(tmp_path, body)).err
        )
        assert list_suffixes() == {".py"}
    assert (
        proctor("flash", "--drive", drive, "--mpy-cross", write_fake_compiler(tmp_path, 'printf C > "$3"')).status == 0
    )
    assert list_suffixes() == {".mpy"}
    assert (drive / "code.py").exists()
    proctor("flash", "--drive", drive)
    assert list_suffixes() == {".py"}


def test_the_bundle_has_exactly_the_imported_libraries():
    files = {path: data for path, data in build_bundle(load_library(None)).items() if path.endswith(".py")}
    imported = set()
    for node in itertools.chain.from_iterable(ast.walk(ast.parse(data)) for data in files.values()):
        if isinstance(node, ast.Import | ast.ImportFrom):
            imported |= {getattr(node, "module", None) or alias.name for alias in node.names}
    expected = {name for name in imported if name.startswith(("adafruit_", "bisect")) and "bus_device" not in name}
    expected |= {name.partition(".")[0] for name in expected}
    libraries = [path[4:-3] for path in files if path.startswith("lib/") and not path.startswith("lib/proctor/")]
    assert {path.removesuffix("/__init__").replace("/", ".") for path in libraries} == expected


def test_an_invalid_card_is_reported(proctor, drive, tmp_path):
    cards = write_card_file(tmp_path, 2)
    cards.write_text(cards.read_text() + "\nN-6000,Trainee X,Ninja,Fire,lots,0,1,0,0,0,")
    run = proctor("flash", "--drive", drive, "--cards", cards)
    assert run.status == 0
    assert "N-6000" in run.err
