"""The manual tools, with which players apply text that the device does not. Players know them as table tools.

TOOL_SPECS gives each one's record notation, menu entry and log text.
"""

from micropython import const

from .. import opcodes as op
from ..actions import WAIVE, Action
from ..effects.damage import Hit, deal_damage
from ..effects.modifiers import add_modifier, add_power
from ..effects.movement import award_rewards, move_to_village, move_unscanned, require_draws
from ..errors import IllegalActionError, format_count
from ..model import deck_top
from ..model.abilities import COIN, THIS_TURN
from ..model.cards import NINJA
from ..model.entities import DISCARD, REWARDS, CardInstance
from ..model.state import ENDING_CARD, State
from ..model.teams import assign_team, get_team
from ..model.zones import require_in_play, require_public
from .action_specs import ActionSpec
from .manual_moves import MISSED, MOVE, move_manually

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .action_specs import ActionHandler

# Kinds of Operand.
PLAYER_OPERAND = const(0)  # the action's seat
NINJA_OPERAND = const(1)
CARD_OPERAND = const(2)
COUNT_OPERAND = const(3)
DIFFERENCE_OPERAND = const(4)  # a signed number
SIDE_OPERAND = const(5)
COIN_OPERAND = const(6)  # the name of a coin on the card just chosen

COIN_SIDES = ("heads", "tails")


class Operand:
    """One thing that the menu asks for. A number has a `title` and an `initial_value`."""

    def __init__(self, kind: int, title: str = "", initial_value: int = 1) -> None:
        self.kind = kind
        self.title = title
        self.initial_value = initial_value


class ToolSpec(ActionSpec):
    """The menu lists the tool as `title` and asks for its `operands` in order. With no title it has its own page."""

    def __init__(
        self, verb: str, handler: ActionHandler, syntax: str, phrase: str, title: str, operands: Sequence[Operand]
    ) -> None:
        super().__init__(verb, handler, syntax + " [for CARD]", phrase, True, True)
        self.title = title
        self.operands = operands


def _require_ninja(state: State, seat: int, action: Action) -> CardInstance:
    instance = require_in_play(state, seat, action.cards[0])
    if instance.card.kind != NINJA:
        raise IllegalActionError(instance.card.name + " is not a Ninja")
    return instance


def _require_difference(state: State, seat: int, action: Action, current: int) -> int:
    if not action.is_signed:
        raise IllegalActionError("A position comes before play. In play, write a change such as +1")
    difference = action.numbers[0]
    if current + difference < 0:
        name = state.players[seat].name
        raise IllegalActionError("%s's %s can't go from %d to %d" % (name, action.verb, current, current + difference))
    return difference


def _add_draws(state: State, seat: int, action: Action) -> None:
    require_draws(state, state.players[seat], action.numbers[0])


def _damage_ninja(state: State, seat: int, action: Action) -> None:
    amount = action.numbers[0] if action.numbers else 1
    deal_damage(state, [Hit(_require_ninja(state, seat, action).entity_id, amount, [])])


def _heal_ninja(state: State, seat: int, action: Action) -> None:
    ninja = _require_ninja(state, seat, action)
    if not ninja.injured:
        raise IllegalActionError(ninja.card.name + " is not injured")
    state.set_field(ninja, "injured", 0)


def _create_power_tool(duration: int) -> ActionHandler:
    def add_manual_power(state: State, seat: int, action: Action) -> None:
        combat, support = action.numbers
        add_power(state, _require_ninja(state, seat, action), combat, support, duration, 0)

    return add_manual_power


def _create_modifier_tool(key: str) -> ActionHandler:
    def add_manual_modifier(state: State, seat: int, action: Action) -> None:
        add_modifier(state, _require_ninja(state, seat, action), key, action.numbers[0] if action.numbers else 1)

    return add_manual_modifier


def _create_team_tool(is_head: bool) -> ActionHandler:
    def join_team(state: State, seat: int, action: Action) -> None:
        ninja, other = _require_ninja(state, seat, action), require_in_play(state, seat, action.cards[1])
        if other.seat != ninja.seat or other.card.kind != NINJA:
            raise IllegalActionError("A team holds one player's Ninja")
        others = [mate for mate in get_team(state, other) if mate is not ninja]
        assign_team(state, [ninja] + others if is_head else others + [ninja], other.lane)

    return join_team


def _leave_team(state: State, seat: int, action: Action) -> None:
    assign_team(state, (_require_ninja(state, seat, action),))


def _move_marker(state: State, seat: int, action: Action) -> None:
    player = state.players[seat]
    state.set_field(player, "marker", player.marker + _require_difference(state, seat, action, player.marker))


def _change_rewards(state: State, seat: int, action: Action) -> None:
    player = state.players[seat]
    difference = _require_difference(state, seat, action, player.unscanned_counts[REWARDS])
    if difference > 0:
        award_rewards(state, player, difference)
    else:
        move_unscanned(state, seat, REWARDS, DISCARD, -difference)


def _transfer_control(state: State, seat: int, action: Action) -> None:
    instance = require_in_play(state, seat, action.cards[0])
    assign_team(state, (instance,))
    move_to_village(state, instance, 1 - instance.seat)


def _add_waiver(state: State, seat: int, action: Action) -> None:
    state.set_field(state, "waiver_count", state.waiver_count + 1)


