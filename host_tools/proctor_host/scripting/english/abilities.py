"""Turns a paragraph of effect text into lines of notation: all of it, or none."""

import re
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any, NamedTuple

from proctor.engine.model.cards import JUTSU, NINJA

from .chart import NotUnderstood
from .clauses import Sentence
from .flow import Flow
from .meaning import Cards, Clause, Meaning, must
from .scene import Found, Printed, Scene
from .statements import printed_x
from .timing import BATTLE, event_header, fitted, standing
from .words import chart, sentences

MOST_WAYS = 32
Targets = tuple[tuple[str, Found | Cards | str], ...]
_TAGS = {"eoj": "exchange", "exchange of jutsu": "exchange", "mission": "mission or enemy mission"}
_SIDES = {"attacker": "my turn", "blocker": "enemy turn"}
_HEADING = re.compile(r"(?:effect ?: *)?(valid ?: *)?(?:\[([^\]]*)\] *:? *)?(valid ?: *)?", re.I)
_OPTION = re.compile(r"\n(?:\(?\d\)|\d\.|[-*]) *")


class Stuck(NotUnderstood):
    """Text that is not understood, with the words where the trouble starts."""


class Heading(NamedTuple):
    valid: bool = False
    phase: str = ""
    side: str = ""


@lru_cache(maxsize=16384)
def readings(sentence: str) -> tuple[Sentence, ...] | str:
    """The ways to read a sentence, or else its words from the clause where they ran out."""
    parse = chart(sentence)
    found = parse.whole("sentence")
    if found:
        return tuple(found if len(found) == 1 else dict.fromkeys(found))
    commas = parse.words[: parse.furthest].count(",")
    return sentence if "(" in sentence else sentence.split(",", commas)[-1].strip()


def _heading(text: str) -> tuple[Heading, str]:
    match = _HEADING.match(text)
    assert match
    tags = {tag.strip().lower() for tag in re.split("[|,/]", match[2])} if match[2] else set()
    phases, sides = [_TAGS[tag] for tag in sorted(tags & _TAGS.keys())], tags & _SIDES.keys()
    if tags - {"valid", *_TAGS, *_SIDES} or len(sides) > 1 or (sides and not phases):
        raise Stuck(f"[{match[2]}]")
    side = _SIDES[sides.pop()] if sides else ""
    phase = " or ".join(phases)
    if side == "my turn":
        phase = phase.replace(" or enemy mission", "")
    return Heading(bool(match[1] or match[3] or "valid" in tags), phase, side), text[match.end() :]


def paragraph(text: str, card: Printed, targets: Targets) -> list[str]:
    """Raises Stuck unless there is exactly one thing that the text can mean."""
    heading, text = _heading(text)
    ways: list[tuple[Sentence, ...]] = []
    for at, option in enumerate(_OPTION.split(text)):
        for line, part in enumerate(option.split("\n")):
            for number, sentence in enumerate(sentences(part)):
                found = readings(sentence)
                if isinstance(found, str):
                    raise Stuck(found)
                if at and not number:
                    link = "break" if line else "option"
                    found = tuple(way._replace(link=link) if not way.link else way for way in found)
                ways.append(found)
    meanings: dict[int, set[tuple[str, ...]]] = {}
    for way in product(*ways) if ways and prod(map(len, ways)) <= MOST_WAYS else ():
        try:
            lines = _abilities(list(way), heading, card, dict(targets))
        except NotUnderstood:
            continue
        # "When this Ninja is sent out" can be read as an event or as a state, and is an event where that makes sense.
        events = sum(clause.kind == "when" for sentence in way for clause in sentence.clauses)
        meanings.setdefault(events, set()).add(tuple(lines))
    if not meanings or len(best := meanings[max(meanings)]) > 1:
        raise Stuck(text.replace("\n", " "))
    return list(best.pop())


def quoted_ability(text: str) -> str:
    lines = paragraph(text.replace("'", '"') if " '" in text else text, Printed(NINJA, quoted_ability), ())
    must(len(lines) == 1 and lines[0].startswith("valid "))
    return lines[0].removeprefix("valid ")


def _is_standing(sentence: Sentence) -> bool:
    kinds = {clause.kind for clause in sentence.clauses}
    return "lasting" in kinds and kinds <= {"lasting", "if", "while", "about", "actor", "and", "define", "extra"}


