"""An event's organiser, devices and players. A conftest.py imports the `club` fixture from here."""

from collections import Counter
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest

from proctor.engine.actions import FIRST, Action, CardRef
from proctor_host.cards import load_library
from proctor_host.decks import load_starter_decks
from proctor_host.events.device_file import encode_device_file
from proctor_host.events.entries import Entries
from proctor_host.events.file import EventFile, add_entry
from proctor_host.records.random_games import RandomGame
from proctor_host.simulator import Device
from proctor_host.simulator.driver import RecordPlayer
from proctor_host.usb.ports import Port
from tests.support.usb_helpers import attach_device, get_screen_text

LIBRARY = load_library(None)
EVENT_PATH = Path("event.toml")
_SIDE_DECK_SIZES = {"basic": 0, "classic": 15, "standard": 10}
_load_starter_decks = cache(load_starter_decks)


@cache
def _get_sticker_maker():
    return Device(LIBRARY, pixels=False)


def list_spare_cards(main_deck, count):
    """Return the ids of `count` cards whose names are not in `main_deck`, for a side deck or a swap."""
    names = {LIBRARY[card_id].name for card_id in main_deck}
    ids_by_name = {card.name: card.id for card in LIBRARY if card.name not in names and card.entrance is None}
    return list(ids_by_name.values())[:count]


class EventTable(RecordPlayer):
    """Two registered players at a device. `names` are theirs, by seat."""

    round_number = None  # what they select at Start: 0 for a warm-up, or None for the latest paired round

    def __init__(self, club, device, names):
        self.club, self.names = club, names
        stickers = {
            (seat, card_id): tags for seat, name in enumerate(names) for card_id, tags in club.tags[name].items()
        }
        super().__init__(device, LIBRARY, club.rules, stickers)

    @property
    def text(self):
        return get_screen_text(self.device)

    def _set_up_game(self, seat, action):
        if self.has_button("New match"):
            self.press_label("New match")
        self.press_label("Start")
        number = len(EventFile(EVENT_PATH).event.rounds) or 1 if self.round_number is None else self.round_number
        self.select_items(f"Round {number}" if number else "Warm-up")

    def start_next_game(self, first_seat_name):
        self.press_label("Next game")
        self.select_items(f"{first_seat_name} {self.names[first_seat_name == 'P2']}")

    def generate_game(self, seed=0, max_turns=999, attack_probability=0.85):
        """Return a RandomGame between the players' decks, in which P1 goes first."""
        decks = [self.club.decks[name] for name in self.names]
        games = (
            RandomGame(LIBRARY, self.club.rules, 100 * seed + index, decks, False, attack_probability).play_game(
                max_turns
            )
            for index in range(100)
        )
        return next(game for game in games if game.actions[0] == Action(FIRST, 0))

    def play_actions(self, actions):
        for action in actions:
            self.play_action(action)
        return self

    def find_sticker(self, seat, card_id, *zones):
        """Return a tag of the player in `seat` for `card_id`, preferring a copy in `zones`."""
        self.used_tags = []
        return self.select_sticker(seat, CardRef(card_id), *zones)

    def select_as_referee(self, *labels):
        """Tap the badge, then select each of `labels` in turn."""
        self.tap_tag(self.club.badge)
        self.select_items(*labels)

    def close_pages(self):
        while self.device.shell.pages[1:]:
            self.press_label("Back", "Leave", "No")

    def cycle_power(self):
        self.device.power_off()
        self.device.power_on()


class Club:
    """`decks` and `side_decks` map a player's name to card ids, and `tags` to the stickers of each card id."""

    def __init__(self, run_proctor, directory, monkeypatch, pixels=False):
        self.run_proctor, self.directory, self.monkeypatch, self.pixels = run_proctor, directory, monkeypatch, pixels
        self.rules = "basic"
        self.decks, self.side_decks, self.tags = {}, {}, {}
        self.sticker_maker = _get_sticker_maker()
        self.badge = self.sticker_maker.badge()

    def run_event_command(self, *arguments, status=0):
        result = self.run_proctor("event", *arguments)
        assert result.status == status, result.out + result.err
        return result

    def run_usb_command(self, devices, *arguments, user_action=lambda: None, status=0):
        """Run `proctor` with `arguments` while `devices`, and no others, are attached."""
        with ExitStack() as stack, self.monkeypatch.context() as patch:
            urls = [stack.enter_context(attach_device(device, user_action)) for device in devices]
            ports = [Port(f"device {index + 1}", url, devices[index].drive) for index, url in enumerate(urls)]
            patch.setattr("proctor_host.usb.connection.find_ports", lambda names: ports)
            result = self.run_proctor(*arguments)
        assert result.status == status, result.out + result.err
        return result

    def create_deck(self, name, starter_index):
        """Give the player `name` a starter deck with stickers, and return the path of its list."""
        main = self.decks[name] = _load_starter_decks(self.rules)[starter_index % 2].expand_main_deck()
        side = self.side_decks[name] = list_spare_cards(main, _SIDE_DECK_SIZES[self.rules])
        self.tags[name] = {
            card_id: [self.sticker_maker.sticker(card_id) for _ in range(count)]
            for card_id, count in Counter(main + side).items()
        }
        lines = [f"{count} {card_id}" for card_id, count in Counter(main).items()]
        path = self.directory / f"{name}.txt"
        path.write_text("\n".join(lines + ["Side deck"] * bool(side) + [f"1 {card_id}" for card_id in side]))
        return path

    def list_stickers(self, name):
        return [tag for tags in self.tags[name].values() for tag in tags]

    def create_event(self, player_count=2, *options, rules="basic"):
        """Create an event with all stickers and one badge registered directly in its files. Return this club."""
        self.rules = rules
        deck_paths = [self.create_deck(f"Player {index + 1}", index) for index in range(player_count)]
        self.run_event_command("new", *deck_paths, "--rules", rules, *options)
        entries = Entries(EventFile(EVENT_PATH))
        with entries.file.edit_stickers() as stickers:
            for player in entries.event.players:
                tags = self.tags[player.name]
                stickers.assign_stickers(player, {tag.uid.hex(): card_id for card_id in tags for tag in tags[card_id]})
        with entries.file.edit_document() as document:
            add_entry(document, "referees", name="Referee 1", badge=self.badge.uid.hex())
        return self

    def encode_event(self):
        """Return the content of a device's event.bin."""
        entries = Entries(EventFile(EVENT_PATH))
        entries.library = LIBRARY
        return encode_device_file(entries)

    def create_device(self, has_event=True):
        device = Device(LIBRARY, pixels=self.pixels)
        if has_event:
            (device.drive / "event.bin").write_bytes(self.encode_event())
        device.power_on()
        return device

    def create_table(self, *names, device=None):
        return EventTable(self, device or self.create_device(), names or ("Player 1", "Player 2"))

    def list_record_paths(self):
        return sorted((self.directory / "games").rglob("*.game"))


@pytest.fixture
def club(proctor, tmp_path, monkeypatch):
    """A Club whose empty directory is the working directory."""
    monkeypatch.chdir(tmp_path)
    return Club(proctor, tmp_path, monkeypatch)
