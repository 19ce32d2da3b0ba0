"""Puts the steps of an effect in their blocks: what an "if", a "may" or another player's doing goes on to govern.

Where English leaves it open whether a sentence is inside the block before it, the effect is not understood.
"""

import re

from .blocks import Blocks, with_purposes
from .choosing import some
from .clauses import Sentence
from .conditions import all_are
from .meaning import Cards, Clause, Clauses, Meaning, cards_in, must
from .moves import UNSHUFFLED, shown_card, shuffle
from .scene import Scene, grouped
from .timing import BATTLE, TEAMS, event_header, lasting_step

_STATUS = re.compile(r"if [a-z ]+ is (healthy|injured):")

_NUMBERS = re.compile(r"\d+")


class Flow(Blocks):
    def __init__(self, scene: Scene, optional: bool = False) -> None:
        super().__init__(scene, optional)
        self.recent: list[tuple[str | None, tuple[str, str] | None]] = []  # each step of the sentence: done, price
        self.last = ""  # the step before
        self.flipping = False  # a coin is in the air
        self.until = ""  # a duration that opened the sentence
        self.deck_depth = 0  # the blocks that were open when a deck was looked into
        self.sentences = 0
        self.paid = False  # whether a price has been told from what it buys
        self.deeds = 0  # steps so far, but for lasting changes and choices
        self.joint = ""  # the word before this step: "and" or "then"
        self.sibling = ""  # the "if" of the sentence before
        self.extra = False  # the sentence says "additional"
        self.instead = False
        self.start = (1, 0)  # the blocks and steps that there were before this sentence
        self.single = False  # whether the sentence before had just one step
        self.last_depth = 0  # the blocks that were open at the step before

    def text(self) -> str:
        must(not self.flipping and not (self.scene.looking and self.scene.looking.article == UNSHUFFLED.article))
        self.close(1)
        must(self.blocks[0].steps and not self.blocks[0].before)
        return with_purposes(", ".join(self.blocks[0].steps))

    def add(self, sentence: Sentence, is_price: bool) -> None:
        clauses = sentence.clauses
        self.instead = any(clause.kind == "instead" for clause in clauses)
        self.extra, self.until, self.joint, self.sibling = False, "", "", ""
        if self.sentences:
            self._link(sentence.link, clauses)
        else:
            must(sentence.link in ("", "option"))
        self.sentences += 1
        self.recent = []
        self.start = len(self.blocks), len(self.blocks[-1].steps)
        for at, clause in enumerate(clauses):
            self.scene.paying = is_price or any(later.kind in ("case", "else") for later in clauses[at:])
            self.take(clause)
        if self.instead:
            self._replace()

    def _link(self, link: str, clauses: Clauses) -> None:
        first = next((clause for clause in clauses if clause.kind not in ("about", "actor")), Clause("step"))
        top = self.blocks[-1]
        if link == "case":
            self._case()
        elif link == "cannot":
            self.close(len(self.blocks) - (top.head == "opponent:"))
            must(len(self.recent) == 1 and self.recent[0][0] and len(self.blocks) == 1)
            self.open("if", f"if unless {self.recent[0][0]}:")
        elif link in ("else", "declined"):
            must(link == "declined" or self.depth("may") < 2 or not 0 < self.depth("if", "flip") < self.depth("may"))
            depth = self.depth("if", "may", "flip")
            must(depth > 1 and not self.blocks[depth - 1].before)
            self.branch(depth)
        elif link in ("option", "or"):
            self._option(link)
        elif first.kind in ("heads", "tails"):
            must(not link)
        elif self.instead:
            must(not link and first.kind == "if")
            self.scene.wounded, self.scene.moved = set(), {}
        elif _tidies(clauses) and self.deck_depth:
            self.close(self.deck_depth)
        elif top.kind == "actor" and clauses[0].kind == "step":
            theirs = any(cards.owner == "their" for cards in cards_in(clauses))
            must(top.head == "opponent:" and not theirs)  # or it may still be they who act
            self._carry_on(link, first)
        elif top.kind == "if" and first.kind == "if" and not link and not top.before and _STATUS.fullmatch(top.head):
            self._other_status(first.what)
        else:
            self.sibling = top.head if top.kind == "if" else ""
            self._carry_on(link, first)
        self.joint = "then"

    def _other_status(self, condition: Meaning) -> None:
        """In "If it is healthy, injure it. If it is injured, discard it", only one of the two happens."""
        must(any({"healthy", "injured"} & set(cards.tests) for cards in cards_in(condition)))
        self.branch(len(self.blocks))

    def _carry_on(self, link: str, first: Clause) -> None:
        while True:
            top = self.blocks[-1]
            whole = top.kind == "actor" or (top.kind in ("flip", "if") and bool(top.before))
            if whole or (top.kind == "flip" and not link and first.kind != "if"):
                pass
            elif top.kind in ("if", "later"):
                must(link != "then" or top.kind == "later")
                if link == "then":
                    return
                must(first.kind in ("if", "when") or (not link and top.kind == "if"))
            elif top.kind == "may" and len(self.blocks) > 1:
                must(link == "then" and self.scene.card.stays)
                self._case()
                return
            elif top.kind == "either":
                must(top.head == "menu" and link != "break")
                return
            else:
                must(top.kind in ("top", "may", "case"))
                must(top.kind != "case" or link or self.scene.card.stays or first.kind == "if")
                if top.kind == "may" and link == "then" and self.offered:
                    self._case()
                return
            self.close(len(self.blocks) - 1)

    def _option(self, link: str) -> None:
        depth = self.depth("either")
        if link == "or" and not depth:
            must(len(self.blocks) == 1 and self.sentences == 1 and self.blocks[0].kind == "top")
            steps, self.blocks[0].steps = self.blocks[0].steps, []
            self.open("either").steps = steps
            depth = 2
        must(depth)
        if self.blocks[depth - 1].steps or len(self.blocks) > depth:
            self.branch(depth)

    def _case(self) -> None:
        """What follows depends on the steps of the sentence so far having been done."""
        if self.blocks[-1].head == "opponent:":
            self.close(len(self.blocks) - 1)
        block, recent = self.blocks[-1], self.recent
        must(block.kind != "either" or block.head == "menu")
        must(block.kind == "may" or (recent and block.steps and self.scene.actor != "each player"))
        prices = [price for _, price in recent if price]
        offered = block.kind == "may" and self.offered and len(block.steps) == len(recent)
        if offered and prices and all(test for _, test in prices) and recent[0][1]:
            must(len({zone for zone, _ in prices}) == len(prices))  # or one card might be counted for both
            block.guards += [test for at, (zone, test) in enumerate(prices) if at or zone == "coins"]
            done: str | None = ""
        else:
            must(len({price for price in prices if price[1] != "chosen"}) < 2)
            done = next((done for done, _ in reversed(recent) if done is not None), None)
            done = "" if done is None and offered else done
        must(done is not None)
        self.offered = self.scene.paying = self.scene.own_price = False
        self.paid = True
        self.recent = []
        if done or (block.kind == "may" and len(self.blocks) > 1):
            self.open("case", f"if {done}:" if done else "")

    def _replace(self) -> None:
        """ "A. If so, B instead": B takes the place of the one step before."""
        if self.scene.event.startswith("would") or (self.scene.event == "is discarded" and self.sentences == 1):
            return
        depth, at = self.start
        must(len(self.blocks) == depth + 1 and self.blocks[-1].kind == "if" and at == 1 and self.single)
        outer, block = self.blocks[-2:]
        must("chosen" not in block.head + "".join(block.steps) and not block.before)
        block.before.append(block.steps)
        block.steps = [outer.steps.pop()]

    def take(self, clause: Clause) -> None:
        scene, kind = self.scene, clause.kind
        must(not self.flipping or kind in ("heads", "tails", "and", "then"))
        if kind in ("step", "lasting"):
            self._step(clause)
        elif kind == "actor":
            self._actor(clause.what, bool(clause.more))
        elif kind == "still":
            must(self.blocks[-1].kind in ("actor", "may") and scene.actor != "you")
            self.joint = ""
        elif kind in ("and", "then"):
            self.joint = kind
        elif kind == "if":
            self._if(clause.what)
        elif kind == "may":
            self.open("may", "may")
            self.offered, self.recent = True, []
        elif kind == "case":
            self._case()
        elif kind == "when":
            clause = clause._replace(what=clause.what._replace(this_turn=clause.what.this_turn or self.until == "turn"))
            # After a step that could cause it, "if the target is discarded" is about that step.
            result = not clause.what.subject or re.match("wins|loses|scores", clause.what.words)
            must(result or (not self.deeds and (clause.what.this_turn or clause.more != "if")))
            head, tests = event_header(scene, clause.what, delayed=True)
            head += f" if {' and '.join(tests)}" * bool(tests)
            scene.delayed = True
            self.open("later", head)
        elif kind == "flip":
            self.flipping = True
        elif kind in ("heads", "tails"):
            self._flip(kind)
        elif kind == "each":
            self._each(clause.what)
        elif kind in ("either", "menu"):
            must(not self.recent)  # "A and B or C"
            self.open("either", kind)
        elif kind == "else":
            must(len(self.recent) == 1 and self.recent[0][1] and self.recent[0][1][1])
            self.branch(self.depth("may"))
        elif kind == "or":
            self.branch(self.depth("either"))
        elif kind == "unless":
            self.open("unless", f"unless opponent pays ({self.price(clause.what)}):")
        elif kind == "about":
            scene.foresee(clause.what)
        elif kind == "until":
            self.until = clause.what
        elif kind == "extra":
            self.extra = True
        else:
            must(kind in ("instead", "tidy", "define"))

    def price(self, clauses: Clauses) -> str:
        """What the opponent may pay, which must be something that the engine can see to be paid in full."""
        scene = Scene(self.scene.card, self.scene.targets, self.scene.variables)
        must(self.scene.actor == "you" and len(clauses) == 1 and clauses[0].kind == "step")
        scene.actor, scene.paying = "opponent", True
        text = scene.write(clauses[0].what)
        must(scene.price and scene.price[1])
        return text

    def _actor(self, who: str, spreads: bool) -> None:
        if self.blocks[-1].kind == "actor":
            self.close(len(self.blocks) - 1)
        self.joint = ""
        head = "each player:" if who == "each player" else "opponent:"
        if who == "that player" and self.scene.event in ("turn starts", "turn ends") and not self.scene.delayed:
            who, head = "each player", "attacker:"  # as with each player, it is not known whose side that is
        elif who == "that player" and self.scene.event == "is deployed" and not self.scene.them:
            who, head = "each player", "owner of it:"
        elif who == "owner":
            found = self.scene.find(Cards(points="it"))
            must(found.single and not found.member and found.selector not in ("this", "user"))
            who, head = "each player", f"owner of {grouped(found.selector)}:"
        elif who == "that player":
            must(self.scene.them == "enemy")
            who = "opponent"
        elif who == "target":
            who = str(self.scene.targets.get("target"))
            must(who in ("you", "opponent"))
        if who != self.scene.actor:
            must(self.scene.actor != "each player" and (who != "each player" or self.scene.actor == "you"))
            self.open("actor", head).spreads = spreads
            self.scene.actor = who
            self.scene.them = "enemy" if who == "opponent" else self.scene.them

    def _if(self, condition: Meaning) -> None:
        scene = self.scene
        if self.joint and scene.actor != "you":
            self._actor("you", False)
        question = _question(scene, condition)
        test = "" if question else scene.write(condition)
        must(scene.in_battle or not (BATTLE if scene.card.stays else TEAMS).search(test))
        # The first "if" may have changed what the second measures, or the two may be steps of one scale.
        must(not re.search("[<=>]", test) or f"if {test}".rsplit(" ", 2)[0] != self.sibling.rsplit(" ", 2)[0])
        self.open("if", question or f"if {test}:")
        self.joint = ""

    def _flip(self, side: str) -> None:
        if self.flipping:
            self.flipping = False
            self.open("flip", "flip")
            if side == "heads":
                return
        must(side == "tails" and self.depth("flip") and not self.blocks[self.depth("flip") - 1].before)
        self.branch(self.depth("flip"))

    def _each(self, cards: Cards) -> None:
        scene = self.scene
        text, found = some(scene, cards._replace(article="" if cards.points else "all"), wanted="play")
        must(not found.member and not cards.amount)
        scene.forget("it")
        self.spread = {"target": scene.targets["target"]} if cards.points == "target" else {}
        self.open("each", f"for each {text}:")
        each = found._replace(selector="it", single=True, fixed=True)
        scene.targets |= dict.fromkeys(self.spread, each)
        scene.mention(each)

    def _step(self, clause: Clause) -> None:
        scene = self.scene
        spreads = self.recent and any(block.spreads for block in self.blocks[-2:])
        if self.joint and scene.actor != "you" and not spreads:
            must(self.joint == "then")
            self._actor("you", False)
        scene.done = scene.price = None
        scene.step += 1
        looking = scene.looking
        text = scene.write(clause.what) if clause.kind == "step" else lasting_step(scene, clause, self.until)
        must(scene.in_battle or clause.kind == "lasting" or not BATTLE.search(text))
        if scene.looking and scene.looking != looking and scene.looking.zone == "deck":
            self.deck_depth = self.depth("top", "if", "may", "case", "flip", "later", "either", "actor")
        # "Give 2 Damage. If so, give 1 Damage" may mean instead or as well.
        repeated = _NUMBERS.sub("", text) == _NUMBERS.sub("", self.last) and self.blocks[-1].kind in ("if", "flip")
        must(
            not repeated or self.extra or self.instead or self.blocks[-1].before or self.last_depth >= len(self.blocks)
        )
        if not self.instead:
            self.single = not self.recent
        self.deeds += clause.kind == "step" and not text.startswith(("choose", "draw"))
        self.last, self.last_depth = text, len(self.blocks)
        if self.blocks[-1].steps[-1:] != [text.removesuffix(" sent")] or not text.startswith(
            "withdraw"
        ):  # often said twice over
            self.blocks[-1].steps.append(text)
        self.recent.append((scene.done, scene.price))


def _tidies(clauses: Clauses) -> bool:
    return any(
        clause.kind == "tidy" or (clause.kind == "step" and clause.what.write is shuffle) for clause in clauses[:1]
    )


def _question(scene: Scene, condition: Meaning) -> str:
    """Only the players can tell what a card that was not scanned is."""
    if condition.write is not all_are or not scene.mentioned:
        return ""
    (subject, *others), state = condition.parts
    last = scene.mentioned[-1]
    shown = shown_card(scene) and last.zone == "deck"
    if others or subject.points not in ("it", "that") or not (shown or (last.unseen and last.single)):
        return ""
    must(not state.zone and not state.owner)
    words = " ".join(scene.tests(state)).replace('"', "")
    must(words and "(" not in words and len(words) < 45)
    return f'ask "Is that card: {words[0].upper()}{words[1:]}?"'
