from xml.etree import ElementTree

import pytest

from hardware import wiring
from proctor.drivers import pins


def test_the_committed_diagram_is_current():
    assert wiring.DIAGRAM_PATH.read_text(encoding="utf-8") == wiring.render_diagram(), "run: python hardware/wiring.py"


def get_label_y(text):
    labels = ElementTree.fromstring(wiring.render_diagram()).iter("{http://www.w3.org/2000/svg}text")
    [y] = [label.get("y") for label in labels if label.text == text]
    return y


def test_a_wire_follows_the_pin_table(monkeypatch):
    assert get_label_y("IRQ") == get_label_y("GP7")
    monkeypatch.setitem(pins.READER, "IRQ", "GP22")
    assert get_label_y("IRQ") == get_label_y("GP22") != get_label_y("GP7")


def test_a_pin_assigned_twice_is_rejected(monkeypatch):
    monkeypatch.setitem(pins.BUZZER, "+", pins.READER["IRQ"])
    with pytest.raises(ValueError, match="GP7 is given to both"):
        wiring.render_diagram()
