"""The Showdown: the outcome of each battle, and the tasks that apply it."""

from .. import actions
from .. import opcodes as op
from ..actions import Action
from ..effects.characteristics import get_team_power
from ..effects.damage import DamageEvent, Hit, create_pending_damage, deal_damage, is_lethal
from ..effects.events import Event, RunTrigger, collect_triggers
from ..effects.modifiers import get_index_entries, get_modifiers
from ..effects.movement import award_rewards
from ..errors import IllegalActionError
from ..model.abilities import ActiveAbility
from ..model.entities import DISCARD, CardInstance, get_ids
from ..model.state import AFTER_BATTLE_PHASE, EXCHANGE_PHASE, SHOWDOWN_PHASE, State, Task, register_task
from ..model.teams import get_lane_team
from .action_specs import register_action
from .battle import close_blocks
from .chain import ResolveChain
from .turn import EmitTurnEvent

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ..model.abilities import Data


class TeamDamage:
    """The damage to the team of `seat` in `lane`. `amounts` run from the Head to the last Back."""

    def __init__(self, seat: int, lane: int, amounts: Sequence[int], cause_ids: Sequence[int]) -> None:
        self.seat = seat
        self.lane = lane
        self.amounts = amounts
        self.cause_ids = cause_ids

    def list_hits(self, state: State) -> list[Hit]:
        """The order of the team is read now, because a winner's text may have changed it."""
        team = get_lane_team(state, self.seat, self.lane)
        return [Hit(ninja.entity_id, amount, self.cause_ids) for ninja, amount in zip(team, self.amounts)]


def _has_modifier(state: State, team: Sequence[CardInstance], key: str) -> bool:
    return bool(get_index_entries(state, key) and [ninja for ninja in team if get_modifiers(state, ninja, key)])


class BattleOutcome:
    """What the Showdown would do in `lane` now. Creating one does not change the game."""

    def __init__(self, state: State, lane: int) -> None:
        self._state = state
        self.lane = lane
        attackers = self.attackers = get_lane_team(state, state.active_seat, lane)
        blockers = self.blockers = get_lane_team(state, 1 - state.active_seat, lane)
        combatants = attackers + blockers
        self.is_mental = (
            bool(blockers)
            and _has_modifier(state, combatants, op.MOD_MENTAL_BATTLE)
            and not _has_modifier(state, combatants, op.MOD_NO_MENTAL)
        )
        self.attack_power = get_team_power(state, attackers, self.is_mental)
        self.block_power = get_team_power(state, blockers, self.is_mental)
        self.is_skipped = not attackers or _has_modifier(state, combatants, op.MOD_SKIP_SHOWDOWN)
        self.team_damage: list[TeamDamage] = []
        self.reward_count = 0
        if self.is_skipped:
            return
        rules, margin = state.rules, self.attack_power - self.block_power
        if not blockers:
            if not _has_modifier(state, attackers, op.MOD_NO_SCORE):
                self.reward_count = 2 if self.attack_power >= rules.outstanding_margin else 1
        elif margin:
            winners, losers = self._get_winners_and_losers()
            amounts = [2] + [1] * (len(losers) - 1) if abs(margin) >= rules.outstanding_margin else [1]
            self.team_damage = [TeamDamage(losers[0].seat, lane, amounts, get_ids(winners))]
        elif rules.tie_damage:
            self.team_damage = [
                TeamDamage(team[0].seat, lane, [rules.tie_damage], get_ids(opponents))
                for team, opponents in ((attackers, blockers), (blockers, attackers))
            ]

    def _get_winners_and_losers(self) -> tuple[list[CardInstance], list[CardInstance]]:
        if self.attack_power > self.block_power:
            return self.attackers, self.blockers
        return self.blockers, self.attackers

    def list_damage(self) -> list[DamageEvent]:
        """Return the damage to each Ninja, without the damage that text prevents outright."""
        state = self._state
        hits = [hit for damage in self.team_damage for hit in damage.list_hits(state)]
        return [
            event for event in [create_pending_damage(state, hit, True) for hit in hits] if event.prevented_by is None
        ]

    def collect_triggers(self) -> tuple[list[RunTrigger], list[RunTrigger]]:
        """Return the triggers of this outcome that run before the damage, and those that run after it."""
        state = self._state
        if self.reward_count:
            return [], collect_triggers(state, Event(op.EVENT_SCORES, self.attackers, None, self.reward_count))
        if self.is_skipped or not self.blockers:
            return [], []
        combatants = self.attackers + self.blockers
        fought = collect_triggers(state, Event(op.EVENT_FOUGHT, combatants))
        if self.attack_power == self.block_power:
            return [], collect_triggers(state, Event(op.EVENT_TIES, combatants)) + fought
        winners, losers = self._get_winners_and_losers()
        amount = self.team_damage[0].amounts[0]
        won = collect_triggers(state, Event(op.EVENT_WINS, winners, get_ids(losers), amount))
        lost = collect_triggers(state, Event(op.EVENT_LOSES, losers, get_ids(winners), amount))
        return collect_triggers(state, Event(op.EVENT_WINNING, winners, None, amount)), won + lost + fought

    def list_triggered_cards(self) -> list[CardInstance]:
        """Return the cards whose text will add to this outcome or may alter it."""
        state = self._state
        early, late = self.collect_triggers()
        for damage in self.list_damage():
            hit = Event(op.EVENT_HIT, damage.subjects, damage.cause_ids, damage.amount, True)
            late += collect_triggers(state, damage) + collect_triggers(state, hit)
        cards: list[CardInstance] = []
        for trigger in early + late:
            source = state.get_card(trigger.scope.source_id)
            if source not in cards:
                cards.append(source)
        return cards


