"""Compiles the cards that a step acts on, with the prompt that chooses them."""

from typing import NamedTuple, assert_never

from proctor.engine import opcodes as op

from .. import ast, vocabulary
from ..code import Code, Instructions
from ..describer.expressions import describe_selector
from ..limits import MAX_NUMBER
from .expressions import compile_players, compile_selector, compile_value

MAX_PROMPT_LENGTH = 70
NO_PURPOSE = ""


class CompiledSelection(NamedTuple):
    setup: Instructions  # runs before the step
    selector: Code  # names the cards after that


def compile_quantity(node: ast.Quantity) -> tuple[Code, Code]:
    """Return (minimum, maximum)."""
    match node:
        case ast.Exactly(count):
            return compile_value(count), compile_value(count)
        case ast.UpTo(maximum):
            return 0, compile_value(maximum)
        case ast.Between(minimum, maximum):
            return compile_value(minimum), compile_value(maximum)
        case ast.AnyNumber():
            return 0, MAX_NUMBER
    assert_never(node)


def compile_selection(node: ast.Selection | ast.Players, purpose: str = NO_PURPOSE) -> CompiledSelection:
    """`purpose` is the opcode or destination zone that the prompt names as the reason for the choice."""
    match node:
        case ast.NamedPlayers() | ast.Owner():
            return CompiledSelection((), compile_players(node))
        case ast.AllCards(cards):
            return CompiledSelection((), compile_selector(cards))
        case ast.ChosenCards(quantity, cards):
            mode, selector, description = op.PICK_CHOICE, compile_selector(cards), describe_selector(cards)
        case ast.RandomCards(count, cards):
            quantity = ast.Exactly(count)
            mode, selector, description = op.PICK_RANDOM, compile_selector(cards), describe_selector(cards)
        case ast.TopCards(count, deck):
            quantity = ast.Exactly(count)
            mode, (selector, description) = op.PICK_TOP, vocabulary.DECKS[deck]
        case _:
            assert_never(node)
    label = description.partition(" for which ")[0].replace('"', "").replace("Ninja Ninja", "Ninja")
    pick = (op.OP_PICK, selector, *compile_quantity(quantity), mode, label[:MAX_PROMPT_LENGTH], purpose)
    return CompiledSelection((pick,), op.VAR_CHOSEN)


def compile_choice(node: ast.Selection) -> Instructions:
    """Compile the instructions that bind `chosen` to the selection, even if it involves no prompt."""
    setup, selector = compile_selection(node)
    return setup or ((op.OP_PICK, selector, MAX_NUMBER, MAX_NUMBER, op.PICK_CHOICE, "cards", NO_PURPOSE),)
