"""The positions of the physical cards after one action."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from proctor.engine.model.cards import Card
from proctor.engine.model.entities import DECK_TOP, SEATS, ZONE_NAMES
from proctor.engine.model.prompts import Prompt
from proctor.io.events import compute_tag_id

from ..models.tags import Tag

SIDE_DECK = DECK_TOP + 1  # not a zone of the engine
PILE_NAMES = dict(enumerate(ZONE_NAMES)) | {SIDE_DECK: "side"}


class PileId(NamedTuple):
    seat: int
    zone: int

    @property
    def key(self) -> str:
        """The identifier in URLs and element ids, such as "P1-deck"."""
        return f"{SEATS[self.seat]}-{PILE_NAMES[self.zone]}"

    @property
    def title(self) -> str:
        return f"{SEATS[self.seat]}'s {'side deck' if self.zone == SIDE_DECK else ZONE_NAMES[self.zone]}"


@dataclass(eq=False)
class PhysicalCard:
    """A printed card and its sticker."""

    card: Card
    tag: Tag
    owner: int
    replaced_tag_ids: tuple[int, ...] = ()  # a game in progress may still identify the card by one of these

    @property
    def key(self) -> str:
        """The identifier in URLs and element ids, which does not reveal the card."""
        return self.tag.uid.hex()

    @property
    def tag_id(self) -> int:
        return compute_tag_id(self.tag.uid)

    @property
    def tag_ids(self) -> tuple[int, ...]:
        return self.tag_id, *self.replaced_tag_ids

    def replace_tag(self, tag: Tag) -> None:
        self.replaced_tag_ids, self.tag = self.tag_ids, tag


@dataclass
class Layout:
    """The top of a pile is its last card."""

    piles: defaultdict[tuple[int, int], list[PhysicalCard]] = field(default_factory=lambda: defaultdict(list))
    entity_ids: dict[PhysicalCard, int] = field(default_factory=dict)  # of the cards that the device can identify
    prompt: Prompt | None = None
    revealed_cards: tuple[PhysicalCard, ...] = ()  # the top cards of a deck that `prompt` lets a player look at

    def __iter__(self) -> Iterator[PhysicalCard]:
        return (physical for pile in self.piles.values() for physical in pile)

    def copy(self) -> Layout:
        piles = defaultdict(list, {pile_id: list(pile) for pile_id, pile in self.piles.items()})
        return replace(self, piles=piles, entity_ids=dict(self.entity_ids))

    def find_pile(self, physical: PhysicalCard) -> PileId:
        return next(PileId(*pile_id) for pile_id, pile in self.piles.items() if physical in pile)

    def find_entity(self, entity_id: int) -> PhysicalCard | None:
        return next((physical for physical, other_id in self.entity_ids.items() if other_id == entity_id), None)

    def list_unscanned(self, pile_id: PileId) -> list[PhysicalCard]:
        return [physical for physical in self.piles[pile_id] if physical not in self.entity_ids]

    def list_choosable(self, pile_id: PileId) -> list[PhysicalCard]:
        """Return the unscanned cards of `pile_id` that `prompt` lets a player choose."""
        unscanned = self.list_unscanned(pile_id)
        return [physical for physical in unscanned if physical in self.revealed_cards] or unscanned

    def move_card(self, physical: PhysicalCard, destination: PileId, to_bottom: bool = False) -> None:
        self.piles[self.find_pile(physical)].remove(physical)
        pile = self.piles[destination]
        pile.insert(0 if to_bottom else len(pile), physical)

    def swap_cards(self, first: PhysicalCard, second: PhysicalCard) -> None:
        """Exchange the positions and the entity ids of `first` and `second`."""
        swaps = {first: second, second: first}
        for pile in self.piles.values():
            pile[:] = [swaps.get(physical, physical) for physical in pile]
        self.entity_ids = {swaps.get(physical, physical): entity_id for physical, entity_id in self.entity_ids.items()}
