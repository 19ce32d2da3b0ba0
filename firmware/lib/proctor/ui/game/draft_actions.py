"""The action that a draft of teams or blockers stands for, and whether it is or could become legal."""

from ...engine import actions
from ...engine.actions import PART_TEAMS, Action, CardRef
from ...engine.errors import IllegalActionError
from ...engine.game import Game
from ...engine.model.cards import NINJA
from ...engine.model.entities import get_ids
from ...engine.model.teams import get_team
from ...engine.model.zones import create_card_ref
from ...storage.drafts import BlockersDraft, Draft, TeamsDraft
from ...storage.game_session import GameSession


def blocks_whole_teams(game: Game) -> bool:
    """Return whether the tap of one blocker brings its whole team."""
    return game.rules.has_fixed_teams and not game.waiver_count


def _create_team_refs(game: Game, entity_ids: list[int]) -> list[CardRef]:
    return [create_card_ref(game, ninja, ninja.seat) for ninja in map(game.get_card, entity_ids)]


def create_team_action(game: Game, entity_ids: list[int]) -> Action:
    return Action(actions.TEAM, game.active_seat, teams=[_create_team_refs(game, entity_ids)])


def get_draft_action(game: Game, draft: Draft | None) -> Action | None:
    if isinstance(draft, TeamsDraft):
        verb = actions.ATTACK if game.is_battle_allowed() or game.waiver_count else actions.TEAM
        return Action(verb, game.active_seat, teams=[_create_team_refs(game, team) for team in draft.teams if team])
    if isinstance(draft, BlockersDraft) and draft.member_ids:
        member_ids = draft.member_ids
        if blocks_whole_teams(game):
            team_ids = get_ids(get_team(game, game.get_card(member_ids[0])))
            member_ids = member_ids + [entity_id for entity_id in team_ids if entity_id not in member_ids]
        team = _create_team_refs(game, member_ids)
        return Action(actions.BLOCK, 1 - game.active_seat, teams=[team], numbers=(draft.lane,))
    return None


def validate_draft(session: GameSession, draft: Draft) -> IllegalActionError | None:
    """Return None if a draft of teams or blockers is legal or could become legal, and otherwise its error.

    Text can make a team legal only once it has further members, so up to two are added to the team that is growing.
    """
    assert isinstance(draft, (TeamsDraft, BlockersDraft))
    game = session.game
    error = _check_draft(session, draft)
    if not error:
        return None
    is_attack = isinstance(draft, TeamsDraft)
    teams = draft.teams if isinstance(draft, TeamsDraft) else [draft.member_ids]
    drafted_ids = [entity_id for team in teams for entity_id in team]
    available_ids = [
        ninja.entity_id
        for ninja in game.players[game.active_seat if is_attack else 1 - game.active_seat].village
        if ninja.card.kind == NINJA and not ninja.lane and ninja.entity_id not in drafted_ids
    ]
    if is_attack and _can_stay_home(game, teams[-1] or teams[-2], bool(available_ids)):
        other_teams = teams[:-1] if teams[-1] else teams[:-2]
        return _check_draft(session, TeamsDraft(other_teams)) if other_teams else None
    if not teams[-1] or (not is_attack and blocks_whole_teams(game)):
        return error
    for index, first_id in enumerate(available_ids):
        second_ids = available_ids[index + 1 :] if len(teams[-1]) == 1 else []
        for added_ids in [[first_id]] + [[first_id, second_id] for second_id in second_ids]:
            if not _check_draft(session, draft.add_members(added_ids)):
                return None
    return error


def _check_draft(session: GameSession, draft: Draft) -> IllegalActionError | None:
    """A Ninja that must attack is not missed, since it can still be added."""
    action = get_draft_action(session.game, draft)
    assert action
    try:
        session.game.revert_changes(session.preview_action(action).changes)
    except IllegalActionError as error:
        return session.game.check_action(action, (PART_TEAMS,)) if action.verb == actions.ATTACK else error
    return None


def _can_stay_home(game: Game, team: list[int], can_grow: bool) -> bool:
    """Return whether `team`, which cannot attack, is one that "Keep home" could organise."""
    reorganises = can_grow or len(team) > 1 or game.get_card(team[0]).team_id
    return bool(game.rules.has_fixed_teams and reorganises and not game.check_action(create_team_action(game, team)))
