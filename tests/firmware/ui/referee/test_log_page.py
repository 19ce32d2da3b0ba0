"""The referee's log, and rewinding from it."""

import random
import re

import pytest

from proctor.engine.model.entities import HAND
from proctor_host.records.replay import report_position
from tests.support.club import LIBRARY
from tests.support.event_steps import (
    list_opening_hand,
    read_all_screens,
    read_paragraphs,
    start_match,
)


def test_the_full_log_has_refusals_undos_rulings_and_times(club):
    table = start_match(club)
    table.play_line(f"P1 charge {list_opening_hand(club, 'Player 2')[0]}")
    table.press_label("Undo")
    table.tap_tag(table.find_sticker(1, list_opening_hand(club, "Player 1")[0], HAND))
    table.select_as_referee("Warning", "P2 Player 1", "For slow play")
    assert "Warnings: P1 0, P2 1" in table.text
    table.select_items("Log and rewind")
    log = read_all_screens(table)
    for entry in ("Referee 1: warns P2 Player 1 for slow play", "Refused: P2 plays a card", "Undo of 1", "P1 draws 1"):
        assert re.search(rf"\d:\d\d {entry}", log)
    assert "(undone)" in log


@pytest.mark.parametrize("seed", range(3))
def test_a_rewind_reaches_any_action_and_lists_the_cards_to_move(club, seed):
    table = club.create_event().create_table()
    positions = {}
    for action in table.generate_game(seed, max_turns=7).actions:
        table.play_action(action)
        positions[table.session.action_count] = report_position(table.game)
    table.finish_record()
    final_position = report_position(table.game)
    table.select_as_referee("Log and rewind")
    for _ in range(seed + 1):
        table.press_label("Older")
    table.press_label("Rewind")
    generator, labels = random.Random(seed), table.list_items()
    while True:
        table.select_items(generator.choice(labels))
        target = table.session.action_count - table.device.shell.pages[-1].action_count
        assert report_position(table.game) == final_position
        if target in positions:
            break
        table.press_label("Back")
    move_text = read_paragraphs(table)
    table.press_label("Rewind")
    table.press_label("Yes")
    table.cycle_power()
    assert report_position(table.game) == positions[target] != final_position
    for seat, player in final_position["players"].items():
        for card_id in set(player["village"]) - set(positions[target]["players"][seat]["village"]):
            assert f"{LIBRARY[card_id].name} from {seat}'s Village to" in move_text
