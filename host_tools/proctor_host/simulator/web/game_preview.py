"""Which cards the players could use now. The device never says, since that would reveal a hand."""

from contextlib import suppress
from itertools import chain

from proctor.engine import actions
from proctor.engine.actions import PART_TARGETS, Action, CardRef
from proctor.engine.errors import IllegalActionError
from proctor.engine.game import Game
from proctor.engine.legal_actions import list_completions, read_known_pile
from proctor.engine.model.cards import NINJA
from proctor.engine.model.entities import CHAIN, HAND, REINFORCEMENTS, VILLAGE, CardInstance
from proctor.engine.model.prompts import CHOOSE_CARDS, Prompt
from proctor.engine.model.state import BLOCK_PHASE, MISSION_PHASE, OPENING_PHASE, ORGANISATION_PHASE
from proctor.engine.model.teams import list_unblocked_lanes
from proctor.engine.model.zones import create_card_ref
from proctor.storage.drafts import BlockersDraft, ChargeDraft, PartsDraft, TeamsDraft
from proctor.storage.game_session import GameSession
from proctor.ui.game.draft_actions import get_draft_action, validate_draft

from .game_mirror import GameMirror
from .layout import Layout, PhysicalCard, PileId


def _list_team_candidates(session: GameSession) -> list[int]:
    """Return the entity ids of the active player's Ninja that the device would add to the team being drafted."""
    game, draft = session.game, session.draft if isinstance(session.draft, TeamsDraft) else TeamsDraft([[]])
    if game.phase not in (MISSION_PHASE, ORGANISATION_PHASE) or len(draft.teams) > game.rules.max_teams:
        return []
    drafted_ids = set(chain.from_iterable(draft.teams))
    ninja_ids = [
        instance.entity_id for instance in game.players[game.active_seat].village if instance.card.kind == NINJA
    ]
    return [
        entity_id
        for entity_id in ninja_ids
        if entity_id not in drafted_ids and not validate_draft(session, draft.add_members([entity_id]))
    ]


class GamePreview:
    """`game` is a copy with the drafted teams or blockers sent out. The other attributes describe it before that."""

    def __init__(self, mirror: GameMirror, layout: Layout) -> None:
        self._layout = layout
        self._is_playable_cache: dict[PhysicalCard, bool] = {}
        self.game = game = mirror.copy_game()
        self.draft = mirror.session.draft
        self.phase, self.prompt, self.seat_to_draw = game.phase, game.prompt, game.get_seat_to_draw()
        self._team_candidate_ids = _list_team_candidates(mirror.session)
        if action := get_draft_action(game, self.draft):
            with suppress(IllegalActionError):  # the draft needs further taps
                game.apply_action(action)

    def get_instance(self, physical: PhysicalCard) -> CardInstance | None:
        entity_id = self._layout.entity_ids.get(physical)
        return self.game.get_card(entity_id) if entity_id else None

    def is_selected(self, physical: PhysicalCard) -> bool:
        """Return whether `physical` has been tapped for the incomplete action of the draft."""
        card_refs = self.draft.action.list_card_refs() if isinstance(self.draft, PartsDraft) else ()
        return any(card_ref.tag_id in physical.tag_ids for card_ref in card_refs)

    def is_playable(self, physical: PhysicalCard) -> bool:
        """Return whether a tap of `physical` would advance the game."""
        if physical not in self._is_playable_cache:
            self._is_playable_cache[physical] = self._compute_is_playable(physical)
        return self._is_playable_cache[physical]

    def is_block_allowed(self) -> bool:
        game = self.game
        is_adding_blockers = isinstance(self.draft, BlockersDraft) and not game.rules.has_fixed_teams
        return game.phase == BLOCK_PHASE and (is_adding_blockers or bool(list_unblocked_lanes(game)))

    def _compute_is_playable(self, physical: PhysicalCard) -> bool:
        game, draft, prompt = self.game, self.draft, self.prompt
        seat, zone = pile_id = self._layout.find_pile(physical)
        if game.winner is not None or self.is_selected(physical):
            return False
        if isinstance(draft, ChargeDraft):
            return pile_id == (game.active_seat, HAND)
        card_refs = [self._create_card_ref(physical, pile_id).with_seat(seat)]
        if isinstance(draft, PartsDraft):
            if prompt and draft.action.verb == actions.CHOOSE:
                is_candidate = self._is_offered(prompt, physical)
            else:
                is_candidate = zone == draft.zone or draft.part == PART_TARGETS
            return is_candidate and self._has_completion(draft.action.extend_part(draft.part, card_refs))
        if prompt:
            is_candidate = prompt.kind == CHOOSE_CARDS and self._is_offered(prompt, physical)
            return is_candidate and self._has_completion(Action(actions.CHOOSE, prompt.seat, card_refs))
        if self.seat_to_draw is not None or self.phase == OPENING_PHASE:
            return False
        if zone in (HAND, REINFORCEMENTS):
            return self._has_completion(Action(actions.PLAY, seat, card_refs))
        instance = self.get_instance(physical)
        if zone != VILLAGE or not instance or instance.card.kind != NINJA or instance.lane:
            return False
        return instance.entity_id in self._team_candidate_ids if seat == game.active_seat else self.is_block_allowed()

    def _is_offered(self, prompt: Prompt, physical: PhysicalCard) -> bool:
        layout = self._layout
        return prompt.pile == layout.find_pile(physical) or layout.entity_ids.get(physical) in prompt.option_ids

    def _has_completion(self, action: Action) -> bool:
        return bool(list_completions(self.game, action, read_pile=self._read_pile))

    def _read_pile(self, game: Game, seat: int, zone: int) -> list[CardRef]:
        """A PileReader that also identifies the unscanned cards."""
        pile_id = PileId(seat, zone)
        if not self._layout.list_unscanned(pile_id):
            return read_known_pile(game, seat, zone)  # without tag ids, so the search skips duplicates
        return [self._create_card_ref(physical, pile_id) for physical in self._layout.piles[pile_id]]

    def _create_card_ref(self, physical: PhysicalCard, pile_id: PileId) -> CardRef:
        """Return a reference, without a seat, to `physical`, which lies in `pile_id`."""
        instance = self.get_instance(physical)
        if instance and pile_id.zone in (VILLAGE, CHAIN):
            return create_card_ref(self.game, instance, instance.seat)
        return CardRef(physical.card.id, tag_id=physical.tag_id)
