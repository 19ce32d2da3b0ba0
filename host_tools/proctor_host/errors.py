"""The exception for errors that the user can correct."""


class InputError(Exception):
    """The input is unreadable or the arguments are invalid. The message names the cause; the exit status is 2."""


def escape_control_characters(text: str) -> str:
    """Replace control characters, so that text from a device or a file cannot inject terminal escape sequences."""
    return "".join(char if char.isprintable() or char == "\n" else "?" for char in text)
