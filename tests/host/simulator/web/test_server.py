"""The HTTP interface of `proctor sim`, and the command's options."""

import base64
import json
import os
import socket
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from PIL import Image

from proctor_host.cli import sim
from proctor_host.paths import CARDS_DIRECTORY
from tests.host.simulator.web.conftest import run_simulator


def send_request(url, path, method="GET", **headers):
    """Return the status and the body of the response."""
    connection = HTTPConnection(urlsplit(url).netloc, timeout=10)
    connection.request(method, path, headers=headers)
    response = connection.getresponse()
    return response.status, response.read().decode()


def post_command(url, command):
    status, body = send_request(url, f"/do/{command}", "POST")
    assert status == 200, body
    return json.loads(body)


def test_only_valid_same_origin_requests_are_served(start_simulator):
    url = start_simulator()
    assert urlsplit(url).hostname == "127.0.0.1"
    assert send_request(url, "/")[0] == 200
    assert send_request(url, "/view", Host="proctor.example")[0] == 400
    assert send_request(url, "/do/press/Y", "POST", Origin="http://proctor.example")[0] == 403
    assert send_request(url, "/do/press/Y", "POST", Origin="null")[0] == 403
    assert send_request(url, "/do/press/Y")[0] == 405
    for invalid_command in ("press/Q", "card/00", "pile/P3-deck", "shuffle/P1-hand", "unknown/on", "tag/none"):
        assert send_request(url, f"/do/{invalid_command}", "POST")[0] == 404
    assert "New game" in json.loads(send_request(url, "/view")[1])["screenText"]
    assert send_request(url, "/do/press/Y", "POST", Origin=url.rstrip("/"))[0] == 200


def test_an_update_has_the_screen_the_led_and_the_tones(start_simulator):
    url = start_simulator("--rules", "classic")
    expected_messages = {"blank": "is blank", "foreign": "other data", "bank": "not a card sticker"}
    for tag, expected in expected_messages.items():
        update = post_command(url, f"tag/{tag}")
        assert expected in " ".join(update["screenText"].split())
        assert update["led"] == [255, 0, 0] and update["recentTones"]
    assert "classic" in post_command(url, "press/Y")["screenText"]
    for power, has_pixels in (("off", False), ("on", True)):
        image = Image.open(BytesIO(base64.b64decode(post_command(url, f"power/{power}")["screenImage"])))
        assert (image.size, bool(image.getbbox())) == ((320, 240), has_pixels)


def test_card_text_is_escaped_and_a_hidden_hand_is_not_sent(start_simulator, tmp_path):
    cards_path, deck_path = tmp_path / "cards.csv", tmp_path / "deck.txt"
    cards_path.write_text(
        "id,name,type,symbols,entrance,hand cost,combat,support,injured combat,injured support,text\n"
        "N-9001,Tricky <img src=x> & Co,Ninja,Fire,0,0,1,1,0,0,Shout <script>boo</script>.\n"
    )
    deck_path.write_text("Deck: <i>Mine</i>\n40 N-9001\n")
    url = start_simulator("--cards", cards_path, "--deck", deck_path, expected_warning="not a legal basic deck")
    post_command(url, "press/Y")
    html = post_command(url, "pile/P1-deck")["tableHtml"]
    assert "Tricky &lt;img src=x&gt; &amp; Co" in html and "Not legal" in html
    assert not any(markup in html for markup in ("<img", "<script", "<i>"))
    _, body = send_request(url, "/view?hide=P1&pile=P1-deck")
    assert "pile-viewer" in body and "Tricky" not in body


def test_other_commands_connect_with_port_sim(start_simulator, proctor):
    url = start_simulator()
    post_command(url, "press/Y")
    post_command(url, "pile/P1-deck")
    assert proctor("doctor", "--port", "sim", "--quick").status == 0
    assert proctor("flash", "--port", "sim").status == 0
    assert "card 3 of 6" in post_command(url, "pile/P1-deck")["screenText"]


def test_games_are_saved_when_the_command_exits(isolated_home, proctor):
    with run_simulator() as url:
        post_command(url, "press/Y")
        post_command(url, "pile/P1-deck")
    [record_path] = Path(os.environ["PROCTOR_HOME"], "simulator-games").rglob("*.game")
    assert "P1 draw" in record_path.read_text()
    assert proctor("replay", record_path).status == 0


def test_a_busy_port_is_an_error_unless_it_is_the_default(proctor, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as busy_listener:
        port = busy_listener.getsockname()[1]
        run = proctor("sim", "--no-browser", "--port", port)
        assert run.status == 2 and f"port {port}: another program is using it" in run.err
        monkeypatch.setattr(sim, "DEFAULT_PORT", port)
        with sim.create_listener(None) as listener:
            assert listener.getsockname()[1] != port


@pytest.mark.parametrize(
    ("text", "expected_error"),
    [
        ("3 Nobody At All\n", "do not identify exactly one card"),
        ("900 N-001\n", "at most 200"),
        ("Side deck\n1 N-001\n", "main deck"),
    ],
)
def test_a_deck_that_cannot_be_dealt_is_rejected(proctor, tmp_path, text, expected_error):
    (tmp_path / "deck.txt").write_text(text)
    run = proctor("sim", "--no-browser", "--deck", tmp_path / "deck.txt")
    assert run.status == 2 and expected_error in run.err


def test_three_decks_are_rejected(proctor):
    run = proctor("sim", "--no-browser", *["--deck", CARDS_DIRECTORY / "decks" / "leaf-40.txt"] * 3)
    assert run.status == 2 and "two players" in run.err
