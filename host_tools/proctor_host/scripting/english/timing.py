"""Writes when something happens, and for how long a change lasts."""

import re
from typing import Any

from .choosing import some
from .deeds import negate
from .events import Event
from .meaning import Cards, Change, Clause, cards_in, must
from .scene import Found, Scene, any_of

BATTLE = re.compile(r"\b(sent|attacking|blocking|opposed|opposing|against)\b")
TEAMS = re.compile(BATTLE.pattern + r"|\b(head|back|standby|team(?! (power|mental) [-+]))\b")
_TEAM_EVENTS = re.compile(r"is sent|attacks|blocks|is blocked|wins|loses|scores")
_SENDING = re.compile(r"is sent|attacks|blocks|is blocked")
_PLAYED = ("jutsu", "mission", "jutsu/mission")
_HOME = {"cost": "hand", "hand": "hand", "chain": "chain"}
_UNTIL = {"turn": "", "through next": " through next turn"}


def event_header(scene: Scene, event: Event, delayed: bool = False) -> tuple[str, list[str]]:
    """`when EVENT`, and its conditions. From here on, "it" is the card concerned."""
    words = event.words.replace("is hurt", "is injured")
    tests = [event.test] * bool(event.test) + ["it is opposed"] * ("blocked or blocks" in words)
    if delayed:
        must(event.this_turn or "is hurt" not in event.words)
        must(event.this_turn or (event.subject and not scene.card.stays))
        must(event.subject or words in ("turn ends", "showdown ends", "showdown starts") or "gain" in words)
        must(not (scene.in_battle and _SENDING.search(words)) and "would be discarded" not in words)
    else:
        must(not event.just_once and words != "showdown ends")
    scene.forget("it")
    scene.forget("cause")
    scene.event = words
    scene.in_battle = bool(
        _TEAM_EVENTS.search(words)
        or event.how == "in showdown"
        or words in ("uses", "deals damage", "showdown starts", "showdown ends")
    )
    scene.in_battle |= words in ("is targeted", "is played") and any(cards.noun == "jutsu" for cards in cards_in(event))
    scene.my_turn = words.startswith("my turn") or words in ("attacks", "is blocked", "scores")
    scene.brief = scene.brief or scene.in_battle
    if not event.subject:
        return f"when {words}", tests
    subject = _subject(scene, event.subject, words)
    if event.state:
        subject += " " + " ".join(scene.tests(event.state._replace(points="it")))
    cause = ""
    if event.cause:
        cause = f" by {any_of(scene, event.cause)}"
        if words in ("is targeted", "uses") and event.cause.noun in _PLAYED:
            owner = "my" if words == "uses" and subject == "this" else event.cause.owner
            scene.mention(Found("cause", event.cause.noun, "chain", owner, single=True, fixed=True))
        else:
            scene.mentioned.insert(-1, Found("", event.cause.noun, "play"))
    elif words == "uses":
        scene.mention(Found("cause", "jutsu", "chain", scene.mentioned[-1].owner, single=True, fixed=True))
    return f"when {subject} {words.replace('would be discarded', 'is discarded')}{cause} {event.how}".rstrip(), tests


def _subject(scene: Scene, cards: Cards, words: str) -> str:
    must(cards.amount in ("", "1") and cards.article in ("", "a", "all"))
    must(not cards.plural or cards.amount or cards.article == "a" or cards.points)
    played = words == "is played"
    found = scene.find(cards, "chain" if played else "play", "" if played else "play")
    must(found.zone == ("chain" if played else "play") and (not played or found.noun in _PLAYED))
    must(found.noun == "ninja" or played or re.fullmatch("(enters|leaves|is discarded| or )+", words))
    must(not (played and found.selector == "this"))
    selector = found.selector.removesuffix(" in play").removesuffix(" in chain")
    if found.member:
        must(all(map(_TEAM_EVENTS.match, words.split(" or "))) and (found.single or not cards.team_of))
        member = found.member.removesuffix(" in play")
        scene.mention(
            found if cards.team_of else found._replace(selector="team of it", member="it", fixed=True, single=True)
        )
        return member
    # A team's result comes to each of its members, and must count once.
    must(found.single or not re.search("wins|loses|scores|deals", words))
    if not (found.fixed and found.single and cards.points):
        found = found._replace(selector="it", single=True, fixed=True)
    else:
        found = found._replace(selector=selector)
    if "discarded" in words or "leaves" in words:
        must("enters" not in words or selector == "this")
        scene.moved[found.selector] = "discard" if "discarded" in words else "gone"
    scene.mention(found)
    return selector


