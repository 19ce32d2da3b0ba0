"""A manual tool or a waiver in an event: it names the card whose text calls for it, and the opponent is shown it."""

from ...engine.actions import Action
from ...engine.errors import IllegalActionError
from ...engine.game import Game
from ...engine.model.entities import CHAIN, CHAKRA, DECK, DISCARD, REWARDS, SEATS, VILLAGE, CardInstance
from ...engine.model.prompts import MANUAL_TEXT
from ...engine.model.rulesets import WINNING_REWARD_COUNT
from ...engine.model.zones import create_card_ref
from ...engine.rules.action_specs import is_manual_tool
from ...io.events import Tap
from ...io.screen import WARN
from ...io.signals import ATTENTION
from ...text.actions import describe_action
from ..framework.pages import Menu
from ..game.controller import GameController
from ..game.policy import PRIVILEGE_END_GAME, PRIVILEGE_TOOL
from ..game.recognition import recognise_card
from ..game.rulings import record_ruling
from ..screen import Button, bind_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ...engine.model.changes import Change


def _list_ending_conditions(game: Game) -> list[bool]:
    """Under the official rules, enough rewards or an empty deck ends the game only in the End Phase."""
    conditions = [game.winner is not None]
    for player in game.players:
        counts = player.unscanned_counts
        conditions += [counts[REWARDS] >= WINNING_REWARD_COUNT, counts[DECK] <= player.draws_due]
    return conditions


def _changes_ending(game: Game, actions: Sequence[Action]) -> bool:
    """Return whether the legal prefix of `actions` changes an ending condition. The game is unchanged."""
    initial_conditions = _list_ending_conditions(game)
    changes: list[Change] = []
    try:
        for action in actions:
            changes += game.apply_action(action).changes
    except IllegalActionError:
        pass
    conditions = _list_ending_conditions(game)
    game.revert_changes(changes)
    return conditions != initial_conditions


def _list_possible_causes(game: Game) -> list[CardInstance]:
    """Return the cards with text in play, and those in Chakra or a discard pile with manual text, which come first."""
    manual, scripted = [], []
    for zone in (CHAIN, VILLAGE, CHAKRA, DISCARD):
        for seat in (game.active_seat, 1 - game.active_seat):
            for instance in reversed(game.players[seat].piles[zone]):
                if instance.card.has_manual_text:
                    manual.append(instance)
                elif instance.card.code and zone in (CHAIN, VILLAGE):
                    scripted.append(instance)
    return manual + scripted


class Attribution:
    """Calls `take_action` with `action` and its cause, and with whether a referee has authorized it.

    `input_actions` are all the actions of the input, `action` included.
    """

    def __init__(
        self,
        controller: GameController,
        action: Action,
        input_actions: Sequence[Action],
        take_action: Callable[[Action, bool], None],
    ) -> None:
        self._controller = controller
        self._navigator = controller.navigator
        self._action = action
        self._take_action = take_action
        self._is_decisive = _changes_ending(controller.game, input_actions)
        self._page_depth = len(controller.navigator.pages)

    def find_cause(self) -> None:
        """A referee needs no cause, and the source of an open MANUAL_TEXT prompt is one. Otherwise ask for it."""
        navigator, game, prompt = self._navigator, self._controller.game, self._controller.game.prompt
        if navigator.referee_name:
            record_ruling(self._controller, navigator.referee_name, "makes a correction")
            self._finish_action(True)
            return
        causes = _list_possible_causes(game)
        if prompt and prompt.kind == MANUAL_TEXT and prompt.source_id and game.get_card(prompt.source_id) in causes:
            self._set_cause(game.get_card(prompt.source_id))
            return
        items = [
            Button(SEATS[cause.seat] + " " + cause.card.name, bind_arguments(self._set_cause, cause))
            for cause in causes
        ]
        items.append(Button("None: call the referee", bind_arguments(self._request_ruling, PRIVILEGE_TOOL)))
        menu = Menu(navigator, "Which card calls for it?", items, self._handle_tap)
        menu.prompt = "Tap or pick that card"
        navigator.open_page(menu)

    def _handle_tap(self, tap: Tap) -> None:
        tapped = recognise_card(self._controller, tap)
        if tapped and tapped.instance and tapped.instance in _list_possible_causes(self._controller.game):
            self._set_cause(tapped.instance)
        elif tapped:
            self._navigator.show_message("That is not a card on the table with text")

    def _set_cause(self, instance: CardInstance) -> None:
        self._action = self._action.with_cause(create_card_ref(self._controller.game, instance, self._action.seat))
        if self._is_decisive:
            self._request_ruling(PRIVILEGE_END_GAME)
        else:
            self._finish_action(False)

    def _request_ruling(self, privilege: str) -> None:
        self._controller.policy.authorize_privilege(privilege, bind_arguments(self._finish_action, True))

    def _finish_action(self, is_ruling: bool) -> None:
        session = self._controller.session
        initial_count = session.action_count
        self._navigator.close_pages(self._page_depth)
        self._take_action(self._action, is_ruling)
        for offset in range(session.action_count - initial_count):
            entry = session.get_past_action(offset)
            action = entry.parse_action()
            if is_manual_tool(action.verb):
                self._announce_action(describe_action(session.game, action, entry.changes))
                return

    def _announce_action(self, text: str) -> None:
        self._controller.feedback.rows.insert(0, (text, WARN))
        if len(self._navigator.pages) > 1:
            self._navigator.show_message(text, WARN)
        self._navigator.signal = ATTENTION
