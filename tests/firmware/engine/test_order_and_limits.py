"""Effects do not depend on list order or on a silent limit. The scripts are invented."""

from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proctor_host.records.notation import parse_record
from proctor_host.records.replay import replay_record, report_replay
from tests.support.card_pools import LIBRARY, override_scripts
from tests.support.cases import expand_lines, list_mismatches

NINJA = ("N-002", "N-001", "N-003", "N-009", "N-010", "N-011")
BLANK = dict.fromkeys((*NINJA, "M-016"), "")
COUNT_DISCARDS = "valid when other ninja is discarded: marker +1"


def check_record(record, **scripts):
    cards = override_scripts(BLANK | {card_id.replace("_", "-"): script for card_id, script in scripts.items()})
    cards["M-016"].hand_cost = 0
    assert list_mismatches(expand_lines(record), cards) == []


@pytest.mark.parametrize("village", list(map(" ".join, permutations(NINJA[:3]))))
@pytest.mark.parametrize(
    ("action", "script"),
    [
        ("P1 play M-016", "do: discard ninja"),
        ("P1 play M-016", "do: give 2 damage to ninja"),
        ("P1 move {} to discard", ""),
    ],
)
def test_cards_discarded_together_see_each_other(village, action, script):
    check_record(
        f"P1 marker 5 / P1 village {village} / P1 hand M-016 / turn P1 / {action.format(village)}"
        " / # expect P1.marker = 7",
        N_002=COUNT_DISCARDS,
        M_016=script,
    )


@pytest.mark.parametrize("seat", ["P1", "P2"])
def test_both_heads_of_a_tie_see_each_other(seat):
    attacker, blocker = ("N-002", "N-003") if seat == "P1" else ("N-003", "N-002")
    check_record(
        f"rules classic / P1 village {attacker}* / P2 village {blocker}* / turn P1 / P1 attack {attacker}"
        f" / P2 block 1 {blocker} / showdown / # expect {seat}.marker = 1",
        N_002=COUNT_DISCARDS,
    )


@pytest.mark.parametrize("cards", list(map(" ".join, permutations(NINJA[:2]))))
def test_cards_that_enter_or_heal_together_see_each_other(cards):
    record = "P1 marker 5 / P1 hand M-016 / {} / turn P1 / P1 play M-016 / # expect P1.marker = 6"
    check_record(
        record.format(f"P1 discard {cards}"),
        N_002="when other ninja enters: marker +1",
        M_016="do: move my ninja in discard to play",
    )
    check_record(
        record.format(f"P1 village {cards.replace(' ', '* ')}*"),
        N_002="when other ninja is healed: marker +1",
        M_016="do: heal my ninja",
    )


@pytest.mark.parametrize("village", ["N-002 N-003", "N-003 N-002"])
def test_a_static_ability_sees_another_of_the_same_key(village):
    check_record(
        f"P1 village {village} / turn P1 / # power N-002 = 5/1 / # power N-003 = 1/10",
        N_002="this gets +2/+0",
        N_003="while my ninja combat >= 5: this gets +0/+9",
    )


@given(st.permutations(NINJA))
def test_a_chain_of_static_abilities_is_complete_in_any_order(village):
    scripts = {NINJA[0]: 'this gets "Link0"'}
    for index, card_id in enumerate(NINJA[1:]):
        scripts[card_id] = f'while my "Link{index}": this gets "Link{index + 1}"'
    scripts[NINJA[0]] += f'; while my "Link{len(NINJA) - 1}": this gets +4/+0'
    check_record(f"P1 village {' '.join(village)} / turn P1 / # power N-002 = 7/1", **scripts)


def test_divergent_static_abilities_are_reported():
    cards = override_scripts(dict.fromkeys(NINJA[:2], "this gets +combat(other ninja)/+0"))
    (limit,) = report_replay(
        replay_record(
            parse_record(expand_lines("P1 village N-002 N-001 / turn P1 / P1 attack N-002 / showdown")), cards
        )
    )["limits"][-1:]
    assert (limit["line"], "without end" in limit["reason"]) == (4, True)


@pytest.mark.parametrize(
    ("rest", "script"),
    [
        ("P1 attack N-003", "when this attacks: win 1"),
        ("P1 end", "when turn ends: win 1"),
    ],
)
def test_the_step_limit_spares_unrelated_triggers(rest, script):
    check_record(
        f"P1 marker 5 / P1 village N-002* N-003 / P1 hand M-016 / turn P1 / P1 play M-016 / {rest}"
        " / # expect P1.rewards = 1",
        N_002="valid when this is healed: injure this, heal this",
        N_003=script,
        M_016="do: heal my ninja",
    )


