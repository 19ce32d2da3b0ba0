import pytest

from proctor_host.scripting import ScriptError, ast, compile_script, describe_script
from proctor_host.scripting.parser import parse_script


def test_script_parses_to_typed_nodes():
    ninja = ast.Selector((ast.KeywordFilter("ninja"),))
    assert [line.node for line in parse_script("target up to 2 ninja; do: draw x")] == [
        ast.TargetDeclaration(ast.ChosenCards(ast.UpTo(ast.Number("2")), ninja)),
        ast.Resolution((ast.ValueStep("draw", ast.VariableReference("x")),)),
    ]


@pytest.mark.parametrize(
    "script",
    [
        'TARGET 1 "Male" Ninja;DO:target gets +1 / +0',
        "target 1 “Male” ninja\r\n\r\ndo: target gets +1/+0;",
        '  target\t1 "Male"\u00a0ninja ;; do: target gets +1/+0.',
    ],
)
def test_case_whitespace_and_punctuation_do_not_change_the_code(script):
    assert compile_script(script) == compile_script('target 1 "Male" ninja; do: target gets +1/+0')


@pytest.mark.parametrize(
    ("script", "sentence"),
    [
        ("requires hand cost < 2", "Only if there is a card with hand cost under 2."),
        ("requires in hand cost < 2", "Only if there is a card in hand with Chakra cost under 2."),
        ("requires hand cost symbols < 2", "Only if there is a card in hand with count of cost symbols under 2."),
        ("requires sent(you) > 1", "Only if your count of teams sent out this turn is over 1."),
        ("requires sent (ninja)", "Only if there is a sent-out Ninja in Ninja."),
        ("requires (ninja)", "Only if (there is a Ninja)."),
        ("pay with in hand/play", "Paid only with cards in hand or in play."),
        ("pay with in hand/ninja", "Paid only with cards in hand or Ninja."),
        ('do: coin "Seal" on this', "Put a Seal coin on this card."),
        ('do: coin "Seal" ninja cannot battle', "Each Ninja with a Seal coin can't be sent out this turn."),
        ("target ninja", "Target: each Ninja."),
        ("target ninja cannot battle", "The target (if it is Ninja) can't be sent out."),
        ("do: this gets symbol fire for good", "This card gains the Fire symbol from now on."),
        (
            "when this is hit by ninja in showdown: win 1",
            "When this card is hit (even for 0 damage) by Ninja in the Showdown: win 1 reward.",
        ),
    ],
)
def test_phrases_with_a_common_prefix_are_distinguished(script, sentence):
    assert describe_script(script) == [sentence]


def test_quoted_text_is_not_parsed():
    assert compile_script('do: say "target"') == ('[["do",0,0,1,[["say","target"]]]]', False)
    assert describe_script('do: say "Stop; then go"') == ["Stop; then go."]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("do: drow 1", "line 1, column 5: unexpected 'drow' (did you mean 'draw'?); expected a step"),
        ("manual\n do: draw", "line 2, column 10: unexpected end of line; expected a number or value, '+' or '-'"),
        ("do draw 1", "line 1, column 4: unexpected 'draw'; expected ':'"),
        ("pay with inhand", "column 10: unexpected 'inhand' (did you mean 'hand'?); expected a card selector"),
        ("do: draw 1 @", "column 12: unexpected '@'"),
        ('do: say "open', "column 9: quoted text has no closing"),
        ('do: say "\x1b[31m"', "column 9: quoted text '\"\\x1b[31m\"' must be non-empty printable ASCII"),
        ("__import__('os').system('true')", "column 1: unexpected '__import__'; expected the start of a line"),
        ("do: heal target", "column 10: no target line declares this target"),
        ("target 1 ninja; do: heal second target", "column 26: no target line declares this target"),
        ("do: heal it", "column 10: `it` is valid only after `when` or `for each`"),
        ("do: reduce 1", "column 5: `reduce` is valid only after `would be damaged`"),
        ("target user; target user; target user", "column 27: target line count 3 exceeds the limit of 2"),
        ("do: draw 100", "column 10: number 100 exceeds the limit of 99"),
        ("do: " + "may (" * 100 + "draw 1" + ")" * 100, "column 109: bracket depth 21 exceeds the limit of 20"),
        ("requires " + "not " * 8 + "my", "column 1: nesting depth 9 exceeds the limit of 8"),
        ("requires " + "not " * 297 + "my", "nesting depth 298 exceeds the limit of 8"),
        ("ninja with (ninja with (ninja with (ninja))) cannot battle", "`with (` count 3 exceeds the limit of 2"),
        ("do: " + "draw 1, " * 200 + "draw 1", "character count 1610 exceeds the limit of 1200"),
        ("do: " + "choose a symbol, " * 9 + "draw 1", "exceeds the limit of 1400"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_error_names_the_position_and_cause(script, message):
    with pytest.raises(ScriptError) as error:
        compile_script(script)
    assert message in str(error.value)
