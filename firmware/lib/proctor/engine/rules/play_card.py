"""Playing and charging cards, using their activated abilities, and Surge."""

from .. import actions
from .. import opcodes as op
from ..actions import PART_USER, Action
from ..effects.activation import activate_ability, enqueue_effect, list_usable_abilities
from ..effects.chakra import can_afford, get_chakra_costs
from ..effects.characteristics import get_hand_cost, has_keyword, has_name_conflict, list_namesakes
from ..effects.events import emit_event
from ..effects.filters import meets_requirements
from ..effects.interpreter import RunScript, count_uses, create_spend_step, run_script
from ..effects.modifiers import create_scope, get_modifiers, get_source_name, sum_modifiers
from ..effects.movement import emit_arrivals, move_card, move_own_card, put_in_play
from ..effects.team_restrictions import describe_first_modifier
from ..errors import IllegalActionError, IncompleteActionError, format_count
from ..model.cards import (
    AMBUSH,
    CLIENT,
    COUNTER,
    GROWTH,
    JUTSU,
    KIND_NAMES,
    MISSION,
    NINJA,
    PLATOON,
    SQUAD,
    SURGE,
    Card,
    format_chakra_costs,
)
from ..model.entities import CHAIN, CHAKRA, HAND, REINFORCEMENTS, VILLAGE, CardInstance, Player
from ..model.state import EXCHANGE_PHASE, MISSION_PHASE, State
from ..model.teams import assign_team
from ..model.zones import find_known, is_reinforcement, require_card, require_in_play, require_in_zone, require_own_seat
from .action_specs import register_action
from .battle import close_blocks, require_own_turn
from .chain import add_link, create_play_scope, enqueue_triggers
from .costs import check_entrance_cost, pay_chakra_cost, pay_hand_cost

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.abilities import Code
    from ..model.state import TurnCounter

PLAY_COUNTERS: dict[int, TurnCounter] = {NINJA: "deployment_count", MISSION: "mission_count", CLIENT: "client_count"}
_PLAY_LIMIT_KEYS = {NINJA: op.MOD_DEPLOYMENTS, MISSION: op.MOD_MISSIONS}
_SURGE_POWER = [
    op.OP_MODIFY,
    op.VAR_THIS,
    op.MOD_POWER,
    [op.EXPR_LIST, [op.EXPR_WORD, op.POWER_ADD], 2, 2],
    op.DURATION_TURN,
]
_SURGE_PAYMENT = [op.SELECT_FILTERED, op.VAR_PAYMENT, [op.FILTER_IN, [op.SELECT_ZONE, op.ZONE_HAND]]]
_SURGE_STEPS: list[Code] = [[op.OP_MOVE, _SURGE_PAYMENT, op.ZONE_DISCARD], _SURGE_POWER]


def _require_own_mission_phase(state: State, seat: int) -> None:
    require_own_turn(state, seat)
    if state.phase != MISSION_PHASE:
        state.refuse_unless_waived("The Mission Phase ended when teams were formed")


def _enter_exchange(state: State) -> None:
    if not state.lane_count:
        raise IllegalActionError("Jutsu and Surge wait for a battle, before its Showdown")
    close_blocks(state)
    state.set_field(state, "phase", EXCHANGE_PHASE)


def _count_play(state: State, player: Player, kind: int) -> None:
    counter = PLAY_COUNTERS[kind]
    count = getattr(player, counter)
    limit = 1 + (sum_modifiers(state, player, _PLAY_LIMIT_KEYS[kind]) if kind in _PLAY_LIMIT_KEYS else 0)
    if count >= limit:
        allowance = "%d Ninja" % limit if kind == NINJA else format_count(limit, KIND_NAMES[kind])
        state.refuse_unless_waived("%s a turn, and you have played %d" % (allowance, count))
    state.set_field(player, counter, count + 1)


def check_unique_name(state: State, instance: CardInstance, seat: int) -> None:
    if has_name_conflict(state, instance, seat):
        kind_name = KIND_NAMES[instance.card.kind] if list_namesakes(state, instance, seat) else "card"
        state.refuse_unless_waived("You have a %s of that name in play, and 1 is the limit" % kind_name)


@register_action(actions.CHARGE, "CARD...", "charges")
def _charge_cards(state: State, seat: int, action: Action) -> None:
    _require_own_mission_phase(state, seat)
    for card_ref in action.cards:
        move_own_card(state, seat, card_ref, HAND, CHAKRA)


