"""Renders a record as an HTML page: each step in words, with the position after it."""

import re
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from proctor.engine import actions
from proctor.engine.game import Game
from proctor.engine.model.cards import KIND_NAMES, SYMBOL_NAMES
from proctor.engine.model.entities import SEATS
from proctor.engine.model.state import SETUP_PHASE
from proctor.engine.notation import format_action
from proctor.engine.rules.action_specs import is_manual_tool
from proctor.text.actions import describe_action
from proctor.text.narration import describe_changes

from ..files import read_text
from ..pages import write_page
from .board_view import BoardView, build_board_view
from .normalizer import Expansion
from .notation import MAX_FILE_SIZE, Line, Record
from .replay import replay_record
from .saved_game import REFUSAL_PREFIX
from .syntax import UNDO

if TYPE_CHECKING:
    from ..cards import Library

_TIMESTAMPED_TEXT = re.compile(r"(\d+:\d\d)\b\s*(.*)")

type StepKind = Literal["action", "manual", "undo", "ruling", "note", "refused"]


@dataclass
class Step:
    """One row of the page's log. The field names are the keys that pages/game.js reads."""

    line_number: int
    kind: StepKind
    summary: str
    notation: str = ""  # the record's own line, which names hidden cards
    timestamp: str = ""
    turn: int = 0
    board_index: int = 0
    is_undone: bool = False
    details: list[str] = field(default_factory=list)


def _split_timestamp(text: str) -> tuple[str, str]:
    """Return (timestamp, remaining text). The timestamp is "" if `text` does not start with one."""
    match = _TIMESTAMPED_TEXT.fullmatch(text.strip())
    return (match[1], match[2]) if match else ("", text.strip())


def _describe_expansion(game: Game, expansion: Expansion) -> list[str]:
    return [text for text, _ in describe_changes(game, expansion.changes)]


class Timeline:
    """Replays `record` into steps and boards. `source_text` supplies the comments, which the parser drops."""

    def __init__(self, record: Record, source_text: str, library: Library) -> None:
        self.record = record
        self.steps: list[Step] = []
        self.boards = [BoardView()]
        self._comments = [line.partition("#")[2] for line in re.split(r"\r\n|\r|\n", source_text)]
        self._undo_stack: list[Step] = []
        self.replay = replay = replay_record(record, library, self._add_action)
        last_line_number = self.steps[-1].line_number if self.steps else 0
        if replay.settlement.changes:
            details = _describe_expansion(replay.game, replay.settlement)
            self._append_step(Step(last_line_number, "action", "Play goes on", details=details), replay.game)
        if replay.refused:
            last_line_number = replay.refused.number
            summary = f"Line {last_line_number} is refused: {replay.reason}"
            step = Step(last_line_number, "refused", summary, format_action(replay.refused.action))
            self._append_step(step, replay.game)
        self._insert_annotations(last_line_number if replay.refused else len(self._comments))

    def _append_step(self, step: Step, game: Game) -> None:
        self.boards.append(build_board_view(game))
        step.board_index = len(self.boards) - 1
        step.turn = 0 if game.phase == SETUP_PHASE else game.turn
        self.steps.append(step)

    def _add_action(self, line: Line, expansion: Expansion, game: Game) -> None:
        notation, verb = format_action(line.action), line.action.verb
        timestamp, comment = _split_timestamp(self._comments[line.number - 1])
        step = Step(line.number, "action", "", notation, timestamp)
        if verb == UNDO:
            undo_count = line.action.numbers[0] if line.action.numbers else 1
            for _ in range(undo_count):
                self._undo_stack.pop().is_undone = True
            step.kind, step.summary = "undo", f"Undo of {undo_count} action{'s' * (undo_count != 1)}"
            step.details = [comment] if comment else []
        elif game.phase == SETUP_PHASE or verb == actions.TURN:
            step.summary = "The position is set up"
        else:
            step.kind = "manual" if is_manual_tool(verb) else "action"
            step.summary = describe_action(game, line.action, expansion.changes)
            step.details = [] if verb == actions.DRAW else _describe_expansion(game, expansion)
        if verb != UNDO:
            self._undo_stack.append(step)
        previous_turn = self.steps[-1].turn if self.steps else 0
        self._append_step(step, game)
        if verb == actions.END:  # the step belongs to the turn that it ends
            step.turn = previous_turn or step.turn

    def _insert_annotations(self, last_line_number: int) -> None:
        """Insert rulings, notes and the device's refusals. Each shows the board of the preceding step."""
        annotations = []
        for line_number, subject, text in self.record.info:
            if subject in ("ruling", "note"):
                timestamp, summary = _split_timestamp(text)
                kind: StepKind = "ruling" if subject == "ruling" else "note"
                annotations.append(Step(line_number, kind, summary, timestamp=timestamp))
        for line_number, comment in enumerate(self._comments, 1):
            timestamp, text = _split_timestamp(comment)
            if text.startswith(REFUSAL_PREFIX):
                notation, _, reason = text.removeprefix(REFUSAL_PREFIX).partition(": ")
                annotations.append(Step(line_number, "refused", f"Not allowed: {reason}", notation.strip(), timestamp))
        self.steps += [step for step in annotations if step.line_number <= last_line_number]
        self.steps.sort(key=lambda step: step.line_number)
        for previous, step in pairwise(self.steps):
            if not step.board_index:
                step.board_index, step.turn = previous.board_index, previous.turn


def write_game_page(record: Record, library: Library, output_path: Path) -> None:
    record_path = Path(record.name)
    timeline = Timeline(record, read_text(record_path, MAX_FILE_SIZE), library)
    cards = {
        card_id: {
            "name": library.definitions[card_id].name,
            "kind": KIND_NAMES[library[card_id].kind],
            "symbols": [SYMBOL_NAMES[letter] for letter in library[card_id].symbols],
            "text": "\n".join(filter(None, library.get_text(card_id))),
        }
        for card_id in record.card_lines
    }
    names = [" ".join(record.get_info(seat)) for seat in SEATS]
    steps, boards = [asdict(step) for step in timeline.steps], [asdict(board) for board in timeline.boards]
    data = {"steps": steps, "boards": boards, "cards": cards, "names": names}
    write_page(output_path, "game.html", timeline=timeline, data=data, names=names, file_name=record_path.name)
