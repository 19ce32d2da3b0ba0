"""`proctor cards`: list, show and check cards."""

import sys
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path
from shutil import get_terminal_size
from typing import Annotated
lazy import textwrap

import typer

from ..cards.cached_library import CachedLibrary
from ..cards.definition import CardDefinition
from ..errors import InputError
from .options import CardFiles, JsonFlag, print_json
lazy from ..cards import Library, report
lazy from ..cards.coverage import count_unparsed_phrases, measure_coverage
lazy from ..cards.search import search_cards

app = typer.Typer(add_completion=False, no_args_is_help=True, help="List, show and check cards.")

MAX_REPORTED_ENTRIES = 5


def open_library(files: list[Path] | None) -> CachedLibrary:
    """Load the library, and report the rejected entries on standard error."""
    library = CachedLibrary(files or [])
    for entry in library.rejected_entries[:MAX_REPORTED_ENTRIES]:
        print(f"Left out: {entry}", file=sys.stderr)
    if len(library.rejected_entries) > MAX_REPORTED_ENTRIES:
        print(
            f"... and {len(library.rejected_entries) - MAX_REPORTED_ENTRIES} more: see `proctor cards check`.",
            file=sys.stderr,
        )
    return library


@app.command("list")
def list_cards(
    terms: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SEARCH]...", help="Words of a number, name, type, set, symbol, trait or text."),
    ] = None,
    cards: CardFiles = None,
    json: JsonFlag = False,
) -> None:
    """List all the cards, or those that have every word."""
    library = open_library(cards)
    matches = search_cards(library, " ".join(terms or ()))
    if json:
        library.precompile_scripts(matches)
        print_json([report.serialize_summary(library, card) for card in matches])
        return
    rows = [report.format_list_row(card) for card in matches]
    if rows:
        _print_table([("Number", "Name", "Type", "Symbols", "Cost", "Stats", "Set"), *rows])
    print(f"{len(rows):,} of {len(library):,} cards")


@app.command("show")
def show_card(
    query: Annotated[list[str], typer.Argument(metavar="CARD", help="A number such as N-001, or a name.")],
    cards: CardFiles = None,
    json: JsonFlag = False,
) -> None:
    """Show a card's data, and its printed text beside what the device will do."""
    library = open_library(cards)
    card = _find_card(library, " ".join(query))
    if json:
        print_json(report.serialize_details(library, card))
        return
    print(f"{card.id}  {card.name}\n")
    _print_table(report.format_detail_rows(card))
    description = library.get_text(card.id)[1]
    if card.text == "" and not description:
        print("\nIt has no text.")
        return
    width = max(min(get_terminal_size().columns, 120) // 2 - 2, 20)
    printed = card.text or "(Not in this database. Add one with --cards.)"
    columns = (_wrap_text(printed, width), _wrap_text(description or "Its keywords are applied.", width))
    print()
    _print_table([("Printed text", "What the device does"), *zip_longest(*columns, fillvalue="")], max_width=width)
    if notation := library.get_script_source(card.id):
        print("\nNotation\n" + textwrap.indent(notation, "  "))


@app.command("check")
def check_cards(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE]...", help="Card databases.")] = None,
    cards: CardFiles = None,
    json: JsonFlag = False,
) -> None:
    """Name each card that can't be read, and tell how much card text the device applies."""
    library = CachedLibrary([*(cards or ()), *(files or ())])
    checked = [library.definitions[card_id] for card_id in library.imported_ids or library.built_in_ids]
    library.precompile_scripts(checked)
    coverage, phrases = measure_coverage(library, checked), count_unparsed_phrases(library, checked)
    if json:
        print_json(
            {
                "cards": len(checked),
                "left_out": [
                    {"file": entry.file, "place": entry.location, "card": entry.card, "reason": entry.reason}
                    for entry in library.rejected_entries
                ],
                "sets": [totals._asdict() for totals in coverage],
                "not_understood": [phrase._asdict() for phrase in phrases],
            }
        )
    else:
        print(f"{len(checked):,} cards read, {len(library.rejected_entries):,} left out.")
        for entry in library.rejected_entries:
            print(f"  {entry}")
        print()
        headings = ("Set", "Cards", "No text", "Applied", "Partly", "Manual", "Text missing", "Limits enforced")
        _print_table(
            [
                headings,
                *((*row[:-2], f"{row.limits_enforced} of {row.limits}" if row.limits else "") for row in coverage),
            ]
        )
        if coverage[-1].limits:
            print("Limits are the Requirements and Target lines of printed text.")
        if phrases:
            print("\nThe commonest phrases not understood:")
            _print_table([("Cards", "Such as", "Phrase"), *phrases])
    raise typer.Exit(1 if library.rejected_entries else 0)


def _find_card(library: Library, query: str) -> CardDefinition:
    from ..decks.lines import ListSyntaxError, clean_text
    from ..decks.names import NameIndex, format_candidates
    from ..decks.references import parse_references, resolve_reference

    names = NameIndex(library)
    try:
        references = parse_references(clean_text(query), names, has_count_column=True)
        matches = [card for reference in references for card in resolve_reference(reference, names).cards]
    except ListSyntaxError as error:
        raise InputError(str(error)) from error
    if len(matches) > 1:
        raise InputError(f'"{query}" could be {format_candidates(matches)}')
    return matches[0]


def _wrap_text(text: str, width: int) -> list[str]:
    return [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, width, subsequent_indent="  ")]


def _print_table(rows: Sequence[Sequence[object]], max_width: int = 40) -> None:
    """Print aligned columns. rich's Table takes seconds to render a full database."""
    cells = [list(map(str, row)) for row in rows]
    widths = [min(max(map(len, column)), max_width) for column in zip(*cells, strict=True)]
    print("\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in cells))
