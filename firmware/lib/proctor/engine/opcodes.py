"""Every key of compiled effect scripts, for the compiler and the interpreter.

Stored games hold these values, so a value never changes. A change to the operands of an opcode, or to the fields of a
task or prompt, raises VERSION and needs a migration in migrations.py.

After any change here, run `python -m proctor_dev.generators.opcode_reference`. It writes docs/opcodes.md from the
comments: the first line of a comment block is a heading, and the comment after a constant is its description.
"""

from micropython import const

VERSION = const(2)

# Ability flags
# The bits of an ability's `flags`.
FLAG_VALID = const(1)  # It works while its Ninja is injured
FLAG_UNIQUE = const(2)  # Identical abilities of several cards apply only once, or share their use
FLAG_ANYWHERE = const(4)  # It also works in Chakra, discard and removed; a change to its own card, in any zone
FLAG_FIRM = const(8)  # Silencing does not disable it
FLAG_ONCE = const(16)  # It works once a turn
FLAG_ONCE_PER_GAME = const(32)  # It works once a game for its player, whichever copy of the card has it
FLAG_DELAYED = const(64)  # A granted trigger that ends when it has triggered
FLAG_KEYWORD = const(128)  # It implements a keyword, so a card that gains this card's text does not gain it
FLAG_GAINED = const(256)  # A granted ability that injury and silencing disable, as if it were printed

# Ability keys
# A compiled script is a list of abilities, each `[key, flags, subject, condition, body]`. The key is one of these, an
# event or a modifier key.
ABILITY_RESOLVE = "do"  # The body's steps run when the Jutsu or Mission resolves
ABILITY_REQUIREMENT = "need"  # The card can be played only if the condition holds
ABILITY_PAYMENT = "paid"  # Only cards that match the subject can pay the Chakra cost
ABILITY_TARGET = "target"  # The subject selects the legal targets, and the body is their count
ABILITY_ACTIVATED = "use"  # Its player may run the body's steps. The subject lists the timing windows
ABILITY_SACRIFICE = "sacrifice"  # To play the card, as many of the subject's cards as the body says are discarded
ABILITY_OUTSIDE = "outside"  # Marks a card whose `anywhere` abilities are indexed while it is outside play

# Target counts
# The body of a target ability is `[minimum, maximum]`, or one of these.
TARGET_ALL = "all"  # Every matching card
TARGET_TEAM = "team"  # One team that has a matching Ninja

# Timing windows
# When an activated ability may be used.
WINDOW_MISSION = "mission"  # In its player's Mission Phase
WINDOW_ENEMY_MISSION = "enemy mission"  # In the opponent's Mission Phase
WINDOW_EXCHANGE = "exchange"  # While Jutsu may be played
WINDOW_ANY = "any"  # At any time

# Events
# An event is also the key of a triggered ability, whose body of steps runs if the event happens to its subject.
EVENT_MOVES = "on moves"  # A card is about to move to a zone outside play. Only replacements receive it
EVENT_ENTERS = "on enters"  # A card has entered play
EVENT_DEPLOYED = "on deployed"  # A card has been deployed
EVENT_LEAVES = "on leaves"  # A card leaves play
EVENT_DISCARDED = "on discarded"  # A card is discarded from play
EVENT_SENT = "on sent"  # A Ninja has been sent out to attack or block
EVENT_BLOCKED = "on blocked"  # An attacker has been blocked. `by` is the blockers
EVENT_WINNING = "on winning"  # As `on wins`, but before the damage, and without `by`
EVENT_WINS = "on wins"  # A Ninja's team has won. `by` is the losers; `amount` is 1, or 2 for an Outstanding Victory
EVENT_LOSES = "on loses"  # A Ninja's team has lost. `by` is the winners; `amount` is 1, or 2 for a Complete Defeat
EVENT_TIES = "on ties"  # A Ninja's team has tied
EVENT_FOUGHT = "on fought"  # A Ninja has fought an opposed Showdown, with any outcome
EVENT_SCORES = "on scores"  # A Ninja's team was unblocked, and wins `amount` rewards
EVENT_BEFORE_DAMAGE = "on threat"  # A Ninja is about to take `amount` damage, which a `reduce` step can lower
EVENT_HIT = "on hit"  # A Ninja takes `amount` damage, which is 0 if all of it was reduced
EVENT_DEALS_DAMAGE = "on deals"  # A Ninja deals Showdown damage
EVENT_INJURED = "on injured"  # A Ninja becomes injured
EVENT_HEALED = "on healed"  # A Ninja has been healed
EVENT_BOOSTED = "on boosted"  # A Jutsu, `by`, has raised a Ninja's Combat by `amount`
EVENT_PLAYED = "on played"  # A Jutsu or Mission has joined the chain
EVENT_SPENT = "on spent"  # A card leaves the chain to become Chakra
EVENT_USES = "on uses"  # A Ninja uses the Jutsu `by`
EVENT_TARGETED = "on targeted"  # A card has become a target of `by`
EVENT_TURN_START = "on start"  # A player's turn starts
EVENT_TURN_END = "on end"  # A player's turn ends
EVENT_SHOWDOWN_START = "on showdown"  # The Showdown is about to be settled. The subject is the active player
EVENT_SHOWDOWN_END = "on settled"  # The Showdown has been settled. The subject is the active player
EVENT_GAINS_REWARDS = "on gains"  # A player has won `amount` rewards
EVENT_MOVED = "on moved"  # A card has moved from `origin` to `destination`, which is outside play
EVENT_BEFORE_DISCARD = "on before discard"  # Damage or an effect is about to discard a card from play
EVENT_RESOLVED = "on resolved"  # A Jutsu or Mission has resolved. `by` is its user
EVENT_NEGATED = "on negated"  # A card that is being played, or its effect, has been negated
EVENT_SURGED = "on surged"  # A Ninja has used Surge
EVENT_SACRIFICED = "on sacrificed"  # A card pays the Sacrifice of `by`
EVENT_PREFIX = "on "  # What every event starts with, and no other key

