"""The firmware on MicroPython, in a capped heap. A replay fails at the first screen that differs from CPython's."""

import json
import random
import subprocess

import pytest

from proctor.engine.model.rulesets import RULESET_NAMES
from proctor.io.events import A, B, X, Y
from proctor_dev.generators import games
from proctor_dev.micropython.recorder import MAX_CALL_DEPTH, RecordingDevice
from proctor_dev.micropython.runner import ReplayError, find_micropython, replay_session
from proctor_host.cards import load_library
from proctor_host.records.random_games import RandomGame

pytestmark = pytest.mark.micropython

CASUAL_HEAP_KIB = 640  # a regression limit: the firmware exceeds HEAP_TARGET_KIB (see docs/speed.md)


@pytest.fixture(scope="module")
def library():
    return load_library()


@pytest.fixture(scope="module")
def full_library(tmp_path_factory):
    return games.build_full_library(tmp_path_factory.mktemp("cards"))


def read_games(journal):
    return [
        [json.loads(payload) for _, payload in journal.iterate_entries(game.number)] for game in journal.list_games()
    ]


def start_recording_device(library, track_call_depth=False):
    device = RecordingDevice(library)
    device.track_call_depth = track_call_depth
    device.power_on()
    return device


def generate_game(library, seed):
    return RandomGame(
        library, RULESET_NAMES[seed % len(RULESET_NAMES)], seed, games.generate_decks(library, seed)
    ).play_game(40)


@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_complete_games_match_cpython(library, rules):
    device = start_recording_device(library)
    for seed in range(3):
        random_game = RandomGame(library, rules, seed).play_game()
        games.play_game(device, random_game)
        assert device.shell.session.game.winner == random_game.game.winner
        games.leave_game(device)
    result = replay_session(device, CASUAL_HEAP_KIB)
    assert result.screen_count > 200
    assert read_games(result.journal) == read_games(device.shell.store.journal)


def test_resume_and_undo_match_cpython(library):
    device = start_recording_device(library)
    games.play_game(device, RandomGame(library, "standard", 5, attack_probability=0.3).play_game(12))
    device.power_off()
    device.power_on()
    for _ in range(20):
        device.press(A)
    assert read_games(replay_session(device, CASUAL_HEAP_KIB).journal) == read_games(device.shell.store.journal)


@pytest.mark.parametrize("seed", range(3))
def test_random_inputs_match_cpython(library, seed):
    rng = random.Random(seed)
    device = start_recording_device(library)
    games.play_game(device, RandomGame(library, "standard", seed).play_game(6))
    tags = [*map(device.sticker, rng.sample(sorted(library.definitions), 20)), device.blank(), device.badge()]
    for _ in range(300):
        if rng.random() < 0.15:
            device.tap(rng.choice(tags))
        else:
            device.press(rng.choice((A, B, B, B, X, X, Y, Y)))
        device.wait(100)
    assert read_games(replay_session(device, CASUAL_HEAP_KIB).journal) == read_games(device.shell.store.journal)


def test_every_flashed_module_compiles(library):
    device = RecordingDevice(library)
    module_paths = [str(path) for path in device.drive.rglob("*.py")]
    script = "import sys\nfor path in sys.argv[1:]: compile(open(path).read(), path, 'exec'); print(path)"
    process = subprocess.run([find_micropython(), "-c", script, *module_paths], capture_output=True, text=True)
    assert (process.stdout.splitlines(), process.stderr) == (module_paths, "")


def test_an_insufficient_heap_fails_the_replay(library):
    with pytest.raises(ReplayError, match="MemoryError"):
        replay_session(start_recording_device(library), 200)


def test_a_different_screen_fails_the_replay(library):
    device = start_recording_device(library)
    for path in device.initial_drive.glob("lib/proctor/ui/**/*.py"):
        path.write_text(path.read_text().replace("New game", "Old game"))
    del device.traces[0]  # boot.py would reject the modified files
    with pytest.raises(ReplayError, match="screen 1 differs"):
        replay_session(device, CASUAL_HEAP_KIB)


@pytest.mark.faults
def test_heap_use_is_constant_over_100_games_including_a_200_turn_game(full_library):
    device = start_recording_device(full_library)
    long_game = games.generate_unfinished_game(full_library, 0, 200)
    assert long_game.game.turn > 200
    reference_game = generate_game(full_library, 100)
    for index in range(100):
        games.play_game(device, long_game if index == 5 else generate_game(full_library, index))
        games.leave_game(device)
        if index % 10 == 9:  # each sample follows the same game, because the last game stays in the heap
            games.play_game(device, reference_game)
            games.leave_game(device)
            device.request_heap_sample()
    device.wait(10)
    result = replay_session(device)
    assert len(result.heap_samples) == 10
    assert max(result.heap_samples) - result.heap_samples[0] < 4096
    assert read_games(result.journal) == read_games(device.shell.store.journal)
    assert len(result.journal.list_games()) >= 50


@pytest.mark.faults
def test_call_depth_is_within_the_board_limit(full_library):
    device = start_recording_device(full_library, track_call_depth=True)
    for seed in range(9):
        games.play_game(device, generate_game(full_library, seed))
        games.leave_game(device)
    assert 15 < len(device.deepest_call_stack) <= MAX_CALL_DEPTH, "\n".join(device.deepest_call_stack)
