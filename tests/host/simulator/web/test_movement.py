"""The cards on the page move only as physical cards could, and input that requires another move is rejected."""

import pytest

from proctor.engine.model.entities import CHAKRA, DECK, DISCARD, HAND, REWARDS, VILLAGE
from proctor.storage import tag_format
from proctor.ui.framework.number_page import RANGE_BUTTONS, NumberPage
from proctor_host.cards import load_library
from proctor_host.decks import DeckList
from tests.support.table_driver import TableDriver

NINJA_IDS = [f"N-90{number:02}" for number in range(37)]
MISSION_ID = "M-9001"


@pytest.fixture
def start_game(tmp_path, monkeypatch):
    """Return a function that plays to P1's first Mission Phase, with `mission_count` Missions in P1's hand."""

    def play_to_mission_phase(script="do: draw 1", mission_count=1, is_quick=False):
        path = tmp_path / "cards.csv"
        quoted_script = '"' + script.replace('"', '""') + '"'
        path.write_text(
            "id,name,type,symbols,entrance,hand cost,combat,support,injured combat,injured support,notation\n"
            f"{MISSION_ID},Errand,Mission,Fire,0,0,,,,,{quoted_script}\n"
            + "".join(f"{card_id},Ninja {card_id},Ninja,Fire,0,0,1,1,0,0,\n" for card_id in NINJA_IDS)
        )
        deck = DeckList(main={MISSION_ID: 3} | dict.fromkeys(NINJA_IDS, 1))
        driver = TableDriver(library=load_library([path]), decks=[deck])
        shuffle_deck = driver.piles.shuffle_deck

        def stack_deck(seat):
            cards = sorted(driver.piles[seat, DECK], key=lambda physical: physical.card.id != MISSION_ID)
            driver.piles[seat, DECK][:] = cards[mission_count:] + cards[:mission_count]

        monkeypatch.setattr(driver.piles, "shuffle_deck", lambda seat: shuffle_deck(seat) if seat else stack_deck(seat))
        if is_quick:
            driver.select_from_menu("Quick play")
        driver.draw_opening_hands()
        driver.keep_hands()
        monkeypatch.setattr(driver.piles, "shuffle_deck", shuffle_deck)
        return driver

    return play_to_mission_phase


def tap_mission(driver):
    driver.table.tap_card(next(physical for physical in driver.piles[0, HAND] if physical.card.id == MISSION_ID))


def get_hand_ninja(driver):
    return {physical for physical in driver.piles[0, HAND] if physical.card.id != MISSION_ID}


def assert_tap_is_rejected(driver, physical, expected_hint):
    expected = driver.copy_piles(), driver.device.taps
    driver.table.tap_card(physical)
    assert (driver.copy_piles(), driver.device.taps) == expected
    assert expected_hint in driver.hint


def enter_card_number(driver, card_id):
    driver.select_from_menu("Card by number")
    cards = driver.device.shell.store.cards
    while page := driver.table.status.get_top_page(NumberPage):
        range_ids = [[cards.get_card_at(index).id for index in range(part.start, part.end)] for part in page.ranges]
        driver.table.press_button(RANGE_BUTTONS[[card_id in ids for ids in range_ids].index(True)])
    driver.press_label("Yes")  # the device records that the number can reveal a hand


@pytest.mark.parametrize("verb", ["look at", "show"])
def test_a_choice_among_the_top_cards_is_limited_to_them(start_game, verb):
    driver = start_game(f"do: {verb} top 3" + ", move up to 1 my ninja in deck to hand" * 2)
    tap_mission(driver)
    *_, fourth, third, second, first = driver.piles[0, DECK]
    assert set(driver.list_playable_cards()) == {first, second, third}
    assert_tap_is_rejected(driver, fourth, "top 3")
    driver.table.tap_card(third)
    assert_tap_is_rejected(driver, fourth, "top 3")
    driver.piles.restack_card(fourth, on_top=True)
    assert_tap_is_rejected(driver, fourth, "top 3")
    driver.table.tap_card(second)
    assert driver.piles[0, HAND][-2:] == [third, second]


def test_a_search_covers_the_whole_deck(start_game):
    driver = start_game("do: move up to 1 my ninja in deck to hand, shuffle")
    tap_mission(driver)
    physical = driver.piles[0, DECK][5]
    driver.table.tap_card(physical)
    assert driver.piles[0, HAND][-1] is physical


def test_a_draw_takes_only_the_top_card(start_game):
    driver = start_game()
    tap_mission(driver)
    assert_tap_is_rejected(driver, driver.piles[0, DECK][-2], "top card")


