"""`proctor deck tag`."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from ..usb.ports import PortsOption
from .options import CardFiles, JsonFlag, print_json

_MAX_STICKER_COUNT = 250  # their UIDs must fit in one request


def tag_deck(
    deck_list: Annotated[Path, typer.Argument(metavar="LIST", help="The deck list.")],
    cards: CardFiles = None,
    port: PortsOption = None,
    restart: Annotated[bool, typer.Option("--restart", help="Discard an unfinished run of this list.")] = False,
    json: JsonFlag = False,
) -> None:
    """Write a deck's stickers on a device, one tap each. Run it again to resume."""
    from ..decks import read_deck
    from ..device.tagging import open_tagging_run
    from ..device.terminal import print_notice
    from ..usb.connection import Connection, DeviceError, require_ports
    from .cards import open_library

    library = open_library(cards)
    deck = read_deck(deck_list, library)
    if deck.parse_errors:
        raise InputError("\n".join([f"{deck_list} has lines that name no one card:", *deck.parse_errors]))
    pile_entries = [entry for pile in deck.piles for entry in pile.items()]
    sticker_count = sum(copy_count for _, copy_count in pile_entries)
    if not 0 < sticker_count <= _MAX_STICKER_COUNT:
        raise InputError(f"{deck_list} has {sticker_count} cards. A run writes from 1 to {_MAX_STICKER_COUNT}")
    ports = require_ports(port)
    if len(ports) > 1:
        raise InputError(f"choose one device with --port: {', '.join(port.name for port in ports)}")

    card_ids = [card_id for card_id, copy_count in pile_entries for _ in range(copy_count)]
    with open_tagging_run(deck_list, card_ids, restart) as run, Connection(ports[0]) as connection:
        if run.stickers:
            print_notice(f"Resuming after {len(run.stickers)} of {sticker_count}. --restart begins again.")
        try:
            run.write_remaining(connection, {card_id: library[card_id].name for card_id in card_ids})
        except (DeviceError, KeyboardInterrupt) as error:
            status = f"{len(run.stickers)} of {sticker_count} stickers are done; the same command resumes"
            raise InputError(f"{str(error) or 'stopped'}. {status}") from error
    if json:
        print_json({"stickers": run.stickers})
    else:
        print(f"All {sticker_count} stickers are written and read back.")
