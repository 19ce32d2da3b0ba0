"""The `proctor` command. Only the requested subcommand is imported, to keep start-up fast."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module

lazy import typer  # so that main() configures the garbage collector before the import allocates

from proctor import VERSION

from ..errors import InputError, escape_control_characters
from ..files import track_inputs
lazy from . import options

COMMANDS = {
    "sim": "Open the device and a card table in the browser.",
    "demo": "Play a whole game on the simulated device and save its screens.",
    "replay": "Judge a game record, or a directory of them.",
    "cards": "List, show and check cards.",
    "deck": "Check a deck list, or write its stickers.",
    "flash": "Put firmware, libraries and cards on a device.",
    "doctor": "Test a device.",
    "pull": "Fetch game records from devices.",
    "event": "Run an event.",
}


def _build_root_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True)

    @app.callback(invoke_without_command=True)
    def print_version(version: bool = typer.Option(False, "--version", help="Print the version.")) -> None:
        """A referee for the Naruto Collectible Card Game."""
        if version:
            print(VERSION)

    for name, summary in COMMANDS.items():
        app.add_typer(typer.Typer(), name=name, help=summary)
    return app


def _run_command(arguments: list[str]) -> int:
    """Return the exit status. A usage error becomes an InputError, so that --json applies to it too."""
    if arguments and arguments[0] in COMMANDS:
        app, name = import_module(f".{arguments[0]}", __name__).app, f"proctor {arguments[0]}"
        arguments = arguments[1:]
    else:
        app, name = _build_root_app(), "proctor"
    command = typer.main.get_command(app)
    try:
        return command(arguments, prog_name=name, standalone_mode=False, help_option_names=["-h", "--help"]) or 0
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        message = error.format_message().replace("Value error, ", "").rstrip(".") or "give a command"
        raise InputError(f"{message}. See `{context.command_path if context else name} --help`") from None


def main(arguments: list[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    gc.set_threshold(100_000)  # loading a large database allocates many objects but no reference cycles
    atexit.register(gc.freeze)  # skip the collection at exit
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # or it reads the metadata of every installed package
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe's code page cannot encode every card name
    try:
        with track_inputs():
            sys.exit(_run_command(arguments))
    except InputError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except Exception as error:
        if os.environ.get("PROCTOR_DEBUG"):
            raise
        message = f"internal fault ({error!r}). Set PROCTOR_DEBUG=1 for a trace, and please report it."
    if "--json" in arguments:
        options.print_json({"error": message})
    print(f"proctor: {escape_control_characters(message)}", file=sys.stderr)
    sys.exit(2)
