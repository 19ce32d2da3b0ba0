"""What the grammar makes of a sentence, before it is known which card it is on or what came before it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from .chart import NotUnderstood, phrase


class Meaning(NamedTuple):
    """Notation still to be written: a template for its parts, or a function of the scene and its parts."""

    write: str | Callable[..., str]
    parts: tuple[Any, ...] = ()


class Cards(NamedTuple):
    """A noun phrase, or some of its words."""

    tests: tuple[str | Meaning, ...] = ()  # words of a selector
    noun: str = ""  # ninja, jutsu, mission, client, card, team, or several with "/"
    owner: str = ""  # my, enemy, their, any or each
    zone: str = ""  # as the notation spells it
    amount: str | Meaning = ""  # how many are chosen
    article: str = ""  # all, a, no, target, top or random
    points: str = ""  # this, user, target, second target, it or that
    plural: bool = False
    loose: bool = False  # called a "Ninja card", which is seldom said of one in play
    team_of: Cards | None = None


class Change(NamedTuple):
    """Something that lasts. It is `on` a ninja, a whole team, a card in hand, any card, or a player."""

    on: str
    what: str | Meaning
    only: str | Meaning = ""  # a test that its subject must pass at the time
    until: str = ""


class Clause(NamedTuple):
    """A sentence is a row of these. One such as "if" or "may" governs the rest of the row."""

    kind: str
    what: Any = None
    more: Any = None


Clauses = tuple[Clause, ...]


def later(write: str | Callable[..., str]) -> Callable[..., Meaning]:
    return lambda *parts: Meaning(write, parts)


def means(rule: str, pattern: str, write: str | Callable[..., str]) -> None:
    phrase(rule, pattern, later(write))


def merged(*pieces: Cards | None) -> Cards | None:
    """The words of a noun phrase together, or None if they contradict each other."""
    whole = None
    for piece in pieces:
        if piece and whole:
            fields: list[Any] = [whole[0] + piece[0]]
            for one, other in zip(whole[1:], piece[1:], strict=True):
                if one and other and one != other:
                    return None
                fields.append(one or other)
            whole = Cards._make(fields)
        elif piece:
            whole = piece
    return whole


def must(holds: object) -> None:
    if not holds:
        raise NotUnderstood


def cards_in(part: Any) -> Iterator[Cards]:
    """Every noun phrase in some clauses or a meaning."""
    if isinstance(part, Cards):
        yield part
    for inner in part if isinstance(part, tuple) else ():
        yield from cards_in(inner)
