"""Reads and checks worked records. Their expected results are model-labelled.

`== NAME` starts a record. `# refused` marks the line that must be refused, `# expect P1.deck = 29` checks the report,
`# power P1:N-002 = 5/3` checks a Ninja's power, and `# asks WORDS` checks the prompt that the last line opens.
"""

import re
from pathlib import Path

from proctor.engine.actions import RESOLVE, Action
from proctor.engine.effects.characteristics import get_power
from proctor.engine.game import Game
from proctor.engine.model.rulesets import Rules
from proctor.engine.model.zones import require_in_play
from proctor.engine.notation import parse_card_ref
from proctor_host.records.notation import parse_record
from proctor_host.records.replay import replay_record, report_replay

ENGINE_TESTS = Path(__file__).parents[1] / "firmware" / "engine"


def load_cases(directory):
    return dict(
        case.split("\n", 1)
        for path in sorted(directory.glob("*.cases"))
        for case in re.split(r"^== ", path.read_text(), flags=re.MULTILINE)[1:]
    )


RULE_CASES = load_cases(ENGINE_TESTS / "cases")
CARD_CASES = load_cases(ENGINE_TESTS / "card_cases")


def expand_lines(text):
    """Convert a record that is written on one line, with " / " between its lines."""
    return text.replace(" / ", "\n")


def play_lines(text, cards):
    """Apply each line exactly as written, as the device does. Return the game and the result of the last action."""
    record = parse_record(expand_lines(text))
    game = Game(Rules(record.rules), cards)
    results = [game.apply_action(line.action) for line in record.lines]
    return game, results[-1]


def list_mismatches(text, cards):
    """Replay a worked record, and describe each way in which the result differs from its comments."""
    record, prompt_texts = parse_record(text), []
    watches_prompts = "# asks" in text
    replay = replay_record(
        record, cards, lambda _, __, game: watches_prompts and prompt_texts.append(get_next_prompt_text(game))
    )
    report = report_replay(replay)
    expected_line = next((number for number, line in enumerate(text.splitlines(), 1) if "# refused" in line), None)
    if (report["refused"] or {}).get("line") != expected_line:
        return [f"refused {report['refused']}, expected line {expected_line}"]
    mismatches = []
    for path, expected in re.findall(r"^# expect (\S+) =(.*)$", text, re.MULTILINE):
        player, _, field = path.rpartition(".")
        value = (report["players"][player] if player else report)[field]
        if (sorted(value) if isinstance(value, list) else [str(value)]) != sorted(expected.split()):
            mismatches.append(f"{path} is {value}, expected{expected}")
    for word, expected in re.findall(r"^# power (\S+) = (.*)$", text, re.MULTILINE):
        actual = "{}/{}".format(*get_power(replay.game, require_in_play(replay.game, 0, parse_card_ref(word))))
        if actual != expected:
            mismatches.append(f"{word} is {actual}, expected {expected}")
    for expected in re.findall(r"^# asks (.*)$", text, re.MULTILINE):
        if expected not in prompt_texts[-1] or replay.game.prompt:
            mismatches.append(f"the prompt is {prompt_texts[-1]!r}, expected {expected!r}")
    return mismatches


def get_next_prompt_text(game):
    changes = game.apply_action(Action(RESOLVE)).changes if game.chain else []
    text = game.prompt.text if game.prompt else ""
    game.revert_changes(changes)
    return text
