import pytest

from proctor_host.decks import read_deck
from tests.support.card_factories import load_cards, make_jutsu, make_mission, make_ninja


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    cards = [
        make_ninja(),
        make_ninja(id="N-901", name="Reed Walker (Childhood)"),
        make_ninja(id="N-902", name="Reed & Rush", traits="Squad"),
        make_ninja(id="N-903", name="Rush & Sedge", traits="Platoon"),
        make_ninja(id="N-904", name="Hérōn"),
        make_ninja(id="nus020", name="Moss, Fern, & Lichen"),
        make_jutsu(id="J-900", name="Forbidden Ink"),
        make_jutsu(id="J-901", name="Twin"),
        make_mission(id="M-900", name="Patrol 7"),
        make_mission(id="M-901", name="Twin"),
        make_ninja(id="N-C001", name="Marsh Scout"),
        make_ninja(id="PR-026B", name="Marsh Warden"),
        make_jutsu(id="PR-026", name="Copy Paper"),
        make_jutsu(id="J-902", name="Mud Ball: C2 Heron"),
    ]
    return load_cards(tmp_path_factory.mktemp("cards"), cards)


@pytest.fixture(scope="session")
def parse_list(tmp_path_factory, library):
    """A function that writes `text` to a file and parses it with `parser`."""
    directory = tmp_path_factory.mktemp("lists")

    def parse_list(text, parser=read_deck, encoding="utf-8"):
        (directory / "list").write_bytes(text.encode(encoding))
        return parser(directory / "list", library)

    return parse_list
