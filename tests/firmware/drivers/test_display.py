import random
import string

import pytest
from PIL import ImageChops

from proctor.io.events import A, B, X, Y
from proctor.io.screen import BAD, COLUMNS, P1, P2, PLAIN, ROWS, SMALL_COLUMNS, SMALL_ROWS, Screen
from proctor_host.simulator import Device

BLACK = (0, 0, 0)


def start_device():
    device = Device()
    device.power_on()
    return device


@pytest.fixture(scope="module")
def device():
    return start_device()


def draw_screen(device, **attributes):
    """Draw a Screen with these attributes, and return the number of pixels sent."""
    screen, previous_count = Screen(), device.panel.pixels_sent
    vars(screen).update(attributes)
    device.shell.peripherals.display.show_screen(screen)
    return device.panel.pixels_sent - previous_count


def test_text_is_upright_and_in_its_colour(device):
    draw_screen(device, body=[("L", BAD)])
    cell = device.image().crop((4, 72, 16, 96))
    rows = ["".join(".#"[cell.getpixel((x, y)) != BLACK] for x in range(0, 12, 2)) for y in range(0, 24, 2)]
    assert rows == ["......"] * 2 + ["#....."] * 7 + ["#####."] + ["......"] * 2
    red, green, blue = cell.getpixel((0, 10))
    assert red > 240 > 120 > green >= blue


@pytest.mark.parametrize(("button", "corner"), [(A, (0, 0)), (B, (0, 239)), (X, (319, 0)), (Y, (319, 239))])
def test_each_label_is_beside_its_button(device, button, corner):
    draw_screen(device, buttons=["Go" if index == button else "" for index in range(4)])
    image = device.image()
    assert [(x, y) for x in (0, 319) for y in (0, 239) if image.getpixel((x, y)) != BLACK] == [corner]


def test_the_players_have_different_title_bars(device):
    title_bar_colours = [
        (draw_screen(device, title_colour=colour), device.image().getpixel((319, 30)))[1] for colour in (P1, P2)
    ]
    assert title_bar_colours[0][0] > title_bar_colours[0][2]
    assert title_bar_colours[1][0] < title_bar_colours[1][2]


def test_only_changed_cells_are_sent(device):
    draw_screen(device, prompt="P1 drawing 3/6", counts=["deck 30", ""])
    assert draw_screen(device, prompt="P1 drawing 3/6", counts=["deck 30", ""]) == 0
    assert draw_screen(device, prompt="P1 drawing 4/6", counts=["deck 31", ""]) == 12 * 24 + 6 * 12


def test_a_missing_glyph_is_drawn_as_a_question_mark(device):
    images = [(draw_screen(device, body=[(text, PLAIN)]), device.image())[1] for text in ("Ch\u014dji\t", "Ch?ji?")]
    assert images[0] == images[1]


def test_incremental_updates_match_a_full_redraw(device):
    rng = random.Random(1)

    def generate_text(max_length):
        return "".join(rng.choices(string.printable[:95], k=rng.choice([0, rng.randrange(max_length + 5)])))

    for small in (False, True, True, False, True, False, True, False):
        rows, columns = (SMALL_ROWS, SMALL_COLUMNS) if small else (ROWS, COLUMNS)
        attributes = {
            "buttons": [generate_text(9) for _ in range(4)],
            "corner": [generate_text(16), generate_text(16)],
            "title": generate_text(COLUMNS),
            "title_colour": rng.randrange(13),
            "body": [(generate_text(columns), rng.randrange(13)) for _ in range(rng.randrange(rows + 2))],
            "small": small,
            "prompt": generate_text(COLUMNS),
        }
        draw_screen(device, **attributes)
        reference_device = start_device()
        draw_screen(reference_device, **attributes)
        assert ImageChops.difference(device.image(), reference_device.image()).getbbox() is None
        reference_device.power_off()


def test_the_sticker_writer_is_not_imported_at_startup(device):
    assert not [name for name in device.supervisor.sandbox.modules if "writer" in name]
