"""Install Proctor as users do, into a new environment outside the checkout, and play a game with it."""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path

import pytest

pytestmark = pytest.mark.install

REPOSITORY_ROOT = Path(__file__).parents[2]
BOOT_OUT = (
    "Adafruit CircuitPython 10.2.1 on 2026-01-01; Waveshare RP2350-Plus with rp2350a\n"
    "Board ID:waveshare_rp2350_plus\nUID:E661410403000001\n"
)


def run_command(working_directory, *arguments):
    """Return the standard output. PYTHONPATH is removed, so that the checkout cannot supply a missing file."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(arguments, cwd=working_directory, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def build_wheel(output_directory):
    run_command(output_directory, sys.executable, "-m", "pip", "wheel", "--no-deps", REPOSITORY_ROOT)
    [wheel_path] = output_directory.glob("*.whl")
    return wheel_path


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_package_plays_replays_and_flashes(source, tmp_path):
    requirement = build_wheel(tmp_path) if source == "wheel" else f"git+{REPOSITORY_ROOT.as_uri()}"
    builder = venv.EnvBuilder()
    builder.create(tmp_path / "venv")
    context = builder.ensure_directories(tmp_path / "venv")
    pip_install = "-m", "pip", "--python", context.env_exe, "install", "--no-compile"
    run_command(tmp_path, sys.executable, *pip_install, requirement)
    executable = Path(context.bin_path, "proctor")

    played = json.loads(run_command(tmp_path, executable, "demo", "--json"))
    replayed = json.loads(run_command(tmp_path, executable, "replay", "proctor-demo/demo.game", "--json"))
    assert replayed["winner"] in ("P1", "P2")
    assert replayed.items() <= played.items()

    drive = tmp_path / "CIRCUITPY"
    drive.mkdir()
    (drive / "boot_out.txt").write_text(BOOT_OUT)
    run_command(tmp_path, executable, "flash", "--drive", drive)
    expected_files = ["boot.py", "code.py", "cards.bin", "games.bin", "lib/bisect.py", "lib/proctor/__init__.py"]
    assert [name for name in expected_files if not (drive / name).is_file()] == []
