"""The code and the description of each keyword phrase. Each table's keys are the phrases of a `!` rule in grammar.lark.

A description is a `str.format` template, whose fields are the descriptions of the operands.
"""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from proctor.engine import opcodes as op
from proctor.engine.model import cards

from .code import Code, CompiledModifier, Instruction


class Entry[T](NamedTuple):
    code: T
    description: str


class Event(NamedTuple):
    key: str
    description: str
    condition: Code = None


class GameEvent(NamedTuple):
    key: str
    players: str
    description: str


class FilterRole(Enum):
    SOURCE = auto()  # supplies the candidate cards
    ZONE = auto()  # supplies them if no SOURCE does
    TEST = auto()
    NONE = auto()  # matches every card


class Slot(IntEnum):
    """Where the description of a filter stands in a noun phrase."""

    DETERMINER = auto()
    ADJECTIVE = auto()
    NOUN = auto()
    GROUP = auto()
    SUFFIX = auto()


class FilterEntry[T](NamedTuple):
    code: T
    description: str
    slot: Slot = Slot.ADJECTIVE
    role: FilterRole = FilterRole.TEST


class CardOperation(NamedTuple):
    opcode: str
    description: str
    operands: tuple[str, ...] = ()


def build_power_modifier(mode: str, combat: Code = 0, support: Code = 0) -> CompiledModifier:
    return CompiledModifier(op.MOD_POWER, (op.EXPR_LIST, (op.EXPR_WORD, mode), combat, support))


def _define_source(code: Code, description: str) -> FilterEntry[Code]:
    return FilterEntry(code, description, Slot.GROUP, FilterRole.SOURCE)


def _define_modifier(key: str, description: str) -> Entry[CompiledModifier]:
    return Entry(CompiledModifier(key), description)


ENEMY_FILTER = (op.FILTER_NOT, op.FILTER_MY)
DEFAULT_DURATION = "this turn"

# Abilities

