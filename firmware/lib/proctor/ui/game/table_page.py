"""The page of a game. It renders, and passes input to the tap interpreter and the controller."""

from ...engine import actions
from ...engine.actions import Action
from ...engine.model.entities import CHAKRA, DECK, HAND, REWARDS, SEATS
from ...engine.model.state import OPENING_PHASE, ORGANISATION_PHASE, TIE, State
from ...io.events import Tap
from ...io.screen import COLUMNS, DIM, P1, WARN, Screen
from ...storage.drafts import TeamsDraft
from ..framework.navigator import Navigator, Page
from ..screen import Button, bind_arguments
from .controller import GameController
from .exposure import describe_exposure
from .table_body import build_body
from .table_controls import Controls, get_controls

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row
    from .tap_interpreter import TapInterpreter

OVERFLOW_TEXT = "... for the rest: Menu, Read it all"
_PHASE_LABELS = ("Set-up", "Opening", "Start", "Mission", "Teams", "Battle", "Battle", "Battle", "End", "End")


def draw_heading(screen: Screen, state: State, is_organising: bool = False) -> None:
    """Describe whose turn and which phase it is, the score, and each player's counts."""
    subject, phase = SEATS[state.active_seat], _PHASE_LABELS[ORGANISATION_PHASE if is_organising else state.phase]
    screen.title_colour = P1 + state.active_seat
    if state.winner is not None:
        subject, phase, screen.title_colour = "Game", "over", DIM if state.winner == TIE else P1 + state.winner
    score = "P1 %d-%d P2" % tuple([player.unscanned_counts[REWARDS] for player in state.players])
    screen.title = "%s %-*s%s" % (subject, COLUMNS - 1 - len(subject) - len(score), phase, score)
    screen.corner[0] = "%s T%d" % (state.rules.name, state.turn) if state.turn else state.rules.name
    for player in state.players:
        counts = (
            player.name,
            player.marker,
            player.count_cards(DECK),
            player.count_cards(HAND),
            player.count_cards(CHAKRA),
        )
        screen.counts[player.seat] = "%s   marker %-4d deck %-4d hand %-4d Chakra %d" % counts


class TablePage(Page):
    forwards_badges = True

    def __init__(self, controller: GameController) -> None:
        self.navigator = controller.navigator
        self.controller = controller
        self._interpreter: TapInterpreter | None = None
        self.body: list[Row] = []
        self._controls = Controls("")

    def load_interpreter(self) -> TapInterpreter:
        """The first screen of a resumed game does not wait for the modules that handle input."""
        if not self._interpreter:
            from .tap_interpreter import TapInterpreter

            self._interpreter = TapInterpreter(self.controller)
        return self._interpreter

    def _undo_input(self) -> None:
        from .undo import undo_input

        undo_input(self.controller)

    def create_controls(self) -> Controls:
        return get_controls(self.controller)

    def update_content(self) -> None:
        feedback = self.controller.feedback
        if not feedback.is_shown:
            self.body = build_body(self.controller)
            feedback.is_shown, feedback.changes = True, []
        self._controls = self.create_controls()

    def get_buttons(self) -> list[Button]:
        controller, refusal, secondary = self.controller, self.controller.refusal, self._controls.secondary
        undo = Button("Back" if controller.session.draft else "Undo", self._undo_input)
        undo.is_undo = not controller.session.draft
        if refusal and refusal.action and refusal.is_chargeable:
            charge = Action(actions.CHARGE, refusal.action.seat, refusal.action.cards)
            secondary = Button("Charge it", bind_arguments(controller.take_action, charge))
        menu = Button("Waive" if refusal and refusal.is_waivable else "Menu", self.navigator.open_game_menu)
        return [undo, secondary, menu, self._controls.primary]

    def handle_button(self, button: Button) -> None:
        """Any press withdraws the offers of the last refusal, once the menu has had the chance to read them."""
        controller, refusal = self.controller, self.controller.refusal
        controller.update_clock()
        controller.policy.tapped_owner = None
        button.handler()
        if controller.refusal is refusal:
            controller.refusal = None

    def handle_tap(self, tap: Tap) -> None:
        self.load_interpreter().handle_tap(tap)

    def list_warnings(self) -> list[Row]:
        """Return the rows that precede the body."""
        exposure = describe_exposure(self.controller.session, True)
        return [(exposure, WARN)] if exposure else []

    def draw(self, screen: Screen) -> None:
        game, session = self.controller.game, self.controller.session
        draw_heading(screen, game, isinstance(session.draft, TeamsDraft))
        if game.phase == OPENING_PHASE and game.winner is None:
            screen.title = "Opening hands, %s first" % SEATS[game.active_seat]
            screen.title_colour = P1 + self.controller.drawing_seat
        screen.corner[1] = "hands exposed" if describe_exposure(session) else "quick" if session.header.is_quick else ""
        screen.prompt = self._controls.prompt
        screen.set_body(self.list_warnings() + self.body, OVERFLOW_TEXT)


def get_table_page(navigator: Navigator) -> TablePage | None:
    """Return the page of the current game, even if other pages cover it."""
    page = navigator.pages[0] if navigator.pages else None
    return page if isinstance(page, TablePage) else None
