"""Registers players' stickers and referees' badges by tapping them on a device. No lock is held during a wait."""

from collections.abc import Mapping

from ..device.tagging import read_sticker, write_sticker
from ..device.terminal import print_notice, show_progress
from ..errors import InputError
from ..usb.connection import Connection
from .entries import Entries
from .file import EventFile
from .model import Player
from .roster import add_referee

_MAX_LISTED_CARDS = 3


def register_stickers(entries: Entries, name: str, device: Connection, reset: bool) -> None:
    """Accept the player's cards in any order, and save each at once, so that a second run asks only for the rest.

    With `reset`, the first accepted card replaces all of the player's stickers.
    """

    def get_registered(player: Player) -> Mapping[str, str]:
        return {} if reset else entries.stickers.get_stickers(player)

    player = entries.event.get_player(name)
    total_count = entries.count_missing_stickers(player, {}).total()
    feedback, completed_count = "", 0
    with show_progress(player.name, total_count) as bar:
        while missing := entries.count_missing_stickers(player, get_registered(player)):
            bar.advance(total_count - missing.total() - completed_count)
            completed_count = total_count - missing.total()
            status = f"{player.name}: {missing.total()} to go"
            if len(missing) <= _MAX_LISTED_CARDS:
                status += f" ({', '.join(sorted(missing))})"
            bar.set_description(status)
            listed = entries.count_missing_stickers(player, {})
            counted_uids = [uid for uid, card_id in get_registered(player).items() if card_id in listed]
            uid, card_id, _ = read_sticker(device, feedback + status, counted_uids)

            with entries.file.edit_stickers() as stickers:
                player = entries.event.get_player(name)
                if not player.deck:
                    raise InputError(f"{player.name}'s deck list was removed from {entries.file.path}")
                rejection = _describe_rejection(entries, player, get_registered(player), uid, card_id)
                if not rejection:
                    if reset:
                        stickers.remove_stickers(set(stickers.get_stickers(player)))
                    stickers.assign_stickers(player, {uid: card_id})
                    reset = False
            feedback = f"Not counted: {rejection}.\n" if rejection else f"{_describe_card(entries, card_id)}\n"
            if rejection:
                print_notice(feedback.strip())
    device.ask("stickers.finish")


def _describe_rejection(entries: Entries, player: Player, registered: Mapping[str, str], uid: str, card_id: str) -> str:
    """Return why the tapped sticker is not registered, or "" to accept it. A badge has an empty `card_id`."""
    if not card_id:
        return "that is a badge"
    owner = entries.stickers.find_owner(uid)
    if owner and owner is not player and not owner.dropped:
        return f"that sticker is {owner.name}'s"
    if card_id not in entries.count_missing_stickers(player, registered):
        is_listed = card_id in entries.count_missing_stickers(player, {})
        return f"the list has {'no more' if is_listed else 'no'} {_describe_card(entries, card_id)}"
    return ""


def _describe_card(entries: Entries, card_id: str) -> str:
    card = entries.library.get(card_id)
    return f"{card_id} {card.name}" if card else card_id


def register_badge(file: EventFile, name: str, device: Connection) -> None:
    print_notice(f"Tap a blank sticker, or a badge, for {name}.")
    add_referee(file, name, write_sticker(device, "", f"Badge for {name}"))
    device.ask("stickers.finish")
