"""Converts tag arrivals into taps, and reinitialises the PN532 after a fault."""

import board
import busio
import digitalio

from ..io.events import TAG_BADGE, TAG_MULTIPLE, TAG_UNSUPPORTED, Tap
from ..storage import tag_format
from . import pins
from .pn532 import CORRUPT_FRAME_MESSAGE, FastPN532, ReaderError

_MISSED_TAP_MESSAGE = "Not read: tap it again"
_POLL_INTERVAL_MS = 30  # while a reported tag stays in the field
_MISS_TIMEOUT_MS = 50  # a poll with no answer within this time is a miss
_REMOVAL_MISS_COUNT = 4  # consecutive misses after which a tag counts as removed
_HEALTH_CHECK_INTERVAL_MS = 500  # an empty field and a dead chip are both silent, so the command is repeated
_RETRY_INTERVAL_MS = 1000
_MESSAGE_DURATION_MS = 2000
_MAX_READ_RETRIES = 8


class TagReader:
    def __init__(self) -> None:
        clock, mosi, miso, chip_select, irq, reset = (
            getattr(board, pins.READER[name]) for name in ("SCK", "MOSI", "MISO", "SS", "IRQ", "RSTPDN")
        )
        self._spi = busio.SPI(clock, mosi, miso)
        self._chip_select, self._irq, self._reset = (digitalio.DigitalInOut(pin) for pin in (chip_select, irq, reset))
        self._irq.switch_to_input(digitalio.Pull.UP)
        self.chip: FastPN532 | None = None
        self.fault_message = ""  # a hardware fault's message
        self.fault_count = 0  # since power-on
        self.warning = ""  # set when a sticker left the field before it could be read
        self._message_expiry_ms = 0
        self._is_listening = False
        self._is_field_on = False
        self._deadline_ms = 0
        self._miss_counts: dict[bytes, int] = {}  # by the UID of each reported tag that is still in the field
        self._failed_read_count = 0
        self._unread_uid = b""  # of the sticker whose read failed
        self._unread_miss_count = 0  # its consecutive misses
        self._unconfirmed_data = b""
        self._is_first_poll = True  # a tag that this poll finds may have been counted before a power cut

    @property
    def is_between_polls(self) -> bool:
        """Whether a tag that came and went now would leave no trace in a working chip."""
        return self.chip is not None and not self._is_listening

    @property
    def is_latching_taps(self) -> bool:
        """Whether the next tap, however long the CPU is busy, will be either read or reported as missed."""
        return self._is_listening and not (self._miss_counts or self._failed_read_count or self._is_first_poll)

    @property
    def has_resting_tag(self) -> bool:
        """Whether the latest poll found a tag that has already been reported."""
        return 0 in self._miss_counts.values()

    def poll_tap(self, now_ms: int) -> Tap | None:
        """Perform one step of polling, without waiting for a tag."""
        try:
            return self._advance_polling(now_ms)
        except (ReaderError, IndexError) as error:  # IndexError: a reply with a valid checksum is too short
            self._deadline_ms = now_ms + (_RETRY_INTERVAL_MS if self.chip is None else 0)
            self.chip = None
            self.fault_message = error.args[0] if isinstance(error, ReaderError) else CORRUPT_FRAME_MESSAGE
            self.fault_count += 1
            self._message_expiry_ms = now_ms + _MESSAGE_DURATION_MS
            return None

    def acquire_chip(self) -> FastPN532 | None:
        """Return the chip for the caller's own commands. Polling restarts afterwards."""
        self._is_listening, self._is_field_on = False, True
        return self.chip

    def _advance_polling(self, now_ms: int) -> Tap | None:
        chip = self.chip
        if chip is None:
            if now_ms >= self._deadline_ms:
                self.chip = FastPN532(self._spi, self._chip_select, self._irq, self._reset)
                self._is_listening = self._is_field_on = False
        elif self._is_listening:
            if not chip.irq.value:
                self._is_listening = False
                return self._identify_tag(chip, chip.read_targets(), now_ms)
            if now_ms >= self._deadline_ms:
                self._is_listening = False
                self._update_miss_counts([])
                self._detect_missed_tap(now_ms)
        elif self._is_field_on:
            chip.disable_field()
            self._is_field_on = False
            self._deadline_ms = now_ms + (_POLL_INTERVAL_MS if self.has_resting_tag else 0)
            if now_ms >= self._message_expiry_ms:
                self.fault_message = self.warning = ""
        elif now_ms >= self._deadline_ms:
            chip.start_polling()
            self._is_listening = self._is_field_on = True
            expects_tag = self._miss_counts or self._failed_read_count or self._is_first_poll
            self._deadline_ms = now_ms + (_MISS_TIMEOUT_MS if expects_tag else _HEALTH_CHECK_INTERVAL_MS)
        return None

    def _update_miss_counts(self, present_uids: list[bytes]) -> None:
        """Absence is counted in polls, not time, so that a stall or fault never turns a present tag into a new tap."""
        for uid in list(self._miss_counts) if self._miss_counts else ():
            self._miss_counts[uid] = 0 if uid in present_uids else self._miss_counts[uid] + 1
            if self._miss_counts[uid] == _REMOVAL_MISS_COUNT:
                del self._miss_counts[uid]
        if self._is_first_poll:
            self._miss_counts = dict.fromkeys(present_uids, 0)
            self._is_first_poll = False

    def _detect_missed_tap(self, now_ms: int) -> None:
        if self._failed_read_count:
            self._unread_miss_count += 1
            if self._unread_miss_count == _REMOVAL_MISS_COUNT:
                self._report_missed_tap(now_ms)

    def _report_missed_tap(self, now_ms: int) -> None:
        self._failed_read_count = 0
        self.warning, self._message_expiry_ms = _MISSED_TAP_MESSAGE, now_ms + _MESSAGE_DURATION_MS

    def _identify_tag(self, chip: FastPN532, targets: list[tuple[bytes, bool]], now_ms: int) -> Tap | None:
        # A phone generates a new UID for every poll, so all tags that are not stickers share the key b"".
        present_uids = [uid if is_sticker else b"" for uid, is_sticker in targets]
        self._update_miss_counts(present_uids)
        if not [uid for uid in present_uids if uid not in self._miss_counts]:
            return None
        uid, is_sticker = targets[0]
        tap = Tap(TAG_MULTIPLE) if len(targets) > 1 else Tap(TAG_UNSUPPORTED, uid)
        if is_sticker and len(targets) == 1:
            if self._failed_read_count and uid != self._unread_uid:
                # Accepting this sticker would hide that the previous one was missed, so both must be tapped again.
                self._miss_counts[uid] = 0
                self._report_missed_tap(now_ms)
                return None
            payload = chip.read_pages(tag_format.FIRST_PAGE)
            if payload:
                tap = tag_format.decode_payload(uid, payload)
                # The chip's checksum passes 1 corrupt frame in 256, so a payload that fails its own is read twice.
                if not tap.card_id and tap.kind != TAG_BADGE and uid + payload != self._unconfirmed_data:
                    self._unconfirmed_data, payload = uid + payload, None
            if not payload and self._failed_read_count < _MAX_READ_RETRIES:  # probably at the edge of the field
                self._failed_read_count += 1
                self._unread_uid, self._unread_miss_count = uid, 0
                return None
        self._failed_read_count, self.warning = 0, ""
        for uid in present_uids:
            self._miss_counts[uid] = 0
        return tap
