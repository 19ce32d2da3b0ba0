"""Phrases that name teams, and lists. A test of a team is one that all of its members pass."""

from .chart import phrase
from .details import AGAINST, IN_BATTLE, THAT_IS, against, within
from .meaning import Cards, Meaning, merged, must
from .nouns import having
from .scene import OTHER, Scene, any_of


def _including(scene: Scene, cards: Cards) -> str:
    return f"with (team of that is {any_of(scene, cards)})"


def _only(scene: Scene, cards: Cards) -> str:
    must(cards.tests and not cards.amount)
    return f"with (count(team of that {any_of(scene, cards)}) = team size(that))"


def _team(
    article: Cards | None, owner: str | None, quality: Cards | None, plural: bool, detail: Cards | None
) -> Cards | None:
    """A bare "your Team" may be any of them or the one in battle."""
    if not (article or quality or detail or plural):
        return None
    return merged(article, Cards((), "team", owner or "", plural=plural), quality, detail)


phrase(
    "team_quality",
    "{quality}",
    lambda test: (
        having(test)
        if test in ("attacking", "blocking", "opposed", "opposing", "standby", "sent not opposed")
        else None
    ),
)
phrase("team_detail", THAT_IS + " " + IN_BATTLE, having("sent"))
phrase("team_detail", THAT_IS + AGAINST + " ({pointer}|{team})", lambda cards: having(Meaning(against, (cards,))))
phrase("team_detail", "(with|of) {bound} ninja", lambda bound: having(Meaning("team size {}", (bound,))))
phrase("team_detail", "with {measure}", lambda test: having(test) if test.parts[0].startswith("team") else None)
phrase(
    "team_detail",
    "((that|which) (include|contain|have)|including|containing|with) {described} [in (it|them)]",
    lambda cards: having(Meaning(_including, (cards,))) if cards.tests and cards.article != "all" else None,
)
phrase(
    "team_detail",
    "(of only|with only|with all|consisting of only) {described}",
    lambda cards: having(Meaning(_only, (cards,))),
)
phrase("team", "[{article}] [the] [{owner}] [{team_quality}] <team> [{team_detail}]", _team)
phrase(
    "team",
    "{pointer} 's team | [a|the] team (including|(that|which) include|of) {pointer}",
    lambda cards: Cards(team_of=cards),
)
phrase("team", "{owner} {term} 's team", lambda owner, name: Cards(team_of=Cards((name,), owner=owner)))
phrase("team", "user team", Cards(team_of=Cards(points="user")))
phrase(
    "team",
    "target {noun} 's team",
    lambda noun: Cards(noun="team", amount="1", article="target") if noun.noun == "ninja" else None,
)
phrase("team", "its team", Cards(team_of=Cards(points="it")))
phrase("team", "this team", Cards(team_of=Cards(points="this")))
phrase("team", "(that|the|selected) team", Cards(noun="team", points="that"))


def _several(first: Cards, rest: tuple[Cards, ...]) -> tuple[Cards, ...] | None:
    """In "1 Ninja and 1 Jutsu card in your hand", the place is that of both."""
    last = rest[-1]
    after = tuple(test for test in last.tests if isinstance(test, Meaning))
    if first.points in ("this", "user") and (last.plural or last.article == "all"):
        apart = last.owner == "enemy" or any(test in (OTHER, "opposing") for test in last.tests)
        return (first, *rest) if apart or any(test.write is against for test in after) else None
    if after and not (first.points or first.team_of or any(isinstance(test, Meaning) for test in first.tests)):
        if not first.noun and not last.noun:
            first = first._replace(tests=first.tests + after)
        elif not (first.owner and (last.amount or last.article or last.owner)):
            return None
    if not (first.points or first.team_of or first.zone or first.owner):
        if last.tests and last.noun and not first.tests and not last.zone:
            return None
        first = first._replace(zone=last.zone, owner=last.owner)
    elif first.owner and not (last.points or last.team_of or last.owner or last.amount or last.article):
        rest = tuple(cards._replace(owner=first.owner) for cards in rest)
    return (first, *rest)


phrase(
    "cards",
    "[(all|each) [of]] target 's {kind}",
    lambda kind: merged(kind, having(Meaning(within, (Cards(points="target"),)))) if kind.noun == "ninja" else None,
)
phrase("list", "both {cards} and {cards}", lambda first, last: _several(first, (last,)))
phrase("several", "{cards}", lambda cards: (cards,))
phrase("several", "{list}")
phrase("list", "{cards} [,] and {cards}", lambda first, last: _several(first, (last,)))
phrase("list", "{cards} , {list}", _several)
phrase(
    "list",
    "target <MARK> and <MARK>",
    lambda a, b: (Cards(points="first target"), Cards(points="second target")) if a + b == "12" else None,
)
