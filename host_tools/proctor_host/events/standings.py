"""Points and tie-breaks."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from ..records.scores import Score
from .model import Event

WIN_POINTS, DRAW_POINTS = 3, 1
MIN_OPPONENT_RATE = Fraction(1, 3)
TIE_BREAK_DESCRIPTION = (
    "A match is worth 3 points for a win and 1 for a draw; a bye is a win. Ties are broken by opponents' match-win "
    "rate (OMW), then the player's game-win rate (GW), then opponents' game-win rate (OGW). A rate is the points won "
    "over the points played for, with games counted like matches. An opponent's rate counts as at least one third. "
    "A bye is not an opponent. Players still level share a rank."
)


@dataclass(frozen=True)
class Match:
    round_number: int
    table_number: int
    p1: str
    p2: str
    score: Score | None
    warning: str = ""  # why the records give no score, or how they disagree with `score`

    def __str__(self) -> str:
        description = f"round {self.round_number}, table {self.table_number}, {self.p1} v {self.p2}"
        return f"{description}: {self.warning}" if self.warning else description


@dataclass
class Standing:
    name: str
    dropped: bool = False
    rank: int = 0
    won: int = 0
    lost: int = 0
    drawn: int = 0
    bye_count: int = 0
    game_count: int = 0
    game_points: int = 0
    opponents: list[Standing] = field(default_factory=list, repr=False, compare=False)

    @property
    def points(self) -> int:
        return WIN_POINTS * self.won + DRAW_POINTS * self.drawn

    @cached_property
    def match_win_rate(self) -> Fraction:
        return Fraction(self.points, WIN_POINTS * (self.won + self.lost + self.drawn) or 1)

    @cached_property
    def game_win_rate(self) -> Fraction:
        return Fraction(self.game_points, WIN_POINTS * self.game_count or 1)

    @cached_property
    def opponent_match_win_rate(self) -> Fraction:
        return _average_opponent_rates([opponent.match_win_rate for opponent in self.opponents])

    @cached_property
    def opponent_game_win_rate(self) -> Fraction:
        return _average_opponent_rates([opponent.game_win_rate for opponent in self.opponents])

    def get_sort_key(self) -> tuple[int, Fraction, Fraction, Fraction]:
        return self.points, self.opponent_match_win_rate, self.game_win_rate, self.opponent_game_win_rate

    def add_score(self, score: Score) -> None:
        if score.both_lose or score.won < score.lost:
            self.lost += 1
        elif score.won > score.lost:
            self.won += 1
        else:
            self.drawn += 1
        self.game_count += score.won + score.lost + score.drawn
        self.game_points += WIN_POINTS * score.won + DRAW_POINTS * score.drawn


def _average_opponent_rates(rates: list[Fraction]) -> Fraction:
    return sum((max(rate, MIN_OPPONENT_RATE) for rate in rates), Fraction()) / (len(rates) or 1)


def compute_standings(event: Event, matches: Iterable[Match]) -> list[Standing]:
    """Return the standings in rank order. A match without a score is ignored."""
    standings = {player.name: Standing(player.name, player.dropped) for player in event.players}
    for round_ in event.rounds:
        if round_.bye:
            standings[round_.bye].bye_count += 1
            standings[round_.bye].add_score(Score(event.games_per_match // 2 + 1, 0))
    for match in matches:
        if match.score:
            first, second = standings[match.p1], standings[match.p2]
            first.add_score(match.score)
            second.add_score(match.score.swap_players())
            first.opponents.append(second)
            second.opponents.append(first)
    ranked: list[Standing] = []
    for _, tied in groupby(sorted(standings.values(), key=Standing.get_sort_key, reverse=True), Standing.get_sort_key):
        rank = len(ranked) + 1
        for standing in tied:
            standing.rank = rank
            ranked.append(standing)
    return ranked