FLAGS = {
    "valid": Entry(op.FLAG_VALID, "even when injured"),
    "unique": Entry(op.FLAG_UNIQUE, "copies don't add up"),
    "anywhere": Entry(op.FLAG_ANYWHERE, "outside play too"),
    "firm": Entry(op.FLAG_FIRM, "can't be turned off"),
    "once": Entry(op.FLAG_ONCE, "once a turn"),
    "once per game": Entry(op.FLAG_ONCE_PER_GAME, "once a game"),
    "keyword": Entry(op.FLAG_KEYWORD, "a keyword"),
}
EVENTS = {
    "enters": Event(op.EVENT_ENTERS, "comes into play"),
    "is deployed": Event(op.EVENT_DEPLOYED, "is deployed"),
    "leaves": Event(op.EVENT_LEAVES, "leaves play"),
    "is discarded": Event(op.EVENT_DISCARDED, "is discarded from play"),
    "is sent": Event(op.EVENT_SENT, "is sent out"),
    "attacks": Event(op.EVENT_SENT, "attacks", (op.SELECT_FILTERED, op.VAR_IT, op.FILTER_ATTACKING)),
    "blocks": Event(op.EVENT_SENT, "blocks", (op.SELECT_FILTERED, op.VAR_IT, op.FILTER_BLOCKING)),
    "is blocked": Event(op.EVENT_BLOCKED, "is blocked"),
    "is winning": Event(op.EVENT_WINNING, "wins its battle, before the damage"),
    "wins": Event(op.EVENT_WINS, "wins its battle"),
    "wins normally": Event(op.EVENT_WINS, "wins a battle, but not outstandingly", (op.EXPR_EQ, op.VAR_AMOUNT, 1)),
    "wins outstandingly": Event(op.EVENT_WINS, "wins outstandingly", (op.EXPR_EQ, op.VAR_AMOUNT, 2)),
    "loses": Event(op.EVENT_LOSES, "loses its battle"),
    "loses normally": Event(op.EVENT_LOSES, "loses a battle, but not completely", (op.EXPR_EQ, op.VAR_AMOUNT, 1)),
    "loses completely": Event(op.EVENT_LOSES, "loses completely", (op.EXPR_EQ, op.VAR_AMOUNT, 2)),
    "ties": Event(op.EVENT_TIES, "ties its battle"),
    "has fought": Event(op.EVENT_FOUGHT, "has fought a Showdown"),
    "scores": Event(op.EVENT_SCORES, "wins rewards unblocked"),
    "would be damaged": Event(op.EVENT_BEFORE_DAMAGE, "is about to take damage"),
    "is hit": Event(op.EVENT_HIT, "is hit (even for 0 damage)"),
    "is damaged": Event(op.EVENT_HIT, "takes damage", op.VAR_AMOUNT),
    "deals damage": Event(op.EVENT_DEALS_DAMAGE, "deals Showdown damage"),
    "is injured": Event(op.EVENT_INJURED, "becomes injured"),
    "is healed": Event(op.EVENT_HEALED, "is healed"),
    "is boosted": Event(op.EVENT_BOOSTED, "gains Combat from a Jutsu"),
    "is played": Event(op.EVENT_PLAYED, "is played"),
    "is spent": Event(op.EVENT_SPENT, "has been played and becomes Chakra"),
    "uses": Event(op.EVENT_USES, "uses a Jutsu"),
    "is targeted": Event(op.EVENT_TARGETED, "is targeted"),
    "would be discarded": Event(op.EVENT_BEFORE_DISCARD, "is about to be discarded from play"),
    "resolves": Event(op.EVENT_RESOLVED, "has resolved"),
    "is negated": Event(op.EVENT_NEGATED, "is negated"),
    "surges": Event(op.EVENT_SURGED, "uses Surge"),
    "is sacrificed": Event(op.EVENT_SACRIFICED, "is sacrificed"),
}
GAME_EVENTS = {
    "my turn starts": GameEvent(op.EVENT_TURN_START, op.SELECT_YOU, "at the start of your turn"),
    "my turn ends": GameEvent(op.EVENT_TURN_END, op.SELECT_YOU, "at the end of your turn"),
    "enemy turn starts": GameEvent(op.EVENT_TURN_START, op.SELECT_OPPONENT, "at the start of the opponent's turn"),
    "enemy turn ends": GameEvent(op.EVENT_TURN_END, op.SELECT_OPPONENT, "at the end of the opponent's turn"),
    "turn starts": GameEvent(op.EVENT_TURN_START, op.SELECT_PLAYERS, "at the start of the turn"),
    "turn ends": GameEvent(op.EVENT_TURN_END, op.SELECT_PLAYERS, "at the end of the turn"),
    "showdown starts": GameEvent(op.EVENT_SHOWDOWN_START, op.SELECT_PLAYERS, "just before the Showdown"),
    "showdown ends": GameEvent(op.EVENT_SHOWDOWN_END, op.SELECT_PLAYERS, "just after the Showdown"),
    "you gain rewards": GameEvent(op.EVENT_GAINS_REWARDS, op.SELECT_YOU, "when you win rewards"),
    "opponent gains rewards": GameEvent(op.EVENT_GAINS_REWARDS, op.SELECT_OPPONENT, "when the opponent wins rewards"),
}
TIMINGS: dict[str, Entry[Code]] = {
    "in showdown": Entry(op.VAR_SHOWDOWN, "in the Showdown"),
    "outside showdown": Entry((op.EXPR_NOT, op.VAR_SHOWDOWN), "through an effect"),
}
PHASES = {
    "mission": Entry(op.WINDOW_MISSION, "in your Mission Phase"),
    "enemy mission": Entry(op.WINDOW_ENEMY_MISSION, "in the opponent's Mission Phase"),
    "exchange": Entry(op.WINDOW_EXCHANGE, "while Jutsu may be played"),
    "any time": Entry(op.WINDOW_ANY, "at any time"),
}

# Steps

