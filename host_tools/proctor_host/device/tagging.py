"""Writes and reads stickers through an attached device."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..errors import InputError
from ..files import lock_file, write_atomically
from ..usb.connection import POLL_INTERVAL_SECONDS, Connection
from ..usb.ports import get_data_directory
from .terminal import print_notice, show_progress


def write_sticker(
    connection: Connection, card_id: str, card_label: str, progress: str = "", excluded_uids: Iterable[str] = ()
) -> str:
    """Wait until a sticker has been written and verified, and return its UID. `card_id` "" writes a badge."""
    uid, _ = _wait_for_sticker(connection, card_id, card_label, progress, excluded_uids)
    return uid


def read_sticker(connection: Connection, prompt: str, excluded_uids: Iterable[str] = ()) -> tuple[str, str, bool]:
    """Return (uid, card_id, is_badge) for the next card or badge tapped."""
    uid, card_id = _wait_for_sticker(connection, None, prompt, "", excluded_uids)
    return uid, card_id, not card_id


def _wait_for_sticker(
    connection: Connection, card_id: str | None, card_label: str, progress: str, excluded_uids: Iterable[str]
) -> tuple[str, str]:
    connection.ask("stickers.ask", card_id, card_label, progress, list(excluded_uids))
    previous_message = ""
    while True:
        result, message = connection.ask("stickers.poll")
        if result:
            uid, tapped_card_id = result
            return uid, tapped_card_id
        if message and message != previous_message:
            print_notice(message)
        previous_message = message
        time.sleep(POLL_INTERVAL_SECONDS)


class TaggingRun:
    """The stickers written so far for one deck list. `state_path` stores them until the deck is complete."""

    def __init__(self, state_path: Path, card_ids: list[str], saved_stickers: Mapping[str, str]) -> None:
        self._state_path = state_path
        self._card_ids = card_ids
        self.stickers: dict[str, str] = {}  # card ids by UID
        remaining = Counter(card_ids)  # the list may have been edited since the stickers were saved
        for uid, card_id in saved_stickers.items():
            if remaining[card_id]:
                remaining[card_id] -= 1
                self.stickers[uid] = card_id

    def write_remaining(self, connection: Connection, card_names: Mapping[str, str]) -> None:
        written_counts = Counter(self.stickers.values())
        with show_progress("", len(self._card_ids)) as bar:
            bar.advance(len(self.stickers))
            for card_id, copy_count in Counter(self._card_ids).items():
                for copy_index in range(written_counts[card_id], copy_count):
                    progress = f"{len(self.stickers) + 1} of {len(self._card_ids)}"
                    card_label = f"{card_id} {card_names[card_id]}"
                    card_label += f", copy {copy_index + 1} of {copy_count}" if copy_count > 1 else ""
                    bar.set_description(f"{progress}: tap the sticker for {card_label}")
                    self.stickers[write_sticker(connection, card_id, card_label, progress, self.stickers)] = card_id
                    write_atomically(self._state_path, json.dumps(self.stickers).encode())
                    bar.advance()
        self._state_path.unlink(missing_ok=True)
        connection.ask("stickers.finish")


@contextmanager
def open_tagging_run(deck_list: Path, card_ids: list[str], restart: bool) -> Iterator[TaggingRun]:
    """Resume or start the run of `deck_list`. The lock is held throughout, since two runs would mix two decks."""
    state_path = (
        get_data_directory() / "tagging" / f"{hashlib.sha256(bytes(deck_list.resolve())).hexdigest()[:16]}.json"
    )
    with lock_file(state_path):
        if restart:
            state_path.unlink(missing_ok=True)
        yield TaggingRun(state_path, card_ids, _read_state(state_path) if state_path.exists() else {})


def _read_state(path: Path) -> dict[str, str]:
    from pydantic import TypeAdapter

    try:
        return TypeAdapter(dict[str, str]).validate_json(path.read_bytes())
    except ValueError as error:
        raise InputError(
            f"{path}, the saved progress of this deck list, is corrupt. "
            "Add --restart: a sticker that already holds its card only needs a tap"
        ) from error
