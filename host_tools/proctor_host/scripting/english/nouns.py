"""Phrases that name cards."""

import re

from . import terms
from .chart import phrase
from .meaning import Cards, Meaning, means, merged, must
from .scene import OTHER, Scene


def having(*tests: str | Meaning | None) -> Cards:
    return Cards(tuple(test for test in tests if test))


def negated(scene: Scene, test: str | Meaning) -> str:
    words = scene.write(test)
    simple = re.fullmatch(r'\w+|(\w+ )?"[^"]*"|symbol \w+', words)
    return f"not {words}" if simple else f"with (unless that is {words})"


# Terms. Each gives one word of a selector.
phrase("term", "(<NAME>|<RANK> [rank]|<KEYWORD>|<ALIAS>)", '"{}"'.format)
phrase("term", "<SYMBOL> [symbol]", "symbol {}".format)
phrase("term", "<ATTRIBUTE>", 'attribute "{}"'.format)
phrase("term", "(<ATTRIBUTE>|<NAME>|<TWOFOLD>|<SYMBOL>) [combat] attribute", 'attribute "{}"'.format)
phrase("term", "combat attribute [of|:] (<ATTRIBUTE>|<NAME>|<TWOFOLD>)", 'attribute "{}"'.format)
phrase("term", "(<NAME>|<RANK>|<TWOFOLD>) characteristic", '"{}"'.format)
phrase("term", "name : <NAME>", '"{}"'.format)
for side, sign in (("more|above", ">="), ("less|below", "<=")):
    phrase(
        "term",
        f"<RANK> or ({side}) [rank|ranked] | <RANK> rank or ({side}) | rank [of] <RANK> or ({side})",
        lambda rank, sign=sign: f"rank {sign} {terms.RANKS[rank.lower()]}",
    )
phrase("quality", "<NAME> only", lambda sex: {"Male": '"Male" not "Female"', "Female": '"Female" not "Male"'}.get(sex))
phrase("term", "no rank", "unranked")


def _alternatives(first: str, rest: str) -> str:
    """The last words of `"Sand" or "Weapon" Combat Attribute` are about both."""
    shared = first.strip('"').lower() in terms.TWOFOLD and rest.rpartition("/")[2].startswith("attribute")
    return f"{'attribute ' * shared}{first}/{rest}"


phrase("terms", "{term}")
phrase("terms", "{alternatives}")
phrase("alternatives", "{term} ([,] or|/) [a] {terms} | {term} , {alternatives}", _alternatives)

# Words before the noun.
for pattern, test in {
    "injured [status]": "injured",
    "healthy [status]": "healthy",
    "head": "head",
    "back": "back",
    "stand by|standby": "standby",
    "attacking|attacker 's": "attacking",
    "blocking|blocker 's": "blocking",
    "battling|opposed": "opposed",
    "other": OTHER,
    "permanent": "permanent",
    "counter": "counter",
}.items():
    phrase("quality", pattern, test)


def _union(first: str, second: str, noun: Cards) -> Cards | None:
    """No Ninja is of two villages or two ranks, so "Leaf and Sand Ninjas" are of either."""
    words = {first.strip('"').lower(), second.strip('"').lower()}
    alike = words <= terms.VILLAGES - {"akatsuki"} or words <= terms.RANKS.keys()
    return merged(having(f"{first}/{second}"), noun) if alike and noun.plural else None


phrase("quality", "non battling|unopposed", "sent not opposed")
phrase("quality", "opposing", "opposing")
phrase("quality", "{terms}")
phrase("quality", "<TWOFOLD>", '"{}"'.format)
means("quality", "non {term}", negated)
phrase("quality", "non permanent", "not permanent")
phrase("quality", "non counter", "not counter")
phrase("qualities", "{quality} [{qualities}]", lambda test, rest: merged(having(test), rest))
phrase("kinds", "{term} and {term} {noun}", _union)
phrase("qualities", "{term} + {qualities}", lambda test, rest: merged(having(test), rest))
phrase("qualities", "in play [{qualities}]", lambda rest: merged(Cards(zone="play"), rest))