_SYMBOL_OPTIONS = [(name, ((op.OP_BIND, op.VAR_SYMBOL, letter),)) for letter, name in cards.SYMBOL_NAMES.items()]
FIXED_OPERATIONS: dict[str, Entry[Instruction]] = {
    "organise": Entry((op.OP_ORGANISE,), "form new teams"),
    "organize": Entry((op.OP_ORGANISE,), "form new teams"),
    "choose a symbol": Entry((op.OP_OPTION, *_SYMBOL_OPTIONS), "name a symbol"),
    "name a card": Entry((op.OP_NAME_CARD,), "name a card"),
    "prevent": Entry((op.OP_PREVENT,), "keep it in play"),
    "win the game": Entry((op.OP_WIN_GAME,), "win the game"),
    "shuffle": Entry((op.OP_SAY, "Shuffle your deck"), "shuffle your deck"),
    "look at my deck": Entry((op.OP_SAY, "Look at your deck"), "look at your deck"),
    "look at enemy deck": Entry((op.OP_SAY, "Look at the other deck"), "look at the other deck"),
    "look at enemy hand": Entry((op.OP_SAY, "Look at the other hand"), "look at the other hand"),
    "look at my rewards": Entry((op.OP_SAY, "Look at your rewards"), "look at your rewards"),
    "look at enemy rewards": Entry(
        (op.OP_SAY, "Look at the other player's rewards"), "look at the other player's rewards"
    ),
}
VALUE_OPERATIONS = {
    "draw": Entry(op.OP_DRAW, "draw {0}"),
    "win": Entry(op.OP_WIN, "win {0} reward{plural}"),
    "reduce": Entry(op.OP_REDUCE, "lower that damage by {0}"),
    "increase": Entry(op.OP_INCREASE, "raise that damage by {0}"),
}
COIN_CHANGES = {"put": Entry("+", "put {0} on {1}"), "take": Entry("-", "take {0} off {1}")}
COST_SYMBOLS = {name.lower(): letter for letter, name in cards.SYMBOL_NAMES.items()} | {"x": "X"}
CARD_OPERATIONS = {
    "discard": CardOperation(op.OP_MOVE, "discard {0}", (op.ZONE_DISCARD,)),
    "deploy": CardOperation(op.OP_DEPLOY, "put {0} in play as the turn's deployment"),
    "injure": CardOperation(op.OP_INJURE, "injure {0}"),
    "heal": CardOperation(op.OP_HEAL, "heal {0}"),
    "negate": CardOperation(op.OP_NEGATE, "negate {0}"),
    "withdraw": CardOperation(op.OP_WITHDRAW, "take {0} out of its team and the battle"),
    "copy": CardOperation(op.OP_COPY, "give the user the text of {0}"),
    "attach to": CardOperation(op.OP_ATTACH, "attach this card to {0}"),
}
DESTINATIONS = {
    "hand": Entry(op.ZONE_HAND, "to its owner's hand"),
    "chakra": Entry(op.ZONE_CHAKRA, "to Chakra"),
    "discard": Entry(op.ZONE_DISCARD, "to the discard pile"),
    "deck": Entry(op.ZONE_DECK, "onto its owner's deck"),
    "deck bottom": Entry(op.ZONE_DECK_BOTTOM, "under its owner's deck"),
    "play": Entry(op.ZONE_VILLAGE, "into your Village"),
    "rewards": Entry(op.ZONE_REWARDS, "to the rewards of its owner's opponent"),
    "removed": Entry(op.ZONE_REMOVED, "out of the game"),
}
POSITIONS = {"head": Entry(op.POSITION_HEAD, "Head"), "back": Entry(op.POSITION_BACK, "a Back")}
PLACEMENTS = {"of": Entry(op.OP_PLACE, "in the team of"), "against": Entry(op.OP_OPPOSE, "against")}
DURATIONS = {
    "this turn": Entry(op.DURATION_TURN, "this turn"),
    "through next turn": Entry(op.DURATION_NEXT_TURN, "until the next turn ends"),
    "for good": Entry(op.DURATION_IN_PLAY, "from now on"),
}
DECKS: dict[str, Entry[Code]] = {
    "my deck": Entry((op.SELECT_FILTERED, (op.SELECT_ZONE, op.ZONE_DECK), op.FILTER_MY), "your deck"),
    "enemy deck": Entry((op.SELECT_FILTERED, (op.SELECT_ZONE, op.ZONE_DECK), ENEMY_FILTER), "the opponent's deck"),
}

# Modifiers

