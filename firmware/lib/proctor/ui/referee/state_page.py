"""Everything that the device knows about a game, for the referee."""

from ...engine.model.entities import DECK, FACE_DOWN, HAND, PUBLIC_ZONES, REWARDS, SEATS, VILLAGE, Player
from ...engine.model.state import State
from ...engine.model.teams import get_team
from ...io.screen import DIM, P1, PLAIN, WARN
from ...text.names import ZONE_LABELS
from ..framework.pages import TextPage
from ..game.table_page import get_table_page
from ..game.zone_pages import format_card_label
from .context import RefereeContext

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row


def _describe_pile(player: Player, zone: int) -> str:
    labels = [instance.card.name + " " + instance.card.id for instance in player.piles[zone]]
    if zone != FACE_DOWN and player.unscanned_counts[zone]:
        labels.append("%d not scanned" % player.unscanned_counts[zone])
    return ", ".join(labels) or "none"


def _describe_public_zones(state: State, player: Player) -> list[Row]:
    lines = []
    for zone in PUBLIC_ZONES:
        if zone == VILLAGE:
            lines.append("Village:" if player.village else "Village: none")
            heads = [instance for instance in player.village if get_team(state, instance)[0] is instance]
            for instance in [member for head in heads for member in get_team(state, head)]:
                battle = ", in battle %d" % instance.lane if instance.lane else ""
                lines.append(" " + format_card_label(state, instance) + battle)
        elif player.count_cards(zone):
            label = ZONE_LABELS[zone]
            lines.append("%s%s: %s" % (label[0].upper(), label[1:], _describe_pile(player, zone)))
    return [(line, PLAIN) for line in lines]


def open_state_page(context: RefereeContext) -> None:
    game, table = context.controller.game, get_table_page(context.navigator)
    assert table
    rows = [("Turn %d, %s's. Now: %s" % (game.turn, SEATS[game.active_seat], table.create_controls().prompt), WARN)]
    for player in game.players:
        counts = player.marker, player.count_cards(REWARDS), player.count_cards(DECK), player.count_cards(HAND)
        play_counts = player.deployment_count, player.mission_count, player.client_count
        rows += [
            (context.format_player(player.seat), P1 + player.seat),
            ("Marker %d, rewards %d, deck %d, hand %d" % counts, PLAIN),
            ("This turn: %d Ninja, %d Missions, %d Clients" % play_counts, DIM),
        ]
        rows += _describe_public_zones(game, player)
    context.navigator.open_page(TextPage(context.navigator, "State of the game", rows))


def open_hands_page(context: RefereeContext) -> None:
    rows: list[Row] = []
    for player in context.controller.game.players:
        rows.append((context.format_player(player.seat) + " holds", P1 + player.seat))
        rows.append((_describe_pile(player, HAND), PLAIN))
        if player.piles[FACE_DOWN]:
            rows.append(("Seen, and face down again: " + _describe_pile(player, FACE_DOWN), DIM))
    context.navigator.open_page(TextPage(context.navigator, "Hands", rows))
