"""Parsing event.toml, with error messages that name the setting or line."""

import tomllib
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from ..cards.normalization import sanitize_line
from ..errors import InputError
from ..files import MIB, read_bytes
from .model import Event

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

_SIZE_LIMIT = 2 * MIB
_MAX_REPORTED_ERRORS = 20
_ERROR_MESSAGES = {"extra_forbidden": "there is no such setting here", "missing": "this setting is required"}


def read_toml_text(path: Path) -> str:
    """TOML is UTF-8 by specification. A guessed encoding would be written back, and corrupt the players' names."""
    try:
        return read_bytes(path, _SIZE_LIMIT).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line_number = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line_number}: the text is not UTF-8. Save the file as UTF-8") from None


def parse_event(text: str, path: Path) -> Event:
    """`path` is used only in error messages."""
    try:
        values = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        hint = "Text goes in straight double quotes, and the path separator is /"
        raise InputError(f"{path} is not valid TOML: {error}. {hint}") from None
    except ValueError:  # the interpreter's limit on integer conversion
        raise InputError(f"{path} contains an integer with too many digits") from None
    except RecursionError:
        raise InputError(f"{path} exceeds the nesting limit for brackets and dotted keys") from None
    try:
        return Event.model_validate(values)
    except ValidationError as error:
        messages = [f"{path}: {_describe_error(details)}" for details in error.errors()[:_MAX_REPORTED_ERRORS]]
        raise InputError("\n".join(messages)) from None


def _describe_error(details: ErrorDetails) -> str:
    location = " ".join(str(part + 1) if isinstance(part, int) else sanitize_line(part)[:40] for part in details["loc"])
    if location == "format" and isinstance(details["input"], int) and details["input"] > 1:
        message = "this file is from a newer Proctor"
    else:
        default_message = details["msg"].removeprefix("Value error, ").replace("Input", "the value")
        message = _ERROR_MESSAGES.get(details["type"], default_message)
    return f"{location}: {message}" if location else message