FIXED_MODIFIERS = {
    "swaps power": Entry(build_power_modifier(op.POWER_SWAP), "swaps Combat and Support"),
    "keeps printed power": Entry(build_power_modifier(op.POWER_LOCK), "is held at its printed power"),
    "cannot gain power": Entry(build_power_modifier(op.POWER_CAP), "gains no more power"),
    "cannot add power": _define_modifier(op.MOD_NO_POWER, "adds nothing to its team's power"),
    "cannot battle": _define_modifier(op.MOD_NO_BATTLE, "can't be sent out"),
    "cannot attack": _define_modifier(op.MOD_NO_ATTACK, "can't attack"),
    "cannot block": _define_modifier(op.MOD_NO_BLOCK, "can't block"),
    "cannot be blocked": _define_modifier(op.MOD_UNBLOCKABLE, "can't be blocked"),
    "cannot team": _define_modifier(op.MOD_NO_TEAM, "can't be teamed up"),
    "cannot score": _define_modifier(op.MOD_NO_SCORE, "wins no rewards for its team"),
    "must battle": _define_modifier(op.MOD_MUST_BATTLE, "must be sent out if it can"),
    "must be blocked": _define_modifier(op.MOD_MUST_BE_BLOCKED, "must be blocked if possible"),
    "fights mentally": _define_modifier(op.MOD_MENTAL_BATTLE, "fights a Mental Power Battle"),
    "cannot fight mentally": _define_modifier(op.MOD_NO_MENTAL, "keeps its battle from being a Mental Power Battle"),
    "skips showdown": _define_modifier(op.MOD_SKIP_SHOWDOWN, "skips the Showdown"),
    "cannot be damaged": _define_modifier(op.MOD_NO_DAMAGE, "takes no damage"),
    "cannot be damaged in showdown": _define_modifier(op.MOD_NO_SHOWDOWN_DAMAGE, "takes no Showdown damage"),
    "cannot be damaged by effects": _define_modifier(op.MOD_NO_EFFECT_DAMAGE, "takes no damage from effects"),
    "cannot be healed": _define_modifier(op.MOD_NO_HEAL, "can't be healed"),
    "cannot be negated": _define_modifier(op.MOD_NO_NEGATE, "can't be negated"),
    "is silenced": _define_modifier(op.MOD_SILENCED, "has its text turned off"),
    "cannot be played": _define_modifier(op.MOD_NO_PLAY, "can't be played"),
    "arrives injured": _define_modifier(op.MOD_ARRIVES_INJURED, "is deployed injured"),
    "deploys freely": _define_modifier(op.MOD_FREE_DEPLOYMENT, "doesn't use up the turn's deployment"),
    "may share its name": _define_modifier(op.MOD_SHARED_NAME, "may be in play beside a Ninja of its name"),
    "survives damage": _define_modifier(op.MOD_SURVIVES_DAMAGE, "is never discarded by damage"),
    "needs no sacrifice": _define_modifier(op.MOD_NO_SACRIFICE, "is played without its Sacrifice"),
    # Of players:
    "track that name": Entry(CompiledModifier(op.MOD_TRACKS, op.VAR_NAME), "has that name Tracked"),
    "cannot advance": _define_modifier(op.MOD_NO_ADVANCE, "skips the End Phase's marker step"),
}
RELATIVE_MODIFIERS = {
    "cannot block": Entry(op.MOD_NO_BLOCK, "can't block {0}"),
    "cannot use": Entry(op.MOD_NO_USE, "can't use {0}"),
    "pays nothing for": Entry(op.MOD_FREE_JUTSU, "pays nothing for {0}"),
    "pays any symbols for": Entry(op.MOD_ANY_SYMBOLS, "pays with any symbols for {0}"),
    "ignores requirements of": Entry(op.MOD_NO_REQUIREMENTS, "ignores the requirements of {0}"),
    "cannot be blocked by": Entry(op.MOD_UNBLOCKABLE, "can't be blocked by {0}"),
    "cannot be targeted by": Entry(op.MOD_NO_TARGET, "can't be targeted by {0}"),
    "cannot be affected by": Entry(op.MOD_IMMUNE, "is unaffected by {0}"),
    "cannot be damaged by": Entry(op.MOD_NO_DAMAGE, "takes no damage from {0}"),
}
POWER_SETTERS = {
    "power": Entry(op.POWER_SET, "has power {0}/{1}"),
    "printed power": Entry(op.POWER_BASE, "counts as {0}/{1}"),
}
STAT_SETTERS = {
    "combat": Entry((op.POWER_SET, op.STAT_COMBAT), "has Combat equal to {0}"),
    "support": Entry((op.POWER_SET, op.STAT_SUPPORT), "has Support equal to {0}"),
    "printed combat": Entry((op.POWER_BASE, op.STAT_COMBAT), "counts its Combat as {0}"),
}
NUMBER_MODIFIERS = {
    "entrance": Entry(op.MOD_ENTRANCE, "gets {0} entrance cost"),
    "hand cost": Entry(op.MOD_HAND_COST, "gets {0} hand cost"),
    "mental": Entry(op.MOD_MENTAL, "gets {0} Mental Power"),
    "team power": Entry(op.MOD_TEAM_POWER, "gets {0} power for its team"),
    "team mental": Entry(op.MOD_TEAM_MENTAL, "gets {0} Mental Power for its team"),
    "team size": Entry(op.MOD_TEAM_SIZE, "gets {0} room in its team"),
    "worth": Entry(op.MOD_WORTH, "gets {0} worth when it pays for a Jutsu"),
    "activations": Entry(op.MOD_ACTIVATIONS, "gets {0} uses a turn of each activated effect"),
    "surges": Entry(op.MOD_SURGES, "gets {0} Surges a turn"),
    # Of players:
    "draws": Entry(op.MOD_DRAWS, "has {0} to the turn's draw"),
    "deployments": Entry(op.MOD_DEPLOYMENTS, "has {0} deployments a turn"),
    "missions": Entry(op.MOD_MISSIONS, "has {0} Missions a turn"),
    "hand limit": Entry(op.MOD_HAND_LIMIT, "has {0} to the hand limit"),
    "goal": Entry(op.MOD_GOAL, "has {0} to the rewards needed to win"),
}
TEXT_PROPERTIES = {
    "attribute": Entry((op.MOD_ATTRIBUTE, op.TEXT_ADD), "gains the {0} attribute"),
    "only attribute": Entry((op.MOD_ATTRIBUTE, op.TEXT_REPLACE), "has only the {0} attribute"),
    "name": Entry((op.MOD_NAME, op.TEXT_ADD), "is also named {0}"),
    "only name": Entry((op.MOD_NAME, op.TEXT_REPLACE), "is renamed {0}"),
}