def iterate_previews(state: State) -> Iterator[BattleOutcome]:
    """Yield each outcome in the order of the attack. If battles are ordered, the earlier ones' damage has been dealt.

    The game is restored once the iterator is exhausted.
    """
    change_count = len(state.changes)
    for lane in range(1, state.lane_count + 1):
        outcome = BattleOutcome(state, lane)
        yield outcome
        if state.rules.orders_battles and lane < state.lane_count and _has_static_power_text(state):
            for damage in outcome.list_damage():
                if is_lethal(state, damage):
                    state.set_zone(damage.victim, damage.victim.owner, DISCARD)
                else:
                    state.set_field(damage.victim, "injured", 1)
    state.roll_back(change_count)


def _has_static_power_text(state: State) -> bool:
    keys = op.MOD_POWER, op.MOD_TEAM_POWER, op.MOD_MENTAL, op.MOD_TEAM_MENTAL, op.MOD_NO_POWER
    return bool([entry for key in keys for entry in get_index_entries(state, key) if isinstance(entry, ActiveAbility)])


def list_outcomes(state: State) -> list[BattleOutcome]:
    return [BattleOutcome(state, index + 1) for index in range(state.lane_count)]


@register_task
class SettleBattles(Task):
    """Settles the first of `lanes`, and then the rest. With none, every outcome is fixed before any is applied."""

    NAME = "settle"

    def __init__(self, *lanes: int) -> None:
        self.lanes = lanes

    def to_data(self) -> Data:
        return list(self.lanes)

    def run(self, state: State) -> None:
        state.set_field(state, "phase", SHOWDOWN_PHASE)
        early_tasks: list[Task] = []
        late_tasks: list[Task] = []
        team_damage, reward_count = [], 0
        if len(self.lanes) > 1:
            state.task_stack.append(SettleBattles(*self.lanes[1:]))
        for outcome in [BattleOutcome(state, self.lanes[0])] if self.lanes else list_outcomes(state):
            early, late = outcome.collect_triggers()
            early_tasks += early
            late_tasks += late
            team_damage += outcome.team_damage
            reward_count += outcome.reward_count
        state.push_tasks(early_tasks + [ApplyOutcomes(team_damage, reward_count)] + late_tasks)


@register_task
class ApplyOutcomes(Task):
    NAME = "outcomes"

    def __init__(self, team_damage: Sequence[TeamDamage], reward_count: int) -> None:
        self.team_damage = team_damage
        self.reward_count = reward_count

    def run(self, state: State) -> None:
        hits = [hit for damage in self.team_damage for hit in damage.list_hits(state)]
        award_rewards(state, state.players[state.active_seat], self.reward_count)
        deal_damage(state, hits, True)

    def to_data(self) -> Data:
        return [
            [[damage.seat, damage.lane, damage.amounts, damage.cause_ids] for damage in self.team_damage],
            self.reward_count,
        ]

    @classmethod
    def from_data(cls, data: Data) -> Task:
        team_damage, reward_count = data
        return ApplyOutcomes([TeamDamage(*damage) for damage in team_damage], reward_count)


@register_task
class EndBattle(Task):
    NAME = "end battle"
    waits_for_draws = False

    def run(self, state: State) -> None:
        for ninja in state.list_cards_in_play():
            if ninja.lane:
                state.set_field(ninja, "lane", 0)
        state.set_field(state, "lane_count", 0)
        state.set_field(state, "phase", AFTER_BATTLE_PHASE)


@register_action(actions.SHOWDOWN, "[N...]", "Showdown", has_seat=False)
def _start_showdown(state: State, seat: int, action: Action) -> None:
    """The numbers are the battles to settle first. The others follow in the order of the attack."""
    if not state.lane_count:
        raise IllegalActionError("No team is attacking")
    if action.numbers and not state.rules.orders_battles:
        raise IllegalActionError("The %s rules settle all battles together" % state.rules.name)
    lanes = list(range(1, state.lane_count + 1)) if state.rules.orders_battles else []
    for lane in reversed(action.numbers):
        if lane not in lanes or action.numbers.count(lane) > 1:
            raise IllegalActionError("Name each battle at most once, from 1 to %d" % state.lane_count)
        lanes.remove(lane)
        lanes.insert(0, lane)
    close_blocks(state)
    state.set_field(state, "phase", EXCHANGE_PHASE if state.chain else SHOWDOWN_PHASE)
    before, after = EmitTurnEvent(op.EVENT_SHOWDOWN_START), EmitTurnEvent(op.EVENT_SHOWDOWN_END)
    state.push_tasks((ResolveChain(False), before, SettleBattles(*lanes), after, EndBattle()))
