"""The page of an event game. It adds the players' names, the clock and the match's score to the table."""

from ...io.screen import BAD, GOOD, PLAIN, WARN, Screen
from ...storage.match_state import MatchState
from ..game.controller import GameController
from ..game.exposure import describe_exposure
from ..game.table_controls import Controls
from ..game.table_page import TablePage
from ..screen import Button, create_buttons
from .policy import EventPolicy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row


class EventTablePage(TablePage):
    def __init__(self, controller: GameController) -> None:
        super().__init__(controller)
        self.match = MatchState(controller.session)
        controller.policy = EventPolicy(controller, self.match)

    def create_controls(self) -> Controls:
        if self.match.stop_reason:
            return Controls("Call the referee")
        controls, game = super().create_controls(), self.controller.game
        if self.match.is_over:
            controls.primary = Button("New match", self.navigator.open_home)
        elif game.winner is not None:
            controls.primary = Button("Next game", self._open_next_game)
            if game.rules.side_deck_size:
                controls.secondary = Button("Side deck", self._open_side_deck)
        return controls

    def get_buttons(self) -> list[Button]:
        return create_buttons() if self.match.stop_reason else super().get_buttons()

    def list_warnings(self) -> list[Row]:
        if self.match.is_over:
            return [(self.match.describe_result(), GOOD)]
        rows, last_turn = super().list_warnings(), self.match.last_turn
        if last_turn is not None:
            turn_count = last_turn - self.controller.game.turn
            text = "Time: this turn and %d more" % turn_count if turn_count else "Time: this is the last turn"
            rows.append((text, WARN))
        return rows

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        match = self.match
        if describe_exposure(self.controller.session):
            screen.corner[0] = "exposed T%d" % self.controller.game.turn
        p1_wins, p2_wins, _ = match.score
        clock = "%d:%02d" % divmod(match.seconds_left, 60) if match.last_turn is None else "TIME"
        screen.corner[1] = "%s match %d-%d" % (clock, p1_wins, p2_wins)
        for seat, name in enumerate(match.player_names):
            words = screen.counts[seat].split()
            screen.counts[seat] = "%s %-14s %s" % (words[0], name[:14], " ".join(words[1:]))
        if match.stop_reason:
            screen.title, screen.title_colour = "Play is stopped", BAD
            screen.set_body([(match.stop_reason, BAD), ("Leave the cards as they are.", PLAIN)])

    def _open_next_game(self) -> None:
        from .game_start import open_next_game_menu

        open_next_game_menu(self.controller, self.match)

    def _open_side_deck(self) -> None:
        from .side_deck import open_side_deck_menu

        open_side_deck_menu(self.navigator, self.match)
