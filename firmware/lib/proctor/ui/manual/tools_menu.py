"""The menu of manual tools. TOOL_SPECS defines its items and the operands that each asks for."""

from ...engine import opcodes as op
from ...engine.actions import Action
from ...engine.model.cards import NINJA
from ...engine.model.entities import SEATS, CardInstance
from ...engine.model.zones import create_card_ref
from ...engine.rules.manual_tools import (
    CARD_OPERAND,
    COIN_OPERAND,
    COIN_SIDES,
    DIFFERENCE_OPERAND,
    NINJA_OPERAND,
    PLAYER_OPERAND,
    SIDE_OPERAND,
    TOOL_SPECS,
    ToolSpec,
)
from ...io.events import Tap
from ..framework.pages import Menu
from ..game.controller import GameController
from ..game.recognition import recognise_card
from ..screen import Button, bind_arguments
from .amount_page import AmountPage
from .tool_actions import use_tool

DEFAULT_COIN_LABELS = ("The newest coins", "Its countdown")  # indexed by whether the card is a Permanent (N)


class _ToolForm:
    """The operands of `spec` that have been entered. It is immutable, so that Back returns to an earlier form."""

    def __init__(
        self,
        controller: GameController,
        spec: ToolSpec,
        seat: int,
        index: int = 0,
        instances: tuple[CardInstance, ...] = (),
        numbers: tuple[int, ...] = (),
        text: str = "",
    ) -> None:
        self._controller = controller
        self._navigator = controller.navigator
        self._spec = spec
        self._seat = seat
        self._index = index  # of the next operand
        self._instances = instances
        self._numbers = numbers
        self._text = text

    def request_operand(self) -> None:
        """Open the page for the next operand. If there is none, use the tool."""
        navigator, spec = self._navigator, self._spec
        if self._index == len(spec.operands):
            use_tool(self._controller, self._create_action())
            return
        operand = spec.operands[self._index]
        if operand.kind == PLAYER_OPERAND:
            items = [Button(name, bind_arguments(self._add_operand, seat=seat)) for seat, name in enumerate(SEATS)]
            navigator.open_page(Menu(navigator, spec.title, items))
        elif operand.kind == SIDE_OPERAND:
            navigator.open_page(
                Menu(navigator, spec.title, [self._create_text_item(side, side) for side in COIN_SIDES])
            )
        elif operand.kind in (NINJA_OPERAND, CARD_OPERAND):
            self._request_card(operand.kind == NINJA_OPERAND)
        elif operand.kind == COIN_OPERAND:
            self._request_coin_name(self._instances[-1])
        else:
            is_signed = operand.kind == DIFFERENCE_OPERAND
            page = AmountPage(navigator, operand.title, operand.initial_value, is_signed, self._add_number)
            navigator.open_page(page)

    def _add_operand(
        self,
        seat: int | None = None,
        instances: tuple[CardInstance, ...] = (),
        numbers: tuple[int, ...] = (),
        text: str = "",
    ) -> None:
        _ToolForm(
            self._controller,
            self._spec,
            self._seat if seat is None else seat,
            self._index + 1,
            self._instances + instances,
            self._numbers + numbers,
            self._text + text,
        ).request_operand()

    def _add_number(self, number: int) -> None:
        self._add_operand(numbers=(number,))

    def _create_text_item(self, label: str, text: str) -> Button:
        return Button(label, bind_arguments(self._add_operand, text=text))

    def _request_card(self, requires_ninja: bool) -> None:
        controller, navigator = self._controller, self._navigator
        in_play = controller.game.list_cards_in_play()
        options = [instance for instance in in_play if instance.card.kind == NINJA or not requires_ninja]

        def add_card(instance: CardInstance) -> None:
            self._add_operand(instances=(instance,))

        def handle_tap(tap: Tap) -> None:
            tapped = recognise_card(controller, tap)
            instance = tapped.instance if tapped else None
            if instance and instance in options:
                add_card(instance)
            elif tapped:
                navigator.show_message("That is not a %s in play" % ("Ninja" if requires_ninja else "card"))

        items = [
            Button(SEATS[option.seat] + " " + option.card.name, bind_arguments(add_card, option)) for option in options
        ]
        menu = Menu(navigator, self._spec.title, items, handle_tap)
        if options:
            menu.prompt = "Tap one of that team" if self._instances else "Tap the card"
        navigator.open_page(menu)

    def _request_coin_name(self, instance: CardInstance) -> None:
        """The name "" selects the engine's default. The menu is skipped if that is the only choice."""
        names = [
            modifier.value
            for modifier in self._controller.game.modifiers
            if modifier.subject_id == instance.entity_id and modifier.key == op.MOD_COIN
        ]
        if instance.card.kind == NINJA:
            names.append("Growth")
        if not names:
            self._add_operand()
            return
        items = [self._create_text_item(DEFAULT_COIN_LABELS[bool(instance.card.coins)], "")]
        items += [self._create_text_item(name, name) for name in sorted(set(names))]
        self._navigator.open_page(Menu(self._navigator, "Which coins?", items))

    def _create_action(self) -> Action:
        card_refs = [create_card_ref(self._controller.game, instance, self._seat) for instance in self._instances]
        is_signed = DIFFERENCE_OPERAND in [operand.kind for operand in self._spec.operands]
        return Action(
            self._spec.verb, self._seat, card_refs, numbers=self._numbers, is_signed=is_signed, text=self._text
        )


class ToolsMenu(Menu):
    def __init__(self, controller: GameController) -> None:
        self._controller = controller
        items = [Button("Move cards", self._open_destination_menu)]
        items += [Button(spec.title, bind_arguments(self._open_tool, spec)) for spec in TOOL_SPECS if spec.title]
        super().__init__(controller.navigator, "Table tools", items)

    def _open_tool(self, spec: ToolSpec) -> None:
        _ToolForm(self._controller, spec, self._controller.acting_seat).request_operand()

    def _open_destination_menu(self) -> None:
        from .move_page import DestinationMenu

        self.navigator.close_page()
        self.navigator.open_page(DestinationMenu(self._controller))
