"""Which cards a step acts on, and what that leaves "it" and "them" meaning."""

import re
from collections.abc import Callable
from typing import Any

from .chart import phrase
from .meaning import Cards, Clause, Clauses, Meaning, must
from .scene import HIDDEN, Found, Scene

MOVE = "(move|send|return|place|put|add)"
Write = Callable[..., str]


def step(write: str | Write, *parts: Any) -> Clauses:
    return (Clause("step", Meaning(write, parts)),)


def deed(pattern: str, write: str | Write) -> None:
    phrase("deed", pattern, lambda *parts: step(write, *parts))


def deed_on_each(pattern: str, write: Write, *fixed: Any) -> None:
    """A deed whose first part is several noun phrases, with a step for each."""
    phrase("deed", pattern, lambda several, *rest: tuple(step(write, cards, *fixed, *rest)[0] for cards in several))


def some(
    scene: Scene, cards: Cards, zone: str = "", wanted: str = "", only: str = "", loss: bool = False
) -> tuple[str, Found]:
    """The notation for the cards that a step acts on, and those cards afterwards.

    A choice is `only` among such cards. `loss` is for steps that a player might have to take on their own cards.
    """
    key, cards = cards.points, _in_context(scene, scene.unfold(cards), wanted, loss)
    if only and cards.amount:
        cards = cards._replace(tests=(*cards.tests, only))
    found = scene.find(cards, zone, wanted)
    must(wanted in ("", found.zone) and cards.article != "a")
    amount = scene.write(cards.amount)
    hidden = any(pile in found.zone for pile in HIDDEN)
    if not amount:
        must(found.fixed or found.single or cards.article == "all" or (cards.plural and cards.owner))
        must(found.fixed or not (hidden and found.filtered))
        scene.done, scene.price = "chosen", (found.selector, found.selector) if found.single else None
        return found.selector, found
    must(not found.member and (cards.owner or found.zone in ("play", "chain")) and (found.owner or not hidden))
    blind = cards.article in ("top", "random") or (found.zone == "rewards" and not scene.looking)
    own_hand = "hand" in found.zone and scene.side(found.owner) == "my"
    must(
        not found.filtered if blind else own_hand or not hidden or (scene.looking and scene.looking.zone == found.zone)
    )
    exact = not re.search(r"\b(to|any)\b", amount)
    must(exact or not blind or found.zone == "rewards")
    scene.done = "chosen" if amount == "1" or not exact else f"count(chosen) >= {amount}"
    scene.price = (found.zone, f"count({found.selector}) >= {amount}" * (exact and not (hidden and found.filtered)))
    scene.taken += found.zone == "deck"
    scene.forget("chosen")
    chosen = found._replace(selector="chosen", single=amount in ("1", "up to 1"), fixed=True, unseen=blind)
    if key and not cards.points:
        scene.targets[key] = chosen
    if cards.article == "top":
        return f"top {amount} of {scene.side(found.owner)} deck", chosen
    return f"{'random ' * (cards.article == 'random')}{amount} {found.selector}", chosen


def _in_context(scene: Scene, cards: Cards, wanted: str, loss: bool) -> Cards:
    """Fills in where the cards are, and whose, from what the text has been doing."""
    looked = scene.looking
    if (
        looked
        and not cards.owner
        and not cards.points
        and (cards.zone == "among" or (cards.amount and not cards.zone and not wanted))
    ):
        must(cards.zone or cards.loose or cards.noun != "ninja")  # "1 Ninja" could be one in play
        amount = cards.amount or "any number of" * (cards.article == "all" and looked.zone == "deck")
        return cards._replace(zone=looked.zone, owner=looked.owner, amount=amount)
    if cards.article == "target":
        printed = cards.amount == "1" and not cards.tests and scene.targets
        must(printed or (scene.card.stays and not scene.targets))  # or it would escape the checks of a Target line
        return Cards(noun=cards.noun, points="target") if printed else cards
    if cards.amount and not cards.owner and (scene.actor != "you" or (scene.paying and loss)):
        must(cards.zone in ("chakra", "hand", "rewards") or scene.own_price or cards.tests[:1] == ("opposing",))
        return cards._replace(owner="actor")
    return cards


def acted(scene: Scene, found: Found, zone: str) -> None:
    """The step leaves `chosen` naming the cards that it was done to, which are now in that zone."""
    name = found.selector.removesuffix(" in play")
    if name in ("this", "user", "target", "second target", "it", "cause") and found.zone != "chain":
        scene.forget("chosen")
        scene.moved[name] = zone
        scene.mention(found._replace(selector=name, zone=zone))
    else:
        targets = dict(scene.targets)
        scene.forget("chosen")
        found = found._replace(
            selector="chosen", zone=zone, fixed=True, spent=scene.paying and zone in ("discard", "removed")
        )
        scene.mention(found)
        scene.targets |= {key: found for key, old in targets.items() if isinstance(old, Found) and old.selector == name}
