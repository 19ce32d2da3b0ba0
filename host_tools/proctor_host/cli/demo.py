"""`proctor demo`."""

from io import BytesIO
from pathlib import Path
from typing import Annotated

import typer

from proctor.engine.model.entities import SEATS
from proctor.text.actions import describe_action

from ..files import validate_output, write_output
from ..records.notation import parse_record
from ..records.random_games import RandomGame
from ..records.replay import replay_record, report_replay
from ..simulator import Device
from ..simulator.driver import RecordPlayer
from .cards import open_library
from .options import CardFiles, JsonFlag, RuleSet, RulesOption, print_json

app = typer.Typer(add_completion=False)

_RECORD_NAME = "demo.game"


@app.command("demo")
def play_demo(
    rules: RulesOption = RuleSet.basic,
    seed: Annotated[int, typer.Option(help="The random seed, which determines the game.")] = 1,
    output_directory: Annotated[
        Path, typer.Option("--out", metavar="DIR", help="The directory for the screenshots and the record.")
    ] = Path("proctor-demo"),
    cards: CardFiles = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a whole game with the starter decks on the simulated device, and save its screens."""
    library = open_library(cards)
    random_game = RandomGame(library, rules, seed).play_game()
    record_text = random_game.format_record()
    stale_paths = list(output_directory.glob("screen-[0-9][0-9][0-9].png"))
    for stale_path in stale_paths:
        validate_output(stale_path)
    write_output(output_directory / _RECORD_NAME, record_text.encode())
    for stale_path in stale_paths:
        stale_path.unlink()

    device = Device(library)
    device.power_on()
    player = RecordPlayer(device, library, rules)
    screenshot_paths = [_save_screenshot(device, output_directory, 0)]
    turn = 0
    for action in random_game.actions:
        changes = player.play_action(action)
        screenshot_paths.append(_save_screenshot(device, output_directory, len(screenshot_paths)))
        game = player.model
        if not as_json:
            print("  " + describe_action(game, action, changes))
            if game.turn != turn:
                turn = game.turn
                print(f"Turn {turn}, {SEATS[game.active_seat]}.  {device.screen.title.split(maxsplit=2)[-1]}")
    player.finish_record()

    if as_json:
        report = report_replay(replay_record(parse_record(record_text), library))
        counts = {"taps": device.taps, "presses": device.presses, "turns": player.game.turn}
        print_json({**report, **counts, "screens": list(map(str, screenshot_paths))})
    else:
        print(f"\n{device.screen.prompt} {device.taps} taps and {device.presses} presses in {turn} turns.")
        print(f"{len(screenshot_paths)} screens and the record, {_RECORD_NAME}, are in {output_directory}")


def _save_screenshot(device: Device, output_directory: Path, index: int) -> Path:
    path, png = output_directory / f"screen-{index:03}.png", BytesIO()
    device.image().save(png, "PNG", compress_level=1)
    write_output(path, png.getvalue())
    return path
