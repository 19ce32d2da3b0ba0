"""The referee's changes to a match: its clock, its score and its end."""

from ...storage.match_state import MatchState
from ..framework.pages import ConfirmationPage, Menu
from ..screen import Button, bind_arguments
from .context import RefereeContext

_ADJUSTMENT_MINUTES = (1, 5, -1, -5)


class ClockMenu(Menu):
    def __init__(self, context: RefereeContext, match: MatchState) -> None:
        self._context = context
        self._match = match
        self._displayed_seconds = 0
        items = []
        for minutes in _ADJUSTMENT_MINUTES:
            label = "%s %d min" % ("Add" if minutes > 0 else "Take off", abs(minutes))
            items.append(Button(label, bind_arguments(self._adjust_clock, minutes)))
        items.append(Button("Call time now", self._call_time))
        if match.games_per_match > 1:
            items.append(Button("Set the earlier games", self._open_score_menu))
        if context.controller.game.winner is not None and not match.is_over:
            items.append(Button("End the match", self._confirm_end))
        super().__init__(context.navigator, "Clock and match", items)

    def handle_tick(self) -> bool:
        return self._match.seconds_left != self._displayed_seconds

    def update_content(self) -> None:
        self._displayed_seconds = self._match.seconds_left
        p1_wins, p2_wins, _ = self._match.score
        self.prompt = "%d:%02d left, match %d-%d" % (divmod(self._displayed_seconds, 60) + (p1_wins, p2_wins))

    def _adjust_clock(self, minutes: int) -> None:
        self._context.record_ruling("changes the clock by %+d min" % minutes)
        self._match.set_seconds_left(max(0, self._match.seconds_left + 60 * minutes))

    def _call_time(self) -> None:
        self._context.record_ruling("calls time")
        self._match.set_seconds_left(0)

    def _open_score_menu(self) -> None:
        """For a match that began on another device, or without one."""
        game_count = self._match.games_per_match
        win_counts = range(game_count // 2 + 1)
        items = [
            Button("P1 %d-%d P2" % (p1_wins, p2_wins), bind_arguments(self._set_score, p1_wins, p2_wins))
            for p1_wins in win_counts
            for p2_wins in win_counts
            if p1_wins + p2_wins < game_count
        ]
        self.navigator.open_page(Menu(self.navigator, "Games won before this one", items))

    def _set_score(self, p1_wins: int, p2_wins: int) -> None:
        self._match.set_earlier_score([p1_wins, p2_wins, 0])
        self._context.finish_ruling("sets the earlier games to %d-%d" % (p1_wins, p2_wins))

    def _confirm_end(self) -> None:
        page = ConfirmationPage(self.navigator, "End the match", self._match.describe_result(), self._end_match)
        self.navigator.open_page(page)

    def _end_match(self) -> None:
        self._match.end_match()
        self._context.finish_ruling("ends the match")
