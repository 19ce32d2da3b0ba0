"""Sequences of inputs, and screen readers, that the tests of an event's table share."""

from proctor.engine.model.entities import HAND
from proctor.io.events import B
from proctor_host.simulator.driver import DeviceDriver
from tests.support.club import LIBRARY
from tests.support.usb_helpers import get_screen_text


def list_opening_hand(club, name):
    """Return the card ids that start_match deals to `name`: the six cheapest distinct Ninja."""
    card_ids = dict.fromkeys(club.decks[name])
    return sorted(card_ids, key=lambda card_id: (LIBRARY[card_id].kind, LIBRARY[card_id].entrance))[:6]


def start_match(club, *options, rules="basic", player_count=3):
    """Create an event and return a table at which Player 2 is P1, and has made the first turn's draw."""
    table = club.create_event(player_count, *options, rules=rules).create_table("Player 2", "Player 1")
    table.play_line("first P1")
    for seat_name, name in zip(("P1", "P2"), table.names, strict=True):
        table.play_line(f"{seat_name} draw {' '.join(list_opening_hand(club, name))}")
    table.play_line("keep")
    table.play_line(f"P1 draw {club.decks['Player 2'][-1]}")
    table.wait_for_reply_timeout()
    return table


def end_turn(table):
    """End the turn, discarding down to the hand limit. The next player's draw is then due."""
    player = table.game.players[table.game.active_seat]
    excess_ids = [instance.card.id for instance in player.piles[HAND][table.game.rules.hand_limit :]]
    table.play_line(" ".join([player.name, "end", *["discard"] * bool(excess_ids), *excess_ids]))


def start_next_turn(table):
    end_turn(table)
    if table.game.winner is None:
        table.play_line(f"{table.game.players[table.game.active_seat].name} draw ?")


def deploy_scripted_ninja(table):
    """Have P1 of start_match deploy a Ninja with a script, and return its card id."""
    card_id = next(card_id for card_id in list_opening_hand(table.club, "Player 2") if LIBRARY[card_id].code)
    table.play_line(f"P1 play {card_id}")
    table.finish_record()
    while table.game.get_seat_to_draw() is not None:
        table.press_label("No scan")
    return card_id


def swap_one_card(table):
    """Have Player 1, in seat P2, declare one side-deck swap. Return the removed and the added tag."""
    club = table.club
    tags = club.tags["Player 1"]
    removed_tag, added_tag = tags[club.decks["Player 1"][0]][0], tags[club.side_decks["Player 1"][0]][0]
    table.press_label("Side deck")
    table.select_items("P2 Player 1")
    table.tap_tag(removed_tag)
    table.press_label("Next")
    table.tap_tag(added_tag)
    table.press_label("Done")
    return removed_tag, added_tag


def scan_latecomer_deck(club, device, tags):
    """Tap `tags` on the page that registers a latecomer, press Done, and return the driver."""
    driver = DeviceDriver(device)
    driver.tap_tag(club.badge)
    driver.select_items("Register a latecomer")
    for tag in tags:
        driver.tap_tag(tag)
    driver.press_label("Done")
    return driver


def read_clock_seconds(table):
    minutes, seconds = table.device.screen.corner[1].split()[0].split(":")
    return 60 * int(minutes) + int(seconds)


def read_all_screens(driver):
    """Scroll to the end of the top page, and return the text of all its screens."""
    screens = [""]
    while screens[-1] != get_screen_text(driver.device):
        screens.append(get_screen_text(driver.device))
        if driver.has_button("Down") or driver.has_button("Older"):
            driver.press_button(B)
    return " ".join(screens)


def read_paragraphs(driver):
    """Return the unwrapped text of the top page, which is a TextPage."""
    return " ".join(text for text, _ in driver.device.shell.pages[-1].paragraphs)
