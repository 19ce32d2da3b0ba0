"""The physical cards, in shuffled order, moved as the device's game requires."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from random import Random

from proctor.engine import actions
from proctor.engine.model.entities import DECK, REINFORCEMENTS
from proctor.engine.model.state import State
from proctor.storage.event_file import EventFile
from proctor.storage.game_record import Entry

from ...cards import Library
from ...decks import DeckList
from ..device import Device
from ..models.tags import Ntag213
from .game_mirror import GameMirror
from .layout import SIDE_DECK, Layout, PhysicalCard
from .movement import CardMover, ImpossibleMoveError

type Swaps = Sequence[Mapping[str, int]]  # by seat, the copies of each card id that side-decking adds to the main deck
NO_SWAPS: Swaps = ({}, {})


class Piles:
    def __init__(self, device: Device, library: Library, random: Random) -> None:
        self._device = device
        self._library = library
        self._random = random
        # By (seat, card id, ordinal). Later games reuse the stickers, because an event registers them.
        self._collection: dict[tuple[int, str, int], PhysicalCard] = {}
        self._layouts: dict[Entry | None, Layout] = {}  # by the newest action, or None for the deal
        self.layout = Layout()
        self.spare_tags: list[Ntag213] = []  # initially blank; the device may write them
        self.mismatch_reason = ""  # why the cards cannot follow the device's game, until that action is undone

    def __getitem__(self, pile_id: tuple[int, int]) -> list[PhysicalCard]:
        return self.layout.piles[pile_id]

    def __iter__(self) -> Iterator[PhysicalCard]:
        return iter(self.layout)

    def deal_decks(self, decks: list[DeckList], swaps: Swaps = NO_SWAPS) -> None:
        """Return every card to its deck, and shuffle."""
        self.layout = Layout()
        self._layouts = {None: self.layout}
        for seat, deck in enumerate(decks):
            main, side = Counter(deck.main), Counter(deck.side)
            main.update(swaps[seat])
            side.subtract(swaps[seat])
            dealt_counts: Counter[str] = Counter()
            for zone, counts in ((DECK, main), (SIDE_DECK, side), (REINFORCEMENTS, Counter(deck.reinforcements))):
                for card_id in counts.elements():
                    dealt_counts[card_id] += 1
                    self[seat, zone].append(self._get_or_create_card(seat, card_id, dealt_counts[card_id]))
            self.shuffle_deck(seat)

    def _get_or_create_card(self, seat: int, card_id: str, ordinal: int) -> PhysicalCard:
        key = seat, card_id, ordinal
        if key not in self._collection:
            self._collection[key] = PhysicalCard(self._library[card_id], self._device.sticker(card_id), seat)
        return self._collection[key]

    def shuffle_deck(self, seat: int) -> None:
        self._random.shuffle(self[seat, DECK])

    def restack_card(self, physical: PhysicalCard, on_top: bool) -> None:
        """Move `physical` to the top or bottom of its deck, if it is in the deck."""
        deck = self[physical.owner, DECK]
        if physical in deck:
            deck.remove(physical)
            deck.insert(len(deck) if on_top else 0, physical)

    def apply_replacements(self, event: EventFile) -> None:
        """Put each sticker that a referee has registered as a replacement on the card whose sticker was revoked."""
        used_tags = [physical.tag for physical in self]
        unused_tags = {tag.uid.hex(): tag for tag in self.spare_tags if tag not in used_tags}
        new_tag = None
        for addition in event.iterate_additions():
            for uid in addition.stickers:
                new_tag = unused_tags.get(uid)
            for physical in self:
                if new_tag and physical.key in addition.revoked_uids:
                    physical.replace_tag(new_tag)
                    new_tag = None

    def synchronize_layout(self, mirror: GameMirror) -> None:
        """Apply the actions after the newest one that has a stored layout, so that an undo restores that layout."""
        history, game = [None, *mirror.history], mirror.session.game
        known_index = max(index for index, entry in enumerate(history) if entry in self._layouts)
        layout = self._layouts[history[known_index]].copy()
        try:
            for entry in mirror.history[known_index:]:
                mover = CardMover(layout, game, self.spare_tags, entry)
                mover.apply_changes(is_restored=known_index == 0)
                if mover.action.verb == actions.MULLIGAN and mover.action.seat is not None:
                    self._random.shuffle(layout.piles[mover.action.seat, DECK])
        except ImpossibleMoveError as error:
            self.mismatch_reason = str(error)
            return
        _match_tag_ids(layout, game)
        self.mismatch_reason = ""
        self.layout = self._layouts[history[-1]] = layout


def _match_tag_ids(layout: Layout, state: State) -> None:
    """The engine exchanges the tag ids of identical cards, so that the tapped one is the one that moved."""
    cards_by_tag_id = {tag_id: physical for physical in layout for tag_id in physical.tag_ids}
    for instance in state.instances:
        actual, expected = layout.find_entity(instance.entity_id), cards_by_tag_id.get(instance.tag_id)
        if actual and expected and expected is not actual and expected.card.id == actual.card.id:
            layout.swap_cards(actual, expected)