def test_a_deck_card_cannot_substitute_for_an_unscanned_hand_card(start_game):
    driver = start_game()
    tap_mission(driver)
    driver.press_label("No scan")
    assert_tap_is_rejected(driver, driver.piles[0, DECK][-1], "expects one from the hand")
    driver.press_label("Chakra")
    assert_tap_is_rejected(driver, driver.piles[0, DECK][-1], "expects one from the hand")


def test_a_reward_cannot_be_played(start_game):
    driver = start_game("do: win 1", is_quick=True)
    tap_mission(driver)
    assert_tap_is_rejected(driver, driver.piles[0, REWARDS][0], "expects one from the hand")


@pytest.mark.parametrize("has_duplicate", [False, True])
def test_the_in_hand_button_requires_a_duplicate_in_the_hand(start_game, has_duplicate):
    driver = start_game(mission_count=1 + has_duplicate, is_quick=True)
    session = driver.device_driver.session
    driver.press_label("Chakra")
    tap_mission(driver)
    initial_state = driver.copy_piles(), session.action_count
    driver.table.tap_card(driver.piles[0, CHAKRA][0])
    driver.press_label("In hand")
    if has_duplicate:
        driver.press_label("Yes")  # the device records that the button can reveal a hand
        assert driver.list_card_ids(0, CHAKRA) == [MISSION_ID] * 2 and MISSION_ID not in driver.list_card_ids(0, HAND)
    else:
        assert (driver.copy_piles(), session.action_count) == initial_state
        assert "no other copy" in driver.hint


def test_a_number_entered_for_a_card_that_is_not_in_the_hand_must_be_undone(start_game):
    driver = start_game(is_quick=True)
    expected_piles = driver.copy_piles()
    enter_card_number(driver, driver.piles[0, DECK][10].card.id)
    assert driver.copy_piles() == expected_piles
    assert_tap_is_rejected(driver, driver.piles[0, HAND][0], "Undo")
    driver.press_label("End turn")
    assert driver.game.turn == 1
    driver.press_label("Undo")
    ninja = driver.piles[0, HAND][-1]
    enter_card_number(driver, ninja.card.id)
    assert driver.piles[0, VILLAGE] == [ninja]


@pytest.mark.parametrize("is_quick", [False, True])
def test_a_hand_goes_under_the_deck_and_new_cards_are_drawn(start_game, is_quick):
    driver = start_game("do: set X to count(my hand), move my hand to deck bottom, draw X", is_quick=is_quick)
    returned = get_hand_ninja(driver)
    expected_hand = set(driver.piles[0, DECK][-len(returned) :])
    tap_mission(driver)
    driver.draw_due_cards()
    assert set(driver.piles[0, DECK][: len(returned)]) == returned
    assert set(driver.piles[0, HAND]) == expected_hand


@pytest.mark.parametrize(("destination", "expected_index"), [("deck", -1), ("deck bottom", 0)])
def test_a_chosen_card_goes_to_the_end_of_the_deck_that_the_script_names(start_game, destination, expected_index):
    driver = start_game(f"do: move 1 my hand to {destination}, draw 1")
    tap_mission(driver)
    physical = driver.piles[0, HAND][2]
    driver.table.tap_card(physical)
    assert driver.piles[0, DECK][expected_index] is physical
    driver.draw_card(0)
    assert (physical in driver.piles[0, HAND]) == (expected_index == -1)


def test_unscanned_cards_keep_their_identity_within_one_action(start_game):
    driver = start_game("do: discard my hand, draw 6", is_quick=True)
    expected_discard, expected_hand = get_hand_ninja(driver), set(driver.piles[0, DECK][-6:])
    tap_mission(driver)
    assert (set(driver.piles[0, DISCARD]), set(driver.piles[0, HAND])) == (expected_discard, expected_hand)


def test_a_game_restored_onto_a_new_deal_has_the_same_hand(start_game):
    driver = start_game()
    tap_mission(driver)
    piles, expected_hand = driver.piles, list(driver.piles[0, HAND])
    piles.deal_decks(driver.table.decks)
    piles.synchronize_layout(driver.table.mirror)
    assert (piles.mismatch_reason, piles[0, HAND]) == ("", expected_hand)


def test_a_sticker_written_at_the_table_is_an_extra_card(start_game):
    driver = start_game(is_quick=True)
    expected_hand = list(driver.piles[0, HAND])
    driver.table.tap_new_blank()
    tag = driver.table.last_blank_tag
    tag.store(tag_format.FIRST_PAGE, tag_format.encode_payload(tag.uid, "N-001"))
    driver.table.tap_tag(tag)
    assert (driver.list_card_ids(0, VILLAGE), driver.piles[0, HAND]) == (["N-001"], expected_hand)
