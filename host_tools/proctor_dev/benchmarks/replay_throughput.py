"""Actions per second of CPU time in parsing and replaying game records."""

from time import process_time

from proctor.engine.model.rulesets import RULESET_NAMES
from proctor_host.cards import Library, load_library
from proctor_host.records.notation import parse_record
from proctor_host.records.random_games import RandomGame
from proctor_host.records.replay import replay_record

_GAME_COUNT = 90
_REPEAT_COUNT = 5


def measure_replay_throughput(seed: int) -> dict[str, float]:
    library = load_library()
    record_texts = [
        RandomGame(library, RULESET_NAMES[index % len(RULESET_NAMES)], seed + index).play_game().format_record()
        for index in range(_GAME_COUNT)
    ]
    return {"replay_actions_per_s": max(_measure_action_rate(record_texts, library) for _ in range(_REPEAT_COUNT))}


def _measure_action_rate(record_texts: list[str], library: Library) -> float:
    action_count, start_time = 0, process_time()
    for record_text in record_texts:
        replay = replay_record(parse_record(record_text), library)
        if replay.refused:
            raise RuntimeError(f"line {replay.refused.number} of a generated record was refused:\n{record_text}")
        action_count += len(replay.steps)
    return action_count / (process_time() - start_time)
