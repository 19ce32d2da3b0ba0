"""Script features that no built-in card uses, and what the players are asked. The scripts are invented."""

import pytest

from proctor.engine.errors import IncompleteActionError
from proctor.engine.notation import parse_action
from proctor.engine.rules.showdown import list_outcomes
from tests.support.card_pools import LIBRARY, override_scripts
from tests.support.cases import expand_lines, list_mismatches, play_lines

DUEL = (
    "rules classic / P1 village N-002 / P1 hand ? ? / P2 village N-010 / turn P1 / P1 attack N-002 / P2 block 1 N-010"
)


@pytest.mark.parametrize(
    ("script", "rest"),
    [
        ("this gets team power +2", "showdown / # expect P2.injured = N-010"),
        ("this gets printed power = 1/1; this gets +1/+0", "# power N-002 = 2/1"),
        ("this gets +combat(this)/+0", "# power N-002 = 6/1"),
        ("this cannot be damaged by enemy ninja", "showdown / # expect P1.injured ="),
        ("this cannot be damaged by effects", "showdown / # expect P1.injured = N-002"),
        ("when this loses normally: win 1", "showdown / # expect P1.rewards = 1"),
        ("when this loses completely: win 1", "showdown / # expect P1.rewards = 0"),
        ("when this is injured: marker +2", "showdown / # expect P1.marker = 2"),
        ("when this attacks: this gets +1/+0 through next turn", "showdown / P1 end / # power N-002 = 1/0"),
        (
            "when this attacks: this gets +1/+0 through next turn",
            "showdown / P1 end / P2 draw ? / P2 end / # power N-002 = 0/0",
        ),
        ("once during exchange: this gets +1/+0", "P1 use N-002 / P1 use N-002 # refused / # power N-002 = 4/1"),
        ("when this is blocked: discard my ninja in hand", "# asks unscanned cards by hand"),
        ("while unless my turn: this gets +1/+0", "# power N-002 = 3/1"),
        (
            "during enemy mission: win 1",
            "P1 protect N-002 / showdown / P1 end / P2 draw ? / P1 use N-002 / # expect P1.rewards = 1",
        ),
        ("during mission: draw 1", "P1 use N-002 # refused"),
        ("during exchange: marker +1; during exchange: win 1", "P1 use N-002 2 / # expect P1.rewards = 1"),
        ("during exchange: discard 1 my hand, win 1", "P1 use N-002 pay N-003 / # expect P1.discard = N-003"),
        ("you get hand limit -6", "P1 protect N-002 / showdown / P1 end discard ? ? / # expect P1.hand = 0"),
        ("opposing is silenced; opposing gets -1/+0", "# power P2:N-010 = 3/2"),
    ],
)
def test_script_on_the_attacker(script, rest):
    assert list_mismatches(expand_lines(f"{DUEL} / {rest}"), override_scripts({"N-002": script})) == []


def test_immunity_stops_static_abilities_and_steps():
    cards = override_scripts(
        {
            "N-002": "opposing gets -1/-1; when this is blocked: injure opposing",
            "N-010": "this cannot be affected by enemy ninja",
        }
    )
    assert list_mismatches(expand_lines(f"{DUEL} / # power P2:N-010 = 4/2"), cards) == []


def test_endless_text_is_stopped_and_reported():
    cards = override_scripts({"N-002": "valid when this attacks or is healed: injure this, heal this"})
    game, result = play_lines("P1 village N-002 / turn P1 / P1 attack N-002", cards)
    assert result.remarks == ["Text that repeats without end was cut short"]
    assert not game.tasks


def test_an_outcome_omits_prevented_damage_and_lists_triggered_cards():
    game, _ = play_lines(
        "rules classic / P1 village N-079+N-001 / P2 village N-024+N-010 / turn P1 / P1 attack N-079+N-001"
        " / P2 block 1 N-024+N-010",
        LIBRARY,
    )
    (outcome,) = list_outcomes(game)
    assert [(event.victim.card.id, event.amount) for event in outcome.list_damage()] == [("N-079", 2)]
    assert [card.card.id for card in outcome.list_triggered_cards()] == ["N-024"]


def test_prompts_do_not_depend_on_a_hand():
    prompts, errors = set(), set()
    for hand in ("N-001 J-001", "N-001 N-003", "J-001 J-002", "? ?"):
        game, _ = play_lines(
            f"P1 village N-002 / P1 chakra N-004 N-005 / P1 hand J-082 {hand} / turn P1 / P1 attack N-002"
            " / P1 play J-082 pay N-004 N-005 / resolve",
            LIBRARY,
        )
        prompts.add(str(game.prompt.to_data()))
        with pytest.raises(IncompleteActionError) as raised:
            play_lines(f"P1 marker 2 / P1 hand M-020 N-032 {hand} / turn P1 / P1 play M-020 pay N-032", LIBRARY)
        errors.add(str(vars(raised.value)))
    assert (len(prompts), len(errors)) == (1, 1)


def test_a_manual_tool_leaves_a_prompt_open():
    game, _ = play_lines("P1 village N-019 N-002 / turn P1 / P1 damage N-019 / P1 damage N-002", LIBRARY)
    assert game.prompt.labels == ["Heads", "Tails"]
    game.apply_action(parse_action("P1 choose heads"))
    assert [ninja.injured for ninja in game.players[0].village] == [0, 1]


@pytest.mark.parametrize(("cause", "marker"), [("mission", 6), ("jutsu", 5)])
def test_a_move_event_has_its_cause(cause, marker):
    cards = override_scripts({"N-002": f"when this is discarded by {cause}: marker +1", "M-016": "do: discard ninja"})
    record = "P1 marker 5 / P1 village N-002 / P1 hand M-016 ? / turn P1 / P1 play M-016 pay ?"
    assert list_mismatches(expand_lines(f"{record} / # expect P1.marker = {marker}"), cards) == []
