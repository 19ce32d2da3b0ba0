"""Parsing users' JSON files."""

import json
import re
from collections import Counter
from pathlib import Path

from ..errors import InputError

MAX_DEPTH = 32

type JsonValue = dict[str, JsonValue] | list[JsonValue] | str | float | None


def is_json(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".json" or bool(re.match(r'\s*(\{|\[\s*["{])', text))  # "[Main]" is a heading


def parse_json(path: Path, text: str) -> JsonValue:
    """Raise InputError for invalid JSON, a duplicate key, or nesting deeper than MAX_DEPTH."""

    def build_object(pairs: list[tuple[str, JsonValue]]) -> dict[str, JsonValue]:
        members = dict(pairs)
        if len(members) < len(pairs):
            ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
            raise InputError(f'{path}: the key "{key[:40]}" occurs twice in one JSON object')
        return members

    depth_error = InputError(f"{path}: the JSON nesting depth exceeds the limit of {MAX_DEPTH}")
    try:
        document: JsonValue = json.loads(text, strict=False, object_pairs_hook=build_object)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}, column {error.colno}: not valid JSON ({error.msg})") from error
    except RecursionError as error:
        raise depth_error from error
    except ValueError as error:
        raise InputError(f"{path}: a JSON number has too many digits") from error
    if _measure_depth(document) > MAX_DEPTH:
        raise depth_error
    return document


def _measure_depth(document: JsonValue) -> int:
    depth, level = 0, [document]
    while containers := [value for value in level if isinstance(value, list | dict)]:
        level = [child for value in containers for child in (value.values() if isinstance(value, dict) else value)]
        depth += 1
    return depth
