"""The page, in Chromium."""

import re
import subprocess
import sys
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from proctor_host.paths import CARDS_DIRECTORY
from tests.support.browser_driver import BrowserDriver

pytestmark = pytest.mark.browser
expect.set_options(timeout=20_000)


@pytest.fixture
def driver(browser, start_simulator):
    driver = BrowserDriver(browser, start_simulator("--seed", 3))
    yield driver
    driver.page.close()
    assert driver.errors == []


def has_nonblack_pixels(page):
    return page.locator("#screen").evaluate(
        """(canvas) => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data
            .some((value, index) => value && index % 4 < 3)"""
    )


def test_a_game_is_won_by_mouse_across_a_power_cut(driver):
    page = driver.page
    driver.play_until("Add Ninja")
    expected = driver.list_card_names(".side"), driver.button_names
    driver.click_element("#power")
    assert driver.screen_text == ""
    assert not has_nonblack_pixels(page)
    driver.click_element("#P2-deck")
    driver.click_element("#power")
    assert (driver.list_card_names(".side"), driver.button_names) == expected
    assert has_nonblack_pixels(page)
    driver.press_label("New team")
    assert "click the next team's Head" in page.text_content("#hint")

    driver.play_until("wins!")
    winner = "P1" if "P1 wins!" in driver.screen_text else "P2"
    assert int(page.text_content(f"#{winner}-rewards b")) >= 10
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_turns_are_played_by_keyboard(driver):
    page = driver.page
    driver.press_keys("?")
    expect(page.get_by_role("dialog", name="How to play")).to_be_visible()
    driver.press_keys("y", "Escape")
    assert "New game" in driver.screen_text

    for key in "y" + "d" * 12 + "yd":  # without waiting for the responses
        page.keyboard.press(key)
    expect(page.locator("#P1-hand .card")).to_have_count(7)
    highlighted_texts = page.locator(".highlighted").all_text_contents()
    driver.press_keys(*"g" * (1 + ["· Ninja" in text for text in highlighted_texts].index(True)))
    (ninja_name,) = driver.list_card_names(":focus")
    driver.press_keys("Enter")
    assert driver.list_card_names("#P1-village") == driver.list_card_names(":focus") == [ninja_name]

    driver.press_keys("b", "ArrowDown", "Enter")
    assert driver.count_elements("#P1-chakra button") == 1
    driver.press_keys("a")
    assert driver.count_elements("#P1-chakra button") == 0
    driver.press_keys("ArrowUp", "Enter", "y")
    assert page.text_content("#P1-rewards b") == "1"
    driver.press_keys("d", "y", "p", "p", "d")
    assert "P1 Mission" in driver.screen_text and "basic T3" in driver.screen_text


def test_each_key_waits_for_the_response_to_the_previous_one(driver):
    driver.page.evaluate(
        "(keys) => [...keys].forEach((key) => document.dispatchEvent(new KeyboardEvent('keydown', { key })))",
        "y" + "d" * 12 + "yd",
    )
    expect(driver.page.locator("#P1-hand .card")).to_have_count(7)
    assert driver.count_elements("#P2-hand .card") == 6


def test_a_double_click_acts_once_unless_the_button_is_repeatable(driver):
    driver.press_label("Start")
    driver.double_click_element("#P1-deck")
    assert driver.count_elements("#P1-hand .card") == 2  # both draws were due
    driver.draw_due_cards()
    driver.press_label("Keep")
    driver.draw_due_cards()
    assert driver.double_click_element("#P1-hand .highlighted:has(.injured-power)") == 1
    assert (driver.count_elements("#P1-village .card"), driver.count_elements("#P1-hand .card")) == (1, 6)

    driver.page.focus("#P1-village .card")
    for _ in range(3):  # key repeat
        driver.page.keyboard.down("Enter")
        driver.wait_until_idle()
    driver.page.keyboard.up("Enter")
    assert "Add Ninja" in driver.screen_text
    driver.press_label("Back")

    driver.press_label("Menu")
    assert driver.double_click_element("#A") == 2  # Up twice, to Concede
    driver.press_label("OK")
    driver.press_label("OK")
    assert driver.double_click_element("#" + driver.button_names["Yes"]) == 1
    assert "wins!" in driver.screen_text


