"""The operations on cards: [opcode, selector, operand...]. Each acts on all of its cards at the same time."""

from .. import opcodes as op
from ..model import deck_top
from ..model.abilities import COIN, IN_PLAY, NEXT_TURN, THIS_TURN, Ability, ActiveAbility, Scope
from ..model.cards import CLIENT, JUTSU, MISSION, NINJA, PERMANENT, PLATOON
from ..model.chain_link import IS_NEGATED, ChainLink
from ..model.entities import CHAIN, DECK, FACE_DOWN, PUBLIC_ZONES, VILLAGE, ZONE_NAMES, CardInstance, Entity, get_ids
from ..model.state import State
from ..model.teams import assign_team
from ..model.zones import get_pile_owner
from .characteristics import get_power, has_name_conflict
from .damage import Hit, deal_damage
from .evaluator import evaluate, select_entities
from .events import emit_event
from .interpreter import KEEPS_INSTRUCTION, Script, register_operation
from .modifiers import add_modifier, get_modifiers
from .movement import MoveEvent, discard_from_play, emit_arrivals, move_to_village, move_unscanned, put_in_play
from .targeting import find_blind_pile, tests_identity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from ..model.abilities import Code

    Cards = list[CardInstance]
    CardTest = Callable[[State, CardInstance, Code], object]
    # Returns the cards that it acted on, which become VAR_CHOSEN, or None to leave that variable alone.
    CardHandler = Callable[[Script, Code, Cards], Cards | None]

DURATIONS = {
    op.DURATION_TURN: THIS_TURN,
    op.DURATION_NEXT_TURN: NEXT_TURN,
    op.DURATION_IN_PLAY: IN_PLAY,
    op.DURATION_COIN: COIN,
}
_UNGRANTED_VARIABLES = (op.VAR_INSTRUCTION, op.VAR_ONCE, op.VAR_PENDING_DAMAGE, op.VAR_CAUSE)


def _list_affected(state: State, scope: Scope, step: Code, can_affect: CardTest) -> list[Entity]:
    source = (state.get_card(scope.source_id),)
    return [
        entity
        for entity in select_entities(state, step[1], scope)
        if not isinstance(entity, CardInstance)
        or (
            entity.zone != FACE_DOWN
            and (entity.entity_id > 0 or step[0] == op.OP_MOVE)
            and not get_modifiers(state, entity, op.MOD_IMMUNE, source)
            and can_affect(state, entity, step)
        )
    ]


def _register_entity_operation(
    opcode: str, can_affect: CardTest, handler: Callable[[Script, Code, list[Entity]], None]
) -> None:
    def list_affected(state: State, scope: Scope, step: Code) -> list[Entity]:
        return _list_affected(state, scope, step, can_affect)

    @register_operation(opcode, flags=KEEPS_INSTRUCTION, precondition=list_affected)
    def run_step(script: Script, step: Code) -> None:
        state, selector = script.state, step[1]
        pile = find_blind_pile(state, selector, script.scope)
        if pile and tests_identity(selector) and state.players[pile.seat].unscanned_counts[pile.zone]:
            script.add_instruction("Apply its text to unscanned cards by hand")
        handler(script, step, list_affected(state, script.scope, step))


def register_card_operation(can_affect: CardTest, *opcodes: str) -> Callable[[CardHandler], CardHandler]:
    """Return a decorator for a handler that gets the selected cards that are not immune and pass `can_affect`."""

    def register(handler: CardHandler) -> CardHandler:
        def run_on_cards(script: Script, step: Code, entities: list[Entity]) -> None:
            done = handler(script, step, [entity for entity in entities if isinstance(entity, CardInstance)])
            if done is not None:
                script.scope.variables[op.VAR_CHOSEN] = get_ids(done)

        for opcode in opcodes:
            _register_entity_operation(opcode, can_affect, run_on_cards)
        return handler

    return register


def get_cause_ids(script: Script) -> list[int]:
    """The user of a Jutsu is also a cause of what it does."""
    source = script.source
    return [source.entity_id] + list(script.scope.get_ids(op.VAR_USER) if source.card.kind == JUTSU else ())


def _is_any_card(state: State, card: CardInstance, step: Code) -> bool:
    return True


