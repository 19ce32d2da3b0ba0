"""Warnings and game losses."""

from ...engine.actions import FORFEIT, Action
from ...engine.model.entities import SEATS
from ..framework.pages import ConfirmationPage, Menu
from ..screen import Button, bind_arguments
from .context import RefereeContext, get_current_match

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_WARNING_REASONS = ("a rules error", "seeing a hidden card", "a deck problem", "slow play", "conduct")


def open_warning_menu(context: RefereeContext) -> None:
    _open_seat_menu(context, "Who is warned?", _open_reason_menu)


def open_game_loss_menu(context: RefereeContext) -> None:
    _open_seat_menu(context, "Who loses this game?", _identify_winner)


def _open_seat_menu(context: RefereeContext, title: str, on_seat: Callable[[RefereeContext, int], None]) -> None:
    items = [Button(context.format_player(seat), bind_arguments(on_seat, context, seat)) for seat in (0, 1)]
    context.navigator.open_page(Menu(context.navigator, title, items))


def _open_reason_menu(context: RefereeContext, seat: int) -> None:
    items = [
        Button("For " + reason, bind_arguments(_give_warning, context, seat, reason)) for reason in _WARNING_REASONS
    ]
    context.navigator.open_page(Menu(context.navigator, "Warn " + SEATS[seat], items))


def _give_warning(context: RefereeContext, seat: int, reason: str) -> None:
    match = get_current_match(context.navigator)
    if match:
        match.add_warning(seat)
    context.finish_ruling("warns %s for %s" % (context.format_player(seat), reason))


def _identify_winner(context: RefereeContext, loser_seat: int) -> None:
    """The host pairs a result by its names, which are provisional until a card is tapped or a game is decided."""
    navigator = context.navigator
    match, event = get_current_match(navigator), navigator.store.event
    if not (match and event) or (any(match.player_names) and (context.controller.game.instances or sum(match.score))):
        _confirm_loss(context, loser_seat)
        return
    from .player_menu import PlayerMenu

    def set_winner(name: str) -> None:
        match.set_player_names(["" if seat == loser_seat else name for seat in (0, 1)])
        navigator.close_page()
        _confirm_loss(context, loser_seat)

    title, names = "Who wins, as %s?" % SEATS[1 - loser_seat], sorted(event.list_player_names())
    navigator.open_page(PlayerMenu(navigator, event, title, "Tap their card, or pick", names, set_winner))


def _confirm_loss(context: RefereeContext, seat: int) -> None:
    text = "%s loses this game to %s." % (context.format_player(seat), context.format_player(1 - seat))
    give_loss = bind_arguments(_give_loss, context, seat)
    context.navigator.open_page(ConfirmationPage(context.navigator, "Game loss", text, give_loss))


def _give_loss(context: RefereeContext, seat: int) -> None:
    context.record_ruling("gives %s a game loss" % context.format_player(seat))
    context.controller.take_action(Action(FORFEIT, seat))
    match = get_current_match(context.navigator)
    if match and match.stop_reason:  # last, so that a power cut cannot restart play without the loss
        match.resume_play()
    context.navigator.close_pages()
