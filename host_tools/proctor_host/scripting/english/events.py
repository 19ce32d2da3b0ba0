"""Phrases for what sets an ability off, and when one can be used."""

from typing import NamedTuple

from .chart import phrase
from .meaning import Cards, merged


class Event(NamedTuple):
    words: str  # as the notation has them, joined by "or"
    subject: Cards | None = None  # None for a moment
    cause: Cards | None = None
    how: str = ""
    state: Cards | None = None  # what must hold of the subject
    test: str = ""
    this_turn: bool = False  # it may be meant for this turn alone
    just_once: bool = False  # it is


VICTORY = "[a] victory or [a] outstanding victory|any victory|[a|its] battle"
for pattern, words in {
    "is put in play|(enter|come in) play": "enters",
    "is deployed": "is deployed",
    "is removed from play|leave play": "leaves",
    "is discarded [from play]": "is discarded",
    "is (moved|sent) (from play to [your] discard pile|to [your] discard pile from play)": "is discarded",
    "would be discarded": "would be discarded",
    "is sent [out] to battle|attack or block|is sent [out] to attack or block": "is sent",
    "is sent [out] to attack|attack": "attacks",
    "is sent [out] to block|block": "blocks",
    "is blocked|become blocked": "is blocked",
    "(is|become) opposed": "is blocked or blocks",
    f"(win|get) ({VICTORY}) [in battle]": "wins",
    "(win|get) a victory [, excluding a outstanding victory]": "wins normally",
    "(win|get) a outstanding victory": "wins outstandingly",
    "win (a|any|<NUMBER> or more) battle reward [or [a] outstanding battle reward]": "scores",
    "give [any] damage [to (a|any|[a] opposing|your opponent 's) ninja]": "deals damage",
    "is injured": "is hurt",
    "is put in play or removed from play|is put in or removed from play": "enters or leaves",
    "is put in play or discarded": "enters or is discarded",
    "win ([a] victory [,] [or] [a] outstanding victory [,]|any victory) or [a|any] battle reward": "wins or scores",
    "is defeated or completely defeated|lose [a|its] battle": "loses",
    "(suffer|receive) ([a] defeat or [a] complete defeat|any defeat)": "loses",
    "is defeated|(suffer|receive) a defeat": "loses normally",
    "is completely defeated|(suffer|receive) a complete defeat": "loses completely",
    "receive [any] damage|is damaged": "is damaged",
    "would receive [any] damage": "would be damaged",
    "become injured|is changed to injured status": "is injured",
    "is healed": "is healed",
    "(use|become user of) a jutsu [card]": "uses",
    "is played": "is played",
}.items():
    phrase("happening", pattern, lambda least=None, words=words: Event(words) if least in (None, "1") else None)
phrase("happenings", "{happening}")
phrase("happenings", "{happening} or {happening}", lambda a, b: Event(f"{a.words} or {b.words}"))
OUTSTANDING = "a outstanding battle reward"
phrase("happenings", f"win {OUTSTANDING}", Event("scores", test="amount >= 2"))
phrase(
    "happenings",
    f"win ({OUTSTANDING} or [a] outstanding victory|a outstanding victory or [a] outstanding battle reward)",
    Event("wins or scores", test="amount >= 2"),
)
phrase(
    "happenings",
    "{happening} {company}",
    lambda event, company: event._replace(state=company) if event.words in ("is sent", "attacks", "blocks") else None,
)
SHOWDOWN = "(in|during|due to|by|as a result of|from) [a|result of|damage (in|of)] showdown [damage]"
phrase(
    "happenings",
    "{happening} " + SHOWDOWN,
    lambda event: event._replace(how="in showdown") if "damaged" in event.words or "discarded" in event.words else None,
)
phrase(
    "happenings",
    "{happening} (from|by) {by}",
    lambda event, by: event._replace(cause=by.parts[0], how="outside showdown") if "damaged" in event.words else None,
)
phrase("happenings", "(become target of|is targeted by) {described}", lambda cards: Event("is targeted", cause=cards))
phrase(
    "happenings",
    "(use|become user of) {described}",
    lambda cards: Event("uses", cause=cards) if cards.tests and cards.noun == "jutsu" else None,
)
phrase("happenings", "is blocked by ({described}|{team})", lambda cards: Event("is blocked", cause=cards))
phrase("event", "{cards} {happenings}", lambda cards, event: event._replace(subject=cards))


def _done_by(words: str, owner: str, cards: Cards) -> Event | None:
    subject = merged(cards, Cards(owner=owner))
    return Event(words, subject) if subject and owner != "their" else None


phrase(
    "event",
    "{cards} {holds} and {happening} [{company}]",
    lambda cards, state, event, company: (
        event._replace(subject=cards, state=merged(state, company))
        if cards.points and event.words != "is hurt"
        else None
    ),
)
phrase("event", "(a|any|either) player deploy {described}", lambda cards: Event("is deployed", cards))
phrase("event", "your team {happenings}", lambda event: event._replace(subject=Cards((), "team", "my", article="a")))
phrase("event", "you deploy this ninja", Event("is deployed", Cards(points="this")))
phrase("event", "{player} deploy {described}", lambda *parts: _done_by("is deployed", *parts))
phrase(
    "event",
    "{player} [-s] (put in play {described}|put {described} in play)",
    lambda *parts: _done_by("enters", *parts),
)
phrase(
    "event",
    "{player} (play|use) {described}",
    lambda owner, cards: (
        _done_by("is played", owner, cards) if cards.noun in ("jutsu", "mission", "jutsu/mission") else None
    ),
)
phrase(
    "event",
    "{player} (win|get) (any|<NUMBER> or more) battle reward",
    lambda owner, least: (
        Event("you gain rewards" if owner == "my" else "opponent gains rewards") if least in (None, "1") else None
    ),
)

phrase("whose_turn", "(your|each of your) turn", "my turn")
phrase("whose_turn", "[each of] your opponent 's turn", "enemy turn")
phrase("whose_turn", "(each|every) [player 's] turn", "turn")
phrase("moment", "at beginning of {whose_turn}", lambda turn: Event(f"{turn} starts"))
phrase("moment", "at end of {whose_turn}", lambda turn: Event(f"{turn} ends"))
phrase("moment", "at end of turn", Event("turn ends", this_turn=True))
phrase("moment", "at end of (this|that) turn", Event("turn ends", this_turn=True, just_once=True))
phrase("moment", "(during|at beginning of) your beginning phase", Event("my turn starts"))
phrase("moment", "during your end phase", Event("my turn ends"))
phrase("moment", "(after|at end of) showdown", Event("showdown ends", this_turn=True))
phrase(
    "moment",
    "at (end of exchange of jutsu|beginning of showdown)|before showdown",
    Event("showdown starts", this_turn=True),
)
EXCHANGE = "during exchange of jutsu"
phrase("phase", EXCHANGE, "exchange")
phrase("phase", "during your mission phase (or|and) [during] exchange of jutsu", "mission or exchange")
phrase("phase", "during your mission phase", "mission")
phrase("phase", "during your opponent 's mission phase", "enemy mission")
phrase("phase", "during (the|each|any|either player 's) mission phase", "mission or enemy mission")
