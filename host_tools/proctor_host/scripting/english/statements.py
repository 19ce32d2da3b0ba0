"""Phrases for lasting changes whose subject is a number, some text or a player."""

from collections.abc import Callable
from typing import Any

from .changes import NUMBERS, SILENCED, Changes, lasting, raised_by, timed
from .chart import phrase
from .meaning import Cards, Change, Clause, Clauses, Meaning, merged, must
from .scene import Scene


def about(what: str, rest: str, build: Callable[..., Changes], before: str = "") -> None:
    """A statement about something that cards have, as "the Power of the target" or "the target's Power"."""

    def built(cards: Cards, *parts: Any) -> Clauses:
        changes = build(*parts[:-1])
        return lasting((cards,), timed(changes, parts[-1]))

    rule = "deed" if before else "statement"
    phrase(rule, f"{before} ({what} of {{cards}}|{{cards}} 's {what}) {rest} [{{until}}]", built)
    phrase(rule, f"{before} (its|their) {what} {rest} [{{until}}]", lambda *parts: built(Cards(points="it"), *parts))


def _setting(template: str) -> Callable[..., Changes]:
    return lambda *parts: (Change("ninja", Meaning(template, parts)),)


BECOMES = "(become|is (changed to|considered [to be]|reduced to))"
for what, part, template in (
    ("power", "{printed}", "gets power = {}"),
    ("printed power", "{printed}", "gets printed power = {}"),
    ("combat [value]", "{atom}", "gets combat = {}"),
    ("support [value]", "{atom}", "gets support = {}"),
):
    about(what, f"{BECOMES} {part}", _setting(template))
    about(what, f"to {part}", _setting(template), "change")
about("combat and support [value]", "", _setting("swaps power"), "(switch|swap|exchange) [(number|value) of]")
about("combat and support [value]", BECOMES + " <NUMBER>", _setting("gets power = {0}/{0}"))
about("combat and support [value]", "is (switched|swapped)", _setting("swaps power"))
about("power", BECOMES + " its printed (value|power) and cannot be changed", _setting("keeps printed power"))
about("combat attribute", BECOMES + " <ATTRIBUTE>", _setting('gets only attribute "{}"'))
about("power", "cannot be added to [its] team power", _setting("cannot add power"))

about("effect [text]", "is negated", lambda: SILENCED)
about("effect [text]", "", lambda: SILENCED, "negate [all]")


def _raised(sign: str, number: tuple[str, str]) -> Callable[..., Changes]:
    return lambda amount, per: raised_by(number, Meaning(sign + "{}", (amount,)), per)


for pattern, number in NUMBERS.items():
    for verb, participle, sign in (("reduce|decrease", "reduced|decreased", "-"), ("increase", "increased", "+")):
        about(pattern, f"is ({participle}) by {{atom}} [{{per}}]", _raised(sign, number))
        about(pattern, "by {atom} [{per}]", _raised(sign, number), f"({verb})")


def _doubled(scene: Scene) -> str:
    found = scene.mentioned[-1]
    must(found.single and found.fixed and scene.brief)
    return f"gets +combat({found.selector})/+0"


about("combat [value]", "is doubled", lambda: (Change("ninja", Meaning(_doubled)),))
about("combat [value]", "", lambda: (Change("ninja", Meaning(_doubled)),), "double")


def _x_stats(scene: Scene, value: Meaning) -> str:
    """The X of printed Power. Text that is not Valid is off for an injured Ninja, whose X is then 0."""
    stats = scene.card.x_stats
    must(any(stats) and all(stats[:2]) and stats[2] == stats[3])
    x = scene.write(value)
    return f"gets printed power = {x}/{x}"


def _x_when(scene: Scene) -> str:
    return "" if all(scene.card.x_stats) else "healthy"


def printed_x(value: Meaning) -> Clauses:
    return lasting((Cards(points="this"),), (Change("ninja", Meaning(_x_stats, (value,)), Meaning(_x_when)),))


# What a player may do.
def allowance(pattern: str, write: str) -> None:
    phrase(
        "statement",
        pattern + " [{until}]",
        lambda who, *parts: (
            Clause("lasting", who, Change("player", Meaning(write, parts[:-1]), until=parts[-1] or "")),
        ),
    )


phrase("players", "you", "you")
phrase("players", "[your] opponent", "opponent")
phrase("players", "(both|each|all) player", "each player")
phrase("player_s", "your", "you")
phrase("player_s", "your opponent 's", "opponent")
phrase("player_s", "(both|each) player 's", "each player")
HAND_LIMIT = "{player_s} (maximum hand size|hand (limit|size limit)) is "
allowance(HAND_LIMIT + "increased by <NUMBER>", "gets hand limit +{}")
allowance(HAND_LIMIT + "(reduced|decreased) by <NUMBER>", "gets hand limit -{}")
phrase("additional", "<NUMBER> (additional|more|extra)")
phrase("additional", "a (additional|extra)|another", "1")
allowance("{players} can deploy {additional} ninja [card] [per turn|each turn]", "gets deployments +{}")
allowance("{players} can play {additional} mission [card] [per turn|each turn]", "gets missions +{}")
allowance("{players} [-s] draw {additional} card during (your|their) beginning phase", "gets draws +{}")


def _barred(who: str, cards: Cards, until: str | None) -> Clauses | None:
    owner = {"you": "my", "opponent": "enemy"}.get(who, "")
    barred = merged(cards, Cards(owner=owner))
    return lasting((barred,), (Change("hand", "cannot be played", until=until or ""),)) if barred else None


phrase(
    "statement",
    "no {counted} can {ban} [{until}]",
    lambda cards, bans, until: lasting((cards._replace(article="all"),), timed(bans, until)),
)
phrase(
    "statement",
    "your opponent must block {team} [{until}] [,] if (possible|able)",
    lambda team, until: lasting((team,), (Change("team", "must be blocked", until=until or ""),)),
)
phrase(
    "statement",
    "your opponent cannot block {team} [{until}]",
    lambda team, until: lasting((team,), (Change("team", "cannot be blocked", until=until or ""),)),
)
allowance("{players} can (only send out|send out only) <NUMBER> team to attack", "gets teams = {}")


def _grounded(who: str, what: str, until: str | None) -> Clauses:
    ninjas = Cards((), "ninja", {"you": "my", "opponent": "enemy"}.get(who, ""), plural=True)
    return lasting((ninjas,), (Change("team", f"cannot {what}", until=until or ""),))


for what in ("battle", "attack", "block"):
    phrase(
        "statement",
        f"{{players}} cannot send [out] [any] (team|ninja) [out] to {what} [{{until}}]",
        lambda who, until, what=what: _grounded(who, what, until),
    )
phrase(
    "deed",
    "(negate|prevent) (all|any) damage (given to {pointer}|[that] {pointer} [would] receive) {until}",
    lambda cards, until: lasting((cards,), (Change("members", "cannot be damaged", until=until),)),
)
phrase("statement", "{players} cannot (play|use|deploy) {described} [{until}]", _barred)
phrase("statement", "neither player can (play|use|deploy) {described} [{until}]", lambda *parts: _barred("", *parts))
