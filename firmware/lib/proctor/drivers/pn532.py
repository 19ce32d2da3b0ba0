"""A faster subclass of Adafruit's PN532 driver: it waits on the IRQ line, at 2 MHz, and reads exact frame sizes."""

import time

from adafruit_bus_device.spi_device import SPIDevice
from adafruit_pn532.spi import PN532_SPI, reverse_bit
from adafruit_ticks import ticks_diff, ticks_ms

from ..storage.tag_format import FIRST_PAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from contextlib import AbstractContextManager

    from busio import SPI
    from digitalio import DigitalInOut

# These messages fit the prompt line.
NO_RESPONSE_MESSAGE = "No reader: check its wires"
NO_IRQ_MESSAGE = "Reader: check the IRQ wire"
CORRUPT_FRAME_MESSAGE = "Reader garbled: retrying"
TIMEOUT_MESSAGE = "Reader stalled: retrying"

_BAUDRATE = 2_000_000  # the chip allows 5 MHz, but jumper wires may not
_ACK_TIMEOUT_MS = 15
_REPLY_TIMEOUT_MS = 80  # longer than the chip's own 51 ms wait for a tag
_TAG_RESET_S = 0.006  # a tag resets after 5 ms without the field
_RF_CONFIGURATION, _DATA_EXCHANGE, _LIST_TARGETS = 0x32, 0x40, 0x4A
_ACK = b"\x00\x00\xff\x00\xff\x00"  # unchanged by bit reversal
_WRITE_PREFIX, _READ_PREFIX = b"\x80", b"\xc0"  # already bit-reversed
_ABORT_FRAME, _READ_ACK_REQUEST, _READ_HEADER_REQUEST = (
    _WRITE_PREFIX + _ACK,
    _READ_PREFIX + bytes(6),
    _READ_PREFIX + bytes(5),
)
_REVERSED_BITS = bytes(map(reverse_bit, range(256)))  # the chip is LSB first; the RP2's SPI is MSB first only


class ReaderError(Exception):
    """A communication fault. The message is for the screen."""


def _reverse_bits(data: bytearray) -> bytearray:
    """Reverse the bits of each byte in place, and return `data`."""
    for index in range(len(data)):
        data[index] = _REVERSED_BITS[data[index]]
    return data


