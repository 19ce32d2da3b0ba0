"""Applies the changes of a saved action to the physical cards, one move at a time."""

import re
from collections.abc import Sequence

from proctor.engine import actions
from proctor.engine.model.change_views import CardMove, list_field_changes, list_pile_changes
from proctor.engine.model.entities import DECK, FACE_DOWN, CardInstance
from proctor.engine.model.prompts import Prompt
from proctor.engine.model.state import State
from proctor.engine.model.zones import is_reinforcement
from proctor.engine.rules.manual_moves import MISSED, MOVE
from proctor.io.events import compute_tag_id
from proctor.storage.game_record import Entry

from ..models.tags import Tag
from .layout import Layout, PhysicalCard, PileId

_TOP_CARDS_PATTERN = re.compile(r"the top (?P<count>\d+) of (?P<owner>your|the other) deck")
_WHOLE_DECK_PATTERN = re.compile(r"(shuffle|look at) your deck", re.IGNORECASE)


class ImpossibleMoveError(Exception):
    """The device recorded a card as taken from a pile position at which it does not lie."""


def _get_destination(move: CardMove) -> PileId:
    return PileId(move.seat, move.zone)


class CardMover:
    """Moves the cards of `layout` for the action `entry`. `state` is the game at or after that action."""

    def __init__(self, layout: Layout, state: State, spare_tags: Sequence[Tag], entry: Entry) -> None:
        self.action = entry.parse_action()
        self._layout = layout
        self._state = state
        self._spare_tags = spare_tags
        self._changes = entry.changes
        self._moves = list_pile_changes(entry.changes)
        self._identified_cards: list[PhysicalCard] = []  # by this action
        self._answered_prompt = layout.prompt

    def apply_changes(self, is_restored: bool) -> None:
        """Raise ImpossibleMoveError, with the layout partly changed, if the cards cannot move that way.

        `is_restored` means that the action was played before this deal, so unscanned cards may be reordered to fit it.

        The engine records a move of unscanned cards as a decrement and an adjacent increment. Identifying a card is a
        decrement and a later move from FACE_DOWN. Concealing one is an increment and a move to FACE_DOWN.
        """
        layout = self._layout
        decremented_pile: PileId | None = None
        for index, move in enumerate(self._moves):
            destination = _get_destination(move)
            if move.entity_id:
                instance = self._state.get_card(move.entity_id)
                if move.origin_zone == FACE_DOWN:
                    # The engine keeps no count of a reinforcement deck.
                    origin = destination if is_reinforcement(instance.card) else decremented_pile or destination
                    self._identified_cards.append(self._identify_card(instance, origin, is_restored))
                    layout.entity_ids[self._identified_cards[-1]] = move.entity_id
                physical = layout.find_entity(move.entity_id)
                assert physical
                if move.zone == FACE_DOWN:
                    del layout.entity_ids[physical]
                    destination = _get_destination(self._moves[index - 1])
                self._move_card(physical, destination)
            elif move.count < 0 and self._is_unscanned_move(index):
                for physical in layout.list_unscanned(destination)[::-1][: -move.count]:
                    self._move_card(physical, _get_destination(self._moves[index + 1]))
            elif move.count < 0:
                decremented_pile = destination
        self._update_prompt()

    def _is_unscanned_move(self, decrement_index: int) -> bool:
        match self._moves[decrement_index + 1 : decrement_index + 3]:
            case [CardMove(entity_id=0, count=count), *following] if count > 0:
                return all(move.zone != FACE_DOWN for move in following)
        return False

    def _move_card(self, physical: PhysicalCard, destination: PileId) -> None:
        self._layout.move_card(physical, destination, destination.zone == DECK and self._is_return_to_bottom(physical))

    def _is_return_to_bottom(self, physical: PhysicalCard) -> bool:
        """The engine records the cards that a script puts on top of a deck, so any other goes to the bottom."""
        if self.action.verb in (MOVE, MISSED):
            return False
        if physical in self._identified_cards and physical in self._layout.piles[physical.owner, DECK]:
            return bool(self._answered_prompt and "under the deck" in self._answered_prompt.text)
        for entity_id, old_groups, new_groups in list_field_changes(self._changes, "deck_top"):
            if entity_id == self._state.players[physical.owner].entity_id and len(new_groups) > len(old_groups):
                _, card_ids = new_groups[-1]
                if physical.card.id in card_ids or actions.UNSCANNED_ID in card_ids:
                    return False
        return True

    def _identify_card(self, instance: CardInstance, origin: PileId, is_restored: bool) -> PhysicalCard:
        """Return the physical card of `origin` that the device has identified as `instance`."""
        layout, verb = self._layout, self.action.verb
        tapped = next((physical for physical in layout if instance.tag_id in physical.tag_ids), None)
        spare_tag = next((tag for tag in self._spare_tags if compute_tag_id(tag.uid) == instance.tag_id), None)
        if spare_tag and not tapped:  # a sticker written at the table is a card from outside the decks
            layout.piles[origin].append(tapped := PhysicalCard(instance.card, spare_tag, instance.owner))
            return tapped
        candidates = layout.list_choosable(origin) if verb == actions.CHOOSE else layout.list_unscanned(origin)
        if verb == actions.DRAW:
            candidates = candidates[-1:]
        if tapped and tapped in candidates:
            return tapped
        for physical in candidates:  # entered by number, or a duplicate of the tapped card
            if physical.card.id == instance.card.id:
                return physical
        for physical in layout if is_restored and candidates else ():
            is_duplicate = physical.card.id == instance.card.id and physical.owner == instance.owner
            if is_duplicate and physical not in layout.entity_ids:
                layout.swap_cards(physical, candidates[-1])
                return physical
        position = "the top of " if verb == actions.DRAW else ""
        raise ImpossibleMoveError(f"The device took a card from {position}{origin.title} that isn't there.")

    def _update_prompt(self) -> None:
        prompts: list[Prompt | None] = [prompt for _, _, prompt in list_field_changes(self._changes, "prompt")]
        if not prompts:
            return
        layout, previous = self._layout, self._answered_prompt
        prompt = layout.prompt = prompts[-1]
        if prompt and (match := _TOP_CARDS_PATTERN.search(prompt.text)):
            deck = layout.piles[prompt.seat if match["owner"] == "your" else 1 - prompt.seat, DECK]
            layout.revealed_cards = tuple(deck[::-1][: int(match["count"])])
        elif not (prompt and previous and prompt.source_id == previous.source_id) or _WHOLE_DECK_PATTERN.search(
            prompt.text
        ):
            layout.revealed_cards = ()
