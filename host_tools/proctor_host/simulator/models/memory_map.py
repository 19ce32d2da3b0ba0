"""The two address ranges of CircuitPython's `memorymap` module that the firmware uses."""

from .board import BUTTON_PINS, Board

_DRIVE_ADDRESS, _DRIVE_END_ADDRESS = 0x10100000, 0x10400000
_INTR1_ADDRESS = 0x40028234  # the raw interrupt register of GP8 to GP15, with four bits for each pin
_LEVEL_LOW, _LEVEL_HIGH, _EDGE_LOW = 1, 2, 4


class _InterruptRegister:
    """Latches a falling edge whether or not interrupts are enabled. Writing 1 to an edge bit clears it."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def __getitem__(self, span: slice) -> bytearray:
        value = 0
        for button, pin in enumerate(BUTTON_PINS):
            level = _LEVEL_LOW if self._board.button_states[button] else _LEVEL_HIGH
            value |= (level | _EDGE_LOW * (button in self._board.latched_buttons)) << 4 * (pin - 8)
        return bytearray(value.to_bytes(4, "little")[span])

    def __setitem__(self, span: slice, data: bytes) -> None:
        if span.indices(4) != (0, 4, 1) or len(data) != 4:
            raise RuntimeError("Unable to access unaligned IO register")
        value = int.from_bytes(data, "little")
        self._board.latched_buttons -= {
            button for button, pin in enumerate(BUTTON_PINS) if value >> 4 * (pin - 8) & _EDGE_LOW
        }


def map_address_range(board: Board, *, start: int, length: int) -> _InterruptRegister | bytes:
    """Implement `memorymap.AddressRange`. Flash beyond `board.drive_image` reads as erased."""
    if (start, length) == (_INTR1_ADDRESS, 4):
        return _InterruptRegister(board)
    if _DRIVE_ADDRESS <= start <= _DRIVE_END_ADDRESS - length:
        offset = start - _DRIVE_ADDRESS
        return board.drive_image[offset : offset + length].ljust(length, b"\xff")
    raise ValueError("Address range not allowed")
