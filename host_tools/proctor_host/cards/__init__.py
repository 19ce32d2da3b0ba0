"""Card databases: parsing users' files, and compiling them for the device."""

from .ids import normalize_card_id
lazy from .library import Library, load_library

__all__ = ["Library", "load_library", "normalize_card_id"]
