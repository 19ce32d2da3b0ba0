"""Phrases for what may or may not be so."""

import re

from .chart import NotUnderstood, phrase
from .details import AGAINST
from .meaning import Cards, Meaning, later, means, merged, must
from .nouns import having
from .scene import Scene, any_of, one, visible
from .sums import COIN, coins_counted, count, heads_counted

_NINJA_ONLY = re.compile(
    r"\b(injured|healthy|head|back|sent|standby|attacking|blocking|opposed|opposing|team|against)\b"
)
_OF_ONE_NINJA = re.compile(r'"|injured|healthy|head|back|rank|symbol')


def _is(scene: Scene, cards: Cards, state: Cards, holds: bool = True) -> str:
    if not cards.points and not cards.team_of:
        must(
            cards.noun != "team"
            or not any(isinstance(test, str) and _OF_ONE_NINJA.search(test) for test in state.tests)
        )
        must(not cards.plural or cards.article == "a")  # some of them, or all?
        return _exists(scene, merged(cards, state), holds)
    found = visible(scene, cards)
    must(found.single and not found.unseen and state.zone in ("", "play") and state.article in ("", "a"))
    scene.mention(found)
    words = scene.tests(state._replace(points="it"))
    must(found.selector not in scene.wounded or not {"healthy", "injured"} & set(words))  # before that step, or after?
    must(found.zone == "play" or not _NINJA_ONLY.search(" ".join(words)))
    must(not found.member or not _OF_ONE_NINJA.search(re.sub(r"\(.*\)", "", " ".join(words))))
    if state.noun not in ("", "card", found.noun):
        words.append(state.noun)
    words += filter(None, [scene.side(scene.whose(state.owner)), "in play" * bool(state.zone)])
    subject = found.member or found.selector
    if not holds:
        return f"no {subject} {' '.join(words)}"
    return f"{subject} is {' '.join(words)}" if words else subject


def _exists(scene: Scene, cards: Cards | None, holds: bool = True) -> str:
    if not cards:
        raise NotUnderstood
    must(cards.article in ("", "a"))
    found = visible(scene, cards)
    must(cards.amount in ("", "1"))  # "2 Ninjas" may be exactly or at least
    if holds:
        scene.mention(found if found.single or found.fixed else found._replace(selector=""))
    return found.selector if holds else f"no {found.selector}"


def all_are(scene: Scene, several: tuple[Cards, ...], state: Cards) -> str:
    return " and ".join(_is(scene, cards, state) for cards in several)


def _owned(owner: str, cards: Cards) -> Cards | None:
    return merged(cards._replace(owner="") if cards.owner == "their" else cards, Cards(owner=owner))


def _has(scene: Scene, owner: str, several: tuple[Cards, ...]) -> str:
    return " and ".join(_exists(scene, _owned(owner, cards)) for cards in several)


def _has_number(scene: Scene, owner: str | None, bound: Meaning | str, cards: Cards | None) -> str:
    cards = _owned(owner, cards) if owner and cards else cards
    if not cards:
        raise NotUnderstood
    total = count(scene, cards)
    scene.mention(scene.find(cards)._replace(selector=""))
    return f"{total} {scene.write(bound)}"


def _has_more(scene: Scene, owner: str, sign: str, cards: Cards, rival: str) -> str:
    must({owner, rival} == {"my", "enemy"} and cards.owner in ("", "their", owner))
    return f"{count(scene, cards._replace(owner=owner))} {sign} {count(scene, cards._replace(owner=rival))}"


def _facing(scene: Scene, cards: Cards) -> str:
    """A test that the Ninja is battling against such a Ninja or team, which "that Ninja" then means."""
    found = scene.find(cards._replace(amount=""))
    must(cards.amount in ("", "1") and not found.fixed and found.zone == "play" and found.noun == "ninja")
    for subject in scene.mentioned[-1:]:
        facing = f"{scene.relative('against', subject)} {found.selector}" if subject.single and subject.selector else ""
        scene.mentioned.insert(-1, found._replace(selector=facing, fixed=True))
    return f"with (against that is {found.selector})"


def _beside(scene: Scene, *several: Cards) -> str:
    return " ".join(f"with (team of that not that is {any_of(scene, cards)})" for cards in several)


def _includes(scene: Scene, team: Cards, several: tuple[Cards, ...]) -> str:
    found = one(scene, team)
    must(found.member)
    return " and ".join(f"{found.selector} is {any_of(scene, cards)}" for cards in several)


def _turn(scene: Scene, owner: str) -> str:
    side = scene.side(scene.whose(owner))
    must(side)
    return f"{side} turn"


def _such_a(cards: Cards) -> Cards | None:
    return None if cards.points or cards.team_of or cards.amount not in ("", "1") else cards._replace(amount="")


