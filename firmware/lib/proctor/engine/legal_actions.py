"""Lists what the players can do. The lists depend on the hands, so the device never shows them."""

from micropython import const

from . import actions
from .actions import PART_CARDS, PART_PAYMENT, PART_REPLACED, PART_TARGETS, UNSCANNED, Action, CardRef
from .errors import IncompleteActionError
from .game import Game
from .model.cards import AMBUSH, NINJA, SURGE
from .model.entities import CHAKRA, DECK, HAND, PUBLIC_ZONES, REINFORCEMENTS, VILLAGE, CardInstance
from .model.teams import get_team, list_unblocked_lanes
from .model.zones import create_card_ref

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    # Returns references, without a seat, to the cards that may be in the pile (seat, zone).
    # A reference with a tag id names one physical card, so a completion uses it at most once.
    PileReader = Callable[[Game, int, int], list[CardRef]]

_MAX_TRIALS = const(2000)


def read_known_pile(game: Game, seat: int, zone: int) -> list[CardRef]:
    """The default PileReader: each scanned card, and UNSCANNED if the pile has others."""
    player = game.players[seat]
    card_refs = [create_card_ref(game, instance, seat) for instance in player.piles[zone]]
    return card_refs + [UNSCANNED] * bool(player.unscanned_counts[zone])


def _remove_duplicates(card_refs: Sequence[CardRef]) -> list[CardRef]:
    return [card_ref for index, card_ref in enumerate(card_refs) if card_ref not in card_refs[:index]]


def _list_candidates(game: Game, action: Action, error: IncompleteActionError, read_pile: PileReader) -> list[CardRef]:
    seat, prompt = game.active_seat if action.seat is None else action.seat, game.prompt
    if action.verb == actions.CHOOSE and prompt:
        options = [create_card_ref(game, game.get_card(entity_id), seat) for entity_id in prompt.option_ids]
        return options + (read_pile(game, *prompt.pile) if prompt.pile else [])
    if error.part != PART_TARGETS:
        return read_pile(game, seat, error.zone)
    card_refs = []
    for zone in PUBLIC_ZONES + (error.zone,) * (error.zone not in PUBLIC_ZONES):
        card_refs += read_pile(game, seat, zone)
        card_refs += [card_ref.with_seat(1 - seat) for card_ref in read_pile(game, 1 - seat, zone)]
    return card_refs


def list_completions(
    game: Game, action: Action, max_count: int = 1, read_pile: PileReader = read_known_pile
) -> list[Action]:
    """Return up to `max_count` legal actions that add only required cards to `action`, in the order of `read_pile`.

    A legal action is its own completion. The search tries each combination of cards once, and at most 2,000 actions.
    """
    completions: list[Action] = []
    pending: list[tuple[Action, str, list[CardRef]]] = [(action, "", [])]  # with the cards that its part has tried
    for _ in range(_MAX_TRIALS):
        if not pending or len(completions) == max_count:
            break
        action, part, tried = pending.pop()
        error = game.check_action(action)
        if error is None:
            completions.append(action)
        elif isinstance(error, IncompleteActionError):
            if error.only_choice:
                pending.append((action.extend_part(error.part, error.only_choice), "", []))
                continue
            tried = tried if error.part == part and part in (PART_CARDS, PART_PAYMENT, PART_REPLACED) else []
            candidates = _remove_duplicates(_list_candidates(game, action, error, read_pile))
            used_tag_ids = [card_ref.tag_id for card_ref in action.list_card_refs() if card_ref.tag_id]
            candidates = [ref for ref in candidates if ref not in tried and ref.tag_id not in used_tag_ids]
            for index in range(len(candidates) - 1, -1, -1):
                extended = action.extend_part(error.part, (candidates[index],))
                pending.append((extended, error.part, tried + candidates[:index]))
    return completions


