"""Converts the actions of a game record into the taps and presses that players would make."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from proctor.engine import actions
from proctor.engine.actions import PART_CARDS, PART_PAYMENT, PART_TARGETS, UNSCANNED_ID, Action, CardRef
from proctor.engine.game import Game
from proctor.engine.model.cards import AMBUSH, COUNTER
from proctor.engine.model.entities import (
    CHAIN,
    CHAKRA,
    DISCARD,
    HAND,
    PUBLIC_ZONES,
    REINFORCEMENTS,
    SEATS,
    VILLAGE,
)
from proctor.engine.model.prompts import CHOOSE_CARDS, CHOOSE_OPTION, MANUAL_TEXT, Prompt
from proctor.engine.model.rulesets import Rules
from proctor.engine.model.state import SETUP_PHASE
from proctor.engine.model.teams import get_lane_team, get_team, list_unblocked_lanes
from proctor.engine.model.zones import create_card_ref, find_known
from proctor.engine.rules.action_specs import is_manual_tool
from proctor.io.events import TAP_DEBOUNCE_MS, A, Y
from proctor.storage.drafts import BLOCKERS_DRAFT, PARTS_DRAFT, TEAMS_DRAFT, BlockersDraft, PartsDraft
from proctor.text.names import format_card_name
from proctor.ui.game.draft_actions import blocks_whole_teams
from proctor.ui.game.late_replies import REPLY_TIMEOUT_SECONDS

from ...records.normalizer import Normalizer
from ...records.syntax import parse_typed_action
from .device_driver import DeviceDriver, Stickers, UnavailableInputError
from .game_setup import start_game, store_position_action
from .tool_inputs import enter_tool

if TYPE_CHECKING:
    from proctor.engine.model.cards import CardSource
    from proctor.engine.model.changes import Change

    from ..device import Device
    from ..models.tags import Tag


class RecordPlayer(DeviceDriver):
    """Pass it each legal action with play_action, then call finish_record.

    `model` is the record's game on the host's engine. Between actions the device can be behind it, with teams in a
    draft, or ahead of it, because it resolves a Mission at once and ends the turn with the Showdown.
    """

    def __init__(self, device: Device, cards: CardSource, rules: str, stickers: Stickers | None = None) -> None:
        super().__init__(device, stickers)
        self.model = Game(Rules(rules), cards)
        self._normalizer = Normalizer(self.model)
        self._is_showdown_pending = False  # the record has called the Showdown, and the device's chain is resolving
        self._is_turn_ended_early = False  # the Showdown button has ended the turn, and the record has not
        self._draw_times_ms: dict[Tag, int] = {}
        self._input_methods: dict[str, Callable[[int, Action], None]] = {
            actions.SETTLE: lambda seat, action: None,
            actions.DRAW: self._enter_draw,
            actions.MULLIGAN: self._enter_mulligan,
            actions.KEEP: lambda seat, action: self.press_label("Keep"),
            actions.CHARGE: self._enter_charge,
            actions.PLAY: self._enter_play,
            actions.USE: self._enter_use,
            actions.SURGE: self._enter_surge,
            actions.TEAM: self._enter_team,
            actions.ATTACK: lambda seat, action: self._tap_teams(seat, action.teams),
            actions.BLOCK: self._enter_block,
            actions.RESOLVE: self._enter_resolve,
            actions.SHOWDOWN: self._enter_showdown,
            actions.END: self._enter_end,
            actions.PASS: self._enter_pass,
            actions.CHOOSE: self._enter_choice,
            actions.CONCEDE: self._enter_concession,
        }

    def play_line(self, line: str) -> list[Change]:
        """Call play_action for one line of record notation."""
        return self.play_action(parse_typed_action(line.split()))

    def play_action(self, action: Action) -> list[Change]:
        """Enter `action` and those that it leaves out. Return their changes to `model`."""
        expansion = self._normalizer.apply_line(action)
        self.model.revert_changes(expansion.changes)
        return self.play_explicit_actions(expansion.actions, action.verb)

    def play_explicit_actions(self, explicit_actions: Sequence[Action], line_verb: str) -> list[Change]:
        """Enter the actions into which the normalizer has expanded a line with `line_verb`."""
        changes = []
        for action, following in zip(explicit_actions, [*explicit_actions[1:], None], strict=False):
            is_implied = following is not None or action.verb != line_verb
            if not (action.verb == actions.KEEP and following and self._keeps_hands_by_tap(following)):
                self.enter_action(action)
            changes += self.model.apply_action(action, (), is_implied).changes
            if action.verb in (actions.ATTACK, actions.BLOCK) and _is_interrupted(self.model):
                self.press_button(Y)  # commits the draft; the device stops at its triggers
            self._continue_showdown()
            if action.verb == actions.PASS and is_implied:  # on the device, the press has used up any waivers
                for _ in range(self.model.waiver_count - self.game.waiver_count):
                    self.enter_action(Action(actions.WAIVE))
        return changes

    def finish_record(self) -> None:
        """Bring the device to the position of a record that ends here."""
        if self.model.phase != SETUP_PHASE:
            self.play_action(Action(actions.SETTLE))
            self.synchronize_device()

    def synchronize_device(self) -> None:
        """Undo an end of turn that the record has not reached, and commit drafted teams."""
        self._undo_early_end()
        self.commit_draft()

    def commit_draft(self) -> None:
        """Send out the drafted teams or blockers, if there are any."""
        draft = self.draft
        if draft and (
            draft.kind == TEAMS_DRAFT or (draft.kind == BLOCKERS_DRAFT and cast(BlockersDraft, draft).member_ids)
        ):
            self.select_from_menu("Send them out")

    def wait_for_reply_timeout(self) -> None:
        """Wait until the device no longer takes a tap as a late reply."""
        self.device.wait((REPLY_TIMEOUT_SECONDS + 1) * 1000)

    def enter_action(self, action: Action) -> None:
        """Make the inputs for one explicit action, which may be illegal. `model` is unchanged."""
        verb, seat = action.verb, self.model.active_seat if action.seat is None else action.seat
        self.used_tags = []
        if self.model.phase == SETUP_PHASE:
            self._set_up_game(seat, action)
            return
        if verb != actions.END:
            self._undo_early_end()
        if is_manual_tool(verb):
            if verb == actions.WAIVE:
                self.commit_draft()
            enter_tool(self, seat, action)
        elif verb in self._input_methods:
            self._input_methods[verb](seat, action)
        else:
            raise UnavailableInputError(f"`{verb}` is not a player's input during a game")
        self._select_holder(seat)

    def tap_card(self, seat: int, card_ref: CardRef, *zones: int, is_played: bool = False) -> None:
        """If the device asks what the tap means, answer that the card `is_played`, or else that it is the one due."""
        if card_ref.card_id == UNSCANNED_ID:
            super().tap_card(seat, card_ref)
            return
        tag = self.select_sticker(seat, card_ref, *zones)
        if tag in self._draw_times_ms:
            self.device.wait(max(0, self._draw_times_ms.pop(tag) + TAP_DEBOUNCE_MS - self.device.now_ms))
        self.tap_tag(tag)
        if self.title == "Which is meant?":
            self.select_index(is_played)

    def _set_up_game(self, seat: int, action: Action) -> None:
        if action.verb == actions.FIRST:
            start_game(self, self.model.rules.name, seat)
        elif action.verb != actions.SETTLE:
            if not self.model.turn:
                self.device.shell.store.create_game(self.model.rules.name, False)
            store_position_action(self, action)

    def _keeps_hands_by_tap(self, action: Action) -> bool:
        """Return whether `action` starts with a tap that makes the Keep button unnecessary."""
        if action.verb == actions.DRAW:
            return action.cards[0].card_id != UNSCANNED_ID and not self.session.header.is_quick
        return action.verb == actions.PLAY and not self.model.rules.has_first_turn_draw

    def _select_holder(self, seat: int) -> None:
        if self.title == "Whose card is it?":
            self.select_items(SEATS[seat])

    def _undo_early_end(self) -> None:
        if self._is_turn_ended_early:
            self.press_button(A)
            self._is_turn_ended_early = False

    def _enter_draw(self, seat: int, action: Action) -> None:
        if self.session.header.is_quick:
            return
        for card_ref in action.cards:
            self.tap_drawn_card(seat, card_ref)
        self._draw_times_ms.update(dict.fromkeys(self.used_tags, self.device.now_ms))

    def _enter_mulligan(self, seat: int, action: Action) -> None:
        if self.has_button("Mulligan"):
            self.press_label("Mulligan")
        else:
            self.select_from_menu("Mulligan")
        self.select_items(SEATS[seat])

    def _enter_charge(self, seat: int, action: Action) -> None:
        for card_ref in action.cards:
            self.used_tags = []
            self.press_label("Chakra")
            self.tap_card(seat, card_ref, HAND)

    def _enter_play(self, seat: int, action: Action) -> None:
        card = self.model.card_source.get(action.cards[0].card_id)
        keywords = card.keywords if card else 0
        if keywords & COUNTER and not self.model.chain:
            self.wait_for_reply_timeout()
        self._wait_unless_replying()
        default_zones = (HAND, CHAKRA) if keywords & AMBUSH else (HAND,)
        zones = default_zones if action.origin is None else (action.origin,)
        self.tap_card(seat, action.cards[0], *dict.fromkeys((*zones, REINFORCEMENTS)), is_played=True)
        self._select_holder(seat)
        self._complete_draft(seat, action)

    def _is_resolved_early(self) -> bool:
        """Return whether the device has resolved the newest link of the record's chain without waiting for a line."""
        chain = self.model.chain
        return bool(chain and (chain[-1].steps or not self.model.lane_count)) and not _is_interrupted(self.model)

    def _wait_unless_replying(self) -> None:
        if self.model.rules.chains_effects and self.model.lane_count and not self._is_resolved_early():
            self.wait_for_reply_timeout()

    def _enter_surge(self, seat: int, action: Action) -> None:
        self._wait_unless_replying()
        self.tap_card(seat, action.payment[0], HAND)

    def _enter_showdown(self, seat: int, action: Action) -> None:
        if not action.numbers:
            self._call_showdown()
            return
        if self.game.chain:
            self.press_label("Resolve")
        lanes = dict.fromkeys((*action.numbers, *range(1, self.model.lane_count + 1)))
        self.select_from_menu("Order the battles", *(f"Team {lane}" for lane in list(lanes)[:-1]))

    def _enter_use(self, seat: int, action: Action) -> None:
        if self._is_resolved_early() and (card := self.model.cards.get(action.cards[0].card_id)):
            self.select_from_menu(f"Reply: {card.name}")
            return
        self.commit_draft()
        instance = next(
            filter(None, (find_known(self.game, seat, action.cards[0], zone) for zone in PUBLIC_ZONES)), None
        )
        self.select_from_menu(f"Use {format_card_name(self.game, instance) if instance else action.cards[0].card_id}")
        self._complete_draft(seat, action)

    def _complete_draft(self, seat: int, action: Action) -> None:
        """Tap the parts of `action` that the device asks for. It does not ask for those that it can infer."""
        remaining: dict[str, list[CardRef]] = {PART_TARGETS: _list_target_taps(action)}
        while self.draft and self.draft.kind == PARTS_DRAFT and not self.message:
            draft = cast(PartsDraft, self.draft)
            card_refs = remaining.setdefault(draft.part, list(action.get_part(draft.part)))
            if not card_refs:
                self.press_label("Done")
            elif draft.part in (PART_PAYMENT, PART_CARDS):
                self.tap_card(seat, card_refs.pop(0), draft.zone)
            else:
                self._tap_target(seat, card_refs.pop(0), draft.zone if draft.part == PART_TARGETS else VILLAGE)

    def _tap_target(self, seat: int, card_ref: CardRef, expected_zone: int) -> None:
        """A card in play may be tapped again for the same action, such as a user that is also the target."""
        used_tags = self.used_tags
        self.used_tags = list(used_tags) if expected_zone in (HAND, CHAKRA, DISCARD) else []
        self.tap_card(seat, card_ref, *dict.fromkeys((expected_zone, VILLAGE, CHAIN, *PUBLIC_ZONES, HAND)))
        self.used_tags = used_tags + self.used_tags[-1:]

    def _enter_team(self, seat: int, action: Action) -> None:
        for team in action.teams:
            self._tap_teams(seat, [team])
            self.press_label("New team")
            if self.draft:
                self.press_label("Keep home")

    def _tap_teams(self, seat: int, teams: Sequence[Sequence[CardRef]]) -> None:
        self.wait_for_reply_timeout()
        for index, team in enumerate(teams):
            if index:
                self.press_label("New team")
            for card_ref in team:
                self.tap_card(seat, card_ref, VILLAGE)

    def _enter_block(self, seat: int, action: Action) -> None:
        model, attacker, lane, team = self.model, self.model.active_seat, action.numbers[0], action.teams[0]
        is_whole_team = blocks_whole_teams(model)
        if lane and not is_whole_team and get_lane_team(model, 1 - attacker, lane):
            raise UnavailableInputError("further blockers join the team that blocks already")
        extends_draft = self.draft and self.draft.kind == BLOCKERS_DRAFT and not is_whole_team
        if extends_draft or [lane] != list_unblocked_lanes(model)[:1]:
            attackers = get_lane_team(model, attacker, lane) if lane else []
            if not attackers:
                raise UnavailableInputError(f"there is no attacking team {lane} to tap")
            self.tap_card(attacker, create_card_ref(model, attackers[0], attacker), VILLAGE)
        head = find_known(model, seat, team[0], VILLAGE)
        organised = [create_card_ref(model, ninja, seat) for ninja in get_team(model, head)] if head else []
        for count, card_ref in enumerate(team, 1):
            self.tap_card(seat, card_ref, VILLAGE)
            if is_whole_team and tuple(mate for mate in organised if mate not in team[:count]) == team[count:]:
                break  # the device adds the rest of the team in its organised order

    def _enter_resolve(self, seat: int, action: Action) -> None:
        is_automatic = self._is_resolved_early()  # but the links below an effect, or one that was reopened, still wait
        if not is_automatic or (self.has_button("Resolve") and not action.numbers):
            self.press_label("Resolve")

    def _call_showdown(self) -> None:
        self._is_showdown_pending = bool(self.game.chain)
        if self._is_showdown_pending:
            self.press_label("Resolve")
            return
        session = self.session
        action_count = session.action_count
        self.press_label("Showdown")
        entries = map(session.get_past_action, range(session.action_count - action_count))
        self._is_turn_ended_early = bool(self.draft) or any(
            entry.parse_action().verb == actions.END for entry in entries
        )

    def _continue_showdown(self) -> None:
        """A record's `showdown` also resolves the chain, and its manual steps precede it."""
        while self._is_showdown_pending and self.game.winner is None:
            if self.game.prompt and self.game.prompt.kind == MANUAL_TEXT:
                self.press_label("Done")
            elif _is_interrupted(self.game):
                return
            else:
                self._call_showdown()

    def _enter_end(self, seat: int, action: Action) -> None:
        if not self._is_turn_ended_early:
            self.press_label("End turn")
        self._is_turn_ended_early = False
        self._complete_draft(seat, action)

    def _enter_pass(self, seat: int, action: Action) -> None:
        prompt = self.game.prompt
        if not prompt or not prompt.has_default:
            raise UnavailableInputError("no prompt can be declined")
        if prompt.kind == CHOOSE_OPTION:
            self._select_option(prompt.labels[-1])
        else:
            self.press_button(Y)

    def _enter_choice(self, seat: int, action: Action) -> None:
        prompt = self.game.prompt
        if not prompt or prompt.kind not in (CHOOSE_CARDS, CHOOSE_OPTION):
            raise UnavailableInputError("nothing has been asked")
        if prompt.kind == CHOOSE_OPTION:
            self._select_option(_get_option_label(prompt, action))
            return
        if prompt.pile:
            seat, zones = prompt.pile[0], [VILLAGE] * bool(prompt.option_ids) + [prompt.pile[1]]
        else:
            zones = [self.game.get_card(entity_id).zone for entity_id in prompt.option_ids]
        for card_ref in action.cards:
            self.tap_card(seat, card_ref, *dict.fromkeys(zones))
        if not action.cards or self.draft:
            self.press_label("Done", "Skip")

    def _select_option(self, label: str) -> None:
        if self.has_button("Choose"):
            self.press_label("Choose")
            self.select_items(label)
        else:
            self.press_label(label)

    def _enter_concession(self, seat: int, action: Action) -> None:
        self.commit_draft()
        self.select_from_menu("Concede", SEATS[seat])
        self.press_label("Yes")


def _is_interrupted(game: Game) -> bool:
    return bool(game.prompt) or game.get_seat_to_draw() is not None


def _list_target_taps(action: Action) -> list[CardRef]:
    """Return the targets of `action`, with each team represented by its first Ninja."""
    card_refs, remaining = [], action.targets
    while remaining:
        card_refs.append(remaining[0])
        remaining = remaining[next((len(team) for team in action.teams if remaining[: len(team)] == team), 1) :]
    return card_refs


def _get_option_label(prompt: Prompt, action: Action) -> str:
    """`action` names an option by its label or by its number."""
    answer = action.text or " ".join(card_ref.card_id for card_ref in action.cards)
    labels = (label for number, label in enumerate(prompt.labels, 1) if answer.lower() in (label.lower(), str(number)))
    return next(labels, answer)