def test_the_step_limit_spares_a_simultaneous_trigger():
    check_record(
        "P1 village N-002 N-003 / turn P1 / P1 attack N-002 N-003 / # expect P1.rewards = 1",
        N_002="valid when this attacks or is healed: injure this, heal this",
        N_003="when this attacks: win 1",
    )


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ("", "P1.discard = N-002"),
        ("P1 move N-002 to hand", "P1.discard ="),
        ("P1 move N-002 to hand / P1 play N-002", "P1.village = N-002"),
    ],
)
def test_delayed_text_loses_a_target_that_left_play(between, expected):
    check_record(
        f"P1 marker 5 / P1 village N-002 / P1 hand M-016 / turn P1 / P1 play M-016 / resolve / {between} / P1 end"
        f" / # expect {expected}",
        M_016="target 1 my ninja; do: this turn (when turn ends: discard target)",
    )


@pytest.mark.parametrize(
    ("scripts", "marker"),
    [
        ({"M_016": "target 1 my ninja; do: discard target, marker +combat(target)"}, 12),
        ({"M_016": "do: discard 1 my ninja, marker +combat(chosen)"}, 12),
        ({"M_016": "do: discard ninja", "N_002": "when this is discarded: marker +combat(this)"}, 12),
        ({"M_016": "do: choose 1 my ninja in chakra, discard my ninja, marker +combat(my ninja in discard)"}, 8),
    ],
)
def test_a_discarded_card_is_read_as_it_last_was_in_play(scripts, marker):
    check_record(
        "P1 marker 5 / P1 village N-002 / P1 hand M-016 / turn P1 / P1 power N-002 +4/+0 / P1 play M-016"
        f" / # expect P1.marker = {marker}",
        **scripts,
    )


@pytest.mark.parametrize(("requirement", "marker"), [("user is", 6), ("user is not", 5), ("unless user is not", 6)])
def test_needing_ignores_a_negated_requirement(requirement, marker):
    check_record(
        f"P1 marker 5 / P1 discard J-001 / P1 hand M-016 / turn P1 / P1 play M-016 / # expect P1.marker = {marker}",
        J_001=f'requires {requirement} attribute "Taijutsu"',
        M_016='do: marker +count(jutsu in discard needing "Taijutsu")',
    )


@pytest.mark.parametrize(
    ("steps", "rest"),
    [
        ("move my ninja to deck, draw 1", "P1 draw N-009 # refused"),
        ("move my ninja to deck, draw 2", "P1 draw N-003 N-002"),
        ("move my ninja to deck, draw 3", "P1 draw N-002 ? N-009"),
        ("move my ninja to deck, draw 2", "P1 draw N-002 N-002 # refused"),
        ("move my ninja to deck, shuffle, draw 1", "P1 draw N-009"),
        ("move my ninja to deck bottom, draw 1", "P1 draw N-009"),
        ("move my ninja to deck, opponent: (win 2), draw 1", "P1 draw N-009"),
        ("move my ninja to deck, draw 1", "P1 waive / P1 draw N-009"),
        ("draw 1", "P1 move N-002 to top / P1 draw N-003 # refused"),
        ("draw 1", "P1 move N-002 to top / P1 shuffle / P1 draw N-003"),
    ],
)
def test_a_card_put_on_top_of_the_deck_is_drawn_next(steps, rest):
    check_record(
        f"P1 marker 5 / P1 village N-002 N-003 / P1 hand M-016 / turn P1 / P1 play M-016 / {rest}", M_016=f"do: {steps}"
    )


def test_the_refusal_of_a_draw_names_no_card():
    record = parse_record(expand_lines("P1 hand N-002 / turn P1 / P1 move N-002 to top / P1 extra 1 / P1 draw N-003"))
    assert replay_record(record, LIBRARY).reason == "That is not the card that was put on top of P1's deck"


@pytest.mark.parametrize(
    "position", ["P1 village N-002 N-003", "P1 village N-003 N-002", "P1 village N-002 / P2 village N-003"]
)
@pytest.mark.parametrize(
    ("change", "expected"),
    [("gets power = 0/0", "0/0"), ("cannot gain power", "3/1"), ("swaps power", "1/5"), ("keeps printed power", "3/1")],
)
def test_static_power_changes_apply_in_layers(position, change, expected):
    check_record(
        f"{position} / turn P1 / # power N-002 = {expected}", N_002="this gets +2/+0", N_003=f"other ninja {change}"
    )
