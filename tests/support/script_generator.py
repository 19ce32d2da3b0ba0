"""Generates random effect script text from grammar.lark."""

from collections import defaultdict
from functools import cache

from proctor_host.scripting.parser import load_parser

# Samples of the terminals that are regular expressions.
TERMINAL_SAMPLES = {
    "NUMBER": ("0", "1", "1", "1", "2", "3", "99"),
    "STRING": ('"Genin"', '"Male"', '"Weapon"', '"Haku"'),
    "FOR_GOOD": ("for good",),
    "IN_SHOWDOWN": ("in showdown",),
    "COST_SYMBOLS": ("cost symbols",),
    "SENT_BEFORE_PLAYERS": ("sent",),
    "_SLASH_BEFORE_ZONE": ("/",),
}


@cache
def load_expansions():
    """Return the alternatives of each rule, as lists of Lark symbols."""
    expansions = defaultdict(list)
    for rule in load_parser().rules:
        expansions[str(rule.origin.name)].append(rule.expansion)
    return dict(expansions)


def get_terminal_samples(name):
    return TERMINAL_SAMPLES.get(name) or (load_parser().get_terminal(name).pattern.value,)


@cache
def compute_rule_heights():
    """Return the height of each rule's shallowest derivation."""
    heights = {}
    while len(heights) < len(load_expansions()):
        heights = {
            name: min(candidates)
            for name, expansions in load_expansions().items()
            if (candidates := [height for symbols in expansions if (height := measure_height(symbols, heights))])
        }
    return heights


def measure_height(symbols, rule_heights):
    """Return None if `symbols` has a rule that `rule_heights` lacks."""
    heights = [rule_heights.get(symbol.name) for symbol in symbols if not symbol.is_term]
    return None if None in heights else 1 + max(heights, default=0)


def generate_text(random, rule, depth=0):
    """Derive text from `rule`, such as "line", "steps" or "target". It may fail validation, and rarely parsing.

    A greater `depth` gives shorter text.
    """
    candidates = random.choices(load_expansions()[rule], k=1 + depth // 5)
    symbols = min(candidates, key=lambda symbols: measure_height(symbols, compute_rule_heights()))
    return " ".join(
        random.choice(get_terminal_samples(symbol.name))
        if symbol.is_term
        else generate_text(random, symbol.name, depth + 1)
        for symbol in symbols
    )
