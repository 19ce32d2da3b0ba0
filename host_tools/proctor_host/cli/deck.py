"""`proctor deck`: check a deck list, or write its stickers."""

from pathlib import Path
from typing import Annotated

import typer

from proctor.engine.model.cards import KIND_NAMES
from proctor.engine.model.rulesets import Rules

from ..cards import Library
from ..decks import DeckList, check_deck, read_ban_list, read_deck
from .cards import open_library
from .deck_tag import tag_deck
from .options import CardFiles, JsonFlag, RuleSet, RulesOption, print_json

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.callback()
def select_subcommand() -> None:
    """Check a deck list, or write its stickers."""


@app.command("check")
def check_deck_list(
    path: Annotated[Path, typer.Argument(metavar="LIST", help="Text, CSV, Excel or Tabletop Simulator JSON.")],
    rules: RulesOption = RuleSet.basic,
    limits: Annotated[
        Path | None, typer.Option("--limits", "--ban-list", metavar="FILE", help="A ban and limit list.")
    ] = None,
    cards: CardFiles = None,
    json: JsonFlag = False,
) -> None:
    """Report every fault of a deck list, with its costs, symbols and hash."""
    library = open_library(cards)
    deck = read_deck(path, library)
    faults = check_deck(deck, library, Rules(rules.value), read_ban_list(limits, library) if limits else None)
    if json:
        print_json(
            {
                "legal": not faults,
                "faults": faults,
                "main": deck.main,
                "side": deck.side,
                "reinforcements": deck.reinforcements,
                "notes": deck.notes,
                "rules": rules.value,
                "curve": deck.count_entrance_costs(library),
                "symbols": deck.count_symbols(library),
                "hash": None if deck.parse_errors else deck.hash,
            }
        )
    else:
        _print_summary(deck, library)
        count = f"{len(faults)} fault{'s' * (len(faults) > 1)}"
        print(f"\nNot legal under the {rules} rules: {count}." if faults else f"\nLegal under the {rules} rules.")
        for fault in faults:
            print(f"  {fault}")
    raise typer.Exit(1 if faults else 0)


app.command("tag")(tag_deck)


def _print_summary(deck: DeckList, library: Library) -> None:
    kinds = [library.definitions[card_id].kind for card_id in deck.expand_main_deck()]
    composition = ", ".join(f"{kinds.count(kind)} {name}" for kind, name in enumerate(KIND_NAMES) if kind in kinds)
    print(f"Deck            {len(kinds)} cards{composition and ': '}{composition}")
    for name, pile in (("Side deck", deck.side), ("Reinforcements", deck.reinforcements)):
        if pile:
            print(f"{name:16}{sum(pile.values())} cards")
    print(
        "Symbols         " + ", ".join(f"{count} {name.title()}" for name, count in deck.count_symbols(library).items())
    )
    if not deck.parse_errors:
        print(f"Hash            {deck.hash}")
    for index, (cost, count) in enumerate(deck.count_entrance_costs(library).items()):
        print(f"{'' if index else 'Entrance cost':16}{cost} {'#' * min(count, 50)} {count}")
    for index, note in enumerate(deck.notes):
        print(f"{'' if index else 'Notes':16}{note}")