def _note_secret(state: State, seat: int, action: Action) -> None:
    state.is_secret = True


def _note_shuffle(state: State, seat: int, action: Action) -> None:
    state.is_secret = True
    deck_top.forget_order(state, state.players[seat])


def _win_game(state: State, seat: int, action: Action) -> None:
    state.end_game(seat, ENDING_CARD)


def _change_coins(state: State, seat: int, action: Action) -> None:
    from ..effects.coin_operations import change_coins, count_coins  # many games never need this module

    instance, difference, name = require_in_play(state, seat, action.cards[0]), action.numbers[0], action.text
    count = count_coins(state, instance, name)
    if count + difference < 0:
        raise IllegalActionError("%s has %s" % (instance.card.name, format_count(count, (name + " coin").strip())))
    change_coins(state, instance, difference, name, 0)


_PLAYER = (Operand(PLAYER_OPERAND),)
_NINJA = (Operand(NINJA_OPERAND),)
_CARD = (Operand(CARD_OPERAND),)
_POWER = _NINJA + (Operand(DIFFERENCE_OPERAND, "Combat"), Operand(DIFFERENCE_OPERAND, "Support", 0))
_MOVE_SYNTAX = "CARD... [from ZONE] to ZONE"


def _ask_number(kind: int, title: str) -> tuple[Operand]:
    return (Operand(kind, title),)


# fmt: off
TOOL_SPECS = (
    ToolSpec(MOVE, move_manually, _MOVE_SYNTAX, "moves", "", ()),
    ToolSpec(MISSED, move_manually, _MOVE_SYNTAX, "catches up:", "", ()),
    ToolSpec("extra", _add_draws, "N", "is due extra draws:", "Draw more",
             _PLAYER + _ask_number(COUNT_OPERAND, "Cards")),
    ToolSpec("damage", _damage_ninja, "NINJA [N]", "damages", "Damage", _NINJA + _ask_number(COUNT_OPERAND, "Damage")),
    ToolSpec("heal", _heal_ninja, "NINJA", "heals", "Heal", _NINJA),
    ToolSpec("power", _create_power_tool(THIS_TURN), "NINJA +N/+N", "changes the power of", "Power this turn", _POWER),
    ToolSpec("coin", _create_power_tool(COIN), "NINJA +N/+N", "puts a coin on", "Power coin", _POWER),
    ToolSpec("marker", _move_marker, "+N", "changes their marker by", "Turn Marker",
             _PLAYER + _ask_number(DIFFERENCE_OPERAND, "Marker")),
    ToolSpec("rewards", _change_rewards, "+N", "changes their rewards by", "Rewards",
             _PLAYER + _ask_number(DIFFERENCE_OPERAND, "Rewards")),
    ToolSpec("control", _transfer_control, "CARD", "hands over", "Hand over control", _CARD),
    ToolSpec(WAIVE, _add_waiver, "", "waives a rule", "Waive the next limit", ()),
    ToolSpec("protect", _create_modifier_tool(op.MOD_NO_DAMAGE), "NINJA", "protects", "No damage this turn", _NINJA),
    ToolSpec("standby", _leave_team, "NINJA", "takes out of its team", "Out of its team", _NINJA),
    ToolSpec("join", _create_team_tool(False), "NINJA NINJA", "makes a Back:", "Join a team as Back", _NINJA * 2),
    ToolSpec("lead", _create_team_tool(True), "NINJA NINJA", "makes a Head:", "Join a team as Head", _NINJA * 2),
    ToolSpec("skip", _create_modifier_tool(op.MOD_SKIP_SHOWDOWN), "NINJA", "skips the Showdown for",
             "Skip the Showdown", _NINJA),
    ToolSpec("mental", _create_modifier_tool(op.MOD_MENTAL_BATTLE), "NINJA", "calls a Mental Power Battle for",
             "Mental Power Battle", _NINJA),
    ToolSpec("mind", _create_modifier_tool(op.MOD_MENTAL), "NINJA +N", "changes the Mental Power of", "Mental Power",
             _NINJA + _ask_number(DIFFERENCE_OPERAND, "Mental Power")),
    ToolSpec("coins", _change_coins, "CARD +N [NAME]", "changes the coins on", "Coins on a card",
             _CARD + (Operand(COIN_OPERAND),) + _ask_number(DIFFERENCE_OPERAND, "Coins")),
    ToolSpec("look", _note_secret, "", "looks", "Note a look", _PLAYER),
    ToolSpec("shuffle", _note_shuffle, "", "shuffles", "Note a shuffle", _PLAYER),
    ToolSpec("flip", _note_secret, "heads|tails", "flips", "Note a coin flip", _PLAYER + (Operand(SIDE_OPERAND),)),
    ToolSpec("win", _win_game, "", "wins", "Win by card text", _PLAYER),
)
# fmt: on


def get_tool_spec(verb: str) -> ToolSpec:
    for spec in TOOL_SPECS:
        if spec.verb == verb:
            return spec
    raise ValueError("Unknown verb %r" % verb)


def use_tool(state: State, seat: int, action: Action) -> None:
    if action.cause:
        require_public(state, seat, action.cause)
    get_tool_spec(action.verb).handler(state, seat, action)
