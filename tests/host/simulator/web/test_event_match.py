"""An event match at the browser table."""

from collections import Counter
from pathlib import Path

import pytest

from proctor.engine.model.entities import CHAKRA, DECK, HAND
from proctor.storage import tag_format
from proctor_host.decks import read_deck
from proctor_host.simulator.web.layout import SIDE_DECK
from proctor_host.simulator.web.server import perform_command
from tests.support.club import LIBRARY
from tests.support.table_driver import TableDriver


@pytest.fixture
def driver(club, monkeypatch):
    """Return a driver with the opening hands of an event's game drawn. The badge was made from a blank sticker."""
    club.rules = "standard"
    decks = [read_deck(club.create_deck(f"Player {seat + 1}", seat), LIBRARY) for seat in (0, 1)]
    driver = TableDriver("standard", library=LIBRARY, decks=decks)
    driver.table.tap_new_blank()
    club.badge = driver.table.last_blank_tag
    club.badge.store(tag_format.FIRST_PAGE, tag_format.encode_payload(club.badge.uid, "", badge=True))
    driver.table.tap_new_blank()
    monkeypatch.setattr(club, "create_deck", lambda name, _: Path(f"{name}.txt"))
    club.tags = {"Player 1": {}, "Player 2": {}}
    for physical in driver.piles:
        club.tags[f"Player {physical.owner + 1}"].setdefault(physical.card.id, []).append(physical.tag)
    club.create_event(2, "--games", 3, rules="standard")
    club.run_usb_command([driver.device], "event", "load")
    driver.press_label("Start")
    driver.press_label("OK")
    driver.draw_due_cards()
    return driver


def test_the_registered_badge_is_tapped_and_a_replacement_sticker_goes_on_the_card(driver):
    table = driver.table
    driver.keep_hands()
    hand_ids = driver.list_card_ids(0, HAND)
    physical = next(physical for physical in driver.piles[0, HAND] if hand_ids.count(physical.card.id) == 1)
    perform_command(table, "tag", "badge")
    assert "Referee 1" in driver.device.screen.text()
    driver.device_driver.select_items("Replace a sticker", "Player 1", f"{physical.card.id} {physical.card.name}")
    table.tap_new_blank()
    driver.press_label("OK")
    while len(table.status.pages) > 1:
        driver.press_label("Leave" if "Leave" in driver.device.screen.buttons else "Back")
    assert physical.tag is table.last_blank_tag
    driver.press_label("Chakra")
    table.tap_card(physical)
    assert driver.piles[0, CHAKRA] == [physical]


def test_game_two_is_dealt_as_side_decked(driver):
    table, piles = driver.table, driver.piles
    driver.concede_game()
    removed, added = piles[0, DECK][3], piles[0, SIDE_DECK][0]
    driver.press_label("Side deck")
    driver.device_driver.select_items("P1 Player 1")
    for physical, label in ((removed, "Next"), (added, "Done")):
        table.tap_card(physical)
        driver.press_label(label)
    driver.press_label("Next game")
    driver.press_label("OK")
    expected_counts = Counter(table.decks[0].main) - Counter([removed.card.id]) + Counter([added.card.id])
    assert Counter(driver.list_card_ids(0, DECK)) == expected_counts
    assert removed.card.id in driver.list_card_ids(0, SIDE_DECK)
    piles.restack_card(added, on_top=True)
    driver.draw_due_cards()
    assert added in piles[0, HAND] and "Keep" in driver.device.screen.buttons