def _opens(sentence: Sentence, card: Printed, before: list[Sentence] | None) -> bool:
    """Whether the sentence begins another ability."""
    if not before:
        return True
    if not card.stays or sentence.link not in ("", "also") or not sentence.clauses:
        return False
    first = sentence.clauses[0]
    if first.kind == "while" or (_is_standing(before[0]) and not (card.permanent and _for_a_while(before[0]))):
        return True
    if first.kind == "during" or (first.kind == "when" and not first.what.this_turn):
        must(first.more != "if")
        return True
    if _is_standing(sentence) and not _for_a_while(sentence):
        must(card.permanent and before[0].clauses[0].kind not in ("when", "during", "priced"))
        return True
    return False


def _for_a_while(sentence: Sentence) -> bool:
    return any(clause.kind == "lasting" and clause.more.until for clause in sentence.clauses)


def _abilities(way: list[Sentence], heading: Heading, card: Printed, targets: dict[str, Any]) -> list[str]:
    groups: list[list[Sentence]] = []
    asides: list[list[Clause]] = []
    lines = []
    for sentence in way:
        if sentence.link != "aside":
            if _opens(sentence, card, groups[-1] if groups else None):
                must(not groups or not heading.phase)
                groups.append([])
                asides.append([])
                sentence = sentence._replace(link="") if sentence.link == "also" and len(groups) > 1 else sentence
            groups[-1].append(sentence)
            asides[-1] += [clause for clause in sentence.clauses if clause.kind == "define"]
        elif sentence.clauses[0].kind == "requires":
            lines.append("requires " + Scene(card, {}, {}).write(sentence.clauses[0].what))
        elif sentence.clauses[0].kind == "pay":
            cards = sentence.clauses[0].what
            must(card.only_x and cards.zone == "chakra" and len(cards.tests) == 1 and not cards.amount)
            lines.append("pay with " + Scene(card, {}, {}).write(cards.tests[0]))
        elif groups:
            asides[-1] += sentence.clauses
        else:
            groups.append([_printed_x(sentence.clauses[0])])
            asides.append([])
    for at, (group, notes) in enumerate(zip(groups, asides, strict=True)):
        must(not at or all(note.kind != "flag" for note in notes))  # "this effect" could be all of them
        variables = _variables(card, notes)
        new = _ability(Scene(card, targets, variables), group, heading, notes)
        if any(note.kind == "affordable" for note in notes):
            must("playable" in new[0] and "opponent:" not in new[0] and "each player:" not in new[0])
            new[0] = new[0].replace("playable", "playable card entrance <= marker(you)")
        lines += new
    return lines


def _printed_x(clause: Clause) -> Sentence:
    must(clause.kind == "define" and clause.what == "X")
    return Sentence("", printed_x(clause.more))


def _variables(card: Printed, notes: list[Clause]) -> dict[str, Any]:
    variables: dict[str, Any] = {}
    for note in notes:
        if note.kind == "define":
            must(note.what not in variables and not (note.what == "X" and (card.pays_x or any(card.x_stats))))
            variables[note.what] = note.more
        elif note.kind == "most":
            must("X" in variables or card.pays_x)
            variables["X"] = Meaning("min({}, {})", (variables.get("X", "X"), note.what))
    return variables


def _ability(scene: Scene, group: list[Sentence], heading: Heading, notes: list[Clause]) -> list[str]:
    card = scene.card
    flags = ["valid"] * (heading.valid and card.kind == NINJA) + [note.what for note in notes if note.kind == "flag"]
    clauses = [clause for clause in group[0].clauses if clause.kind != "once"]
    flags += ["once"] * (len(clauses) < len(group[0].clauses))
    must(clauses and not group[0].link)
    buy_offs = [note.what for note in notes if note.kind == "buy off"]
    timed = heading.phase or clauses[0].kind in ("during", "when")
    if (
        card.stays
        and timed
        and not (card.permanent and clauses[0].kind == "when" and clauses[0].what.this_turn and clauses[0].what.subject)
    ):
        lines = [_triggered(scene, clauses, group[1:], heading, buy_offs)]
    elif card.stays and _is_standing(group[0]) and not (card.permanent and _for_a_while(group[0])):
        must(len(group) == 1 and not buy_offs and "once" not in flags)
        lines = _standing(scene, clauses)
    else:
        must(not card.stays or (card.permanent and not any(map(_open_ended, group))))
        must(not heading.phase and set(flags) <= ({"firm"} if not card.stays else set()))
        scene.brief, scene.my_turn = not card.stays, card.kind != JUTSU and not card.counter
        own = [_own_guard(scene, sentence) for sentence in group]
        group = [sentence for sentence, guard in zip(group, own, strict=True) if not guard]
        lines = [f"do: {_steps(Flow(scene), group, buy_offs)}"]
        return lines + [guard for guard in own if guard] + ["anywhere this cannot be negated"] * bool(flags)
    return [" ".join([*dict.fromkeys(flags), line]) for line in lines]


