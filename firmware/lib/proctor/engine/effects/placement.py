"""The operations that put a Ninja in a team or take it out, and that attach a card to another."""

from .. import opcodes as op
from ..model.abilities import IN_PLAY
from ..model.cards import NINJA
from ..model.entities import VILLAGE, CardInstance
from ..model.teams import assign_team, get_opposing_team, get_team
from .card_operations import enter_village, get_cause_ids, is_ninja, is_ninja_in_play, register_card_operation
from .evaluator import select_cards
from .interpreter import Script
from .modifiers import add_modifier, get_modifiers
from .movement import emit_arrivals, move_to_village, put_in_play

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..model.abilities import Code

    Cards = list[CardInstance]


@register_card_operation(is_ninja_in_play, op.OP_WITHDRAW)
def _withdraw_ninja(script: Script, step: Code, cards: Cards) -> Cards:
    for ninja in cards:
        assign_team(script.state, (ninja,))
        script.state.remarks.append("%s stands by, alone" % ninja.card.name)
    return cards


@register_card_operation(is_ninja, op.OP_PLACE, op.OP_OPPOSE)
def _place_in_team(script: Script, step: Code, cards: Cards) -> Cards:
    arrivals: Cards = []
    placed = [ninja for ninja in cards if _place_ninja(script, step, ninja, arrivals)]
    emit_arrivals(script.state, arrivals, False, get_cause_ids(script))
    return placed


def _place_ninja(script: Script, step: Code, ninja: CardInstance, arrivals: Cards) -> bool:
    """The team may exceed the size limit, until its player's next Organization Phase."""
    opcode, _, position, anchor_selector = step
    state, is_opposing = script.state, opcode == op.OP_OPPOSE
    anchors = [card for card in select_cards(state, anchor_selector, script.scope) if card.zone == VILLAGE]
    if not anchors or anchors[0].card.kind != NINJA or (is_opposing and not anchors[0].lane):
        return False
    anchor = anchors[0]
    seat = anchor.seat ^ is_opposing
    others = [mate for mate in (get_opposing_team if is_opposing else get_team)(state, anchor) if mate is not ninja]
    team = [ninja] + others if position == op.POSITION_HEAD else others + [ninja]
    if (ninja.zone != VILLAGE or ninja.seat != seat) and not enter_village(state, ninja, seat, arrivals):
        return False
    assign_team(state, team, anchor.lane)
    state.remarks.append("The team is now " + " + ".join([mate.card.name for mate in team]))
    return True


@register_card_operation(lambda state, card, step: card.zone == VILLAGE, op.OP_ATTACH)
def _attach_source(script: Script, step: Code, cards: Cards) -> Cards:
    """The script's own card joins the first of `cards`, under that card's controller, and leaves play with it."""
    state, attachment = script.state, script.source
    hosts = [card for card in cards if card is not attachment and not get_modifiers(state, attachment, op.VAR_HOST)][:1]
    for host in hosts:
        links = [modifier for modifier in state.modifiers if modifier.key == op.VAR_HOST]
        state.remove_modifiers([link for link in links if link.source_id == attachment.entity_id])
        add_modifier(state, host, op.VAR_HOST, 1, IN_PLAY, attachment.entity_id)
        script.scope.variables[op.VAR_HOST] = [host.entity_id]
        if attachment.zone != VILLAGE:
            put_in_play(state, attachment, host.seat)
        elif attachment.seat != host.seat:
            assign_team(state, (attachment,))
            move_to_village(state, attachment, host.seat)
        state.remarks.append("%s is attached to %s" % (attachment.card.name, host.card.name))
    return hosts
