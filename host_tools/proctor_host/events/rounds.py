"""Pairing a round and entering its results. Each change is one transaction."""

from ..errors import InputError
from ..records.scores import parse_score
from .file import EventFile, TomlTable, add_entry, get_entries
from .model import Event, Round, Table
from .results import Results, load_results
from .standings import Match, compute_standings


def pair_round(file: EventFile, replace_latest: bool) -> None:
    """Append the next round, or replace the latest one if none of its matches has begun."""
    from .swiss import pair_players

    with file.edit_document() as document:
        event, results = file.event, load_results(file)
        if replace_latest and not event.rounds:
            raise InputError("no round has been paired yet")
        previous_rounds = event.rounds[:-1] if replace_latest else event.rounds
        previous_matches = [match for match in results.matches if match.round_number <= len(previous_rounds)]
        if unfinished := [match for match in previous_matches if not match.score]:
            advice = "these matches have no result. Run `proctor pull`, or type it in with `proctor event result`:"
            raise InputError("\n  ".join([advice, *map(str, unfinished)]))
        if started := [match for match in results.matches[len(previous_matches) :] if match.score or match.warning]:
            raise InputError(f"the round cannot be paired again once play has begun ({started[0]})")

        standings = compute_standings(event.model_copy(update={"rounds": previous_rounds}), previous_matches)
        new_round = pair_players(
            [standing for standing in standings if not standing.dropped],
            {frozenset((match.p1, match.p2)) for match in previous_matches},
            seed=f"{event.id} {len(previous_rounds)}",
        )
        # Store the results that the pairing depends on, so that the event file alone gives the standings.
        for match in previous_matches:
            if not event.rounds[match.round_number - 1].tables[match.table_number - 1].result.strip():
                _store_result(document, match)
        # A record that exists before its round is paired is not that round's match.
        updated_event = event.model_copy(update={"rounds": [*previous_rounds, new_round]})
        if early_game_ids := Results(updated_event, results.records).get_game_ids(len(updated_event.rounds)):
            document["friendlies"] = event.friendlies + sorted(early_game_ids)
        if replace_latest:
            del get_entries(document, "rounds")[-1]
        _append_round(document, new_round)


def _append_round(document: TomlTable, round_: Round) -> None:
    import tomlkit

    def format_row(table_number: int, table: Table) -> str:
        p1, p2 = (tomlkit.string(name).as_string() for name in (table.p1, table.p2))
        return f'    {{ p1 = {p1}, p2 = {p2}, result = "" }}, # table {table_number}\n'

    rows = "".join(format_row(table_number, table) for table_number, table in enumerate(round_.tables, 1))
    add_entry(document, "rounds", tables=tomlkit.array(f"[\n{rows}]"), **({"bye": round_.bye} if round_.bye else {}))


def _store_result(document: TomlTable, match: Match) -> None:
    round_entry = get_entries(document, "rounds")[match.round_number - 1]
    get_entries(round_entry, "tables")[match.table_number - 1]["result"] = str(match.score)


def resolve_round_number(event: Event, round_number: int | None) -> int:
    """Validate `round_number`. None selects the latest round."""
    round_count = len(event.rounds)
    if not round_count:
        raise InputError("no round has been paired yet. Run `proctor event pair`")
    if round_number is not None and not 1 <= round_number <= round_count:
        raise InputError(f"there is no round {round_number}: the latest is round {round_count}")
    return round_number or round_count


def enter_result(file: EventFile, name: str, score_text: str, round_number: int | None) -> Match:
    """`score_text` gives the named player's games first. The returned match's warning names a replaced result."""
    with file.edit_document() as document:
        event = file.event
        round_number, name = resolve_round_number(event, round_number), event.get_player(name).name
        try:
            score = parse_score(score_text, event.games_per_match)
        except ValueError as error:
            raise InputError(str(error)) from None
        for table_number, table in enumerate(event.rounds[round_number - 1].tables, 1):
            if name in (table.p1, table.p2):
                score = score if name == table.p1 else score.swap_players()
                warning = f"it was {table.result}" if event.get_score(table) not in (None, score) else ""
                match = Match(round_number, table_number, table.p1, table.p2, score, warning)
                _store_result(document, match)
                return match
        raise InputError(f"{name} has no match in round {round_number}")