# Selectors

ZONES = {
    "play": Entry(op.ZONE_VILLAGE, "in play"),
    "hand": Entry(op.ZONE_HAND, "in hand"),
    "chakra": Entry(op.ZONE_CHAKRA, "in Chakra"),
    "discard": Entry(op.ZONE_DISCARD, "in the discard pile"),
    "deck": Entry(op.ZONE_DECK, "in the deck"),
    "rewards": Entry(op.ZONE_REWARDS, "among the rewards"),
    "chain": Entry(op.ZONE_CHAIN, "being played"),
    "removed": Entry(op.ZONE_REMOVED, "out of the game"),
}
KEYWORD_FILTERS: dict[str, FilterEntry[Code]] = {
    "card": FilterEntry(None, "cards", Slot.NOUN, FilterRole.NONE),
    "cards": FilterEntry(None, "cards", Slot.NOUN, FilterRole.NONE),
    "this": _define_source(op.VAR_THIS, "this card"),
    "user": _define_source(op.VAR_USER, "the user"),
    "target": _define_source(op.VAR_TARGET, "the target"),
    "second target": _define_source(op.VAR_SECOND_TARGET, "the second target"),
    "it": _define_source(op.VAR_IT, "it"),
    "that": _define_source(op.VAR_THAT, "that card"),
    "cause": _define_source(op.VAR_CAUSE, "the cause"),
    "chosen": _define_source(op.VAR_CHOSEN, "the same"),
    "host": _define_source(op.VAR_HOST, "the host"),
    "payment": _define_source(op.VAR_PAYMENT, "the payment"),
    "revealed": _define_source(op.VAR_REVEALED, "the revealed cards"),
    "saved": _define_source(op.VAR_SAVED, "the earlier choice"),
    "team": _define_source((op.SELECT_TEAM, op.VAR_USER), "this team"),
    "opposing": _define_source((op.SELECT_AGAINST, op.VAR_USER), "the opposing team"),
    **{
        name: FilterEntry((op.SELECT_ZONE, ZONES[name].code), ZONES[name].description, Slot.SUFFIX, FilterRole.ZONE)
        for name in ("hand", "chakra", "deck", "rewards")
    },
    "my": FilterEntry(op.FILTER_MY, "your", Slot.DETERMINER),
    "enemy": FilterEntry(ENEMY_FILTER, "enemy", Slot.DETERMINER),
    "other": FilterEntry((op.FILTER_NOT, (op.FILTER_IN, op.VAR_USER)), "other"),
    **{name.lower(): FilterEntry(kind, name, Slot.NOUN) for kind, name in enumerate(cards.KIND_NAMES)},
    "permanent": FilterEntry(op.FILTER_PERMANENT, "Permanent"),
    "counter": FilterEntry(op.FILTER_COUNTER, "Counter"),
    "healthy": FilterEntry(op.FILTER_HEALTHY, "healthy"),
    "injured": FilterEntry(op.FILTER_INJURED, "injured"),
    "head": FilterEntry(op.FILTER_HEAD, "Head"),
    "back": FilterEntry(op.FILTER_BACK, "Back"),
    "sent": FilterEntry(op.FILTER_SENT, "sent-out"),
    "standby": FilterEntry((op.FILTER_NOT, op.FILTER_SENT), "Stand-By"),
    "attacking": FilterEntry(op.FILTER_ATTACKING, "attacking"),
    "blocking": FilterEntry(op.FILTER_BLOCKING, "blocking"),
    "opposed": FilterEntry(op.FILTER_OPPOSED, "opposed"),
    "new": FilterEntry(op.FILTER_NEW, "newly arrived"),
    "latest": FilterEntry(op.FILTER_LATEST, "just deployed"),
    "acted": FilterEntry(op.FILTER_ACTED, "Jutsu-using"),
    "playable": FilterEntry(op.FILTER_PLAYABLE, "deployable"),
    "unseen": FilterEntry(op.FILTER_UNSEEN, "unscanned"),
    "attached": FilterEntry(op.FILTER_ATTACHED, "attached"),
    "activating": FilterEntry(op.FILTER_ACTIVATING, "with an effect on the chain", Slot.SUFFIX),
    "tracked": FilterEntry(op.FILTER_TRACKED, "Tracked"),
    "named so": FilterEntry(op.FILTER_NAME_CHOSEN, "with that name", Slot.SUFFIX),
    "unranked": FilterEntry((op.FILTER_NOT, (op.EXPR_GE, op.STAT_RANK, 1)), "unranked"),
    "selfish": FilterEntry(op.FILTER_SELFISH, "user-targeting"),
    "usable": FilterEntry((op.FILTER_USABLE,), "that the user could use on itself", Slot.SUFFIX),
}
TEXT_TESTS = {
    "named": Entry(op.FILTER_NAMED, "with {0} in the name"),
    "attribute": Entry(op.FILTER_ATTRIBUTE, "with the {0} attribute"),
    "needing": Entry(op.FILTER_NEEDS, "needing {0}"),
}
# The compiler appends the operand to the code.
RELATIONS: dict[str, FilterEntry[Instruction]] = {
    "team of": FilterEntry((op.SELECT_TEAM,), "the team of {0}", Slot.GROUP, FilterRole.SOURCE),
    "against": FilterEntry((op.SELECT_AGAINST,), "the team opposing {0}", Slot.GROUP, FilterRole.SOURCE),
    "user of": FilterEntry((op.SELECT_USERS,), "the user of {0}", Slot.GROUP, FilterRole.SOURCE),
    "symbol like": FilterEntry((op.FILTER_LIKE, op.MOD_SYMBOL), "sharing a symbol with {0}", Slot.SUFFIX),
    "named like": FilterEntry((op.FILTER_LIKE, op.MOD_NAME), "named like {0}", Slot.SUFFIX),
}
SYMBOLS: dict[str, Entry[Code]] = {
    **{
        name.lower(): Entry((op.EXPR_WORD, letter), f"the {name} symbol") for letter, name in cards.SYMBOL_NAMES.items()
    },
    "chosen": Entry(op.VAR_SYMBOL, "the chosen symbol"),
}
RANKS = {"student": 1, "genin": 2, "chunin": 3, "special jonin": 4, "anbu": 4, "jonin": 5, "sannin": 6, "satoosa": 6}
PLAYERS = {
    "you": Entry(op.SELECT_YOU, "you"),
    "opponent": Entry(op.SELECT_OPPONENT, "the opponent"),
    "each player": Entry(op.SELECT_PLAYERS, "each player"),
    "attacker": Entry(op.SELECT_ATTACKER, "the player whose turn it is"),
}

