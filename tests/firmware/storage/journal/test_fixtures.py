"""Files that earlier releases saved. A failure here means that an update would lose users' data."""

import gzip
import json

import pytest

from proctor.io.events import A
from proctor.storage import manifest
from proctor.storage.game_session import GameSession
from proctor_host import journal_image
from proctor_host.cards import load_library
from proctor_host.records.replay import report_position
from proctor_host.simulator import Device
from proctor_host.simulator.flash import BLOCK_SIZE
from tests.firmware.storage.journal.helpers import FIXTURES


@pytest.fixture(scope="module")
def version_1_journal():
    data = gzip.decompress((FIXTURES / "journal-v1.bin.gz").read_bytes())
    return data[:-BLOCK_SIZE], data[-BLOCK_SIZE:], json.loads((FIXTURES / "journal-v1.json").read_text())


def test_a_version_1_journal_opens_without_a_card_database(version_1_journal):
    image, nvm, positions = version_1_journal
    journal = journal_image.open_image(image, nvm)
    assert [report_position(GameSession(journal, {}, game.number).game) for game in journal.list_games()] == positions
    assert (journal.get_setting("rules"), list(journal.iterate_notes()), journal.corruption_message) == (
        "standard",
        [b"a note"],
        "",
    )


def test_a_version_1_game_resumes_unchanged_after_its_cards_change(version_1_journal, tmp_path):
    image, nvm, positions = version_1_journal
    ninja = next(card for card in positions[-1]["players"]["P1"]["village"] if card.startswith("N"))
    errata = tmp_path / "errata.csv"
    errata.write_text(
        "id,name,type,symbols,entrance,hand_cost,combat,support,injured_combat,injured_support\n"
        f"{ninja},Changed,Ninja,Fire,0,0,9,9,9,9\n"
    )
    device = Device(load_library([errata]), pixels=False)
    (device.drive / journal_image.FILE_NAME).write_bytes(image)
    device.flash.nvm[0:BLOCK_SIZE] = nvm
    device.power_on()
    game = device.shell.session.game
    assert report_position(game) == positions[-1]
    assert device.shell.store.cards.get(ninja).name == "Changed" != game.cards[ninja].name
    while game.turn > 1:
        device.press(A)
    assert report_position(game) != positions[-1]


def test_a_version_1_manifest_is_verified(tmp_path):
    (tmp_path / "installed.txt").write_bytes(b"proctor 1 1\ne8b7be43 1 0 code.py\n")
    (tmp_path / "code.py").write_bytes(b"a")
    assert manifest.find_corrupt_file(f"{tmp_path}/") == ""
    (tmp_path / "code.py").write_bytes(b"b")
    assert manifest.find_corrupt_file(f"{tmp_path}/") == "code.py"


def test_commit_markers_keep_their_stored_format():
    """nvm of journal 1 has the frame `rules="classic"` at its start, zeroed here, and the frame's marker at its end."""
    nvm = bytes(22).ljust(BLOCK_SIZE - 4, b"\xff") + bytes.fromhex("06729e7a")
    assert (
        "Steps lost" in journal_image.open_image(journal_image.create_blank_image(identity=1), nvm).corruption_message
    )
