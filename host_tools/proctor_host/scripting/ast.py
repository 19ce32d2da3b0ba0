"""The syntax tree of an effect script. Fields follow the order of the children in grammar.lark.

A `str` field is either quoted text or a keyword phrase, which is a key of a table in vocabulary.py.
"""

from dataclasses import dataclass

# Selectors


@dataclass
class KeywordFilter:
    keyword: str


@dataclass
class TextFilter:
    test: str
    text: str


@dataclass
class CoinFilter:
    name: str


@dataclass
class NameOrTraitFilter:
    text: str


@dataclass
class RelationFilter:
    relation: str
    operand: Selector


@dataclass
class NegatedFilter:
    operand: Filter


@dataclass
class NestedSelector:
    selector: Selector


@dataclass
class ZoneFilter:
    zones: tuple[str, ...]


@dataclass
class SymbolFilter:
    symbol: str


@dataclass
class ConditionFilter:
    condition: Condition


@dataclass
class StatFilter:
    stat: str
    comparator: str
    value: Value


@dataclass
class RankFilter:
    comparator: str
    rank: str


@dataclass
class AnyOf:
    alternatives: tuple[Filter, ...]


type Filter = (
    KeywordFilter
    | TextFilter
    | CoinFilter
    | NameOrTraitFilter
    | RelationFilter
    | NegatedFilter
    | NestedSelector
    | ZoneFilter
    | SymbolFilter
    | ConditionFilter
    | StatFilter
    | RankFilter
    | AnyOf
)


@dataclass
class Selector:
    """The cards that satisfy every filter."""

    filters: tuple[Filter, ...]


@dataclass
class NamedPlayers:
    name: str


@dataclass
class Owner:
    cards: Selector


type Players = NamedPlayers | Owner

# Values


@dataclass
class Number:
    digits: str


@dataclass
class VariableReference:
    name: str


@dataclass
class CardCount:
    cards: Selector


@dataclass
class TeamCount:
    cards: Selector


@dataclass
class CoinCount:
    name: str
    cards: Selector


@dataclass
class StatTotal:
    stat: str
    cards: Selector


@dataclass
class PlayerTotal:
    stat: str
    players: Players


@dataclass
class FunctionCall:
    function: str
    left: Value
    right: Value


@dataclass
class Arithmetic:
    left: Value
    operator: str
    right: Value


@dataclass
class Signed:
    sign: str
    operand: Value


@dataclass
class Sum:
    first: Value
    rest: tuple[Signed, ...]


type Value = (
    Number
    | VariableReference
    | CardCount
    | TeamCount
    | CoinCount
    | StatTotal
    | PlayerTotal
    | FunctionCall
    | Arithmetic
    | Signed
    | Sum
)

# Conditions


@dataclass
class Exists:
    cards: Selector


@dataclass
class NotExists:
    cards: Selector


@dataclass
class Matches:
    cards: Selector
    filters: tuple[Filter, ...]


@dataclass
class Comparison:
    left: Value
    comparator: str
    right: Value


@dataclass
class NestedCondition:
    condition: Condition


@dataclass
class Negation:
    operand: Predicate


@dataclass
class TurnTest:
    turn: str


type Predicate = Exists | NotExists | Matches | Comparison | NestedCondition | Negation | TurnTest


@dataclass
class Condition:
    """True if all the predicates of any conjunction are true."""

    conjunctions: tuple[tuple[Predicate, ...], ...]


# Selections


@dataclass
class Exactly:
    count: Value


@dataclass
class UpTo:
    maximum: Value


@dataclass
class Between:
    minimum: Value
    maximum: Value


@dataclass
class AnyNumber:
    """`any number of`"""


type Quantity = Exactly | UpTo | Between | AnyNumber


@dataclass
class AllCards:
    cards: Selector


@dataclass
class ChosenCards:
    quantity: Quantity
    cards: Selector


@dataclass
class RandomCards:
    count: Value
    cards: Selector


@dataclass
class TopCards:
    count: Value
    deck: str


type Selection = AllCards | ChosenCards | RandomCards | TopCards

# Modifiers


@dataclass
class KeywordModifier:
    keyword: str


@dataclass
class Restriction:
    """A modifier that applies only in relation to `other_cards`, such as the blockers."""

    keyword: str
    other_cards: Selector


@dataclass
class AddPower:
    combat: Signed
    support: Signed


@dataclass
class SetPower:
    setter: str
    combat: Value
    support: Value


@dataclass
class SetStat:
    setter: str
    value: Value


@dataclass
class AdjustNumber:
    name: str
    amount: Signed


@dataclass
class AddTrait:
    trait: str


@dataclass
class RemoveTrait:
    trait: str


@dataclass
class ChangeText:
    property: str
    text: str


@dataclass
class AddSymbol:
    symbol: str
    paid_cards: Selector | None


@dataclass
class RedirectDiscard:
    destination: str
    cause: Selector | None


@dataclass
class AdjustCost:
    amount: Signed
    jutsu: Selector


@dataclass
class LimitTeams:
    maximum: Value


