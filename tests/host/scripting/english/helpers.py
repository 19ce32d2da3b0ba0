from proctor.engine.model.cards import CLIENT, COUNTER, JUTSU, MISSION, NINJA, PERMANENT, Card
from proctor_host.scripting.english import translate

KINDS = {
    "ninja": {"kind": NINJA},
    "x ninja": {"kind": NINJA, "combat": "X", "support": "X"},
    "jutsu": {"kind": JUTSU, "chakra_costs": ("1",)},
    "x jutsu": {"kind": JUTSU, "chakra_costs": ("X",)},
    "mission": {"kind": MISSION},
    "counter": {"kind": MISSION, "keywords": COUNTER},
    "permanent": {"kind": MISSION, "keywords": PERMANENT},
    "client": {"kind": CLIENT},
}


def translation(kind, text):
    card = Card()
    vars(card).update(KINDS[kind])
    return translate(card, text.split(" // "))


def notation(kind, text):
    return translation(kind, text).notation.replace("\n", "; ")
