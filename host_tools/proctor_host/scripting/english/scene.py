"""What is known at some point in a card's text, and so which cards its noun phrases mean."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from proctor.engine.model.cards import CLIENT, JUTSU, KIND_NAMES, NINJA

from .chart import NotUnderstood
from .meaning import Cards, Meaning, must
from .terms import is_person

HIDDEN = ("hand", "deck", "rewards")
OTHER_SIDE = {"my": "enemy", "enemy": "my"}
OTHER = "other"
_SOURCE = re.compile(r"team$|team of |opposing|against |target|second target")
_SUM = re.compile(r"[<=>]")


class Printed(NamedTuple):
    """The facts of a card that the meaning of its text depends on."""

    kind: int
    translate_quoted: Callable[[str], str]  # returns the script of an ability that the text quotes
    permanent: bool = False
    counter: bool = False
    timed: bool = False  # Permanent (N)
    pays_x: bool = False
    only_x: bool = False  # the X is its whole cost
    x_stats: tuple[bool, ...] = ()  # healthy Combat and Support, then injured

    @property
    def stays(self) -> bool:
        return self.kind in (NINJA, CLIENT) or self.permanent


class Found(NamedTuple):
    """Cards that the notation can name."""

    selector: str
    noun: str
    zone: str
    owner: str = ""  # from the side of the card's player
    single: bool = False
    fixed: bool = False  # these very cards, and not whichever fit a description
    filtered: bool = False  # not just any card of the pile
    member: str = ""  # for teams, one Ninja of each
    unseen: bool = False  # moved without being scanned
    is_user: bool = False
    spent: bool = False  # as a price


def grouped(selector: str) -> str:
    return selector if " " not in selector or selector == "second target" else f"({selector})"


class Scene:
    def __init__(self, card: Printed, targets: dict[str, Found | Cards | str], variables: dict[str, Any]) -> None:
        self.card = card
        self.targets = dict(targets)  # Cards if chosen only when the text acts on them; a word if a player
        self.variables = dict(variables)
        self.mentioned: list[Found] = []
        self.moved: dict[str, str] = {}
        self.wounded: set[str] = set()  # cards whose status a step may have changed
        self.actor = "you"
        self.them = ""  # whose side "their" is
        self.in_battle = card.kind == JUTSU
        self.my_turn = False
        self.brief = False  # whether a change without a duration plainly ends with the turn
        self.delayed = False
        self.paying = False  # whether the steps are the price of others
        self.own_price = False  # and stand before a colon, where only one's own cards are meant
        self.event = ""
        self.looking: Cards | None = None  # hidden cards that have been looked at
        self.taken = 0  # choices made among them
        self.done: str | None = None  # a test of whether the last step was done; "" if it always is
        self.price: tuple[str, str] | None = None  # its zone, and a test of whether it can be done
        self.step = 0
        self.x_steps: set[int] = set()

    def write(self, part: Any) -> str:
        if not isinstance(part, Meaning):
            return part or ""
        if isinstance(part.write, str):
            return part.write.format(*[self.write(inner) for inner in part.parts])
        return part.write(self, *part.parts)

    def mention(self, found: Found) -> None:
        self.mentioned.append(found)

    def foresee(self, cards: Cards) -> None:
        """Mentions the subject of a clause before its condition is read. Cards yet to be chosen can't be meant."""
        self.mention(self.find(cards) if cards.points or cards.team_of else Found("", "card", ""))

    def forget(self, name: str) -> None:
        """The notation's name now means other cards. Pronouns that would have meant the old ones are not understood."""
        stale = re.compile(rf"\b{name}\b")
        self.mentioned = [old._replace(selector="") if stale.search(old.selector) else old for old in self.mentioned]
        for key, target in self.targets.items():
            if isinstance(target, Found) and stale.search(target.selector):
                self.targets[key] = target._replace(selector="")

    def side(self, owner: str) -> str:
        """An owner as the notation says it, where "my" is the side of whoever is acting."""
        must(self.actor != "each player" or owner not in OTHER_SIDE)
        if owner == "actor":
            return "my"
        return OTHER_SIDE.get(owner, "") if self.actor == "opponent" else owner if owner in OTHER_SIDE else ""

    def whose(self, owner: str) -> str:
        if owner in ("their", "actor"):
            if self.actor == "each player":
                return "actor"
            owner = "enemy" if self.actor == "opponent" else "my" if owner == "actor" else self.them
            must(owner)
        elif owner == "enemy":
            self.them = owner
        return owner

    def unfold(self, cards: Cards) -> Cards:
        """A target in a face-down pile is chosen where the text first acts on it."""
        target = self.targets.get(cards.points)
        return target if isinstance(target, Cards) and not cards.tests else cards

    def find(self, cards: Cards, zone: str = "", wanted: str = "") -> Found:
        """`zone` is where the cards are if the text doesn't say, and `wanted` where those of a pronoun must be."""
        cards = self.unfold(cards)
        if cards.team_of:
            ninja = self.find(cards.team_of, wanted="play")
            must(ninja.noun == "ninja" and ninja.zone == "play" and not ninja.member)
            return ninja._replace(selector=self.relative("team", ninja), member=ninja.selector)
        if not cards.points:
            return self._described(cards, zone)
        found = self._pointed(cards, wanted)
        must(found.selector)
        must(cards.noun in ("", "card", found.noun) if not found.member else cards.noun in ("", "team"))
        must(cards.noun != "team" or found.member)
        now = self.moved.get(found.selector, found.zone)
        must(cards.zone in ("", now))
        tests = ["in play"] * (self.delayed and now == "play" and not found.member) + self.tests(cards)
        must(not (cards.tests and found.unseen))
        return found._replace(selector=" ".join([found.selector, *tests]), zone=now)

    def relative(self, relation: str, found: Found) -> str:
        """The selector of the Ninja's team, or of the team against it."""
        if found.selector == "user" or (found.selector == "this" and self.card.kind == NINJA):
            return "team" if relation == "team" else "opposing"
        return f"{'team of' if relation == 'team' else 'against'} {grouped(found.selector)}"

    def _pointed(self, cards: Cards, wanted: str) -> Found:
        if cards.points == "this":
            zone = "play" if self.card.stays else "chain"
            return Found("this", KIND_NAMES[self.card.kind].lower(), zone, "my", single=True, fixed=True)
        if cards.points == "user":
            must(self.card.kind == JUTSU)
            return Found("user", "ninja", "play", "my", single=True, fixed=True)
        if cards.points.endswith("target"):
            target = self.targets.get(cards.points)
            if not isinstance(target, Found):
                raise NotUnderstood
            return target
        return self._referent(cards, wanted)

    def _referent(self, cards: Cards, wanted: str) -> Found:
        """The last thing mentioned that the pronoun could mean."""
        for found in reversed(self.mentioned):
            itself = found.selector in ("this", "user")
            if wanted not in ("", self.moved.get(found.selector, found.zone)) or (itself and cards.points == "that"):
                continue
            if cards.plural and found.single and not found.member:
                continue
            noun = "team" if found.member else found.noun
            if cards.noun in ("", noun) or (cards.noun == "card" and noun != "team"):
                must(not (found.spent and cards.points == "it"))
                must(not itself or not self._rivals(wanted, single=True))
                return found
            must(noun in ("ninja", "jutsu", "mission", "client") and cards.noun != "team")
        raise NotUnderstood

    def _rivals(self, zone: str, single: bool = False) -> set[str]:
        """The cards in that zone, or in any, that the text has spoken of, but for this one or its user."""
        rivals = {
            found.selector
            for found in (*self.targets.values(), *self.mentioned)
            if isinstance(found, Found)
            and zone in ("", self.moved.get(found.selector, found.zone))
            and not (found.member or found.is_user)
            and (found.single or not single)
        }
        return rivals - {"user", "this"}

    def tests(self, cards: Cards) -> list[str]:
        """The words in an order in which none runs into the next, as "injured" would into "combat"."""
        tests = list(dict.fromkeys(filter(None, map(self.write, cards.tests))))
        if OTHER in tests:
            tests[tests.index(OTHER)] = self._other(tests)
        sums = sorted(test for test in tests if _SUM.search(test))
        plain = sorted((test for test in tests if test not in sums), key=lambda test: (not _SOURCE.match(test), test))
        noun = "" if cards.points else "ninja" if cards.noun == "team" else cards.noun or "card"
        return [*plain, *filter(None, [noun or "card" * bool(plain and sums)]), *sums]

    def _other(self, tests: list[str]) -> str:
        """Other than whom?"""
        for test in tests:
            if test == "team":
                return OTHER
            if test.startswith("team of "):
                return "not " + test.removeprefix("team of ")
        rivals = self._rivals("play")
        if not rivals:
            return OTHER
        must(len(rivals) == 1 and "" not in rivals and self.card.kind != NINJA)
        must(self.card.kind != JUTSU or "opposing" in tests or "enemy" in tests)
        return "not " + grouped(rivals.pop())

    def _described(self, cards: Cards, zone: str) -> Found:
        owner = self.whose(cards.owner)
        must(cards.zone != "among" and (owner != "each" or not cards.amount))
        tests = self.tests(cards)
        team = cards.noun == "team"
        related = any(map(_SOURCE.match, tests))
        if not cards.zone and not zone:
            vague = cards.loose or cards.noun in ("card", "jutsu", "mission")
            must(related or not vague or "permanent" in " ".join(tests))
        zone = cards.zone or zone or "play"
        must(zone == "play" or not related)
        must(zone != "play" or "jutsu" not in cards.noun)
        side = self.side(owner)
        filtered = tests != ["card"]
        if "opposing" in tests or "team" in tests:
            implied = "enemy" if "opposing" in tests else "my"
            must(owner in ("", implied))
            owner, side = implied, ""
        selector = " ".join(filter(None, [side, *tests, f"in {zone}" * (zone != "play")]))
        named = any(is_person(test) and "/" not in test for test in tests) and cards.noun in ("", "ninja")
        single = (
            ("head" in tests and related)
            or (team and related)
            or (named and bool(side) and zone == "play" and not cards.plural)
        )
        return Found(
            selector,
            "ninja" if team or not cards.noun else cards.noun,
            zone,
            "" if owner in ("any", "each") else owner,
            single,
            related,
            filtered,
            f"head {selector}" * team,
        )


def visible(scene: Scene, cards: Cards, wanted: str = "") -> Found:
    """Cards that the device can count or test, which it can't do to what lies face down."""
    found = scene.find(cards, wanted=wanted)
    must(found.fixed or not (found.filtered and any(zone in found.zone for zone in HIDDEN)))
    return found


def every(scene: Scene, cards: Cards) -> str:
    """All the cards that fit a description."""
    must(cards.article in ("", "all") and not cards.amount)
    return visible(scene, cards).selector


def any_of(scene: Scene, cards: Cards) -> str:
    """A test that one card can pass, wherever it is."""
    must(cards.article in ("", "all", "a") and cards.amount in ("", "1"))
    return scene.find(cards, "chain" if "jutsu" in cards.noun else "play").selector.removesuffix(" in chain")


def one(scene: Scene, cards: Cards) -> Found:
    found = visible(scene, cards)
    must(found.single and not found.unseen and not cards.amount)
    return found