def subject_of(scene: Scene, cards: Cards, change: Change, found: Found) -> str:
    """Which of the cards bear the change. What holds for a whole team needs only one of its members."""
    if change.on in _HOME:
        must(found.zone == _HOME[change.on] or found.selector == "this")
        must(change.on != "cost" or cards.zone or cards.points or cards.loose or cards.noun != "ninja")  # or in play?
        must(found.noun != "jutsu" or change.on != "cost")
        must(found.selector != "this" or scene.write(change.what) != "cannot be played")  # read as a requirement
    elif change.on != "card":
        must(found.zone == "play" or (change.on == "held" and found.selector == "this"))
        must(found.noun == "ninja" or change.on in ("held", "text"))
    if change.on == "total":
        must(found.member)
        return found.member
    must(not found.member or change.on in ("team", "members", "held"))
    must(change.on != "text" or found.selector != "this")
    text = found.member if change.on == "team" and cards.team_of else found.selector
    return " ".join(filter(None, [text, scene.write(change.only)]))


def _what(scene: Scene, change: Change) -> str:
    if change.on != "text":
        return scene.write(change.what)
    must(not change.what)
    return "is silenced"


def standing(scene: Scene, clause: Clause) -> str:
    """`CARDS CHANGE`, for whichever cards fit at the time."""
    cards, change = clause.what, clause.more
    if change.on == "player":
        must(scene.actor == "you")
        return f"{cards} {scene.write(change.what)}"
    cards = scene.unfold(cards)
    generic = cards.noun == "team" or change.on == "hand"  # "a Team with 3 Ninjas" is any such
    must(not cards.amount or (cards.amount == "1" and generic and cards.tests and not cards.plural))
    must(cards.article in ("", "all", "a"))
    if cards.points == "this" and change.on == "cost":
        cards = cards._replace(zone="")
    found = scene.find(cards, _HOME.get(change.on, ""), "" if change.on in (*_HOME, "card", "held") else "play")
    subject = subject_of(scene, cards, change, found)
    scene.mention(found)
    return f"{subject} {_what(scene, change)}"


def lasting_step(scene: Scene, clause: Clause, until: str) -> str:
    cards, change = clause.what, clause.more
    silences = change.on == "text" and not change.what
    if silences and (
        cards.noun == "jutsu" or cards.zone == "chain" or (cards.points and scene.find(cards).zone == "chain")
    ):
        must(not change.until)
        return negate(scene, cards)
    return _lasting(scene, cards, change, until)


def _lasting(scene: Scene, cards: Any, change: Change, until: str) -> str:
    until = change.until or until or "turn" * scene.brief
    must(until and (scene.my_turn or "their" not in until))
    until = until.replace("their ", "")
    if change.on == "text" and change.what:
        return _granted(scene, cards, change, until)
    choice = ""
    if change.on != "player":
        choice, cards = _chosen_first(scene, scene.unfold(cards), change)
    scene.done = scene.done if choice else ""
    text = standing(scene, Clause("lasting", cards, change))
    marked = True  # on the cards that fit now, and not on whichever fit later
    if change.on != "player":
        found = scene.mentioned[-1]
        must(found.selector != "this" or change.on not in _HOME)
        # Power goes to the Ninja there now; a rule holds for newcomers too. Outside a battle, teams are yet to form.
        waits = not scene.in_battle and TEAMS.search(text)
        marked = (found.fixed or change.on == "ninja") and found.zone == "play" and not change.only and not waits
    length = "turn" if until == "turn" else "through next"
    step = text + _UNTIL[length] if marked else f"{_UNTIL[length].strip() or 'this turn'} ({text})"
    if until == "next":
        must(not BATTLE.search(text) and not re.search(r"\b(team of|it|cause)\b|^team ", text))
        step = f"this turn (when turn ends: {step})"
    return choice + step


def _chosen_first(scene: Scene, cards: Cards, change: Change) -> tuple[str, Cards]:
    """The step that chooses who gets a change, if any does, and what to call them. A team is chosen by a member."""
    team = cards.noun == "team"
    if not cards.amount or (team and cards.tests and cards.article != "target"):
        return "", cards
    must(change.on not in _HOME and (not team or change.on in ("team", "total")))
    text, found = some(scene, cards._replace(noun="ninja") if team else cards, wanted="play")
    must(not team or (found.single and not found.member))
    scene.mention(found._replace(member=found.selector, selector=scene.relative("team", found)) if team else found)
    return f"choose {text}, " * (found.selector == "chosen"), Cards(
        noun="team" * team, points="that" if team or found.selector == "chosen" else "target"
    )


def _granted(scene: Scene, cards: Cards, change: Change, until: str) -> str:
    must(until in _UNTIL)
    text, found = some(scene, cards, wanted="play")
    must(found.noun == "ninja" and not found.member)
    scene.mention(found)
    return f"{text} gains ({scene.card.translate_quoted(str(change.what))}){_UNTIL[until]}"


def fitted(head: str, steps: str) -> str:
    """The header of an event, given its steps. Cards say "receives Damage" for both before and after it lands."""
    reduces = bool(re.search(r"\breduce ", steps))
    must(reduces or "would be damaged" not in head)
    if re.search("is sent|attacks", head):
        must(not re.search("opposing|against|opposed", head + steps))  # nobody has blocked yet
    if "damaged" in head and "damage to this" in steps and not head.startswith("when this "):
        head = head.replace("when ", "when not this ", 1)
    return head.replace("is damaged", "would be damaged") if reduces else head
