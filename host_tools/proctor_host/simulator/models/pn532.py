"""A pin-level model of the PN532 in SPI mode, with the tags in its RF field."""

from collections.abc import Callable
from typing import NamedTuple

from .clock import NEVER, Clock
from .tags import Tag

# Durations.
_ACK_US, _PROCESS_US, _WAKE_US = 500, 1000, 2000
_BYTE_US, _TURNAROUND_US = 9 * 9.44, 225  # RF transmission
_EMPTY_POLL_US, _PAGE_WRITE_US, _TAG_TIMEOUT_US = 1100, 4100, 51_200

_MAX_FREQUENCY_HZ = 5_000_000
_DATA_WRITE, _STATUS_READ, _DATA_READ = 1, 2, 3
_ACK = b"\x00\x00\xff\x00\xff\x00"
_SYNTAX_ERROR = b"\x00\x00\xff\x01\xff\x7f\x81\x00"
_TIMED_OUT, _BAD_FRAME, _NO_SUCH_TARGET = b"\x01", b"\x13", b"\x27"
_BIT_REVERSAL_TABLE = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_HOST_TO_CHIP, _CHIP_TO_HOST = 0xD4, 0xD5
_GET_FIRMWARE_VERSION, _SAM_CONFIGURATION, _RF_CONFIGURATION = 0x02, 0x14, 0x32
_IN_DATA_EXCHANGE, _IN_LIST_PASSIVE_TARGET = 0x40, 0x4A

# Values for `PN532.faults`. Each affects one command.
BAD_CHECKSUM, LOST_ACK, NOISE, NO_ANSWER, CUT_OFF = "bad checksum", "lost ACK", "noise", "no answer", "cut off"
FAULTS = (BAD_CHECKSUM, LOST_ACK, NOISE, NO_ANSWER, CUT_OFF)


class _OutputFrame(NamedTuple):
    ready_at_us: int
    data: bytes


class _Exchange(NamedTuple):
    tag: Tag
    request: bytes


def _compute_rf_time_us(byte_count: int, exchange_count: int = 1) -> int:
    return int(byte_count * _BYTE_US + exchange_count * _TURNAROUND_US)


def _build_frame(data: bytes) -> bytes:
    return bytes((0, 0, 0xFF, len(data), -len(data) & 0xFF)) + data + bytes((-sum(data) & 0xFF, 0))


