from tests.support.card_factories import make_flat_card, make_jutsu, make_mission, make_ninja, write_json
from tests.support.card_pools import BUILT_IN_IDS


def test_list_as_json(proctor, tmp_path):
    path = write_json(
        tmp_path / "cards.json", make_ninja(combat="X"), make_jutsu(chakra_cost="E E 1 or 3"), make_ninja(id="?")
    )
    run = proctor("cards", "list", "--json", "--cards", path)
    cards = {card["id"]: card for card in run.json}
    fields = ("type", "symbols", "entrance", "hand_cost", "healthy", "injured", "chakra_cost", "automated")
    assert (run.status, len(cards)) == (0, len(BUILT_IN_IDS) + 2)
    assert [cards["N-900"][field] for field in fields] == ["ninja", ["water"], 2, 0, ["X", 1], [2, 0], None, True]
    assert [cards["J-900"][field] for field in fields] == ["jutsu", ["wind"], *[None] * 4, ["EE1", "3"], False]
    assert "Left out" in run.err


def test_search(proctor):
    def search_ids(*terms):
        return [card["id"] for card in proctor("cards", "list", "--json", *terms).json]

    assert search_ids("n-1") == ["N-001"]
    assert search_ids("love’s", "RIVAL") == ["N-004"]
    assert search_ids("sharingan")[0] == "J-007"
    assert search_ids("nothing like it") == []


def test_show_prints_the_text_beside_the_script_description(proctor, tmp_path):
    path = write_json(tmp_path / "cards.json", make_mission(text="[bold]Whistle\x1b[2J.", notation="do: draw 2"))
    lines = proctor("cards", "show", "long errand", "--cards", path).out.splitlines()
    (line,) = [line for line in lines if line.startswith("[bold]Whistle.")]
    assert "draw 2" in line.lower()


def test_show_reports_unknown_and_ambiguous_cards(proctor):
    for query, expected_message in (
        ("Haku", "N-016"),
        ("Kunia", '"Kunai"'),
        ("n999", "no card N-999"),
        ("", "names no card"),
    ):
        run = proctor("cards", "show", query)
        assert (run.status, expected_message in run.err) == (2, True)


def test_check_reports_faults_coverage_and_phrases(proctor, tmp_path):
    untranslated_cards = [make_jutsu(id=f"J-90{n}", text=f"Effect: Hum {n} tunes.") for n in range(2)]
    partly = make_mission(id="M-901", notation="do: draw 1; manual")
    cards = (
        make_ninja(),
        make_flat_card(cardnumber="n901"),
        make_mission(notation="do: draw 1"),
        partly,
        *untranslated_cards,
        make_ninja(id="?"),
    )
    path = write_json(tmp_path / "cards.json", *cards)
    run = proctor("cards", "check", path, "--json")
    assert (run.status, run.json["cards"], run.json["left_out"][0]["place"]) == (1, 6, "card 7")
    counts = {"cards": 6, "no_text": 1, "applied": 1, "partly": 1, "manual": 2, "text_missing": 1}
    counts |= {"limits": 0, "limits_enforced": 0}
    assert run.json["sets"][-1] == {"set": "All", **counts}
    assert run.json["not_understood"] == [{"cards": 2, "example": "J-900", "phrase": "Hum N tunes."}]
    assert f"{path}, card 7" in proctor("cards", "check", "--cards", path).out


def test_check_accepts_every_built_in_card(proctor):
    run = proctor("cards", "check")
    assert (run.status, run.out.splitlines()[0]) == (0, f"{len(BUILT_IN_IDS)} cards read, 0 left out.")
