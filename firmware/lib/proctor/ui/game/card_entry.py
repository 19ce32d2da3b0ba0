"""Entering a card by its number, in place of the tap of a sticker that has failed."""

from ...engine.model.cards import NINJA, Card
from ...engine.model.entities import PUBLIC_ZONES, VILLAGE, CardInstance
from ...engine.model.zones import require_card
from ...storage.drafts import ChargeDraft, PartsDraft
from ...text.names import format_pile_name
from ..framework.number_page import NumberPage
from ..framework.pages import Menu
from ..screen import Button, bind_arguments
from .exposure import authorize_hand_query
from .policy import PRIVILEGE_NUMBER, TappedCard
from .table_page import TablePage


def open_card_entry(table: TablePage) -> None:
    navigator = table.navigator

    def open_number_page() -> None:
        navigator.open_page(NumberPage(navigator, lambda card_id: _locate_card(table, card_id)))

    table.controller.policy.authorize_privilege(PRIVILEGE_NUMBER, open_number_page)


def _locate_card(table: TablePage, card_id: str) -> None:
    """Ask which copy is meant, if any is public."""
    game = table.controller.game
    card = require_card(game, card_id)
    items = [
        Button(format_pile_name(instance.seat, instance.zone), bind_arguments(_use_card, table, card, instance))
        for instance in game.instances
        if instance.card.id == card_id and instance.zone in PUBLIC_ZONES
    ]
    if items:
        items.append(Button("A hand or deck", bind_arguments(_use_card, table, card, None)))
        table.navigator.open_page(Menu(table.navigator, "Where is the card?", items))
    else:
        _use_card(table, card, None)


def _use_card(table: TablePage, card: Card, instance: CardInstance | None) -> None:
    controller = table.controller

    def simulate_tap() -> None:
        table.navigator.close_pages()
        table.load_interpreter().use_card(TappedCard(controller.game, card, instance))

    takes_payment = isinstance(controller.session.draft, (ChargeDraft, PartsDraft))
    reveals_nothing = instance and instance.zone == VILLAGE and card.kind == NINJA and not takes_payment
    if reveals_nothing or controller.session.event:  # in an event, a badge has opened the NumberPage
        simulate_tap()
    else:
        authorize_hand_query(controller, PRIVILEGE_NUMBER, simulate_tap)
