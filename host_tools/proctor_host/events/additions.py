"""Merges what referees added at the devices into the event: latecomers and replacement stickers."""

import hashlib
import re
from collections import Counter
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ..errors import InputError
from ..files import MIB, lock_file, read_bytes, write_atomically
from ..usb.ports import get_data_directory
from .file import EventFile
from .model import EventId
from .roster import upsert_player

_PILE_HEADINGS = ("Main deck", "Side deck", "Reinforcements")
_PENDING_SIZE_LIMIT = 64 * MIB

type Pile = dict[str, int]


class Addition(BaseModel):
    """A journal note, as proctor/storage/event_file.py describes it."""

    event: EventId
    player: str
    stickers: dict[str, tuple[str, int]]  # UID in hex: (card id, copy count)
    deck: tuple[Pile, Pile, Pile] | None = None
    revoked: set[str] = set()  # UIDs in hex


def merge_additions(file: EventFile, notes: list[str]) -> list[str]:
    """Merge the event's pending notes, then its notes in `notes`. Return messages that describe the changes."""
    pending_path, messages = _get_pending_path(file.event.id), []
    if pending_path.exists():
        with lock_file(pending_path):
            messages = _merge_notes(file, _read_pending_notes(pending_path))
            pending_path.unlink(missing_ok=True)
    return messages + _merge_notes(file, notes)


def save_foreign_additions(file: EventFile, notes: list[str]) -> list[str]:
    """Save the notes of other events as pending, so that a device may delete them. Return messages."""
    notes_by_event: dict[str, list[str]] = {}
    for note in notes:
        if (event_id := _parse_note(note).event) != file.event.id:
            notes_by_event.setdefault(event_id, []).append(note)
    for event_id, event_notes in notes_by_event.items():
        with lock_file(path := _get_pending_path(event_id)):
            lines = dict.fromkeys(_read_pending_notes(path) + event_notes)
            write_atomically(path, "".join(f"{line}\n" for line in lines).encode())
    return [
        f"Saved the latecomers and stickers that were added at event {event_id} in {_get_pending_path(event_id)}. "
        "That event's next `proctor pull` or `proctor event load` merges them."
        for event_id in notes_by_event
    ]


def _get_pending_path(event_id: str) -> Path:
    """The file is per user, because the location of the other event's directory is unknown."""
    return get_data_directory() / "additions" / f"{event_id}.jsonl"


def _read_pending_notes(path: Path) -> list[str]:
    return [line.decode() for line in read_bytes(path, _PENDING_SIZE_LIMIT).splitlines()] if path.exists() else []


def _parse_note(note: str) -> Addition:
    try:
        return Addition.model_validate_json(note)
    except ValidationError as error:
        raise InputError(f"a referee's addition on the device is invalid: {error.errors()[0]['msg']}") from None


def _merge_notes(file: EventFile, notes: list[str]) -> list[str]:
    """Merge each of the event's notes once, however often it is pulled."""
    messages = []
    sticker_counts = Counter[str]()
    for note in notes:
        addition = _parse_note(note)
        digest = hashlib.sha256(note.encode()).hexdigest()[:16]
        if addition.event != file.event.id or digest in file.stickers.merged_additions:
            continue
        name = addition.player
        # The digest is saved last, so the next pull completes an interrupted merge.
        if addition.deck and _merge_deck(file, name, addition.deck, digest):
            messages.append(f'A latecomer joins as {name}. Name them with: proctor event rename "{name}" NAME')
        with file.edit_stickers() as stickers:
            if digest in stickers.merged_additions:
                continue
            stickers.remove_stickers(addition.revoked)
            if player := file.event.find_player(name):
                stickers.assign_stickers(player, {uid: card_id for uid, (card_id, _) in addition.stickers.items()})
                sticker_counts[player.name] += len(addition.stickers)
            stickers.merged_additions.append(digest)
    return messages + [
        f"Registered {count} sticker{'s' * (count > 1)} to {name}." for name, count in sticker_counts.items() if count
    ]


def _merge_deck(file: EventFile, name: str, piles: tuple[Pile, ...], digest: str) -> bool:
    """Save `piles` as the player's deck list, unless they have one. Return whether the player is new."""
    with file.edit_document() as document:
        player = file.event.find_player(name)
        if not (player and player.deck):
            deck_path = file.resolve_path(f"decks/{re.sub('[^a-z0-9]+', '-', name.lower())}-{digest[:4]}.txt")
            write_atomically(deck_path, _format_deck_list(piles).encode())
            upsert_player(file, document, name, deck_path)
    return player is None


def _format_deck_list(piles: tuple[Pile, ...]) -> str:
    return "\n".join(
        f"{heading}\n" + "".join(f"{copy_count} {card_id}\n" for card_id, copy_count in sorted(pile.items()))
        for heading, pile in zip(_PILE_HEADINGS, piles, strict=True)
        if pile
    )
