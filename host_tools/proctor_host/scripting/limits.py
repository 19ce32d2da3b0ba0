"""The limits of an effect script, which bound the device's memory, call stack and evaluation time."""

from .errors import ScriptError

MAX_SCRIPT_LENGTH = 1200
MAX_CODE_SIZE = 1400  # a saved action may hold the code twice, and must fit in one flash block
MAX_NUMBER = 99
MAX_TARGET_LINES = 2
MAX_BRACKET_DEPTH = 20
MAX_EXPRESSION_DEPTH = 8  # the device evaluates selectors and values, unlike steps, recursively
MAX_CONDITION_FILTERS = 2  # per line; each `with (...)` multiplies the evaluation time


def check_limit(name: str, value: int, limit: int, position: tuple[int, int] | None = None) -> None:
    if value > limit:
        raise ScriptError(f"{name} {value} exceeds the limit of {limit}", position)
