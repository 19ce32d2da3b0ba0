"""`proctor sim`."""

import errno
import os
import signal
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from .options import CardFiles, RuleSet, RulesOption

if TYPE_CHECKING:
    from ..cards import Library
    from ..decks import DeckList
    from ..simulator import Device

app = typer.Typer(add_completion=False)

DEFAULT_PORT = 8532
MAX_CARD_COUNT = 200


def create_listener(port: int | None) -> socket.socket:
    """Listen on `port`. If it is None, use DEFAULT_PORT, or any free port if that one is busy."""
    try:
        return socket.create_server(("127.0.0.1", DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return create_listener(0)
        reason = "another program is using it" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        raise InputError(f"can't use port {port}: {reason}. Leave out --port to get a free one") from error


def _load_deck(path: Path, library: Library) -> DeckList:
    """Read the deck list at `path`. An illegal deck is accepted, so that users can see how the device handles it."""
    from ..decks import read_deck

    deck = read_deck(path, library)
    if deck.parse_errors:
        raise InputError("\n".join([f"{path} has lines that do not identify exactly one card:", *deck.parse_errors]))
    card_count = sum(sum(pile.values()) for pile in deck.piles)
    if not deck.main or card_count > MAX_CARD_COUNT:
        raise InputError(
            f"{path} has {card_count} cards; it needs a main deck, and at most {MAX_CARD_COUNT} cards in total"
        )
    deck.title = deck.title or path.stem
    return deck


def _save_games(device: Device) -> None:
    """Write a record of each game on `device`, whose drive is deleted when the command exits."""
    from ..journal_image import FILE_NAME, open_image
    from ..records.directory import RecordDirectory
    from ..records.saved_game import SavedGame
    from ..usb.ports import get_data_directory

    device.power_off()
    journal = open_image((device.drive / FILE_NAME).read_bytes(), bytes(device.flash.nvm[:]))
    output_directory = get_data_directory() / "simulator-games"
    for game in list(journal.list_games()):
        payloads = [payload.decode() for _, payload in journal.iterate_entries(game.number)]
        if len(payloads) > 1:  # more than the header
            path, _ = RecordDirectory(output_directory).store_game(
                SavedGame(f"{journal.identity:08x}-{game.number}", payloads)
            )
            print(f"Saved {path}")


@app.command("sim")
def run_simulator(
    deck: Annotated[
        list[Path] | None,
        typer.Option(metavar="LIST", help="P1's deck list, then P2's. Default: the starter decks."),
    ] = None,
    rules: RulesOption = RuleSet.basic,
    cards: CardFiles = None,
    seed: Annotated[int | None, typer.Option(help="Shuffle the same way each time.")] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help=f"Default: {DEFAULT_PORT}, or a free one if that is busy.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Open the simulated device and a card table in the browser."""
    import threading
    import webbrowser

    import uvicorn

    from ..device.terminal import print_notice
    from ..simulator.usb_bridge import serve_simulator_port
    from ..simulator.web.server import create_app
    from ..simulator.web.table_session import TableSession
    from .cards import open_library

    if deck and len(deck) > 2:
        raise InputError(f"--deck was given {len(deck)} times, and there are two players")
    library = open_library(cards)
    decks = [_load_deck(path, library) for path in deck or ()]
    with create_listener(port) as listener, suppress(KeyboardInterrupt), ExitStack() as exit_stack:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # avoids a 40 ms delayed ACK per response
        table = TableSession(library, decks, rules.value, seed)
        exit_stack.callback(_save_games, table.device)
        for path, violations in zip(deck or (), table.deck_violations, strict=False):
            for violation in violations:
                print_notice(f"{path} is not a legal {rules.value} deck: {violation}")
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as for Ctrl+C
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        with table.run_clock(), serve_simulator_port(table.device, table.lock):
            print(f"The table is at {url} until you press Ctrl+C. Other commands reach it with --port sim.", flush=True)
            if browser:  # in a thread, because a text-mode browser blocks
                threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            uvicorn.Server(uvicorn.Config(create_app(table), log_level="warning")).run([listener])