for kind in ("ninja", "jutsu", "mission", "client"):
    phrase("noun", f"<{kind}>", lambda plural, kind=kind: Cards(noun=kind, plural=plural))
    phrase("noun", f"{kind} <card>", lambda plural, kind=kind: Cards(noun=kind, plural=plural, loose=kind == "ninja"))
phrase("noun", "<card>", lambda plural: Cards(noun="card", plural=plural))
phrase("noun", "<chakra> | chakra <card>", lambda plural: Cards(noun="card", zone="chakra", plural=plural))
phrase("noun", "battle <reward> [card]", lambda plural: Cards(noun="card", zone="rewards", plural=plural))


def _kind(qualities: Cards | None, noun: Cards) -> Cards | None:
    """A rank, trait or attribute before "Jutsu" would be about its requirements."""
    words = [test for test in qualities.tests if isinstance(test, str)] if qualities else []
    if noun.noun in ("jutsu", "mission") and any(
        test.startswith(("attribute", "rank")) or test.strip('"').lower() in terms.TRAITS for test in words
    ):
        return None
    return merged(qualities, noun)


def _kinds(first: Cards, second: Cards) -> Cards | None:
    """Adjectives on only the first of two nouns may or may not be meant for both."""
    nouns = "/".join(sorted({*first.noun.split("/"), *second.noun.split("/")}))
    unsure = first.tests not in ((), ("permanent",)) and not second.tests
    if unsure or first.zone not in ("", "play") or second.zone or "card" in nouns or not (first.noun and second.noun):
        return None
    both = first._replace(noun=nouns, plural=second.plural, loose=first.loose or second.loose)
    return both if first.tests == second.tests else both._replace(tests=(Meaning(_one_of, (first, second)),))


def _one_of(scene: Scene, *kinds: Cards) -> str:
    return f"with ({' or '.join('that ' + ' '.join(scene.tests(kind)) for kind in kinds)})"


def _named(qualities: Cards | None, names: str) -> Cards | None:
    """A name with no noun after it."""
    plain = not qualities or '"' not in str(qualities.tests)
    return merged(qualities, having(names)) if plain and all(map(terms.is_person, names.split("/"))) else None


phrase("kind", "[{qualities}] {noun}", _kind)
phrase("kinds", "{kind}")
phrase("kinds", "{kind} [,] or {kinds}", _kinds)
phrase("kinds", "{kind} and {kind}", lambda a, b: _kinds(a, b) if a.plural and b.plural else None)
phrase("kinds", "[{qualities}] {terms}", _named)
phrase("kinds", "<NAME>", lambda name: Cards((f'"{name}"',), "ninja") if name.endswith(" Ninja") else None)

phrase("owner", "your [own]", "my")
phrase("owner", "[your] opponent 's", "enemy")
phrase("owner", "their [own]|that player 's", "their")
phrase("owner", "(any|either|a) player 's", "any")
phrase("owner", "(both|each|all) player ['s]", "each")
for pattern, zone in {
    "hand": "hand",
    "chakra [area|zone]": "chakra",
    "discard pile": "discard",
    "deck": "deck",
    "battle reward (area|pile)": "rewards",
    "village [or battlefield]": "play",
}.items():
    phrase("pile", pattern, zone)
phrase("place", "{owner} {pile}", lambda owner, zone: Cards(owner=owner, zone=zone))
phrase("place", "(a|any) {pile}", lambda zone: Cards(owner="any", zone=zone))
phrase("places", "{place}")
phrase("places", "play", Cards(zone="play"))


def _places(first: Cards, owner: str | None, zone: str) -> Cards | None:
    """The engine searches one face-down pile at a time."""
    blind = {first.zone, zone} & {"deck", "rewards"}
    return first._replace(zone=f"{first.zone}/{zone}") if owner in (None, first.owner) and not blind else None


phrase("places", "{place} [,] or [in|from] [{owner}] {pile}", _places)


def numbered(mark: str | None) -> str:
    return {None: "target", "1": "first target", "2": "second target"}.get(mark, "no target")


