import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor.engine.effects.interpreter import STEP_LIMIT_MESSAGE
from proctor.engine.model.rulesets import RULES_VERSION
from proctor_host.errors import InputError
from proctor_host.records.notation import parse_record
from proctor_host.records.replay import replay_record
from tests.support.card_pools import load_keyword_library

GAME = """rules basic
P1 hand N-001 J-001
P1 village N-002 N-003
P2 village N-011
turn P1
P1 play N-001
P1 charge J-001
P1 attack N-002+N-003
P2 block 1 P2:N-011
showdown
"""


@pytest.fixture
def run_replay(proctor, tmp_path):
    def run_command(text, *options, encoding="utf-8"):
        (tmp_path / "a.game").write_bytes(text.encode(encoding))
        return proctor("replay", tmp_path / "a.game", *options)

    return run_command


def test_a_legal_game_reports_its_position(run_replay):
    run = run_replay(GAME, "--json")
    assert (run.status, run.json["legal"], run.json["refused"], run.json["active"]) == (0, True, None, "P1")
    assert run.json["players"]["P1"]["injured"] == ["N-002"]
    assert "Sasuke Uchiha N-002" in run_replay(GAME).out


def test_a_refused_line_reports_the_game_before_it(run_replay):
    run = run_replay(GAME + "\n# a comment\nP1 attack N-001\nP1 end\n", "--json")
    assert (run.status, run.json["refused"]["line"]) == (1, 13)
    assert run.json["players"] == run_replay(GAME, "--json").json["players"]


def test_the_device_option_counts_taps_and_turns(run_replay):
    result = run_replay(GAME, "--json", "--device").json
    assert (result["taps"], result["turns"], result["players"]["P1"]["injured"]) == (5, 1, ["N-002"])


@pytest.mark.parametrize(
    ("typed", "encoding"),
    [
        (GAME.lower(), "utf-8"),
        (GAME.upper(), "utf-8-sig"),
        (GAME.replace("\n", "\r\n"), "utf-16"),
        (GAME.replace("\n", "  # café\r"), "cp1252"),
        (GAME.replace(" ", "\t").replace("N-00", "n"), "utf-8"),
        (GAME.replace("+", " + ").replace("N-001 J", "N-001, J").replace("P1 play", "P1: play"), "utf-8"),
        (GAME.replace(" ", "\u00a0").replace("-", "\u2013"), "utf-8"),
        (GAME.removeprefix("rules basic"), "utf-8"),
    ],
)
def test_spelling_and_encoding_do_not_change_the_report(run_replay, typed, encoding):
    assert run_replay(typed, "--json", encoding=encoding).json == run_replay(GAME, "--json").json


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no game"),
        ("rules modern", "line 1: the rules are one of basic, classic, standard"),
        ("turn P1\nP1 atack N-001", "line 2: `P1 atack` is not an action. Did you mean `attack`?"),
        ("turn P1\nP1 play Naruto", "`Naruto` is not a card number"),
        ("turn P1\nplay N-001", "needs P1 or P2"),
        ("turn P1\nP1 play N-001 pay", "The form is `P1 play CARD"),
        ("turn P1\nP1 play N-9999", "line 2: there is no card N-9999"),
        ("P1 hand N-001", "never closed"),
        ("turn P1\nrules classic", "comes once"),
        ("#" * (5 << 20), "4 MiB limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_malformed_record_exits_with_status_2_and_the_cause(run_replay, text, message):
    run = run_replay(text, "--json")
    assert run.status == 2
    assert message in run.json["error"]
    assert message in run.err


def test_a_directory_reports_each_file(proctor, tmp_path):
    for name, text in (("a", GAME), ("b", GAME + "showdown"), ("c", "nonsense")):
        (tmp_path / f"{name}.game").write_text(text)
    run = proctor("replay", tmp_path, "--json")
    assert run.status == 2
    assert [(entry["file"], entry.get("legal")) for entry in run.json] == [
        ("a.game", True),
        ("b.game", False),
        ("c.game", None),
    ]


def test_manually_applied_text_is_not_applied_again(run_replay):
    text = "P1 marker 4\nP1 hand M-018 ?\nturn P1\nP1 play M-018 pay ?\nP1 extra 2\nP1 draw ? ?\nP1 end\n"
    assert run_replay(text).status == 1
    assert run_replay("info by-hand M-018\n" + text).status == 0


def test_the_records_in_the_docs_are_legal(run_replay):
    page = Path(__file__).parents[3].joinpath("docs/notation.md").read_text()
    assert [run_replay(text).status for text in re.findall(r"```game\n(.*?)```", page, re.DOTALL)] == [0, 0]


VERBS = (
    "draw play use charge surge team attack block end choose move damage heal power coin coins mind join lead standby "
    "control marker rewards extra waive hand village deck mulligan mental skip flip"
)
WORDS = "N-001 N-002 P2:N-003 N-001+N-002 N-002/2 J-001 M-903 C-902 ? P2:? N-001* by on over pay from to for 0 1 2 -1"
WORDS += " +1 +1/-1 deck hand chakra discard village rewards chain removed reinforcements heads yes @ : + é"
LINES = st.one_of(
    st.sampled_from(
        ["showdown", "resolve", "pass", "keep", "undo", "undo 0", "undo 99", "time", "turn P1", "first P2"]
    ),
    st.builds(
        lambda *parts: " ".join([*parts[:2], *parts[2]]),
        st.sampled_from(["P1", "P2"]),
        st.sampled_from(VERBS.split()),
        st.lists(st.sampled_from(WORDS.split()), max_size=5),
    ),
    st.text(max_size=12),
)
POSITION = "P1 hand J-001 M-903 ?\nP1 chakra ? N-002\nP1 village N-001 N-002 C-902\nP2 village N-003\nturn P1\n"


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(LINES, max_size=40))
def test_any_text_is_replayed_or_raises_an_input_error(lines):
    text = POSITION
    for line in lines:
        try:
            replay = replay_record(parse_record(text + line + "\n"), load_keyword_library())
        except InputError as error:
            assert "the record" in str(error)
        else:
            assert bool(replay.refused) == bool(replay.reason)
            text += "" if replay.refused else line + "\n"


def test_a_reached_limit_is_reported_with_its_line(proctor, run_replay, tmp_path):
    card_path = tmp_path / "cards.csv"
    card_path.write_text(
        "id,name,type,symbols,entrance,hand_cost,combat,support,injured_combat,injured_support,notation\n"
        'N-901,Loop,Ninja,Fire,0,0,1,0,1,0,"valid when this attacks or is healed: injure this, heal this"\n'
    )
    text, options = "P1 village N-901\nturn P1\nP1 attack N-901\n", ("--cards", card_path)
    assert run_replay(text, "--json", *options).json["limits"] == [{"line": 3, "reason": STEP_LIMIT_MESSAGE}]
    expected = f"Line 3 reached a limit: {STEP_LIMIT_MESSAGE}."
    assert expected in run_replay(text, *options).out
    assert expected in proctor("replay", tmp_path, *options).out


@pytest.mark.parametrize(("version", "is_older"), [(1, True), (RULES_VERSION, False)])
def test_a_refused_record_of_older_rules_says_so(proctor, tmp_path, version, is_older):
    path = tmp_path / "old.game"
    path.write_text(
        f"info rules-version {version}\nP1 marker 5\nP1 hand M-005 N-001\nturn P1\nP1 play M-005 pay N-001\n"
    )
    assert proctor("replay", path, "--json").json.get("older_rules") == (version if is_older else None)
