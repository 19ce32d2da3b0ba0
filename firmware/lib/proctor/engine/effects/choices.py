"""The operations that may prompt a player. Whether and what they ask never depends on the cards in a hand."""

from .. import opcodes as op
from ..errors import IllegalActionError
from ..model.abilities import Pick, Scope
from ..model.cards import NINJA
from ..model.entities import DECK, FACE_DOWN, REWARDS, get_ids
from ..model.prompts import CHOOSE_CARDS, CHOOSE_OPTION, Prompt
from ..model.state import State, Task, register_task
from .chakra import count_unmatched
from .characteristics import get_symbols
from .evaluator import evaluate, evaluate_count, select_cards, select_entities
from .interpreter import (
    KEEPS_INSTRUCTION,
    PROMPTS,
    Script,
    can_pay_first_step,
    count_uses,
    create_spend_step,
    register_operation,
    run_script,
)
from .targeting import ANY_COUNT, HIDDEN_ZONES, IN_PLAY, find_blind_pile, is_forced_choice, reveal_card, tests_identity

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..model.abilities import Code, Data

_STANDBY_NINJA = [op.SELECT_FILTERED, IN_PLAY, op.FILTER_MY, NINJA, [op.FILTER_NOT, op.FILTER_SENT]]
PICK_TEAM = [op.OP_PICK, _STANDBY_NINJA, 0, ANY_COUNT, op.PICK_CHOICE, "your Ninja, Head first", "team up"]
_PURPOSE_PHRASES = {
    op.ZONE_VILLAGE: "put in play",
    op.ZONE_HAND: "put in hand",
    op.ZONE_CHAKRA: "put in Chakra",
    op.ZONE_DECK: "put on the deck",
    op.ZONE_DECK_BOTTOM: "put under the deck",
    op.ZONE_REWARDS: "become a reward",
    op.ZONE_REMOVED: "remove",
    op.OP_OPPOSE: "place",
}


def _can_pick(state: State, scope: Scope, step: Code) -> bool:
    """Return whether the choice can be made in full, as far as both players can tell."""
    pick = Pick(step)
    pile = find_blind_pile(state, pick.selector, scope)
    possible_count = 0
    if pile and tests_identity(pick.selector):
        if pile.zone in HIDDEN_ZONES:
            return True
        possible_count = state.players[pile.seat].unscanned_counts[pile.zone]
    possible_count += len(select_entities(state, pick.selector, scope))
    return possible_count >= max(1, evaluate_count(state, pick.min_count, scope))


@register_operation(op.OP_PICK, flags=PROMPTS | KEEPS_INSTRUCTION, precondition=_can_pick)
def _pick_cards(script: Script, step: Code) -> None:
    state, scope, pick = script.state, script.scope, Pick(step)
    max_count = evaluate_count(state, pick.max_count, scope)
    min_count = min(evaluate_count(state, pick.min_count, scope), max_count)
    cards = select_cards(state, pick.selector, scope)
    pile = find_blind_pile(state, pick.selector, scope)
    is_search = bool(pile) and tests_identity(pick.selector)
    is_revealing = pick.mode == op.PICK_REVEAL and pile
    is_blind = is_search or is_revealing or (pile and pile.zone in HIDDEN_ZONES and len(cards) > min_count)
    stays_face_down = (
        pile
        and not (is_search or is_revealing)
        and (pick.mode if pile.zone == DECK else pile.zone == REWARDS and min_count == max_count)
    )
    if stays_face_down or not max_count or (not is_blind and is_forced_choice(cards, min_count, max_count)):
        scope.variables[op.VAR_CHOSEN] = get_ids(cards[:max_count])
        return
    required_count = 0 if is_search else min(min_count, len(cards))  # only its holder knows whether a pile has a match
    prompt = Prompt(CHOOSE_CARDS, scope.seat, _describe_pick(pick, required_count, max_count), scope.source_id)
    prompt.pick, prompt.min_count, prompt.max_count = pick, required_count, max_count
    prompt.has_default = not required_count
    prompt.option_ids = get_ids(
        [card for card in cards if not pile or card.zone != pile.zone or card.seat != pile.seat]
    )
    if pile:
        prompt.pile = pile.seat, pile.zone
        prompt.is_secret = bool(pick.mode) or pile.zone in (DECK, REWARDS) or pile.seat != scope.seat
        prompt.requires_pass = is_search and min_count > 0
    script.suspend_for_prompt(prompt)


def _describe_pick(pick: Pick, min_count: int, max_count: int) -> str:
    quantity = "any" if max_count >= ANY_COUNT else "up to " * (1 < max_count > min_count) + str(max_count)
    purpose = _PURPOSE_PHRASES.get(pick.purpose, pick.purpose)
    if pick.mode == op.PICK_REVEAL:
        return "Reveal and tap the top %s of %s" % (min_count, pick.noun)
    verb = "Pick at random" if pick.mode else "Choose"
    return "%s %s%s: %s" % (verb, quantity, " to " + purpose if purpose else "", pick.noun)