# Operations
# A step is `[opcode, operand...]`. Each description starts with the operands. `cards` and `players` are selectors.
OP_PICK = "pick"  # `cards, minimum, maximum, mode, noun, purpose`: set `chosen`, with a prompt if there is a choice
OP_MOVE = "move"  # `cards, zone`: move the cards
OP_DEPLOY = "deploy"  # `cards`: put the Ninja in play as the turn's deployment
OP_DAMAGE = "damage"  # `cards, amount`: deal damage to each Ninja
OP_INJURE = "injure"  # `cards`: injure the healthy Ninja, without damage
OP_HEAL = "heal"  # `cards`: heal the injured Ninja
OP_NEGATE = "negate"  # `cards`: make these cards in the chain resolve with no effect
OP_WITHDRAW = "withdraw"  # `cards`: take each Ninja out of its team and its battle
OP_COPY = "copy"  # `cards`: give the user a Ninja's abilities for the turn, or run a Jutsu's steps on the user
OP_PLACE = "place"  # `cards, position, anchor`: put the Ninja in the team of the first card that `anchor` selects
OP_OPPOSE = "oppose"  # `cards, position, anchor`: as `place`, but in the team that opposes that card
OP_REMOVE_COIN = "uncoin"  # `cards, name`: remove one coin with that name from each card
OP_MODIFY = "mark"  # `selector, key, value, duration`: add a modifier, whose value is evaluated now
OP_GRANT = "grant"  # `selector, abilities, duration, is_own_text`: add abilities. With 1, `this` is their holder
OP_DRAW = "draw"  # `count`: make that many draws due
OP_WIN = "win"  # `count`: win that many rewards
OP_REDUCE = "reduce"  # `amount`: lower the pending damage, within an `on threat` trigger
OP_MARKER = "marker"  # `difference`: move the player's Turn Marker, but not below 0
OP_ORGANISE = "organise"  # No operands: let the player form any number of teams
OP_SET = "set"  # `variable, expression`: set the variable to the expression's value
OP_BIND = "bind"  # `variable, constant`: set the variable without evaluation
OP_SAY = "say"  # `text`: display an instruction, which the players carry out
OP_IF = "if"  # `condition, steps, else_steps`: run one of the two lists
OP_FLIP = "flip"  # `heads_steps, tails_steps`: ask for the result of a coin flip
OP_MAY = "may"  # `question, steps, else_steps, is_limitable`: ask yes or no. With 1, once-a-turn limits apply
OP_OPTION = "option"  # `[label, steps]...`: ask for one of the options whose first step can be done in full
OP_PAY = "pay"  # `cards, steps`: pay the Chakra cost of the first card, and then run the steps
OP_EACH = "each"  # `cards, steps`: run the steps once for each card, as `it`
OP_AS = "as"  # `players, steps`: run the steps once as each player
OP_SPEND = "spend"  # `steps_hash, [flags]`: record one use of a limited ability. Only the engine emits it
OP_FORM_TEAM = "team"  # `cards`: form one team, Head first. Only the engine emits it
OP_ENQUEUE = "enqueue"  # `steps, flags`: add the steps to the chain, as an activated effect
OP_PAY_CHAKRA = "pay chakra"  # `cost, steps`: the player pays the packed cost from Chakra, and then the steps run
OP_CHANGE_COINS = "change coins"  # `cards, name, difference`: add or remove coins
OP_ATTACH = "attach"  # `cards`: attach the script's card to the first of the cards
OP_GAIN_TEXT = "gain text"  # `cards, originals, duration`: the Ninja gain the abilities of the originals
OP_INCREASE = "increase"  # `amount`: raise the pending damage
OP_NAME_CARD = "name card"  # The player names a card, which sets `card name`
OP_PREVENT = "prevent"  # The card that is about to be discarded stays in play
OP_FINISH_DISCARD = "finish discard"  # `move...`: make the discards that waited for `on before discard`
OP_REPEAT = "repeat"  # `count, steps`: run the steps that many times
OP_SAVE = "save"  # `cards, variable`: bind the variable to the cards
OP_WIN_GAME = "win game"  # The player wins the game