def _open_ended(sentence: Sentence) -> bool:
    """On a Permanent, a bare "If..." or "You can..." may hold for as long as it stays."""
    return not sentence.link and any(clause.kind in ("if", "may") for clause in sentence.clauses[:2])


def _own_guard(scene: Scene, sentence: Sentence) -> str:
    """What protects a Jutsu or Mission holds while it is being played, before any of its steps."""
    last = sentence.clauses[-1] if sentence.clauses else Clause("")
    if last.kind != "lasting" or last.more.on not in ("chain", "held") or last.what.points != "this":
        return ""
    must(_is_standing(sentence) and not scene.card.stays and sentence.link in ("", "also", "break"))
    lines = _standing(Scene(scene.card, {}, {}), list(sentence.clauses))
    must(len(lines) == 1 and not re.search(r"\buser\b(?! is)|\b(team|opposing)\b", lines[0]))
    return lines[0].replace("user is", "user of this is")  # it is read without the scope that names the user


def _steps(flow: Flow, group: list[Sentence], buy_offs: list[Any]) -> str:
    must(group and (not buy_offs or len(group) == len(buy_offs) == 1))
    for price in buy_offs:
        flow.take(Clause("unless", price))
    for sentence, following in zip(group, [*group[1:], None], strict=True):
        flow.add(sentence, is_price=bool(following and following.link in ("case", "cannot")))
    return flow.text()


def _standing(scene: Scene, clauses: list[Clause]) -> list[str]:
    tests: list[str] = []
    lines: list[str] = []
    for clause in clauses:
        if clause.kind in ("if", "while"):
            must(not lines)
            tests.append(scene.write(clause.what))
        elif clause.kind == "about":
            scene.foresee(clause.what)
        elif clause.kind == "lasting":
            line = standing(scene, clause)
            # A battle ends with the turn, so "during this turn" adds nothing to what holds during one.
            must(not clause.more.until or (clause.more.until == "turn" and BATTLE.search(" ".join([*tests, line]))))
            must(
                not clause.more.until or "(" not in line.rpartition(" gets ")[2] or " gets " not in line
            )  # but it fixes a number
            outside = line.startswith("this ") and (clause.more.on in ("cost", "hand", "chain") or not scene.card.stays)
            lines.append("anywhere " * outside + f"while {' and '.join(tests)}: " * bool(tests) + line)
        elif clause.kind == "actor":
            must(clause.what == "you")
    return lines


def _triggered(scene: Scene, clauses: list[Clause], rest: list[Sentence], heading: Heading, buy_offs: list[Any]) -> str:
    phase, tests = heading.phase, [heading.side] * bool(heading.side and heading.phase != "mission")
    if clauses[0].kind == "during":
        must(not phase)
        phase = clauses.pop(0).what
    head = f"during {phase}"
    if clauses and clauses[0].kind == "when" and (not phase or clauses[0].what.subject):
        head, conditions = event_header(scene, clauses.pop(0).what)
        tests += conditions
        must(not phase or (phase == "exchange" and scene.event in ("uses", "is targeted", "is played")))
        must(not phase or "jutsu" in head or scene.event == "uses")
        scene.brief = scene.in_battle = scene.in_battle or bool(phase)
    else:
        scene.in_battle = scene.brief = phase == "exchange"
        scene.my_turn = phase == "mission" or heading.side == "my turn"
    while (
        clauses
        and clauses[0].kind in ("if", "while")
        and not any(sentence.link in ("else", "declined") for sentence in rest)
    ):
        test = scene.write(clauses.pop(0).what)
        must(
            not any(
                sentence.clauses and sentence.clauses[0].kind == "if" and not sentence.link for sentence in rest[:1]
            )
        )
        tests.append(test)
    used = head.startswith("during")
    priced = bool(clauses) and clauses[0].kind == "priced"
    if used:
        must((priced and heading.phase) or [clause.kind for clause in clauses[:2]] == ["actor", "may"])
        must(priced or clauses[0].what == "you")
        clauses = clauses[2:]
    scene.own_price = priced
    flow = Flow(scene, optional=used)
    steps = _steps(flow, [Sentence("", tuple(clauses)), *rest], buy_offs)
    must(not used or flow.paid or flow.sentences == 1 or "shuffle" in steps)
    tests += flow.blocks[0].guards
    head += f" if {' and '.join(tests)}" * bool(tests)
    return f"{fitted(head, steps)}: {steps}"
