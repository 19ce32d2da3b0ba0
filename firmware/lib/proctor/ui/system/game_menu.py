"""The menu during a game. Each page that it opens is imported on first use."""

from ...engine.actions import ATTACK, CONCEDE, SHOWDOWN, Action
from ...engine.model.entities import SEATS
from ...engine.model.state import OPENING_PHASE
from ...io.screen import SMALL_COLUMNS, SMALL_ROWS, wrap_rows
from ...storage.game_session import NOTE_ABANDONED
from ...text.names import format_card_name
from ..framework.pages import ConfirmationPage, Menu, TextPage
from ..framework.settings import create_sound_item
from ..game.controller import Refusal
from ..game.draft_actions import get_draft_action
from ..game.policy import PRIVILEGE_LEAVE
from ..game.table_controls import open_mulligan_menu
from ..game.table_page import TablePage
from ..screen import Button, bind_arguments

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..screen import Handler


class GameMenu(Menu):
    def __init__(self, table: TablePage) -> None:
        self.navigator = navigator = table.navigator
        self._table = table
        self._controller = controller = table.controller
        is_unfinished = controller.game.winner is None
        items = self._list_context_items()
        if is_unfinished:
            items += [
                self._create_table_item("Table tools", navigator.open_tools),
                self._create_table_item("Catch up", self._open_catch_up),
                Button("Card by number", self._open_card_entry),
            ]
        items += [
            Button("Look at the table", self._open_zones),
            Button("Log", self._open_log),
            Button("Referee", navigator.open_referee),
            Button("Stickers", self._open_stickers),
            create_sound_item(navigator),
        ]
        if is_unfinished:
            leave = bind_arguments(controller.policy.authorize_privilege, PRIVILEGE_LEAVE, self._confirm_leaving)
            items += [Button("Concede", self._open_concession_menu), Button("Leave this game", leave)]
        super().__init__(navigator, "Menu", items)

    def _list_context_items(self) -> list[Button]:
        """Return the items that depend on the last input and on the state of the game."""
        controller, navigator, body = self._controller, self.navigator, self._table.body
        game, refusal = controller.game, controller.refusal
        items = []
        if refusal and refusal.is_waivable:
            items.append(self._create_table_item("Waive this rule once", bind_arguments(self._waive_rule, refusal)))
        if len(wrap_rows(body, SMALL_COLUMNS)) >= SMALL_ROWS:  # a warning may add a row
            items.append(
                self._create_table_item(
                    "Read it all", lambda: navigator.open_page(TextPage(navigator, "In full", body))
                )
            )
        if game.rules.chains_effects:
            items += self._list_reply_items()
        for instance in controller.list_usable_cards():
            activate = bind_arguments(controller.activate_card, instance)
            items.append(self._create_table_item("Use " + format_card_name(game, instance), activate))
        draft_action = get_draft_action(game, controller.session.draft)
        if game.lane_count or draft_action:
            items.append(Button("Explain power", navigator.open_power_page))
        if draft_action:
            items.append(self._create_table_item("Send them out", controller.commit_draft))
        team_count = game.lane_count or (len(draft_action.teams) if draft_action and draft_action.verb == ATTACK else 0)
        if game.rules.orders_battles and team_count > 1 and controller.is_uninterrupted and not game.chain:
            items.append(Button("Order the battles", bind_arguments(self._open_order_menu, team_count, ())))
        if game.phase == OPENING_PHASE:
            items.append(Button("Mulligan", bind_arguments(open_mulligan_menu, controller)))
        return items

    def _list_reply_items(self) -> list[Button]:
        from ..game.effect_replies import list_ability_replies, take_reply

        controller = self._controller
        undo_count, replies = list_ability_replies(controller)
        return [
            self._create_table_item(
                "Reply: " + controller.game.cards[reply.cards[0].card_id].name,
                bind_arguments(take_reply, controller, undo_count, reply),
            )
            for reply in replies
        ]

    def _open_order_menu(self, team_count: int, order: tuple[int, ...]) -> None:
        """Ask for the battle that follows those in `order`. Once one is left, start the Showdown."""
        lanes = [lane for lane in range(1, team_count + 1) if lane not in order]
        if len(lanes) == 1:
            self.navigator.close_pages()
            self._controller.take_action_after_draft(Action(SHOWDOWN, numbers=order))
            return
        items = [
            Button("Team %d" % lane, bind_arguments(self._open_order_menu, team_count, order + (lane,)))
            for lane in lanes
        ]
        self.navigator.open_page(Menu(self.navigator, "Which battle is " + ("next?" if order else "first?"), items))

    def _create_table_item(self, label: str, handler: Handler) -> Button:
        """The item closes every page above the table before it calls `handler`."""

        def handle_item() -> None:
            self.navigator.close_pages()
            handler()

        return Button(label, handle_item)

    def _waive_rule(self, refusal: Refusal) -> None:
        from ..manual.tool_actions import waive_rule

        waive_rule(self._controller, refusal)

    def _open_catch_up(self) -> None:
        from ..manual.catch_up import CatchUpMenu

        self.navigator.open_page(CatchUpMenu(self._controller))

    def _open_card_entry(self) -> None:
        from ..game.card_entry import open_card_entry

        open_card_entry(self._table)

    def _open_zones(self) -> None:
        from ..game.zone_pages import ZonesMenu

        self.navigator.open_page(ZonesMenu(self._controller))

    def _open_log(self) -> None:
        from ..game.log_page import LogPage

        self.navigator.open_page(LogPage(self._controller))

    def _open_stickers(self) -> None:
        from ..stickers.menu import StickersPage

        self.navigator.open_page(StickersPage(self.navigator))

    def _open_concession_menu(self) -> None:
        items = [Button(name, bind_arguments(self._confirm_concession, seat)) for seat, name in enumerate(SEATS)]
        self.navigator.open_page(Menu(self.navigator, "Who concedes?", items))

    def _confirm_concession(self, seat: int) -> None:
        def concede_game() -> None:
            self.navigator.close_pages()
            self._controller.take_action(Action(CONCEDE, seat))

        text = SEATS[seat] + " gives up this game."
        self.navigator.open_page(ConfirmationPage(self.navigator, "Concede", text, concede_game))

    def _confirm_leaving(self) -> None:
        def leave_game() -> None:
            self._controller.session.save_note(NOTE_ABANDONED, True)
            self.navigator.open_home()

        text = "The game stays saved. Last game returns to it until another starts."
        self.navigator.open_page(ConfirmationPage(self.navigator, "Leave this game", text, leave_game))