phrase("amount", "{atom} [number]")
means("amount", "up to {atom}", "up to {}")
phrase("amount", "<NUMBER> or <NUMBER>", lambda a, b: f"{a} to {b}" if int(a) + 1 == int(b) else None)
phrase("amount", "any number", "any number of")
phrase("article", "{amount} [of]", lambda amount: Cards(amount=amount))
phrase("article", "(all|every|each) [of] | each one of", Cards(article="all"))
phrase("article", "a", Cards(amount="1"))
phrase("article", "any [of]", Cards(article="a"))
phrase("article", "another", Cards((OTHER,), amount="1"))
phrase("article", "[{amount}] target", lambda amount: Cards(amount=amount or "1", article="target"))
phrase("article", "({amount}|a) random", lambda amount: Cards(amount=amount or "1", article="random"))


def _cards(
    article: Cards | None, the: bool | None, owner: str | None, kind: Cards, details: Cards | None
) -> Cards | None:
    """With nothing to describe it, "the Ninja" points back."""
    described = article or owner or details or kind.tests or kind.zone
    if not described and (the is not None or not (kind.plural or kind.noun == "jutsu")):
        return None
    return merged(article, Cards(owner=owner) if owner else None, kind, details)


def _extreme(scene: Scene, cards: Cards, sign: str, stat: str) -> str:
    rivals = scene.find(cards._replace(amount="", article="all"))
    must(rivals.zone == "play" and not stat.startswith("team"))
    return f"with (no {rivals.selector} {stat} {sign} {stat}(that))"


def _one_or_other(scene: Scene, *choices: Cards) -> str:
    found = [scene.find(cards) for cards in choices]
    must(all(cards.zone == "play" and not cards.member for cards in found))
    return f"with ({' or '.join(f'that is {cards.selector}' for cards in found)})"


def _choice(first: Cards, second: Cards) -> Cards | None:
    if second.amount != "1" or not (first.amount == "1" or first.points in ("user", "this")):
        return None
    nouns = "/".join(sorted({first.noun or "ninja", second.noun or "ninja"}))
    return Cards((Meaning(_one_or_other, (first, second)),), nouns, zone="play", amount="1")


phrase("described", "[{article}] [<the>] [{owner}] {kinds} [{details}]", _cards)
phrase("cards", "{described}")
phrase("cards", "({described}|{pointer}) or {described}", _choice)
phrase("extreme", "highest|most|greatest", ">")
phrase("extreme", "lowest|least", "<")
phrase(
    "cards",
    "{described} with {extreme} {stat}",
    lambda cards, *rest: merged(
        cards._replace(amount=cards.amount or "1") if cards.article != "all" and not cards.plural else cards,
        having(Meaning(_extreme, (cards, *rest))),
    ),
)
phrase("cards", "{pointer}|{team}")
phrase("cards", "[all [of]] {owner} [entire] hand", lambda owner: Cards((), "card", owner, "hand", article="all"))
phrase(
    "cards",
    "top [{atom}] card (of|from|in) {owner} deck | {atom} card from top of {owner} deck",
    lambda number, owner: Cards((), "card", owner, "deck", number or "1", "top"),
)
phrase("cards", "a card from top of {owner} deck", lambda owner: Cards((), "card", owner, "deck", "1", "top"))

phrase("pointer", "this [in play] {noun}", lambda noun: Cards(noun=noun.noun, points="this"))
phrase("pointer", "user [of this (jutsu [card]|card)]", Cards(points="user"))
phrase("pointer", "target [<MARK>]", lambda mark: Cards(points=numbered(mark)))
phrase("pointer", "this {noun} in your hand", lambda noun: Cards(noun=noun.noun, zone="hand", points="this"))
phrase("pointer", "(each|all) [of] target", Cards(points="target"))
phrase("pointer", "it|itself", Cards(points="it"))
phrase("pointer", "them", Cards(points="it", plural=True))
phrase(
    "pointer",
    "(that|the|[that] (selected|chosen|revealed|discarded|removed|moved|negated)) {noun}",
    lambda noun: None if noun.zone else Cards(noun=noun.noun, points="that", plural=noun.plural),
)
