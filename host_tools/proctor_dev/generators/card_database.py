"""Generates large card databases with invented names and text, in the community's JSON format and with its quirks."""

import json
import re
from pathlib import Path
from random import Random

from proctor.engine.model.cards import SYMBOL_NAMES

type CardRow = dict[str, str | float | None]

FULL_CARD_COUNT = 4406  # the number of cards in the real database
_CARDS_PER_SET = 140
_FIRST_CARD_NUMBER = 101  # above the built-in cards, so that generated cards replace none

_SYLLABLE_ONSETS = ("", *"kstnhmyrwgzdb", "sh", "ch", "ts", "ry", "ky")
# {symbol} expands to one alternative of that symbol. Ninja lines avoid "user" and "target", which require a Jutsu.
_GRAMMAR = {
    "n": "1|1|1|2|2|3|4|5",
    "power": "+{n}/+{n}|+{n}/+0|+0/+{n}|-{n}/-{n}",
    "village": "Leaf|Sand|Mist|Sound|Rain|Cloud|Stone|Grass",
    "rank": "Genin|Genin|Chunin|Special Jonin|Jonin|Anbu|Sannin|Rogue Ninja (Jonin)",
    "attribute": "Ninjutsu|Taijutsu|Genjutsu|Weapon|Medicine|Shadow|Insect|Paper|Clay|Ink",
    "trait": '"{village}"|"Genin"|"Jonin"|"Male"|"Female"|"Animal"|"Puppet"',
    "zone": "hand|Deck|Discard Pile|Chakra area",
    "kind": "Ninja|Jutsu|Mission",
    "noun": "Lantern|Bridge|Heron|Oath|Ember|Riddle|Harvest|Mirror|Thunder|Willow|Fortress|Errand|Tide|Mask|Feast",
    "adjective": "Silent|Crimson|Borrowed|Ninefold|Hollow|Restless|Gilded|Last|Wandering|Frozen|Stubborn|Distant",
    "title": "{adjective} {noun}|{noun} of the {adjective} {noun}|{name}’s {noun}",
    "target": "1 of your {trait} Ninjas|1 of your opponent’s Ninjas|1 injured {trait} Ninja|"
    "1 Ninja with an Entrance cost of {n} or less|All of your {trait} Ninjas",
    "trigger": "When this Ninja is sent out to Block|When this Ninja is put in play|At the end of your turn|"
    "When this Ninja is sent out to Attack|At the beginning of your turn",
    "operation": "draw {n} cards|discard the top {n} cards of your Deck|heal 1 of your {trait} Ninjas|"
    'heal your "{name}"|'
    "move 1 {kind} card from your {zone} to your {zone}|give 1 Damage to 1 {trait} Ninja|"
    "your {trait} Ninjas get {power} during this turn|your opponent discards {n} of their Chakras|"
    "search your Deck for up to {n} {trait} Ninja cards, reveal them, and move them to your hand|"
    "select {target} and place a {power} coin on it|draw 1 card for each of your opponent’s injured {trait} Ninjas",
    "cost": 'discard {n} of your Chakras with a "{symbol}" symbol|discard {n} cards from your hand|injure this Ninja|'
    "remove {n} {kind} cards in your Discard Pile from the game",
    "symbol": "Earth|Fire|Lightning|Water|Wind",
    "condition": "your Turn Marker is {n} or higher|you have {n} or more {trait} Ninjas in play|"
    "your opponent has more cards in their hand than you",
    "unsupported": 'put {n} "{noun}" coins beside "{name}" and trade them for as many {kind} cards at the next dawn|'
    "each player names a {noun}, and whoever has fewer {trait} cards in their {zone} must sit out the Showdown|"
    "swap the {adjective} half of your {zone} with the {zone} of the player on your left, without looking|"
    'treat every "{attribute}" Ninja as if it were "{name}" until a {noun} leaves any {zone}',
    "ninja_line": "{trigger}, {operation}.|Valid: {trigger}, you can {operation}. In that case, {operation}.|"
    "{trigger}, {unsupported}.|"
    'While you have "{name}" in play, this Ninja gets {power}.|Valid: {trigger}, {operation}. Then, {unsupported}.|'
    "During the Exchange of Jutsu, you can {cost}. In that case, this Ninja gets {power} during this turn.|"
    "[EOJ] Discard {n} Chakra: Target {village} Ninja opposing this Ninja gets {power} this turn.|"
    "{trigger}, if {condition}, you can {cost}. In that case, {unsupported}.",
    "requirement": '{trait}|"{attribute}" Combat Attribute|"Chunin" or higher Rank|"{name}"|{trait} + {trait}|'
    "{name}|{village} + Entrance cost of {n} or more",
    "on_target": "The target gets {power} during this turn.|Give {n} Damage to the target. Then, {operation}.|"
    "The target gets {power} during this turn. In addition, {operation}.|"
    "Discard the target. Afterwards, {unsupported}.|"
    "Heal the target and {operation}. If nothing happens, {unsupported}.",
    "Ninja": "{ninja_line}|{ninja_line}\n{ninja_line}|{ninja_line}\n{ninja_line}",
    "Jutsu": "Requirements: {requirement}\nTarget: {target}\nEffect: {on_target}|Target: {target}\nEffect: {on_target}|"
    "Requirements: {requirement}\nTarget: {target}\nEffect: {on_target} Finally, {unsupported}.",
    "Mission": "Target: {target}\nEffect: {on_target}|"
    "Effect: You can {operation}. In that case, {operation}. Then, {operation}.|"
    "Permanent ({n})\nEffect: At the end of your turn, {operation}. Then, {unsupported}.|"
    "Counter\nTarget: {target}\nEffect: {on_target} Finally, {unsupported}.",
    "Client": "Effect: At the beginning of your turn, you can {operation}. In that case, {unsupported}.",
}
_ALTERNATIVES = {symbol: rule.split("|") for symbol, rule in _GRAMMAR.items()}


