"""The card library, decks and event that the scenes use, with normal or maximum-length names."""

import csv
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from proctor_host.cards import Library, load_library
from proctor_host.decks import load_starter_decks
from proctor_host.events.device_file import encode_device_file
from proctor_host.events.entries import Entries
from proctor_host.events.file import EventFile, add_entry
from proctor_host.simulator.driver import Stickers

SCENE_DIRECTORY = Path(__file__).with_name("scenes")
EVENT_RULES = "standard"
_SIDE_DECK = ["N-004", "N-005", "N-006", "N-012", "N-030"] * 2
_LONG_CARD_NAME_LENGTH = 60  # few printed names exceed 45 characters
_LONG_EVENT_NAME_LENGTH = 40
_NAME_PADDING = " of the Village Hidden Behind a Name That Goes On and On and On"


def list_scene_files() -> list[Path]:
    return sorted(SCENE_DIRECTORY.glob("*.txt"))


def _pad_name(name: str, length: int) -> str:
    return (name + _NAME_PADDING)[:length].strip()


def build_library(use_long_names: bool) -> Library:
    """Return the built-in cards, plus invented cards with the prompts that no built-in card has."""
    library = load_library([SCENE_DIRECTORY / "cards.csv"])
    if use_long_names:
        for card_id, facts in library.definitions.items():
            library.definitions[card_id] = facts._replace(name=_pad_name(facts.name, _LONG_CARD_NAME_LENGTH))
    return library


def build_event_decks() -> list[list[str]]:
    """Return each seat's card ids: the main deck, followed by the side deck."""
    return [deck.expand_main_deck() + _SIDE_DECK for deck in load_starter_decks(EVENT_RULES)]


def _write_deck_list(path: Path, deck: list[str]) -> None:
    zones = {"Main": Counter(deck[: -len(_SIDE_DECK)]), "Side": Counter(_SIDE_DECK)}
    rows = [(count, card_id, zone) for zone, counts in zones.items() for card_id, count in counts.items()]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([("Qty", "Card number", "Zone"), *rows])


def build_event_file(library: Library, stickers: Stickers, badge_uid: bytes, use_long_names: bool) -> bytes:
    """Return the content of event.bin for an event with two registered players and one referee."""

    def format_name(name: str) -> str:
        return _pad_name(name, _LONG_EVENT_NAME_LENGTH) if use_long_names else name

    with TemporaryDirectory() as work_directory:
        deck_paths = [Path(work_directory, f"{seat}.csv") for seat in (0, 1)]
        for path, deck in zip(deck_paths, build_event_decks(), strict=True):
            _write_deck_list(path, deck)
        settings = {"name": format_name("Club night"), "rules": EVENT_RULES, "games_per_match": 3, "round_minutes": 50}
        players = [(format_name(f"Player {seat + 1}"), path) for seat, path in enumerate(deck_paths)]
        event_file = EventFile.create(Path(work_directory, "event.toml"), settings, players)
        with event_file.edit_document() as document:
            add_entry(document, "referees", name=format_name("Referee 1"), badge=badge_uid.hex())
        entries = Entries(event_file)
        entries.library = library
        for (seat, card_id), tags in stickers.items():
            entries.stickers.assign_stickers(event_file.event.players[seat], {tag.uid.hex(): card_id for tag in tags})
        return encode_device_file(entries)
