"""Phrases that follow a noun and narrow it down."""

from .chart import phrase
from .meaning import Cards, Meaning, merged, must
from .nouns import having, negated, numbered
from .scene import Scene, any_of, grouped, one

THAT_IS = "[(that|which|who) is]"
IN_BATTLE = "([being] sent [out] to battle|in [a] battle|(in|on) battlefield)"
AGAINST = "(battling (against|with)|battling|opposing|opposed by)"


def _either(scene: Scene, *tests: str | Meaning) -> str:
    return "/".join(sorted({scene.write(test) for test in tests}))


def against(scene: Scene, cards: Cards) -> str:
    must(not cards.amount)
    found = scene.find(cards, wanted="play")
    must(found.noun == "ninja" and found.zone == "play")
    return scene.relative("against", found._replace(selector=found.member) if cards.team_of else found)


def within(scene: Scene, team: Cards) -> str:
    found = scene.find(team)
    must(found.member and not team.amount and (found.fixed or team.article == "all" or team.plural))
    if team.team_of or team.points:
        return found.selector
    return "opposing" if found.selector == "opposing ninja" else grouped(found.selector)


def _like(scene: Scene, what: str, cards: Cards) -> str:
    return f"{what} like {grouped(one(scene, cards).selector)}"


def _except(scene: Scene, cards: Cards) -> str:
    found = scene.find(cards, "play")
    if cards.points:
        return "not " + grouped(found.selector)
    must(len(cards.tests) == 1 and cards == Cards(cards.tests, cards.noun, plural=cards.plural, loose=cards.loose))
    return negated(scene, cards.tests[0])


def _used_by(scene: Scene, cards: Cards) -> str:
    return f"with (user of that is {any_of(scene, cards)})"


def _features(first: Cards, second: Cards) -> Cards | None:
    """Two plain terms are joined as terms."""
    tests = first.tests + second.tests
    plain = all(isinstance(test, str) and not test.startswith(("named", "coin")) for test in tests)
    return having(Meaning(_either, tests)) if len(tests) == 2 and not plain else None


phrase("feature", "[a] {terms}", having)
phrase("feature", "both {term} and {term}", having)
phrase(
    "feature", "(<NAME>|<SYMBOL>|<ATTRIBUTE>) in [its|their|card|the card] name", lambda part: having(f'named "{part}"')
)
phrase("feature", "[a] (<KEYWORD>|<NAME>|<TWOFOLD>) coin [on (it|them)]", lambda name: having(f'coin "{name}"'))
phrase("feature", "<NEEDS>", lambda what: having(f'needing "{what}"'))
phrase("feature", "{measure}", having)
for pattern, what in (("name", "named"), ("symbol", "symbol")):
    phrase("feature", f"same {pattern} as {{pointer}}", lambda cards, what=what: having(Meaning(_like, (what, cards))))
phrase("features", "{feature}")
phrase("features", "{feature} (and|+) {features}", merged)
phrase("features", "{feature} or {feature}", _features)

phrase("state", IN_BATTLE, having("sent"))
phrase("state", "[being] sent [out] to attack", having("attacking"))
phrase("state", "[being] sent [out] to block", having("blocking"))
phrase("state", AGAINST + " ({pointer}|{team})", lambda cards: having(Meaning(against, (cards,))))
phrase("state", "in injured status", having("injured"))
phrase("state", "in healthy status", having("healthy"))
phrase("state", "in (stand by|standby) [status]", having("standby"))
phrase("state", "in target [<MARK>] [team]", lambda mark: having(Meaning(within, (Cards(points=numbered(mark)),))))

phrase("state", "in {team}", lambda team: having(Meaning(within, (team,))))
phrase("state", "in same team (as|with) {pointer}", lambda cards: having(Meaning(within, (Cards(team_of=cards),))))
phrase("state", "(in|from) {places}")
phrase("detail", THAT_IS + " {state}")
phrase("detail", "(that|which|who) is [a] {quality}", having)
phrase("detail", "(that|which|who) is not [a] {quality}", lambda test: having(Meaning(negated, (test,))))
phrase("detail", "of target [team]", having(Meaning(within, (Cards(points="target"),))))
phrase("detail", "of {team}", lambda team: having(Meaning(within, (team,))))
phrase("detail", "of {term}", lambda test: having(test) if test.startswith("rank") else None)
phrase("detail", "(with|(that|which|who) (have|include)) {features}")
phrase("detail", "named <NAME>", lambda name: having(f'"{name}"'))
phrase(
    "detail",
    "(without|(that|which|who) (do not|don't) have) {feature}",
    lambda cards: having(Meaning(negated, cards.tests)) if len(cards.tests) == 1 else None,
)
phrase("detail", "(that|which) require {bound} [jutsu|chakra] cost", lambda bound: having(Meaning("cost {}", (bound,))))
phrase("detail", "whose {stat} is {bound}", lambda *parts: having(Meaning("{} {}", parts)))
phrase("detail", "whose {relative}", having)
phrase("detail", "(with no|without [a]) hand cost", having("hand cost = 0"))
phrase("detail", "[,] except <MARK>", lambda mark: having(Meaning(_except, (Cards(points=numbered(mark)),))))
phrase("detail", "whose target is user", having("selfish"))
phrase("detail", THAT_IS + " being (played|used)", Cards(zone="chain"))
phrase("detail", THAT_IS + " [being] (played|used) by your opponent", Cards(zone="chain", owner="enemy"))
phrase(
    "detail",
    "[being] (played|used) by ({pointer}|{described})",
    lambda cards: Cards((Meaning(_used_by, (cards,)),), zone="chain"),
)
phrase("detail", "[that was] just deployed | being deployed", having("latest"))
phrase("detail", "[that was] put in play [during] this turn", having("new"))
phrase("detail", "[that] you (control|have [won])", Cards(owner="my"))
phrase("detail", "[that] your opponent (control|have [won])", Cards(owner="enemy"))
phrase(
    "detail",
    "[,] (except [for]|excluding|other than|besides) {cards} [,]",
    lambda cards: having(Meaning(_except, (cards,))),
)
phrase("detail", "[,] including (this ninja|itself|user) [,] | of (your|their) choice", Cards())
phrase("detail", "at random|randomly", Cards(article="random"))
phrase("details", "{detail} [{details}]", merged)
