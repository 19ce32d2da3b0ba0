"""The view models from which the templates render the table for one browser tab."""

from dataclasses import dataclass
from functools import cached_property

from proctor.engine.effects.characteristics import get_power, get_team_power
from proctor.engine.model.cards import NINJA, Card
from proctor.engine.model.entities import DECK, HAND, REINFORCEMENTS, REWARDS, SEATS, VILLAGE, CardInstance
from proctor.engine.model.prompts import INSTRUCTION
from proctor.engine.model.teams import get_team

from ...cards.report import format_keywords
from .layout import PILE_NAMES, SIDE_DECK, PhysicalCard, PileId
from .table_session import TableSession

ALL_CARDS = "all"


@dataclass(frozen=True)
class TabState:
    """The display options of one browser tab."""

    hidden_seats: frozenset[int] = frozenset()  # whose hands are face down
    open_pile: PileId | None = None  # shown in the pile viewer
    face_up_keys: frozenset[str] = frozenset()  # of the cards of `open_pile`; ALL_CARDS matches every card


@dataclass(eq=False)
class CardView:
    key: str
    card: Card
    instance: CardInstance | None = None
    is_playable: bool = False
    is_selected: bool = False
    power: tuple[int, int] | None = None  # of a Ninja in play, with its modifiers

    @property
    def is_injured(self) -> bool:
        return bool(self.instance and self.instance.injured)

    @property
    def coin_count(self) -> int:
        return self.instance.countdown_coins if self.instance else 0


@dataclass
class TeamView:
    cards: list[CardView]
    is_battling: bool
    label: str = ""  # empty for a single card that is not in a battle
    power: int = 0


class PileView:
    def __init__(self, table: TableSession, pile_id: PileId) -> None:
        self._table = table
        self.id = pile_id
        self.key = pile_id.key
        self.name = PILE_NAMES[pile_id.zone]
        self.card_count = len(table.piles[pile_id])

    @cached_property
    def cards(self) -> list[CardView]:
        """The top card is last."""
        return [self._create_card_view(physical) for physical in self._table.piles[self.id]]

    @property
    def has_playable_card(self) -> bool:
        return any(view.is_playable for view in self.cards)

    @property
    def is_prompted(self) -> bool:
        """Whether the open prompt asks for a card of this pile."""
        preview = self._table.preview
        return bool(preview and preview.prompt and preview.prompt.pile == self.id)

    @property
    def is_shuffle_due(self) -> bool:
        prompt = self._table.preview.prompt if self._table.preview else None
        is_instructed = prompt and prompt.kind == INSTRUCTION and "shuffle your deck" in prompt.text.lower()
        return bool(prompt and is_instructed and self.id == (prompt.seat, DECK))

    @property
    def can_tap_each(self) -> bool:
        return self.id.zone in (DECK, SIDE_DECK, REINFORCEMENTS) and self._table.status.is_reading_deck()

    def list_face_down_cards(self, face_up_keys: frozenset[str]) -> list[CardView]:
        """Return the cards that the pile viewer shows face down, top card first."""
        if self.id.zone not in (DECK, REWARDS, HAND) or ALL_CARDS in face_up_keys:
            return []
        return [view for view in reversed(self.cards) if view.key not in face_up_keys]

    def _create_card_view(self, physical: PhysicalCard) -> CardView:
        view, preview = CardView(physical.key, physical.card), self._table.preview
        if preview:
            view.instance = instance = preview.get_instance(physical)
            view.is_playable = not self._table.get_tap_error(physical) and preview.is_playable(physical)
            view.is_selected = preview.is_selected(physical)
            if instance and instance.zone == VILLAGE and instance.card.kind == NINJA:
                view.power = get_power(preview.game, instance)
        return view


class PlayerView:
    def __init__(self, table: TableSession, seat: int, tab: TabState) -> None:
        self._game = game = table.preview.game if table.preview else None
        self.seat = seat
        self.name = SEATS[seat]
        self.deck_title = table.decks[seat].title
        self.deck_violations = table.deck_violations[seat]
        self.marker = game.players[seat].marker if game else 0
        self.is_active = bool(game and game.winner is None and game.active_seat == seat)
        self.is_drawing = table.get_drawing_seat() == seat
        self.is_hand_hidden = seat in tab.hidden_seats
        self.piles = {name: PileView(table, PileId(seat, zone)) for zone, name in PILE_NAMES.items()}

    def list_teams(self) -> list[TeamView]:
        """Return the teams in battle by lane, then the other teams, then each other card in play as a team of one."""
        game = self._game
        if not game:
            return []
        teams = []
        ungrouped = {view.instance: view for view in self.piles[PILE_NAMES[VILLAGE]].cards if view.instance}
        for instance in sorted(ungrouped, key=lambda other: (other.card.kind != NINJA, not other.lane, other.lane)):
            if instance in ungrouped:
                members = get_team(game, instance)
                team = TeamView([ungrouped.pop(member) for member in members], is_battling=bool(instance.lane))
                if instance.lane or len(members) > 1:
                    role = "Attack" if self.seat == game.active_seat else "Block"
                    team.label = f"{role} {instance.lane}" if instance.lane else "Team"
                    team.power = get_team_power(game, members)
                teams.append(team)
        return teams


class TableView:
    def __init__(self, table: TableSession, tab: TabState) -> None:
        self._library = table.library
        self.tab = tab
        self.players = [PlayerView(table, seat, tab) for seat in range(len(SEATS))]
        self.open_pile = PileView(table, tab.open_pile) if tab.open_pile else None

    def list_traits(self, card: Card) -> list[str]:
        definition = self._library.definitions.get(card.id)
        keywords = format_keywords(definition) if definition else []
        return [*keywords, *card.traits, *card.attributes, *([f"Mental Power {card.mental}"] if card.mental else [])]

    def get_text(self, card: Card) -> tuple[str, str]:
        """Return the printed text and the script's description. Both are empty for a card flashed after start-up."""
        return self._library.get_text(card.id) if card.id in self._library.definitions else ("", "")
