"""The actions that set up a position for a record to start from."""

from micropython import const

from ..actions import FIRST, TURN, UNSCANNED_ID, Action, CardRef
from ..effects.movement import move_card, move_to_village, reset_countdown
from ..errors import IllegalActionError
from ..model.cards import MISSION, NINJA, PERMANENT
from ..model.entities import DECK, ZONE_NAMES, CardInstance
from ..model.state import MISSION_PHASE, State
from ..model.teams import assign_team
from ..model.zones import identify_card, require_card
from .play_card import check_unique_name

_DEFAULT_DECK_SIZE = const(30)
_PILE_VERBS = ("hand", "chakra", "discard", "removed")
_COUNT_VERBS = ("marker", "deck", "rewards")

POSITION_SYNTAX = dict.fromkeys(_PILE_VERBS, "[CARD...]")
POSITION_SYNTAX.update({verb: "N" for verb in _COUNT_VERBS})  # noqa: C420
POSITION_SYNTAX["village"] = "[TEAM*...]"


def set_up_position(state: State, seat: int, action: Action) -> None:
    verb, player = action.verb, state.players[seat]
    if verb == FIRST:
        raise IllegalActionError("A position is closed by `turn P1` or `turn P2`, not by `first`")
    if not state.turn:
        state.set_field(state, "turn", 1)
        state.add_unscanned(0, DECK, _DEFAULT_DECK_SIZE)
        state.add_unscanned(1, DECK, _DEFAULT_DECK_SIZE)
    if verb == TURN:
        state.set_field(state, "turn", 2)
        state.set_field(state, "active_seat", seat)
        state.set_field(state, "phase", MISSION_PHASE)
    elif verb in _COUNT_VERBS and not action.is_signed:
        if verb == "marker":
            state.set_field(player, "marker", action.numbers[0])
        else:
            zone = ZONE_NAMES.index(verb)
            state.add_unscanned(seat, zone, action.numbers[0] - player.unscanned_counts[zone])
    elif verb == "village":
        for card_refs in action.teams:
            team = [_place_in_village(state, seat, card_ref) for card_ref in card_refs]
            if len(team) > 1 and [instance for instance in team if instance.card.kind != NINJA]:
                raise IllegalActionError("Only Ninja form teams")
            assign_team(state, team)
    elif verb in _PILE_VERBS:
        for card_ref in action.cards:
            if card_ref.card_id == UNSCANNED_ID:
                state.add_unscanned(seat, ZONE_NAMES.index(verb), 1)
            else:
                move_card(state, _create_card(state, seat, card_ref), ZONE_NAMES.index(verb))
    else:
        raise IllegalActionError("Play starts with `first P1`, or with a position closed by `turn P1`")


def _create_card(state: State, seat: int, card_ref: CardRef) -> CardInstance:
    return identify_card(state, card_ref.get_seat(seat), require_card(state, card_ref.card_id), card_ref.tag_id)


def _place_in_village(state: State, seat: int, card_ref: CardRef) -> CardInstance:
    instance = _create_card(state, seat, card_ref)
    move_to_village(state, instance, seat)
    card = instance.card
    if card.kind != MISSION:
        check_unique_name(state, instance, seat)
    elif card.keywords & PERMANENT:
        reset_countdown(state, instance)
    else:
        raise IllegalActionError("Only a Permanent Mission stays in play")
    if card_ref.is_injured:
        if card.kind != NINJA:
            raise IllegalActionError("Only a Ninja can be injured")
        state.set_field(instance, "injured", 1)
    return instance
