"""From deck lists and blank stickers to a finished game."""

from collections import defaultdict

from proctor_host.cards import load_library
from proctor_host.decks import read_deck
from proctor_host.paths import CARDS_DIRECTORY
from proctor_host.records.random_games import RandomGame
from proctor_host.simulator.driver import RecordPlayer
from tests.support.usb_helpers import attach_device


def tag_deck(proctor, device, deck_list):
    """Tap a blank sticker for each card that the screen names. Return the stickers by card id."""
    tags_by_card = defaultdict(list)

    def tap_blank_sticker():
        if device.screen.prompt == "Tap its sticker":
            card_id = device.screen.body[0][0].split()[0]
            tags_by_card[card_id].append(device.blank())
            device.tap(tags_by_card[card_id][-1])

    with attach_device(device, tap_blank_sticker) as port:
        assert proctor("deck", "tag", deck_list, "--port", port).status == 0
    return tags_by_card


def test_two_tagged_decks_play_a_complete_game(proctor, device):
    library = load_library(None)
    deck_lists = [CARDS_DIRECTORY / "decks" / name for name in ("leaf-40.txt", "mist-40.txt")]
    decks = [read_deck(path, library) for path in deck_lists]
    stickers = {}
    for seat, path in enumerate(deck_lists):
        tags_by_card = tag_deck(proctor, device, path)
        assert {card_id: len(tags) for card_id, tags in tags_by_card.items()} == decks[seat].main
        stickers |= {(seat, card_id): tags for card_id, tags in tags_by_card.items()}

    game = RandomGame(library, "basic", 4, [deck.expand_main_deck() for deck in decks]).play_game(200)
    device.sticker = None  # RecordPlayer must not create stickers of its own
    player = RecordPlayer(device, library, "basic", stickers)
    for action in game.actions:
        player.play_action(action)
    player.finish_record()
    assert game.game.winner is not None
    assert device.shell.session.game.winner == game.game.winner
