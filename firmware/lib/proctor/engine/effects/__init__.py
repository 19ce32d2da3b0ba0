"""Everything that card text can read, change or respond to."""

from .. import opcodes as op
from . import filters  # noqa: F401  # registers the common selectors, expressions and filters with the evaluator
from .evaluator import HANDLER_LOADERS


def _load_handler(opcode: str) -> None:
    """Import the module that registers a rare opcode, so that a game without it spends no heap on it."""
    if opcode in (op.OP_COPY, op.OP_PAY, op.OP_GAIN_TEXT):
        from . import copying  # noqa: F401
    elif opcode in (op.OP_CHANGE_COINS, op.OP_REMOVE_COIN, op.EXPR_COINS):
        from . import coin_operations  # noqa: F401
    elif opcode == op.OP_PAY_CHAKRA:
        from . import chakra_payment  # noqa: F401
    elif opcode in (op.OP_PLACE, op.OP_OPPOSE, op.OP_WITHDRAW, op.OP_ATTACH):
        from . import placement  # noqa: F401
    elif opcode in (op.OP_PREVENT, op.OP_FINISH_DISCARD, op.OP_REDUCE, op.OP_INCREASE):
        from . import prevention  # noqa: F401
    elif opcode in (op.OP_NAME_CARD, op.VAR_NAME, op.FILTER_NAME_CHOSEN, op.FILTER_TRACKED):
        from . import naming  # noqa: F401


HANDLER_LOADERS.append(_load_handler)
