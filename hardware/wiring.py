"""Draws wiring.svg from the firmware's pin table: `python hardware/wiring.py`."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from proctor.drivers import pins

DIAGRAM_PATH = Path(__file__).with_name("wiring.svg")

# The Pico's 40 pins: down the left side from the USB socket, then up the right.
HEADER_PINS = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "GND", "GP28", "ADC_VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
_WIDTH, _HEIGHT, _TOP, _PITCH = 960, 740, 110, 28


class Part(NamedTuple):
    name: str
    colour: str
    is_wired: bool = True  # False for a part that plugs onto the header


READER = Part("PN532 reader", "#b3261e")
BUZZER = Part("Piezo buzzer", "#6b3fa0")
SWITCH = Part("Power switch", "#8a5a00")
PACK = Part("Display Pack", "#1b5e9e", is_wired=False)


def map_connections() -> dict[int, tuple[Part, str]]:
    """Return (part, signal name) by header pin number."""
    connections = {
        3: (BUZZER, "-"),
        13: (READER, "GND"),
        36: (READER, "VCC"),
        37: (SWITCH, "middle leg"),
        38: (SWITCH, "outer leg"),
    }
    tables = (
        (READER, "", pins.READER),
        (BUZZER, "", pins.BUZZER),
        (PACK, "", pins.DISPLAY),
        (PACK, "button ", pins.BUTTONS),
        (PACK, "LED ", pins.LED),
    )
    for part, prefix, table in tables:
        for signal, gpio in table.items():
            pin_number = HEADER_PINS.index(gpio) + 1
            if pin_number in connections:
                raise ValueError(f"{gpio} is given to both {connections[pin_number][1]} and {prefix}{signal}")
            connections[pin_number] = (part, prefix + signal)
    return connections


def _locate_pin(pin_number: int) -> tuple[int, int]:
    """Return a pin's side (-1 is left, 1 is right) and y coordinate."""
    return (-1, _TOP + _PITCH * (pin_number - 1)) if pin_number <= 20 else (1, _TOP + _PITCH * (40 - pin_number))


def _compute_x(side: int, distance: int) -> int:
    return _WIDTH // 2 + side * distance


def _render_text(x: int, y: int, text: object, align: int = 0, colour: str = "#222", weight: int = 400) -> str:
    """`align` is the direction of the text from `x`: 0 centres it."""
    anchor = ("middle", "start", "end")[align]
    return f'<text x="{x}" y="{y + 5}" text-anchor="{anchor}" fill="{colour}" font-weight="{weight}">{text}</text>'


def _render_board() -> Iterator[str]:
    left, height = _compute_x(-1, 125), _PITCH * 19 + 60
    yield f'<rect x="{left}" y="{_TOP - 30}" width="250" height="{height}" rx="10" fill="#17324d"/>'
    for y, label in ((_TOP - 44, "USB-C"), (_TOP + _PITCH * 19 + 14, "battery")):
        yield f'<rect x="{_compute_x(-1, 36)}" y="{y}" width="72" height="30" rx="5" fill="#d5d9de"/>'
        yield _render_text(_compute_x(0, 0), y + 15, label)
    for pin_number, name in enumerate(HEADER_PINS, 1):
        side, y = _locate_pin(pin_number)
        yield f'<circle cx="{_compute_x(side, 110)}" cy="{y}" r="11" fill="#e8c766"/>'
        yield _render_text(_compute_x(side, 110), y, pin_number)
        yield _render_text(_compute_x(side, 92), y, name, -side, "#fff")


def _render_part(part: Part, side: int, signals: list[tuple[int, str]]) -> Iterator[str]:
    """Draw one box for a group of adjacent pins, so that no wire crosses another."""
    top, bottom = min(signals)[0], max(signals)[0]
    stroke = f'stroke="{part.colour}"' + ("" if part.is_wired else ' stroke-dasharray="5 4"')
    left = min(_compute_x(side, 220), _compute_x(side, 460))
    yield f'<rect x="{left}" y="{top - 12}" width="240" height="{bottom - top + 24}" rx="6" fill="none" {stroke}/>'
    yield _render_text(_compute_x(side, 450), (top + bottom) // 2, part.name, -side, part.colour, 700)
    for y, signal in signals:
        yield f'<path d="M{_compute_x(side, 121)} {y}H{_compute_x(side, 220)}" stroke-width="3" {stroke}/>'
        yield _render_text(_compute_x(side, 228), y, signal, side)


def render_diagram() -> str:
    shapes = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif"'
        ' font-size="14">',
        "<title>Proctor wiring</title>",
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="#fff"/>',
        _render_text(_compute_x(0, 0), 30, "RP2350-Plus or Pico 2, seen from the side with the USB socket", weight=700),
        *_render_board(),
        _render_text(
            _compute_x(0, 0), _HEIGHT - 28, "Solid: a wire that you add. Dashed: made by plugging the Display Pack on."
        ),
    ]
    used_pins = [
        (*_locate_pin(pin_number), part, signal) for pin_number, (part, signal) in sorted(map_connections().items())
    ]
    for (side, part), adjacent_pins in groupby(used_pins, key=lambda pin: (pin[0], pin[2])):
        shapes += _render_part(part, side, [(y, signal) for _, y, _, signal in adjacent_pins])
    return "\n".join([*shapes, "</svg>\n"])


if __name__ == "__main__":
    DIAGRAM_PATH.write_text(render_diagram(), encoding="utf-8")
