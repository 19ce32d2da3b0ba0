"""Answering and declining prompts."""

from .. import actions
from .. import opcodes as op
from ..actions import PART_CARDS, Action, CardRef
from ..effects.choices import ResumeWithCards
from ..effects.interpreter import RunScript, conceal_revealed_cards
from ..effects.movement import search_zone
from ..errors import IllegalActionError, IncompleteActionError, format_count
from ..model.entities import VILLAGE, CardInstance
from ..model.prompts import CHOOSE_CARDS, CHOOSE_OPTION, Prompt, describe_open_prompt
from ..model.state import State, Task, register_task
from ..model.zones import find_known, require_card
from .action_specs import register_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.abilities import Data


@register_task
class RestorePrompt(Task):
    """Reopens the prompt that a manual tool interrupted."""

    NAME = "restore prompt"

    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt

    def run(self, state: State) -> None:
        state.set_field(state, "prompt", self.prompt)

    def to_data(self) -> Data:
        return [self.prompt.to_data()]

    @classmethod
    def from_data(cls, data: Data) -> Task:
        return RestorePrompt(Prompt.from_data(data[0]))


def _require_prompt(state: State) -> Prompt:
    if state.prompt is None:
        raise IllegalActionError("Nothing has been asked")
    return state.prompt


def _close_prompt(state: State, prompt: Prompt, option_index: int, entity_ids: list[int | None]) -> None:
    state.set_field(state, "prompt", None)
    state.is_secret = state.is_secret or prompt.is_secret
    if prompt.kind == CHOOSE_CARDS:
        state.task_stack.append(ResumeWithCards(prompt, entity_ids))
    elif prompt.scope:
        state.task_stack.append(RunScript(list(prompt.branches[option_index]) + list(prompt.steps), prompt.scope))


@register_action(actions.PASS, "", "Play goes on", has_seat=False)
def _decline_prompt(state: State, seat: int, action: Action) -> None:
    """With a waiver, this also drops a prompt that has no default."""
    prompt = _require_prompt(state)
    if prompt.has_default:
        _close_prompt(state, prompt, -1, [])
    else:
        state.refuse_unless_waived(describe_open_prompt(prompt))
        state.set_field(state, "prompt", None)
        conceal_revealed_cards(state)


@register_action(actions.CHOOSE, "CARD... or an option", "chooses")
def _answer_prompt(state: State, seat: int, action: Action) -> None:
    prompt = _require_prompt(state)
    if seat != prompt.seat or prompt.kind not in (CHOOSE_CARDS, CHOOSE_OPTION):
        raise IllegalActionError(describe_open_prompt(prompt))
    if prompt.accepts_any_card:
        _answer_with_name(state, prompt, action)
        return
    if prompt.kind == CHOOSE_CARDS:
        _close_prompt(state, prompt, -1, _resolve_chosen_cards(state, prompt, action))
        return
    answer = (action.text or " ".join([card_ref.card_id for card_ref in action.cards])).lower()
    for index, label in enumerate(prompt.labels):
        if answer in (label.lower(), str(index + 1)):
            _close_prompt(state, prompt, index, [])
            return
    raise IllegalActionError("Choose one of: " + ", ".join(prompt.labels))


def _answer_with_name(state: State, prompt: Prompt, action: Action) -> None:
    assert prompt.scope
    if len(action.cards) != 1:
        raise IllegalActionError("Name one card, by its number")
    name = require_card(state, action.cards[0].card_id).name
    state.set_field(state, "prompt", None)
    state.remarks.append("Named: " + name)
    state.task_stack.append(RunScript(prompt.steps, prompt.scope.bind_variable(op.VAR_NAME, name.lower())))


def _resolve_chosen_cards(state: State, prompt: Prompt, action: Action) -> list[int | None]:
    if action.text:
        raise IllegalActionError("That card can't be chosen here")
    pile_seat, zone = prompt.pile or (prompt.seat, VILLAGE)
    chosen: list[CardInstance] = []
    for card_ref in action.cards:
        if not prompt.pile:
            chosen.append(_require_option(state, prompt, card_ref, chosen))
            continue
        in_play = find_known(state, prompt.seat, card_ref, VILLAGE, chosen) if prompt.option_ids else None
        instance = in_play or search_zone(state, pile_seat, card_ref, zone, chosen)
        if instance:
            chosen.append(instance)
    count = len(action.cards)
    unscanned_count = count - len(chosen)
    if count > prompt.max_count or unscanned_count > state.players[pile_seat].unscanned_counts[zone]:
        raise IllegalActionError("Choose at most " + format_count(prompt.max_count))
    if count < prompt.min_count or (PART_CARDS in state.open_parts and count < prompt.max_count):
        raise IncompleteActionError(prompt.text, PART_CARDS, zone, (), count >= prompt.min_count)
    entity_ids: list[int | None] = [instance.entity_id for instance in chosen]
    return entity_ids + [None] * unscanned_count


def _require_option(state: State, prompt: Prompt, card_ref: CardRef, chosen: list[CardInstance]) -> CardInstance:
    options = list(map(state.get_card, prompt.option_ids))
    for option in options:
        others = [other for other in state.players[option.seat].piles[option.zone] if other not in options]
        instance = find_known(state, prompt.seat, card_ref, option.zone, chosen + others)
        if instance and instance in options and instance not in chosen:
            return instance
    raise IllegalActionError("That card can't be chosen here")
