"""The deck check."""

import re

import pytest

from proctor_host.simulator.driver import DeviceDriver
from tests.support.club import LIBRARY, list_spare_cards
from tests.support.event_steps import read_paragraphs, start_match, swap_one_card
from tests.support.usb_helpers import get_screen_text


def run_deck_check(device, tags, side=()):
    driver = DeviceDriver(device)
    driver.select_from_menu("Deck check")
    for tag in tags:
        driver.tap_tag(tag)
    if side:
        driver.press_label("Side deck")
    for tag in side:
        driver.tap_tag(tag)
    driver.press_label("Done")
    return driver.title + ". " + read_paragraphs(driver)


def test_a_deck_check_names_and_counts_each_card_once(club):
    club.create_event()
    driver = DeviceDriver(club.create_device(has_event=False))
    driver.select_from_menu("Deck check")
    first, second = club.list_stickers("Player 1")[:2]
    for tag in (first, second, first):
        driver.tap_tag(tag)
    assert "2 of 40" in driver.title
    assert f"{LIBRARY[club.decks['Player 1'][0]].name} {club.decks['Player 1'][0]} Counted already" in get_screen_text(
        driver.device
    )
    driver.press_label("Take off")
    assert "1 of 40" in driver.title


def test_a_deck_check_reports_every_fault_with_the_events_limits(club):
    club.create_event()
    banned_id = club.decks["Player 1"][0]
    (club.directory / "bans.txt").write_text(banned_id)
    event_path = club.directory / "event.toml"
    event_path.write_text(event_path.read_text().replace('limits = ""', 'limits = "bans.txt"'))
    unlisted_id = list_spare_cards(club.decks["Player 1"], 1)[0]
    verdict = run_deck_check(
        club.create_device(), [*club.list_stickers("Player 1"), club.sticker_maker.sticker(unlisted_id)]
    )
    for fault in ("fails", "41 cards", "banned", "is not registered", f"+1 {LIBRARY[unlisted_id].name}"):
        assert fault in verdict


@pytest.mark.parametrize(
    ("main", "side", "verdict"),
    [
        (slice(0, 40), slice(0), "passes.*match Player 1's list"),
        (slice(0, 40), slice(40, 55), "passes.*match Player 1's list"),
        (slice(2, 42), slice(0), "fails.*2 cards side-decked"),
        (slice(0, 41), slice(0), "fails.*41 cards.*not Player 1's list"),
        (slice(0, 40), slice(40, 54), "fails.*14 cards.*not Player 1's list"),
    ],
)
def test_a_deck_is_compared_with_its_list(club, main, side, verdict):
    tags = club.create_event(rules="classic").list_stickers("Player 1")
    assert re.search(verdict, run_deck_check(club.create_device(), tags[main], tags[side]))


def run_referee_deck_check(table, tags):
    table.select_as_referee("Deck check")
    for tag in tags:
        table.tap_tag(tag)
    table.press_label("Done")
    title = table.title
    table.close_pages()
    return title


def test_a_deck_check_passes_only_the_deck_declared_for_the_game(club):
    table = start_match(club, "--games", 3, rules="classic")
    registered = club.list_stickers("Player 1")[:40]
    swapped = [*registered[1:], club.list_stickers("Player 1")[40]]
    assert run_referee_deck_check(table, swapped) == "The deck fails"
    table.play_line("P2 concede")
    swap_one_card(table)
    assert [run_referee_deck_check(table, tags) for tags in (swapped, registered)] == [
        "The deck passes",
        "The deck fails",
    ]
