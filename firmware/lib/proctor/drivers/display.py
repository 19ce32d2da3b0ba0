"""Draws a Screen. This is the only module that uses displayio."""

import adafruit_st7789
import board
import busio
import displayio
import fourwire
import terminalio
import vectorio

from ..io.screen import (
    COLUMNS,
    CORNER_COLUMNS,
    DIM,
    LABEL_COLUMNS,
    P1,
    PLAIN,
    ROWS,
    SMALL_COLUMNS,
    SMALL_ROWS,
    Screen,
    wrap_text,
)
from . import pins

# Indexed by Screen's colour constants. All are light, for use both on black and behind black text.
_COLOURS = (
    0xF8F8F8,  # plain
    0xA0A8B8,  # dim
    0x58E878,  # good
    0xFF6860,  # bad
    0xFFD848,  # warn
    0xFF9830,  # P1
    0x50B8FF,  # P2
    0xD0A068,  # earth
    0xFF7848,  # fire
    0xF8F060,  # lightning
    0x78A0FF,  # water
    0x70E8C0,  # wind
    0xC890FF,  # void
)
_BLACK, _TAB_COLOUR, _SEPARATOR_COLOUR = 0x000000, 0x2C4070, 0x384058
_WIDTH, _HEIGHT = 320, 240
_GLYPH_INDEXES = b"\x1f" * 32 + bytes(range(95)) + b"\x1f"  # the font starts at the space; other codes map to "?"


def _add_rectangle(group: displayio.Group, colour: int, x: int, y: int, width: int, height: int) -> displayio.Palette:
    palette = displayio.Palette(1)
    palette[0] = colour
    group.append(vectorio.Rectangle(pixel_shader=palette, width=width, height=height, x=x, y=y))
    return palette


class _TextRow:
    """A line of character cells. Only the span that changed is sent to the panel."""

    def __init__(
        self, group: displayio.Group, column_count: int, x: int, y: int, background: int | None = None
    ) -> None:
        """A row with a `background` colour is opaque, and hidden while empty: each visible layer slows a refresh."""
        self.text = ""
        self._length = 0
        self._column_count, self._background = column_count, background
        self._palette = displayio.Palette(2)
        self._palette[0] = background or _BLACK
        self._cells = displayio.TileGrid(
            terminalio.FONT.bitmap,
            pixel_shader=self._palette,
            width=column_count,
            tile_width=6,
            tile_height=12,
            x=x // group.scale,
            y=y // group.scale,
        )
        if background is None:
            self._palette.make_transparent(0)
        else:
            self._cells.hidden = True
        group.append(self._cells)

    def set_text(self, text: str, colour: int, indent: int = 0) -> None:
        if text:
            self._palette[1] = colour  # a changed colour makes displayio redraw the whole row
        if text != self.text:
            self._write_cells(text, indent)

    def _write_cells(self, text: str, indent: int) -> None:
        if self._background is not None and not (text and self.text):
            self._cells.hidden = not text
        self.text, codes = text, text.encode()
        if len(codes) != len(text):  # one cell for each character
            codes = bytes([min(ord(character), 127) for character in text])
        if text and indent > 0:
            codes = b" " * indent + codes
        cells, glyphs = self._cells, _GLYPH_INDEXES
        start, end = 0, min(len(codes), self._column_count)
        for index in range(end, self._length):
            cells[index] = 0
        self._length = end
        while start < end and cells[start] == glyphs[codes[start]]:
            start += 1
        while start < end and cells[end - 1] == glyphs[codes[end - 1]]:
            end -= 1
        for index in range(start, end):
            cells[index] = glyphs[codes[index]]