class FastPN532(PN532_SPI):
    """The constructor resets the chip and discards any reply that is pending from before a restart."""

    def __init__(self, spi: SPI, chip_select: DigitalInOut, irq: DigitalInOut, reset: DigitalInOut) -> None:
        self.irq = irq
        self._reset_line = reset
        self._ack_buffer, self._header_buffer = bytearray(_READ_ACK_REQUEST), bytearray(_READ_HEADER_REQUEST)
        super().__init__(spi, chip_select)
        # The stub of SPIDevice declares __exit__ without its parameters.
        self._spi: AbstractContextManager[SPI] = SPIDevice(spi, chip_select, baudrate=_BAUDRATE)  # type: ignore[assignment]
        # These are precomputed: allocations during polling would trigger garbage collection during a tap.
        self._listen_frame = self._encode_command(_LIST_TARGETS, b"\x02\x00")
        self._field_off_frame = self._encode_command(_RF_CONFIGURATION, b"\x01\x00")
        self._read_payload_frame = self._encode_read_command(FIRST_PAGE)

    def reset(self) -> None:
        self._reset_line.switch_to_output(False)
        time.sleep(0.001)
        self._reset_line.value = True
        time.sleep(0.01)
        self._abort_command()  # many modules have no reset pin
        self._wakeup()

    def start_polling(self) -> None:
        """Start polling for up to two tags, to detect a stack. IRQ goes low when the reply is ready."""
        self._send_command_frame(self._listen_frame)

    def read_targets(self) -> list[tuple[bytes, bool]]:
        """Read the reply to a poll. Return (uid, is_ntag) for each tag."""
        reply = self.process_response(_LIST_TARGETS)
        targets = []
        offset = 1
        for _ in range(reply[0]):
            sak, size = reply[offset + 3], reply[offset + 4]
            offset += 5 + size
            targets.append((reply[offset - size : offset], sak == 0 and size == 7))
            if sak & 0x20:  # an ISO 14443-4 card appends its ATS
                offset += reply[offset]
        return targets

    def disable_field(self) -> None:
        """Stop polling and turn the field off, so that a selected tag resets and answers the next poll."""
        self._abort_command()
        self._send_command_frame(self._field_off_frame)
        self.process_response(_RF_CONFIGURATION)

    def reset_tags(self) -> None:
        """Disable the field for long enough that every tag resets."""
        self.disable_field()
        time.sleep(_TAG_RESET_S)

    def exchange_data(self, request: bytes) -> bytes | None:
        """Send `request` to the first tag. Return its reply, or None after a NAK or a timeout."""
        return self._exchange_frame(self._encode_command(_DATA_EXCHANGE, b"\x01" + request))

    def read_pages(self, page: int) -> bytes | None:
        """Return the four pages that start at `page`, or None."""
        data = self._exchange_frame(self._read_payload_frame if page == FIRST_PAGE else self._encode_read_command(page))
        return data if data and len(data) == 16 else None

    def wait_for_irq(self, timeout_ms: int) -> bool:
        """Wait for IRQ to go low. Return False after `timeout_ms`."""
        start_ms = ticks_ms()
        while self.irq.value:
            if ticks_diff(ticks_ms(), start_ms) > timeout_ms:
                return False
        return True

    def send_command(self, command: int, params: bytes = b"", timeout: float = 0) -> bool:  # type: ignore[override]
        self._send_command_frame(self._encode_command(command, bytes(params)))
        return True

    def process_response(self, command: int, response_length: int = 0, timeout: float = 0) -> bytes:
        if not self.wait_for_irq(_REPLY_TIMEOUT_MS):
            raise ReaderError(TIMEOUT_MESSAGE)
        header = self._header_buffer  # a dummy byte, 00 00 FF, the size and its checksum
        with self._spi as spi:
            spi.write_readinto(_READ_HEADER_REQUEST, header)
            size = _REVERSED_BITS[header[4]]
            if header[1] or header[2] or header[3] != 0xFF or size < 2 or (size + _REVERSED_BITS[header[5]]) & 0xFF:
                raise ReaderError(CORRUPT_FRAME_MESSAGE)
            frame = bytearray(size + 2)
            spi.readinto(frame)
        _reverse_bits(frame)
        if (sum(frame) - frame[-1]) & 0xFF or frame[0] != 0xD5 or frame[1] != command + 1:
            raise ReaderError(CORRUPT_FRAME_MESSAGE)
        return bytes(frame)[2:-2]

    def _exchange_frame(self, frame: bytes) -> bytes | None:
        self._send_command_frame(frame)
        reply = self.process_response(_DATA_EXCHANGE)
        return None if reply[0] else reply[1:]

    def _encode_read_command(self, page: int) -> bytes:
        return self._encode_command(_DATA_EXCHANGE, bytes((1, 0x30, page)))

    def _encode_command(self, command: int, params: bytes) -> bytes:
        """Return the bytes to send over SPI for a command."""
        self._write_frame(bytearray((0xD4, command)) + params)
        return self._encoded_frame

    def _write_data(self, framebytes: bytes) -> None:  # type: ignore[override]
        """Override the library's output method, to capture each frame that it builds."""
        self._encoded_frame = _WRITE_PREFIX + bytes(_reverse_bits(bytearray(framebytes)))

    def _send_command_frame(self, frame: bytes) -> None:
        self._write_spi(frame)
        if not self.wait_for_irq(_ACK_TIMEOUT_MS):
            # The status byte duplicates IRQ, so it identifies the faulty wire.
            raise ReaderError(NO_IRQ_MESSAGE if self._wait_ready(0.005) else NO_RESPONSE_MESSAGE)
        with self._spi as spi:
            spi.write_readinto(_READ_ACK_REQUEST, self._ack_buffer)
        self._ack_buffer[0] = _WRITE_PREFIX[0]  # overwrites the dummy byte
        if self._ack_buffer != _ABORT_FRAME:
            raise ReaderError(CORRUPT_FRAME_MESSAGE)

    def _abort_command(self) -> None:
        self._write_spi(_ABORT_FRAME)
        if not self.irq.value:  # the command has completed, so its reply must be discarded
            with self._spi as spi:
                spi.write_readinto(_READ_PREFIX + b"\0", bytearray(2))

    def _write_spi(self, frame: bytes) -> None:
        with self._spi as spi:
            spi.write(frame)
        time.sleep(0.001)  # until the chip has processed the frame, IRQ may still be low from the last reply
