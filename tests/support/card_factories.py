"""Factories for invented cards and card files."""

import csv
import json

from proctor_host.cards import load_library


def make_ninja(**overrides):
    card = {"id": "N-900", "name": "Reed Walker", "type": "Ninja", "symbols": "Water", "entrance": 2, "hand_cost": 0}
    card |= {"combat": 3, "support": 1, "injured_combat": 2, "injured_support": 0, "traits": "Mist, Genin", "text": ""}
    return card | overrides


def make_jutsu(**overrides):
    card = {"id": "J-900", "name": "Paper Storm", "type": "Jutsu", "symbols": "Wind", "chakra_cost": "N 1"}
    return card | {"text": "Effect: Hum a tune."} | overrides


def make_mission(**overrides):
    card = {"id": "M-900", "name": "Long Errand", "type": "Mission", "symbols": "Earth", "entrance": 1, "hand_cost": 1}
    return card | {"text": "Effect: Whistle."} | overrides


def make_flat_card(**overrides):
    """Return a card in the flat community format, which omits the text."""
    card = {"cardnumber": "n900", "name": "Reed Walker", "cardtype": "Ninja", "symbol": "Water", "entrancecost": "2"}
    card |= {"handcost": "0", "combath": "3", "supporth": "1", "combati": "2", "supporti": "0", "effect": ""}
    return card | {"jutsucost": "", "characteristics": "Mist/Genin"} | overrides


def write_json(path, *cards):
    path.write_text(json.dumps(cards), encoding="utf-8")
    return path


def write_csv(path, *cards, encoding="utf-8", delimiter=",", preamble=""):
    with path.open("w", encoding=encoding, newline="") as file:
        file.write(preamble)
        writer = csv.DictWriter(file, list({key: None for card in cards for key in card}), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(cards)
    return path


def load_cards(directory, *files):
    """Write each list of cards to a file in `directory`, and load the files in order."""
    return load_library([write_json(directory / f"{number}.json", *cards) for number, cards in enumerate(files)])
