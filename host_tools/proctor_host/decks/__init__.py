"""Parsing deck lists and ban lists, and validating a deck against the rules."""

from .ban_list import read_ban_list
from .deck_list import DeckList, check_deck
from .deck_parser import load_starter_decks, read_deck

__all__ = ["DeckList", "check_deck", "load_starter_decks", "read_ban_list", "read_deck"]
