"""`proctor event`."""

import typer

from . import devices, roster, rounds

app = typer.Typer(add_completion=False, no_args_is_help=True, help="Run an event. Its settings are in event.toml.")
app.add_typer(roster.app)
app.add_typer(devices.app)
app.add_typer(rounds.app)
