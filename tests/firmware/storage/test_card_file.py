import io
import struct
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor.storage import card_file
from proctor.storage.card_file import CardFile, CardFileError
from proctor_dev.generators.card_database import FULL_CARD_COUNT, generate_database, write_database
from proctor_host.cards import card_file_writer, load_library
from proctor_host.device import installer
from proctor_host.device.bundle import build_bundle
from tests.support.card_factories import load_cards, make_mission, make_ninja

FIXTURE = Path(__file__).parent / "fixtures" / "cards-v1.bin"


class SectorTrackingFile(io.BytesIO):
    """A file that records which of its 512-byte sectors are read."""

    def __init__(self, data):
        super().__init__(data)
        self.sectors = set()

    def read(self, size):
        self.sectors |= set(range(self.tell() // 512, (self.tell() + size - 1) // 512 + 1))
        return super().read(size)


def open_card_file(drive):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(card_file, "open", lambda *_: drive, raising=False)
        return CardFile("/cards.bin")


@pytest.fixture(scope="module")
def full_database(tmp_path_factory):
    library = load_library([write_database(tmp_path_factory.mktemp("full") / "cards.json")])
    return library, library.build_card_file()


def test_full_database_fits_the_drive(full_database):
    library, data = full_database
    assert (len(library.imported_ids), library.rejected_entries) == (FULL_CARD_COUNT, [])
    assert len(data) <= 1_100_000
    installer.require_drive_capacity(installer.compute_manifest([], build_bundle(library, None), {}))


def test_every_card_round_trips(full_database):
    library, data = full_database
    cards = open_card_file(SectorTrackingFile(data))
    assert cards.card_count == len(library)
    for index, definition in enumerate(library):
        assert (
            cards.get(definition.id).to_data() == cards.get_card_at(index).to_data() == library[definition.id].to_data()
        )
        assert (cards.get_text(definition.id), cards.find_index(definition.id)) == (
            library.get_text(definition.id),
            index,
        )


@pytest.mark.parametrize("card_id", ["", "A-001", "N-099", "N-00", "N-1", "ZZZ-999", "N-US001"])
def test_unknown_id_has_no_card_and_no_text(full_database, card_id):
    cards = open_card_file(SectorTrackingFile(full_database[1]))
    assert (cards.get(card_id), cards.get_text(card_id)) == (None, ("", ""))


def test_cards_are_sorted_by_number(full_database):
    cards = open_card_file(SectorTrackingFile(full_database[1]))
    assert cards.get_card_at(cards.find_index("N-999") + 1).id == "N-1000"
    assert [cards.get_card_at(cards.find_index(start)).id for start in ("A", "N-", "N-099")] == [
        "C-001",
        "N-001",
        "N-101",
    ]
    assert cards.find_index("Z") == cards.card_count


def test_lookup_reads_at_most_ten_sectors(full_database):
    drive = SectorTrackingFile(full_database[1])
    cards = open_card_file(drive)
    for card_id in list(full_database[0].definitions)[::37]:
        drive.sectors.clear()
        cards.get(card_id)
        assert len(drive.sectors) <= 10


def test_digest_identifies_the_content(tmp_path):
    digests = [
        open_card_file(SectorTrackingFile(load_cards(tmp_path, [make_ninja(combat=n)]).build_card_file())).digest
        for n in (1, 2, 1)
    ]
    assert digests[0] == digests[2] != digests[1]


def test_invented_databases_depend_only_on_the_seed():
    assert generate_database(30, 1) == generate_database(30, 1) != generate_database(30, 2)


def test_version_1_still_opens():
    cards = open_card_file(SectorTrackingFile(FIXTURE.read_bytes()))
    assert (cards.card_count, cards.get("N-900").name, cards.get("J-900").chakra_costs) == (3, "Reed Walker", ("N1",))
    assert cards.get_text("M-900")[0] == "Effect: Whistle."
    assert cards.get_manual_text("M-900") == ""


def test_version_2_still_opens():
    cards = open_card_file(SectorTrackingFile(FIXTURE.with_name("cards-v2.bin").read_bytes()))
    assert [cards.get_card_at(index).id for index in range(cards.card_count)] == [
        "M-900",
        "PR-026",
        "PR-026B",
        "PR-027",
    ]
    assert (cards.get("PR-026B").name, cards.get_manual_text("M-900")) == ("Reed Walker", "Effect: Whistle.")


def test_variant_is_found_when_the_preceding_block_is_full(tmp_path, monkeypatch):
    text = "Hum. " * 390
    monkeypatch.setattr(card_file_writer, "MAX_TEXT_BLOCK_BYTES", 2560)  # one card per block
    library = load_cards(tmp_path, [make_ninja(id=card_id, text=text) for card_id in ("PR-026", "PR-026B", "PR-027")])
    cards = open_card_file(SectorTrackingFile(library.build_card_file()))
    assert [cards.get(card_id).id for card_id in library.imported_ids] == list(library.imported_ids)


def test_partly_applied_card_stores_only_its_unapplied_clauses(tmp_path):
    text = "Permanent\nEffect: When this Mission is put in play, draw 1 card.\nEffect: Whistle."
    library = load_cards(tmp_path, [make_mission(text=text), make_mission(id="M-901")])
    cards = open_card_file(SectorTrackingFile(library.build_card_file()))
    assert cards.get_text("M-900")[0] == text
    assert [cards.get_manual_text(card_id) for card_id in ("M-900", "M-901", "M-018")] == ["Effect: Whistle.", "", ""]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, FIXTURE.stat().st_size - 1), st.integers(1, 255))
def test_corruption_and_truncation_are_detected(offset, bit_mask):
    data = bytearray(FIXTURE.read_bytes())
    data[offset] ^= bit_mask
    with pytest.raises(CardFileError, match="flash again"):
        open_card_file(SectorTrackingFile(data)).get_text("N-900")
    with pytest.raises(CardFileError, match="flash again"):
        open_card_file(SectorTrackingFile(FIXTURE.read_bytes()[:offset]))


def test_missing_file_and_unsupported_version_have_their_own_errors(tmp_path):
    with pytest.raises(CardFileError, match="missing"):
        CardFile(str(tmp_path / "cards.bin"))
    data = FIXTURE.read_bytes()
    header = data[:4] + b"\x03" + data[5:22]
    with pytest.raises(CardFileError, match="another version"):
        open_card_file(SectorTrackingFile(header + struct.pack("<I", zlib.crc32(header)) + data[26:]))
