"""The number of presses and taps that players make in a game."""

from proctor.engine.model.rulesets import RULESET_NAMES
from proctor_dev.generators import games
from proctor_host.cards import load_library
from proctor_host.records.notation import parse_record
from proctor_host.records.random_games import RandomGame
from proctor_host.simulator import Device

_GAME_COUNT = 30


def measure_input_counts(seed: int) -> dict[str, float]:
    library = load_library()
    device = Device(library, pixels=False)
    device.power_on()
    press_count = turn_count = card_mention_count = 0
    for index in range(_GAME_COUNT):
        random_game = RandomGame(
            library, RULESET_NAMES[index * len(RULESET_NAMES) // _GAME_COUNT], seed + index
        ).play_game()
        initial_press_count = device.presses
        games.play_game(device, random_game)
        press_count += device.presses - initial_press_count
        turn_count += random_game.game.turn
        record_text = random_game.format_record()
        card_mention_count += sum(record_text.count(card_id) for card_id in parse_record(record_text).card_lines)
        games.leave_game(device)
    return {"presses_per_turn": press_count / turn_count, "taps_per_card": device.taps / card_mention_count}
