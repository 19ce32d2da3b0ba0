"""The physical cards stay synchronized with the device's game."""

from collections import Counter
from random import Random

import pytest

from proctor.engine.model.entities import CHAIN, CHAKRA, DECK, DISCARD, HAND, REMOVED, REWARDS, SEATS, VILLAGE
from proctor.io.events import A, B, X, Y
from proctor.usb.games import GameCommands
from proctor_host.simulator.web import table_session
from proctor_host.simulator.web.rendering import render_update
from proctor_host.simulator.web.view import TabState
from tests.support.table_driver import TableDriver


def assert_piles_match_game(driver):
    for player in driver.game.players:
        for zone in (DECK, HAND, CHAKRA, DISCARD, VILLAGE, REWARDS, REMOVED, CHAIN):
            pile = driver.piles[player.seat, zone]
            assert len(pile) == player.count_cards(zone), (player.name, zone)
            scanned = {(instance.card.id, instance.tag_id) for instance in player.piles[zone] if instance.tag_id}
            assert scanned <= {(physical.card.id, physical.tag_id) for physical in pile}
    for seat, deck in enumerate(driver.table.decks):
        expected_counts = sum(map(Counter, deck.piles), Counter())
        assert Counter(physical.card.id for physical in driver.piles if physical.owner == seat) == expected_counts


def perform_random_input(driver, random):
    table, piles = driver.table, driver.piles
    drawing_seat, playable_cards = table.get_drawing_seat(), driver.list_playable_cards()
    if len(table.status.pages) > 1:
        table.press_button(random.choice((X, Y)))
    elif random.random() < 0.08:
        table.press_button(A)
    elif random.random() < 0.1:  # any hidden card, which the table must reject unless the move is possible
        table.tap_card(random.choice([physical for physical in piles if physical not in piles.layout.entity_ids]))
        if piles.mismatch_reason:
            driver.press_label("Undo")
    elif drawing_seat is not None and random.random() < 0.8:
        driver.draw_card(drawing_seat)
    elif playable_cards and random.random() < 0.7:
        physical = random.choice(playable_cards)
        table.tap_card(physical)
        if driver.device.screen.title == "Whose card is it?":
            driver.device_driver.select_items(SEATS[physical.owner])
    else:
        table.press_button(random.choice((B, Y, Y)))


def play_random_game(rules, is_quick, seed, input_count):
    driver, random = TableDriver(rules, seed), Random(seed)
    if is_quick:
        driver.select_from_menu("Quick play")
    driver.press_label("Start")
    for _ in range(input_count):
        if driver.game.winner is not None:
            break
        perform_random_input(driver, random)
        assert_piles_match_game(driver)
        render_update(driver.table, TabState())
    assert not driver.device.supervisor.errors
    return driver


@pytest.mark.parametrize(("rules", "is_quick"), [("basic", False), ("classic", True), ("standard", False)])
def test_every_card_is_in_the_pile_that_the_device_records(rules, is_quick):
    assert play_random_game(rules, is_quick, seed=1, input_count=70).game.turn > 2


def test_undo_restores_the_previous_order_of_every_pile():
    driver = TableDriver()
    driver.press_label("Start")
    snapshots = []
    for seat in (0,) * 6 + (1,) * 6:
        snapshots.append(driver.copy_piles())
        driver.draw_card(seat)
    snapshots.append(driver.copy_piles())
    driver.press_label("Mulligan")
    driver.press_label("OK")
    assert driver.piles[0, HAND] == []
    while snapshots:
        driver.press_label("Undo")
        assert driver.copy_piles() == snapshots.pop()


@pytest.mark.parametrize("is_quick", [False, True])
def test_a_mulligan_shuffles_the_hand_into_the_deck(is_quick):
    driver = TableDriver()
    if is_quick:
        driver.select_from_menu("Quick play")
    driver.draw_opening_hands()
    old_hand, old_deck = list(driver.piles[0, HAND]), list(driver.piles[0, DECK])
    driver.press_label("Mulligan")
    driver.press_label("OK")
    driver.draw_due_cards()
    assert len(driver.piles[0, HAND]) == 5
    assert not set(driver.piles[0, HAND]) <= set(old_hand)
    assert driver.piles[0, DECK][:34] != old_deck


def test_the_seed_determines_the_shuffle_and_a_new_game_reshuffles():
    driver, other_driver = TableDriver(seed=5), TableDriver(seed=5)
    driver.draw_opening_hands()
    other_driver.draw_opening_hands()
    first_order = driver.list_card_ids(0, DECK)
    assert first_order == other_driver.list_card_ids(0, DECK)
    expected_keys = {physical.key for physical in driver.piles}
    driver.concede_game()
    driver.press_label("New game")
    driver.draw_opening_hands()
    assert driver.list_card_ids(0, DECK) != first_order
    assert {physical.key for physical in driver.piles} == expected_keys


def test_a_deck_check_after_a_game_has_the_whole_deck():
    driver = TableDriver()
    driver.draw_opening_hands()
    expected_hand = list(driver.piles[0, HAND])
    driver.concede_game()
    driver.press_label("New game")
    driver.select_from_menu("Deck check")
    assert len(driver.piles[0, DECK]) == 40
    driver.device_driver.close_pages()
    assert driver.piles[0, HAND] == expected_hand


def test_the_starter_decks_match_the_rules_selected_on_the_device():
    driver = TableDriver("classic")
    driver.press_label("Rules")
    driver.press_label("Start")
    assert driver.game.rules.name == "standard"
    assert len(driver.piles[0, DECK]) == 50


def test_a_refused_tap_moves_nothing():
    driver = TableDriver()
    driver.draw_opening_hands()
    driver.keep_hands()
    expected_piles = driver.copy_piles()
    driver.draw_card(0)
    assert "no draw" in driver.device.screen.text()
    assert driver.copy_piles() == expected_piles


def test_a_click_on_a_card_just_drawn_is_not_debounced():
    driver = TableDriver()
    driver.draw_opening_hands()
    driver.keep_hands()
    drawn = driver.piles[0, HAND][-1]
    driver.press_label("Chakra")
    driver.table.tap_card(drawn)
    assert driver.piles[0, CHAKRA] == [drawn]


def test_a_draw_from_the_wrong_deck_is_reported():
    driver = TableDriver()
    driver.press_label("Start")
    driver.draw_card(1)
    assert "top of P1's deck that isn't there. Press Undo" in driver.hint


def test_virtual_time_follows_real_time(monkeypatch):
    now_s = 100.0
    monkeypatch.setattr(table_session, "monotonic", lambda: now_s)
    table = TableDriver().table
    start_ms = table.device.now_ms
    for tick_index in range(200):
        now_s += 0.05
        if tick_index % 20 == 0:
            table.tap_new_blank()
        table.synchronize_clock()
    assert table.device.now_ms - start_ms == pytest.approx(10_000, abs=200)


def test_a_game_imported_in_several_batches_is_laid_out():
    source, target = TableDriver(seed=1), TableDriver(seed=2)
    source.draw_opening_hands()
    header, *entries = (payload.decode() for _, payload in source.device.shell.store.journal.iterate_entries())
    commands = target.device.supervisor.sandbox.load_module(GameCommands.__module__).GameCommands(target.device.shell)
    commands.begin_import(header)
    for entry in entries:
        commands.import_entries([entry])
        target.table.synchronize_cards()
    commands.finish_import()
    target.table.synchronize_cards()
    assert target.piles.mismatch_reason == ""
    assert target.list_card_ids(0, HAND) == source.list_card_ids(0, HAND)
