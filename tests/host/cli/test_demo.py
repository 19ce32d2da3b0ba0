from PIL import Image


def test_the_demo_plays_to_a_win_and_writes_its_screenshots_and_record(proctor, tmp_path):
    stale_path = tmp_path / "screen-999.png"
    stale_path.write_bytes(b"from an earlier, longer game")
    run = proctor("demo", "--out", tmp_path)
    assert run.status == 0
    assert "wins!" in run.out
    assert not stale_path.exists()
    screenshots = [Image.open(path) for path in sorted(tmp_path.glob("*.png"))]
    assert {screenshot.size for screenshot in screenshots} == {(320, 240)}
    assert len({screenshot.tobytes() for screenshot in screenshots}) > 30
    assert proctor("replay", tmp_path / "demo.game", "--json").json["winner"]


def test_the_demo_does_not_overwrite_its_card_file(proctor, tmp_path):
    card_path = tmp_path / "cards.csv"
    content = "id,name,type,symbols,entrance,hand cost\nM-901,Errand,Mission,Fire,0,0\n"
    card_path.write_text(content)
    (tmp_path / "demo.game").hardlink_to(card_path)
    run = proctor("demo", "--out", tmp_path, "--cards", card_path)
    assert run.status == 2
    assert "is an input" in run.err
    assert (tmp_path / "demo.game").read_text() == content