def _get_origin(state: State, seat: int, action: Action, card: Card) -> int:
    card_ref = action.cards[0]
    if is_reinforcement(card):
        return REINFORCEMENTS
    if action.origin is not None:
        return action.origin
    if (
        card.keywords & AMBUSH
        and not find_known(state, seat, card_ref, HAND)
        and find_known(state, seat, card_ref, CHAKRA)
    ):
        return CHAKRA
    return HAND


@register_action(actions.PLAY, "CARD [by NINJA] [on TARGET...] [over NINJA...] [pay CARD...] [from ZONE]", "plays")
def _play_card(state: State, seat: int, action: Action) -> None:
    card_ref, player = action.cards[0], state.players[seat]
    card = require_card(state, card_ref.card_id)
    origin = _get_origin(state, seat, action, card)
    has_sacrifice = bool(card.get_abilities(op.ABILITY_SACRIFICE))
    is_waived = state.waiver_count > 0
    if origin == REINFORCEMENTS and not (card.keywords & SQUAD or has_sacrifice):
        state.refuse_unless_waived("A Reinforcement enters play by an effect, or with its Sacrifice")
    if action.user and card.kind != JUTSU:
        raise IllegalActionError("Only a Jutsu has a user")
    if (
        action.replaced
        and not has_sacrifice
        and not (card.kind == NINJA and card.keywords & (GROWTH | PLATOON | SQUAD))
    ):
        state.refuse_unless_waived("Only a Growth, Platoon or Squad replaces a Ninja")
    require_own_seat(seat, card_ref.seat)
    instance = require_in_zone(state, seat, card_ref, origin)
    assert instance
    if origin not in (HAND, REINFORCEMENTS) and not (origin == CHAKRA and has_keyword(state, instance, AMBUSH)):
        state.refuse_unless_waived("Cards are played from the hand")
    for _, source_id in get_modifiers(state, instance, op.MOD_NO_PLAY)[:1]:
        state.refuse_unless_waived("That card can't be played now (%s)" % get_source_name(state, source_id, instance))
    if card.kind == JUTSU:
        _play_jutsu(state, player, instance, action, is_waived)
    else:
        _play_with_hand_cost(state, player, instance, action, is_waived)


def _play_with_hand_cost(state: State, player: Player, instance: CardInstance, action: Action, is_waived: bool) -> None:
    card, seat, stack_size, replaced = instance.card, player.seat, len(state.task_stack), action.replaced
    if not card.keywords & COUNTER:
        _require_own_mission_phase(state, seat)
    elif seat == state.active_seat or state.phase != MISSION_PHASE:
        state.refuse_unless_waived("A Counter is played in the opponent's Mission Phase")
    if card.kind != NINJA:
        _count_play(state, player, card.kind)
    # Text about cards in a hand applies, so these are read before the card leaves it.
    check_entrance_cost(state, player, instance)
    hand_cost = None if card.hand_cost == "X" else get_hand_cost(state, instance)
    arrives_injured = bool(get_modifiers(state, instance, op.MOD_ARRIVES_INJURED))
    is_free_deployment = bool(get_modifiers(state, instance, op.MOD_FREE_DEPLOYMENT))
    move_card(state, instance, CHAIN)
    if card.code and not meets_requirements(state, instance, create_play_scope(instance, 0)):
        state.refuse_unless_waived("Its requirement is not met")
    has_sacrifice = card.get_abilities(op.ABILITY_SACRIFICE)
    if has_sacrifice:
        from .sacrifice import pay_sacrifice  # many decks never need this module

        pay_sacrifice(state, instance, replaced)
        replaced = ()
    if card.kind == MISSION:
        paid = pay_hand_cost(state, player, instance, action.payment, hand_cost)
        add_link(state, instance, None, action.targets, len(action.payment), paid, is_waived)
        return
    team: list[CardInstance] = []
    if card.kind == CLIENT:
        _check_client_limit(state, player)
    elif card.keywords & (PLATOON | SQUAD if has_sacrifice else GROWTH | PLATOON | SQUAD) or replaced:
        from .keywords import replace_ninja  # many decks never need this module

        team, is_growth = replace_ninja(state, instance, replaced)
        hand_cost = 0 if is_growth else hand_cost
    is_deployed = card.kind == NINJA and not team
    if is_deployed and not is_free_deployment:
        _count_play(state, player, NINJA)
    check_unique_name(state, instance, seat)
    pay_hand_cost(state, player, instance, action.payment, hand_cost)
    if is_deployed and arrives_injured:
        state.set_field(instance, "injured", 1)
    put_in_play(state, instance, seat, is_deployed)
    emit_arrivals(state, (instance,), is_deployed)
    assign_team(state, team)
    if state.rules.chains_effects:
        enqueue_triggers(state, stack_size)


