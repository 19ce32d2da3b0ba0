"""Adding, renaming and dropping players, and adding referees. Each public change is one transaction."""

from pathlib import Path

from ..errors import InputError
from .file import EventFile, TomlTable, add_entry, get_entries, make_relative_path
from .model import to_name_key


def add_player(file: EventFile, name: str, deck_path: Path | None) -> None:
    """An existing player gets the new deck list, and rejoins if dropped."""
    with file.edit_document() as document:
        player = file.event.find_player(name)
        if player and not deck_path and not player.dropped:
            raise InputError(f"{player.name} is in the event already")
        if player and deck_path and player.deck and player.name.casefold() != " ".join(name.split()).casefold():
            raise InputError(f'"{name}" and "{player.name}" would be the same name on a device')
        upsert_player(file, document, name, deck_path)


def upsert_player(file: EventFile, document: TomlTable, name: str, deck_path: Path | None) -> None:
    """Insert or update the player's entry in `document`, which belongs to the caller's transaction."""
    values = {"deck": make_relative_path(deck_path, file.path)} if deck_path else {}
    if player := file.event.find_player(name):
        entry = file.get_player_entry(document, player)
        entry.update(values)
        entry.pop("dropped", None)
    else:
        add_entry(document, "players", name=name, **values)


def drop_player(file: EventFile, name: str) -> None:
    with file.edit_document() as document:
        file.get_player_entry(document, file.event.get_player(name))["dropped"] = True


def rename_player(file: EventFile, old_name: str, new_name: str) -> None:
    """Keep the old name as an alias, because devices and records use it.

    If `new_name` has an entry too, and exactly one of the two has a deck list, they are merged.
    """
    with file.edit_document() as document:
        event = file.event
        player, duplicate = event.get_player(old_name), event.find_player(new_name)
        duplicate = None if duplicate is player else duplicate
        if duplicate and bool(duplicate.deck) == bool(player.deck):
            raise InputError(
                f"{duplicate.name} is another player. Two entries are merged only if exactly one has a deck list"
            )
        entry = file.get_player_entry(document, player)
        entry["name"] = new_name
        all_names = [*player.formerly, player.name, *(duplicate.formerly if duplicate else ())]
        if aliases := [name for name in all_names if to_name_key(name) != to_name_key(new_name)]:
            entry["formerly"] = aliases
        for round_index, round_ in enumerate(event.rounds):
            round_entry = get_entries(document, "rounds")[round_index]
            if round_.bye == player.name:
                round_entry["bye"] = new_name
            for table, table_entry in zip(round_.tables, get_entries(round_entry, "tables"), strict=True):
                if player.name in (table.p1, table.p2):
                    table_entry["p1" if table.p1 == player.name else "p2"] = new_name
        if duplicate:
            if duplicate.deck:
                entry["deck"] = duplicate.deck
            del get_entries(document, "players")[event.players.index(duplicate)]


def add_referee(file: EventFile, name: str, badge_uid: str) -> None:
    """A badge that is already registered gets the new name."""
    with file.edit_document() as document:
        badge_uids = [referee.badge for referee in file.event.referees]
        if badge_uid in badge_uids:
            get_entries(document, "referees")[badge_uids.index(badge_uid)]["name"] = name
        else:
            add_entry(document, "referees", name=name, badge=badge_uid)