class _CardGenerator:
    def __init__(self, card_count: int, seed: int) -> None:
        self.random = Random(seed)
        # As in the real game, about six Ninja share each name.
        self._names = [f"{self._generate_word()} {self._generate_word()}" for _ in range(card_count // 14 + 1)]

    def generate_card(self, card_type: str, number: int, set_name: str) -> CardRow:
        random = self.random
        symbol_letters = random.sample("EFLWN", 1 + (random.random() < 0.12))
        name = self._expand_pattern("{name}" if card_type in ("Ninja", "Client") else "{title}")
        entrance_cost = None if card_type == "Jutsu" else random.choice((0, 0, 1, 1, 2, 2, 3, 3, 4, 5, 6))
        card: CardRow = {
            "Card ID": f"{card_type[0].lower()}{number:03}",
            "Printed Name": name,
            "Type": card_type,
            "Set": set_name,
            "Symbols": "/".join(SYMBOL_NAMES[letter] for letter in symbol_letters),
            "Entrance Cost": None if entrance_cost is None else float(entrance_cost),
            "Hand Cost": None if card_type == "Jutsu" else float(card_type == "Mission" or random.random() < 0.25),
            "Chakra Cost": None,
            "Effect Text": self._expand_pattern(f"{{{card_type}}}"),
        }
        if entrance_cost is None:
            cost_pattern = random.choice(("@", "@ @", "@ 1", "@@1", "2", "@ X", "@@ or 3"))
            card["Chakra Cost"] = cost_pattern.replace("@", symbol_letters[0])
        elif card_type == "Ninja":
            card |= self._generate_ninja_fields(entrance_cost)
        return card

    def _generate_ninja_fields(self, entrance_cost: int) -> CardRow:
        random = self.random
        keywords = random.choice(("", "", ", Growth", ", SURGE", ", Mental Power: {n}", ", Medical, Mental Power: {n}"))
        text_fields: CardRow = (
            {"Effect Text": None}
            if random.random() < 0.04
            else {"Effect Title": self._expand_pattern("{title}").upper()}
        )
        return {
            "Healthy Combat": float(entrance_cost + random.randint(0, 2)),
            "Healthy Support": float(random.randint(0, entrance_cost // 2 + 1)),
            "Injured Combat": float(random.randint(0, entrance_cost + 1)),
            "Injured Support": str(random.randint(0, 2)),
            "Combat Attribute": self._expand_pattern("{attribute}"),
            "Characteristics": self._expand_pattern(
                "{village}, {rank}, " + random.choice(("Male", "Female")) + keywords
            ),
            **text_fields,
        }

    def _generate_word(self) -> str:
        choice, syllable_count = self.random.choice, self.random.randint(2, 4)
        return "".join(choice(_SYLLABLE_ONSETS) + choice("aaiiuueooō") for _ in range(syllable_count)).title()

    def _expand_pattern(self, pattern: str) -> str:
        def expand_symbol(match: re.Match[str]) -> str:
            return self._expand_pattern(self.random.choice(_ALTERNATIVES.get(match[1], self._names)))

        return re.sub(r"\{(\w+)\}", expand_symbol, pattern)


def generate_database(card_count: int, seed: int) -> dict[str, list[CardRow]]:
    """Return `card_count` valid cards, grouped by set name."""
    generator = _CardGenerator(card_count, seed)
    next_numbers = dict.fromkeys(("Ninja", "Jutsu", "Mission", "Client"), _FIRST_CARD_NUMBER)
    cards_by_set: dict[str, list[CardRow]] = {}
    for index, card_type in enumerate(generator.random.choices(list(next_numbers), (45, 27, 26, 2), k=card_count)):
        set_name = f"Invented Set {index // _CARDS_PER_SET + 1}"
        card = generator.generate_card(card_type, next_numbers[card_type], set_name)
        cards_by_set.setdefault(set_name, []).append(card)
        next_numbers[card_type] += 1
    return cards_by_set


def write_database(path: Path, card_count: int = FULL_CARD_COUNT, seed: int = 0) -> Path:
    path.write_text(json.dumps(generate_database(card_count, seed), indent=2, ensure_ascii=False), encoding="utf-8")
    return path
