"""Renders the page, and the JSON updates that static/page.js applies to it."""

import base64
from io import BytesIO
from typing import TypedDict

from jinja2 import Environment, PackageLoader, StrictUndefined

from proctor.engine.model.cards import KIND_NAMES, NINJA, SYMBOL_NAMES
from proctor.engine.model.rulesets import WINNING_REWARD_COUNT

from .hints import get_hint
from .table_session import TableSession
from .view import ALL_CARDS, TableView, TabState

BUTTON_NAMES = ("A", "B", "X", "Y")

_MAX_TONE_COUNT = 4  # the length of the longest signal
_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
)
_TEMPLATES.globals.update(
    ALL_CARDS=ALL_CARDS,
    BUTTON_NAMES=BUTTON_NAMES,
    KIND_NAMES=KIND_NAMES,
    NINJA=NINJA,
    SYMBOL_NAMES=SYMBOL_NAMES,
    WINNING_REWARD_COUNT=WINNING_REWARD_COUNT,
)
_TEMPLATES.filters["symbol_name"] = SYMBOL_NAMES.get


class ButtonUpdate(TypedDict):
    name: str
    label: str
    isRepeatable: bool


class Update(TypedDict):
    version: str
    isPowered: bool
    screenImage: str  # PNG, in base64
    screenText: str
    buttons: list[ButtonUpdate]
    led: tuple[int, ...]
    recentTones: list[int]  # in Hz
    toneCount: int  # since start-up
    hint: str
    isError: bool
    tableHtml: str


def render_page() -> str:
    return _TEMPLATES.get_template("page.html").render()


def get_version(table: TableSession) -> str:
    """Return a string that changes whenever render_update would, for the same TabState."""
    device = table.device
    parts = table.revision, device.panel.pixels_sent, device.brightness, device.powered, len(device.tones), *table.led
    return "-".join(map(str, parts))


def render_update(table: TableSession, tab: TabState) -> Update:
    device, png = table.device, BytesIO()
    device.image().save(png, "PNG", compress_level=1)
    return Update(
        version=get_version(table),
        isPowered=device.powered,
        screenImage=base64.b64encode(png.getvalue()).decode(),
        screenText=device.screen.text().strip(),
        buttons=[
            ButtonUpdate(name=name, label=label, isRepeatable=table.status.is_repeatable_button(index))
            for index, (name, label) in enumerate(zip(BUTTON_NAMES, device.screen.buttons, strict=True))
        ],
        led=table.led,
        recentTones=device.tones[-_MAX_TONE_COUNT:],
        toneCount=len(device.tones),
        hint=get_hint(table),
        isError=bool(table.input_error or table.piles.mismatch_reason),
        tableHtml=_TEMPLATES.get_template("table.html").render(table=TableView(table, tab)),
    )
