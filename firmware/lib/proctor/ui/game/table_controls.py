"""What the table asks the players to do next, and what its two lower buttons do."""

from ...engine import actions
from ...engine.actions import PART_CARDS, PART_PAYMENT, PART_REPLACED, PART_TARGETS, PART_USER, UNSCANNED, Action
from ...engine.model.entities import CHAKRA, HAND, SEATS
from ...engine.model.prompts import CHOOSE_CARDS, CHOOSE_OPTION, MANUAL_TEXT, Prompt
from ...engine.model.rulesets import OPENING_HAND_SIZE
from ...engine.model.state import BLOCK_PHASE, MISSION_PHASE, OPENING_PHASE, ORGANISATION_PHASE, TIE
from ...engine.model.teams import list_unblocked_lanes
from ...io.screen import LABEL_COLUMNS
from ...storage.drafts import BlockersDraft, ChargeDraft, PartsDraft, TeamsDraft
from ..framework.pages import open_choice_menu
from ..screen import NO_BUTTON, Button, bind_arguments
from .controller import GameController

_PART_REQUESTS = {PART_USER: "tap the user", PART_TARGETS: "tap the target", PART_REPLACED: "tap who is replaced"}


class Controls:
    """The screen's prompt, and buttons B and Y."""

    def __init__(self, prompt: str, secondary: Button = NO_BUTTON, primary: Button = NO_BUTTON) -> None:
        self.prompt = prompt
        self.secondary = secondary
        self.primary = primary


def _create_action_button(controller: GameController, label: str, action: Action) -> Button:
    return Button(label, bind_arguments(controller.take_action, action))


def open_mulligan_menu(controller: GameController) -> None:
    def take_mulligan(seat: int) -> None:
        controller.navigator.close_pages()
        controller.take_action(Action(actions.MULLIGAN, seat))

    items = [Button(name, bind_arguments(take_mulligan, seat)) for seat, name in enumerate(SEATS)]
    open_choice_menu(controller.navigator, "Who takes a mulligan?", items)


def get_controls(controller: GameController) -> Controls:
    game, draft, navigator = controller.game, controller.session.draft, controller.navigator
    if game.winner is not None:
        result = "A draw" if game.winner == TIE else SEATS[game.winner] + " wins!"
        return Controls(result, NO_BUTTON, Button("New game", navigator.open_home))
    if isinstance(draft, PartsDraft):
        return _get_part_controls(controller, draft)
    if isinstance(draft, ChargeDraft):
        player = game.players[game.active_seat]
        return Controls(player.name + ": tap what to charge", _create_no_scan_button(controller, player.seat, HAND))
    if game.prompt:
        return _get_prompt_controls(controller, game.prompt)
    if game.get_seat_to_draw() is not None:
        return _get_draw_controls(controller)
    if game.phase == OPENING_PHASE:
        mulligan = Button("Mulligan", bind_arguments(open_mulligan_menu, controller))
        return Controls("Keep these hands?", mulligan, _create_action_button(controller, "Keep", Action(actions.KEEP)))
    return _get_turn_controls(controller)


def _create_no_scan_button(controller: GameController, seat: int, zone: int) -> Button:
    """The button adds an unscanned card to the draft, if the pile (`seat`, `zone`) has one."""
    if not controller.game.players[seat].unscanned_counts[zone]:
        return NO_BUTTON
    return Button("No scan", bind_arguments(_add_unscanned_card, controller))


def _add_unscanned_card(controller: GameController) -> None:
    from .drafting import add_card  # not needed to show a resumed game

    controller.run_transaction(add_card, controller, None, UNSCANNED)


def _start_next_team(controller: GameController, draft: TeamsDraft) -> None:
    from .drafting import start_next_team

    controller.run_transaction(start_next_team, controller, draft)


def _get_part_controls(controller: GameController, draft: PartsDraft) -> Controls:
    action, part, prompt = draft.action, draft.part, controller.game.prompt
    seat = action.seat or 0
    if part == PART_PAYMENT:
        request = "tap Chakra to pay" if draft.zone == CHAKRA else "tap a card to pay"
    elif part == PART_CARDS:
        request = "tap a card to discard" if action.verb == actions.END else "tap your choice"
    else:
        request = _PART_REQUESTS[part]
    controls = Controls("%s: %s" % (SEATS[seat], request))
    if part not in (PART_USER, PART_REPLACED):
        controls.secondary = _create_no_scan_button(
            controller, prompt.pile[0] if prompt and prompt.pile else seat, draft.zone
        )
    if draft.is_optional:
        controls.primary = Button(
            "Done", bind_arguments(controller.take_action, action, False, draft.closed_parts + (part,))
        )
    return controls