# Pick modes
# How the cards of a `pick` step are determined.
PICK_CHOICE = ""  # The player chooses
PICK_RANDOM = "random"  # The players pick at random
PICK_TOP = "top"  # From the top of a deck
PICK_REVEAL = "reveal"  # The top cards of a deck, which are scanned and stay there

# Team positions
POSITION_HEAD = "head"  # First in the team
POSITION_BACK = "back"  # Last in the team

# Durations
# How long a modifier or a granted ability lasts. It always ends when its card leaves play.
DURATION_TURN = "turn"  # Until this turn ends
DURATION_NEXT_TURN = "next"  # Until the next turn ends
DURATION_IN_PLAY = "play"  # No time limit
DURATION_COIN = "coin"  # No time limit, and it survives Growth

# Zones
ZONE_VILLAGE = "village"  # In play
ZONE_HAND = "hand"  # The hand
ZONE_CHAKRA = "chakra"  # The Chakra area
ZONE_DISCARD = "discard"  # The discard pile
ZONE_DECK = "deck"  # The deck; as a destination, its top
ZONE_DECK_BOTTOM = "bottom"  # The bottom of the deck; only a destination
ZONE_REWARDS = "rewards"  # The Battle Rewards; a card moves to those of its owner's opponent
ZONE_CHAIN = "chain"  # Played, and not yet resolved
ZONE_REMOVED = "removed"  # Removed from the game

# Scope variables
# A variable that holds cards is also a selector. `X`, `amount`, `symbol` and `showdown` are also expressions.
VAR_THIS = "this"  # The card that has the ability
VAR_USER = "user"  # The user of a Jutsu; for any other card, the card itself
VAR_TARGET = "target"  # The cards of the first target ability
VAR_SECOND_TARGET = "second"  # The cards of the second target ability
VAR_IT = "it"  # The subject of the event, or the current card of `each`
VAR_THAT = "that"  # The card that a `with` filter is testing
VAR_CAUSE = "by"  # The cards that caused the event, or the related cards of a modifier
VAR_CHOSEN = "chosen"  # The cards that the latest step picked or acted on
VAR_HOLDER = "holder"  # The card or player that received a granted ability
VAR_X = "X"  # The value paid for X, or the one that a step has set
VAR_AMOUNT = "amount"  # The amount of the event
VAR_SYMBOL = "symbol"  # The symbol that the player named
VAR_SHOWDOWN = "showdown"  # 1 if the Showdown caused the event
VAR_SEAT = "seat"  # Internal: the seat of the player who runs the script
VAR_INSTRUCTION = "note"  # Internal: the instructions that have not been displayed yet
VAR_ONCE = "once"  # Internal: whether once-a-turn limits apply
VAR_PENDING_DAMAGE = "threat"  # Internal: present within an `on threat` trigger
VAR_START_TIME = "since"  # Internal: the game's `departure_count` when the scope was created
VAR_DEPARTED = "gone"  # Internal: the cards of a granted ability's scope that have since left play
VAR_STACKED_SEATS = "stacked"  # Internal: a bit for each seat on whose deck the script has put cards
VAR_NAME = "card name"  # The name that the player chose, in lower case
VAR_HOST = "host"  # The card that this one is attached to
VAR_PAYMENT = "payment"  # The scanned cards that paid the cost
VAR_REVEALED = "revealed"  # The cards that the script last revealed
VAR_SAVED = "saved"  # The cards that the script last saved
VAR_ORIGIN = "origin"  # The index of the zone that a card moved from
VAR_DESTINATION = "destination"  # The index of the zone that a card moved to

