"""Finds every reading of a sentence in a table of phrases.

Card English is ambiguous, and a sentence with two meanings must be noticed, so LALR can't parse it; an Earley library
takes many times the budget for a whole database. The table is only unfolded as far as sentences lead into it.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

# Bounds on the time and the stack that one sentence can take.
MOST_WORDS = 90
MOST_READINGS = 2000

Build = Callable[..., Any]
Items = tuple["str | Choice", ...]

_PIECE = re.compile(r"[][()|]|[^][()|\s]+")

PHRASES: dict[str, list[tuple[str, Build]]] = defaultdict(list)


class NotUnderstood(Exception):
    """Text that has no meaning in the notation, or more than one."""


class Choice(NamedTuple):
    ways: tuple[Items, ...]
    parts: int


class Thread(NamedTuple):
    """What is left of a phrase, and which of its parts so far were present."""

    items: Items
    present: tuple[bool, ...]
    build: Build


def phrase(rule: str, pattern: str, build: Any = None) -> None:
    """Adds a phrase to a rule. `build` is its value, or makes that from its parts, or returns None to refuse them.

    A pattern has words, `(either|or)`, `[optional]`, and parts: `{rule}`, or `<word>` for that word's value.
    A part that was left out is None. Without `build`, the value is that of the only part.
    """
    PHRASES[rule].append((pattern, build if callable(build) else _same if build is None else lambda: build))


def _same(part: Any) -> Any:
    return part


def _count(items: Items) -> int:
    return sum(item.parts if isinstance(item, Choice) else item[0] in "{<" for item in items)


def _ways(pieces: Iterator[str]) -> tuple[Items, ...]:
    ways: list[Items] = [()]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            ways.append(())
        elif piece in "([":
            inner = _ways(pieces)
            ways[-1] += (Choice(inner + ((),) * (piece == "["), max(map(_count, inner))),)
        else:
            ways[-1] += (piece,)
    return tuple(ways)


def read_pattern(pattern: str) -> Items:
    return _ways(iter(_PIECE.findall(f"({pattern})")))[0]


class State:
    """The phrases of a rule that begin alike, at the point where they have got to."""

    def __init__(self, threads: list[Thread]) -> None:
        self.ends: list[tuple[Build, tuple[bool, ...] | None]] = []
        self.waiting: dict[str, list[Thread]] = defaultdict(list)
        self.after: dict[str, State] = {}
        self.moves: dict[str, list[tuple[str, State]]] = {}
        while threads:
            items, present, build = threads.pop()
            if not items:
                self.ends.append((build, None if all(present) else present))
            elif isinstance(first := items[0], Choice):
                threads += [
                    Thread(way + items[1:], present + (False,) * first.parts * (not _count(way)), build)
                    for way in first.ways
                ]
            else:
                self.waiting[first].append(Thread(items[1:], present + (True,) * (first[0] in "{<"), build))

    def on(self, word: str) -> list[tuple[str, State]]:
        """The items that could begin with the word, each with the state that follows it."""
        if word not in self.moves:
            items = [item for item in (word, f"<{word}>") if item in self.waiting]
            items += [item for item in self.waiting if item[0] == "{" and _start(item).on(word)]
            for item in items:
                if item not in self.after:
                    self.after[item] = State(list(self.waiting[item]))
            self.moves[word] = [(item, self.after[item]) for item in items]
        return self.moves[word]


@cache
def _start(part: str) -> State:
    return State([Thread(read_pattern(pattern), (), build) for pattern, build in PHRASES[part[1:-1]]])


@cache
def vocabulary() -> frozenset[str]:
    patterns = " ".join(pattern for phrases in PHRASES.values() for pattern, _ in phrases)
    return frozenset(re.findall(r"[^][()|<>\s]+", re.sub(r"\{\w+\}", " ", patterns)))


class Chart:
    """The readings of one sentence, given as words of the vocabulary and the value of each."""

    def __init__(self, words: list[str], values: list[Any]) -> None:
        self.words, self.values = [*words, ""], values
        self.known: dict[tuple[str, int], list[tuple[Any, int]]] = {}
        self.furthest = 0
        self.readings = 0

    def whole(self, rule: str) -> list[Any]:
        if len(self.values) > MOST_WORDS:
            return []
        try:
            return [value for value, end in self.read(f"{{{rule}}}", 0) if end == len(self.values)]
        except NotUnderstood:
            return []

    def read(self, part: str, start: int) -> list[tuple[Any, int]]:
        words, known = self.words, self.known
        found = []
        pending: list[tuple[State, int, tuple[Any, ...]]] = [(_start(part), start, ())]
        while pending:
            state, at, parts = pending.pop()
            for build, present in state.ends:
                if present:
                    given = iter(parts)
                    value = build(*[next(given) if here else None for here in present])
                else:
                    value = build(*parts)
                if value is not None:
                    found.append((value, at))
            moves = state.moves.get(words[at])
            for item, after in state.on(words[at]) if moves is None else moves:
                if item[0] == "{":
                    readings = known.get((item, at))
                    for value, end in self.read(item, at) if readings is None else readings:
                        if after.ends or after.moves.get(words[end]) != []:
                            pending.append((after, end, (*parts, value)))
                else:
                    pending.append((after, at + 1, (*parts, self.values[at]) if item[0] == "<" else parts))
                    if at >= self.furthest:
                        self.furthest = at + 1
            if len(found) > MOST_READINGS:
                raise NotUnderstood
        self.readings += len(found)
        if self.readings > MOST_READINGS:
            raise NotUnderstood
        known[part, start] = found
        return found
