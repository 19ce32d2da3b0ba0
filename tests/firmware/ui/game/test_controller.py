"""Waivers, undo and resuming after a power cycle."""

import pytest

from proctor.engine.model.rulesets import RULESET_NAMES
from proctor.io.events import A
from proctor_host.records.replay import report_position
from tests.support.card_pools import play_keyword_game
from tests.support.snapshots import take_snapshot
from tests.support.table_player import TablePlayer, capture_session, create_record_player


def test_refused_card_is_charged_with_one_press():
    player = TablePlayer("P1 marker 2; P1 hand N-011; turn P1")
    player.tap_cards("P1 N-011")
    assert "Entrance 4, your marker is 2" in player.text
    assert "Kakashi" not in player.text
    player.press_label("Charge it")
    assert player.report_player("P1")["chakra"] == ["N-011"]


def test_waiver_applies_to_one_action():
    player = TablePlayer("P1 hand N-011 N-018; turn P1")
    player.tap_cards("P1 N-011")
    player.press_label("Waive")
    player.select_items("Waive this rule once")
    assert player.report_player("P1")["village"] == ["N-011"]
    player.tap_cards("P1 N-018")
    assert player.report_player("P1")["village"] == ["N-011"]
    player.press_label("Undo")
    assert (player.report_player("P1")["village"], player.game.waiver_count) == ([], 0)


def test_undo_describes_cards_to_move_back():
    player = TablePlayer("P1 village N-011; P2 village N-018*; turn P1; P1 attack N-011; P2 block 1 N-018; showdown")
    player.press_label("Undo")
    assert "Zabuza Momochi back to Village" in player.text
    assert "Turn Zabuza Momochi sideways" in player.text


@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_undo_restores_every_earlier_state(rules):
    player, actions = create_record_player(rules), play_keyword_game(rules, 1).actions
    player.play_action(actions[0])
    initial = take_snapshot(player.game)
    for action in actions[1:]:
        player.play_action(action)
    session, states = player.session, set()
    rebuilt = type(session.game)(session.game.rules, {})
    for offset in reversed(range(session.action_count)):
        rebuilt.apply_changes(session.get_past_action(offset).changes)
        states.add(take_snapshot(rebuilt))
    while "Nothing to undo" not in player.device.screen.text():
        player.device.press(A)
        assert take_snapshot(player.game) in states
    assert take_snapshot(player.game) == initial


@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_power_cycle_after_any_input_restores_game(rules):
    player, random_game = create_record_player(rules), play_keyword_game(rules, 2, is_chaotic=False)
    input_count = 0

    def cycle_power():
        nonlocal input_count
        input_count += 1
        device = player.device
        if input_count % 7 == 0 and not device.shell.pages[1:] and player.game.winner is None:
            expected = capture_session(player.session), device.screen.prompt
            device.power_off()
            device.power_on()
            assert (capture_session(player.session), device.screen.prompt) == expected

    player.play_action(random_game.actions[0])
    player.on_input = cycle_power
    for action in random_game.actions[1:]:
        player.play_action(action)
    player.finish_record()
    assert report_position(player.game)["winner"] == report_position(random_game.game)["winner"]


def test_flush_is_allowed_between_opening_hands():
    player = TablePlayer("first P1; P1 draw N-001 N-002 N-003 N-004 N-005")
    assert not player.device.shell.store.is_between_turns
    player.play_line("P1 draw N-006")
    assert player.device.shell.store.is_between_turns
    player.play_line("P2 draw N-007")
    assert not player.device.shell.store.is_between_turns
