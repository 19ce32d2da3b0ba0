"""Each match's result: the one in the event file, or else the one that its pulled records give."""

from collections import defaultdict
from dataclasses import replace

from ..records.directory import RecordDirectory, RecordFile
from ..records.scores import Score, parse_score
from .file import EventFile
from .model import Event
from .standings import Match

WARM_UP_ROUND = "0"


def load_results(file: EventFile) -> Results:
    return Results(file.event, RecordDirectory(file.records_directory).records)


class Results:
    """Assigns `records` to the event's matches by round and player names, and never guesses between matches."""

    def __init__(self, event: Event, records: list[RecordFile]) -> None:
        self.event, self.records = event, records
        pairings = [
            Match(round_number, table_number, table.p1, table.p2, event.get_score(table))
            for round_number, round_ in enumerate(event.rounds, 1)
            for table_number, table in enumerate(round_.tables, 1)
        ]
        self._pairings_by_player: dict[str, list[Match]] = defaultdict(list)
        for pairing in pairings:
            self._pairings_by_player[pairing.p1].append(pairing)
            self._pairings_by_player[pairing.p2].append(pairing)
        self._records_by_pairing: dict[Match, list[RecordFile]] = defaultdict(list)
        self._record_warnings: list[str] = []
        for record in records:
            self._assign_record(record)
        self.matches = [self._apply_records(pairing) for pairing in pairings]

    def list_warnings(self) -> list[str]:
        """Return a message for each match whose records need a look, and for each result that was not counted."""
        return [f"Check {match}" for match in self.matches if match.warning] + self._record_warnings

    def get_game_ids(self, round_number: int) -> set[str]:
        return {
            record.get_info("game")
            for pairing, records in self._records_by_pairing.items()
            if pairing.round_number == round_number
            for record in records
        }

    def _assign_record(self, record: RecordFile) -> None:
        if record.read_error:
            self._record_warnings.append(f"Not counted: {record.read_error}")
        if (
            record.get_info("event") != self.event.id
            or record.get_info("game") in self.event.friendlies
            or record.get_info("round") == WARM_UP_ROUND
        ):
            return
        try:
            self._records_by_pairing[self._find_pairing(record)].append(record)
        except LookupError as error:
            if record.get_info("match"):
                self._record_warnings.append(f"Not counted, since {error}: {record.path}")

    def _find_pairing(self, record: RecordFile) -> Match:
        """Raise LookupError, with the reason, unless exactly one pairing fits the record."""
        names = [self._get_player_name(record, seat) for seat in ("P1", "P2") if record.get_info(seat)]
        # A no-show taps no card, so the device never learns their name. Only a referee can end such a match.
        if not names or (len(names) == 1 and not record.get_info("result").endswith("(ruling)")):
            raise LookupError("it does not name both players")
        pairings = [pairing for pairing in self._pairings_by_player[names[0]] if {*names} <= {pairing.p1, pairing.p2}]
        if not pairings or names.count(names[0]) > 1:
            raise LookupError("no round pairs its players")
        if round_text := record.get_info("round"):
            pairings = [pairing for pairing in pairings if str(pairing.round_number) == round_text]
            if not pairings:
                raise LookupError(f"it was played as round {round_text}, which does not pair its players")
        if len(pairings) > 1:
            raise LookupError("it fits more than one round")
        return pairings[0]

    def _get_player_name(self, record: RecordFile, seat: str) -> str:
        """Return the current name of the player in `seat`, or the record's own text if it names no known player."""
        player = self.event.find_player(record.get_info(seat))
        return player.name if player else record.get_info(seat)

    def _apply_records(self, pairing: Match) -> Match:
        """Records that name their round take precedence over those that do not."""
        records = self._records_by_pairing[pairing]
        records = [record for record in records if record.get_info("round")] or records
        records_by_score = {score: record for record in records if (score := self._get_final_score(record, pairing))}
        summary = " and ".join(f"{score} ({record.path.name})" for score, record in records_by_score.items())
        if pairing.score:
            is_contradicted = records_by_score and pairing.score not in records_by_score
            return replace(pairing, warning=f"its records say {summary}") if is_contradicted else pairing
        if len(records_by_score) == 1:
            return replace(pairing, score=next(iter(records_by_score)))
        if records_by_score:
            return replace(pairing, warning=f"its records disagree: {summary}")
        return replace(pairing, warning="its records stop before the match ends") if records else pairing

    def _get_final_score(self, record: RecordFile, pairing: Match) -> Score | None:
        """Return the score from `pairing.p1`'s side, or None unless the record's game ended the match."""
        try:
            score = parse_score(record.get_info("match"), self.event.games_per_match)
        except ValueError:
            return None
        is_same_order = (
            self._get_player_name(record, "P1") == pairing.p1 or self._get_player_name(record, "P2") == pairing.p2
        )
        return score if is_same_order else score.swap_players()