class Display:
    def __init__(self) -> None:
        displayio.release_displays()
        clock, mosi, chip_select, command, backlight = (
            getattr(board, pins.DISPLAY[name]) for name in ("SCK", "MOSI", "CS", "DC", "BL")
        )
        # The highest rate that a 150 MHz RP2350 can generate within the ST7789's limit of 62.5 MHz.
        bus = fourwire.FourWire(busio.SPI(clock, mosi), command=command, chip_select=chip_select, baudrate=37_500_000)
        # The library twice waits 500 ms where Adafruit's Arduino driver waits 10.
        adafruit_st7789._INIT_SEQUENCE = adafruit_st7789._INIT_SEQUENCE.replace(b"\x80\xff", b"\x80\x0a")
        self._panel = adafruit_st7789.ST7789(
            bus, width=_WIDTH, height=_HEIGHT, rotation=270, backlight_pin=backlight, brightness=0, auto_refresh=False
        )
        self.screen = Screen()  # the last one drawn

        self._root = displayio.Group()
        rectangles, small_text, large_text = displayio.Group(), displayio.Group(), displayio.Group(scale=2)
        for group in (rectangles, large_text, small_text):
            self._root.append(group)
        # The outer cell of each tab is a margin, mostly outside the panel.
        self._tab_rows = [
            _TextRow(large_text, LABEL_COLUMNS + 1, x, y, _TAB_COLOUR) for x in (-10, 210) for y in (-2, 216)
        ]
        self._corner_rows = [_TextRow(small_text, CORNER_COLUMNS, 112, y) for y in (0, 11)]
        self._title_palette = _add_rectangle(rectangles, _BLACK, 0, 24, _WIDTH, 24)
        self._title_row = _TextRow(large_text, COLUMNS, 4, 24)
        self._count_rows = [_TextRow(small_text, SMALL_COLUMNS, 2, y) for y in (48, 60)]
        self._large_rows = [_TextRow(large_text, COLUMNS, 4, 72 + 24 * index) for index in range(ROWS)]
        self._small_rows = [
            _TextRow(small_text, SMALL_COLUMNS, 2, 72 + 12 * index, _BLACK) for index in range(SMALL_ROWS)
        ]
        _add_rectangle(rectangles, _SEPARATOR_COLOUR, 0, 192, _WIDTH, 1)
        self._prompt_row = _TextRow(large_text, COLUMNS, 4, 192)

    def show_screen(self, screen: Screen) -> None:
        for index in range(4):  # a loop over a range allocates nothing
            label = screen.buttons[index]
            self._tab_rows[index].set_text(label, _COLOURS[PLAIN], LABEL_COLUMNS - len(label) if index > 1 else 1)
        for index in range(2):
            self._corner_rows[index].set_text(
                screen.corner[index], _COLOURS[DIM], (CORNER_COLUMNS - len(screen.corner[index])) // 2
            )
            self._count_rows[index].set_text(screen.counts[index], _COLOURS[P1 + index])
        self._title_palette[0] = _COLOURS[screen.title_colour]
        self._title_row.set_text(screen.title, _BLACK)
        self._draw_body(screen)
        self._prompt_row.set_text(screen.prompt, _COLOURS[screen.prompt_colour])
        self._refresh_panel(self._root)
        self.screen = screen

    def _draw_body(self, screen: Screen) -> None:
        body, small_rows = screen.body, self._small_rows
        rows = small_rows if screen.small else self._large_rows
        row_count = min(len(body), len(rows))
        for index in range(row_count):
            text, colour = body[index]
            rows[index].set_text(text, _COLOURS[colour])
        for index in range(row_count if screen.small else 0, SMALL_ROWS):
            if small_rows[index].text:
                small_rows[index].set_text("", _BLACK)
        for index in range(0 if screen.small else row_count, ROWS):
            # To clear a large row that two small ones cover would send its pixels twice.
            if self._large_rows[index].text and not (small_rows[2 * index].text and small_rows[2 * index + 1].text):
                self._large_rows[index].set_text("", _BLACK)

    def show_splash(self) -> None:
        self.show_notice("PROCTOR", "Naruto CCG referee\n\nStarting", P1)

    def show_notice(self, title: str, text: str, colour: int) -> None:
        """Draw a full-screen message, for start-up and faults."""
        page = displayio.Group()
        _add_rectangle(page, _COLOURS[colour], 40, 88, _WIDTH - 80, 3)
        lines = [(title, 4 if len(title) < 13 else 2, _COLOURS[colour], 52)]
        lines += [(line, 2, _COLOURS[PLAIN], 114 + 24 * index) for index, line in enumerate(wrap_text(text, COLUMNS))]
        for line, scale, line_colour, y in lines:
            if line:
                group = displayio.Group(scale=scale, x=(_WIDTH - 6 * scale * len(line)) // 2, y=y - 6 * scale)
                page.append(group)
                _TextRow(group, len(line), 0, 0).set_text(line, line_colour)
        self._refresh_panel(page)
        self.set_dimmed(False)
        self.screen = Screen()
        self.screen.title = title
        self.screen.set_body([(text, PLAIN)])
        self._panel.root_group = self._root  # frees the page; the panel retains its image until the next refresh

    def set_dimmed(self, is_dimmed: bool) -> None:
        self._panel.brightness = 0.15 if is_dimmed else 1.0

    def _refresh_panel(self, group: displayio.Group) -> None:
        if self._panel.root_group is not group:
            self._panel.root_group = group
        self._panel.refresh()