# Selectors
# A selector gives a list of cards or players. It is `[opcode, operand...]`, or a bare opcode if it has no operands.
SELECT_FILTERED = "of"  # `selector, filter...`: those that pass every filter
SELECT_ZONE = "zone"  # `zone...`: both players' cards in the zones, with a placeholder for each unscanned one
SELECT_TEAM = "team"  # `cards`: the members of their teams
SELECT_AGAINST = "against"  # `cards`: the members of the teams that oppose them
SELECT_USERS = "users"  # `cards`: the users of those Jutsu in the chain
SELECT_OWNER = "owner"  # `cards`: the players who control them
SELECT_YOU = "you"  # The player who runs the script
SELECT_OPPONENT = "opponent"  # The other player
SELECT_PLAYERS = "players"  # Both players, the active one first
SELECT_ATTACKER = "attacker"  # The active player

# Filters
# A filter tests a card. It has the same form as a selector, or is the number of a card kind, or is
# `[comparison, stat, expression]`.
FILTER_NOT = "not"  # `filter`: it fails the filter
FILTER_ANY = "any"  # `filter...`: it passes at least one
FILTER_IN = "in"  # `selector...`: at least one selects it
FILTER_MY = "my"  # It belongs to the player who runs the script
FILTER_IS = "is"  # `word`: it has that name, trait or keyword
FILTER_NAMED = "named"  # `word`: one of its names contains the word
FILTER_ATTRIBUTE = "attribute"  # `word`: it has that Combat Attribute
FILTER_COIN = "coin"  # `name`: it has a coin with that name
FILTER_NEEDS = "needs"  # `word`: its requirements ask for the word
FILTER_SYMBOL = "symbol"  # `expression`: it has that symbol
FILTER_LIKE = "like"  # `key, cards`: it shares a name (key `name`) or a symbol (key `symbol`) with one of them
FILTER_WITH = "with"  # `condition`: the condition holds with the card as `that`
FILTER_USABLE = "usable"  # The user meets its requirements, and can be its only target
FILTER_INJURED = "injured"  # An injured Ninja
FILTER_HEALTHY = "healthy"  # A healthy Ninja
FILTER_HEAD = "head"  # The Head of its team
FILTER_BACK = "back"  # A Back of its team
FILTER_SENT = "sent"  # It has been sent out to battle
FILTER_ATTACKING = "attacking"  # It was sent out by the active player
FILTER_BLOCKING = "blocking"  # It was sent out by the other player
FILTER_OPPOSED = "opposed"  # A team opposes it
FILTER_NEW = "new"  # It entered play this turn
FILTER_LATEST = "latest"  # Its player's newest Ninja, if that entered play this turn
FILTER_ACTED = "acted"  # It has used a Jutsu this turn
FILTER_PERMANENT = "permanent"  # It has the keyword Permanent
FILTER_COUNTER = "counter"  # It has the keyword Counter
FILTER_PLAYABLE = "playable"  # No card of the same name keeps it out of play
FILTER_UNSEEN = "unseen"  # It has not been scanned
FILTER_SELFISH = "selfish"  # Its only target is its user
FILTER_ENTERABLE = "enterable"  # An effect may put it in play, which excludes a Platoon
FILTER_ACTIVATING = "activating"  # One of its effects is on the chain
FILTER_NAME_CHOSEN = "name chosen"  # It has the name in `card name`
FILTER_TRACKED = "tracked"  # One of its names contains the name that its opponent tracks
FILTER_ATTACHED = "attached"  # It is attached to another card

