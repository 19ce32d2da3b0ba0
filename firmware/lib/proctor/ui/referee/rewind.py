"""Undoes any number of actions, after listing what to move on the table."""

from ...engine.errors import format_count
from ...engine.model.abilities import COIN
from ...engine.model.cards import Card
from ...engine.model.entities import DECK, FACE_DOWN, HAND, PUBLIC_ZONES, REINFORCEMENTS, REWARDS, SEATS, VILLAGE
from ...engine.model.state import State
from ...engine.model.zones import is_reinforcement
from ...io.screen import DIM, P1, PLAIN, WARN
from ...text.names import format_pile_name
from ..framework.pages import ConfirmationPage, TextPage
from ..screen import Button, Y
from .context import MENU_DEPTH, RefereeContext, get_current_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row


class _Placement:
    """The physical state of one card. `coin_counts` is (countdown coins, other coins)."""

    def __init__(
        self, card: Card, owner: int, seat: int, zone: int, injured: int = 0, coin_counts: tuple[int, int] = (0, 0)
    ) -> None:
        self.card = card
        self.owner = owner
        self.seat = seat
        self.zone = zone
        self.injured = injured
        self.coin_counts = coin_counts

    def format_location(self) -> str:
        return "face down" if self.zone == FACE_DOWN else format_pile_name(self.seat, self.zone)

    def get_initial_placement(self) -> "_Placement":
        return _Placement(self.card, self.owner, self.owner, REINFORCEMENTS if is_reinforcement(self.card) else DECK)


def _list_placements(state: State) -> list[_Placement]:
    coin_subject_ids = [modifier.subject_id for modifier in state.modifiers if modifier.duration == COIN]
    placements = []
    for instance in state.instances:
        coin_counts = instance.countdown_coins, coin_subject_ids.count(instance.entity_id)
        placements.append(
            _Placement(instance.card, instance.owner, instance.seat, instance.zone, instance.injured, coin_counts)
        )
    return placements


def _describe_card_moves(earlier_state: State, current_placements: list[_Placement], shows_hands: bool) -> list[Row]:
    earlier_placements = _list_placements(earlier_state)
    lines, hidden_moves = [], []
    for index in range(len(current_placements) - 1, -1, -1):
        source, was_scanned = current_placements[index], index < len(earlier_placements)
        target, name = earlier_placements[index] if was_scanned else source.get_initial_placement(), source.card.name
        has_moved = (source.seat, source.zone) != (target.seat, target.zone)
        if has_moved and (source.zone, target.zone) != (FACE_DOWN, DECK):
            move = "from %s to %s" % (source.format_location(), target.format_location())
            if not was_scanned and target.zone == DECK and earlier_state.players[source.owner].unscanned_counts[HAND]:
                move += ", or hand if it was there"
            if shows_hands or source.zone in PUBLIC_ZONES or target.zone in PUBLIC_ZONES:
                lines.append("%s %s" % (name, move))
            else:
                hidden_moves.append(move)
        if target.zone == VILLAGE and source.injured != target.injured:
            lines.append("Turn %s %s" % (name, "sideways" if target.injured else "upright"))
        if target.zone == VILLAGE and source.coin_counts != target.coin_counts:
            lines.append("Put the coins on %s as they were" % name)
    lines += ["%s %s" % (format_count(hidden_moves.count(move)), move) for move in sorted(set(hidden_moves))]
    hint = [("Show hands, then come back, to see which.", DIM)] if hidden_moves else []
    return [(line, PLAIN) for line in lines] + hint


def _describe_counts(earlier_state: State, current_reward_counts: list[int]) -> list[Row]:
    reward_rows, count_rows = [], []
    for player in earlier_state.players:
        reward_count = player.count_cards(REWARDS)
        returned_count = current_reward_counts[player.seat] - reward_count
        if returned_count > 0:
            values = player.name, format_count(returned_count, "reward"), SEATS[1 - player.seat]
            reward_rows.append(("%s: %s back to %s's deck" % values, PLAIN))
        counts = player.name, player.marker, reward_count, player.count_cards(DECK), player.count_cards(HAND)
        count_rows.append(("%s then has marker %d, rewards %d, deck %d, hand %d" % counts, P1 + player.seat))
    return reward_rows + count_rows


def _describe_rewind(context: RefereeContext, action_count: int) -> list[Row]:
    """Revert the actions, compare, and reapply them. They are loaded one at a time, since all may not fit the heap."""
    session, game, peripherals = context.controller.session, context.controller.game, context.navigator.peripherals
    placements, reward_counts = _list_placements(game), [player.count_cards(REWARDS) for player in game.players]
    reverted_count = 0
    try:
        while reverted_count < action_count:
            peripherals.feed_watchdog()
            game.revert_changes(session.get_past_action(reverted_count).changes)
            reverted_count += 1
        heading = [("Back to turn %d, %s's." % (game.turn, SEATS[game.active_seat]), WARN)]
        moves = _describe_card_moves(game, placements, context.shows_hands)
        return heading + moves + _describe_counts(game, reward_counts)
    finally:
        for offset in range(reverted_count - 1, -1, -1):
            peripherals.feed_watchdog()
            game.apply_changes(session.get_past_action(offset).changes)
        session.revision += 1  # reapplying has recreated card instances, which caches may hold


class RewindPage(TextPage):
    def __init__(self, context: RefereeContext, action_count: int) -> None:
        super().__init__(context.navigator, "Move back", _describe_rewind(context, action_count))
        self.action_count = action_count
        self._context = context

    def get_buttons(self) -> list[Button]:
        buttons = super().get_buttons()
        buttons[Y] = Button("Rewind", self._confirm_rewind)
        return buttons

    def _confirm_rewind(self) -> None:
        text = "Take back %s." % format_count(self.action_count, "action")
        self.navigator.open_page(ConfirmationPage(self.navigator, "Rewind", text, self._rewind_game))

    def _rewind_game(self) -> None:
        navigator, controller, match = self.navigator, self._context.controller, get_current_match(self.navigator)
        self._context.record_ruling("rewinds " + format_count(self.action_count, "action"))
        controller.session.rewind_actions(self.action_count)
        if match:
            match.protect_actions()
        controller.save_draft(None)  # also discards the feedback of the undone actions
        navigator.close_pages(MENU_DEPTH)
        navigator.open_page(TextPage(navigator, "Rewound. Move back", self.paragraphs))
