"""`proctor replay --html`."""

import pytest

from tests.host.simulator.web.conftest import browser  # noqa: F401
from tests.support.usb_helpers import write_card_file

GAME = """\
info P1 +a <img src=x onerror=alert(1)>
P1 hand N-5001 N-5002
P1 village N-5003
turn P1
P1 play N-5001   # 0:05
# 0:07 not allowed: P1 play N-5002: One Ninja a turn
P1 rewards +2 for N-5001  # 0:09 manual
info ruling 0:12 Referee 1: warns P1 </script>
P1 marker +1
undo
P1 attack N-5003
showdown
P1 end
P2 draw ?
P1 end
"""


@pytest.fixture
def page_path(proctor, tmp_path):
    (tmp_path / "one.game").write_text(GAME)
    cards = write_card_file(tmp_path, 3, lambda index: "</script><b>Invented words</b>")
    assert proctor("replay", tmp_path / "one.game", "--cards", cards, "--html", tmp_path / "one.html").status == 1
    return tmp_path / "one.html"


def test_the_page_lists_every_step_and_keeps_text_as_text(page_path):
    page = page_path.read_text("utf-8")
    assert page.count('class="step manual') == 2
    assert page.count('class="step manual undone') == page.count('class="step ruling') == 1
    assert "Line 15 is refused" in page
    assert page.count("</script>") == 2
    assert "<h1>+a &lt;img" in page
    assert "<img" not in page
    assert "://" not in page


@pytest.mark.browser
def test_the_page_steps_through_the_game_in_a_browser(page_path, browser):  # noqa: F811
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.goto(page_path.as_uri())
    page.click("#next-manual")
    assert "manual step" in page.inner_text("#current-step")
    assert "rewards 2" in page.inner_text(".player")
    assert "Trainee 1" not in page.inner_text("main")
    page.check("#hands")
    assert "Trainee 1" in page.inner_text(".player")
    page.keyboard.press("ArrowDown")
    assert "Turn 3" in page.inner_text("#current-step")
    assert "rewards 3" in page.inner_text(".player")
    page.keyboard.press("End")
    assert "is refused" in page.inner_text("#current-step")
    assert page.locator("#chart .mark").count() == 2
    assert not errors
