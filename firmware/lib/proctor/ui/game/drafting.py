"""Extends the draft with a tap or a press. Every function here runs in a transaction."""

from ...engine import actions
from ...engine.actions import PART_CARDS, PART_TARGETS, Action, CardRef
from ...engine.errors import IllegalActionError
from ...engine.model.entities import CHAIN, CHAKRA, HAND, PUBLIC_ZONES, VILLAGE, CardInstance, get_ids
from ...engine.model.teams import get_lane_team, get_team, list_unblocked_lanes
from ...engine.model.zones import create_card_ref
from ...storage.drafts import BlockersDraft, PartsDraft, TeamsDraft
from ...text.names import format_pile_name
from .controller import GameController
from .draft_actions import blocks_whole_teams, create_team_action
from .undo import undo_actions

_ALREADY_BLOCKED = "Team %d is blocked already. Undo to change that"


def add_card(controller: GameController, instance: CardInstance | None, card_ref: CardRef) -> None:
    """Add the next card of a charge, a payment or a choice."""
    game, draft = controller.game, controller.session.draft
    if not isinstance(draft, PartsDraft):
        draft = PartsDraft(Action(actions.CHARGE, game.active_seat), PART_CARDS, HAND, False, (), "")
    action, zone, is_target = draft.action, draft.zone, draft.part == PART_TARGETS
    if instance and instance.zone in (VILLAGE, CHAIN):
        if zone in (HAND, CHAKRA) and not is_target:
            raise IllegalActionError(
                "That card is in play. Tap one from your " + ("hand" if zone == HAND else "Chakra")
            )
        card_ref = create_card_ref(game, instance, action.seat)
    elif instance and instance.zone in PUBLIC_ZONES and zone == HAND and not is_target:
        # The engine would take its twin from the hand, and so reveal whether there is one.
        pile_name = format_pile_name(instance.seat, instance.zone)
        raise IllegalActionError("That card is in %s. If you hold it, swap it with its twin there" % pile_name)
    elif card_ref.tag_id and card_ref in [other.with_seat(None) for other in action.list_card_refs()]:
        raise IllegalActionError("That card has been tapped already. Tap another")
    elif instance and instance.seat != action.seat and not (game.prompt and game.prompt.pile):
        card_ref = card_ref.with_seat(instance.seat)
    controller.take_action(action.extend_part(draft.part, (card_ref,)), False, draft.closed_parts)


def add_attacker(controller: GameController, ninja: CardInstance) -> None:
    """A second tap of a drafted Ninja sends the teams out, and selects its team to be blocked."""
    draft = controller.session.draft
    if not isinstance(draft, TeamsDraft):
        draft = TeamsDraft([[]])
    if not [team for team in draft.teams if ninja.entity_id in team]:
        controller.propose_draft(draft.add_members([ninja.entity_id]))
    elif controller.commit_draft() and controller.is_uninterrupted and ninja.lane:
        add_blocker(controller, ninja)


def start_next_team(controller: GameController, draft: TeamsDraft) -> None:
    """Start another team. If that has been done already, or there is no battle, keep the last team at home."""
    if draft.teams[-1] and controller.game.is_battle_allowed():
        controller.propose_draft(TeamsDraft(draft.teams + [[]]))
        return
    teams = [team for team in draft.teams if team]
    if controller.take_action(create_team_action(controller.game, teams[-1])) and len(teams) > 1:
        controller.save_draft(TeamsDraft(teams[:-1] + [[]]))


def _create_empty_block(controller: GameController) -> BlockersDraft:
    """Return a draft for the first unblocked lane, or for lane 0 if there is none."""
    return BlockersDraft((list_unblocked_lanes(controller.game) + [0])[0], [])


def add_blocker(controller: GameController, ninja: CardInstance) -> None:
    """An attacker selects the lane to block. A defender joins the blocking team, or starts the next one."""
    game, draft = controller.game, controller.session.draft
    if not isinstance(draft, BlockersDraft):
        draft = _create_empty_block(controller)
    is_attacker, is_whole = ninja.seat == game.active_seat, blocks_whole_teams(game)
    if ninja.entity_id in draft.member_ids or bool(ninja.lane) != is_attacker:
        controller.show_card(ninja)
        return
    if draft.member_ids:
        if ninja.lane == draft.lane and not is_whole:
            controller.save_draft(draft)
            return
        if is_attacker or (is_whole and ninja not in get_team(game, game.get_card(draft.member_ids[0]))):
            if not (controller.commit_draft() and controller.is_uninterrupted):
                return
            draft = _create_empty_block(controller)
    if is_attacker and get_lane_team(game, 1 - game.active_seat, ninja.lane):
        _reopen_block(controller, ninja.lane)
    elif is_attacker:
        controller.save_draft(BlockersDraft(ninja.lane, []))
    elif draft.lane:
        controller.propose_draft(draft.add_members([ninja.entity_id]))
    else:
        raise IllegalActionError("Every attacking team is blocked, and one team blocks each")


def _reopen_block(controller: GameController, lane: int) -> None:
    """Turn the block of `lane` back into a draft. The blocks declared after it are undone and declared again."""
    game = controller.game
    member_ids = get_ids(get_lane_team(game, 1 - game.active_seat, lane))
    later_blocks: list[Action] = []

    def restore_blocks() -> None:
        for block in reversed(later_blocks):
            controller.take_action(block)
        if not controller.is_uninterrupted:
            raise IllegalActionError(_ALREADY_BLOCKED % lane)
        controller.save_draft(BlockersDraft(lane, member_ids))

    while not blocks_whole_teams(game):
        entry = controller.session.get_past_action(len(later_blocks))
        action = entry.parse_action()
        if action.verb != actions.BLOCK or entry.is_secret:
            break
        if action.numbers[0] == lane:
            undo_actions(controller, len(later_blocks) + 1, "Add to the block of team %d" % lane, restore_blocks)
            return
        later_blocks.append(action)
    raise IllegalActionError(_ALREADY_BLOCKED % lane)
