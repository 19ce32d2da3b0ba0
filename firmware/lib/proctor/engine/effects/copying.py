"""The operations that use another card's text or cost."""

from .. import opcodes as op
from ..model.abilities import THIS_TURN, Ability
from ..model.cards import JUTSU, Card, ChakraCost
from ..model.entities import VILLAGE, CardInstance
from .card_operations import DURATIONS, grant_abilities, is_ninja_in_play, register_card_operation
from .chakra import can_afford, get_chakra_costs
from .evaluator import select_cards
from .interpreter import Script, register_operation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.abilities import Code

# These concern only a card that is being played, so a copy of a Ninja's text omits them.
_PLAY_ABILITIES = (
    op.ABILITY_RESOLVE,
    op.ABILITY_REQUIREMENT,
    op.ABILITY_TARGET,
    op.ABILITY_PAYMENT,
    op.ABILITY_SACRIFICE,
    op.ABILITY_OUTSIDE,
)


def _grant_text(script: Script, holder: CardInstance, card: Card, duration: int) -> None:
    """The text works as if it were printed on `holder`, so injury disables it. Keywords are not part of it."""
    abilities = [
        Ability(ability.key, ability.flags | op.FLAG_GAINED, ability.subject, ability.condition, ability.body)
        for ability in card.get_abilities()
        if ability.key not in _PLAY_ABILITIES and not ability.flags & op.FLAG_KEYWORD
    ]
    grant_abilities(script, holder, abilities, duration, True)


def _report_manual_text(script: Script, card: Card) -> None:
    if card.has_manual_text:
        script.add_instruction("Apply the rest of %s's text by hand" % card.name)


@register_card_operation(is_ninja_in_play, op.OP_GAIN_TEXT)
def _gain_text(script: Script, step: Code, cards: list[CardInstance]) -> list[CardInstance]:
    _, _, selector, duration = step
    for original in select_cards(script.state, selector, script.scope) if cards else ():
        _report_manual_text(script, original.card)
        for holder in cards:
            _grant_text(script, holder, original.card, DURATIONS[duration])
    return cards


@register_operation(op.OP_COPY)
def _copy_card(script: Script, step: Code) -> None:
    """The user gains a Ninja's text for the turn, or becomes the target of a Jutsu's steps."""
    _, selector = step
    state, scope = script.state, script.scope
    user = state.get_card(scope.get_ids(op.VAR_USER)[0])
    steps: list[Code] = []
    for original in select_cards(state, selector, scope):
        card = original.card
        if original is user or user.zone != VILLAGE:
            continue
        _report_manual_text(script, card)
        if card.kind == JUTSU:
            paid_x = [link.x for link in state.chain if link.entity_id == original.entity_id]
            x = paid_x[0] if paid_x else scope.get_number(op.VAR_X)
            steps += [[op.OP_BIND, op.VAR_TARGET, [user.entity_id]], [op.OP_BIND, op.VAR_X, x]]
            for ability in card.get_abilities(op.ABILITY_RESOLVE):
                steps += ability.body
        else:
            _grant_text(script, user, card, THIS_TURN)
    script.prepend_steps(steps)


@register_operation(op.OP_PAY)
def _pay_for_jutsu(script: Script, step: Code) -> None:
    """The player chooses an alternative of a Jutsu's cost and pays it from Chakra; then the block runs."""
    _, selector, block = step
    state = script.state
    user = state.get_card(script.scope.get_ids(op.VAR_USER)[0])
    options: list[Code] = []
    for jutsu in select_cards(state, selector, script.scope)[:1]:
        for packed in get_chakra_costs(state, jutsu, user):
            if can_afford(state, jutsu, user, (packed,)):
                options.append([ChakraCost(packed).format_text(), [[op.OP_PAY_CHAKRA, packed, block]]])
    if not options:
        state.remarks.append("Its cost can't be paid")
    script.prepend_steps([[op.OP_OPTION] + options])
