"""A pin-level model of the ST7789 display controller, oriented as on the Pico Display Pack."""

import struct
from array import array
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_COLUMN_COUNT, _ROW_COUNT = 240, 320
_MAX_FREQUENCY_HZ = 62_500_000
_SWRESET, _SLPIN, _SLPOUT, _INVOFF, _INVON, _DISPOFF, _DISPON = 0x01, 0x10, 0x11, 0x20, 0x21, 0x28, 0x29
_CASET, _RASET, _RAMWR, _MADCTL, _COLMOD = 0x2A, 0x2B, 0x2C, 0x36, 0x3A
_MY, _MX, _MV, _BGR = 0x80, 0x40, 0x20, 0x08


class ST7789:
    def __init__(self, keep_pixels: bool = True) -> None:
        self.pixels_sent = 0
        self._keep_pixels = keep_pixels
        self._ram = array("H", bytes(2 * _COLUMN_COUNT * _ROW_COUNT))
        self._is_selected = self._is_data = False
        self._command = 0
        self._data = b""
        self.reset_state()

    def reset_state(self) -> None:
        self._is_awake = self._is_display_on = self._is_inverted = self._is_rgb565 = False
        self._madctl = self._written_count = 0
        self._window = {_CASET: (0, _COLUMN_COUNT - 1), _RASET: (0, _ROW_COUNT - 1)}

    def set_chip_select(self, level: bool) -> None:
        self._is_selected = not level

    def set_data_command(self, level: bool) -> None:
        self._is_data = level

    def transfer_bytes(self, data: bytes, frequency_hz: int, mode: int) -> bytes:
        if self._is_selected and frequency_hz <= _MAX_FREQUENCY_HZ and mode in (0, 3):
            if self._is_data:
                self._receive_data(data)
            else:
                for command in data:
                    self._begin_command(command)
        return b""

    def render_image(self) -> Image:
        """Return the displayed image, oriented with buttons A and B on the left."""
        from PIL import Image, ImageChops

        if not (self._is_awake and self._is_display_on):
            return Image.new("RGB", (_ROW_COUNT, _COLUMN_COUNT))
        little_endian = array("H", self._ram)
        little_endian.byteswap()
        raw_mode = "RGB;16" if self._madctl & _BGR else "BGR;16"  # Pillow names the lowest bits first
        image = Image.frombytes("RGB", (_COLUMN_COUNT, _ROW_COUNT), little_endian.tobytes(), "raw", raw_mode)
        image = image.transpose(Image.Transpose.ROTATE_90)
        return image if self._is_inverted else ImageChops.invert(image)  # an IPS panel needs INVON for true colours

    def _begin_command(self, command: int) -> None:
        self._command, self._data, self._written_count = command, b"", 0
        if command == _SWRESET:
            self.reset_state()
        elif command in (_SLPIN, _SLPOUT):
            self._is_awake = command == _SLPOUT
        elif command in (_DISPOFF, _DISPON):
            self._is_display_on = command == _DISPON
        elif command in (_INVOFF, _INVON):
            self._is_inverted = command == _INVON

    def _receive_data(self, data: bytes) -> None:
        self._data += data
        if self._command in self._window and len(self._data) == 4:
            self._window[self._command] = struct.unpack(">HH", self._data)
        elif self._command == _MADCTL and self._data:
            self._madctl = self._data[0]
        elif self._command == _COLMOD and self._data:
            self._is_rgb565 = self._data[0] & 7 == 5
        elif self._command == _RAMWR and self._is_rgb565:
            pixel_count = len(self._data) // 2
            self.pixels_sent += pixel_count
            if self._keep_pixels:
                self._write_pixels(array("H", self._data[: 2 * pixel_count]))
            self._data = self._data[2 * pixel_count :]

    def _write_pixels(self, pixels: array[int]) -> None:
        (left, right), (top, bottom) = self._window[_CASET], self._window[_RASET]
        column_count, row_count = (_ROW_COUNT, _COLUMN_COUNT) if self._madctl & _MV else (_COLUMN_COUNT, _ROW_COUNT)
        if not (left <= right < column_count and top <= bottom < row_count):
            return
        width, index = right - left + 1, 0
        step = self._get_ram_address(1, 0) - self._get_ram_address(0, 0)
        while index < len(pixels):
            row, column = divmod(self._written_count % (width * (bottom - top + 1)), width)
            row_pixels = pixels[index : index + width - column]
            start = self._get_ram_address(left + column, top + row)
            stop = start + step * len(row_pixels)
            self._ram[start : stop if stop >= 0 else None : step] = row_pixels
            index += len(row_pixels)
            self._written_count += len(row_pixels)

    def _get_ram_address(self, column: int, row: int) -> int:
        if self._madctl & _MV:
            column, row = row, column
        if self._madctl & _MX:
            column = _COLUMN_COUNT - 1 - column
        if self._madctl & _MY:
            row = _ROW_COUNT - 1 - row
        return row * _COLUMN_COUNT + column