@register_task
class ResumeWithCards(Task):
    """Validates the answer to a CHOOSE_CARDS prompt and resumes its script. None is an unscanned card of the pile."""

    NAME = "cards chosen"
    is_script = True

    def __init__(self, prompt: Prompt, entity_ids: Sequence[int | None]) -> None:
        self.prompt = prompt
        self.entity_ids = entity_ids

    def run(self, state: State) -> None:
        prompt, pick, scope = self.prompt, self.prompt.pick, self.prompt.scope
        assert scope
        pile = state.get_placeholder(*prompt.pile) if prompt.pile else None
        chosen_ids = []
        for entity_id in self.entity_ids:
            card = pile if entity_id is None else state.get_card(entity_id)
            assert card
            if pile and card.zone == FACE_DOWN:
                reveal_card(state, card, pile)
            if pick and card.entity_id < 0 and pick.puts_in_play:
                raise IllegalActionError("A card must be scanned to go there")
            if pick and card.entity_id < 0 and pick.mode == op.PICK_REVEAL:
                raise IllegalActionError("A revealed card must be scanned")
            if pick and card.entity_id > 0 and not select_entities(state, pick.selector, scope, card):
                state.refuse_unless_waived("That card can't be chosen here")
            chosen_ids.append(card.entity_id)
        if pick:
            known_count = len([card for card in select_cards(state, pick.selector, scope) if card.entity_id > 0])
            min_count = min(evaluate(state, pick.min_count, scope), evaluate(state, pick.max_count, scope))
            if len(chosen_ids) < min(min_count, known_count):
                state.refuse_unless_waived("A card must be chosen when one can be")
            payment = [get_symbols(state, state.get_card(entity_id)) for entity_id in chosen_ids if pick.symbols]
            if payment and count_unmatched(pick.symbols, payment):
                state.refuse_unless_waived("Those cards lack a symbol of the cost")
        run_script(state, prompt.steps, scope.bind_variable(op.VAR_CHOSEN, chosen_ids))

    def to_data(self) -> Data:
        return [self.prompt.to_data(), self.entity_ids]

    @classmethod
    def from_data(cls, data: Data) -> Task:
        prompt, entity_ids = data
        return ResumeWithCards(Prompt.from_data(prompt), entity_ids)


def _create_option_prompt(script: Script, text: str, labels: Sequence[str], branches: Sequence[Code]) -> Prompt:
    prompt = Prompt(CHOOSE_OPTION, script.scope.seat, text, script.scope.source_id)
    prompt.labels, prompt.branches = labels, branches
    return prompt


@register_operation(op.OP_FLIP, flags=PROMPTS | KEEPS_INSTRUCTION)
def _flip_coin(script: Script, step: Code) -> None:
    _, heads_steps, tails_steps = step
    text = "Flip a coin"
    for entity_id in script.scope.get_ids(op.VAR_IT)[:1]:
        subject = script.state.get_card(entity_id)
        text += " for " + subject.card.name if subject.lane else ""
    prompt = _create_option_prompt(script, text, ["Heads", "Tails"], [heads_steps, tails_steps])
    prompt.is_secret = True
    script.suspend_for_prompt(prompt)


@register_operation(op.OP_MAY, flags=PROMPTS | KEEPS_INSTRUCTION)
def _offer_steps(script: Script, step: Code) -> None:
    _, question, accepted_steps, declined_steps, is_limitable = step
    state, scope = script.state, script.scope
    is_limited = is_limitable and scope.get_number(op.VAR_ONCE)
    flags = is_limited & op.FLAG_ONCE_PER_GAME
    if not can_pay_first_step(state, scope, accepted_steps) or (
        is_limited and count_uses(state, scope, accepted_steps, flags)
    ):
        script.prepend_steps(declined_steps)
        return
    if is_limited:
        accepted_steps = [create_spend_step(accepted_steps, flags)] + accepted_steps
    prompt = _create_option_prompt(script, question, ["Yes", "No"], [accepted_steps, declined_steps])
    prompt.has_default = True
    script.suspend_for_prompt(prompt)


@register_operation(op.OP_OPTION, flags=PROMPTS | KEEPS_INSTRUCTION)
def _choose_option(script: Script, step: Code) -> None:
    labels, branches = [], []
    for label, steps in step[1:]:
        if can_pay_first_step(script.state, script.scope, steps):
            labels.append(label)
            branches.append(steps)
    if len(branches) > 1:
        script.suspend_for_prompt(_create_option_prompt(script, "Choose one", labels, branches))
    elif branches:
        script.prepend_steps(branches[0])


@register_operation(op.OP_ORGANISE)
def _organise_teams(script: Script, step: Code) -> None:
    script.prepend_steps([PICK_TEAM, [op.OP_IF, op.VAR_CHOSEN, [[op.OP_FORM_TEAM, op.VAR_CHOSEN], step], []]])
