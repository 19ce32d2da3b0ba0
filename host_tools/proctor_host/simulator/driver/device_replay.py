"""`proctor replay --device`: plays a record on a simulated device, and reports what the device did."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import dropwhile, zip_longest
from typing import TYPE_CHECKING

from proctor.engine import actions
from proctor.engine.actions import PART_TARGETS, PART_USER, Action
from proctor.engine.model.state import SETUP_PHASE, State
from proctor.engine.notation import parse_action
from proctor.io.events import A

from ...errors import InputError
from ...records.notation import Line, Record
from ...records.replay import LineReport, Replay, Report, replay_record, report_position, report_replay
from ..device import Device
from .device_driver import UnavailableInputError
from .record_player import RecordPlayer

if TYPE_CHECKING:
    from ...cards import Library


class _DeviceRefusalError(UnavailableInputError):
    """The device answered an input with this message, so the rest of the line is not entered."""


def replay_on_device(
    record: Record,
    library: Library,
    device: Device | None = None,
    on_input: Callable[[RecordPlayer], object] | None = None,
) -> Report:
    """Return the report of the device's game. `on_input` is called after each tap and press.

    Raise InputError if the device refuses or has no input for a legal line, accepts the line that the engine
    refuses, or ends in another position than the engine.
    """
    replay = replay_record(record, library)
    device = device or Device(library, pixels=False)
    device.power_on()
    player = RecordPlayer(device, replay.game.card_source, record.rules)

    def check_input() -> None:
        if on_input:
            on_input(player)
        if player.message:
            raise _DeviceRefusalError(player.message)

    player.on_input = check_input
    line = record.lines[0]
    for line, expansion in replay.steps:
        with _report_unavailable_input(record, line):
            player.play_explicit_actions(expansion.actions, line.action.verb)
    report = report_replay(replay)
    if player.model.phase == SETUP_PHASE:  # the position itself is refused, so the device has no game
        report.update({"taps": device.taps, "presses": device.presses, "turns": 0})
        return report
    with _report_unavailable_input(record, line):
        settlement = list(replay.settlement.actions)
        if replay.refused:
            while settlement and _is_implied_by(player, settlement[0], replay.refused.action):
                player.play_explicit_actions([settlement.pop(0)], actions.SETTLE)
            report["refused"] = _enter_refused_line(player, record, replay, replay.refused)
        player.play_explicit_actions(settlement, actions.SETTLE)
        player.synchronize_device()
    if _sort_position(player.game) != _sort_position(replay.game):
        raise InputError(f"{record.name} ends differently on the device: a line has no taps that mean the same")
    position = report_position(player.game)
    report["winner"], report["ending"] = position["winner"], position["ending"]
    report["active"], report["players"] = position["active"], position["players"]
    turn_count = player.game.turn - (replay.steps[0][0].action.verb != actions.FIRST)
    report.update({"taps": device.taps, "presses": device.presses, "turns": turn_count})
    return report


@contextmanager
def _report_unavailable_input(record: Record, line: Line) -> Iterator[None]:
    try:
        yield
    except UnavailableInputError as error:
        raise InputError(f"{record.name}, line {line.number} can't be played on the device: {error}") from None


def _sort_position(game: State) -> object:
    """Return the public position with each pile sorted, since the order of a payment is the player's choice."""
    position = report_position(game)
    players = [
        [sorted(value) if isinstance(value, list) else value for value in player.values()]
        for player in position["players"].values()
    ]
    return position["winner"], position["ending"], position["active"], players


def _is_implied_by(player: RecordPlayer, implied: Action, action: Action) -> bool:
    """Return whether `implied`, which the end of the record implies, would also precede `action`."""
    is_inferred_answer = implied.verb == actions.CHOOSE and action.verb not in (actions.CHOOSE, actions.PASS)
    return is_inferred_answer or implied == player.model.get_implied_action(action)


def _enter_refused_line(player: RecordPlayer, record: Record, replay: Replay, line: Line) -> LineReport:
    """Enter the line that the engine refuses, and undo any draft or other action that its inputs result in.

    The report's `device` is the message on the screen, or None if the device has no inputs for the whole line.
    """
    player.synchronize_device()
    if not (player.model.chain and line.action.verb == actions.PLAY):  # a Counter must reopen its Mission
        player.wait_for_reply_timeout()
    previous_lines, message = _list_action_lines(player), None
    try:
        player.enter_action(line.action)
        player.commit_draft()
    except _DeviceRefusalError as error:
        message = str(error)
    except UnavailableInputError:
        pass
    pairs = zip_longest(previous_lines, _list_action_lines(player))
    new_lines = [new_line for _, new_line in dropwhile(lambda pair: pair[0] == pair[1], pairs) if new_line]
    if any(_is_same_action(parse_action(new_line), line.action) for new_line in new_lines):
        raise InputError(
            f"{record.name}, line {line.number}: the device accepts it, but the engine does not: {replay.reason}"
        )
    player.close_pages()
    while player.draft or player.session.action_count > len(previous_lines):
        player.press_button(A)
    return LineReport(line=line.number, reason=replay.reason, device=message)


def _list_action_lines(player: RecordPlayer) -> list[str]:
    """Return the lines of the device's actions that are not undone, oldest first."""
    return [player.session.get_past_action(offset).line for offset in reversed(range(player.session.action_count))]


def _is_same_action(taken: Action, typed: Action) -> bool:
    """Return whether `taken` is `typed`, apart from the spelling of cards and an inferred user or targets."""
    inferred_parts = [part for part in (PART_USER, PART_TARGETS) if not typed.get_part(part)]
    for part in inferred_parts:
        taken = taken.replace_part(part, ())

    def summarize_action(action: Action) -> object:
        card_ids = sorted(card_ref.card_id for card_ref in action.with_cause(None).list_card_refs())
        return action.verb, action.seat, card_ids, action.numbers, action.text.lower(), action.destination

    return summarize_action(taken) == summarize_action(typed)
