"""Power cuts over real FatFs on modelled flash. cut_power.py makes the cuts and checks, on MicroPython."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import proctor
from proctor_dev.micropython import runner
from proctor_host import journal_image
from proctor_host.simulator import flash
from tests.firmware.storage.journal.helpers import SMALL_JOURNAL_SIZE
from tests.firmware.storage.journal.workload import generate_steps, record_firmware_steps

pytestmark = pytest.mark.faults


def run_power_cuts(
    directory, steps, seed=0, size=SMALL_JOURNAL_SIZE, preceding_size=1, repeat_count=1, first_cut_step=0, defect=""
):
    """Return cut_power.py's report. `preceding_size` shifts the journal's alignment to the erase blocks."""
    directory.mkdir(exist_ok=True)
    plan = {
        "steps": steps,
        "seed": seed,
        "preceding_size": preceding_size,
        "repeat_count": repeat_count,
        "first_cut_step": first_cut_step,
        "defect": defect,
    }
    (directory / "plan.json").write_text(json.dumps(plan))
    (directory / "games.bin").write_bytes(journal_image.create_blank_image(size, identity=seed))
    module_paths = [Path(proctor.__file__).parent.parent, Path(flash.__file__).parent]
    process = subprocess.run(
        [runner.find_micropython(), "-X", "heapsize=32M", Path(__file__).with_name("cut_power.py"), directory],
        env={**os.environ, "MICROPYPATH": ":".join(map(str, module_paths))},
        capture_output=True,
        text=True,
    )
    assert process.returncode == 0, process.stdout + process.stderr
    return json.loads(process.stdout)


def test_ten_thousand_cuts_lose_nothing(tmp_path):
    def run_seed(seed):
        # "rules" is saved once, so it survives only by being relocated on each wrap.
        steps = [["save_setting", "rules", "classic"], *generate_steps(seed, game_count=14, max_entry_count=110)]
        return run_power_cuts(tmp_path / str(seed), steps, seed, preceding_size=1 + 1024 * seed, repeat_count=2)

    with ThreadPoolExecutor(2) as pool:
        reports = list(pool.map(run_seed, range(4)))
    assert [(report["failure"], report["is_fragmented"]) for report in reports] == [("", False)] * 4
    assert min(report["wrap_count"] for report in reports) > 1
    assert sum(report["cut_count"] for report in reports) >= 10_000
    assert sum(report["recovery_cut_count"] for report in reports) >= 2_000
    operations = {operation for report in reports for operation in report["cuts_by_operation"]}
    assert operations == {
        "begin_game",
        "append_entry",
        "flush_nvm",
        "save_setting",
        "add_note",
        "clear_notes",
        "mark_pulled",
    }


@pytest.mark.parametrize("seed", range(2))
def test_real_games_survive_a_cut_at_every_write_and_erase(tmp_path, seed):
    report = run_power_cuts(tmp_path, record_firmware_steps(seed, game_count=7), seed, preceding_size=1 + 1024 * seed)
    assert (report["failure"], report["wrap_count"] > 1, report["cut_count"] > 2000) == ("", True, True)


def test_a_full_size_journal_survives_cuts_as_it_wraps(tmp_path):
    steps = [["begin_game", "header", False], *[["append_entry", "x" * 1000]] * 22] * 63
    report = run_power_cuts(tmp_path, steps, size=journal_image.SIZE, first_cut_step=23 * 60)
    assert (report["failure"], report["is_fragmented"]) == ("", False)
    assert (1 < report["wrap_count"] < 1.04, report["cut_count"] > 200) == (True, True)


@pytest.mark.parametrize(
    ("defect", "expected_failure"),
    [("no_ring_backup", "damaged"), ("file_flush", "the drive is damaged"), ("fragmented", "another file is damaged")],
)
def test_an_unsafe_design_fails_the_same_checks(tmp_path, defect, expected_failure):
    report = run_power_cuts(tmp_path, generate_steps(0, game_count=4, max_entry_count=110), defect=defect)
    assert expected_failure in report["failure"]
    assert report["is_fragmented"] == (defect == "fragmented")
