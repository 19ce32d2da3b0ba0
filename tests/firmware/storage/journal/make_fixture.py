"""Writes the fixture of the journal's current format: python -m tests.firmware.storage.journal.make_fixture

Once a format has been released its fixture stays as it is. A new version gets files of its own.
"""

import gzip
import json

from proctor.io.events import A
from proctor.storage.game_session import GameSession
from proctor.storage.journal.frame_log import BLOCK_SIZE, VERSION
from proctor_dev.generators import games
from proctor_host import journal_image
from proctor_host.cards import load_library
from proctor_host.records.random_games import RandomGame
from proctor_host.records.replay import report_position
from proctor_host.simulator import Device
from tests.firmware.storage.journal.helpers import FIXTURES


def main():
    image_path = FIXTURES / f"journal-v{VERSION}.bin.gz"
    if image_path.exists():
        raise SystemExit(f"{image_path} exists and must not be regenerated")
    library = load_library()
    device = Device(library, pixels=False)
    device.power_on()
    device.shell.store.journal.add_note(b"a note")
    for rules in ("basic", "classic"):
        games.play_game(device, RandomGame(library, rules, 1).play_game())
        games.leave_game(device)
    games.play_game(device, RandomGame(library, "standard", 1, attack_probability=0.4).play_game(10))
    device.press(A)

    image, nvm = (device.drive / journal_image.FILE_NAME).read_bytes(), device.flash.nvm[0:BLOCK_SIZE]
    journal = journal_image.open_image(image, nvm)
    positions = [report_position(GameSession(journal, library, game.number).game) for game in journal.list_games()]
    image_path.write_bytes(gzip.compress(image + nvm, mtime=0))
    (FIXTURES / f"journal-v{VERSION}.json").write_text("[\n" + ",\n".join(map(json.dumps, positions)) + "\n]\n")


if __name__ == "__main__":
    main()
