"""A refused tap or press leaves the game, the open prompt and the draft unchanged."""

from random import Random

import pytest

from proctor.engine.model.entities import CHAKRA, DISCARD, HAND, SEATS, VILLAGE
from proctor.engine.model.rulesets import RULESET_NAMES
from proctor.engine.model.state import OPENING_PHASE
from proctor.engine.notation import format_action
from proctor.io.events import TAP_DEBOUNCE_MS, A, B, Y
from tests.support.card_factories import load_cards, make_ninja
from tests.support.card_pools import play_keyword_game
from tests.support.table_player import TablePlayer

BINGO_BOOK = "P1 marker 1; P1 hand M-011 N-003 N-011 N-001; P2 hand N-002; P2 village N-010; turn P1"
FOUR_NINJA = "rules standard; P1 village N-001 N-002 N-003 N-009; P2 village N-010; turn P1"


def open_search():
    """Return a table at Bingo Book's choice."""
    player = TablePlayer(BINGO_BOOK)
    player.tap_cards("P1 M-011", "P1 N-003")
    assert player.prompt == "P1: tap your choice"
    return player


@pytest.fixture(scope="module")
def scripted_cards(tmp_path_factory):
    scripts = {
        "N-950": "this cannot attack",
        "N-951": "this must battle",
        "N-952": "while team size(this) < 2: this cannot attack",
        "N-953": "valid when my turn starts: may (heal this)",
        "N-954": "when this is sent: may (marker +1)",
        "N-955": "this cannot block",
        "N-956": "when this enters: may (marker +1), may (marker +2)",
    }
    cards = [
        make_ninja(id=card_id, name=f"Test {card_id}", entrance=0, notation=script)
        for card_id, script in scripts.items()
    ]
    return load_cards(tmp_path_factory.mktemp("cards"), cards)


def test_refused_card_keeps_search_open():
    player = open_search()
    player.assert_tap_refused("P1 N-011", "Entrance 4")
    player.tap_cards("P1 N-009")
    assert "Shuffle" in player.text
    assert player.report_player("P1")["hand"] == 3


@pytest.mark.parametrize("card", ["P2 N-002", "P2 N-010"])
def test_opponent_tap_keeps_prompt_open(card):
    player = open_search()
    expected = player.capture_state()
    player.tap_cards(card)
    player.close_pages()
    assert (player.capture_state(), player.prompt) == (expected, "P1: tap your choice")


def test_accepted_card_declines_search_and_still_calls_for_shuffle():
    player = open_search()
    player.tap_cards("P1 N-001")
    assert player.report_player("P1")["village"] == ["N-001"]
    assert "Shuffle" in player.text


def test_tap_never_declines_prompt_that_was_not_shown(scripted_cards):
    player = TablePlayer("P1 hand N-956 N-001; turn P1", cards=scripted_cards)
    player.tap_cards("P1 N-956")
    player.assert_tap_refused("P1 N-956", "P1 must answer first")


def test_refused_card_keeps_mulligan_available():
    player = TablePlayer("rules standard; first P1; P1 draw N-011 ? ? ? ? ?; P2 draw ? ? ? ? ? ?")
    player.assert_tap_refused("P1 N-011", "Entrance 4")
    assert player.has_button("Mulligan")


def test_waiver_repeats_actions_that_refused_tap_implied():
    player = TablePlayer("P1 village N-002; P1 hand J-001; turn P1")
    player.tap_cards("P1 N-002")
    player.assert_tap_refused("P1 J-001", "It costs")
    player.select_from_menu("Waive this rule once")
    assert (player.game.lane_count, player.report_player("P1")["chain"]) == (1, ["J-001"])


def test_refused_card_does_not_decline_heal(scripted_cards):
    player = TablePlayer("P1 village N-953*; P1 hand N-011; turn P2", cards=scripted_cards)
    player.press_label("End turn")
    player.assert_tap_refused("P1 N-011", "must draw first")
    player.press_label("Yes")
    assert player.report_player("P1")["injured"] == []


def test_refused_jutsu_does_not_commit_attack():
    player = TablePlayer("P1 village N-001 N-002; P1 hand J-001; turn P1")
    player.tap_cards("P1 N-001")
    player.assert_tap_refused("P1 J-001", "It costs")
    player.tap_cards("P1 N-002")
    assert "[2]" in player.text


def test_blocker_does_not_decline_attackers_option(scripted_cards):
    player = TablePlayer("P1 village N-954; P2 village N-002; turn P1", cards=scripted_cards)
    player.tap_cards("P1 N-954", "P2 N-002")
    player.assert_tap_refused("P2 N-002", "P1 must answer first")


def test_card_page_does_not_decline_prompt():
    player = TablePlayer("P1 marker 1; P1 hand M-011 N-003; P1 village C-902; turn P1")
    player.tap_cards("P1 M-011", "P1 N-003")
    player.tap_cards("P1 C-902")
    player.press_label("Back")
    assert player.prompt == "P1: tap your choice"


def test_second_blocker_joins_after_attacker_is_tapped_again():
    player = TablePlayer("P1 village N-011; P2 village N-001 N-002; turn P1")
    player.tap_cards("P1 N-011", "P2 N-001", "P1 N-011", "P2 N-002")
    assert "Naruto Uzumaki [2]" in player.text
    player.press_label("Showdown")
    assert player.prompt == "P2: draw 1 and tap it"


def test_blocker_joins_block_that_was_declared_earlier():
    player = TablePlayer("P1 village N-011 N-018; P2 village N-001 N-002 N-003; turn P1")
    player.tap_cards("P1 N-011")
    player.press_label("New team")
    player.tap_cards("P1 N-018", "P2 N-001", "P1 N-018", "P2 N-002", "P1 N-011", "P2 N-003")
    player.commit_draft()
    assert {instance.card.id: instance.lane for instance in player.game.players[1].village} == {
        "N-001": 1,
        "N-002": 2,
        "N-003": 1,
    }
    assert player.capture_saved_state() == player.capture_state()


