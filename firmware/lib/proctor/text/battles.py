"""The battle as it stands, what the Showdown would do, and where a Ninja's power comes from."""

from ..engine import opcodes as op
from ..engine.effects.characteristics import get_power, get_printed_power, get_team_power
from ..engine.effects.damage import is_lethal
from ..engine.effects.modifiers import get_index_entries, get_modifiers, get_source_name
from ..engine.errors import format_count
from ..engine.model.entities import SEATS, CardInstance
from ..engine.model.state import State
from ..engine.rules.showdown import BattleOutcome, iterate_previews
from ..io.screen import BAD, COLUMNS, DIM, GOOD, P1, PLAIN, ROWS, WARN
from .names import describe_coins, format_card_name, shorten_name
from .narration import NO_SUPPORT_WARNING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..io.screen import Row


def _format_team(prefix: str, team: Sequence[CardInstance], power: int, is_mental: bool = False) -> str:
    """Return one row of large type: "1 Naruto Uzumaki [3]   = 7" is a team of three."""
    size = " [%d]" % len(team) if len(team) > 1 else ""
    total = (" = mind %d" if is_mental else " = %d") % power
    width = COLUMNS - len(prefix) - len(total)
    return "%s%-*s%s" % (prefix, width, shorten_name(team[0].card, width - len(size)) + size, total)


def describe_teams(state: State, teams: Sequence[Sequence[CardInstance]]) -> list[Row]:
    return [(_format_team("", team, get_team_power(state, team)), P1 + team[0].seat) for team in teams]


def _has_useless_support(state: State, outcome: BattleOutcome) -> bool:
    """Return whether text has changed only the Support of a Ninja, under rules that ignore Support."""
    if state.rules.uses_support or outcome.is_mental or not get_index_entries(state, op.MOD_POWER):
        return False
    for ninja in outcome.attackers + outcome.blockers:
        (combat, support), (printed_combat, printed_support) = get_power(state, ninja), get_printed_power(ninja)
        if combat == printed_combat and support != printed_support and not get_modifiers(state, ninja, op.MOD_NO_POWER):
            return True
    return False


def describe_battle(state: State, selected_lane: int = 0) -> list[Row]:
    """`selected_lane` is the attacking team that the next blocker would face."""
    lanes: list[list[Row]] = []
    results: list[Row] = []
    reward_count, has_useless_support, seat = 0, False, state.active_seat
    for outcome in iterate_previews(state):
        if not outcome.attackers:
            continue
        prefix = "%d%s" % (outcome.lane, ">" if outcome.lane == selected_lane else " ")
        lane = [(_format_team(prefix, outcome.attackers, outcome.attack_power, outcome.is_mental), P1 + seat)]
        if outcome.blockers:
            lane.append((_format_team("v ", outcome.blockers, outcome.block_power, outcome.is_mental), P1 + 1 - seat))
        lanes.append(lane)
        reward_count += outcome.reward_count
        has_useless_support = has_useless_support or _has_useless_support(state, outcome)
        for damage in outcome.list_damage():
            verb = "Discards " if is_lethal(state, damage) else "Injures "
            results.append((verb + format_card_name(state, damage.victim), BAD))
        results += [("Then %s's text" % shorten_name(source.card), PLAIN) for source in outcome.list_triggered_cards()]
    if has_useless_support:
        results.append((NO_SUPPORT_WARNING, WARN))
    if reward_count:
        results.insert(0, ("%s for %s" % (format_count(reward_count, "reward"), SEATS[seat]), GOOD))
    rows = [row for lane in lanes for row in lane]
    if len(rows) + len(results) > ROWS + 1:  # small type has room for both sides on one row
        return results + [(" ".join([text for text, _ in lane]), P1 + seat) for lane in lanes]
    return rows + (results or [("No damage, no rewards", DIM)])


def explain_contribution(state: State, ninja: CardInstance, is_head: bool, is_mental: bool) -> str:
    """Return what `ninja` adds to its team's power, term by term: "5, +2 Kunai, -1 by hand"."""
    terms: list[tuple[int, int]] = []
    if is_mental:
        printed = ninja.card.mental
        terms += get_modifiers(state, ninja, op.MOD_MENTAL)
        terms += get_modifiers(state, ninja, op.MOD_TEAM_MENTAL)
    else:
        stat_index = int(state.rules.uses_support and not is_head)
        trace: list[tuple[tuple[int, int], int]] = []
        get_power(state, ninja, trace)
        trace += [((0, 0), source_id) for _, source_id in get_modifiers(state, ninja, op.MOD_NO_POWER)]
        printed = previous = get_printed_power(ninja)[stat_index]
        for power, source_id in trace:
            terms.append((power[stat_index] - previous, source_id))
            previous = power[stat_index]
        terms += get_modifiers(state, ninja, op.MOD_TEAM_POWER)
    changes = ["%+d %s" % (amount, get_source_name(state, source_id)) for amount, source_id in terms if amount]
    return ", ".join([str(printed)] + changes)


def explain_battle(state: State) -> list[Row]:
    """Describe each team's power Ninja by Ninja, the coins in play, and how the rules add power up."""
    rows: list[Row] = []
    for outcome in iterate_previews(state):
        for verb, team, power in (
            ("attacks", outcome.attackers, outcome.attack_power),
            ("blocks", outcome.blockers, outcome.block_power),
        ):
            if team:
                seat, kind = team[0].seat, "Mental Power " * outcome.is_mental
                rows.append(("%d: %s %s with %s%d" % (outcome.lane, SEATS[seat], verb, kind, power), P1 + seat))
            for ninja in team:
                terms = explain_contribution(state, ninja, ninja is team[0], outcome.is_mental)
                rows.append(("%s %s" % (ninja.card.name, terms), PLAIN))
    for instance in state.list_cards_in_play():
        coins = describe_coins(state, instance)
        if coins:
            rows.append(("%s has %s" % (format_card_name(state, instance), coins), PLAIN))
    rule = "Head's Combat + Backs' Support" if state.rules.uses_support else "Sum of Combat; Support does nothing"
    return rows + [(rule, DIM)]
