"""Effect scripts (docs/effects.md): compiles them to the code that the device interprets, and describes them."""

from functools import lru_cache

from .errors import ScriptError
from .limits import MAX_CODE_SIZE, check_limit
from .precompiled import ProcessedScript, load_precompiled

__all__ = ["ScriptError", "compile_script", "describe_script", "validate_script"]


def compile_script(script: str) -> tuple[str, bool]:
    """Return (code, has_manual_text): compact JSON, and whether the card has text that the players apply."""
    processed = _get_processed_script(script)
    check_limit("compiled byte count", len(processed.code), MAX_CODE_SIZE)
    return processed.code, processed.has_manual_text


def describe_script(script: str) -> list[str]:
    """Return one English sentence for each line of `script`."""
    return list(_get_processed_script(script).sentences)


def validate_script(script: str) -> None:
    """Raise ScriptError if `script` is invalid. Only compile_script checks the size of the code."""
    _get_processed_script(script)


@lru_cache(maxsize=8192)
def _get_processed_script(script: str) -> ProcessedScript:
    if processed := load_precompiled().get(script):
        return processed
    from .pipeline import process_script  # imports Lark

    return process_script(script)
