"""Patches Blinka's displayio to match CircuitPython's behaviour."""

import threading
from functools import cache
from types import SimpleNamespace
from typing import Any

from .sandbox import Sandbox, find_module_directory

_GLYPH_WIDTH, _GLYPH_HEIGHT = 6, 12
_CODE_POINTS = range(0x20, 0x7F)


def add_displayio(sandbox: Sandbox, pixels: bool) -> None:
    # Blinka would refresh from a real-time thread. The firmware calls refresh() itself.
    stub_thread = SimpleNamespace(is_alive=lambda: True)
    sandbox.modules["threading"] = SimpleNamespace(Event=object, RLock=threading.RLock, Thread=lambda **_: stub_thread)
    sandbox.modules["terminalio"] = SimpleNamespace(FONT=_BuiltinFont(sandbox))
    # After a full refresh Blinka still counts each layer as changed, and would resend it. CircuitPython does not.
    tile_grid_class = sandbox.load_module("displayio").TileGrid
    prepare_full_refresh = tile_grid_class._prepare_full_refresh

    def prepare_and_mark_clean(layer: Any) -> None:
        prepare_full_refresh(layer)
        layer._needs_refresh = False

    tile_grid_class._prepare_full_refresh = prepare_and_mark_clean
    if not pixels:
        sandbox.load_module("busdisplay")._DisplayCore.fill_area = lambda *_: False


class _BuiltinFont:
    """`terminalio.FONT`: one bitmap of 6x12 tiles, ASCII only."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.bitmap = sandbox.load_module("displayio").Bitmap(_GLYPH_WIDTH * len(_CODE_POINTS), _GLYPH_HEIGHT, 2)
        for x, y in _load_font_pixels():
            self.bitmap[x, y] = 1
        self.bitmap._finish_refresh()


@cache
def _load_font_pixels() -> list[tuple[int, int]]:
    """Return the font bitmap's set pixels, from Blinka's copy of the Terminus file that CircuitPython is built with."""
    from PIL.BdfFontFile import BdfFontFile

    with (find_module_directory("displayio") / "displayio/resources/ter-u12n.bdf").open("rb") as file:
        glyphs = BdfFontFile(file).glyph[_CODE_POINTS.start : _CODE_POINTS.stop]
    return [
        (index * _GLYPH_WIDTH + x, y)
        for index, glyph in enumerate(glyphs)
        for x in range(_GLYPH_WIDTH)
        for y in range(_GLYPH_HEIGHT)
        if glyph and glyph[3].getpixel((x, y))
    ]
