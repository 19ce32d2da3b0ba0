"""The inputs for the manual tools."""

from proctor.engine.actions import UNSCANNED_ID, Action, CardRef
from proctor.engine.model.entities import (
    CHAKRA,
    DECK,
    DECK_TOP,
    DISCARD,
    HAND,
    PUBLIC_ZONES,
    SEATS,
    VILLAGE,
)
from proctor.engine.model.zones import find_known, get_pile_owner
from proctor.engine.rules import manual_tools
from proctor.engine.rules.manual_moves import MISSED, MOVE
from proctor.text.names import ZONE_LABELS, format_pile_name
from proctor.ui.manual.move_page import TOP_OF_DECK

from .device_driver import DeviceDriver, UnavailableInputError

_CATCH_UP_ZONES = (VILLAGE, CHAKRA, HAND, DISCARD)


def enter_tool(driver: DeviceDriver, seat: int, action: Action) -> None:
    if action.verb == MISSED:
        for card_ref in action.cards:
            _catch_up(driver, seat, action, card_ref)
    elif action.verb == MOVE:
        _move_cards(driver, seat, action)
    else:
        _open_tools(driver)
        _enter_operands(driver, seat, action)


def _open_tools(driver: DeviceDriver) -> None:
    if driver.has_button("Tools"):
        driver.press_label("Tools")
    else:
        driver.select_from_menu("Table tools")


def _enter_operands(driver: DeviceDriver, seat: int, action: Action) -> None:
    spec = manual_tools.get_tool_spec(action.verb)
    card_refs, numbers = iter(action.cards), iter(action.numbers)
    driver.select_items(spec.title)
    for operand in spec.operands:
        match operand.kind:
            case manual_tools.PLAYER_OPERAND:
                driver.select_items(SEATS[seat])
            case manual_tools.SIDE_OPERAND:
                driver.select_items(action.text)
            case manual_tools.NINJA_OPERAND | manual_tools.CARD_OPERAND:
                driver.used_tags = []
                driver.tap_card(seat, next(card_refs), VILLAGE)
            case manual_tools.COUNT_OPERAND | manual_tools.DIFFERENCE_OPERAND:
                driver.enter_number(next(numbers, operand.initial_value))
            case manual_tools.COIN_OPERAND if action.text or driver.title == "Which coins?":
                driver.select_items(action.text or driver.list_items()[0])


def _infer_origin(driver: DeviceDriver, seat: int, action: Action, card_ref: CardRef) -> int:
    if action.origin is not None:
        return action.origin
    zones = [zone for zone in PUBLIC_ZONES if zone != action.destination]
    return next((zone for zone in zones if find_known(driver.game, seat, card_ref, zone)), HAND)


def _move_cards(driver: DeviceDriver, seat: int, action: Action) -> None:
    assert action.destination is not None
    _open_tools(driver)
    is_on_top = action.destination == DECK_TOP
    driver.select_items("Move cards", TOP_OF_DECK if is_on_top else ZONE_LABELS[action.destination])
    for card_ref in action.cards:
        driver.used_tags = []
        origin = _infer_origin(driver, seat, action, card_ref)
        pile_name = format_pile_name(card_ref.get_seat(seat), origin)
        if card_ref.card_id == UNSCANNED_ID:
            if driver.has_button("Pick more"):
                driver.press_label("Pick more")
            driver.select_items(f"1 unseen from {pile_name}")
        else:
            driver.tap_card(seat, card_ref, origin)
            if driver.title == "Where is it from?":
                driver.select_items(pile_name)
    driver.close_pages()


def _catch_up(driver: DeviceDriver, seat: int, action: Action, card_ref: CardRef) -> None:
    """Use Catch up if it infers the action's origin, and otherwise a draw or a move that has the same effect."""
    destination, origin = action.destination, _infer_origin(driver, seat, action, card_ref)
    player = driver.game.players[get_pile_owner(card_ref.get_seat(seat), origin)]
    if destination in _CATCH_UP_ZONES and card_ref.card_id != UNSCANNED_ID:
        unscanned_zones = () if destination == HAND and player.draws_due else (destination, HAND)
        inferred_origin = next((zone for zone in unscanned_zones if player.unscanned_counts[zone]), DECK)
        if origin == inferred_origin or find_known(driver.game, seat, card_ref, origin):
            driver.used_tags = []
            driver.select_from_menu("Catch up", format_pile_name(player.seat, destination))
            driver.tap_card(seat, card_ref, origin)
            driver.close_pages()
            return
    is_draw = origin == DECK and player.draws_due
    if is_draw and destination == HAND:
        driver.tap_drawn_card(player.seat, card_ref)
    elif is_draw or (destination == VILLAGE and origin in (DECK, HAND)):
        raise UnavailableInputError("Catch up cannot name this card and origin, and a move would not count as the tap")
    else:
        _move_cards(driver, seat, Action(MOVE, seat, [card_ref], origin=origin, destination=destination))
