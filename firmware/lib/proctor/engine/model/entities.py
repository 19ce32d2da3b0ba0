"""Players, the cards in a game, and the zones that hold them."""

from micropython import const

from .cards import Card

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

SEATS = ("P1", "P2")

DECK = const(0)
HAND = const(1)
CHAKRA = const(2)
DISCARD = const(3)
VILLAGE = const(4)
REWARDS = const(5)
REMOVED = const(6)
CHAIN = const(7)
REINFORCEMENTS = const(8)
FACE_DOWN = const(9)  # holds the known cards that are now somewhere in a deck or among the rewards
DECK_TOP = const(10)  # only the destination of a manual move
ZONE_NAMES = ("deck", "hand", "chakra", "discard", "village", "rewards", "removed", "chain", "reinforcements")
PUBLIC_ZONES = (VILLAGE, CHAIN, CHAKRA, DISCARD, REMOVED)


class Entity:
    """What changes and modifiers refer to by id: 0 is the game, 1 and 2 the players, and the rest are cards."""

    entity_id = 0
    seat = 0
    zone = VILLAGE  # as the subject of text, a player is always in play


class CardInstance(Entity):
    """One physical card that has been scanned in this game. `seat` is its controller.

    A negative `entity_id` marks a placeholder for any unscanned card of one pile.
    """

    zone = FACE_DOWN
    tag_id = 0  # distinguishes identical cards on the device; the rules never read it
    injured = 0  # 1 if it is injured
    team_id = 0  # shared with its team-mates; 0 is a team of one
    team_position = 0  # the lowest in a team is the Head
    lane = 0  # the battle of this turn that it is in, from 1
    arrival_turn = 0
    countdown_coins = 0  # of a Permanent (N); other coins are modifiers
    last_known: Sequence[int] = ()  # see effects/stats.py

    def __init__(self, entity_id: int, card: Card, owner: int) -> None:
        self.entity_id = entity_id
        self.card = card
        self.owner = owner
        self.seat = owner


class Player(Entity):
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.entity_id = seat + 1
        self.name = SEATS[seat]
        self.piles: list[list[CardInstance]] = [[] for _ in range(FACE_DOWN + 1)]
        self.unscanned_counts = [0] * FACE_DOWN  # by zone
        self.village = self.piles[VILLAGE]
        self.deck_top: list[tuple[int, list[str]]] = []  # see deck_top.py
        self.marker = 0
        self.draws_due = 0  # these must be made before play continues
        self.mulligan_count = 0
        # The rest are reset each turn.
        self.deployment_count = 0
        self.mission_count = 0
        self.client_count = 0
        self.rewards_won = 0
        self.teams_sent = 0

    def count_cards(self, zone: int) -> int:
        return len(self.piles[zone]) + self.unscanned_counts[zone]


def get_ids(entities: Sequence[Entity]) -> list[int]:
    return [entity.entity_id for entity in entities]
