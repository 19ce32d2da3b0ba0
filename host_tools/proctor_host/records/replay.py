"""Judges a game record with the engine."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NotRequired, TypedDict

from proctor.engine import actions
from proctor.engine.actions import UNSCANNED_ID, Action
from proctor.engine.errors import IllegalActionError
from proctor.engine.game import Game
from proctor.engine.model.cards import Card
from proctor.engine.model.entities import CHAIN, CHAKRA, DECK, DISCARD, HAND, REMOVED, REWARDS, SEATS, VILLAGE, Player
from proctor.engine.model.rulesets import Rules
from proctor.engine.model.state import SETUP_PHASE, TIE, State
from proctor.engine.rules.judge import LIMIT_MESSAGES

from ..cards import Library
from ..errors import InputError
from .normalizer import Expansion, Normalizer
from .notation import Line, Record
from .syntax import UNDO

if TYPE_CHECKING:
    from proctor.engine.model.cards import CardSource


class PlayerReport(TypedDict):
    marker: int
    deck: int
    hand: int
    rewards: int
    village: list[str]
    injured: list[str]
    chakra: list[str]
    discard: list[str]
    removed: list[str]
    chain: list[str]


class PositionReport(TypedDict):
    winner: str | None
    ending: str | None
    active: str
    players: dict[str, PlayerReport]


class LineReport(TypedDict):
    line: int
    reason: str
    device: NotRequired[str | None]


class Report(PositionReport):
    """The JSON of `proctor replay`."""

    legal: bool
    refused: LineReport | None
    unapplied: list[str]
    limits: list[LineReport]
    device_said: NotRequired[str]
    older_rules: NotRequired[int]
    taps: NotRequired[int]
    presses: NotRequired[int]
    turns: NotRequired[int]


@dataclass
class Replay:
    """`steps` are the lines that were accepted and not undone, each with its expansion."""

    game: Game
    steps: list[tuple[Line, Expansion]] = field(default_factory=list)
    refused: Line | None = None
    reason: str = ""
    settlement: Expansion = field(default_factory=Expansion)  # what the end of the record implied


def load_record_cards(record: Record, source: CardSource) -> dict[str, Card]:
    """Return the cards that `record` names. Text that the players applied by hand is not applied a second time."""
    for suffixed_id, line_number in record.suffixed_id_lines.items():
        if isinstance(source, Library) and (entry := source.find_rejected_variant(suffixed_id)):
            raise InputError(
                f"{record.name}, line {line_number}: {suffixed_id} was left out of the card database ({entry}). "
                "Give it a number of its own in the card file, or remove the suffix if it is the same card."
            )
    manual_ids = " ".join(record.get_info("by-hand")).split()
    cards = {}
    for card_id, line_number in record.card_lines.items():
        card = source.get(card_id)
        if card is None:
            raise InputError(
                f"{record.name}, line {line_number}: there is no card {card_id}. Add its file with --cards."
            )
        cards[card_id] = card.with_code("", True) if card_id in manual_ids else card
    return cards


def replay_record(
    record: Record, source: CardSource, on_line: Callable[[Line, Expansion, Game], None] | None = None
) -> Replay:
    """Stop at the first refused line. `on_line` is called after each accepted one; an undo has an empty expansion."""
    game = Game(Rules(record.rules), load_record_cards(record, source))
    normalizer, replay = Normalizer(game), Replay(game)
    for line in record.lines:
        try:
            if line.action.verb == UNDO:
                expansion = Expansion()
                _undo_steps(replay, line.action.numbers[0] if line.action.numbers else 1)
            else:
                expansion = normalizer.apply_line(line.action)
                replay.steps.append((line, expansion))
        except IllegalActionError as error:
            replay.refused, replay.reason = line, error.reason
            break
        if on_line:
            on_line(line, expansion, game)
    if game.phase == SETUP_PHASE and not replay.refused:
        raise InputError(f"{record.name}: the position is never closed. Add `turn P1` or `turn P2`.")
    with suppress(IllegalActionError):  # an inferred answer that is illegal leaves its prompt open
        replay.settlement = normalizer.apply_line(Action(actions.SETTLE))
    return replay


def _undo_steps(replay: Replay, count: int) -> None:
    if count > len(replay.steps):
        raise IllegalActionError(f"{count} actions can't be undone: there are {len(replay.steps)}")
    for _ in range(count):
        _, expansion = replay.steps.pop()
        replay.game.revert_changes(expansion.changes)


def _report_player(player: Player) -> PlayerReport:
    def list_ids(zone: int) -> list[str]:
        return [instance.card.id for instance in player.piles[zone]] + [UNSCANNED_ID] * player.unscanned_counts[zone]

    return PlayerReport(
        marker=player.marker,
        deck=player.count_cards(DECK),
        hand=player.count_cards(HAND),
        rewards=player.count_cards(REWARDS),
        village=list_ids(VILLAGE),
        injured=[instance.card.id for instance in player.village if instance.injured],
        chakra=list_ids(CHAKRA),
        discard=list_ids(DISCARD),
        removed=list_ids(REMOVED),
        chain=list_ids(CHAIN),
    )


def report_position(game: State) -> PositionReport:
    """Return everything that is public about a game."""
    return PositionReport(
        winner=None if game.winner is None or game.winner == TIE else SEATS[game.winner],
        ending=game.ending or None,
        active=SEATS[game.active_seat],
        players={player.name: _report_player(player) for player in game.players},
    )


def list_unapplied_ids(replay: Replay) -> list[str]:
    """Return the cards that were played or are in play, and whose text the engine did not apply."""
    game = replay.game
    played_ids = {line.action.cards[0].card_id for line, _ in replay.steps if line.action.verb == actions.PLAY}
    manual_ids = {card_id for card_id in played_ids if game.cards[card_id].has_manual_text}
    return sorted(manual_ids | {instance.card.id for instance in game.list_manual_cards()})


def report_replay(replay: Replay) -> Report:
    position = report_position(replay.game)
    steps = replay.steps + [(line, replay.settlement) for line, _ in replay.steps[-1:]]
    return {
        "legal": replay.refused is None,
        "refused": LineReport(line=replay.refused.number, reason=replay.reason) if replay.refused else None,
        "winner": position["winner"],
        "ending": position["ending"],
        "active": position["active"],
        "players": position["players"],
        "unapplied": list_unapplied_ids(replay),
        "limits": [
            LineReport(line=line.number, reason=remark)
            for line, expansion in steps
            for remark in expansion.remarks
            if remark in LIMIT_MESSAGES
        ],
    }