def is_ninja(state: State, card: CardInstance, step: Code) -> bool:
    return card.card.kind == NINJA


def is_ninja_in_play(state: State, card: CardInstance, step: Code) -> bool:
    return card.zone == VILLAGE and card.card.kind == NINJA


@register_card_operation(is_ninja_in_play, op.OP_DAMAGE)
def _damage_ninja(script: Script, step: Code, cards: Cards) -> None:
    _, _, expression = step
    state = script.state
    amount, cause_ids, stack_size = (
        evaluate(state, expression, script.scope),
        get_cause_ids(script),
        len(state.task_stack),
    )
    deal_damage(state, [Hit(ninja.entity_id, amount, cause_ids) for ninja in cards])
    script.suspend_below_tasks(stack_size)


@register_card_operation(
    lambda state, card, step: is_ninja_in_play(state, card, step) and not card.injured, op.OP_INJURE
)
def _injure_ninja(script: Script, step: Code, cards: Cards) -> Cards:
    emit_event(script.state, op.EVENT_INJURED, cards, get_cause_ids(script))
    for ninja in cards:
        script.state.set_field(ninja, "injured", 1)
    return cards


def _can_heal(state: State, card: CardInstance, step: Code) -> object:
    return is_ninja_in_play(state, card, step) and card.injured and not get_modifiers(state, card, op.MOD_NO_HEAL)


@register_card_operation(_can_heal, op.OP_HEAL)
def _heal_ninja(script: Script, step: Code, cards: Cards) -> Cards:
    for ninja in cards:
        script.state.set_field(ninja, "injured", 0)
    emit_event(script.state, op.EVENT_HEALED, cards, get_cause_ids(script))
    return cards


def _find_effect_link(state: State, card: CardInstance) -> ChainLink | None:
    links = [link for link in state.chain if link.steps and link.entity_id == card.entity_id]
    return links[-1] if links else None


def _can_negate(state: State, card: CardInstance, step: Code) -> object:
    return (card.zone == CHAIN or _find_effect_link(state, card)) and not get_modifiers(state, card, op.MOD_NO_NEGATE)


@register_card_operation(_can_negate, op.OP_NEGATE)
def _negate_cards(script: Script, step: Code, cards: Cards) -> Cards:
    """For a card in play, this negates its newest effect on the chain."""
    state = script.state
    for card in cards:
        negated = _find_effect_link(state, card)
        if negated:
            chain = [link.with_flag(IS_NEGATED) if link is negated else link for link in state.chain]
            state.set_field(state, "chain", chain)
        else:
            add_modifier(state, card, op.MOD_NEGATED)
        state.remarks.append("%s negates %s" % (script.source.card.name, card.card.name))
    emit_event(state, op.EVENT_NEGATED, cards, get_cause_ids(script))
    return cards


@register_card_operation(_is_any_card, op.OP_MOVE)
def _move_cards(script: Script, step: Code, cards: Cards) -> Cards:
    _, selector, destination = step
    if destination == op.ZONE_VILLAGE:
        return _put_cards_in_play(script, cards, False)
    state = script.state
    is_bottom = destination == op.ZONE_DECK_BOTTOM
    zone = DECK if is_bottom else ZONE_NAMES.index(destination)
    moved, known, cause_ids, stack_size = [], [], get_cause_ids(script), len(state.task_stack)
    for card in cards:
        if card.entity_id < 0:
            moved += [card] * move_unscanned(state, card.seat, card.zone, zone, 1, cause_ids)
        elif card.zone != zone or zone == DECK:
            moved.append(card)
            known.append(card)
            is_singled_out = card.zone == VILLAGE or selector in (op.VAR_THIS, op.VAR_TARGET)
            if zone == DECK and is_singled_out and card.zone in PUBLIC_ZONES:
                state.remarks.append("%s goes %s the deck" % (card.card.name, "under" if is_bottom else "on"))
    discard_from_play(state, [MoveEvent(card, zone, cause_ids) for card in known])
    if [card for card in known if card.zone == VILLAGE]:  # text may yet prevent these discards
        script.suspend_below_tasks(stack_size)
    if destination == op.ZONE_DECK:
        _record_deck_tops(script, moved)
    return moved


