"""Generates games with the highest heap use that the rules and card limits allow, and plays them on a device."""

import json
from collections.abc import Iterator
from pathlib import Path
from random import Random

from proctor.engine.actions import UNSCANNED, Action
from proctor.engine.model.cards import CLIENT, JUTSU, MISSION, NINJA, SQUAD
from proctor.engine.model.entities import CHAKRA, DECK, DISCARD, HAND, REWARDS, SEATS, VILLAGE
from proctor.engine.model.state import MISSION_PHASE
from proctor.engine.model.zones import create_card_ref
from proctor_dev.generators.card_database import FULL_CARD_COUNT, generate_database
from proctor_host.cards import Library, load_library
from proctor_host.cards.printing import MAX_NAME_LENGTH
from proctor_host.records.random_games import RandomGame
from proctor_host.simulator import Device
from proctor_host.simulator.driver import DeviceDriver, RecordPlayer

INPUT_PAUSE_MS = 100  # the idle time after each input, in which the firmware collects garbage
_MINIMUM_DECK_SIZE = 12
_MAXIMUM_ATTEMPTS = 20


def build_full_library(work_directory: Path, seed: int = 0) -> Library:
    """Return a library of the real database's size, in which every tenth name has the maximum length."""
    cards_by_set = generate_database(FULL_CARD_COUNT, seed)
    for card in [card for cards in cards_by_set.values() for card in cards][::10]:
        card["Printed Name"] = (f"{card['Printed Name']} " * MAX_NAME_LENGTH)[: MAX_NAME_LENGTH - 1] + "x"
    database_path = work_directory / "cards.json"
    database_path.write_text(json.dumps(cards_by_set), encoding="utf-8")
    return load_library([database_path])


def generate_decks(library: Library, seed: int) -> list[list[str]]:
    """Return two 40-card decks, each with two copies of 20 random cards of `library`."""
    random = Random(seed)
    card_ids = sorted(library.definitions)
    decks = []
    for _ in SEATS:
        remaining_counts = {NINJA: 11, JUTSU: 5, MISSION: 4, CLIENT: 0}
        ids_by_name: dict[str, str] = {}  # the copy limit applies to names
        while any(remaining_counts.values()):
            card = library[random.choice(card_ids)]
            if remaining_counts[card.kind] and card.name not in ids_by_name and not card.keywords & SQUAD:
                remaining_counts[card.kind] -= 1
                ids_by_name[card.name] = card.id
        decks.append([*ids_by_name.values()] * 2)
    return decks


class _EndlessGame(RandomGame):
    """The players return rewards and refill their decks with the table tools, so that neither wins."""

    def _iterate_preferred_actions(self) -> Iterator[Action]:
        game, seat = self.game, self.game.active_seat
        if game.phase == MISSION_PHASE and not (game.prompt or game.chain) and game.get_seat_to_draw() is None:
            for player in game.players:
                if player.count_cards(REWARDS):
                    yield Action("move", seat, [UNSCANNED.with_seat(player.seat)], origin=REWARDS, destination=DECK)
                for zone in (DISCARD, CHAKRA, HAND, VILLAGE):
                    is_accessible = zone != HAND or player.seat == seat
                    if player.count_cards(DECK) < _MINIMUM_DECK_SIZE and player.piles[zone] and is_accessible:
                        card_ref = create_card_ref(game, player.piles[zone][0], seat)
                        yield Action("move", seat, [card_ref], origin=zone, destination=DECK)
        yield from super()._iterate_preferred_actions()


def generate_unfinished_game(library: Library, seed: int, turn_count: int) -> RandomGame:
    """Return a game under the standard rules that has no winner after `turn_count` turns."""
    for game_seed in range(seed, seed + _MAXIMUM_ATTEMPTS):
        random_game = _EndlessGame(library, "standard", game_seed, generate_decks(library, game_seed))
        if random_game.play_game(turn_count).game.winner is None:
            return random_game
    raise RuntimeError(f"all {_MAXIMUM_ATTEMPTS} games from seed {seed} ended within {turn_count} turns")


def play_game(device: Device, random_game: RandomGame) -> None:
    """Enter `random_game` by taps and presses. The device must be on the home page or at the end of a game."""
    player = RecordPlayer(device, random_game.cards, random_game.game.rules.name)
    player.on_input = lambda: device.wait(INPUT_PAUSE_MS)
    for action in random_game.actions:
        player.play_action(action)
    player.finish_record()


def leave_game(device: Device) -> None:
    """Navigate from a game to the home page."""
    driver = DeviceDriver(device)
    if not driver.has_button("New game"):
        driver.select_from_menu("Leave this game")
    driver.press_label("New game", "Yes")
