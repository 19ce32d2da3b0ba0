"""The menus that list the cards of the public zones."""

from micropython import const

from ...engine.effects.characteristics import get_power
from ...engine.model.cards import NINJA
from ...engine.model.coins import count_all_coins
from ...engine.model.entities import PUBLIC_ZONES, VILLAGE, CardInstance
from ...engine.model.state import State
from ...engine.model.teams import get_team
from ...io.events import Tap
from ...text.names import ZONE_LABELS, format_pile_name, shorten_name
from ..framework.pages import Menu
from ..screen import NO_BUTTON, Button, bind_arguments
from .controller import GameController
from .recognition import recognise_card

_NAME_COLUMNS = const(37)  # leaves room for the power


def format_card_label(state: State, instance: CardInstance) -> str:
    """Return the name with a Ninja's power or another card's coin count. A Back has a leading "+"."""
    name = shorten_name(instance.card, _NAME_COLUMNS)
    if instance.zone != VILLAGE or instance.card.kind != NINJA:
        coin_count = count_all_coins(state, instance)
        return name + (" (%d)" % coin_count if coin_count else "")
    prefix = "" if get_team(state, instance)[0] is instance else "+"
    return prefix + name + " %d/%d" % get_power(state, instance) + " injured" * instance.injured


class ZonesMenu(Menu):
    def __init__(self, controller: GameController) -> None:
        self._controller = controller
        items = [
            Button(
                "%s %s: %d" % (player.name, ZONE_LABELS[zone], player.count_cards(zone)),
                bind_arguments(self._open_pile, player.seat, zone),
            )
            for zone in PUBLIC_ZONES
            for player in controller.game.players
            if player.count_cards(zone) or zone == VILLAGE
        ]
        super().__init__(controller.navigator, "The table", items, self._show_tapped_card)

    def _open_pile(self, seat: int, zone: int) -> None:
        game, navigator = self._controller.game, self.navigator
        instances = game.players[seat].piles[zone]
        if zone == VILLAGE:
            teams = [get_team(game, instance) for instance in instances]
            instances = [member for head, team in zip(instances, teams) if team[0] is head for member in team]
        items = [
            Button(format_card_label(game, instance), bind_arguments(navigator.open_card_page, instance))
            for instance in instances
        ]
        items += [Button("A card that was not scanned", NO_BUTTON.handler)] * game.players[seat].unscanned_counts[zone]
        navigator.open_page(Menu(navigator, format_pile_name(seat, zone), items, self._show_tapped_card))

    def _show_tapped_card(self, tap: Tap) -> None:
        tapped = recognise_card(self._controller, tap)
        instance = tapped.instance if tapped else None
        if instance and instance.zone in PUBLIC_ZONES:
            self.navigator.open_card_page(instance)
        elif tapped:
            self.navigator.show_message("During a game, only public cards are named")
