"""An action, its line of notation and a typed spelling of that line all mean the same."""

import pytest

from proctor.engine.notation import format_action, parse_action
from proctor_host.records.syntax import MAX_WORDS, parse_typed_action
from tests.support.card_pools import override_scripts
from tests.support.cases import play_lines


@pytest.mark.parametrize(
    "line",
    [
        "first P2",
        "P1 play J-001 by N-001/2 on P2:N-002 pay N-003 J-004",
        "P2 block 1 N-001+N-002",
        "P1 end discard N-001 N-002",
        "P1 power P2:N-001 -1/+2 for M-001",
        "P1 move N-001 ? from hand to top",
        "P1 coins N-001 +2 Poison",
        "P1 heal N-001 for M-903 meanwhile",
        "P2 choose heads",
    ],
)
def test_a_line_survives_parsing_and_formatting(line):
    assert format_action(parse_action(line)) == line
    assert parse_typed_action(line.lower().split()) == parse_action(line.replace("Poison", "poison"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("P1 atack N-001", "Did you mean `attack`?"),
        ("play N-001", "needs P1 or P2"),
        ("P1 play Naruto", "`Naruto` is not a card number"),
        ("P1 play J-001 by N-001 by N-002", "The form is"),
        ("P1 play N-001 meanwhile", "The form is"),
        ("P1 draw" + " N-001" * MAX_WORDS, f"the limit is {MAX_WORDS}"),
    ],
)
def test_a_malformed_line_is_refused_with_its_cause(line, message):
    with pytest.raises(ValueError, match=message.replace("?", r"\?")):
        parse_typed_action(line.split())


@pytest.mark.parametrize(("suffix", "is_open"), [("", False), (" meanwhile", True)])
def test_a_manual_tool_declines_an_optional_prompt_unless_it_is_used_meanwhile(suffix, is_open):
    cards = override_scripts({"N-001": "when this is deployed: may (draw 1)"})
    text = f"rules classic / P1 hand N-001 / turn P1 / P1 play N-001 / P1 damage N-001{suffix}"
    game, _ = play_lines(text, cards)
    assert bool(game.prompt) == is_open
    assert game.list_cards_in_play()[0].injured
