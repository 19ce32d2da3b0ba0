import ast
import re

import pytest
from PIL import Image

from proctor.io.screen import Screen
from proctor.ui.game.table_page import OVERFLOW_TEXT
from proctor_dev.gallery.__main__ import main
from proctor_dev.gallery.fixtures import list_scene_files
from proctor_dev.gallery.scene_runner import SceneRunner
from proctor_dev.gallery.screenshots import find_truncated_texts
from proctor_host.paths import FIRMWARE_DIRECTORY


@pytest.fixture(scope="module", params=[False, True], ids=["normal names", "long names"])
def screenshots(request):
    runner = SceneRunner(use_long_names=request.param, render_pixels=False)
    return [screenshot for path in list_scene_files() for screenshot in runner.run_file(path)]


def find_page_class_names():
    trees = [ast.parse(path.read_text()) for path in FIRMWARE_DIRECTORY.glob("lib/proctor/ui/**/*.py")]
    base_names = [
        (node.name, ast.unparse(base).split(".")[-1])
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.ClassDef)
        for base in node.bases
    ]
    page_names = {"Page"}
    while subclass_names := {name for name, base_name in base_names if base_name in page_names} - page_names:
        page_names |= subclass_names
    return page_names


def test_every_page_class_is_captured(screenshots):
    captured_names = {name for screenshot in screenshots for name in screenshot.page_class_names}
    assert captured_names - {"object"} == find_page_class_names()


def test_every_system_screen_is_captured_and_only_the_scripted_crash_occurs(screenshots):
    titles = [screenshot.text.split("\n")[0] for screenshot in screenshots]
    assert {"PROCTOR", "USB drive", "Flash again", "Cannot start"} < set(titles)
    assert titles.count("Sorry") == 1


def test_only_the_table_body_is_truncated_and_the_menu_shows_it_in_full(screenshots):
    unexpected_truncations = [
        (screenshot.caption, text)
        for screenshot in screenshots
        for text in screenshot.truncated_texts
        if text != OVERFLOW_TEXT or "TablePage" not in screenshot.page_class_names
    ]
    assert unexpected_truncations == []
    assert any(screenshot.text.startswith("In full") for screenshot in screenshots)


def test_overflowing_text_is_detected():
    screen = Screen()
    screen.title, screen.buttons[0] = "t" * 27, "Ten letters"
    screen.set_body([("row", 0)] * 11)
    assert find_truncated_texts(screen) == ["t" * 27, "Ten letters", "..."]


def test_the_index_lists_every_image_written(tmp_path):
    main(["stickers"], tmp_path)
    file_names = re.findall(r'src="(.*?)"', (tmp_path / "index.html").read_text())
    assert sorted(file_names) == sorted(path.name for path in tmp_path.glob("*.png"))
    assert len({Image.open(tmp_path / name).tobytes() for name in file_names}) == len(file_names) > 10
