"""A public card's printed values and text."""

from ...engine.actions import PLAY, Action, CardRef
from ...engine.model.cards import JUTSU, KEYWORD_NAMES, KIND_NAMES, NINJA, SYMBOL_NAMES, Card, format_chakra_costs
from ...engine.model.entities import CHAKRA, DISCARD, VILLAGE, CardInstance
from ...engine.model.state import State
from ...io.events import Tap
from ...io.screen import DIM, GOOD, PLAIN, WARN, Screen
from ...storage.card_file import CardFile
from ...text.names import describe_coins, format_pile_name, get_card_colour
from ..framework.navigator import Navigator
from ..framework.pages import TextPage
from ..screen import B, Button, bind_arguments
from .controller import GameController
from .exposure import authorize_hand_query
from .policy import PRIVILEGE_TWIN
from .table_page import TablePage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ...io.screen import Row


def describe_card(card: Card) -> list[Row]:
    """Describe what is printed on `card`, except its text."""
    symbols = "/".join([SYMBOL_NAMES[symbol] for symbol in card.symbols])
    rows = [(card.name, get_card_colour(card)), ("%s %s %s" % (card.id, symbols, KIND_NAMES[card.kind]), PLAIN)]
    if card.kind == JUTSU:
        rows.append(("Costs " + format_chakra_costs(card.chakra_costs), PLAIN))
    else:
        rows.append(("Entrance %d, hand cost %s" % (card.entrance, card.hand_cost), PLAIN))
    if card.kind == NINJA:
        stats = card.combat, card.support, card.injured_combat, card.injured_support
        rows.append(("%s/%s, injured %s/%s" % stats + (", mind %d" % card.mental if card.mental else ""), PLAIN))
    keywords = [name[0].upper() + name[1:] for bit, name in enumerate(KEYWORD_NAMES) if card.keywords >> bit & 1]
    traits = list(card.traits + card.attributes) + keywords + ["also " + name for name in card.aliases]
    return rows + [(", ".join(traits), DIM)] * bool(traits)


def _describe_status(state: State, instance: CardInstance) -> list[Row]:
    from ...engine.effects.characteristics import get_power  # not needed for a card outside a game

    rows = []
    if instance.zone == VILLAGE and instance.card.kind == NINJA:
        rows.append(("Now %d/%d" % get_power(state, instance) + ", injured" * instance.injured, GOOD))
    coins = describe_coins(state, instance)
    return rows + [(coins, GOOD)] * bool(coins)


def _describe_text(cards: CardFile, card: Card) -> list[Row]:
    printed, applied = cards.get_text(card.id)
    rows = [(text, colour) for text, colour in ((printed, PLAIN), (applied, GOOD)) if text]
    if card.has_manual_text:
        remainder = cards.get_manual_text(card.id)
        rows.append(("Not applied: " + remainder if remainder else "It has text that the device does not apply.", WARN))
    return rows


class CardPage(TextPage):
    """A tap closes the page and goes to the page below. In a game, `instance` is the copy of `card` at `table`."""

    def __init__(
        self, navigator: Navigator, card: Card, table: TablePage | None = None, instance: CardInstance | None = None
    ) -> None:
        status = _describe_status(table.controller.game, instance) if table and instance else []
        rows = describe_card(card) + status + _describe_text(navigator.store.cards, card)
        super().__init__(navigator, format_pile_name(instance.seat, instance.zone) if instance else "Card", rows)
        self._twin_button: Button | None = None
        is_over_table = len(navigator.pages) == 1
        if table and instance and instance.zone in (CHAKRA, DISCARD) and is_over_table and self.page_count == 1:
            self._twin_button = Button("In hand", bind_arguments(self._play_twin, table.controller, instance))

    def _play_twin(self, controller: GameController, instance: CardInstance) -> None:
        """Identical cards are interchangeable, so the player may have moved the twin of the one that they tapped."""
        self.navigator.close_page()
        action = Action(PLAY, instance.seat, (CardRef(instance.card.id, None, 0, instance.tag_id),))
        authorize_hand_query(controller, PRIVILEGE_TWIN, bind_arguments(controller.take_action_after_draft, action))

    def get_buttons(self) -> list[Button]:
        buttons = super().get_buttons()
        buttons[B] = self._twin_button or buttons[B]
        return buttons

    def handle_tap(self, tap: Tap) -> None:
        self.navigator.close_page()
        self.navigator.pages[-1].handle_tap(tap)

    def draw(self, screen: Screen) -> None:
        super().draw(screen)
        if self.page_count == 1:
            screen.prompt = "Tap a card, or press Back"
