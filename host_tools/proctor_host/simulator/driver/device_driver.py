"""Taps, button presses and menu navigation on a simulated device."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from proctor.engine.actions import UNSCANNED_ID, CardRef
from proctor.engine.model.entities import DECK, FACE_DOWN, REWARDS, SEATS, VILLAGE
from proctor.io.events import A, B, Y, compute_tag_id

if TYPE_CHECKING:
    from proctor.engine.game import Game
    from proctor.storage.drafts import Draft
    from proctor.storage.game_session import GameSession

    from ..device import Device
    from ..models.tags import Ntag213, Tag

type Stickers = Mapping[tuple[int, str], Sequence[Ntag213]]


class UnavailableInputError(Exception):
    """The current screen has no button, menu item or tap for the requested input."""


class DeviceDriver:
    """`stickers` maps (owner's seat, card id) to tags. Missing tags are created on demand. Labels match in any case.

    `session`, `game` and `draft` are instances of the device's own classes, so `isinstance` is false for them.
    """

    def __init__(self, device: Device, stickers: Stickers | None = None) -> None:
        self.device = device
        self.stickers = defaultdict(list, {key: list(tags) for key, tags in (stickers or {}).items()})
        self.on_input: Callable[[], object] = lambda: None  # called after each tap and press
        self.used_tags: list[Ntag213] = []  # already returned by select_sticker for the current action

    @property
    def session(self) -> GameSession:
        session: GameSession = self.device.shell.session
        return session

    @property
    def game(self) -> Game:
        return self.session.game

    @property
    def draft(self) -> Draft | None:
        return self.session.draft

    @property
    def title(self) -> str:
        return self.device.screen.title

    @property
    def message(self) -> str:
        """The message that replaces the screen's body until the next input, such as a refusal, or ""."""
        return next((text for text, _ in self.device.shell.message), "")

    def select_sticker(self, seat: int, card_ref: CardRef, *zones: int) -> Ntag213:
        """Return a tag for `card_ref` that is not in `used_tags`, and add it to them.

        A copy in `zones` is preferred, then a face-down copy, and then one that the game has not scanned.
        """
        seat, card_id = card_ref.get_seat(seat), card_ref.card_id
        owner = seat ^ (zones == (REWARDS,))
        copies = [instance for instance in self.game.instances if instance.card.id == card_id]
        piles = self.game.players[seat].piles
        located = [instance for zone in zones for instance in piles[zone] if instance in copies]
        face_down = [instance for instance in copies if (instance.owner, instance.zone) == (owner, FACE_DOWN)]
        tags_by_id = {compute_tag_id(tag.uid): tag for side in (0, 1) for tag in self.stickers[side, card_id]}
        scanned_ids = {instance.tag_id for instance in copies}
        preferred = located[max(0, card_ref.ordinal - 1) :] + face_down
        candidates = [tags_by_id[instance.tag_id] for instance in preferred if instance.tag_id in tags_by_id]
        candidates += [tag for tag in self.stickers[owner, card_id] if compute_tag_id(tag.uid) not in scanned_ids]
        tag = next((tag for tag in candidates if tag not in self.used_tags), None)
        if tag is None and located and zones == (VILLAGE,):  # an illegal action names the card twice
            tag = tags_by_id.get(located[0].tag_id)
        if tag is None:
            tag = self.device.sticker(card_id)
            self.stickers[owner, card_id].append(tag)
        self.used_tags.append(tag)
        return tag

    def tap_tag(self, tag: Tag) -> None:
        self.device.tap(tag)
        self.on_input()

    def tap_card(self, seat: int, card_ref: CardRef, *zones: int) -> None:
        """Tap the tag that select_sticker returns, or press "No scan" for an unscanned card."""
        if card_ref.card_id == UNSCANNED_ID:
            self.press_label("No scan")
        else:
            self.tap_tag(self.select_sticker(seat, card_ref, *zones))

    def tap_drawn_card(self, seat: int, card_ref: CardRef) -> None:
        """If both players must draw and the device expects the other seat first, swap the order."""
        if self.has_button(f"{SEATS[seat]} draws"):
            self.press_label(f"{SEATS[seat]} draws")
        self.tap_card(seat, card_ref, DECK)

    def press_button(self, button: int) -> None:
        self.device.press(button)
        self.on_input()

    def has_button(self, label: str) -> bool:
        return label.lower() in map(str.lower, self.device.screen.buttons)

    def press_label(self, *labels: str) -> None:
        """Press the button with the first of `labels` that is on the screen."""
        label = next(filter(self.has_button, labels), None)
        if label is None:
            raise UnavailableInputError(f"no button says {labels[0]}")
        self.press_button([text.lower() for text in self.device.screen.buttons].index(label.lower()))

    def list_items(self) -> list[str]:
        """Return the item labels of the top page, or [] if it is not a menu."""
        return [item.label for item in getattr(self.device.shell.pages[-1], "items", ())]

    def select_index(self, index: int) -> None:
        """Move to the item at `index` of the open menu with the fewest presses, and press OK."""
        item_count = len(self.list_items())
        down_count = (index - self.device.shell.pages[-1].selected_index) % item_count
        for button in [B] * down_count if down_count <= item_count // 2 else [A] * (item_count - down_count):
            self.press_button(button)
        self.press_button(Y)

    def select_items(self, *labels: str) -> None:
        """Select each of `labels` in turn, starting in the open menu."""
        for label in labels:
            items = [item.lower() for item in self.list_items()]
            if label.lower() not in items:
                raise UnavailableInputError(f"no menu item says {label}")
            self.select_index(items.index(label.lower()))

    def select_from_menu(self, *labels: str) -> None:
        """Open the main menu, then select each of `labels` in turn."""
        self.press_label("Menu", "Waive")
        self.select_items(*labels)

    def enter_number(self, value: int) -> None:
        """Set the open number page to `value`, and press OK."""

        def read_value() -> int:
            return int("".join(text for text, _ in self.device.screen.body))

        difference = value - read_value()
        for _ in range(abs(difference)):
            self.press_label("More" if difference > 0 else "Less")
        if read_value() != value:
            raise UnavailableInputError(f"the number page stops at {read_value()}, before {value}")
        self.press_label("OK")

    def close_pages(self) -> None:
        """Close all pages but the bottom one."""
        while self.device.shell.pages[1:]:
            self.press_label("Back", "No")
