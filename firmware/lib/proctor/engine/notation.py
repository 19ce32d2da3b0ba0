"""Converts between an Action and its line of record notation. The host validates the syntax of typed lines first."""

from . import actions
from .actions import UNSCANNED_ID, Action, CardRef
from .model.entities import DECK_TOP, SEATS, ZONE_NAMES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

KEEP_PROMPT_KEYWORD = "meanwhile"
KEYWORDS = ("by", "on", "over", "pay", "from", "to", "for", KEEP_PROMPT_KEYWORD)
DECK_TOP_NAME = "top"
_TEAM_VERBS = (actions.TEAM, actions.ATTACK, actions.BLOCK, "village")


def format_card_ref(card_ref: CardRef, with_tags: bool = False) -> str:
    """Return [P2:]ID[/ordinal][*][@tag_id]."""
    word = card_ref.card_id
    if card_ref.seat is not None:
        word = "%s:%s" % (SEATS[card_ref.seat], word)
    if card_ref.ordinal:
        word += "/%d" % card_ref.ordinal
    if card_ref.is_injured:
        word += "*"
    return "%s@%d" % (word, card_ref.tag_id) if with_tags and card_ref.tag_id else word


def parse_card_ref(word: str) -> CardRef:
    seat = None
    if word[2:3] == ":":
        seat, word = SEATS.index(word[:2]), word[3:]
    word, _, tag_id = word.partition("@")
    card_id, _, ordinal = word.rstrip("*").partition("/")
    return CardRef(card_id, seat, int(ordinal or 0), int(tag_id or 0), word.endswith("*"))


def is_card_word(word: str) -> bool:
    """Return whether `word` is a card reference or a team of them."""
    if word.endswith(UNSCANNED_ID):
        return len(word) == 1 or word[2:] == ":?"
    return word[0].isupper() and "-" in word and any(map(str.isdigit, word))


def format_action(action: Action, with_tags: bool = False) -> str:
    """Return the line for `action`. Tag ids, which no record holds, are included only `with_tags`."""
    verb = action.verb
    words = [verb]
    if action.seat is not None:
        words.insert(1 if verb in (actions.FIRST, actions.TURN) else 0, SEATS[action.seat])
    if verb == actions.END and action.cards:
        words.append("discard")
    for card_ref in action.cards:
        words.append(format_card_ref(card_ref, with_tags))
    if action.numbers:
        numbers = [("%+d" if action.is_signed else "%d") % number for number in action.numbers]
        words.append((" " if verb == actions.SHOWDOWN else "/").join(numbers))
    for team in action.teams if verb in _TEAM_VERBS else ():
        words.append("+".join([format_card_ref(card_ref, with_tags) for card_ref in team]))
    if action.text:
        words.append(action.text)
    for part in (actions.PART_USER, actions.PART_TARGETS, actions.PART_REPLACED, actions.PART_PAYMENT):
        card_refs = action.get_part(part)
        if card_refs:
            words += [part] + [format_card_ref(card_ref, with_tags) for card_ref in card_refs]
    if action.origin is not None:
        words += ["from", ZONE_NAMES[action.origin]]
    if action.destination is not None:
        words += ["to", DECK_TOP_NAME if action.destination == DECK_TOP else ZONE_NAMES[action.destination]]
    if action.cause:
        words += ["for", format_card_ref(action.cause, with_tags)]
    if action.keeps_prompt:
        words.append(KEEP_PROMPT_KEYWORD)
    return " ".join(words)


def parse_action(line: str) -> Action:
    """Return the action of a well-formed line."""
    words = line.split()
    seat = None
    if words[0] in SEATS:
        seat = SEATS.index(words.pop(0))
    elif words[-1] in SEATS:
        seat = SEATS.index(words.pop())
    verb = words.pop(0)
    if verb == actions.CHOOSE and not all(map(is_card_word, words)):
        return Action(verb, seat, text=" ".join(words))
    sections: dict[str, list[str]] = {"": []}
    section = sections[""]
    for word in words[1:] if verb == actions.END else words:
        if word in KEYWORDS:
            section = sections.setdefault(word, [])
        else:
            section.append(word)
    teams: list[list[CardRef]] = []
    numbers: list[int] = []
    text: list[str] = []
    is_signed = False
    for word in sections[""]:
        if is_card_word(word):
            teams.append(_parse_team(word))
        elif word.lstrip("+-")[:1].isdigit() and (verb == actions.SHOWDOWN or not numbers):
            numbers += [int(number) for number in word.split("/")]
            is_signed = not word.isdigit()
        else:
            text.append(word)
    cards = [] if verb in _TEAM_VERBS else _flatten_teams(teams)
    targets = [_parse_target_team(word) for word in sections.get("on", ())]
    if verb not in _TEAM_VERBS:
        teams = [team for team in targets if len(team) > 1]
    return Action(
        verb,
        seat,
        cards,
        teams=teams,
        user=parse_card_ref(sections["by"][0]) if "by" in sections else None,
        targets=_flatten_teams(targets),
        replaced=_flatten_teams([_parse_team(word) for word in sections.get("over", ())]),
        payment=[parse_card_ref(word) for word in sections.get("pay", ())],
        numbers=numbers,
        is_signed=is_signed,
        text=" ".join(text),
        origin=_parse_zone(sections["from"][0]) if "from" in sections else None,
        destination=_parse_zone(sections["to"][0]) if "to" in sections else None,
        cause=parse_card_ref(sections["for"][0]) if "for" in sections else None,
        keeps_prompt=KEEP_PROMPT_KEYWORD in sections,
    )


def _parse_zone(name: str) -> int:
    return DECK_TOP if name == DECK_TOP_NAME else ZONE_NAMES.index(name)


def _parse_team(word: str) -> list[CardRef]:
    return [parse_card_ref(member) for member in word.split("+")]


def _parse_target_team(word: str) -> list[CardRef]:
    """A targeted team belongs to the player of its first Ninja."""
    team = _parse_team(word)
    return [member.with_seat(team[0].seat) if member.seat is None else member for member in team]


def _flatten_teams(teams: Sequence[Sequence[CardRef]]) -> list[CardRef]:
    return [card_ref for team in teams for card_ref in team]
