"""The deck check: each tapped card is named and counted, and then the deck is validated."""

from micropython import const

from ...engine.model.rulesets import RULESET_NAMES, Rules
from ...engine.model.zones import is_reinforcement
from ...engine.rules.deck_validation import MAIN_DECK, REINFORCEMENT_DECK, SIDE_DECK, hash_deck
from ...io.events import Tap
from ...io.screen import BAD, DIM, GOOD, PLAIN, Screen
from ...io.signals import ACCEPTED, ATTENTION, REFUSED
from ...storage.event_file import DeckList, EventFile
from ...text.names import get_card_colour
from ..framework.navigator import Navigator, Page
from ..framework.pages import TextPage
from ..screen import NO_BUTTON, Button, create_buttons
from .context import get_current_match
from .deck_comparison import describe_differences, format_card_label, list_fault_messages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row

_MAX_CARD_COUNT = const(120)
_PILE_LABELS = ("Deck", "Side", "Reinforcements")


class CountedCard:
    """`pile_index` is MAIN_DECK, SIDE_DECK or REINFORCEMENT_DECK. `owner_name` is "" if `uid` is not registered."""

    def __init__(self, uid: bytes, card_id: str, pile_index: int, owner_name: str) -> None:
        self.uid = uid
        self.card_id = card_id
        self.pile_index = pile_index
        self.owner_name = owner_name


class DeckCheckPage(Page):
    title = "Deck check"

    def __init__(self, navigator: Navigator) -> None:
        store = navigator.store
        self.navigator = navigator
        self.counted_cards: list[CountedCard] = []
        self.rows: list[Row] = [("Tap each card, and compare the name here with its face.", PLAIN)]
        self._rules = Rules(
            store.event.settings.rules if store.event else store.journal.get_setting("rules", RULESET_NAMES[0])
        )
        self._pile_index = MAIN_DECK

    def build_deck(self) -> DeckList:
        piles: list[dict[str, int]] = [{}, {}, {}]
        for counted in self.counted_cards:
            pile = piles[counted.pile_index]
            pile[counted.card_id] = pile.get(counted.card_id, 0) + 1
        return DeckList(*piles)

    def find_deck_owner(self) -> str:
        """Return the player to whom most of the stickers are registered, or ""."""
        names = [counted.owner_name for counted in self.counted_cards if counted.owner_name]
        return max(sorted(set(names)), key=names.count) if names else ""

    def handle_tap(self, tap: Tap) -> None:
        navigator, store = self.navigator, self.navigator.store
        if not navigator.require_card_tag(tap):
            return
        if store.has_hidden_cards and not navigator.referee_name:
            navigator.show_message("A game is in progress, so only a referee can check a deck.")
            return
        card = store.cards.get(tap.card_id)
        if not card:
            navigator.show_message("%s is not in the database, and is not counted." % tap.card_id)
            return
        self.rows = [(card.name, get_card_colour(card)), (card.id, PLAIN)]
        if any(counted.uid == tap.uid for counted in self.counted_cards):
            self.rows.append(("Counted already", DIM))
        elif len(self.counted_cards) == _MAX_CARD_COUNT:
            navigator.show_message("No deck has more than %d cards." % _MAX_CARD_COUNT)
        else:
            owner_name = store.event.find_owner(tap.uid, card.id) if store.event else ""
            pile_index = REINFORCEMENT_DECK if is_reinforcement(card) else self._pile_index
            self.counted_cards.append(CountedCard(tap.uid, card.id, pile_index, owner_name))
            navigator.signal = ACCEPTED
            if store.event:
                self.report_owner(owner_name)

    def report_owner(self, owner_name: str) -> None:
        """Add a row about the registration of the card that was just counted."""
        if owner_name and owner_name == self.find_deck_owner():
            self.rows.append((owner_name, DIM))
        else:
            self.rows.append(("Another's: " + owner_name if owner_name else "Not registered", BAD))
            self.navigator.signal = ATTENTION

    def report_result(self, deck: DeckList, fault_rows: list[Row]) -> None:
        navigator = self.navigator
        rows = fault_rows or [("Legal under the %s rules." % self._rules.name, GOOD)]
        if navigator.store.event:
            rows += self._compare_with_registration(navigator.store.event, deck)
        has_failed = any(colour == BAD for _, colour in rows)
        rows.append(("Hash " + hash_deck(deck.main, deck.side, deck.reinforcements), DIM))
        navigator.signal = REFUSED if has_failed else ACCEPTED
        navigator.open_page(TextPage(navigator, "The deck fails" if has_failed else "The deck passes", rows))

    def get_buttons(self) -> list[Button]:
        switch_label = "Main deck" if self._pile_index == SIDE_DECK else "Side deck"
        return create_buttons(
            Button("Take off", self._remove_last_card) if self.counted_cards else NO_BUTTON,
            Button(switch_label, self._switch_pile) if self._rules.side_deck_size else NO_BUTTON,
            Button("Back", self.navigator.close_page),
            Button("Done", self._validate_deck) if self.counted_cards else NO_BUTTON,
        )

    def draw(self, screen: Screen) -> None:
        rules, sizes = self._rules, [sum(pile.values()) for pile in self.build_deck().to_data()]
        is_side_deck = self._pile_index == SIDE_DECK
        progress = "%d of %d" % (sizes[self._pile_index], rules.side_deck_size if is_side_deck else rules.deck_size)
        screen.title = "%-15s%11s" % ("Side deck" if is_side_deck else self.title, progress)
        screen.corner[0] = rules.name
        totals = ["%s %d" % (label, size) for label, size in zip(_PILE_LABELS, sizes) if size]
        screen.counts = [self.find_deck_owner(), ", ".join(totals)]
        screen.set_body(self.rows)
        screen.prompt = "Tap the next card" if self.counted_cards else "Tap the first card"

    def _switch_pile(self) -> None:
        self._pile_index = MAIN_DECK if self._pile_index == SIDE_DECK else SIDE_DECK

    def _remove_last_card(self) -> None:
        label = format_card_label(self.navigator.store.cards, self.counted_cards.pop().card_id)
        self.rows = [("Taken off the count:", PLAIN), (label, PLAIN)]

    def _validate_deck(self) -> None:
        deck = self.build_deck()
        messages = list_fault_messages(self.navigator.store, self._rules, deck)
        self.report_result(deck, [(message, BAD) for message in messages])

    def _compare_with_registration(self, event: EventFile, deck: DeckList) -> list[Row]:
        """Only a player of the match at this table can have declared swaps."""
        cards, player_name = self.navigator.store.cards, self.find_deck_owner()
        if not player_name:
            return [("None of its stickers is registered.", BAD)]
        rows: list[Row] = []
        for counted in self.counted_cards:
            if counted.owner_name != player_name:
                status = counted.owner_name + "'s" if counted.owner_name else "not registered"
                rows.append(("%s is %s." % (format_card_label(cards, counted.card_id), status), BAD))
        match, swaps = get_current_match(self.navigator), {}
        if match and player_name in match.player_names:
            swaps = match.declared_swaps[match.player_names.index(player_name)]
        differences = describe_differences(cards, player_name, deck, event.read_deck(player_name), swaps)
        subject = "Its cards" if rows else "Cards and stickers"
        return rows + (differences or [("%s match %s's list." % (subject, player_name), GOOD)])
