"""A match result, and its text form in commands, event files and game records."""

import re
from dataclasses import dataclass, replace

BOTH_LOSE = "both lose"
_SCORE_PATTERN = re.compile(r"([0-9]) *[-–—:/ ] *([0-9])(?: *[-–—:/ ] *([0-9]))?")


@dataclass(frozen=True)
class Score:
    """Games won, lost and drawn by the first player named."""

    won: int
    lost: int
    drawn: int = 0
    both_lose: bool = False

    def swap_players(self) -> Score:
        return replace(self, won=self.lost, lost=self.won)

    def __str__(self) -> str:
        return BOTH_LOSE if self.both_lose else f"{self.won}-{self.lost}" + (f"-{self.drawn}" if self.drawn else "")


def parse_score(text: str, games_per_match: int) -> Score:
    """Raise ValueError if `text` is malformed, or impossible in a match of `games_per_match` games."""
    normalized = " ".join(text.lower().split())
    if normalized == BOTH_LOSE:
        return Score(0, 0, both_lose=True)
    if normalized == "draw":
        return Score(0, 0, drawn=1)
    match = _SCORE_PATTERN.fullmatch(normalized)
    if not match:
        raise ValueError(
            f'"{normalized[:20]}" is not a result. Give games won and lost ("2-1"), "draw" or "{BOTH_LOSE}"'
        )
    won, lost, drawn = (int(count) for count in match.groups("0"))
    if won + lost + drawn > games_per_match or max(won, lost) > games_per_match // 2 + 1:
        raise ValueError(f"{normalized} is impossible with games_per_match = {games_per_match}")
    return Score(won, lost, drawn)
