"""Adds Jutsu, Missions and triggered effects to the chain, and resolves it from the newest link."""

from .. import actions
from .. import opcodes as op
from ..actions import Action, CardRef
from ..effects.activation import enqueue_effect
from ..effects.characteristics import get_symbols, has_keyword
from ..effects.events import RunTrigger, emit_event
from ..effects.filters import meets_requirements
from ..effects.interpreter import RunScript, can_pay_first_step, run_script
from ..effects.modifiers import add_modifier, create_scope, get_modifiers
from ..effects.movement import emit_arrivals, move_card, put_in_play
from ..effects.targeting import bind_targets, get_target_selector, list_legal_targets
from ..model import deck_top
from ..model.abilities import COIN, TARGET_VARIABLES, Scope
from ..model.cards import MASTERY, PERMANENT, has_common_item
from ..model.chain_link import FAILS_IF_INJURED, IS_ACTIVATED, IS_NEGATED, IS_WAIVED, ChainLink
from ..model.entities import CHAIN, CHAKRA, VILLAGE, CardInstance, get_ids
from ..model.prompts import CHOOSE_CARDS, MANUAL_TEXT, Prompt
from ..model.state import State, Task, register_task
from ..model.zones import require_public
from .action_specs import register_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.abilities import Data

MASTERY_STEPS = [
    [op.OP_IF, op.VAR_CHOSEN, [[op.OP_MOVE, op.VAR_CHOSEN, op.ZONE_DISCARD], [op.OP_MOVE, op.VAR_IT, op.ZONE_HAND]], []]
]


def create_play_scope(instance: CardInstance, user_id: int, x: int = 0) -> Scope:
    """Return the scope of a card that is being played. `user_id` is 0 unless it is a Jutsu."""
    entity_id = instance.entity_id
    return Scope(instance.seat, {op.VAR_THIS: [entity_id], op.VAR_USER: [user_id or entity_id], op.VAR_X: x})


def add_link(
    state: State,
    instance: CardInstance,
    user: CardInstance | None,
    target_refs: Sequence[CardRef],
    x: int,
    paid: Sequence[CardInstance],
    is_waived: bool,
) -> None:
    earlier_links, entity_id = state.chain, instance.entity_id
    user_id = user.entity_id if user else 0
    bindings = {op.VAR_PAYMENT: get_ids(paid)} if op.VAR_PAYMENT in instance.card.code else {}
    targets: list[CardInstance] = []
    if instance.card.get_abilities(op.ABILITY_TARGET):
        # A target's filter may read the user or the cost of this link.
        state.set_field(state, "chain", earlier_links + [ChainLink(entity_id, user_id, (), x, {})])
        scope = create_play_scope(instance, user_id, x)
        scope.variables.update(bindings)
        bind_targets(
            state, instance, scope, target_refs, () if user and not state.rules.targets_before_paying else paid
        )
        for name in TARGET_VARIABLES:
            if name in scope.variables:
                bindings[name] = scope.variables[name]
                targets += map(state.get_card, bindings[name])
    elif instance.card.has_manual_text:
        for card_ref in target_refs:
            targets.append(require_public(state, instance.seat, card_ref, targets))
    locations = [(target.entity_id, target.zone) for target in targets]
    link = ChainLink(entity_id, user_id, locations, x, bindings, IS_WAIVED * is_waived)
    state.set_field(state, "chain", earlier_links + [link])
    if user:
        add_modifier(state, user, op.MOD_ACTED)
        emit_event(state, op.EVENT_USES, (user,), [entity_id])
    emit_event(state, op.EVENT_TARGETED, targets, [entity_id])
    emit_event(state, op.EVENT_PLAYED, (instance,))


def enqueue_triggers(state: State, stack_size: int) -> None:
    """Move the triggers of cards in play, of the tasks above `stack_size`, to the chain. Their order is kept."""
    for task in state.task_stack[stack_size:]:
        if isinstance(task, RunTrigger) and state.get_card(task.scope.source_id).zone == VILLAGE:
            state.task_stack.remove(task)
            enqueue_effect(state, task.steps, task.scope, task.flags, False)


@register_action(actions.RESOLVE, "[N]", "The chain resolves", has_seat=False)
def _resolve_chain(state: State, seat: int, action: Action) -> None:
    """A number limits it to that many of the newest links."""
    state.task_stack.append(ResolveChain(True, max(0, len(state.chain) - action.numbers[0]) if action.numbers else 0))


def _resolve_effect(state: State, link: ChainLink) -> None:
    source, scope = state.get_card(link.entity_id), Scope.from_data(link.bindings)
    failure = ""
    if link.flags & IS_NEGATED:
        failure = "it was negated"
    elif link.targets[0][1] != source.zone:
        failure = "the card has gone"
    elif link.flags & FAILS_IF_INJURED and source.injured:
        failure = "the Ninja is injured"
    elif not link.flags & IS_ACTIVATED:
        state.task_stack.append(RunTrigger(link.steps, scope, link.x))
    elif can_pay_first_step(state, scope, link.steps):
        state.task_stack.append(RunScript(link.steps, scope))
    else:
        failure = "its first step can't be done"
    if failure:
        state.remarks.append("%s's effect fails: %s" % (source.card.name, failure))


