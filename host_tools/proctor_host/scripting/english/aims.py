"""The Requirements and Target lines."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from proctor.engine.model.cards import JUTSU

from . import clauses as clauses  # importing it fills the table of phrases
from .abilities import Stuck, Targets
from .chart import NotUnderstood, phrase
from .meaning import Cards, Meaning, merged, must
from .nouns import having
from .scene import HIDDEN, Found, Printed, Scene
from .terms import is_person
from .words import chart

NAMES = ("target", "second target")


def _user(scene: Scene, cards: Cards) -> str:
    must(scene.card.kind == JUTSU and cards.noun in ("", "ninja") and cards.amount in ("", "1"))
    must(cards.zone in ("", "play") and cards.owner in ("", "my") and cards.tests and not cards.article)
    tests = scene.tests(cards._replace(points="it", noun=""))
    if "team" in tests:
        return scene.find(cards).selector
    must("opposing" not in tests)
    return "user is " + " ".join(tests)


def _either_need(scene: Scene, *needs: Meaning) -> str:
    return f"({' or '.join(map(scene.write, needs))})"


phrase("need", "{features} | {qualities} | {described} | {state}", lambda cards: Meaning(_user, (cards,)))
phrase(
    "need", "{terms} {details}", lambda test, more: (cards := merged(having(test), more)) and Meaning(_user, (cards,))
)
phrase("need", "[a] attacker [ninja]", Meaning(_user, (having("attacking"),)))
phrase("need", "[a] blocker [ninja]", Meaning(_user, (having("blocking"),)))
phrase("need", "{condition}")
phrase("need", "user must (be {predicate}|have {features})", lambda cards: Meaning(_user, (cards,)))
phrase("needs", "{need}", lambda need: (need,))
phrase("needs", "{need} + {needs}", lambda need, rest: (need, *rest))
phrase(
    "needs",
    "{term} , {term}",
    lambda *tests: None if all(map(is_person, tests)) else tuple(Meaning(_user, (having(test),)) for test in tests),
)
phrase("needs", "none", ())
phrase("needs", "{need} or {need}", lambda *needs: (Meaning(_either_need, needs),))

phrase("aim", "{several}")
phrase("aim", "you|yourself", ("you",))
phrase("aim", "[your] opponent", ("opponent",))
phrase("aim", "(a|<NUMBER>) player | (both|each) player", lambda _: ("players",))
phrase("aim", "{owner} (deck|turn marker)", lambda _: ("no card",))
phrase(
    "aim",
    "(all|every|each) [the] ninja (in|of) {team}",
    lambda team: (team._replace(article="members"),) if team.amount == "1" else None,
)
phrase("aims", "{aim}")
phrase(
    "aims",
    "<MARK> {cards} [,|and] <MARK> {cards}",
    lambda a, first, b, second: (first, second, "numbered") if a + b == "12" else None,
)


@lru_cache(maxsize=4096)
def requirement(text: str, card: Printed) -> tuple[str, ...]:
    """A "+" joins whole requirements, so the reading with the most of them is the one meant."""
    meanings = set()
    parse = chart(re.sub(r'"([^"]*entrance cost[^"]*)"', r"\1", text, flags=re.IGNORECASE))  # quoted, but no trait
    for word, following in pairwise(parse.words):
        if word == "TWOFOLD" and following not in ("ninja", "combat", "attribute", "characteristic"):
            raise Stuck(text)
    for needs in parse.whole("needs"):
        with suppress(NotUnderstood):
            meanings.add(tuple(Scene(card, {}, {}).write(need) for need in needs))
    most = [facts for facts in meanings if len(facts) == max(map(len, meanings))]
    plain = [facts for facts in most if not any(fact.startswith("(") for fact in facts)] or most
    if len(plain) != 1 or (len(plain[0]) > 1 and any(map(_mixed, plain[0]))):
        raise Stuck(text)
    return ("requires " + " and ".join(plain[0]),) * bool(plain[0])


def _mixed(fact: str) -> bool:
    """In `"A Name" or "Genin" + "Leaf"`, it is not plain whether the one named must be Leaf."""
    return fact.startswith("(") or len({is_person(test) for test in fact.removeprefix("user is ").split("/")}) > 1


class Aims(NamedTuple):
    lines: tuple[str, ...]
    targets: Targets


@lru_cache(maxsize=4096)
def targets(text: str, card: Printed) -> Aims:
    meanings = set()
    for aims in chart(text).whole("aims"):
        with suppress(NotUnderstood):
            meanings.add(_aims(aims, card))
    if len(meanings) != 1:
        raise Stuck(text)
    return meanings.pop()


def _aims(aims: tuple[Any, ...], card: Printed) -> Aims:
    numbered = aims[-1] == "numbered"
    aims = aims[:-1] if numbered else aims
    must(len(aims) <= len(NAMES))
    scene = Scene(card, {}, {})
    lines: list[str] = []
    for name, cards in zip(("first target" if numbered else "target", "second target"), aims, strict=False):
        free = NAMES[sum(line.startswith("target") for line in lines)]
        line, scene.targets[name] = ("", cards) if isinstance(cards, str) else _aim(scene, cards, free)
        lines += [line] * bool(line)
        if isinstance(found := scene.targets[name], Found):
            scene.mention(found)
    if len(aims) == 2 and not numbered:
        first, second = scene.targets.values()
        if not isinstance(first, Found) or not isinstance(second, Found):
            raise NotUnderstood
        alike = (first.noun, first.zone, bool(first.member)) == (second.noun, second.zone, bool(second.member))
        both = Found(
            "target/second target",
            first.noun,
            first.zone,
            fixed=True,
            member="head target/second target" * bool(first.member),
        )
        scene.targets = {"target": both} if alike else {}
    return Aims(tuple(lines), tuple(scene.targets.items()))


def _aim(scene: Scene, cards: Cards, name: str) -> tuple[str, Found | Cards]:
    if cards.article == "members":
        line, team = _aim(scene, cards._replace(article=""), name)
        return line, Found(name, "ninja", "play", team.owner, fixed=True)
    must(cards.article in ("", "all", "top", "random") and cards.points in ("", "user"))
    home = "chain" if cards.noun == "jutsu" or "not permanent" in cards.tests else ""
    if cards.noun == "mission" and not home and not scene.card.counter:
        home = "play"  # only a Counter is played while another Mission is
    found = scene.find(cards, home)
    amount = scene.write(cards.amount)
    must(amount or cards.plural or cards.article == "all" or found.single or found.fixed or not cards.noun)
    face_down = found.zone in HIDDEN and not (found.zone == "hand" and found.owner == "my" and amount)
    if face_down or (not amount and found.zone not in ("play", "chain")):
        must(found.owner or not amount)
        enough = amount.isdigit() and not found.filtered
        return f"requires count({found.selector}) >= {amount}" * enough, cards
    must(not cards.article or cards.article == "all")
    single = amount in ("1", "up to 1") or (not amount and found.single)
    aimed = found._replace(selector=name, single=single, fixed=True, member=f"head {name}" * bool(found.member))
    if cards.points:
        return "target user", aimed._replace(is_user=True)
    if found.member and amount:
        must(amount == "1")
        return f"target a team with {found.selector}", aimed
    if found.member and not found.fixed and scene.card.kind != JUTSU:
        return "", cards  # teams are formed after a Mission is played
    if not amount and not found.fixed and not cards.article and not cards.plural:
        amount, aimed = "1", aimed._replace(single=True)
    amount = "1 to 99" if amount == "any number of" else amount
    return f"target {amount or 'all'} {found.selector}", aimed