def _record_deck_tops(script: Script, cards: Cards) -> None:
    for player in script.state.players:
        card_ids = [
            card.card.id
            for card in cards
            if (card.zone == FACE_DOWN or card.entity_id < 0) and get_pile_owner(card.owner, card.zone) == player.seat
        ]
        if card_ids:
            deck_top.push_group(script.state, player, card_ids)
            scope = script.scope
            scope.variables[op.VAR_STACKED_SEATS] = scope.get_number(op.VAR_STACKED_SEATS) | 1 << player.seat


@register_card_operation(is_ninja, op.OP_DEPLOY)
def _deploy_ninja(script: Script, step: Code, cards: Cards) -> Cards:
    return _put_cards_in_play(script, cards, True)


def _put_cards_in_play(script: Script, cards: Cards, is_deployed: bool) -> Cards:
    state, player = script.state, script.player
    arrivals: Cards = []
    entered = [card for card in cards if enter_village(state, card, player.seat, arrivals, is_deployed)]
    if is_deployed:
        state.set_field(player, "deployment_count", player.deployment_count + len(entered))
    emit_arrivals(state, arrivals, is_deployed, get_cause_ids(script))
    return entered


def enter_village(state: State, card: CardInstance, seat: int, arrivals: Cards, is_deployed: bool = False) -> bool:
    """Move `card` to the Village of `seat` if it can stay there. Append it to `arrivals` unless it was in play."""
    kind = card.card.kind
    if card.zone != VILLAGE and card.card.keywords & PLATOON:
        return False
    if card.entity_id < 0 or not (kind in (NINJA, CLIENT) or card.card.keywords & PERMANENT):
        return False
    if (card.zone == VILLAGE and card.seat == seat) or (kind != MISSION and has_name_conflict(state, card, seat)):
        return False
    if card.zone == VILLAGE:
        assign_team(state, (card,))
        move_to_village(state, card, seat)
    else:
        put_in_play(state, card, seat, is_deployed)
        arrivals.append(card)
    return True


def _modify_entities(script: Script, step: Code, holders: list[Entity]) -> None:
    """The value is evaluated once, now."""
    _, _, key, expression, duration = step
    state, source = script.state, script.source
    value = evaluate(state, expression, script.scope)
    for holder in holders:
        card = holder if isinstance(holder, CardInstance) else None
        old_combat = get_power(state, card)[0] if card and key == op.MOD_POWER else 0
        add_modifier(state, holder, key, value, COIN if key == op.MOD_COIN else DURATIONS[duration], source.entity_id)
        if card and key == op.MOD_COIN:
            state.remarks.append("Put a %s coin on %s" % (value, card.card.name))
        elif card and key == op.MOD_POWER:
            combat, support = get_power(state, card)
            if value[0] != op.POWER_ADD:
                state.remarks.append("%s is now %d/%d" % (card.card.name, combat, support))
            elif source.card.kind == JUTSU and combat > old_combat:
                emit_event(state, op.EVENT_BOOSTED, (card,), [source.entity_id], combat - old_combat)


def _grant_to_entities(script: Script, step: Code, holders: list[Entity]) -> None:
    _, _, abilities, duration, is_own_text = step
    for holder in holders:
        grant_abilities(script, holder, [Ability(*data) for data in abilities], DURATIONS[duration], is_own_text)


def grant_abilities(
    script: Script, holder: Entity, abilities: Sequence[Ability], duration: int, is_own_text: bool
) -> None:
    """Give `holder` abilities, which are evaluated whenever they could apply. `is_own_text` makes it their source."""
    holder_ids = [holder.entity_id]
    scope = script.scope.bind_variable(op.VAR_HOLDER, holder_ids)
    for name in _UNGRANTED_VARIABLES:
        scope.variables.pop(name, None)
    if is_own_text:
        scope.variables[op.VAR_THIS] = scope.variables[op.VAR_USER] = holder_ids
        scope.seat = holder.seat
    for ability in abilities:
        add_modifier(
            script.state, holder, op.MOD_ABILITY, ActiveAbility(ability, scope), duration, script.scope.source_id
        )


_register_entity_operation(op.OP_MODIFY, _is_any_card, _modify_entities)
_register_entity_operation(op.OP_GRANT, lambda state, card, step: card.zone in (VILLAGE, CHAIN), _grant_to_entities)
