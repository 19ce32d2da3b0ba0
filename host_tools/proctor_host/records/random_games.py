"""Generates a legal game from a seed, with moves like those of human players."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from proctor.engine import actions
from proctor.engine.actions import UNSCANNED, UNSCANNED_ID, Action, CardRef
from proctor.engine.effects.characteristics import get_power
from proctor.engine.errors import IllegalActionError, IncompleteActionError
from proctor.engine.game import Game
from proctor.engine.legal_actions import list_completions, list_legal_actions
from proctor.engine.model.cards import AMBUSH, COUNTER, JUTSU, NINJA, SQUAD, SURGE
from proctor.engine.model.entities import (
    CHAKRA,
    DECK,
    DISCARD,
    FACE_DOWN,
    HAND,
    REINFORCEMENTS,
    REMOVED,
    REWARDS,
    VILLAGE,
    CardInstance,
)
from proctor.engine.model.prompts import CHOOSE_CARDS, Prompt
from proctor.engine.model.rulesets import Rules
from proctor.engine.model.state import MISSION_PHASE, OPENING_PHASE
from proctor.engine.model.teams import get_team, list_unblocked_lanes
from proctor.engine.model.zones import create_card_ref, get_pile_owner
from proctor.engine.notation import format_action

from ..decks import load_starter_decks
from .notation import Record, parse_record

if TYPE_CHECKING:
    from ..cards import Library

type Team = Sequence[CardInstance]


class StuckGameError(RuntimeError):
    """No player has a legal action."""


class RandomGame:
    """`decks` are two lists of card ids; the Squads among them are the reinforcement decks.

    If it `is_chaotic`, the players also leave cards unscanned and use manual tools.
    """

    def __init__(
        self,
        library: Library,
        rules: str = "basic",
        seed: int = 0,
        decks: Sequence[Sequence[str]] | None = None,
        is_chaotic: bool = False,
        attack_probability: float = 0.85,
    ) -> None:
        decks = decks or [deck.expand_main_deck() for deck in load_starter_decks(rules)]
        self.cards = {card_id: library[card_id] for deck in decks for card_id in deck}
        self.game = Game(Rules(rules), self.cards)
        self.actions: list[Action] = []
        self._random = random.Random(seed)
        self._decks = [
            Counter(card_id for card_id in deck if not self.cards[card_id].keywords & SQUAD) for deck in decks
        ]
        self._squads = [[card_id for card_id in deck if self.cards[card_id].keywords & SQUAD] for deck in decks]
        self._is_chaotic = is_chaotic
        self._attack_probability = attack_probability

    def play_game(self, max_turns: int = 999) -> RandomGame:
        """Play until the game ends, or for `max_turns` turns."""
        game = self.game
        self.try_action(Action(actions.FIRST, self._random.randrange(2)))
        while game.winner is None and game.turn <= max_turns:
            if not any(map(self.try_action, self._iterate_preferred_actions())):
                legal = list_legal_actions(game, self._read_pile)
                if not legal:
                    raise StuckGameError(f"no action is legal after:\n{self.format_record()}")
                self.try_action(self._random.choice(legal))
        return self

    def format_record(self) -> str:
        return "".join(f"{line}\n" for line in [f"rules {self.game.rules.name}", *map(format_action, self.actions)])

    def try_action(self, action: Action) -> bool:
        """Apply `action`, with random cards for the parts that it lacks. Return False if it cannot be legal."""
        try:
            self.game.apply_action(action)
        except IncompleteActionError:
            return any(map(self.try_action, list_completions(self.game, action, 1, self._read_pile)))
        except IllegalActionError:
            return False
        self.actions.append(action)
        return True

    def _shuffle_items[T](self, items: Sequence[T]) -> list[T]:
        return self._random.sample(items, len(items))

    def _roll_chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def _list_face_down_ids(self, owner: int) -> list[str]:
        """Return the cards of `owner` that are in a deck, among rewards or unscanned, in random order."""
        instances = self.game.instances
        located = Counter(card.card.id for card in instances if card.owner == owner and card.zone != FACE_DOWN)
        return self._shuffle_items(list((self._decks[owner] - located).elements()))

    def _guess_deck_order(self, seat: int) -> list[str]:
        """Return a possible order of the deck, top first."""
        rest = self._list_face_down_ids(seat)
        top = [
            card_id for count, card_ids in reversed(self.game.players[seat].deck_top) for card_id in card_ids[:count]
        ]
        for card_id in top:
            if card_id in rest:
                rest.remove(card_id)
        return top + rest

    def _read_pile(self, game: Game, seat: int, zone: int) -> list[CardRef]:
        """Return the cards of a pile in random order, with a guess for each unscanned one."""
        if zone == REINFORCEMENTS:
            return list(map(CardRef, self._squads[seat]))
        player = game.players[seat]
        card_refs = self._create_refs(player.piles[zone], seat)
        if unscanned_count := player.unscanned_counts[zone]:
            guesses = list(map(CardRef, self._list_face_down_ids(get_pile_owner(seat, zone))[:unscanned_count]))
            return [*self._shuffle_items(card_refs + guesses), UNSCANNED]
        return self._shuffle_items(card_refs)

    def _list_hand_ids(self, seat: int) -> list[str]:
        return [ref.card_id for ref in self._read_pile(self.game, seat, HAND) if ref.card_id != UNSCANNED_ID]

    def _create_refs(self, cards: Team, seat: int) -> list[CardRef]:
        return [create_card_ref(self.game, card, seat) for card in cards]

    def _iterate_preferred_actions(self) -> Iterator[Action]:
        """Yield actions to try, in order of preference."""
        game = self.game
        if game.prompt:
            yield from self._iterate_answers(game.prompt)
        elif (seat := game.get_seat_to_draw()) is not None:
            card_ids = self._guess_deck_order(seat)[: game.players[seat].draws_due]
            drawn = [UNSCANNED if self._is_chaotic and self._roll_chance(0.2) else CardRef(card) for card in card_ids]
            if drawn:  # a list that is shorter than the rules' deck runs out
                yield Action(actions.DRAW, seat, drawn)
            yield Action(actions.DRAW, seat, [UNSCANNED])
        elif game.phase == OPENING_PHASE:
            yield from (Action(actions.MULLIGAN, seat) for seat in (0, 1) if self._roll_chance(0.15))
            yield Action(actions.KEEP)
        else:
            if self._is_chaotic and not game.chain and self._roll_chance(0.1):
                yield self._create_tool_action()
            for card in game.list_usable_cards():
                if self._roll_chance(0.2):
                    yield Action(actions.USE, card.seat, self._create_refs([card], card.seat))
            if game.phase == MISSION_PHASE:
                yield from self._iterate_mission_phase_actions()
            yield from self._iterate_battle_actions() if game.lane_count else self._iterate_attacks()
            yield Action(actions.END, game.active_seat)

    def _iterate_answers(self, prompt: Prompt) -> Iterator[Action]:
        for label in self._shuffle_items(prompt.labels):
            yield Action(actions.CHOOSE, prompt.seat, text=label.lower())
        if prompt.kind == CHOOSE_CARDS and (not prompt.has_default or prompt.requires_pass or self._roll_chance(0.7)):
            options = self._create_refs(list(map(self.game.get_card, prompt.option_ids)), prompt.seat)
            for card_ref in self._shuffle_items(options) or self._read_pile(self.game, *prompt.pile or (0, VILLAGE)):
                yield Action(actions.CHOOSE, prompt.seat, [card_ref])
        yield Action(actions.PASS)

    def _iterate_mission_phase_actions(self) -> Iterator[Action]:
        game, cards = self.game, self.cards
        seat = game.active_seat
        for card_id in self._list_hand_ids(1 - seat):
            if cards[card_id].keywords & COUNTER and self._roll_chance(0.6 if game.chain else 0.05):
                yield Action(actions.PLAY, 1 - seat, [CardRef(card_id)])
        if game.chain:
            yield Action(actions.RESOLVE)
        hand = self._list_hand_ids(seat)
        ambushers = [chakra.card.id for chakra in game.players[seat].piles[CHAKRA] if chakra.card.keywords & AMBUSH]
        for card_id in sorted(hand + ambushers + self._squads[seat], key=lambda card_id: -cards[card_id].entrance):
            if cards[card_id].kind == NINJA or self._roll_chance(0.5):
                yield Action(actions.PLAY, seat, [CardRef(card_id)])
        jutsu = [card_id for card_id in hand if cards[card_id].kind == JUTSU]
        if jutsu and game.players[seat].count_cards(CHAKRA) < 3 and self._roll_chance(0.4):
            charged = next((card_id for card_id in hand if card_id != jutsu[0]), hand[0])
            yield Action(actions.CHARGE, seat, [CardRef(charged)])

    def _deal_teams(self, ninja: Team) -> list[Team]:
        """Deal `ninja` into up to three teams, the strongest as their Heads."""
        ordered = sorted(ninja, key=lambda member: -get_power(self.game, member)[0])
        team_count = self._random.randint(1, min(3, len(ordered)))
        return [ordered[index::team_count][: min(self.game.rules.max_team_size, 4)] for index in range(team_count)]

    def _create_attack(self, ninja: Team) -> Action:
        seat = self.game.active_seat
        return Action(actions.ATTACK, seat, teams=[self._create_refs(team, seat) for team in self._deal_teams(ninja)])

    def _iterate_attacks(self) -> Iterator[Action]:
        game, seat = self.game, self.game.active_seat
        ninja = [card for card in game.players[seat].village if card.card.kind == NINJA]
        if game.phase == MISSION_PHASE and len(ninja) > 1 and game.rules.has_fixed_teams and self._roll_chance(0.1):
            yield Action(actions.TEAM, seat, teams=[self._create_refs(self._random.sample(ninja, 2), seat)])
        if game.is_battle_allowed() and self._roll_chance(self._attack_probability):
            for probability in (0.85, 0.85, 0.5):
                if attackers := [member for member in ninja if self._roll_chance(probability)]:
                    yield self._create_attack(attackers)
        if ninja and not list_completions(game, Action(actions.END, seat)):  # text demands an attack
            for _ in range(300):
                yield self._create_attack(self._random.sample(ninja, self._random.randint(1, len(ninja))))

    def _iterate_blocks(self) -> Iterator[Action]:
        game, seat = self.game, 1 - self.game.active_seat
        standby = [card for card in game.players[seat].village if card.card.kind == NINJA and not card.lane]
        for lane in list_unblocked_lanes(game) if standby else ():
            organised: list[Team] = [get_team(game, ninja) for ninja in standby]
            for team in self._shuffle_items(organised if game.rules.has_fixed_teams else self._deal_teams(standby)):
                yield Action(actions.BLOCK, seat, teams=[self._create_refs(team, seat)], numbers=[lane])

    def _iterate_battle_actions(self) -> Iterator[Action]:
        game = self.game
        if self._roll_chance(0.55):
            yield from self._iterate_blocks()
        for seat in self._shuffle_items((0, 1)):
            for card_id in self._list_hand_ids(seat):
                if self.cards[card_id].kind == JUTSU and self._roll_chance(0.4):
                    yield Action(actions.PLAY, seat, [CardRef(card_id)])
                for ninja in game.players[seat].village:
                    if ninja.card.keywords & SURGE and self._roll_chance(0.3):
                        yield Action(actions.SURGE, seat, self._create_refs([ninja], seat), payment=[CardRef(card_id)])
        if game.chain and self._roll_chance(0.7):
            yield Action(actions.RESOLVE)
        yield Action(actions.SHOWDOWN)
        yield from self._iterate_blocks()  # text demands one

    def _create_tool_action(self) -> Action:
        game, choose, seat = self.game, self._random.choice, self.game.active_seat

        def create_move(card_ref: CardRef, origin: int, *destinations: int) -> Action:
            return Action("move", seat, [card_ref], origin=origin, destination=choose(destinations))

        tools = [
            Action("marker", choose((0, 1)), numbers=[choose((1, -1))], is_signed=True),
            Action("rewards", choose((0, 1)), numbers=[choose((1, -1))], is_signed=True),
            Action(choose(("look", "shuffle")), choose((0, 1))),
            Action("extra", choose((0, 1)), numbers=[1]),
            create_move(choose((UNSCANNED, UNSCANNED.with_seat(1 - seat))), DECK, CHAKRA, DISCARD, HAND),
            create_move(CardRef(choose(self._list_face_down_ids(seat) or [UNSCANNED_ID])), DECK, CHAKRA, HAND),
        ]
        spent = [card for card in game.instances if card.zone in (CHAKRA, DISCARD)]
        for card in self._shuffle_items(spent)[:2]:
            card_ref = create_card_ref(game, card, seat)
            tools.append(create_move(card_ref, card.zone, HAND, DECK, REWARDS, REMOVED, CHAKRA, DISCARD))
        if in_play := self._create_refs(game.list_cards_in_play(), seat):
            verb = choose(("damage", "heal", "standby", "protect", "skip", "mental", "control"))
            power = choose(((2, 0), (-1, 1)))
            tools += 2 * [
                Action(verb, seat, [choose(in_play)]),
                Action(choose(("power", "coin")), seat, [choose(in_play)], numbers=power, is_signed=True),
                Action(choose(("join", "lead")), seat, [choose(in_play), choose(in_play)]),
                create_move(choose(in_play), VILLAGE, HAND, DECK, CHAKRA),
            ]
        return choose(tools)


def generate_record(
    library: Library,
    rules: str = "basic",
    seed: int = 0,
    decks: Sequence[Sequence[str]] | None = None,
    is_chaotic: bool = False,
) -> Record:
    text = RandomGame(library, rules, seed, decks, is_chaotic).play_game().format_record()
    return parse_record(text, f"{rules} game {seed}")