# Stats
# The numbers that text can read from a card or a player. They include modifiers unless stated otherwise.
STAT_COMBAT = "combat"  # Combat
STAT_SUPPORT = "support"  # Support
STAT_POWER = "power"  # What the Ninja adds to its team's power
STAT_INJURED_COMBAT = "injured combat"  # The printed injured Combat
STAT_INJURED_SUPPORT = "injured support"  # The printed injured Support
STAT_PRINTED_COMBAT = "printed combat"  # The printed Combat for the Ninja's current status
STAT_PRINTED_SUPPORT = "printed support"  # The printed Support for the Ninja's current status
STAT_MENTAL = "mental"  # Mental Power
STAT_ENTRANCE = "entrance"  # The entrance cost
STAT_PRINTED_ENTRANCE = "printed entrance"  # The printed entrance cost
STAT_HAND_COST = "hand cost"  # The hand cost; X counts as 0
STAT_COST = "cost"  # The number of cards in a Jutsu's cheapest printed Chakra cost
STAT_COST_SYMBOLS = "cost symbols"  # The smallest number of symbols in a Jutsu's printed Chakra cost
STAT_COINS = "coins"  # The number of countdown coins and named coins
STAT_TEAM_SIZE = "team size"  # The number of Ninja in its team
STAT_TEAM_POWER = "team power"  # Its team's power
STAT_TEAM_MENTAL = "team mental"  # Its team's Mental Power
STAT_RANK = "rank"  # From 1 (Ninja Academy Student) to 6 (Sannin); no comparison holds without a rank
STAT_MARKER = "marker"  # A player's Turn Marker
STAT_WON = "won"  # The rewards that a player has won this turn
STAT_SENT = "sent"  # The teams that a player has sent out this turn
STAT_DEPLOYMENTS = "deployments"  # The deployments that a player has left this turn

# Expressions
# An expression is a number, a variable, a selector or `[opcode, operand...]`. Zero and an empty selection are false.
EXPR_WORD = "word"  # `text`: that string
EXPR_LIST = "list"  # `expression...`: the list of their values
EXPR_COUNT = "count"  # `selector`: the number selected
EXPR_TEAMS = "teams"  # `cards`: the number of teams that they belong to
EXPR_SUM = "sum"  # `stat, selector`: the total of the stat. A team's stat counts once for each team
EXPR_COINS = "coins named"  # `name, cards`: the number of such coins on the cards
EXPR_MIN = "min"  # `left, right`: the smaller
EXPR_MAX = "max"  # `left, right`: the larger
EXPR_ADD = "+"  # `expression...`: the sum
EXPR_MULTIPLY = "*"  # `left, right`: the product
EXPR_DIVIDE = "per"  # `left, right`: the quotient, rounded down; 0 if `right` is 0
EXPR_AND = "and"  # `expression...`: all are true
EXPR_OR = "or"  # `expression...`: at least one is true
EXPR_NOT = "not"  # `expression`: it is false
EXPR_LT = "<"  # `left, right`: less than
EXPR_LE = "<="  # `left, right`: at most
EXPR_EQ = "="  # `left, right`: equal
EXPR_NE = "!="  # `left, right`: not equal
EXPR_GE = ">="  # `left, right`: at least
EXPR_GT = ">"  # `left, right`: greater than