# Values and conditions

STATS = {
    "combat": Entry(op.STAT_COMBAT, "Combat"),
    "support": Entry(op.STAT_SUPPORT, "Support"),
    "power": Entry(op.STAT_POWER, "power"),
    "injured combat": Entry(op.STAT_INJURED_COMBAT, "injured Combat"),
    "injured support": Entry(op.STAT_INJURED_SUPPORT, "injured Support"),
    "printed combat": Entry(op.STAT_PRINTED_COMBAT, "printed Combat"),
    "printed support": Entry(op.STAT_PRINTED_SUPPORT, "printed Support"),
    "mental": Entry(op.STAT_MENTAL, "Mental Power"),
    "entrance": Entry(op.STAT_ENTRANCE, "entrance cost"),
    "printed entrance": Entry(op.STAT_PRINTED_ENTRANCE, "printed entrance cost"),
    "hand cost": Entry(op.STAT_HAND_COST, "hand cost"),
    "cost": Entry(op.STAT_COST, "Chakra cost"),
    "cost symbols": Entry(op.STAT_COST_SYMBOLS, "count of cost symbols"),
    "coins": Entry(op.STAT_COINS, "coin count"),
    "team size": Entry(op.STAT_TEAM_SIZE, "team size"),
    "team power": Entry(op.STAT_TEAM_POWER, "team power"),
    "team mental": Entry(op.STAT_TEAM_MENTAL, "team Mental Power"),
}
PLAYER_STATS = {
    "marker": Entry(op.STAT_MARKER, "Turn Marker"),
    "won": Entry(op.STAT_WON, "score this turn"),
    "sent": Entry(op.STAT_SENT, "count of teams sent out this turn"),
    "deployments": Entry(op.STAT_DEPLOYMENTS, "count of deployments left"),
}
VARIABLES = {"x": Entry(op.VAR_X, "X"), "amount": Entry(op.VAR_AMOUNT, "that amount")}
BINARY_OPERATORS = {
    "*": Entry(op.EXPR_MULTIPLY, "{0} times {1}"),
    "per": Entry(op.EXPR_DIVIDE, "one for every {1} in {0}"),
    "min": Entry(op.EXPR_MIN, "the lesser of {0} and {1}"),
    "max": Entry(op.EXPR_MAX, "the greater of {0} and {1}"),
}
COMPARATORS = {
    "<=": Entry(op.EXPR_LE, "at most"),
    ">=": Entry(op.EXPR_GE, "at least"),
    "<": Entry(op.EXPR_LT, "under"),
    ">": Entry(op.EXPR_GT, "over"),
    "=": Entry(op.EXPR_EQ, "exactly"),
    "!=": Entry(op.EXPR_NE, "other than"),
}
TURNS: dict[str, Entry[Code]] = {
    "my turn": Entry((op.SELECT_FILTERED, op.SELECT_ATTACKER, op.FILTER_MY), "it is your turn"),
    "enemy turn": Entry((op.SELECT_FILTERED, op.SELECT_ATTACKER, ENEMY_FILTER), "it is the opponent's turn"),
}
