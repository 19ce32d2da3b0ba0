"""Phrases for what is done to Ninja, Jutsu, coins and the score. Each gives a row of steps."""

from typing import Any

from .chart import phrase
from .choosing import MOVE, acted, deed, deed_on_each, some, step
from .meaning import Cards, Clause, Meaning, must
from .moves import DISCARD, move
from .scene import Scene, grouped, one
from .sums import COIN


def on_ninja(scene: Scene, cards: Cards, verb: str, only: str = "") -> str:
    text, found = some(scene, cards, wanted="play", only=only, loss=verb == "injure")
    must(found.noun == "ninja" and (not found.member or verb == "withdraw"))
    acted(scene, found, "play")
    scene.wounded |= {found.selector} if only else set()
    return f"{verb} {text}"


def _stand_by(scene: Scene, cards: Cards) -> str:
    """A Ninja that stands by already keeps its team."""
    text = on_ninja(scene, cards, "withdraw", "sent")
    return text if cards.amount or "opposing" in text else f"{text} sent"


def _damage(scene: Scene, amount: Any, cards: Cards) -> str:
    amount = scene.write(amount)
    must("chosen" not in amount or not cards.amount)
    text, found = some(scene, cards, wanted="play", loss=True)
    must(found.noun == "ninja" and not found.member)
    if not cards.amount:
        scene.done = "" if text in ("this", "user") else None
    scene.mention(found)
    scene.wounded.add(found.selector)
    return f"give {amount} damage to {text}"


def negate(scene: Scene, cards: Cards) -> str:
    text, found = some(scene, cards, "chain", "chain")
    must(found.selector != "this")
    acted(scene, found, "chain")
    return f"negate {text}"


def _place(scene: Scene, cards: Cards, position: str, team: Cards) -> str:
    anchor = one(scene, team)
    must(anchor.member and anchor.owner == "my")
    text, found = some(scene, cards, only="playable" * (cards.zone not in ("", "play")))
    must(found.noun == "ninja" and not found.member and found.owner == "my" and found.single)
    acted(scene, found, "play")
    ways = {way: f"place {text} as {way} of {grouped(anchor.member)}" for way in ("head", "back")}
    return ways.get(position) or f'either "Head" ({ways["head"]}) or "Back" ({ways["back"]})'


def _coin(scene: Scene, amount: str | None, kind: Any, cards: Cards) -> str:
    kind = scene.write(kind)
    text, found = some(scene, cards, wanted="play")
    must(not found.member and (amount or "1") in ("1", "2", "3"))
    must(found.noun == "ninja" or (found.selector == "this" and not scene.card.timed and "/" not in kind))
    must(found.noun != "ninja" or kind == '"Growth"' or "/" in kind)  # any other coin has rules of its own
    must("(" not in kind)
    scene.mention(found)
    scene.done = scene.done if cards.amount else ""
    coins = ([kind, "+1/+1"] if kind == '"Growth"' else [kind]) * int(amount or 1)
    return ", ".join(f"coin {coin} on {found.selector if at else text}" for at, coin in enumerate(coins))


def _uncoin(scene: Scene, amount: str | None, cards: Cards) -> str:
    must(scene.find(cards).selector == "this" and scene.card.permanent and not scene.card.timed and scene.paying)
    must(int(amount or 1) < 7)
    scene.done, scene.price = "", ("coins", f"coins(this) >= {amount or 1}")
    return ", ".join(['remove coin "Ninja Blade" from this'] * int(amount or 1))


def _marker(scene: Scene, owner: str, change: Meaning) -> str:
    side = scene.side(scene.whose(owner))
    must(side)
    return f"marker {scene.write(change)}" if side == "my" else f"opponent: (marker {scene.write(change)})"


def reduce(scene: Scene, amount: Any) -> str:
    must("damaged" in scene.event)
    scene.done = ""
    return f"reduce {scene.write(amount)}"


def _redirect(scene: Scene, cards: Cards) -> str:
    must(scene.event == "would be damaged")
    text, found = some(scene, cards, wanted="play")
    must(found.noun == "ninja" and found.single and not found.member)
    if cards.amount:
        return f"choose {text}, if chosen: (reduce amount, give amount damage to chosen)"
    return f"reduce amount, give amount damage to {text}"


def _flips(scene: Scene, times: str) -> str:
    must(not scene.card.pays_x and "heads" not in scene.variables and 1 < int(times) < 6)
    scene.variables["heads"] = "X"
    return ", ".join(["set X to 0"] + ["flip (set X to X + 1)"] * int(times))


