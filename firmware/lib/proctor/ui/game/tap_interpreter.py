"""Decides what a tap means, from the card, its zone, and the state of the game."""

from ...engine import actions
from ...engine.actions import Action
from ...engine.errors import IllegalActionError
from ...engine.model.cards import AMBUSH, COUNTER, JUTSU, NINJA, SURGE, Card
from ...engine.model.entities import CHAKRA, FACE_DOWN, HAND, PUBLIC_ZONES, SEATS, VILLAGE, CardInstance, Player
from ...engine.model.prompts import CHOOSE_CARDS, INSTRUCTION, Prompt, describe_open_prompt
from ...engine.model.state import BLOCK_PHASE, MISSION_PHASE, OPENING_PHASE, ORGANISATION_PHASE
from ...engine.model.zones import create_card_ref, is_reinforcement
from ...io.events import TAP_DEBOUNCE_MS, Tap
from ...io.screen import WARN
from ...io.signals import ATTENTION
from ...storage.drafts import ChargeDraft, PartsDraft, TeamsDraft
from ..framework.pages import open_choice_menu
from ..screen import Button, bind_arguments
from . import drafting, late_replies
from .ambiguous_tap import AmbiguousTapMenu
from .controller import GameController, Redirect
from .policy import TappedCard
from .recognition import recognise_card


def _has_untagged_hand_card(player: Player) -> bool:
    return bool(player.unscanned_counts[HAND] or [instance for instance in player.piles[HAND] if not instance.tag_id])


def _is_answer(prompt: Prompt, instance: CardInstance | None) -> bool:
    """Return whether the tap is meant for `prompt`. Its player's other taps decline one that has a default."""
    if prompt.accepts_any_card or (instance and instance.entity_id in prompt.option_ids):
        return True
    if not prompt.pile:
        return False
    return not instance or instance.zone == FACE_DOWN or (instance.seat, instance.zone) == prompt.pile


