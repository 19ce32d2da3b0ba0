"""Which cards the page highlights."""

import pytest

from proctor.engine.model.entities import HAND, VILLAGE
from proctor_host.cards import load_library
from proctor_host.decks import DeckList
from tests.support.table_driver import TableDriver


@pytest.mark.parametrize("is_quick", [False, True])
@pytest.mark.parametrize(("hand_cost", "match_count"), [(1, 0), (1, 1), (2, 1), (2, 2)])
def test_a_card_is_playable_only_if_distinct_cards_can_pay_for_it(tmp_path, hand_cost, match_count, is_quick):
    symbols = {f"M-901{index}": "Fire" if index < match_count else "Water" for index in range(6)}
    path = tmp_path / "cards.csv"
    path.write_text(
        f"id,name,type,symbols,entrance,hand cost\nM-9001,Errand,Mission,Fire,0,{hand_cost}\n"
        + "".join(f"{card_id},Chore {card_id},Mission,{symbol},9,0\n" for card_id, symbol in symbols.items())
    )
    deck = DeckList(main=dict.fromkeys(["M-9001", *symbols], 1))
    driver = TableDriver("classic", library=load_library([path]), decks=[deck])
    if is_quick:
        driver.select_from_menu("Quick play")
    driver.draw_opening_hands()
    driver.keep_hands()
    assert [physical.card.name for physical in driver.list_playable_cards()] == ["Errand"] * (match_count >= hand_cost)


@pytest.mark.parametrize(
    ("script", "is_expected"), [("", True), ("valid while count(team) = 1: this cannot battle", False)]
)
def test_a_ninja_is_playable_only_if_its_script_lets_it_attack(tmp_path, script, is_expected):
    path = tmp_path / "cards.csv"
    path.write_text(
        "id,name,type,symbols,entrance,hand cost,combat,support,injured combat,injured support,notation\n"
        f"N-9001,Scout,Ninja,Fire,0,0,1,1,0,0,{script}\n"
    )
    driver = TableDriver(library=load_library([path]), decks=[DeckList(main={"N-9001": 10})])
    driver.select_from_menu("Quick play")
    driver.draw_opening_hands()
    driver.keep_hands()
    driver.table.tap_card(driver.piles[0, HAND][0])
    [ninja] = driver.piles[0, VILLAGE]
    assert (ninja in driver.list_playable_cards()) == is_expected
    driver.table.tap_card(ninja)
    assert bool(driver.device_driver.draft) == is_expected
