"""Seeded sequences of journal steps, in the format of model.py."""

import random

from proctor.engine.model.rulesets import RULESET_NAMES
from proctor_dev.generators import games
from proctor_host.cards import load_library
from proctor_host.records.random_games import RandomGame
from proctor_host.simulator import Device


def generate_payloads(rng, count):
    sizes = [rng.choice([30, 110, 110, 140, 200]) if rng.random() < 0.97 else rng.randrange(2000) for _ in range(count)]
    return [rng.randbytes(size // 2 + 1).hex() for size in sizes]


def generate_steps(seed, game_count, max_entry_count):
    """Return synthetic games, interleaved with every other kind of step."""
    rng = random.Random(seed)
    steps = []
    for game_number in range(1, game_count + 1):
        header, *entries = generate_payloads(rng, rng.randrange(2, max_entry_count))
        steps.append(["begin_game", header, rng.random() < 0.5])
        for entry in entries:
            steps.append(["append_entry", entry])
            if rng.random() < 0.04:
                steps.append(["flush_nvm"])
            if rng.random() < 0.04:
                steps.append(choose_other_step(rng, game_number))
        steps.append(["mark_pulled", game_number])
    return steps


def choose_other_step(rng, game_number):
    return rng.choice(
        [
            ["save_setting", "mute", rng.random() < 0.5],
            ["save_setting", "crash", {"trace": rng.randbytes(400).hex()}],
            ["add_note", rng.randbytes(rng.randrange(1, 300)).hex()],
            ["add_note", rng.randbytes(20).hex()],
            ["clear_notes"],
            ["mark_pulled", game_number],
        ]
    )


def record_firmware_steps(seed, game_count):
    """Return the steps that the firmware takes for random games. Every third game is left unfinished."""
    library = load_library()
    device = Device(library, pixels=False)
    device.power_on()
    journal, steps = device.shell.store.journal, []

    def record_calls(method, create_steps):
        def record_and_call(*arguments):
            steps.extend(create_steps(*arguments))
            return method(*arguments)

        return record_and_call

    journal.begin_game = record_calls(
        journal.begin_game, lambda header, protected: [["begin_game", header.decode(), protected]]
    )
    journal.append_entries = record_calls(
        journal.append_entries, lambda payloads: [["append_entry", payload.decode()] for payload in payloads]
    )
    journal.flush_nvm = record_calls(journal.flush_nvm, lambda: [["flush_nvm"]])
    for game_seed in range(seed, seed + game_count):
        game = RandomGame(library, RULESET_NAMES[game_seed % len(RULESET_NAMES)], game_seed)
        games.play_game(device, game.play_game(99 if game_seed % 3 else 5))
        games.leave_game(device)
    return steps
