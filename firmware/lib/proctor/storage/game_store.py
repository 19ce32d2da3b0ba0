"""Everything that a device stores: the cards, the journal, the loaded event, and the newest game."""

from ..engine.model.rulesets import RULES_VERSION
from .card_file import CardFile
from .game_record import GameHeader
from .game_session import ARRIVING, NOTE_ABANDONED, GameSession
from .journal import Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..engine.model.abilities import Data
    from .event_file import EventFile


class GameStore:
    def __init__(self, cards: CardFile, journal: Journal, event: EventFile | None) -> None:
        self.cards = cards
        self.journal = journal
        self.event = event
        self.session: GameSession | None = None  # the newest game, once it has been opened
        self.is_between_turns = True  # a pause to erase flash would not delay a tap
        # A journal position that must leave nvm at the next pause. How soon nvm fills, and so when "Saving" shows,
        # would otherwise reveal the size of a hidden card's entry.
        self.secret_position = -1

    def open_newest_game(self) -> GameSession | None:
        """Return None if there is no game, or if even its header is unreadable."""
        if not self.session:
            for _ in self.journal.iterate_entries():
                self.session = GameSession(self.journal, self.cards)
                break
        return self.session

    def create_game(self, rules: str, is_quick: bool, event: dict[str, Data] | None = None) -> GameSession:
        self.journal.flush_nvm()  # now, so that the opening hands fit in nvm without a pause
        return self.begin_game(GameHeader(rules, is_quick, RULES_VERSION, self.cards.digest, event))

    def begin_game(self, header: GameHeader) -> GameSession:
        self.journal.begin_game(header.to_payload(), header.event is not None)
        self.session = None  # frees the previous game first
        self.session = GameSession(self.journal, self.cards)
        return self.session

    @property
    def is_flush_due(self) -> bool:
        """Whether the main loop should flush nvm at its next pause."""
        journal = self.journal
        if journal.log.base <= self.secret_position < journal.log.head:
            return True
        return journal.should_flush_between_turns if self.is_between_turns else journal.is_nvm_nearly_full

    @property
    def has_hidden_cards(self) -> bool:
        """Whether a game is in progress. One that could not be opened counts, to be safe."""
        session = self.session
        return bool(session.action_count and session.is_in_progress if session else self.journal.current_game_number)

    @property
    def can_reopen_game(self) -> bool:
        """Whether the newest game has begun and, if it came from another device, is complete."""
        session = self.session
        return bool(session and session.action_count and session.notes.get(NOTE_ABANDONED) != ARRIVING)

    @property
    def is_mid_match(self) -> bool:
        """Whether a match of the loaded event is unfinished, even if only between two of its games."""
        session, event = self.session, self.event
        if not (event and session and session.event and session.action_count) or session.notes.get(NOTE_ABANDONED):
            return False
        from .match_state import MatchState  # only events need this module

        match = MatchState(session)
        return match.event_id == event.settings.event_id and not match.is_over
