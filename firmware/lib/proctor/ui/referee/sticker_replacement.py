"""Replaces a sticker at the device.

One journal note registers the new sticker and revokes the old one, so both never work, however the flow is interrupted.
"""

from ...engine.model.entities import FACE_DOWN, CardInstance
from ...io.events import Tap, compute_tag_id
from ...io.screen import PLAIN, WARN, Screen
from ...io.signals import ACCEPTED, ATTENTION
from ...storage.event_file import Addition, EventFile
from ...storage.match_state import MatchState
from ...text.names import ZONE_LABELS
from ..framework.navigator import Navigator, Page
from ..framework.pages import ConfirmationPage, Menu
from ..screen import Button, X, bind_arguments, create_buttons
from ..stickers.write_page import SingleWritePage
from .context import MENU_DEPTH, RefereeContext, get_current_match
from .player_menu import PlayerMenu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_SUCCESS_STATUS = "The sticker is registered"


def open_owner_menu(context: RefereeContext, event: EventFile) -> None:
    navigator, match = context.navigator, get_current_match(context.navigator)
    names = [name for name in match.player_names if name] if match else []

    def open_card_menu(player_name: str) -> None:
        navigator.open_page(_CardMenu(context, event, player_name))

    prompt = "Tap another of their cards"
    navigator.open_page(PlayerMenu(navigator, event, "Whose card is it?", prompt, names, open_card_menu))


def _create_cancel_button(navigator: Navigator) -> Button:
    def cancel_replacement() -> None:
        navigator.close_pages(MENU_DEPTH)
        navigator.show_message("Nothing is replaced. The new sticker is not registered.", WARN, ATTENTION)

    return Button("Back", cancel_replacement)


class _CardMenu(Menu):
    """The cards of one player's registered list."""

    def __init__(self, context: RefereeContext, event: EventFile, player_name: str) -> None:
        store, deck = context.navigator.store, event.read_deck(player_name)

        def write_sticker(card_id: str) -> None:
            self.navigator.close_page()
            replacement = _Replacement(context, event, player_name, card_id, deck.count_playable_copies(card_id))
            self.navigator.open_page(SingleWritePage(self.navigator, card_id, replacement.handle_new_sticker))

        items = []
        for card_id in sorted({card_id for pile in deck.to_data() for card_id in pile}):
            card = store.cards.get(card_id)
            items.append(Button(card_id + " " + (card.name if card else ""), bind_arguments(write_sticker, card_id)))
        super().__init__(context.navigator, "Which card?", items)
        self.prompt = "Turn the screen away" if store.has_hidden_cards else ""


class _LocationMenu(Menu):
    def get_buttons(self) -> list[Button]:
        buttons = super().get_buttons()
        buttons[X] = _create_cancel_button(self.navigator)
        return buttons


class _Replacement:
    """Identifies the sticker that a newly written one replaces, and then saves the replacement."""

    def __init__(
        self, context: RefereeContext, event: EventFile, player_name: str, card_id: str, copy_count: int
    ) -> None:
        self._context = context
        self._event = event
        self._player_name = player_name
        self._card_id = card_id
        self._copy_count = copy_count
        self._registered_uids = event.find_stickers(player_name, card_id)
        self._new_uid = b""
        match = get_current_match(context.navigator)
        is_playing = match and context.navigator.store.has_hidden_cards and player_name in match.player_names
        self._match = match if is_playing else None

    def handle_new_sticker(self, uid: bytes) -> None:
        self._new_uid = uid
        navigator, match = self._context.navigator, self._match
        if uid in self._registered_uids:  # a registered sticker was rewritten, which replaces no other
            self._context.return_to_menu(_SUCCESS_STATUS)
            return
        instances = self._list_scanned_instances(match) if match else []
        if not (match and instances):
            self._identify_old_sticker([])
            return
        items = []
        for instance in instances:
            label = "face down" if instance.zone == FACE_DOWN else ZONE_LABELS[instance.zone]
            items.append(Button(label, bind_arguments(self._replace_scanned_sticker, match, instance.tag_id)))
        scanned_tag_ids = [match.get_current_tag_id(instance.tag_id) for instance in instances]
        items.append(Button("not tapped in this game", bind_arguments(self._identify_old_sticker, scanned_tag_ids)))
        navigator.open_page(_LocationMenu(navigator, "Where is that card now?", items))

    def _list_scanned_instances(self, match: MatchState) -> list[CardInstance]:
        seat = match.player_names.index(self._player_name)
        return [
            instance
            for instance in self._context.controller.game.instances
            if instance.card.id == self._card_id and instance.owner == seat and instance.tag_id
        ]

    def _replace_scanned_sticker(self, match: MatchState, original_tag_id: int) -> None:
        """The game's note is saved first: the old sticker would otherwise still match its card instance."""
        old_tag_id = match.get_current_tag_id(original_tag_id)
        match.replace_tag(original_tag_id, compute_tag_id(self._new_uid))
        self._save_replacement([uid for uid in self._registered_uids if compute_tag_id(uid) == old_tag_id])

    def _identify_old_sticker(self, excluded_tag_ids: list[int]) -> None:
        navigator = self._context.navigator
        candidates = [uid for uid in self._registered_uids if compute_tag_id(uid) not in excluded_tag_ids]
        if len(candidates) > 1:
            navigator.open_page(_OldStickerPage(navigator, candidates, self._save_replacement))
        else:
            self._save_replacement(candidates)

    def _save_replacement(self, old_uids: list[bytes]) -> None:
        if self._match:
            self._context.record_ruling("replaces one of %s's stickers" % self._player_name)
        stickers = {self._new_uid.hex(): (self._card_id, self._copy_count)}
        self._event.save_addition(Addition(self._player_name, stickers, [uid.hex() for uid in old_uids]))
        self._context.return_to_menu(_SUCCESS_STATUS)


class _OldStickerPage(Page):
    """Finds the replaced sticker among the UIDs `candidates`: by its tap or, if it is unreadable, by elimination."""

    def __init__(
        self, navigator: Navigator, candidates: list[bytes], on_identified: Callable[[list[bytes]], object]
    ) -> None:
        self.navigator = navigator
        self._candidates = candidates
        self._on_identified = on_identified
        self._is_eliminating = True

    def handle_tap(self, tap: Tap) -> None:
        if tap.uid not in self._candidates:
            self.navigator.show_message("That is not one of the remaining copies.")
        elif not self._is_eliminating:
            self._on_identified([tap.uid])
        else:
            self._candidates.remove(tap.uid)
            self.navigator.signal = ACCEPTED
            if len(self._candidates) == 1:
                self._on_identified(self._candidates)

    def get_buttons(self) -> list[Button]:
        return create_buttons(
            b=Button("Tap old" if self._is_eliminating else "Tap rest", self._switch_method),
            x=_create_cancel_button(self.navigator),
            y=Button("All dead", self._confirm_revoking_all),
        )

    def draw(self, screen: Screen) -> None:
        screen.title = "Which is replaced?"
        text = "The old sticker is one of %d copies, and must be withdrawn." % len(self._candidates)
        screen.set_body([(text, PLAIN)])
        screen.prompt = "Tap each copy that stays" if self._is_eliminating else "Tap the old sticker"

    def _switch_method(self) -> None:
        self._is_eliminating = not self._is_eliminating

    def _confirm_revoking_all(self) -> None:
        text = "All %d copies that were not tapped stop working." % len(self._candidates)
        revoke_all = bind_arguments(self._on_identified, self._candidates)
        self.navigator.open_page(ConfirmationPage(self.navigator, "Withdraw them", text, revoke_all))