def test_fourth_ninja_is_refused_and_showdown_proceeds():
    player = TablePlayer(FOUR_NINJA)
    player.tap_cards("P1 N-001", "P1 N-002", "P1 N-003")
    player.assert_tap_refused("P1 N-009", "at most 3 Ninja")
    player.press_label("Showdown")
    assert player.report_player("P1")["rewards"] > 0


def test_waived_fourth_ninja_joins_draft():
    player = TablePlayer(FOUR_NINJA)
    player.tap_cards("P1 N-001", "P1 N-002", "P1 N-003", "P1 N-009")
    player.select_from_menu("Waive this rule once")
    player.tap_cards("P2 N-010")
    assert [instance.lane for instance in player.game.players[0].village] == [1, 1, 1, 1]


def test_ninja_that_cannot_attack_is_refused(scripted_cards):
    player = TablePlayer("P1 village N-001 N-950; turn P1", cards=scripted_cards)
    player.tap_cards("P1 N-001")
    player.assert_tap_refused("P1 N-950", "can't attack")


def test_ninja_that_cannot_attack_can_be_organised_at_home(scripted_cards):
    player = TablePlayer("rules classic; P1 village N-001 N-950; turn P1", cards=scripted_cards)
    player.tap_cards("P1 N-950", "P1 N-001")
    player.press_label("New team")
    player.press_label("Keep home")
    assert [instance.team_id for instance in player.game.players[0].village] == [1, 1]


def test_refused_blocker_does_not_commit_attack(scripted_cards):
    player = TablePlayer("P1 village N-001; P2 village N-955; turn P1", cards=scripted_cards)
    player.tap_cards("P1 N-001")
    player.assert_tap_refused("P2 N-955", "can't block")


@pytest.mark.parametrize("attackers", [("P1 N-001", "P1 N-951"), ("P1 N-952", "P1 N-001")])
def test_draft_that_needs_another_ninja_is_accepted(scripted_cards, attackers):
    village = " ".join(name.split()[1] for name in attackers)
    player = TablePlayer(f"P1 village {village}; turn P1", cards=scripted_cards)
    player.tap_cards(attackers[0])
    assert "Not ready" in player.text
    player.tap_cards(attackers[1])
    player.press_label("Showdown")
    assert player.report_player("P1")["rewards"] == 1


def test_public_card_is_refused_as_payment_whether_or_not_hand_holds_its_twin():
    player = TablePlayer("P1 marker 1; P1 hand M-011 N-003 N-001; P1 chakra N-003; turn P1")
    player.tap_cards("P1 M-011")
    expected = player.capture_state()
    player.tap_tag(player.find_sticker("P1 N-003", CHAKRA))
    assert "That card is in P1's Chakra" in player.text
    assert player.capture_state() == expected


def send_random_input(player, random, card_ids):
    """Press a button, or tap a card of either player from any zone or from a deck."""
    roll = random.random()
    known = [
        instance for instance in player.game.instances if instance.zone in (HAND, VILLAGE) or random.random() < 0.15
    ]
    if roll < 0.25:
        player.press_button(random.choice((A, B, B, Y, Y, Y)))
    elif roll < 0.4 or not known:
        player.tap_tag(player.find_sticker(f"{random.choice(SEATS)} {random.choice(card_ids)}"))
    else:
        instance = random.choice(known)
        name = f"{SEATS[instance.seat]} {instance.card.id}"
        player.tap_tag(player.find_sticker(name, instance.zone, HAND, VILLAGE, CHAKRA, DISCARD))


def check_random_input(player, random, card_ids):
    """Send one random input and return whether it was refused, asserting that a refusal changes nothing."""
    expected = player.capture_state()
    send_random_input(player, random, card_ids)
    assert not player.is_refused or player.capture_state() == expected, player.text
    return player.is_refused


def restore_state(player, expected):
    """Press Back and Undo until the state is `expected`, and return whether that succeeded."""
    player.close_pages()
    for _ in range(4):
        if player.capture_state() != expected:
            player.press_button(A)
    return player.capture_state() == expected


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.faults) for seed in (2, 3))])
@pytest.mark.parametrize("rules", RULESET_NAMES)
def test_random_refused_inputs_change_nothing(rules, seed):
    """Follows a random game, with random inputs wherever an input can imply an action, and then only random inputs."""
    random, actions = Random(seed), play_keyword_game(rules, seed, is_chaotic=False).actions
    card_ids = sorted({card_ref.card_id for action in actions for card_ref in action.list_card_refs()})
    player = TablePlayer(f"rules {rules}; {format_action(actions[0])}")
    refusals = []
    for action in actions[1 : len(actions) * 2 // 3]:
        player.play_action(action)
        expected, used_tags = player.capture_state(), player.used_tags
        if not (
            player.game.prompt
            or player.draft
            or (player.game.phase == OPENING_PHASE and player.game.get_seat_to_draw() is None)
        ):
            continue
        for _ in range(6):
            refusals.append(check_random_input(player, random, card_ids))
            if not restore_state(player, expected):
                break
        if player.capture_state() != expected:
            break
        player.used_tags = used_tags
        if not player.model.chain:  # a Counter must follow at once
            player.device.wait(TAP_DEBOUNCE_MS)
    while len(refusals) < 250 and player.game.winner is None:
        refusals.append(check_random_input(player, random, card_ids))
        if not player.list_items():
            player.close_pages()
    assert any(refusals)
    assert player.capture_saved_state() == player.capture_state()
