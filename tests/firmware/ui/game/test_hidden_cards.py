"""No output reveals a card in a hand, in a deck or among the rewards."""

import pytest

from proctor.engine.actions import PLAY
from proctor.engine.model.entities import PUBLIC_ZONES
from proctor.engine.model.rulesets import RULESET_NAMES
from tests.support.card_factories import load_cards, make_mission
from tests.support.card_pools import play_keyword_game
from tests.support.table_player import TablePlayer, create_record_player


@pytest.mark.parametrize("rules", RULESET_NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_no_screen_names_card_that_was_never_public(rules, seed):
    player, random_game = create_record_player(rules), play_keyword_game(rules, seed)
    public_names, check_count = set(), 0

    def check_screen():
        nonlocal check_count
        instances = player.game.instances
        public_names.update(instance.card.name for instance in instances if instance.zone in PUBLIC_ZONES)
        public_names.update(random_game.cards[card_ref.card_id].name for card_ref in played_refs)
        text = " ".join(player.device.screen.text().split())
        # One name may be part of another.
        for card in {
            instance.card for instance in instances if not any(instance.card.name in name for name in public_names)
        }:
            check_count += 1
            assert card.name not in text
            assert card.id not in text

    played_refs = ()
    player.play_action(random_game.actions[0])
    player.on_input = check_screen
    for index, action in enumerate(random_game.actions[1:]):
        played_refs = action.cards if action.verb == PLAY else ()  # it may be back in hand before the screen is drawn
        player.play_action(action)
        if index % 25 == 0:
            player.select_from_menu("Log")
            player.close_pages()
    assert check_count > 100


def test_games_that_differ_only_in_hidden_cards_have_same_output():
    def record_outputs(p1_hand, p2_hand, drawn):
        player = TablePlayer(
            f"rules classic; P1 marker 2; P1 hand M-016 N-003 {p1_hand}; P1 village N-002; P1 chakra N-020 N-023;"
            f"P2 marker 5; P2 hand {p2_hand}; P2 village N-011; P2 chakra N-026 N-028; turn P1"
        )
        outputs = []

        def record_output():
            outputs.append((player.text, player.device.screen.buttons, list(player.device.tones)))
            # Scripted players wait out each "Saving", so start every input at a fixed time.
            player.device.wait(10_000 + 2000 * len(outputs) - player.device.shell.now_ms)

        player.device.wait(10_000 - player.device.shell.now_ms)
        player.on_input = record_output
        player.tap_cards("P1 M-016", "P1 N-003", "P1 N-002", "P2 N-011")
        player.press_label("Showdown")
        player.tap_cards(f"P2 {drawn}")
        player.select_from_menu("Look at the table")
        player.tap_cards(f"P2 {drawn}")
        player.press_label("Back")
        player.select_items("Log")
        player.close_pages()
        player.press_label("Undo")
        return outputs

    # In the second, either player could answer: with a Counter, a Jutsu or another card to pay.
    assert record_outputs("N-001 N-004", "N-001 N-004", "N-009") == record_outputs(
        "N-009 J-001", "M-009 J-007", "J-001"
    )


def test_log_does_not_name_hidden_card_whose_twin_is_public():
    player = TablePlayer("P1 village N-002; turn P1; P1 move N-002 from deck to hand")
    player.select_from_menu("Log")
    assert "P1 moves a card from deck to hand" in player.text


@pytest.mark.parametrize(
    ("script", "hand"),
    [("do: move 1 my card in deck to hand", "?"), ("do: discard 1 my hand", "? ?")],
)
def test_answer_to_prompt_does_not_reveal_whether_card_is_counter(tmp_path, script, hand):
    cards = load_cards(tmp_path, [make_mission(id="M-950", entrance=0, hand_cost=0, notation=script)])
    outputs = []
    for name in ("P1 M-009", "P1 N-001"):
        player = TablePlayer(f"P1 hand M-950 {hand}; P2 marker 3; P2 hand ? ?; turn P1", cards=cards)
        player.tap_cards("P1 M-950")
        assert player.prompt == "P1: tap your choice"
        player.tap_cards(name)
        outputs.append((player.text, player.device.screen.buttons, player.device.led))
        player.select_items("P1 chooses it")
        assert not player.is_refused
        assert player.prompt != "P1: tap your choice"
    assert outputs[0] == outputs[1]


def test_own_counter_tapped_during_ninja_search_is_not_played_for_opponent():
    player = TablePlayer("P1 marker 1; P1 hand M-011 N-003; P2 marker 3; P2 hand ? ?; turn P1")
    player.tap_cards("P1 M-011", "P1 N-003")
    expected = player.capture_state()
    player.tap_cards("P1 M-009")
    player.select_items("P1 chooses it")
    assert player.is_refused
    assert player.capture_state() == expected
