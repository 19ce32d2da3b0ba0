"""A worked record for each mechanic, with invented scripts and keywords. The expected results are model-labelled."""

from proctor_host.cards import load_library
from proctor_host.cards.values import KEYWORD_BITS
from tests.support.card_pools import KEYWORD_FILE

# N-901 is a Water 1/1 (0/1 injured), N-904 a Fire 2/0, N-908 an Earth 4/1, N-909 a Fire 0/1 and N-910 a Wind 2/2.
# J-904 costs 1 and J-903 Fire+Water. M-903 and C-902 cost nothing.
BATTLE = "P1 village N-901 / P2 village N-910 / turn P1 / P1 attack N-901 / P2 block 1 N-910"
JUTSU = "P2 hand J-904 / P2 chakra N-002"
MISSION = "P1 hand M-903 / turn P1 / P1 play M-903"
REPLY = "P2 play J-904 by N-910 pay N-002 / resolve"
DRAW_EFFECT = {"N-901": "during exchange: win 1", "J-904": "do: injure opposing"}

# Name: (rules, the script of each card with `[keywords]` before it, the record).
MECHANIC_CASES = {
    "an effect resolves unless the next line replies": (
        "standard",
        DRAW_EFFECT,
        f"{JUTSU} / {BATTLE} / P1 use N-901 / resolve / {REPLY} / # expect P1.rewards = 1",
    ),
    "an effect fails if a reply injures its Ninja": (
        "standard",
        DRAW_EFFECT,
        f"{JUTSU} / {BATTLE} / P1 use N-901 / {REPLY} / # expect P1.rewards = 0",
    ),
    "a Valid effect survives that injury": (
        "standard",
        DRAW_EFFECT | {"N-901": "valid during exchange: win 1"},
        f"{JUTSU} / {BATTLE} / P1 use N-901 / {REPLY} / # expect P1.rewards = 1",
    ),
    "a Valid effect fails if its Ninja leaves play": (
        "standard",
        {"N-901": "valid during exchange: win 1", "J-904": "do: discard opposing"},
        f"{JUTSU} / {BATTLE} / P1 use N-901 / {REPLY} / # expect P1.rewards = 0",
    ),
    "classic does not chain effects": (
        "classic",
        DRAW_EFFECT,
        f"{JUTSU} / {BATTLE} / P1 use N-901 / {REPLY} / # expect P1.rewards = 1",
    ),
    "an effect can be negated": (
        "standard",
        DRAW_EFFECT | {"J-904": "target 1 activating; do: negate target"},
        f"{JUTSU} / {BATTLE} / P1 use N-901 / {REPLY} / # expect P1.rewards = 0",
    ),
    "an effect replies to a Mission": (
        "standard",
        {"M-903": "do: win 1", "N-910": "during enemy mission: negate mission in chain"},
        f"P2 village N-910 / {MISSION} / P2 use N-910 / # expect P1.rewards = 0",
    ),
    "an effect replies to an entry effect": (
        "standard",
        {"N-901": "when this enters: win 1", "N-910": "during enemy mission: injure enemy ninja"},
        "P2 village N-910 / P1 hand N-901 / turn P1 / P1 play N-901 / P2 use N-910 / # expect P1.rewards = 0",
    ),
    "a Chakra cost is paid even if the effect fails": (
        "standard",
        DRAW_EFFECT | {"N-901": "during exchange: pay fire: (win 1)"},
        f"P1 chakra N-904 N-910 / {JUTSU} / {BATTLE} / P1 use N-901 / {REPLY} / # expect P1.discard = N-904"
        " / # expect P1.rewards = 0",
    ),
    "a Chakra cost needs its symbol": (
        "standard",
        {"N-901": "during exchange: pay fire + 1: (win 1)"},
        f"P1 chakra N-904 N-910 N-908 / {BATTLE} / P1 use N-901 / P1 choose N-910 N-908  # refused",
    ),
    "an effect whose Chakra is missing cannot be used": (
        "standard",
        {"N-901": "during exchange: pay fire: (win 1)"},
        f"P1 chakra N-910 / {BATTLE} / P1 use N-901  # refused",
    ),
    "requirements are checked again": (
        "classic",
        {"J-904": "requires user is healthy; do: win 1", "J-903": "do: injure opposing"},
        f"P1 hand J-903 / P1 chakra N-904 N-902 / {JUTSU} / {BATTLE} / P2 play J-904 by N-910 pay N-002"
        " / P1 play J-903 pay N-904 N-902 / resolve / # expect P2.rewards = 0",
    ),
    "a waived requirement is not checked again": (
        "classic",
        {"J-904": "requires user is injured; do: win 1"},
        f"{JUTSU} / {BATTLE} / P2 waive / {REPLY} / # expect P2.rewards = 1",
    ),
    **{
        f"battles in {rules} with `{line}`": (
            rules,
            {"N-901": "other my ninja gets +3/+0", "N-904": "", "N-908": "", "N-910": ""},
            "P1 village N-901 N-904 / P2 village N-910 N-908 / turn P1 / P1 attack N-901 N-904 / P2 block 1 N-910"
            f" / P2 block 2 N-908 / {line} / # expect P2.injured = {injured}",
        )
        for rules, line, injured in [
            ("standard", "showdown", ""),
            ("standard", "showdown 2", "N-908"),
            ("classic", "showdown", "N-908"),
        ]
    },
    "a battle is ordered once": ("standard", {}, f"{BATTLE} / showdown 1 1  # refused"),
    "classic does not order battles": ("classic", {}, f"{BATTLE} / showdown 1  # refused"),
    "Surge works once a turn": (
        "standard",
        {},
        "P1 village N-903 / P1 hand N-901 N-902 / turn P1 / P1 attack N-903 / P1 surge N-903 pay N-901"
        " / P1 surge N-903 pay N-902  # refused",
    ),
    "text allows another Surge": (
        "standard",
        {"N-903": "this gets surges +1"},
        "P1 village N-903 / P1 hand N-901 N-902 / turn P1 / P1 attack N-903 / P1 surge N-903 pay N-901"
        " / P1 surge N-903 pay N-902 / # power P1:N-903 = 8/6",
    ),
    **{
        f"Growth in {rules} and an effect of this turn": (
            rules,
            {"M-903": "do: my ninja gets +5/+0"},
            "P1 marker 2 / P1 village N-901 / P1 hand M-903 N-902 / turn P1 / P1 play M-903"
            f" / P1 play N-902 over N-901 / # power P1:N-902 = {power}",
        )
        for rules, power in [("standard", "9/2"), ("classic", "4/2")]
    },
    **{
        f"end-of-turn effects in {rules}": (
            rules,
            {"M-903": "do: this turn (when turn ends: win marker(you))"},
            f"{MISSION} / P1 end / # expect P1.rewards = {count}",
        )
        for rules, count in [("standard", 1), ("classic", 0)]
    },
    "no effect puts a Platoon in play": (
        "standard",
        {"M-903": "do: move 1 my ninja in discard to play"},
        f"P1 discard N-905 / {MISSION} / # expect P1.village =",
    ),
    "a Platoon does not replace its own name": (
        "standard",
        {},
        "P1 marker 2 / P1 village N-905 / P1 hand N-905 N-904 / turn P1"
        " / P1 play N-905 over N-905 pay N-904  # refused",
    ),
    "a Platoon supplies both names of a Squad": (
        "standard",
        {},
        "P1 marker 3 / P1 village N-905 / P1 hand N-909 / turn P1 / P1 play N-906 over N-905 pay N-909"
        " / # expect P1.removed = N-905",
    ),
    "a Squad is refused while one of its Ninja is in play twice": (
        "standard",
        {"N-904": "[non-unique]"},
        "P1 marker 3 / P1 village N-901 N-904 N-904 / P1 hand N-909 / turn P1"
        " / P1 play N-906 over N-901 N-904 pay N-909  # refused",
    ),
    "a team that an effect enlarged blocks whole, and is trimmed in its own turn": (
        "classic",
        {"M-903": 'do: place enemy "Sand" as back of (enemy "Mist")', "N-910": ""},
        f"P1 village N-908 / P2 village N-901+N-904+N-909 N-910 / {MISSION} / P1 attack N-908"
        " / P2 block 1 N-901+N-904+N-909+N-910 / showdown / P1 end / P2 draw ? / P2 end / P1 draw ?"
        " / P1 attack N-908 / P2 block 1 N-910 / # expect P1.injured = N-908",
    ),
    "a Mission that targets all needs one": (
        "classic",
        {"M-903": "target all ninja; do: heal target"},
        f"{MISSION}  # refused",
    ),
    "Sacrifice takes the only cards that qualify": (
        "standard",
        {"N-910": 'sacrifice 1 ninja; sacrifice 1 "Mist"'},
        "P1 village N-901 N-904 / P1 hand N-910 / turn P1 / P1 play N-910 / # expect P1.discard = N-901 N-904",
    ),
    "Sacrifice refuses another card": (
        "standard",
        {"N-910": 'sacrifice 1 "Mist"'},
        "P1 village N-901 N-904 / P1 hand N-910 / turn P1 / P1 play N-910 over N-904  # refused",
    ),
    "a Reinforcement enters with its Sacrifice": (
        "standard",
        {"N-910": "[reinforcement] sacrifice 1 ninja"},
        "P1 village N-901 N-904 / turn P1 / P1 play N-910 over N-904 / # expect P1.village = N-901 N-910",
    ),
    "a Reinforcement without one does not": (
        "standard",
        {"N-910": "[reinforcement]"},
        "P1 village N-901 / turn P1 / P1 play N-910  # refused",
    ),
    "Unlimited lifts the copy limit": (
        "standard",
        {"N-910": "[unlimited non-unique]"},
        "P1 village N-910 N-910 N-910 / P1 hand N-910 / turn P1 / P1 play N-910"
        " / # expect P1.village = N-910 N-910 N-910 N-910",
    ),
    "Senjutsu pays with any symbols": (
        "standard",
        {"N-901": "[senjutsu]"},
        f"P1 hand J-903 / P1 chakra N-908 N-910 / {BATTLE} / P1 play J-903 pay N-908 N-910 / resolve"
        " / # expect P1.chakra = J-903",
    ),
    "text raises a Jutsu's cost": (
        "standard",
        {"N-901": "enemy ninja pays +1 for jutsu"},
        f"{JUTSU} / {BATTLE} / P2 play J-904 by N-910 pay N-002  # refused",
    ),
    "text overrides a requirement": (
        "standard",
        {"J-904": "requires user is injured; do: win 1", "N-910": "this ignores requirements of jutsu"},
        f"{JUTSU} / {BATTLE} / {REPLY} / # expect P2.rewards = 1",
    ),
    "Revitalize applies to a payment": (
        "standard",
        {"N-002": "[revitalize]", "J-904": ""},
        f"{JUTSU} / {BATTLE} / {REPLY} / # expect P2.discard = / # expect P2.deck = 31",
    ),
    **{
        f"Desperation at {count} rewards": (
            "standard",
            {"N-901": "[desperation] during exchange: win 1"},
            f"P2 rewards {count} / {BATTLE} / P1 use N-901 / P1 use N-901{ending}",
        )
        for count, ending in [(4, "  # refused"), (5, " / P1 use N-901  # refused")]
    },
    "Burst adds the revealed entrance cost": (
        "standard",
        {"N-901": "[burst]"},
        "P1 hand N-901 / turn P1 / P1 play N-901 / P1 choose N-903 / # power P1:N-901 = 4/4 / # expect P1.deck = 30",
    ),
    "revealed cards can be chosen from": (
        "classic",
        {"M-903": "do: reveal top 2 of my deck, move 1 revealed to chakra"},
        f"{MISSION} / P1 choose N-901 N-904 / P1 choose N-904 / # expect P1.chakra = M-903 N-904"
        " / # expect P1.deck = 29",
    ),
    "two copies that are taken from a deck together are two cards": (
        "classic",
        {"M-903": "do: move 2 my ninja in deck to discard"},
        f"{MISSION} / P1 choose N-901 N-901 / # expect P1.discard = N-901 N-901 / # expect P1.deck = 28",
    ),
    "Flashpoint returns the Ninja once": (
        "standard",
        {"N-901": "[flashpoint]"},
        "P1 village N-901 / turn P1 / P1 use N-901 / P1 end / P2 draw ? / P2 end / P1 draw ? / P1 damage N-901"
        " / P1 move N-901 to removed / P1 end / P2 draw ? / P2 end / P1 draw ? / # expect P1.removed = N-901",
    ),
    **{
        f"Inherit passes its text to a Ninja written `{heir}`": (
            "standard",
            {"N-901": "[inherit] this gets +0/+5", "M-903": 'do: discard "Mist"'},
            f"P1 village N-901 {heir} / {MISSION} / # expect P1.removed = N-901 / # power P1:N-904 = {power}",
        )
        for heir, power in [("N-904", "2/5"), ("N-904*", "1/0")]
    },
    "Tracking matches a longer name": (
        "standard",
        {"N-901": "[tracking] enemy tracked gets +0/+3"},
        "P2 village N-909 N-910 / P1 hand N-901 / turn P1 / P1 play N-901 / P1 choose N-904"
        " / # power P2:N-909 = 0/4 / # power P2:N-910 = 2/2",
    ),
    "a Poison coin keeps its Ninja home": (
        "classic",
        {"M-903": 'do: coin "Poison" on ninja'},
        f"P1 village N-901 / {MISSION} / P1 attack N-901  # refused",
    ),
    "coins are put, counted and taken": (
        "classic",
        {"M-903": 'do: put 3 coins "+1/+1" on ninja, take 1 coins "+1/+1" from ninja, win coins "+1/+1"(ninja)'},
        f"P1 village N-901 / {MISSION} / # power P1:N-901 = 3/3 / # expect P1.rewards = 2",
    ),
    "an attachment follows its host's controller": (
        "classic",
        {"M-903": "target 1 ninja; host gets -1/-1; do: attach to target"},
        f"P2 village N-910 / {MISSION} / # expect P2.village = N-910 M-903 / # power P2:N-910 = 1/1",
    ),
    "an attached Jutsu is discarded with its host": (
        "classic",
        {"J-904": "do: attach to opposing"},
        f"{JUTSU} / {BATTLE} / {REPLY} / P1 damage N-901 2 / # expect P1.village = / # expect P2.discard = N-002 J-904",
    ),
    **{
        f"a discard is prevented on `{answer}`": (
            "classic",
            {"N-901": "when this would be discarded: may (prevent)", "M-903": "do: discard ninja, win count(ninja)"},
            f"P1 village N-901 / {MISSION} / P1 choose {answer} / # expect P1.rewards = {count}",
        )
        for answer, count in [("yes", 1), ("no", 0)]
    },
    "a redirected discard triggers no discard text": (
        "classic",
        {"N-901": "this goes to chakra instead of discard; when this is discarded: win 1"},
        "P1 village N-901 / turn P1 / P1 damage N-901 2 / # expect P1.chakra = N-901 / # expect P1.rewards = 0",
    ),
    "text keeps a damaged Ninja in play": (
        "classic",
        {"N-901": "valid this survives damage"},
        "P1 village N-901 / turn P1 / P1 damage N-901 2 / # expect P1.injured = N-901",
    ),
    "text raises damage": (
        "classic",
        {"N-910": "when enemy ninja would be damaged: increase 1"},
        f"{BATTLE} / showdown / # expect P1.discard = N-901",
    ),
    "a card sees its own move, and only the named one": (
        "classic",
        {"N-901": "anywhere when this moves from hand to chakra: win 1"},
        "P1 hand N-901 N-904 / turn P1 / P1 charge N-904 N-901 / P1 move N-901 from chakra to discard"
        " / # expect P1.rewards = 1",
    ),
    "a move between hidden zones hides the card": (
        "classic",
        {"N-901": "when ninja moves to hand: win 1; when my card moves from deck to hand: marker +1"},
        "P1 village N-901 / turn P1 / P1 extra 1 / P1 draw N-904 / # expect P1.rewards = 0 / # expect P1.marker = 1",
    ),
    "a card is used from the discard pile, once a game": (
        "standard",
        {"N-901": "anywhere once per game during mission if this in discard: win 1"},
        "P1 discard N-901 / turn P1 / P1 use N-901 / P1 end / P2 draw ? / P2 end / P1 draw ?"
        " / P1 use N-901  # refused / # expect P1.rewards = 1",
    ),
    "copies share a unique activation": (
        "standard",
        {"M-909": "unique during mission: win 1"},
        "P1 village M-909 M-909 / turn P1 / P1 use M-909/1 / P1 use M-909/2  # refused",
    ),
    "a script reads its payment, saves cards and repeats": (
        "classic",
        {"J-904": "do: save opposing, repeat (count(payment ninja) + 1) times: (give 1 damage to saved)"},
        f"{JUTSU} / {BATTLE} / {REPLY} / # expect P1.discard = N-901",
    ),
    "text sees a card resolve": (
        "classic",
        {"M-903": "do: marker +1", "N-901": "when my mission resolves: win the game"},
        f"P1 village N-901 / {MISSION} / # expect winner = P1",
    ),
}


def create_library(scripts):
    library = load_library([KEYWORD_FILE])
    for card_id, text in scripts.items():
        keywords, _, script = text[1:].partition("]") if text.startswith("[") else ("", "", text)
        definition = library.definitions[card_id]
        bits = definition.keywords | sum(KEYWORD_BITS[keyword] for keyword in keywords.split())
        library.definitions[card_id] = definition._replace(keywords=bits, script=script.strip(), text="")
    return library
