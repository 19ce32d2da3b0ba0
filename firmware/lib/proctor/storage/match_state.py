"""The match that an event game belongs to. The game's header has its state at the start, and notes override that.

docs/formats.md specifies the header keys and the note subjects. Every method that changes the state saves a note.
"""

from .game_session import GameSession

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    from ..engine.model.abilities import Data
    from .event_file import EventSettings, Pile

    Value = TypeVar("Value")


def create_match_header(settings: EventSettings, round_number: int) -> dict[str, Data]:
    """Return GameHeader.event for the first game of a match. `round_number` is 0 for a warm-up."""
    return {
        "id": settings.event_id,
        "name": settings.name,
        "games": settings.games_per_match,
        "at_time": settings.result_at_time,
        "extra_turns": settings.extra_turn_count,
        "clock": settings.round_seconds,
        "players": ["", ""],
        "score": [0, 0, 0],
        "swaps": [{}, {}],
        "warnings": [0, 0],
        "round": round_number,
    }


class MatchState:
    """Caches nothing that can change, so any number of instances may share a session."""

    def __init__(self, session: GameSession) -> None:
        header = session.event
        assert header
        self.session = session
        self._header = header
        self.event_id: str = header["id"]
        self.event_name: str = header["name"]
        self.games_per_match: int = header["games"]
        self.is_drawn_at_time: bool = header["at_time"] == "draw"
        self.round_number: int | None = header.get("round")  # 0 for a warm-up; None if the header predates rounds
        self.swaps: list[Pile] = header["swaps"]  # by seat, this game's change to each card's number of copies

    def _get_value(self, subject: str, default: Value) -> Value:
        value: Value | None = self.session.notes.get(subject, self._header.get(subject))
        return default if value is None else value

    @property
    def player_names(self) -> list[str]:
        """By seat; "" until the player is identified."""
        return self._get_value("players", ["", ""])

    def set_player_names(self, names: list[str]) -> None:
        self.session.save_note("players", names)

    @property
    def earlier_score(self) -> list[int]:
        """The number of games won by P1, won by P2 and drawn, before this one."""
        return self._get_value("score", [0, 0, 0])

    def set_earlier_score(self, score: list[int]) -> None:
        self.session.save_note("score", score)

    @property
    def score(self) -> list[int]:
        """`earlier_score` plus the result of this game."""
        score, winner = list(self.earlier_score), self.session.game.winner
        if winner is not None:
            score[winner] += 1
        return score

    @property
    def is_over(self) -> bool:
        if self.session.game.winner is None:
            return False
        score = self.score
        is_decided = max(score[:2]) > self.games_per_match // 2 or sum(score) >= self.games_per_match
        return is_decided or self._get_value("closed", False) or self.last_turn is not None

    def end_match(self) -> None:
        self.session.save_note("closed", True)

    def describe_result(self) -> str:
        p1_wins, p2_wins, _ = self.score
        if p1_wins == p2_wins:
            return "The match is drawn %d-%d." % (p1_wins, p2_wins)
        seat = int(p2_wins > p1_wins)
        name = self.player_names[seat] or "P%d" % (seat + 1)
        return "%s wins the match %d-%d." % (name, max(p1_wins, p2_wins), min(p1_wins, p2_wins))

    def create_next_header(self) -> dict[str, Data]:
        """Return GameHeader.event for the next game of the match."""
        header = {key: self.session.notes.get(key, value) for key, value in self._header.items()}
        return dict(header, score=self.score, clock=self.seconds_left, swaps=self.declared_swaps)

    @property
    def seconds_left(self) -> int:
        return self._get_value("paused", max(0, self._get_value("clock", 0) - self.session.seconds))

    @property
    def last_turn(self) -> int | None:
        """The game's last turn once time has run out, and otherwise None."""
        turn = self.session.notes.get("time")
        return None if turn is None else int(turn + self._header["extra_turns"])

    def set_seconds_left(self, seconds: int) -> None:
        if self.session.notes.get("paused") is None:
            self.session.save_note("clock", self.session.seconds + seconds)
        else:
            self.session.save_note("paused", seconds)

    def save_elapsed_time(self) -> None:
        """The note has no content: every entry stores `session.seconds`."""
        self.session.save_note("tick", 0)

    def update_clock(self) -> bool:
        """Make the notes consistent with the clock and the result. Return True if time has just run out.

        Each write follows from the saved state alone, so after a power cut the next call completes the update.
        """
        session, notes = self.session, self.session.notes
        if self.last_turn is not None and self.seconds_left:
            session.save_note("time", None)
        if notes.get("closed") and session.game.winner is None:
            session.save_note("closed", False)
        if notes.get("paused") is not None and not self.is_over:
            session.save_note("clock", session.seconds + notes["paused"])
            session.save_note("paused", None)
        has_expired = not (self.is_over or self.seconds_left) and self.last_turn is None
        if has_expired:
            session.save_note("time", session.game.turn)
        if notes.get("paused") is None and self.is_over:
            session.save_note("paused", self.seconds_left)
        return has_expired

    @property
    def declared_swaps(self) -> list[Pile]:
        """`swaps` for the game in progress or, between games, for the next one."""
        return self.swaps if self.session.game.winner is None else self._get_value("sided", self.swaps)

    def declare_swaps(self, seat: int, swaps: Pile) -> None:
        """Set the swaps of `seat` for the next game, relative to the registered list."""
        declared_swaps = list(self.declared_swaps)
        declared_swaps[seat] = swaps
        self.session.save_note("sided", declared_swaps)

    @property
    def warning_counts(self) -> list[int]:
        return self._get_value("warnings", [0, 0])

    def add_warning(self, seat: int) -> None:
        counts = list(self.warning_counts)
        counts[seat] += 1
        self.session.save_note("warnings", counts)

    @property
    def stop_reason(self) -> str:
        """Why play waits for a referee, or ""."""
        return self._get_value("stopped", "")

    @property
    def suspect_tag_id(self) -> int:
        """The sticker that stopped play, or 0 if no sticker did."""
        return self._get_value("suspect", 0)

    def stop_play(self, reason: str, suspect_tag_id: int | None) -> None:
        self.session.save_note("suspect", suspect_tag_id)
        self.session.save_note("stopped", reason)

    def resume_play(self) -> None:
        self.session.save_note("stopped", "")

    @property
    def allowed_tag_ids(self) -> Sequence[int]:
        """The stickers that a referee has admitted to this game."""
        return self._get_value("allowed", ())

    def allow_tag(self, tag_id: int) -> None:
        self.session.save_note("allowed", list(self.allowed_tag_ids) + [tag_id])

    def replace_tag(self, original_tag_id: int, new_tag_id: int) -> None:
        self.session.save_note("replaced", self.session.notes.get("replaced", []) + [[new_tag_id, original_tag_id]])

    def get_original_tag_id(self, tag_id: int) -> int:
        """Return the id by which this game knows the card that has the sticker `tag_id`."""
        for new_tag_id, original_tag_id in self.session.notes.get("replaced", ()):
            if new_tag_id == tag_id:
                return int(original_tag_id)
        return tag_id

    def get_current_tag_id(self, original_tag_id: int) -> int:
        """Return the latest replacement of `original_tag_id`, or that id if it has none."""
        tag_ids = [new for new, original in self.session.notes.get("replaced", ()) if original == original_tag_id]
        return int(tag_ids[-1]) if tag_ids else original_tag_id

    @property
    def protected_action_count(self) -> int:
        """The number of actions, from the first, that only a referee may undo."""
        return self._get_value("floor", 0)

    def protect_actions(self) -> None:
        """Set `protected_action_count` to the current number of actions."""
        self.session.save_note("floor", self.session.action_count)
