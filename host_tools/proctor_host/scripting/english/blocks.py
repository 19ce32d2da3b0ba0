"""The blocks of notation that are open at some point in an effect."""

import re
from dataclasses import dataclass, field
from typing import Any

from .meaning import Cards, must
from .scene import Scene
from .timing import fitted

_CHOICE = r'choose ((?:"[^"]*"|\([^()]*\)|[^,()"])+)(, say "Show \w+")?, '
_THEN_MOVE = re.compile(_CHOICE + r"(move|discard|place) chosen\b((?: to| as)[a-z ]*)?(?=,|\)|$)")
_THEN_PLACE = re.compile(_CHOICE + r'(either "Head" \(place chosen [a-z ]*\) or "Back" \(place chosen [a-z ]*\))')
# A card found in a deck is face down again once the engine has had to ask something.
_LOST = re.compile(r"choose [^,]* in (deck|rewards)\b.*\b(may|either|flip|ask|draw|choose)\b.*\bchosen\b")
_GIST = re.compile(r"[-+]?\d+/[-+]?\d+|\b(draw|discard|heal|injure|negate|damage|move|win)\b")


def with_purposes(steps: str) -> str:
    """Joins a choice to the step that it is for, so that the screen can say what it is for."""

    def moving(match: re.Match[str]) -> str:
        cards, show, verb, where = match.groups("")
        return f"{verb} {cards}{' playable' * (verb == 'place' or where == ' to play')}{where}{show}"

    steps = _THEN_PLACE.sub(lambda match: match[3].replace("chosen", f"{match[1]} playable") + (match[2] or ""), steps)
    steps = _THEN_MOVE.sub(moving, steps)
    must(not _LOST.search(steps))
    return steps


def _labels(branches: list[str]) -> list[str]:
    """What each button says: the gist of its steps if that tells them apart, or else its place on the card."""
    gists = [gist[0].title() for steps in branches if (gist := _GIST.search(steps))]
    return gists if len(set(gists)) == len(branches) else [f"Effect {at + 1}" for at in range(len(branches))]


@dataclass
class Block:
    kind: str  # top, if, may, case, flip, each, actor, later, either or unless
    head: str = ""
    steps: list[str] = field(default_factory=list)
    before: list[list[str]] = field(default_factory=list)  # its earlier branches
    guards: list[str] = field(default_factory=list)  # what must hold for its whole price to be paid
    outer: str = ""  # who was acting outside it
    spreads: bool = False  # for an actor: whether plain verbs after the first are theirs too
    seen: int = 0  # how many mentions there were when it opened

    def text(self) -> str:
        branches = [", ".join(steps) or 'say "Nothing happens"' for steps in (*self.before, self.steps)]
        if self.kind == "either":
            must(1 < len(branches) < 6)
            return "either " + " or ".join(map('"{}" ({})'.format, _labels(branches), branches, strict=True))
        must(len(branches) < 3)
        if self.before and not self.steps:
            branches.pop()
        text = f"{self.head} ({') else ('.join(branches)})"
        if not self.head:
            text = branches[0]
        if self.kind == "later":
            text = f"this turn ({fitted(self.head, branches[0])}: {branches[0]})"
        must(not (self.guards and self.before))
        return f"if {' and '.join(self.guards)}: ({text})" if self.guards else text


class Blocks:
    def __init__(self, scene: Scene, optional: bool) -> None:
        self.scene = scene
        self.blocks = [Block("may" if optional else "top")]
        self.offered = optional  # whether the steps so far are what a "may" offers
        self.spread: dict[str, Any] = {}  # the targets outside a "for each"

    def open(self, kind: str, head: str = "") -> Block:
        must(len(self.blocks) < 7)
        self.blocks.append(Block(kind, head, outer=self.scene.actor, seen=len(self.scene.mentioned)))
        return self.blocks[-1]

    def close(self, depth: int) -> None:
        while len(self.blocks) > depth:
            block = self.blocks.pop()
            must(block.steps or block.before)
            self.scene.actor = block.outer
            self.scene.delayed = any(outer.kind == "later" for outer in self.blocks)
            if block.head != "opponent:":
                self._leave(block)
            self.blocks[-1].steps.append(block.text())

    def _leave(self, block: Block) -> None:
        """Whatever was chosen in a branch may not have been."""
        if any(found.selector == "chosen" for found in self.scene.mentioned[block.seen :]):
            self.scene.forget("chosen")
        if block.kind == "each":
            self.scene.forget("it")
            self.scene.targets |= self.spread

    def depth(self, *kinds: str) -> int:
        """How many blocks there are up to the innermost of those kinds; 0 if there is none."""
        return max((at for at, block in enumerate(self.blocks, 1) if block.kind in kinds), default=0)

    def branch(self, depth: int) -> None:
        self.close(depth)
        block = self.blocks[-1]
        self._leave(block)
        self.scene.moved, self.scene.wounded = {}, set()
        self.offered = self.scene.paying = False
        named = [found for found in self.scene.mentioned[block.seen :] if found.selector in self.scene.targets]
        self.scene.mentioned[block.seen :] = [self.scene.find(Cards(points=found.selector)) for found in named[-1:]]
        self.scene.taken = 0
        block.before.append(block.steps)
        block.steps = []
