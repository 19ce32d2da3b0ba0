"""Takes the action of a manual tool, once the policy has attributed it."""

from ...engine.actions import WAIVE, Action
from ...engine.game import Game
from ..game.controller import GameController, Refusal


def _preserve_prompt(game: Game, action: Action) -> Action:
    """Return `action`, marked if it could otherwise decline a prompt as the line of a typed record does."""
    return action.with_prompt_kept() if game.get_implied_action(action) else action


def use_tool(controller: GameController, action: Action, page_depth: int = 1) -> None:
    """Close all but the bottom `page_depth` pages, commit the draft, and take `action`. Any prompt stays open."""

    def take_tool_action(action: Action) -> None:
        if action.verb == WAIVE or controller.commit_draft():
            controller.take_action(_preserve_prompt(controller.game, action))

    def handle_attribution(action: Action) -> None:
        controller.navigator.close_pages(page_depth)
        controller.run_transaction(take_tool_action, action)

    controller.policy.attribute_action(action, (_preserve_prompt(controller.game, action),), handle_attribution)


def waive_rule(controller: GameController, refusal: Refusal) -> None:
    """Repeat the refused input, with a waiver before its refused action."""
    action, implied_actions = refusal.action, refusal.implied_actions or []
    assert action

    def repeat_input(waiver: Action) -> None:
        for implied_action in implied_actions:
            controller.take_action(implied_action)
        controller.take_action(_preserve_prompt(controller.game, waiver))
        if refusal.draft:
            controller.propose_draft(refusal.draft)
        else:
            controller.take_action(action, True)

    waiver = Action(WAIVE, controller.game.active_seat if action.seat is None else action.seat)
    controller.policy.attribute_action(
        waiver, implied_actions + [waiver, action], lambda waiver: controller.run_transaction(repeat_input, waiver)
    )
