"""Everything that differs between the rule sets."""

from micropython import const

from .cards import NINJA, PLATOON, Card

# Raised whenever a record could be judged differently. Pulled records name it.
RULES_VERSION = const(2)

UNLIMITED = const(999)
COPY_LIMIT = const(3)
OPENING_HAND_SIZE = const(6)
WINNING_REWARD_COUNT = const(10)

RULESET_NAMES = ("basic", "classic", "standard")


class Rules:
    def __init__(self, name: str) -> None:
        column = RULESET_NAMES.index(name)
        self.name = name
        self.deck_size = (40, 40, 50)[column]
        self.max_ninja = (25, 25, UNLIMITED)[column]
        self.counts_platoons = (True, False, False)[column]
        self.limits_copies_by_name = (False, True, True)[column]
        self.side_deck_size = (0, 15, 10)[column]
        self.max_reinforcements = (0, 0, 15)[column]
        self.max_mulligans = (1, 2, 2)[column]
        self.has_first_turn_draw = (True, True, False)[column]
        self.has_first_turn_battle = (True, False, False)[column]
        self.pays_by_symbol = (False, True, True)[column]
        self.pays_to_chakra = (False, True, True)[column]
        self.max_clients = (1, 1, UNLIMITED)[column]
        self.max_team_size = (UNLIMITED, 3, 3)[column]
        self.max_teams = (UNLIMITED, 3, 3)[column]
        self.has_fixed_teams = (False, True, True)[column]
        self.uses_support = (False, True, True)[column]
        self.outstanding_margin = (UNLIMITED, 5, 5)[column]
        self.tie_damage = (0, 1, 1)[column]
        self.hand_limit = (UNLIMITED, 6, 6)[column]
        self.ends_immediately = (True, False, False)[column]
        self.limits_effects_per_turn = (False, False, True)[column]
        self.chains_effects = (False, False, True)[column]
        self.orders_battles = (False, False, True)[column]
        self.targets_before_paying = (False, True, False)[column]
        self.counts_x_in_cost = (True, True, False)[column]
        self.advances_before_end_effects = (False, False, True)[column]
        self.growth_keeps_effects = (False, False, True)[column]
        self.clients_share_names = (False, False, True)[column]

    def get_copy_key(self, card: Card) -> str:
        """Cards with the same key share the copy limit."""
        return card.get_name_keys()[0] if self.limits_copies_by_name else card.id

    def counts_as_ninja(self, card: Card) -> bool:
        return card.kind == NINJA and (self.counts_platoons or not card.keywords & PLATOON)