def _find_failure(state: State, link: ChainLink, scope: Scope) -> str:
    """Return why `link` fails, or "". Targets that have moved or no longer qualify are removed from `scope`."""
    instance = state.get_card(link.entity_id)
    if get_modifiers(state, instance, op.MOD_NEGATED):
        return "it was negated"
    if link.user_id and not state.get_card(link.user_id).lane:
        return "its user has gone"
    if not link.flags & IS_WAIVED and not meets_requirements(state, instance, scope):
        return "its requirement is no longer met"
    unmoved_ids = [target_id for target_id, zone in link.targets if state.get_card(target_id).zone == zone]
    abilities = instance.card.get_abilities(op.ABILITY_TARGET)
    valid_ids = [] if abilities else unmoved_ids
    for name, ability in zip(TARGET_VARIABLES, abilities):
        legal_ids = get_ids(list_legal_targets(state, instance, get_target_selector(ability), scope))
        scope.variables[name] = [
            target_id for target_id in scope.get_ids(name) if target_id in unmoved_ids and target_id in legal_ids
        ]
        valid_ids += scope.variables[name]
    return "its target has gone" if link.targets and not valid_ids else ""


@register_task
class ResolveChain(Task):
    """Resolves links until `kept_count` are left. If `waits_for_players`, manual text opens a prompt."""

    NAME = "resolve"

    def __init__(self, waits_for_players: bool, kept_count: int = 0) -> None:
        self.waits_for_players = waits_for_players
        self.kept_count = kept_count

    def run(self, state: State) -> None:
        if len(state.chain) <= self.kept_count:
            return
        link = state.chain[-1]
        if link.steps:
            state.set_field(state, "chain", state.chain[:-1])
            state.task_stack.append(self)
            _resolve_effect(state, link)
            return
        instance = state.get_card(link.entity_id)
        card = instance.card
        scope = create_play_scope(instance, link.user_id, link.x)
        scope.variables.update(link.bindings)
        failure = _find_failure(state, link, scope)
        state.set_field(state, "chain", state.chain[:-1])
        state.task_stack.append(self)
        finish = FinishLink(link.entity_id)
        if failure:
            state.remarks.append("%s fails: %s" % (card.name, failure))
            finish.run(state)
            return
        if link.user_id and has_keyword(state, state.get_card(link.user_id), MASTERY):
            state.task_stack.append(OfferMastery(link.entity_id, link.user_id))
        emit_event(state, op.EVENT_RESOLVED, (instance,), [link.user_id] * bool(link.user_id))
        is_manual = self.waits_for_players and card.has_manual_text
        if is_manual:
            state.push_tasks((PromptManualText(link.entity_id), finish))
        if card.keywords & PERMANENT:
            _put_permanent_in_play(state, instance, scope, link.x)
        run_script(state, [step for ability in card.get_abilities(op.ABILITY_RESOLVE) for step in ability.body], scope)
        if not is_manual:
            finish.run(state)

    def to_data(self) -> Data:
        return [self.waits_for_players, self.kept_count]


def _put_permanent_in_play(state: State, instance: CardInstance, scope: Scope, x: int) -> None:
    for name in TARGET_VARIABLES:
        for target_id in scope.get_ids(name):
            if target_id > 0:
                add_modifier(state, state.get_card(target_id), name, 1, COIN, instance.entity_id)
    put_in_play(state, instance, instance.seat)
    emit_arrivals(state, (instance,))
    printed_coins = instance.card.coins
    if isinstance(printed_coins, str):  # "X" or "X+1"
        state.set_field(instance, "countdown_coins", x + int(printed_coins[1:] or 0))


class _CardTask(Task):
    def __init__(self, entity_id: int) -> None:
        self.entity_id = entity_id

    def to_data(self) -> Data:
        return [self.entity_id]


@register_task
class PromptManualText(_CardTask):
    NAME = "manual text"

    def run(self, state: State) -> None:
        for player in state.players:  # the text may shuffle a deck
            deck_top.forget_order(state, player)
        prompt = Prompt(MANUAL_TEXT, state.get_card(self.entity_id).seat, "Carry out its text", self.entity_id)
        prompt.has_default = True
        state.set_field(state, "prompt", prompt)


@register_task
class FinishLink(_CardTask):
    """A card that has resolved or failed becomes Chakra, unless its text has moved it."""

    NAME = "finish link"

    def run(self, state: State) -> None:
        instance = state.get_card(self.entity_id)
        if instance.zone == CHAIN:
            move_card(state, instance, CHAKRA)
            emit_event(state, op.EVENT_SPENT, (instance,))


@register_task
class OfferMastery(Task):
    NAME = "offer mastery"

    def __init__(self, jutsu_id: int, user_id: int) -> None:
        self.jutsu_id = jutsu_id
        self.user_id = user_id

    def run(self, state: State) -> None:
        jutsu, user = state.get_card(self.jutsu_id), state.get_card(self.user_id)
        options = [
            chakra
            for chakra in state.players[user.seat].piles[CHAKRA]
            if chakra is not jutsu and has_common_item(get_symbols(state, chakra), jutsu.card.symbols)
        ]
        if options and jutsu.zone == CHAKRA and user.zone == VILLAGE:
            prompt = Prompt(CHOOSE_CARDS, user.seat, "Mastery: discard a Chakra to take the Jutsu back?", self.user_id)
            prompt.option_ids, prompt.max_count, prompt.has_default = get_ids(options), 1, True
            prompt.steps, prompt.scope = MASTERY_STEPS, create_scope(user).bind_variable(op.VAR_IT, [self.jutsu_id])
            state.set_field(state, "prompt", prompt)

    def to_data(self) -> Data:
        return [self.jutsu_id, self.user_id]
