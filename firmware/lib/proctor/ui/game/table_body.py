"""The body of the table page: what has just happened, and the prompt, chain or battle that is now open."""

from ...engine.errors import IllegalActionError
from ...engine.model.cards import Card
from ...engine.model.entities import SEATS
from ...engine.model.prompts import MANUAL_TEXT
from ...engine.model.state import (
    ENDING_CARD,
    ENDING_CONCESSION,
    ENDING_DECK,
    ENDING_REWARDS,
    ENDING_RULING,
    ENDING_TIME,
    OPENING_PHASE,
    TIE,
)
from ...io.screen import DIM, P1, PLAIN, WARN
from ...storage.card_file import CardFile
from ...storage.drafts import BlockersDraft, PartsDraft, TeamsDraft
from ...text.names import format_card_name, get_card_colour, shorten_name
from ...text.narration import NO_SUPPORT_WARNING, describe_changes
from .controller import GameController
from .draft_actions import get_draft_action

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row

_ENDING_FORMATS = {
    ENDING_REWARDS: "%s wins on Battle Rewards",
    ENDING_DECK: "%s wins: the other deck is empty",
    ENDING_CONCESSION: "%s wins by concession",
    ENDING_RULING: "%s wins by the referee's ruling",
    ENDING_TIME: "%s has more rewards at time",
    ENDING_CARD: "%s wins by a card's text",
}


def build_body(controller: GameController) -> list[Row]:
    """This previews a drafted attack or block on the engine, and reverts it."""
    game, session, feedback = controller.game, controller.session, controller.feedback
    draft, is_open = session.draft, game.winner is None
    if isinstance(draft, PartsDraft):
        return [(draft.reason, PLAIN), ("Back cancels", DIM)]
    prompt = game.prompt if is_open else None
    has_team_draft = isinstance(draft, (TeamsDraft, BlockersDraft))
    shows_chain = is_open and not prompt and not has_team_draft and bool(game.chain)
    rows = list(feedback.rows)
    if game.phase != OPENING_PHASE or session.header.is_quick:  # otherwise the prompt counts the cards
        with_plays = not (shows_chain or (prompt and prompt.kind == MANUAL_TEXT))
        rows += [row for row in describe_changes(game, feedback.changes, False, with_plays) if row not in feedback.rows]
    waiver_rows = [("One rule is waived for the next action", WARN)] if game.waiver_count else []
    if prompt:
        rows = waiver_rows + rows
        card = game.get_card(prompt.source_id).card
        if prompt.kind == MANUAL_TEXT:
            return rows + _describe_manual_text(controller.navigator.store.cards, card)
        return rows + [(card.name + ":", get_card_colour(card)), (prompt.text, PLAIN)]
    if game.winner is not None:
        result = "Time, with rewards level" if game.winner == TIE else _ENDING_FORMATS[game.ending] % SEATS[game.winner]
        rows.append((result, WARN))
    elif shows_chain:
        rows = _describe_chain(controller) + rows
    elif has_team_draft or game.lane_count:
        rows += [row for row in _describe_battle(controller) if row[0] != NO_SUPPORT_WARNING or row not in rows]
    rows = waiver_rows + rows
    usable = controller.list_usable_cards()
    if usable:
        rows.append(("Menu can use " + ", ".join([format_card_name(game, instance) for instance in usable]), DIM))
    manual = game.list_manual_cards()
    if manual:
        rows.insert(0, ("Not applied: " + ", ".join([shorten_name(instance.card) for instance in manual]), WARN))
    return rows


def _describe_manual_text(cards: CardFile, card: Card) -> list[Row]:
    """Describe what the players must apply. This never includes text that the device has applied."""
    printed, applied = cards.get_text(card.id)
    remainder = cards.get_manual_text(card.id)
    if remainder:
        return [(card.name + ": only this part is not applied. Use Tools.", WARN), (remainder, PLAIN)]
    if card.code:
        return [(card.name + ": use Tools for the rest of its text. This part is applied:", WARN), (applied, DIM)]
    return [(card.name + ": its text is not applied. Use Tools.", WARN)] + [(printed, PLAIN)] * bool(printed)


def _describe_chain(controller: GameController) -> list[Row]:
    game = controller.game
    rows = []
    for index, link in enumerate(reversed(game.chain)):
        instance = game.get_card(link.entity_id)
        order = "%d. " % (index + 1) if len(game.chain) > 1 else ""
        text = "%s%s %s %s" % (
            order,
            SEATS[instance.seat],
            "uses" if link.steps else "plays",
            shorten_name(instance.card),
        )
        rows.append((text, P1 + instance.seat))
    return rows


def _describe_battle(controller: GameController) -> list[Row]:
    """Describe the battle as it would stand with the drafted teams."""
    from ...text.battles import describe_battle, describe_teams  # this loads the rules

    game, draft = controller.game, controller.session.draft
    action = get_draft_action(game, draft)
    rows: list[Row] = []
    try:
        changes = controller.session.preview_action(action).changes if action else []
    except IllegalActionError as error:
        rows.append(("Not ready: " + error.reason, WARN))
        changes = []
    if game.lane_count:
        rows += describe_battle(game, draft.lane if isinstance(draft, BlockersDraft) else 0)
    elif isinstance(draft, TeamsDraft):
        rows += describe_teams(game, [list(map(game.get_card, team)) for team in draft.teams if team])
    game.revert_changes(changes)
    return rows