def _check_client_limit(state: State, player: Player) -> None:
    count, limit = len([other for other in player.village if other.card.kind == CLIENT]), state.rules.max_clients
    if count >= limit:
        state.refuse_unless_waived("At most %s in play, and you have %d" % (format_count(limit, "Client"), count))


def _find_user_violation(state: State, jutsu: CardInstance, user: CardInstance) -> str:
    violation = describe_first_modifier(state, (user,), op.MOD_NO_USE, "can't use it", (jutsu,))
    if violation or meets_requirements(state, jutsu, create_play_scope(jutsu, user.entity_id)):
        return violation
    return "%s does not meet its requirement" % user.card.name


def _choose_user(state: State, player: Player, jutsu: CardInstance, action: Action) -> CardInstance:
    if action.user:
        user = require_in_play(state, player.seat, action.user)
        if user.seat != player.seat or not user.lane:
            raise IllegalActionError("%s is not one of your Ninja in battle" % user.card.name)
        candidates = [user]
    else:
        candidates = [ninja for ninja in player.village if ninja.lane]
        if not candidates:
            raise IllegalActionError("A Jutsu needs a user, and you have no Ninja in battle")
    users = [ninja for ninja in candidates if not _find_user_violation(state, jutsu, ninja)]
    if not users:
        users = candidates
        state.refuse_unless_waived(
            _find_user_violation(state, jutsu, users[0])
            if len(users) == 1
            else "None of your Ninja in battle can use it"
        )
    if len(users) == 1:
        return users[0]
    if not state.waiver_count and not any(
        can_afford(state, jutsu, ninja, get_chakra_costs(state, jutsu, ninja)) for ninja in users
    ):
        costs = get_chakra_costs(state, jutsu, users[0])
        reason = "It costs %s; your %d Chakra can't pay that" % (format_chakra_costs(costs), player.count_cards(CHAKRA))
        state.refuse_unless_waived(reason)
    raise IncompleteActionError("%d Ninja could use it" % len(users), PART_USER, VILLAGE)


def _play_jutsu(state: State, player: Player, jutsu: CardInstance, action: Action, is_waived: bool) -> None:
    _enter_exchange(state)
    move_card(state, jutsu, CHAIN)
    user = _choose_user(state, player, jutsu, action)
    x, paid = pay_chakra_cost(state, jutsu, user, action.payment)
    add_link(state, jutsu, user, action.targets, x, paid, is_waived)


@register_action(actions.USE, "CARD [N] [on TARGET...] [pay CARD...]", "uses")
def _use_ability(state: State, seat: int, action: Action) -> None:
    card_ref = action.cards[0]
    usable = [
        card
        for card in map(state.get_card, [active.source_id for active in list_usable_abilities(state)])
        if card.card.id == card_ref.card_id and card.seat == card_ref.get_seat(seat)
    ]
    instance = usable[0] if usable and usable[0].zone != VILLAGE else require_in_play(state, seat, card_ref)
    require_own_seat(seat, instance.seat)
    if state.lane_count:
        _enter_exchange(state)
    activate_ability(state, instance, action.numbers[0] if action.numbers else 0)


@register_action(actions.SURGE, "NINJA pay CARD", "surges")
def _use_surge(state: State, seat: int, action: Action) -> None:
    _enter_exchange(state)
    ninja = require_in_play(state, seat, action.cards[0])
    if ninja.seat != seat or not has_keyword(state, ninja, SURGE):
        state.refuse_unless_waived("%s is not your Ninja with Surge" % ninja.card.name)
    scope = create_scope(ninja)
    if count_uses(state, scope, _SURGE_STEPS) > sum_modifiers(state, ninja, op.MOD_SURGES):
        state.refuse_unless_waived("%s has surged this turn already" % ninja.card.name)
    require_own_seat(seat, action.payment[0].seat)
    paid = require_in_zone(state, seat, action.payment[0], HAND)
    if not paid or ninja not in list_namesakes(state, paid, seat):
        state.refuse_unless_waived("Surge discards a Ninja of the same name")
    scope.variables[op.VAR_PAYMENT] = [(paid or state.get_placeholder(seat, HAND)).entity_id]
    run_script(state, [create_spend_step(_SURGE_STEPS)], scope)
    emit_event(state, op.EVENT_SURGED, (ninja,))
    if state.rules.chains_effects:
        enqueue_effect(state, _SURGE_STEPS, scope, op.FLAG_VALID, True)
    else:
        state.task_stack.append(RunScript(_SURGE_STEPS, scope))