def test_a_hand_stays_hidden_after_a_reload_but_not_in_another_tab(driver, browser):
    driver.press_label("Start")
    driver.draw_due_cards()
    url, hand = driver.page.url, driver.list_card_names("#P2-hand")
    driver.page.hover("#P2-hand .card")
    assert hand[0] in driver.page.text_content("#details-panel")
    driver.press_keys("2")
    assert hand[0] not in driver.page.text_content("#details-panel")
    driver.open_page(driver.page.url)
    assert (driver.list_card_names("#P2-hand"), driver.count_elements("#P2-hand .back")) == ([], 6)

    other_driver = BrowserDriver(browser, url)
    assert other_driver.list_card_names("#P2-hand") == hand
    other_driver.press_label("Keep")
    other_driver.draw_due_cards()
    other_driver.page.close()
    expect(driver.page.locator("#P1-hand .card")).to_have_count(7)


def test_the_pile_viewer_reveals_restacks_and_shuffles_a_deck(driver):
    driver.press_label("Start")
    driver.click_element("#P1-look")
    assert driver.list_card_names("#pile-viewer") == []
    driver.click_element("#reveal-one")
    driver.click_element("#reveal-one")
    first, second = driver.list_card_names("#pile-viewer")
    driver.click_element("#pile-viewer [id^=bottom-]")
    assert driver.list_card_names("#pile-viewer") == [second, first]
    driver.press_keys("Escape", "d")
    assert driver.list_card_names("#P1-hand") == [second]

    orders = []
    for _ in range(2):
        driver.click_element("#P1-look")
        driver.click_element("#reveal-all")
        orders.append(driver.list_card_names("#pile-viewer"))
        driver.click_element("#shuffle-and-close")
    assert orders[0] != orders[1] and sorted(orders[0]) == sorted(orders[1])


def test_deck_tag_writes_a_blank_sticker_of_the_page(driver, tmp_path):
    (tmp_path / "deck.txt").write_text("1 N-001\n")
    command = [sys.executable, "-m", "proctor_host", "deck", "tag", tmp_path / "deck.txt", "--port", "sim"]
    with subprocess.Popen(command) as process:
        expect(driver.page.locator("#screen-text")).to_contain_text("Tap its sticker")
        expect(driver.page.locator("#hint")).to_contain_text("wants a sticker to write")
        driver.press_keys("n")
        assert process.wait(10) == 0
    expect(driver.page.locator("#screen-text")).to_contain_text("New game")
    driver.click_element("[data-command='tag/last-blank']")
    assert "Naruto Uzumaki" in driver.screen_text


def test_an_event_is_registered_loaded_played_and_pulled(driver, tmp_path):
    deck_paths = [tmp_path / "Player 1.txt", tmp_path / "Player 2.txt"]
    for path, starter_path in zip(deck_paths, sorted(CARDS_DIRECTORY.glob("decks/*-40.txt")), strict=True):
        path.write_bytes(starter_path.read_bytes())

    def run_command(*arguments, screen_text="", selectors=()):
        """Click `selectors` once the screen contains `screen_text`, and return the command's output."""
        command = [sys.executable, "-m", "proctor_host", *arguments]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
            try:
                expect(driver.page.locator("#screen-text")).to_contain_text(screen_text)
                for selector in selectors:
                    driver.click_element(selector)
                for _ in range(3):  # on a loaded machine the command can miss a tap, so repeat the last click
                    with suppress(subprocess.TimeoutExpired):
                        return process.communicate(timeout=20)[0]
                    driver.click_element(selectors[-1])
                raise AssertionError(f"{arguments} timed out; the screen has:\n{driver.screen_text}")
            finally:
                process.kill()

    run_command("event", "new", *deck_paths)
    for number in (1, 2):
        name, selectors = f"Player {number}", [f"#P{number}-look", "#tap-each"]
        run_command("event", "register", name, "--port", "sim", screen_text=f"{name}: 40 to go", selectors=selectors)
        driver.press_keys("Escape")
    run_command("event", "badge", "Referee 1", "--port", "sim", screen_text="Badge for", selectors=["#blank"])
    run_command("event", "load", "--port", "sim")
    run_command("event", "pair", screen_text="Club night")
    expect(driver.page.locator("#hint")).to_contain_text("An event is loaded")
    driver.click_element("[data-command='tag/badge']")
    assert "Referee 1" in driver.screen_text
    driver.press_label("Back")
    driver.play_until("wins the match")
    run_command("pull", "--port", "sim")
    assert re.search(r"1 +Player \d +3 +1 +0", run_command("event", "standings"))
