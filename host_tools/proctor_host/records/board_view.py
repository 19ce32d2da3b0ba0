"""The position as the game page shows it. The field names are the keys that pages/game.js reads."""

from dataclasses import dataclass, field

from proctor.engine.actions import UNSCANNED_ID
from proctor.engine.effects.characteristics import get_power
from proctor.engine.game import Game
from proctor.engine.model.cards import NINJA
from proctor.engine.model.entities import CHAIN, CHAKRA, DECK, DISCARD, HAND, REMOVED, REWARDS, CardInstance, Player
from proctor.engine.model.teams import get_team


@dataclass
class CardInPlayView:
    id: str
    injured: bool
    coins: int
    lane: int  # the attack that it makes or blocks; 0 outside battle
    power: str  # "combat/support"; empty unless it is a Ninja


@dataclass
class PlayerView:
    """Each zone lists card ids, with "?" for a card that was not scanned."""

    marker: int
    deck: int
    rewards: int
    teams: list[list[CardInPlayView]]
    hand: list[str]
    chain: list[str]
    chakra: list[str]
    discard: list[str]
    removed: list[str]


@dataclass
class BoardView:
    active_seat: int = 0
    players: list[PlayerView] = field(default_factory=list)


def build_board_view(game: Game) -> BoardView:
    return BoardView(game.active_seat, [_build_player_view(game, player) for player in game.players])


def _build_player_view(game: Game, player: Player) -> PlayerView:
    def list_card_ids(zone: int) -> list[str]:
        return [instance.card.id for instance in player.piles[zone]] + [UNSCANNED_ID] * player.unscanned_counts[zone]

    teams = [team for instance in player.village if (team := get_team(game, instance))[0] is instance]
    return PlayerView(
        marker=player.marker,
        deck=player.count_cards(DECK),
        rewards=player.count_cards(REWARDS),
        teams=[[_build_card_view(game, member) for member in team] for team in teams],
        hand=list_card_ids(HAND),
        chain=list_card_ids(CHAIN),
        chakra=list_card_ids(CHAKRA),
        discard=list_card_ids(DISCARD),
        removed=list_card_ids(REMOVED),
    )


def _build_card_view(game: Game, instance: CardInstance) -> CardInPlayView:
    power_text = "{}/{}".format(*get_power(game, instance)) if instance.card.kind == NINJA else ""
    return CardInPlayView(instance.card.id, bool(instance.injured), instance.countdown_coins, instance.lane, power_text)
