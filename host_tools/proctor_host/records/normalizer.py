"""Expands a line of a typed record into the explicit actions that the device would take.

The device never lets a hand decide what it asks, and takes an answer only when its prompt is open. The reader of a
record sees the hands, and may find the answer on the line that played the card, or on the next `draw` or `team` line.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from proctor.engine import actions
from proctor.engine import opcodes as op
from proctor.engine.actions import PART_PAYMENT, PART_TARGETS, UNSCANNED, UNSCANNED_ID, Action, CardRef
from proctor.engine.effects import inspection
from proctor.engine.effects.activation import list_usable_abilities
from proctor.engine.effects.choices import PICK_TEAM
from proctor.engine.effects.evaluator import evaluate, select_cards
from proctor.engine.effects.targeting import is_forced_choice
from proctor.engine.errors import IllegalActionError, IncompleteActionError
from proctor.engine.game import Game
from proctor.engine.model.abilities import Pick, Scope
from proctor.engine.model.cards import Card
from proctor.engine.model.entities import CHAIN, DECK, HAND, REWARDS, VILLAGE
from proctor.engine.model.prompts import CHOOSE_OPTION, Prompt
from proctor.engine.model.state import SETUP_PHASE, START_PHASE
from proctor.engine.model.teams import get_team
from proctor.engine.model.zones import create_card_ref, find_known, require_card, require_in_play
from proctor.engine.rules.action_specs import is_manual_tool

if TYPE_CHECKING:
    from proctor.engine.model.changes import Change

type Refs = Sequence[CardRef]


@dataclass(slots=True)
class Expansion:
    """The explicit actions of one line, and their combined result. `inferred` are those that the line left out."""

    actions: list[Action] = field(default_factory=list)
    inferred: list[Action] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


@dataclass(slots=True)
class _Hints:
    """What the line that played a card named for its later prompts."""

    turn: int
    answers: list[CardRef] = field(default_factory=list)
    targets: list[CardRef] = field(default_factory=list)  # these also answer a prompt that nothing else answers
    teams: Sequence[Refs] = ()


@lru_cache(maxsize=4096)
def _inspect_card(card: Card) -> tuple[list[Pick], bool, bool]:
    return inspection.list_picks(card), inspection.organises_teams(card), inspection.can_target_hand(card)


def _iterate_target_groups(action: Action) -> Iterator[Refs]:
    """Yield the action's targets as they were written: each team joined by +, and each single card."""
    remaining = action.targets
    while remaining:
        group = next((team for team in action.teams if remaining[: len(team)] == team), remaining[:1])
        remaining = remaining[len(group) :]
        yield group