type Modifier = (
    KeywordModifier
    | Restriction
    | AddPower
    | SetPower
    | SetStat
    | AdjustNumber
    | AddTrait
    | RemoveTrait
    | ChangeText
    | AddSymbol
    | RedirectDiscard
    | AdjustCost
    | LimitTeams
)

# Steps


@dataclass
class Option:
    label: str
    steps: Steps


@dataclass
class FixedStep:
    operation: str


@dataclass
class ValueStep:
    operation: str
    value: Value


@dataclass
class CardStep:
    operation: str
    selection: Selection


@dataclass
class MoveMarker:
    amount: Signed


@dataclass
class ChooseCards:
    selection: Selection


@dataclass
class MoveCards:
    selection: Selection
    destination: str


@dataclass
class DealDamage:
    amount: Value
    selection: Selection


@dataclass
class PlaceNinja:
    selection: Selection
    position: str
    placement: str
    team_member: Selector


@dataclass
class AddNamedCoin:
    name: str
    selection: Selection


@dataclass
class AddPowerCoin:
    combat: Signed
    support: Signed
    selection: Selection


@dataclass
class RemoveCoin:
    name: str
    selection: Selection


@dataclass
class ChangeCoins:
    change: str
    count: Value
    name: str | None
    selection: Selection


@dataclass
class RevealCards:
    count: Value
    deck: str


@dataclass
class SaveCards:
    selection: Selection


@dataclass
class SetVariable:
    value: Value


@dataclass
class Say:
    text: str


@dataclass
class RevealTop:
    instruction: str
    count: Number


@dataclass
class IfStep:
    condition: Condition
    steps: Steps
    else_steps: Steps | None


@dataclass
class FlipCoin:
    steps: Steps
    else_steps: Steps | None


@dataclass
class OptionalStep:
    steps: Steps
    else_steps: Steps | None


@dataclass
class Ask:
    question: str
    steps: Steps
    else_steps: Steps | None


@dataclass
class ChooseOption:
    options: tuple[Option, ...]


@dataclass
class PayCost:
    cards: Selector
    steps: Steps


@dataclass
class PayChakra:
    terms: tuple[Number | str, ...]
    steps: Steps


@dataclass
class Repeat:
    count: Value
    steps: Steps


@dataclass
class DelayedAbility:
    ability: Ability


@dataclass
class GainText:
    selection: Selection
    original: Selector
    duration: str | None


@dataclass
class ForEach:
    cards: Selector
    steps: Steps


@dataclass
class AsPlayer:
    players: Players
    steps: Steps


@dataclass
class UnlessPaid:
    cost: Steps
    steps: Steps


@dataclass
class ApplyModifiers:
    subject: Selection | Players
    modifiers: tuple[Modifier, ...]
    duration: str | None


@dataclass
class TemporaryAbility:
    duration: str
    ability: Ability


@dataclass
class GrantAbility:
    selection: Selection
    ability: Ability
    duration: str | None


type Step = (
    FixedStep
    | ValueStep
    | CardStep
    | MoveMarker
    | ChooseCards
    | MoveCards
    | DealDamage
    | PlaceNinja
    | AddNamedCoin
    | AddPowerCoin
    | RemoveCoin
    | ChangeCoins
    | RevealCards
    | SaveCards
    | SetVariable
    | Say
    | RevealTop
    | IfStep
    | FlipCoin
    | OptionalStep
    | Ask
    | ChooseOption
    | PayCost
    | PayChakra
    | Repeat
    | DelayedAbility
    | GainText
    | ForEach
    | AsPlayer
    | UnlessPaid
    | ApplyModifiers
    | TemporaryAbility
    | GrantAbility
)

type Steps = tuple[Step, ...]
# Abilities


@dataclass
class CardTrigger:
    cards: Selector
    events: tuple[str, ...]
    cause: Selector | None
    timing: str | None
    condition: Condition | None
    steps: Steps


@dataclass
class MoveTrigger:
    cards: Selector
    origins: tuple[str, ...] | None
    destinations: tuple[str, ...] | None
    cause: Selector | None
    condition: Condition | None
    steps: Steps


@dataclass
class GameTrigger:
    event: str
    condition: Condition | None
    steps: Steps


@dataclass
class ActivatedAbility:
    phases: tuple[str, ...]
    condition: Condition | None
    steps: Steps


@dataclass
class StaticAbility:
    condition: Condition | None
    subject: Selector | Players
    modifiers: tuple[Modifier, ...]


type Ability = CardTrigger | MoveTrigger | GameTrigger | ActivatedAbility | StaticAbility

# Lines


@dataclass
class TeamTarget:
    member: Selector


@dataclass
class FlaggedAbility:
    flags: tuple[str, ...]
    ability: Ability


@dataclass
class Resolution:
    steps: Steps


@dataclass
class Requirement:
    condition: Condition


@dataclass
class PaymentRestriction:
    cards: Selector


@dataclass
class Sacrifice:
    count: Value
    cards: Selector


@dataclass
class TargetDeclaration:
    target: AllCards | ChosenCards | TeamTarget


@dataclass
class ManualMarker:
    """The card has text that the players apply."""


type Line = (
    Ability
    | FlaggedAbility
    | Resolution
    | Requirement
    | PaymentRestriction
    | Sacrifice
    | TargetDeclaration
    | ManualMarker
)