class TapInterpreter:
    def __init__(self, controller: GameController) -> None:
        self._controller = controller
        self._game = controller.game
        self._recent_draws: list[tuple[int, int]] = []  # (tag id, time in ms)

    def handle_tap(self, tap: Tap) -> None:
        controller = self._controller
        now_ms, tag_id = controller.navigator.now_ms, controller.policy.get_tag_id(tap.uid)
        self._recent_draws = [draw for draw in self._recent_draws if now_ms - draw[1] < TAP_DEBOUNCE_MS]
        if tag_id not in [drawn_tag_id for drawn_tag_id, _ in self._recent_draws]:
            controller.update_clock()
            tapped = recognise_card(controller, tap)
            controller.refusal = None
            if tapped:
                controller.run_transaction(self._dispatch_card, tapped, None)

    def use_card(self, tapped: TappedCard, holder: int | None = None) -> None:
        """Act as if the card were tapped. `holder` is the seat whose hand it comes from, if the players have said."""
        self._controller.run_transaction(self._dispatch_card, tapped, holder)

    def _dispatch_card(self, tapped: TappedCard, holder: int | None) -> None:
        controller, game, prompt, instance = self._controller, self._game, self._game.prompt, tapped.instance
        is_counter, zone = tapped.card.keywords & COUNTER, instance.zone if instance else FACE_DOWN
        if isinstance(controller.session.draft, (ChargeDraft, PartsDraft)):
            drafting.add_card(controller, instance, tapped.card_ref)
            return
        is_draw = not prompt and game.get_seat_to_draw() is not None and zone != HAND and zone not in PUBLIC_ZONES
        if is_draw or (prompt and _is_answer(prompt, instance)):
            # Asking only about a Counter would reveal that one was drawn or chosen.
            if self._could_be_unscanned_counter(tapped):
                controller.navigator.open_page(AmbiguousTapMenu(controller, tapped, self._supply_card, self.handle_tap))
                controller.navigator.signal = ATTENTION
            else:
                self._require_unfinished_game()
                self._supply_card(tapped)
            return
        must_choose = prompt and prompt.kind == CHOOSE_CARDS and not prompt.has_default
        is_ambush = zone == CHAKRA and tapped.card.keywords & AMBUSH and game.phase == MISSION_PHASE
        if instance and zone in PUBLIC_ZONES and zone != VILLAGE and not is_ambush and not must_choose:
            controller.show_card(instance)
            return
        if game.rules.chains_effects and game.lane_count and zone != VILLAGE and self._reply_to_effect(tapped):
            return
        if (is_counter and (zone == VILLAGE or zone not in PUBLIC_ZONES)) or not must_choose:
            seats = self._list_holders(tapped)
            if late_replies.take_late_reply(controller, seats, tapped):
                return
            if is_counter and not controller.is_uninterrupted and zone != VILLAGE:
                late_replies.reject_expired_counter(controller, seats, tapped)
        if must_choose or (prompt and game.winner is None and self._decline_prompt(prompt, tapped)):
            self._supply_card(tapped)  # if it is not an answer, the engine says why
            return
        seat = self._continue_play(tapped, holder)
        if prompt and seat != prompt.seat:
            raise IllegalActionError(describe_open_prompt(prompt))

    def _reply_to_effect(self, tapped: TappedCard) -> bool:
        from .effect_replies import reply_to_effect  # only some rules chain effects

        replies = [self._create_play_action(seat, tapped) for seat in self._list_holders(tapped)]
        return reply_to_effect(self._controller, replies, late_replies.REPLY_TIMEOUT_SECONDS)

    def _require_unfinished_game(self) -> None:
        if self._game.winner is not None:
            raise IllegalActionError("The game is over")

    def _could_be_unscanned_counter(self, tapped: TappedCard) -> bool:
        """Return whether the card could come from the waiting player's hand in the Mission Phase, whatever it is."""
        game, instance = self._game, tapped.instance
        opponent = game.players[1 - game.active_seat]
        return (
            game.phase == MISSION_PHASE
            and game.winner is None
            and (not instance or instance.zone == FACE_DOWN)
            and _has_untagged_hand_card(opponent)
            and opponent.seat in self._list_holders(tapped)
        )

    def _supply_card(self, tapped: TappedCard) -> None:
        """Use the card as the answer to the open prompt, or as the draw that is due."""
        prompt, instance, card_ref = self._game.prompt, tapped.instance, tapped.card_ref
        if not prompt:
            self._draw_card(tapped)
            return
        if instance and instance.zone in PUBLIC_ZONES and prompt.pile and not _is_answer(prompt, instance):
            raise IllegalActionError("That card can't be chosen here")  # the engine would look for its twin in the pile
        if instance and instance.zone == VILLAGE:
            card_ref = create_card_ref(self._game, instance, prompt.seat)
        elif instance and instance.seat != prompt.seat and not prompt.pile:
            card_ref = card_ref.with_seat(instance.seat)
        self._controller.take_action(Action(actions.CHOOSE, prompt.seat, (card_ref,)))

    def _decline_prompt(self, prompt: Prompt, tapped: TappedCard) -> bool:
        """Decline `prompt`, and return True if the tap answers the next one. No unseen choice is ever declined."""
        controller, game = self._controller, self._game
        if not prompt.has_default:
            raise IllegalActionError(describe_open_prompt(prompt))
        controller.take_action(Action(actions.PASS))
        while game.prompt and game.winner is None:
            is_same_seat = game.prompt.seat == prompt.seat
            if prompt.kind == INSTRUCTION and is_same_seat and _is_answer(game.prompt, tapped.instance):
                return True
            if game.prompt.kind != INSTRUCTION or not is_same_seat:
                raise IllegalActionError(describe_open_prompt(prompt))
            controller.feedback.rows.append((game.prompt.text, WARN))
            controller.take_action(Action(actions.PASS))
        return False

    def _continue_play(self, tapped: TappedCard, holder: int | None) -> int:
        """Handle a tap while no prompt is open, and return the seat that made it. It keeps the opening hands."""
        game, instance = self._game, tapped.instance
        if game.winner is None and game.phase == OPENING_PHASE and game.get_seat_to_draw() is None:
            if instance and instance.zone == HAND and game.rules.has_first_turn_draw:
                raise IllegalActionError("Press Keep or Mulligan first")
            self._controller.take_action(Action(actions.KEEP))
        self._require_unfinished_game()
        if game.get_seat_to_draw() is not None:
            return self._draw_card(tapped)
        if instance and instance.zone == VILLAGE:
            seat = instance.seat
            self._use_card_in_play(instance)
            return seat
        return self._play_card(tapped, holder)

    def _draw_card(self, tapped: TappedCard) -> int:
        controller, instance, card_ref = self._controller, tapped.instance, tapped.card_ref
        if instance and instance.zone != FACE_DOWN:
            reason = "%s must draw first, and that card is not from the deck" % SEATS[controller.drawing_seat]
            raise IllegalActionError(reason)
        seat = instance.owner if instance else controller.drawing_seat
        if controller.take_action(Action(actions.DRAW, seat, (card_ref,))) and card_ref.tag_id:
            self._recent_draws.append((card_ref.tag_id, controller.navigator.now_ms))
        return seat

    def _use_card_in_play(self, instance: CardInstance) -> None:
        controller, game = self._controller, self._game
        if instance.card.kind != NINJA:
            (controller.activate_card if instance in controller.list_usable_cards() else controller.show_card)(instance)
        elif game.phase in (MISSION_PHASE, ORGANISATION_PHASE) and instance.seat == game.active_seat:
            drafting.add_attacker(controller, instance)
        elif isinstance(controller.session.draft, TeamsDraft):
            if controller.commit_draft() and controller.is_uninterrupted and game.phase == BLOCK_PHASE:
                drafting.add_blocker(controller, instance)
        elif game.phase == BLOCK_PHASE:
            drafting.add_blocker(controller, instance)
        else:
            controller.show_card(instance)

    def _list_holders(self, tapped: TappedCard) -> list[int]:
        """Return the seats whose hand the card could come from, the active player first."""
        game, instance, owner = self._game, tapped.instance, self._controller.policy.tapped_owner
        if instance and instance.zone != FACE_DOWN:
            seats = [instance.seat]
        else:
            needs_no_scan = not tapped.card_ref.tag_id or is_reinforcement(tapped.card)
            seats = [instance.owner] if instance else [game.active_seat, 1 - game.active_seat]
            seats = [seat for seat in seats if needs_no_scan or _has_untagged_hand_card(game.players[seat])]
        return seats if owner is None else [seat for seat in seats if seat == owner]

    def _play_card(self, tapped: TappedCard, holder: int | None) -> int:
        """Return the seat that plays the card."""
        controller, game, card = self._controller, self._game, tapped.card
        seats, is_counter = self._list_holders(tapped) if holder is None else [holder], card.keywords & COUNTER
        if not seats:
            seat = tapped.instance.owner if tapped.instance else game.active_seat
            controller.take_action(Action(actions.DRAW, seat, (tapped.card_ref,)))
            return seat
        if controller.session.draft and not is_counter:
            if card.kind != JUTSU and not [seat for seat in seats if self._find_surge_ninja(seat, card)]:
                raise IllegalActionError("Teams are being formed. Press Back to play that first")
            if not (controller.commit_draft() and controller.is_uninterrupted):
                return seats[0]
        if len(seats) > 1:
            feasible_seats = [seat for seat in seats if controller.is_feasible(self._create_play_action(seat, tapped))]
            seats = feasible_seats or [1 - game.active_seat if is_counter else game.active_seat]
        if len(seats) > 1:
            items = [Button(SEATS[seat], bind_arguments(self.use_card, tapped, seat)) for seat in seats]
            raise Redirect(bind_arguments(open_choice_menu, controller.navigator, "Whose card is it?", items))
        action = self._create_play_action(seats[0], tapped)
        if is_counter:
            late_replies.validate_counter(controller, seats[0], tapped, action)
        controller.take_action(action)
        return seats[0]

    def _find_surge_ninja(self, seat: int, card: Card) -> CardInstance | None:
        for ninja in self._game.players[seat].village:
            if ninja.card.keywords & SURGE:
                from ...engine.effects.characteristics import list_namesakes  # not needed to show a resumed game

                if ninja in list_namesakes(self._game, CardInstance(-1, card, seat), seat):
                    return ninja
        return None

    def _create_play_action(self, seat: int, tapped: TappedCard) -> Action:
        ninja = self._find_surge_ninja(seat, tapped.card) if self._game.lane_count else None
        if ninja:
            return Action(actions.SURGE, seat, (create_card_ref(self._game, ninja, seat),), payment=(tapped.card_ref,))
        origin = CHAKRA if tapped.instance and tapped.instance.zone == CHAKRA else None
        return Action(actions.PLAY, seat, (tapped.card_ref,), origin=origin)
