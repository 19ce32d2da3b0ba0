"""Phrases for numbers, and for tests of a card's numbers."""

import re

from .chart import phrase
from .meaning import Cards, Meaning, means, must
from .scene import Scene, every, one


def _variable(scene: Scene, name: str) -> str:
    if name not in scene.variables:
        must(name == "X" and scene.card.pays_x)
        return name
    definition = scene.variables.pop(name)  # so that one in terms of itself is not understood
    value = scene.write(definition)
    scene.variables[name] = definition
    if "(" in value:
        scene.x_steps.add(scene.step)
        must(len(scene.x_steps) == 1)  # the first step might change it
    return atom(value)


def atom(value: str) -> str:
    return value if re.fullmatch(r"\w+|[a-z ]+\([^()]*\)", value) else f"({value})"


def _stat(scene: Scene, stat: str, cards: Cards) -> str:
    found = one(scene, cards)
    must(stat.startswith("team") or not found.member)
    must(stat != "power" and (stat != "cost" or found.noun == "jutsu"))
    return f"{stat}({found.member or found.selector})"


def count(scene: Scene, cards: Cards) -> str:
    selector = every(scene, cards)
    return f"{'teams' if cards.noun == 'team' else 'count'}({selector})"


def _count_chosen(scene: Scene, noun: Cards | None = None) -> str:
    """How many cards a step has just moved."""
    moved = [found for found in scene.mentioned if found.selector == "chosen" and found.zone != "play"]
    must(moved and (not noun or noun.noun in ("card", moved[-1].noun)))
    return "count(chosen)"


def _total(scene: Scene, stat: str, cards: Cards) -> str:
    must(stat in ("combat", "support", "mental", "entrance", "hand cost") and cards.noun == "ninja")
    return f"{stat}({every(scene, cards)})"


def coins_counted(scene: Scene, cards: Cards) -> str:
    """Coins that change a Ninja's power are not counted by the engine, so only a Mission's are."""
    found = one(scene, cards)
    must(found.selector == "this" and found.noun != "ninja")
    return "coins(this)"


def _marker(scene: Scene, owner: str) -> str:
    side = scene.side(scene.whose(owner))
    must(side)
    return f"marker({'you' if side == 'my' else 'opponent'})"


def heads_counted(scene: Scene) -> str:
    must("heads" in scene.variables)
    return "X"


def _damage(scene: Scene) -> str:
    must("damaged" in scene.event)
    return "amount"


phrase("atom", "<NUMBER>")
for name in "XY":
    phrase("atom", name.lower(), Meaning(_variable, (name,)))
for pattern, stat in {
    "combat": "combat",
    "support": "support",
    "power": "power",
    "printed combat": "printed combat",
    "printed support": "printed support",
    "mental power": "mental",
    "entrance cost": "entrance",
    "printed entrance cost": "printed entrance",
    "hand cost": "hand cost",
    "(jutsu|chakra) cost": "cost",
    "team power": "team power",
    "team mental power": "team mental",
}.items():
    phrase("stat", pattern + " [value]", stat)

BY_THIS = "[(by|due to|with|for) this effect|[in] this way]"
DONE_TO = "[that was|[that] (you|they)] (discarded|moved|removed|returned)"
COIN = "[ninja blade] coin"
phrase("quantity", "{atom}")
means("quantity", "[total] number of {cards}", count)

means("quantity", f"number [of {{noun}}] {DONE_TO} {BY_THIS}", _count_chosen)
means("quantity", f"number of {COIN} on {{pointer}}", coins_counted)
means("quantity", "number of heads [flipped]" + BY_THIS, heads_counted)
means("quantity", "amount of damage [received]", _damage)
means("quantity", "{stat} of {cards}", _stat)
means("quantity", "total {stat} of {cards}", _total)
phrase("quantity", "({pointer}|{team}) 's {stat}", lambda cards, stat: Meaning(_stat, (stat, cards)))
phrase("quantity", "its {stat}", lambda stat: Meaning(_stat, (stat, Cards(points="it"))))
means("quantity", "[(number|value) (of|on)] {owner} [current] turn marker [value]", _marker)
phrase("value", "{quantity}")
means("value", "{quantity} [,] (plus|+) {quantity}", "{} + {}")
means("value", "{quantity} [,] (minus|-) {quantity}", "max(0, {} - {})")
means("value", "{quantity} (times|multiplied by|x) <NUMBER> | <NUMBER> times {quantity}", "{} * {}")
means("value", "(twice|double) {quantity}", "2 * {}")
means("value", "half [of] {quantity} [,] rounded down [,]", "{} per 2")
means("value", "half [of] {quantity} [,] rounded up [,]", "({} + 1) per 2")
means("value", "larger of [either] {quantity} (or|and) {quantity}", "max({}, {})")
means("sum", "{value}", lambda scene, value: atom(scene.write(value)))
phrase("per", "for (each|every) ([of] {cards}|{counted})", lambda cards: Meaning(count, (cards,)))
means("per", f"for (each|every) {{noun}} {DONE_TO} {BY_THIS}", _count_chosen)
means("per", f"for (each|every) {COIN} on {{pointer}}", coins_counted)
phrase(
    "per",
    "for (each|every) <NUMBER> [of] {counted}",
    lambda n, cards: Meaning("({} per {})", (Meaning(count, (cards,)), n)),
)
means("per", "for (each|every) (heads|head) [flipped]", heads_counted)

for pattern, sign in {
    "more than": ">",
    "less than": "<",
    "equal to|same as": "=",
    "(equal [to]|same) or less than|less than or equal to": "<=",
    "(equal [to]|same) or more than|more than or equal to": ">=",
}.items():
    phrase("comparison", pattern, sign)
means("bound", "{atom}", "= {}")
phrase("bound", "{range}")
means("range", "(exactly|only) {atom}", "= {}")
means("range", "{atom} or (more|above) | at least {atom}", ">= {}")
means("range", "{atom} or (less|below) | no more than {atom}", "<= {}")
means("range", "{comparison} {sum}", "{} {}")
phrase("more", "more", ">")
phrase("more", "less", "<")
phrase("more", "same", "=")
phrase("more", "equal or less", "<=")
phrase("more", "equal or more", ">=")


def _relative(stat: str, sign: str, cards: Cards) -> Meaning:
    return Meaning("{} {} {}", (stat, sign, Meaning(_stat, (stat, cards))))


means("measure", "[a] {stat} [of] {bound}", "{} {}")
phrase("measure", "{bound} {stat}", lambda bound, stat: Meaning("{} {}", (stat, bound)))
phrase(
    "measure",
    "[a] {more} {stat} (than|as) [that of] {pointer} ['s]",
    lambda sign, stat, cards: _relative(stat, sign, cards),
)
phrase("measure", "[a] {stat} {comparison} [that of] {pointer} ['s]", _relative)
phrase("relative", "{stat} is {comparison} [that of] {pointer} ['s]", _relative)
phrase("measure", "mental power", Meaning("{} != 0", ("mental",)))
