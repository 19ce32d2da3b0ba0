"""Runs a scene file on a simulated device.

A line holds steps, separated by `;`. A step is a command of `SceneRunner._commands` with its arguments, or else a line
of record notation. `# Caption` after the steps takes a screenshot. `# * Caption` also puts it in the docs.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from proctor.drivers.usb_link import PROTOCOL_VERSION, encode_message
from proctor.engine.actions import FIRST, Action, CardRef
from proctor.engine.model.entities import CHAIN, CHAKRA, DISCARD, HAND, SEATS, VILLAGE
from proctor.io.events import A, B, X, Y
from proctor.storage.tag_format import FIRST_PAGE
from proctor_host.simulator import BankCard, Device
from proctor_host.simulator.driver import RecordPlayer
from proctor_host.simulator.models.tags import Tag

from . import fixtures
from .screenshots import Screenshot, capture_screenshot

_CAPTURE_POLL_MS = 5
_BUTTON_INDEXES = {"A": A, "B": B, "X": X, "Y": Y}


class SceneRunner:
    """The first step of every file must be `new` or `event`."""

    _player: RecordPlayer

    def __init__(self, use_long_names: bool, render_pixels: bool) -> None:
        self._library = fixtures.build_library(use_long_names)
        self._use_long_names, self._render_pixels = use_long_names, render_pixels
        self._transient_screenshot: Screenshot | None = None
        self._commands: dict[str, Callable[..., None]] = {
            "new": self._create_device,
            "event": self._create_event_device,
            "begin": self._record_game_start,
            "restart": self._restart_device,
            "press": self._press_labelled_button,
            "push": self._press_buttons,
            "pick": self._select_item,
            "menu": self._select_menu_item,
            "back": self._close_pages,
            "tap": self._tap_tags,
            "deck": self._tap_deck_range,
            "stack": self._tap_two_stickers,
            "wait": self._wait_seconds,
            "usb": self._send_usb_request,
            "reader": self._set_reader_wiring,
            "battery": self._set_battery_voltage,
            "crash": self._crash_device,
            "truncate": self._truncate_file,
            "corrupt": self._append_invalid_entry,
            "capture": self._capture_when_shown,
        }

    @property
    def _device(self) -> Device:
        return self._player.device

    def run_file(self, scene_path: Path) -> Iterator[Screenshot]:
        for line_number, line in enumerate(scene_path.read_text().splitlines(), 1):
            steps, _, caption = line.partition("#")
            try:
                for name, *arguments in filter(None, map(str.split, steps.split(";"))):
                    if name in self._commands:
                        self._commands[name](*arguments)
                    else:
                        self._player.play_line(" ".join([name, *arguments]))
            except Exception as error:
                error.add_note(f"{scene_path.name}, line {line_number}. Screen text:\n{self._device.screen.text()}")
                raise
            if caption := caption.strip():
                screenshot = self._transient_screenshot or capture_screenshot(self._device)
                yield replace(screenshot, caption=caption.lstrip("* "), is_in_docs=caption.startswith("*"))
                self._transient_screenshot = None
        self._device.power_off()

    # Set-up.

    def _create_device(self, rules: str) -> None:
        if hasattr(self, "_player"):
            self._device.power_off()
        device = Device(self._library, pixels=self._render_pixels, strict=False)
        self._player = RecordPlayer(device, self._library, rules)
        self._badge = device.badge()
        device.power_on()

    def _create_event_device(self) -> None:
        self._create_device(fixtures.EVENT_RULES)
        stickers = self._player.stickers
        for seat, deck in enumerate(fixtures.build_event_decks()):
            for card_id in deck:
                stickers[seat, card_id].append(self._device.sticker(card_id))
        content = fixtures.build_event_file(self._library, stickers, self._badge.uid, self._use_long_names)
        (self._device.drive / "event.bin").write_bytes(content)
        self._restart_device()

    def _record_game_start(self) -> None:
        """Tell the player's own engine that a press has started an event game, with P1 first."""
        self._player.model.apply_action(Action(FIRST, 0))

    def _restart_device(self, *held_button_names: str) -> None:
        self._device.power_off()
        for name in held_button_names:
            self._device.board.hold(_BUTTON_INDEXES[name], True)
        self._device.power_on()
        for name in held_button_names:
            self._device.board.hold(_BUTTON_INDEXES[name], False)

    # Inputs.

    def _press_labelled_button(self, *label_words: str) -> None:
        self._player.press_label(" ".join(label_words))

    def _press_buttons(self, *button_names: str) -> None:
        for name in button_names:
            self._player.press_button(_BUTTON_INDEXES[name])

    def _select_item(self, *prefix_words: str) -> None:
        """Select the first item whose label starts with `prefix_words`."""
        prefix = " ".join(prefix_words)
        labels = self._player.list_items()
        self._player.select_items(next((label for label in labels if label.startswith(prefix)), prefix))

    def _select_menu_item(self, *prefix_words: str) -> None:
        self._player.press_label("Menu", "Waive")
        self._select_item(*prefix_words)

    def _close_pages(self) -> None:
        while self._device.shell.pages[1:]:
            self._player.press_label("Back", "Leave", "No", "Stop", "Done")

    def _tap_tags(self, source: str, *card_ids: str) -> None:
        """`source` is a seat or "new", followed by `card_ids`, or else a tag type of `_create_tag`."""
        player = self._player
        player.used_tags = []
        if source in SEATS:
            self._device.wait(2000)
            for card_id in card_ids:
                player.tap_card(SEATS.index(source), CardRef(card_id), HAND, VILLAGE, CHAIN, CHAKRA, DISCARD)
        elif source == "new":
            for card_id in card_ids:
                player.tap_tag(self._device.sticker(card_id))
        else:
            player.tap_tag(self._create_tag(source))

    def _create_tag(self, tag_type: str) -> Tag:
        tag = self._device.blank()
        match tag_type:
            case "badge":
                return self._badge
            case "bank":
                return BankCard(b"\x08\x01\x02\x03")
            case "locked":
                tag.lock()
            case "foreign":
                tag.store(FIRST_PAGE, b"another's data..")
            case _ if tag_type != "blank":
                raise ValueError(f"unknown tag type {tag_type!r}")
        return tag

    def _tap_deck_range(self, seat_name: str, first_number: str, last_number: str) -> None:
        """Tap a 1-based, inclusive range of the seat's event deck."""
        seat = SEATS.index(seat_name)
        deck = fixtures.build_event_decks()[seat]
        for index in range(int(first_number) - 1, int(last_number)):
            copy_index = deck[:index].count(deck[index])
            self._player.tap_tag(self._player.stickers[seat, deck[index]][copy_index])

    def _tap_two_stickers(self) -> None:
        tags = [self._device.sticker("N-001"), self._device.sticker("N-002")]
        for move_tag in (self._device.reader.place, self._device.reader.lift):
            for tag in tags:
                move_tag(tag)
            self._device.wait(500)

    def _wait_seconds(self, seconds: str) -> None:
        self._device.wait(1000 * float(seconds))

    def _send_usb_request(self, command: str, *json_words: str) -> None:
        """`json_words` form a JSON array of the command's arguments."""
        self._device.usb.write(b"\n" + encode_message([PROTOCOL_VERSION, 1, command, json.loads(" ".join(json_words))]))
        self._device.wait(200)

    # Faults and transient screens.

    def _set_reader_wiring(self, state: str) -> None:
        self._device.reader.plug(state != "unplugged")
        self._device.reader.irq_wired = state != "loose"
        self._device.wait(4000)

    def _set_battery_voltage(self, millivolts: str) -> None:
        self._device.board.usb_power, self._device.board.millivolts = False, int(millivolts)
        self._restart_device()

    def _crash_device(self) -> None:
        self._device.crash()

    def _truncate_file(self, drive_path: str) -> None:
        self._device.power_off()
        (self._device.drive / drive_path).write_bytes(b"")
        self._restart_device()

    def _append_invalid_entry(self) -> None:
        self._device.shell.store.journal.append_entry(b"[]")
        self._restart_device()

    def _capture_when_shown(self, text: str) -> None:
        """Take the next screenshot as soon as the screen contains `text`."""
        device = self._device

        def poll_screen() -> None:
            if text in device.screen.text():
                self._transient_screenshot = capture_screenshot(device)
            else:
                device.after(_CAPTURE_POLL_MS, poll_screen)

        device.after(_CAPTURE_POLL_MS, poll_screen)