class PN532:
    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.tags: list[Tag] = []
        self.faults: list[str] = []  # each command consumes one entry; "" means no fault
        self.plugged = True
        self.irq_wired = self.reset_wired = True
        self._is_in_reset = self._is_selected = False
        self._receive_buffer = bytearray()
        self._send_buffer = b""
        self._fault = ""
        self._command = 0
        self._exchange: _Exchange | None = None
        self._job: Callable[[], None] | None = None
        self._job_due_us = NEVER
        self._output: list[_OutputFrame] = []
        self.reset_state()

    def reset_state(self) -> None:
        self._abort_command()
        self._output = []
        self._switch_field_off()
        self._awake_at_us = NEVER  # until it is selected
        self._is_configured = False
        self._max_retries = 0xFF

    def plug(self, plugged: bool) -> None:
        self.plugged = plugged
        self.reset_state()

    def place(self, tag: Tag) -> None:
        self._run_due_jobs()
        if tag not in self.tags:
            self.tags.append(tag)
            if self._max_targets and not self._job:
                self._poll_field(max(self.clock.now_us, self._ack_at_us + _PROCESS_US))

    def lift(self, tag: Tag) -> None:
        self._run_due_jobs()
        if tag in self.tags:
            self._interrupt_write(tag)
            self.tags.remove(tag)
            tag.active = False

    def get_next_change_us(self) -> int:
        """Return the earliest time at which IRQ can fall."""
        return self._output[0].ready_at_us if self._output else self._job_due_us

    # Pins.

    def read_irq_pin(self) -> bool:
        return not (self.irq_wired and self._is_ready())

    def set_reset_pin(self, level: bool) -> None:
        self._is_in_reset = self.reset_wired and not level
        if self._is_in_reset:
            self.reset_state()

    def set_chip_select(self, level: bool) -> None:
        if self._is_selected and level and self._receive_buffer[:1] == bytes([_DATA_WRITE]):
            self._receive_frame(bytes(self._receive_buffer[1:]))
        self._is_selected = not level and self.plugged and not self._is_in_reset
        self._receive_buffer = bytearray()
        if self._is_selected and self._awake_at_us == NEVER:
            self._awake_at_us = self.clock.now_us + _WAKE_US

    def transfer_bytes(self, data: bytes, frequency_hz: int, mode: int) -> bytes:
        """Return the bytes clocked out. The host shifts MSB first and the chip LSB first, so each byte is reversed."""
        if not self._is_selected or self.clock.now_us < self._awake_at_us or mode or frequency_hz > _MAX_FREQUENCY_HZ:
            return bytes(len(data))
        start = len(self._receive_buffer)
        self._receive_buffer.extend(data.translate(_BIT_REVERSAL_TABLE))
        if self._receive_buffer[0] == _STATUS_READ:
            return bytes(
                [
                    _BIT_REVERSAL_TABLE[index > 0 and self._is_ready()]
                    for index in range(start, len(self._receive_buffer))
                ]
            )
        if self._receive_buffer[0] != _DATA_READ:
            return bytes(len(data))
        if start == 0:  # a frame can be read only once, even if the read is partial
            self._send_buffer = b"\0" + (self._output.pop(0).data if self._is_ready() else b"")
        chunk = self._send_buffer[start : start + len(data)]
        return chunk.translate(_BIT_REVERSAL_TABLE) + bytes(len(data) - len(chunk))

    # Frames.

    def _is_ready(self) -> bool:
        self._run_due_jobs()
        return bool(self._output) and self._output[0].ready_at_us <= self.clock.now_us

    def _run_due_jobs(self) -> None:
        while self._job and self._job_due_us <= self.clock.now_us:
            job, self._job_done_us = self._job, self._job_due_us
            self._job, self._job_due_us = None, NEVER
            job()

    def _abort_command(self) -> None:
        self._run_due_jobs()
        if self._exchange:
            self._interrupt_write(self._exchange.tag)
        self._output = self._output[: self._is_ready()]  # a ready frame is kept until it is read
        self._job, self._job_due_us, self._exchange = None, NEVER, None
        self._max_targets = 0

    def _receive_frame(self, frame: bytes) -> None:
        frame = frame[frame.find(b"\x00\xff") + 2 :] if b"\x00\xff" in frame else b""
        if frame[:2] == b"\x00\xff":
            self._abort_command()
        if len(frame) < 5 or (frame[0] + frame[1]) & 0xFF or len(frame) < frame[0] + 3:
            return
        data = frame[2 : 2 + frame[0]]
        if (sum(data) + frame[2 + frame[0]]) & 0xFF or len(data) < 2 or data[0] != _HOST_TO_CHIP:
            return
        self._abort_command()
        self._command, self._fault = data[1], self.faults.pop(0) if self.faults else ""
        self._ack_at_us = self.clock.now_us + _ACK_US
        if self._fault != LOST_ACK:
            self._output.append(
                _OutputFrame(self._ack_at_us, b"\x5a\x00\xc3\xff\x17\x80" if self._fault == NOISE else _ACK)
            )
        if self._fault != NO_ANSWER:
            self._run_command(data[2:], self._ack_at_us + _PROCESS_US)

    def _queue_reply(self, start_us: int, data: bytes) -> None:
        frame = _build_frame(bytes((_CHIP_TO_HOST, self._command + 1)) + data)
        if self._fault == BAD_CHECKSUM:
            frame = frame[:-3] + bytes((frame[-3] ^ 0x10,)) + frame[-2:]
        self._output.append(_OutputFrame(start_us, frame[: len(frame) * 2 // 3] if self._fault == CUT_OFF else frame))

    # Commands.

    def _run_command(self, params: bytes, start_us: int) -> None:
        command = self._command
        if command == _GET_FIRMWARE_VERSION:
            self._queue_reply(start_us, b"\x32\x01\x06\x07")
        elif command == _SAM_CONFIGURATION and params:
            self._is_configured = params[0] == 1
            self._queue_reply(start_us, b"")
        elif command == _RF_CONFIGURATION and len(params) > 1:
            if params[0] == 1 and not params[1] & 1:
                self._switch_field_off()
            elif params[0] == 5:
                self._max_retries = params[-1]
            self._queue_reply(start_us, b"")
        elif command == _IN_LIST_PASSIVE_TARGET and params in (b"\x01\x00", b"\x02\x00"):
            if self._is_configured:
                self._max_targets, self._poll_count = params[0], 0
                self._poll_field(start_us)
        elif command == _IN_DATA_EXCHANGE and len(params) > 1:
            self._send_to_tag(params[0], params[1:], start_us)
        else:
            self._output.append(_OutputFrame(start_us, _SYNTAX_ERROR))

    def _switch_field_off(self) -> None:
        self._targets: tuple[Tag, ...] = ()
        for tag in self.tags:
            tag.active = False

    def _poll_field(self, start_us: int, found_tags: tuple[Tag, ...] = ()) -> None:
        """Run REQA, anticollision and selection for one more tag. An empty field is polled again when a tag arrives."""
        unlisted_tags = [tag for tag in self.tags if tag not in found_tags]
        responsive_tags = [tag for tag in unlisted_tags if not tag.deaf_polls]
        for tag in unlisted_tags:
            tag.deaf_polls -= tag.deaf_polls > 0
        if len(found_tags) == self._max_targets:
            self._report_targets(found_tags)
        elif responsive_tags and responsive_tags[0].handle_reqa():
            tag = responsive_tags[0]
            cascade_levels = len(tag.uid) // 3
            self._job_due_us = (
                start_us
                + _compute_rf_time_us(3 + 19 * cascade_levels, 1 + 2 * cascade_levels)
                + (_compute_rf_time_us(6 + len(tag.ats)) if tag.ats else 0)
            )
            self._job = lambda: self._poll_field(self._job_done_us, found_tags + (tag,) * tag.active)
        elif found_tags or responsive_tags or self._max_retries != 0xFF:
            self._job_due_us = start_us + _EMPTY_POLL_US
            self._job = lambda: self._report_targets(found_tags)

    def _report_targets(self, found_tags: tuple[Tag, ...]) -> None:
        self._poll_count += 1
        if not found_tags and (self._max_retries == 0xFF or self._poll_count <= self._max_retries):
            self._poll_field(self._job_done_us)
            return
        self._targets, self._max_targets = found_tags, 0
        data = bytes((len(found_tags),))
        for index, tag in enumerate(found_tags):
            data += bytes((index + 1,)) + tag.atqa + bytes((tag.sak, len(tag.uid))) + tag.uid + tag.ats
        self._queue_reply(self._job_done_us, data)

    def _send_to_tag(self, target_number: int, request: bytes, start_us: int) -> None:
        if not 0 < target_number <= len(self._targets):
            self._queue_reply(start_us, _NO_SUCH_TARGET)
            return
        tag = self._targets[target_number - 1]
        self._exchange = _Exchange(tag, request)
        self._job_due_us = start_us + (
            _compute_rf_time_us(len(request) + 3) + _PAGE_WRITE_US
            if request[0] == 0xA2
            else _compute_rf_time_us(len(request) + 20)
        )

        def finish_exchange() -> None:
            self._exchange = None
            if tag.active:
                response = tag.handle_command(request)
                self._queue_reply(self._job_done_us, _BAD_FRAME if response is None else b"\x00" + response)
            else:
                self._queue_reply(self._job_done_us + _TAG_TIMEOUT_US, _TIMED_OUT)

        self._job = finish_exchange

    def _interrupt_write(self, tag: Tag) -> None:
        remaining_us = self._job_due_us - self.clock.now_us
        if self._exchange and self._exchange.tag is tag and remaining_us < _PAGE_WRITE_US:
            tag.interrupt_command(self._exchange.request, 1 - remaining_us / _PAGE_WRITE_US)
