"""Set-up for event tests that need no device."""

from pathlib import Path

from proctor_host.events.file import EventFile

EVENT_PATH = Path("event.toml")


def start_event(club, player_count=4, *options):
    """Create an event without deck lists, pair round 1, and return its (player, opponent) pairs."""
    club.run_event_command("new", *options)
    for number in range(1, player_count + 1):
        club.run_event_command("add", f"Player {number}")
    return pair_round(club)


def pair_round(club):
    return [(row["player"], row["opponent"]) for row in club.run_event_command("pair", "--json").json]


def get_points(club):
    return {row["player"]: row["points"] for row in club.run_event_command("standings", "--json").json}


def get_results(club, *options):
    return [row["result"] for row in club.run_event_command("pairings", "--json", *options).json]


def write_record(game_id, p1, p2, match="", **extra_info):
    """Write a minimal pulled record of this event, and return its path."""
    path = Path("games", f"{game_id}.game")
    path.parent.mkdir(exist_ok=True)
    info = {"game": game_id, "event": EventFile(EVENT_PATH).event.id, "P1": p1, "P2": p2, "match": match, **extra_info}
    path.write_text("".join(f"info {subject} {text}\n" for subject, text in info.items() if text != "") + "first P1\n")
    return path


def read_files(directory):
    """Return the content of every file but the lock files."""
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file() and path.suffix != ".lock"}
