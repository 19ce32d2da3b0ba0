"""An action as a sentence, for the log."""

from ..engine import actions
from ..engine.actions import Action, CardRef
from ..engine.errors import format_count
from ..engine.model.change_views import list_field_changes, list_zone_visits
from ..engine.model.entities import DECK_TOP, PUBLIC_ZONES, SEATS, ZONE_NAMES
from ..engine.model.state import State
from ..engine.notation import DECK_TOP_NAME
from ..engine.rules import judge  # noqa: F401  # registers the actions
from ..engine.rules.action_specs import ACTION_SPECS, is_manual_tool
from ..io.screen import DIM, P1, WARN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..engine.model.changes import Change

_PART_PHRASES = (
    (actions.PART_USER, "used by"),
    (actions.PART_TARGETS, "on"),
    (actions.PART_REPLACED, "over"),
    (actions.PART_PAYMENT, "paying"),
)
_TEAM_VERBS = (actions.ATTACK, actions.BLOCK, actions.TEAM)


def _get_phrase(verb: str) -> str:
    if is_manual_tool(verb):
        from ..engine.rules.manual_tools import get_tool_spec  # many games never need this module

        return get_tool_spec(verb).phrase
    return ACTION_SPECS[verb].phrase if verb in ACTION_SPECS else verb + "s"


def _get_public_names(state: State, changes: Sequence[Change], action: Action | None) -> dict[str, str]:
    """Return the names, by card id, that `action` may show. A public twin does not name a card that stayed hidden."""
    cards = [
        state.get_card(entity_id)
        for entity_id, old_zone, new_zone in list_zone_visits(changes)
        if entity_id < len(state.entities) and (old_zone in PUBLIC_ZONES or new_zone in PUBLIC_ZONES)
    ]
    verb = action.verb if action else ""
    answers_pile = [old for _, old, _ in list_field_changes(changes, "prompt") if old and old.pile]
    if not (action and action.destination is not None) and not (verb == actions.CHOOSE and answers_pile):
        cards += [card for card in state.instances if card.zone in PUBLIC_ZONES or verb in _TEAM_VERBS]
    return {card.card.id: card.card.name for card in cards}


def _join_names(card_refs: Sequence[CardRef], names: dict[str, str], separator: str = ", ") -> str:
    return separator.join([names.get(card_ref.card_id, "a card") for card_ref in card_refs])


def describe_action(state: State, action: Action, changes: Sequence[Change]) -> str:
    verb, player = action.verb, "" if action.seat is None else SEATS[action.seat]
    if verb == actions.FIRST:
        return "First to play: " + player
    if verb == actions.DRAW:
        return "%s draws %s" % (player, format_count(len(action.cards)))
    names = _get_public_names(state, changes, action)
    words = [player, _get_phrase(verb), "discarding" if verb == actions.END and action.cards else ""]
    words.append(_join_names(action.cards, names))
    words.append("/".join([("%+d" if action.is_signed else "%d") % number for number in action.numbers]))
    if not action.targets:
        words.append(", ".join([_join_names(team, names, " + ") for team in action.teams]))
    words.append(action.text)
    for part, phrase in _PART_PHRASES:
        if action.get_part(part):
            words += [phrase, _join_names(action.get_part(part), names)]
    if action.origin is not None:
        words += ["from", ZONE_NAMES[action.origin]]
    if action.destination is not None:
        words += ["to", DECK_TOP_NAME if action.destination == DECK_TOP else ZONE_NAMES[action.destination]]
    if action.cause:
        words += ["for", _join_names((action.cause,), _get_public_names(state, changes, None))]
    return " ".join([word for word in words if word]) + (" (by hand)" if is_manual_tool(verb) else "")


def get_action_colour(action: Action) -> int:
    if action.seat is None or action.verb == actions.FIRST:
        return DIM
    return WARN if is_manual_tool(action.verb) else P1 + action.seat