class Normalizer:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._hints: dict[tuple[int, str], _Hints] = {}  # by seat and card id
        self._expansion = Expansion()
        # The part of the current `draw` or `team` line that no prompt has consumed.
        self._draws: Refs = ()
        self._teams: Sequence[Refs] = ()

    def apply_line(self, action: Action) -> Expansion:
        """Apply `action` and those that it leaves out; or raise IllegalActionError and change nothing."""
        game, verb = self._game, action.verb
        expansion = self._expansion = Expansion()
        self._draws = action.cards if verb == actions.DRAW else ()
        self._teams = action.teams if verb == actions.TEAM else ()
        try:
            while game.winner is None:
                if game.prompt and (answer := self._infer_answer(game.prompt, action)):
                    self._apply_inferred(answer)
                elif implied := game.get_implied_action(action):
                    self._apply_action(implied, is_implied=True)
                else:
                    break
            if explicit := action if game.phase == SETUP_PHASE else self._complete_action(action):
                self._apply_action(explicit)
        except IllegalActionError:
            game.revert_changes(expansion.changes)
            raise
        return expansion

    def _apply_action(self, action: Action, is_implied: bool = False) -> None:
        result, expansion = self._game.apply_action(action, (), is_implied), self._expansion
        expansion.actions.append(action)
        expansion.changes += result.changes
        expansion.remarks += result.remarks

    def _apply_inferred(self, action: Action) -> None:
        self._apply_action(action, is_implied=True)
        self._expansion.inferred.append(action)

    def _complete_action(self, action: Action) -> Action | None:
        """Return the line's own action without what belongs to a prompt, or None if prompts consumed all of it."""
        game, seat, verb = self._game, action.seat, action.verb
        if seat is None or game.winner is not None:
            return action
        if verb == actions.DRAW:
            if self._draws and not game.players[seat].draws_due:
                self._activate_draw_ability(seat)
            return action if self._draws == action.cards else Action(verb, seat, self._draws) if self._draws else None
        if verb == actions.TEAM:
            return Action(verb, seat, teams=self._teams) if self._teams else None
        if verb not in (actions.PLAY, actions.USE):
            return action
        card = require_card(game, action.cards[0].card_id)
        picks, organises_teams, can_target_hand = _inspect_card(card)
        if picks or organises_teams:
            hints = self._hints[seat, card.id] = _Hints(game.turn, teams=action.teams)
            if picks:
                action = self._extract_answers(action, seat, card, picks, hints)
        return self._infer_target_in_hand(action, seat) if can_target_hand and not action.targets else action

    def _activate_draw_ability(self, seat: int) -> None:
        """A draw that nothing calls for uses a card in play that offers one."""
        game = self._game
        for active in list_usable_abilities(game):
            if active.scope.seat == seat and inspection.starts_with_draw(active.ability.body):
                card_ref = create_card_ref(game, game.get_card(active.source_id), seat)
                self._apply_inferred(Action(actions.USE, seat, [card_ref]))
                return

    def _extract_answers(self, action: Action, seat: int, card: Card, picks: list[Pick], hints: _Hints) -> Action:
        """Move the cards that the line names for `picks` into `hints`, and return the action without them."""
        game, is_use = self._game, action.verb == actions.USE
        source = find_known(game, seat, action.cards[0], VILLAGE) if is_use else None
        user = (action.user and find_known(game, seat, action.user, VILLAGE)) or source
        variables = {op.VAR_THIS: [source.entity_id] if source else [], op.VAR_USER: [user.entity_id] if user else []}
        scopes = [Scope(chooser, variables) for chooser in (0, 1)]
        has_targets = not is_use and card.get_abilities(op.ABILITY_TARGET)
        targets: list[CardRef] = []
        for group in [*_iterate_target_groups(action), *([ref] for ref in action.payment if is_use)]:
            card_refs = [card_ref.with_seat(card_ref.get_seat(seat)) for card_ref in group]
            is_on_table = any(find_known(game, seat, card_refs[0], zone) for zone in (VILLAGE, CHAIN))
            is_answer = all(
                any(inspection.filter_matching_refs(game, pick, scope, [ref]) for pick in picks for scope in scopes)
                for ref in card_refs
            )
            if has_targets and (is_on_table or not is_answer):
                targets += group
                hints.targets += card_refs if len(group) == 1 else []
            elif is_answer or group[-1].card_id == UNSCANNED_ID:
                hints.answers += card_refs
            elif not game.waiver_count:
                raise IllegalActionError("It can't target that card", True)
        action = action.replace_part(PART_TARGETS, targets)
        return action.replace_part(PART_PAYMENT, ()) if is_use else action

    def _infer_target_in_hand(self, action: Action, seat: int) -> Action:
        game, player = self._game, self._game.players[seat]
        error = None if player.unscanned_counts[HAND] else game.check_action(action)
        if not isinstance(error, IncompleteActionError) or (error.part, error.zone) != (PART_TARGETS, HAND):
            return action
        card_ids = sorted({instance.card.id for instance in player.piles[HAND]})
        candidates = [action.replace_part(PART_TARGETS, [CardRef(card_id)]) for card_id in card_ids]
        legal = [candidate for candidate in candidates if not game.check_action(candidate)]
        if not legal:
            raise IllegalActionError("It has no target", True)
        return legal[0] if len(legal) == 1 else action

    def _infer_answer(self, prompt: Prompt, action: Action) -> Action | None:
        """Return the answer to `prompt` that the record gives elsewhere or that is forced, if there is one."""
        game, scope = self._game, prompt.scope
        if not scope or not (prompt.pick or prompt.kind == CHOOSE_OPTION):
            return None
        source = game.get_card(prompt.source_id)
        hints = self._hints.get((source.seat, source.card.id))
        if not hints or hints.turn != game.turn:
            hints = _Hints(game.turn)
        is_unanswered = action.verb not in (actions.CHOOSE, actions.PASS) and not is_manual_tool(action.verb)
        named = hints.answers + (hints.targets if is_unanswered and not prompt.has_default else [])
        is_own_line = action.seat == prompt.seat
        # At the start of a turn a `draw` line is the turn's draw, and declines what text offers.
        is_drawing = is_own_line and bool(self._draws) and game.phase != START_PHASE
        card_refs: Refs | None
        if not prompt.pick:
            label = self._infer_option(prompt, scope, named, is_drawing)
            return Action(actions.CHOOSE, prompt.seat, text=label.lower()) if label else None
        if prompt.pick.step != PICK_TEAM:
            card_refs = self._infer_cards(prompt, prompt.pick, scope, named, is_drawing, is_unanswered)
        elif is_own_line and self._teams:
            card_refs, *self._teams = self._teams
        else:
            card_refs = next((team for team in hints.teams if not self._is_organised(prompt.seat, team)), None)
        return None if card_refs is None else Action(actions.CHOOSE, prompt.seat, card_refs)

    def _is_organised(self, seat: int, card_refs: Refs) -> bool:
        team = [require_in_play(self._game, seat, card_ref) for card_ref in card_refs]
        return get_team(self._game, team[0]) == team

    def _infer_cards(
        self, prompt: Prompt, pick: Pick, scope: Scope, named: Refs, is_drawing: bool, is_unanswered: bool
    ) -> Refs | None:
        game = self._game
        matching = inspection.filter_matching_refs(game, pick, scope, named)[: prompt.max_count]
        if matching and len(matching) >= prompt.min_count:
            return matching
        if not prompt.pile:
            return None
        pile_seat, zone = prompt.pile
        if is_drawing and zone in (DECK, REWARDS) and pick.purpose == op.ZONE_HAND:
            drawn, self._draws = self._draws[: prompt.max_count], self._draws[prompt.max_count :]
            return drawn
        if not is_unanswered or not (prompt.min_count or prompt.requires_pass):
            return None
        cards = select_cards(game, pick.selector, scope)
        min_count = min(len(cards), evaluate(game, pick.min_count, scope))
        may_hide_match = prompt.requires_pass and game.players[pile_seat].unscanned_counts[zone]
        if cards and (
            may_hide_match or zone in (DECK, REWARDS) or not is_forced_choice(cards, min_count, prompt.max_count)
        ):
            return None
        return [
            UNSCANNED if card.entity_id < 0 else create_card_ref(game, card, card.seat) for card in cards[:min_count]
        ]

    def _infer_option(self, prompt: Prompt, scope: Scope, named: Refs, is_drawing: bool) -> str | None:
        labels = [
            label
            for label, steps in zip(prompt.labels, prompt.branches, strict=True)
            if (is_drawing and prompt.has_default and inspection.starts_with_draw(steps))
            or (
                (pick := inspection.get_leading_pick(steps))
                and inspection.filter_matching_refs(self._game, pick, scope, named)
            )
        ]
        return labels[0] if len(labels) == 1 and not prompt.is_secret else None