deed_on_each("heal {several}", on_ninja, "heal", "injured")
deed_on_each("injure {several} | (change|turn) {several} (to|in) injured status", on_ninja, "injure", "healthy")
deed_on_each("change {several} to healthy status", on_ninja, "heal", "injured")
STANDBY = "[a] (stand by|standby) (ninja|status|team)"
deed_on_each(f"(change|turn) {{several}} (to|in) {STANDBY} | make {{several}} {STANDBY}", _stand_by)
deed_on_each("remove {several} from (the|its|their) team", on_ninja, "withdraw")
phrase(
    "deed",
    "give {atom} damage [each] to {several}",
    lambda amount, several: tuple(step(_damage, amount, cards)[0] for cards in several),
)
phrase(
    "deed",
    "give {atom} damage to {cards} [,] and {atom} damage to {cards}",
    lambda a, first, b, second: step(_damage, a, first) + step(_damage, b, second),
)
phrase("row", "give {atom} damage instead", lambda n: (*step(_damage, n, Cards(points="target")), Clause("instead")))
phrase("deed", "give {cards} {atom} damage", lambda cards, amount: step(_damage, amount, cards))
phrase(
    "deed",
    "give ([a] additional {atom}|{atom} (additional|more|extra)) damage to {cards}",
    lambda *parts: (Clause("extra"), *step(_damage, *parts)),
)
deed("negate {cards}", negate)
phrase(
    "deed",
    "negate and discard {cards}",
    lambda cards: step(negate, cards) + step(move, Cards(points="it"), DISCARD),
)
phrase(
    "deed",
    f"negate and {MOVE} {{cards}} {{destination}}",
    lambda cards, to: step(negate, cards) + step(move, Cards(points="it"), to),
)

# What befalls cards, with them as the subject.
phrase("fate", "receive {atom} damage", lambda amount: lambda cards: step(_damage, amount, cards))
phrase(
    "fate",
    f"(become|is considered [to be]|is changed to) {STANDBY}",
    lambda: lambda cards: step(_stand_by, cards),
)
phrase(
    "fate",
    "become injured|is changed to injured status",
    lambda: lambda cards: step(on_ninja, cards, "injure", "healthy"),
)
phrase("fate", "is negated", lambda: lambda cards: step(negate, cards))
phrase(
    "fate",
    "is negated and discarded",
    lambda: lambda cards: step(negate, cards) + step(move, Cards(points="it"), DISCARD),
)
phrase("fate", "is healed", lambda: lambda cards: step(on_ninja, cards, "heal", "injured"))
phrase("fate", "is discarded", lambda: lambda cards: step(move, cards, Cards(zone="discard")))
phrase("fate", "is removed from game", lambda: lambda cards: step(move, cards, Cards(zone="removed")))
phrase("fate", "is (moved|sent|returned|placed) {destination}", lambda to: lambda cards: step(move, cards, to))

deed("(win|get) ({atom}|{single}) [additional|extra|more] battle reward", "win {}")
phrase(
    "deed",
    "(win|get) ({atom}|{single}) [additional] battle reward {per}",
    lambda n, per: step("win {}" if n == "1" else "win {} * {}", per, n),
)
phrase("position", "as [a] head ninja", "head")
phrase("position", "as [a] back ninja", "back")
phrase("position", "in any position", "any")
deed(MOVE + " {cards} [in play] {position} (in|of|to) {team}", _place)
phrase(
    "deed",
    MOVE + " {cards} [in play] (in|to) {team} {position}",
    lambda cards, team, position: step(_place, cards, position, team),
)

phrase("coin", COIN, '"Ninja Blade"')
phrase("coin", "(<NAME>|<KEYWORD>|<TWOFOLD>) coin", '"{}"'.format)
phrase("coin", f"{{power}} {COIN} | {COIN} [,] symbolizing {{power}} [,]")
deed("(place|put|add) (<NUMBER>|a) {coin} (on|to) {cards}", _coin)
deed(f"remove (<NUMBER>|a) {COIN} (from|on) {{pointer}}", _uncoin)
MARKER = "{owner} turn marker"
for way, verb, sign in (("(up|forward)", "(increase|advance)", "+"), ("(down|back)", "(decrease|reduce)", "-")):
    phrase(
        "deed",
        f"(move {way} {MARKER}|move {MARKER} {way}|{verb} {MARKER}) [by] {{atom}}",
        lambda owner, n, sign=sign: step(_marker, owner, Meaning(sign + "{}", (n,))),
    )
deed("(win|get) another battle reward", "win 1")
deed("reduce ([that|this] damage|it) by {atom}", reduce)
phrase(
    "deed",
    "(negate|prevent) [that|this] damage|reduce [that|this] damage to <NUMBER>",
    lambda zero: step(reduce, "amount") if zero in (None, "0") else None,
)
deed("give (it|[that] damage) to {cards} instead", _redirect)
deed(f"flip <NUMBER> {COIN} | flip a {COIN} <NUMBER> times", _flips)
phrase("deed", f"flip a {COIN} twice", step(_flips, "2"))
phrase("deed", f"flip (a|<NUMBER>) {COIN} [once]", lambda number: (Clause("flip"),) if number in (None, "1") else None)
phrase(
    "deed",
    f"flip a {COIN} for each (target|of {{cards}}|{{described}})",
    lambda cards: (Clause("each", cards or Cards(points="target")), Clause("flip")),
)
phrase("deed", "(organize|reorganize) your (team|ninja in new team)", step("organise"))
phrase(
    "deed",
    "((put|place) {cards} in play|(put|place) in play {cards}) in injured status",
    lambda cards: step(move, cards, Cards(zone="play")) + step(on_ninja, Cards(points="it"), "injure"),
)
