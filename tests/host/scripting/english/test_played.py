"""Invented cards with printed text, from their file to the verdict on a record."""

import json

import pytest

from proctor_host.cards import load_library
from tests.support.cases import list_mismatches

NINJA = {"Type": "Ninja", "Entrance Cost": 0, "Hand Cost": 0, "Healthy": "2/1", "Injured": "1/0", "Traits": "Grass"}
MISSION = {"Type": "Mission", "Entrance Cost": 0, "Hand Cost": 0}
JUTSU = {"Type": "Jutsu", "Chakra Cost": "0"}
CARDS = {
    "N-900": (NINJA, "While you have 2 or more other Grass Ninjas in play, this Ninja gets +3/+0."),
    "N-901": (NINJA, "[Attacker | EOJ] Discard 2 Chakra: Target Ninja opposing this Ninja gets -3/-0 this turn."),
    "N-902": (
        NINJA,
        "When this Ninja is sent to Attack, you may discard 1 Chakra. If you do, it gets +4/+0 this turn.",
    ),
    "J-900": (
        JUTSU,
        "Requirements: Grass + Entrance cost of 0\nTarget: 1 “Chunin” or higher Rank Ninja opposing the user\n"
        "Effect: Return the target to its owner’s hand, then your opponent discards the top 3 cards of their Deck.",
    ),
    "J-901": (JUTSU, "Target: 1 injured Ninja opposing the user\nEffect: The target sings."),
    "M-900": (MISSION, "Effect: Discard 2 of your Chakras. In that case, win 3 Battle Rewards."),
    "M-901": (MISSION, "Permanent (2) Effect: Non-“Grass” Ninjas cannot be sent to Attack."),
    "M-902": (MISSION, "Target: 1 Ninja\nEffect: The target cannot attack during the next turn."),
    "M-903": (MISSION, "Counter"),
}
BATTLE = "P1 village N-901 N-002\nP1 hand J-900 J-901\nP2 village N-010 N-003\nturn P1\nP1 attack N-901 N-002\n"
RECORDS = {
    "a count is met": "P1 village N-900 N-901 N-902\nturn P1\n# power N-900 = 5/1",
    "a count is not met": "P1 village N-900 N-901 N-002\nturn P1\n# power N-900 = 2/1",
    "a price is paid": "P1 chakra N-001 N-001\n" + BATTLE + "P2 block 1 N-010\nP1 use N-901\n# power P2:N-010 = 1/2",
    "half a price": "P1 chakra N-001\n" + BATTLE + "P2 block 1 N-010\nP1 use N-901 # refused",
    "an option is taken": "P1 village N-902\nP1 chakra N-001\nturn P1\nP1 attack N-902\nP1 choose Yes\n"
    "# power N-902 = 6/1\n# expect P1.discard = N-001",
    "an option is declined": "P1 village N-902\nP1 chakra N-001\nturn P1\nP1 attack N-902\nshowdown\n"
    "# power N-902 = 2/1\n# expect P1.chakra = N-001",
    "a Jutsu works": BATTLE + "P2 block 1 N-010\nP1 play J-900 by N-901\nresolve\n"
    "# expect P2.village = N-003\n# expect P2.deck = 27\n# expect P1.deck = 30",
    "the wrong user": BATTLE + "P2 block 2 N-010\nP1 play J-900 by N-002 # refused",
    "the wrong target": BATTLE + "P2 block 1 N-003\nP1 play J-900 by N-901 on P2:N-003 # refused",
    "the target of manual text": BATTLE + "P2 block 1 N-003\nP1 play J-901 by N-901 on P2:N-003 # refused",
    "in that case": "P1 hand M-900\nP1 chakra N-001 N-002\nturn P1\nP1 play M-900\n# expect P1.rewards = 3",
    "not in that case": "P1 hand M-900\nP1 chakra N-001\nturn P1\nP1 play M-900\n# expect P1.rewards = 0",
    "a Permanent": "P1 hand M-901\nP1 village N-002 N-900\nturn P1\nP1 play M-901\nP1 attack N-002 # refused",
    "not yet next turn": "P1 hand M-902\nP1 village N-002\nturn P1\nP1 play M-902\nP1 attack N-002\nshowdown\n"
    "# expect P1.rewards = 1",
    "next turn": "P1 hand M-902\nP2 village N-002\nturn P1\nP1 play M-902\nP1 end\n"
    "P2 draw ?\nP2 attack N-002 # refused",
}


@pytest.fixture
def database(tmp_path):
    rows = [
        {"Card ID": card_id, "Name": f"Card {card_id}", "Symbols": "Fire", "Effect Text": text, **facts}
        for card_id, (facts, text) in CARDS.items()
    ]
    path = tmp_path / "cards.json"
    path.write_text(json.dumps(rows))
    return path


@pytest.mark.parametrize("name", RECORDS)
def test_record(name, database):
    assert list_mismatches("rules classic\n" + RECORDS[name], load_library([database])) == []


def test_check_and_show_tell_what_is_left_to_the_players(proctor, database):
    checked = proctor("cards", "check", database, "--json").json
    totals = checked["sets"][-1]
    assert [totals[key] for key in ("applied", "partly", "manual", "limits", "limits_enforced")] == [7, 1, 1, 4, 4]
    assert [phrase["phrase"] for phrase in checked["not_understood"]] == ["The target sings."]
    assert proctor("cards", "show", "J-901", "--cards", database, "--json").json["by_hand"] == [
        "Effect: The target sings."
    ]


def test_an_organisers_notation_overrides_the_grammar(database, tmp_path):
    override = tmp_path / "override.csv"
    override.write_text("id,notation\nM-900,do: draw 9\n")
    assert load_library([database, override]).get_script_source("M-900") == "do: draw 9"