def list_legal_actions(game: Game, read_pile: PileReader = read_known_pile) -> list[Action]:
    """Return one legal completion of each thing that either player can do, apart from manual tools and conceding.

    Draws and charges have one card. Attacks and blocks use single Ninja or the teams as they are organised.
    """
    legal: list[Action] = []
    for action in _iterate_candidate_actions(game, read_pile) if game.winner is None else ():
        legal += [found for found in list_completions(game, action, 1, read_pile) if found not in legal]
    return legal


def _iterate_candidate_actions(game: Game, read_pile: PileReader) -> Iterator[Action]:
    prompt, seat_to_draw = game.prompt, game.get_seat_to_draw()
    if prompt:
        yield Action(actions.PASS)
        for label in prompt.labels:
            yield Action(actions.CHOOSE, prompt.seat, text=label.lower())
        choose = Action(actions.CHOOSE, prompt.seat)
        for card_ref in _list_candidates(game, choose, IncompleteActionError("", PART_CARDS, VILLAGE), read_pile):
            yield choose.extend_part(PART_CARDS, (card_ref,))
        return
    for seat in (game.active_seat, 1 - game.active_seat):
        yield Action(actions.MULLIGAN, seat)
        if game.players[seat].draws_due:
            for card_ref in _remove_duplicates(read_pile(game, seat, DECK)):
                yield Action(actions.DRAW, seat, (card_ref,))
        elif seat_to_draw is None:
            yield from _iterate_card_actions(game, seat, read_pile)
    if seat_to_draw is None:
        yield Action(actions.KEEP)
        if game.chain:
            yield Action(actions.RESOLVE)
        yield from _iterate_battle_actions(game)
        yield Action(actions.SHOWDOWN)
        yield Action(actions.END, game.active_seat)


def _iterate_card_actions(game: Game, seat: int, read_pile: PileReader) -> Iterator[Action]:
    player, hand = game.players[seat], _remove_duplicates(read_pile(game, seat, HAND))
    identified = [card_ref for card_ref in hand if card_ref != UNSCANNED]
    for card_ref in hand:
        yield Action(actions.CHARGE, seat, (card_ref,))
    for card_ref in identified + read_pile(game, seat, REINFORCEMENTS):
        yield Action(actions.PLAY, seat, (card_ref,))
    for chakra in player.piles[CHAKRA]:
        if chakra.card.keywords & AMBUSH:
            yield Action(actions.PLAY, seat, (CardRef(chakra.card.id),), origin=CHAKRA)
    for instance in game.list_usable_cards():
        if instance.seat == seat:
            yield Action(actions.USE, seat, (create_card_ref(game, instance, seat),))
    for instance in player.village:
        own_ref = (create_card_ref(game, instance, seat),)
        for card_ref in identified if instance.card.keywords & SURGE else ():
            yield Action(actions.SURGE, seat, own_ref, payment=(card_ref,))


def _iterate_battle_actions(game: Game) -> Iterator[Action]:
    seat = 1 - game.active_seat if game.lane_count else game.active_seat
    standby = [ninja for ninja in game.players[seat].village if ninja.card.kind == NINJA and not ninja.lane]
    organised = [get_team(game, ninja) for ninja in standby if get_team(game, ninja)[0] is ninja]
    singles = [[ninja] for ninja in standby]

    def create_refs(team: list[CardInstance]) -> list[CardRef]:
        return [create_card_ref(game, ninja, seat) for ninja in team]

    for team in singles + [team for team in organised if len(team) > 1]:
        if not game.lane_count:
            yield Action(actions.ATTACK, seat, teams=[create_refs(team)])
        for lane in list_unblocked_lanes(game):
            yield Action(actions.BLOCK, seat, teams=[create_refs(team)], numbers=(lane,))
    if not game.lane_count and len(organised) > 1:
        yield Action(actions.ATTACK, seat, teams=[create_refs(team) for team in organised[: game.rules.max_teams]])
