"""Options that several commands share."""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

DEFAULT_EVENT_PATH = Path("event.toml")


class RuleSet(StrEnum):
    basic = "basic"
    classic = "classic"
    standard = "standard"


CardFiles = Annotated[
    list[Path] | None,
    typer.Option("--cards", metavar="FILE", help="Add a card database. Repeatable; later files win."),
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
RulesOption = Annotated[RuleSet, typer.Option("--rules", case_sensitive=False, help="The rule set.")]


def print_json(value: object) -> None:
    print(json.dumps(value))