# Modifier keys
# A modifier key is also the key of a static ability, whose body is an expression for the value. The condition of
# such an ability reads the related cards, where the description names any, as the variable `by`.
MOD_POWER = "power"  # Changes Combat and Support. The value is `[mode, combat, support]`
MOD_ENTRANCE = "entrance"  # Adds to the entrance cost
MOD_HAND_COST = "hand cost"  # Adds to the hand cost
MOD_MENTAL = "mental"  # Adds to Mental Power
MOD_TEAM_POWER = "team power"  # Adds to the power of the Ninja's team
MOD_TEAM_MENTAL = "team mental"  # Adds to the Mental Power of the Ninja's team
MOD_TEAM_SIZE = "team size"  # Adds to the maximum size of the Ninja's team
MOD_WORTH = "worth"  # Adds to the number of Chakra that the card pays as
MOD_TRAIT = "trait"  # Changes the traits. The value is a text prefix and a word
MOD_ATTRIBUTE = "attribute"  # Changes the Combat Attributes, in the same way
MOD_NAME = "name"  # Changes the names, in the same way
MOD_SYMBOL = "symbol"  # Adds a symbol. Related: the user of the Jutsu that the card pays for
MOD_COIN = "coin"  # A coin. The value is its name
MOD_NO_BATTLE = "no battle"  # The Ninja cannot be sent out. Related: the opposing team
MOD_NO_ATTACK = "no attack"  # The Ninja cannot attack
MOD_NO_BLOCK = "no block"  # The Ninja cannot block. Related: the attackers
MOD_UNBLOCKABLE = "unblocked"  # The Ninja cannot be blocked. Related: the blockers
MOD_NO_TEAM = "no team"  # The Ninja cannot be in a team with others. Related: that team
MOD_NO_SCORE = "no score"  # The Ninja's team wins no rewards
MOD_NO_POWER = "no power"  # The Ninja's Combat and Support add nothing to its team's power
MOD_NO_USE = "no use"  # The Ninja cannot use a Jutsu. Related: that Jutsu
MOD_NO_PLAY = "no play"  # The card cannot be played
MOD_NO_TARGET = "no target"  # The card cannot be targeted. Related: the card that targets it
MOD_IMMUNE = "immune"  # Steps and static abilities do not affect the card. Related: their source
MOD_NO_DAMAGE = "no damage"  # The Ninja takes no damage. Related: the causes of the damage
MOD_NO_SHOWDOWN_DAMAGE = "no hit"  # The Ninja takes no Showdown damage
MOD_NO_EFFECT_DAMAGE = "no harm"  # The Ninja takes no damage from effects
MOD_NO_HEAL = "no heal"  # The Ninja cannot be healed
MOD_NO_NEGATE = "no negate"  # The card cannot be negated
MOD_NO_MENTAL = "no mental"  # The Ninja's battle cannot be a Mental Power Battle
MOD_MUST_BATTLE = "must go"  # The Ninja must be sent out if it can be
MOD_MUST_BE_BLOCKED = "must block"  # The Ninja must be blocked if it can be
MOD_MENTAL_BATTLE = "mind"  # The Ninja's battle is a Mental Power Battle
MOD_SKIP_SHOWDOWN = "skip"  # The Ninja's battle has no Showdown
MOD_SILENCED = "silent"  # The card's printed abilities are disabled
MOD_ARRIVES_INJURED = "hurt"  # The Ninja is deployed injured
MOD_FREE_DEPLOYMENT = "extra"  # The Ninja does not count as the turn's deployment
MOD_SHARED_NAME = "twin"  # The card may be in play beside another of the same name
MOD_FREE_JUTSU = "free"  # The Ninja pays no Chakra for a Jutsu. Related: that Jutsu
MOD_DRAWS = "draws"  # Adds to the player's draw at the start of the turn
MOD_DEPLOYMENTS = "deployed"  # Adds to the player's deployments per turn
MOD_MISSIONS = "missions"  # Adds to the player's Missions per turn
MOD_HAND_LIMIT = "hand limit"  # Adds to the player's hand limit
MOD_GOAL = "goal"  # Adds to the rewards that the player needs to win
MOD_TEAMS = "teams"  # Limits the number of teams that the player attacks with
MOD_NO_ADVANCE = "no advance"  # The player's Turn Marker does not advance in the End Phase
MOD_ABILITY = "text"  # Internal: a granted ability, with its scope
MOD_ACTED = "acted"  # Internal: the Ninja has used a Jutsu this turn
MOD_NEGATED = "negated"  # Internal: the card in the chain has been negated
MOD_USED = "used"  # Internal: a once-a-turn ability was used. The value is the hash of its steps
MOD_REDUCED_DAMAGE = "reduced"  # Internal: subtracts from the Ninja's pending damage
MOD_REDIRECT = "redirect"  # The zone that the card goes to instead of the discard pile
MOD_SURVIVES_DAMAGE = "survives"  # Damage injures the Ninja, but never discards it
MOD_SPARED = "spared"  # The pending discard of the card is prevented
MOD_COST = "cost change"  # Added to the cards of any symbol that the Ninja pays for a Jutsu
MOD_ANY_SYMBOLS = "any symbols"  # Any Chakra pays the symbols of the Ninja's Jutsu
MOD_NO_REQUIREMENTS = "no requirements"  # The Ninja may use a Jutsu whose requirements it does not meet
MOD_NO_SACRIFICE = "no sacrifice"  # The card may be played without its Sacrifice
MOD_ACTIVATIONS = "activations"  # Added to the uses a turn of each activated ability of the card
MOD_TRACKS = "tracks"  # A name that the player has chosen for Tracking. The newest applies
MOD_SURGES = "surges"  # Added to the Surges a turn of the Ninja

# Power modes
# The first item of the value of a power modifier. docs/architecture.md gives the order in which they apply.
POWER_ADD = "add"  # Adds to both values
POWER_SET = "set"  # Sets each value that is not null
POWER_BASE = "base"  # Replaces each printed value that is not null
POWER_SWAP = "swap"  # Exchanges Combat and Support
POWER_LOCK = "lock"  # Restores the printed values, and ignores later modifiers
POWER_CAP = "cap"  # Ignores later increases by `add`

# Text prefixes
# The first character of the value of a trait, attribute or name modifier.
TEXT_ADD = "+"  # Adds the word
TEXT_REMOVE = "-"  # Removes the word
TEXT_REPLACE = "="  # Replaces all words with this one