def _get_prompt_controls(controller: GameController, prompt: Prompt) -> Controls:
    seat, name, decline = prompt.seat, SEATS[prompt.seat], Action(actions.PASS)
    if prompt.kind == CHOOSE_OPTION:
        labels = prompt.labels
        fits_buttons = len(labels) == 2 and max(map(len, labels)) <= LABEL_COLUMNS
        answers = [label.lower() if fits_buttons else str(index + 1) for index, label in enumerate(labels)]
        items = [
            _create_action_button(controller, label, Action(actions.CHOOSE, seat, text=answer))
            for label, answer in zip(labels, answers)
        ]
        if fits_buttons:
            return Controls(name + ": press your answer", items[1], items[0])
        open_menu = bind_arguments(open_choice_menu, controller.navigator, name + ": choose", items)
        return Controls(name + ": choose", NO_BUTTON, Button("Choose", open_menu))
    if prompt.kind == CHOOSE_CARDS:
        controls = Controls(name + ": tap your choice")
        if prompt.pile:
            pile_seat, zone = prompt.pile
            if controller.game.players[pile_seat].unscanned_counts[zone]:
                controls.secondary = _create_action_button(
                    controller, "No scan", Action(actions.CHOOSE, seat, (UNSCANNED,))
                )
        if prompt.has_default:
            controls.primary = _create_action_button(controller, "Skip", decline)
        return controls
    tools = Button("Tools", controller.navigator.open_tools) if prompt.kind == MANUAL_TEXT else NO_BUTTON
    return Controls(name + ": do it, then Done", tools, _create_action_button(controller, "Done", decline))


def _get_draw_controls(controller: GameController) -> Controls:
    game = controller.game
    player = game.players[controller.drawing_seat]
    opponent = game.players[1 - player.seat]
    if game.phase == OPENING_PHASE:
        size = OPENING_HAND_SIZE - player.mulligan_count
        prompt = "%s: tap card %d of %d" % (player.name, size - player.draws_due + 1, size)
    else:
        prompt = "%s: draw %d and tap %s" % (player.name, player.draws_due, "it" if player.draws_due == 1 else "each")

    def swap_draw_order() -> None:
        controller.is_draw_order_swapped = not controller.is_draw_order_swapped

    no_scan = Button("No scan", lambda: controller.take_action(Action(actions.DRAW, player.seat, (UNSCANNED,))))
    return Controls(
        prompt, no_scan, Button(opponent.name + " draws", swap_draw_order) if opponent.draws_due else NO_BUTTON
    )


def _end_turn(controller: GameController, with_showdown: bool) -> None:
    """After a Showdown the turn ends too, unless something is left to do, such as text that is not applied."""
    game = controller.game
    if not (controller.commit_draft() and controller.is_uninterrupted):
        return
    if with_showdown:
        controller.take_action(Action(actions.SHOWDOWN))
        if not controller.is_uninterrupted or game.list_manual_cards():
            return
    controller.take_action(Action(actions.END, game.active_seat))


def _get_turn_controls(controller: GameController) -> Controls:
    game, draft = controller.game, controller.session.draft
    player, opponent = SEATS[game.active_seat], SEATS[1 - game.active_seat]
    has_battle = game.lane_count > 0 or (isinstance(draft, TeamsDraft) and game.is_battle_allowed())
    finish = Button(
        "Showdown" if has_battle else "End turn", lambda: controller.run_transaction(_end_turn, controller, has_battle)
    )
    if isinstance(draft, TeamsDraft):
        next_team = bind_arguments(_start_next_team, controller, draft)
        if not has_battle:
            return Controls(player + ": tap Ninja, Head first", Button("New team", next_team), finish)
        if draft.teams[-1]:
            return Controls("Add Ninja, or %s blocks" % opponent, Button("New team", next_team), finish)
        return Controls(player + ": tap the next Head", Button("Keep home", next_team), finish)
    explain = Button("Why?", controller.navigator.open_power_page) if has_battle else NO_BUTTON
    if game.chain:
        resolve = _create_action_button(controller, "Resolve", Action(actions.RESOLVE))
        return Controls("Tap a reply, or Resolve", explain, resolve)
    if game.phase == BLOCK_PHASE and (isinstance(draft, BlockersDraft) or list_unblocked_lanes(game)):
        has_members = isinstance(draft, BlockersDraft) and draft.member_ids
        is_grouping = has_members and game.lane_count > 1 and not game.rules.has_fixed_teams
        secondary = Button("New team", controller.commit_draft) if is_grouping else explain
        return Controls(opponent + ": block, or a Jutsu", secondary, finish)
    if has_battle:
        return Controls("Tap a Jutsu, or Showdown", explain, finish)
    if game.phase == MISSION_PHASE:
        request = ": tap to play or attack" if game.is_battle_allowed() else ": tap a card to play it"
        return Controls(player + request, Button("Chakra", lambda: controller.save_draft(ChargeDraft())), finish)
    request = ": tap Ninja, Head first" if game.phase == ORGANISATION_PHASE else ": end your turn"
    return Controls(player + request, NO_BUTTON, finish)