phrase("company", "by itself|alone", having("team size = 1"))
phrase(
    "company",
    "(in [a] [same] team (as|with)|with) {several} [in same team]",
    lambda several: having(Meaning(_beside, several)),
)
phrase("company", "as [a] head ninja", having("head"))
phrase("company", "as [a] back ninja", having("back"))
phrase("company", "as [a] attacker", having("attacking"))
phrase("company", "as [a] blocker", having("blocking"))
phrase("predicate", "{state}")
phrase("predicate", "[a] {quality}", lambda test: having(test) if test not in ("other", "opposing") else None)
phrase("predicate", "{term} (and|+) {term}", having)
phrase("predicate", "{described}", _such_a)
phrase("predicate", "{company}")
phrase(
    "predicate",
    "(battling|[being] sent [out] to battle|in battle) {company}",
    lambda company: merged(having("sent"), company),
)
phrase("predicate", "only ninja in (its|the) team", having("team size = 1"))
phrase("holds", "(have|include|contain) {bound} ninja", lambda bound: having(Meaning("team size {}", (bound,))))
phrase("predicate", "not blocked|unblocked", having("attacking", "not opposed"))
phrase("predicate", "blocked", having("attacking", "opposed"))
phrase("predicate", "[a] attacker", having("attacking"))
phrase("predicate", "[a] blocker", having("blocking"))
phrase(
    "predicate",
    AGAINST + " ({described}|{team}) [{company}]",
    lambda cards, company: merged(having(Meaning(_facing, (cards,))), company),
)
phrase("holds", "is {predicate}")
phrase("holds", "battle against ({described}|{team})", lambda cards: having(Meaning(_facing, (cards,))))
phrase("holds", "was [a] [{terms}] {noun} | was [a] {terms} [{noun}]", lambda test, noun: merged(having(test), noun))
phrase("holds", "have {features}")
phrase("holds_all", "{holds} [and {holds}]", merged)
phrase("player", "you", "my")
phrase("player", "[your] opponent", "enemy")
phrase("player", "they", "their")
phrase(
    "counted",
    "[the] [{owner}] {kinds} [{details}]",
    lambda owner, kind, details: merged(Cards(owner=owner or ""), kind, details),
)
phrase("counted", "<team>", lambda _: Cards(noun="team"))

means("fact", "{several} {holds_all}", all_are)
phrase(
    "fact",
    "{cards} (is not {predicate}|(do not|don't) have {features})",
    lambda cards, state: Meaning(_is, (cards, state, False)),
)
phrase(
    "fact",
    "{player} (have|control) {several}",
    lambda owner, several: (
        None
        if any(cards.amount and cards.zone not in ("", "play") for cards in several)
        else Meaning(_has, (owner, several))
    ),
)
means("fact", "{player} (have [won] [a total of]|control) {range} [of] {counted}", _has_number)
phrase(
    "fact",
    "{player} (have no|control no|(do not|don't) have [any|a]) {counted}",
    lambda owner, cards: Meaning(_has_number, (owner, "= 0", cards)),
)
means("fact", "{player} have {more} {counted} (than|as) {player} [do|have]", _has_more)
phrase("fact", "there is {range} {counted}", lambda bound, cards: Meaning(_has_number, (None, bound, cards)))
phrase("fact", "there is no {counted}", lambda cards: Meaning(_has_number, (None, "= 0", cards)))
phrase(
    "fact",
    "there is {described}",
    lambda cards: None if cards.amount != "1" and cards.noun else Meaning(_exists, (cards,)),
)
phrase(
    "fact",
    "<NUMBER> or more {counted} is {state}",
    lambda n, cards, state: Meaning(_has_number, (None, f">= {n}", merged(cards, state))),
)
means("fact", "{team} (include|contain) {several}", _includes)
means("fact", "{quantity} is {bound}", "{} {}")
phrase("holds", "'s {relative}", having)
means(
    "fact",
    f"there is {{bound}} {COIN} on {{pointer}}",
    lambda scene, bound, cards: f"{coins_counted(scene, cards)} {scene.write(bound)}",
)
means(
    "fact",
    f"{{pointer}} have {{bound}} {COIN} [on it]",
    lambda scene, cards, bound: f"{coins_counted(scene, cards)} {scene.write(bound)}",
)
phrase("fact", "(you|they) (get|flip) heads at least once", Meaning("{} >= 1", (Meaning(heads_counted),)))
phrase("fact", "(you|they) (get|flip) {bound} heads", lambda bound: Meaning("{} {}", (Meaning(heads_counted), bound)))
means("fact", "it is {owner} turn", _turn)
phrase("fact", "you is attacker", Meaning(_turn, ("my",)))
phrase("fact", "you is blocker", Meaning(_turn, ("enemy",)))
phrase("condition", "{fact}")
means("condition", "{fact} and [if] {fact}", "{} and {}")
means("condition", "{fact} or [if] {fact}", "({} or {})")
phrase("turn", "{owner} turn", later(_turn))
