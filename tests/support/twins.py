"""Two devices whose games differ only in hidden cards, driven in lockstep and compared after every input."""

import re
from itertools import chain
from pathlib import Path

from proctor import usb
from proctor.engine.model.cards import JUTSU, MISSION, NINJA
from proctor.engine.model.entities import HAND
from proctor.io.events import A, B, X, Y
from proctor_host.records.replay import report_position
from tests.support.club import LIBRARY
from tests.support.usb_helpers import enter_number, send_usb_request

_HEADER = '{"format": 1, "rules": "basic", "quick": false, "version": 1, "cards": "", "event": null}'
_ARGUMENTS = {
    "games.read": [(number, start) for number in (1, 0, -1, None, True, 1.0, "1", 2) for start in (0, 3)],
    "games.pulled": [(1, 20)],
    "games.additions": [(0,)],
    "games.begin": [(_HEADER,)],
    "games.add": [(['[2, 0, 1, ""]'],)],
    "stickers.ask": [(None, "", "", [])],
}
_SAMPLE_OFFSET_MS = 700  # into each second: the clock has been redrawn, and the next input falls in a known second
_MAX_BACK_PRESSES = 8
_DISCARDING_NINJA_ID = "N-035"  # in Player 2's deck; when it leaves play, its player discards a card

POSITIONS = MISSION_POSITION, BATTLE_POSITION, PROMPT_POSITION = "mission", "battle", "prompt"


def list_requests():
    """Return every command in the firmware's handler tables, with arguments. The modules import board-only ones."""
    sources = [path.read_text() for path in Path(usb.__path__[0]).glob("*.py")]
    commands = sorted({command for source in sources for command in re.findall(r'"(\w+\.\w+)":', source)})
    return [(command, *arguments) for command in commands for arguments in _ARGUMENTS.get(command, [()])]


def _list_draw_pairs(tags_by_card_id, excluded_ids):
    """Return pairs of tags to draw: a Ninja for the first device, and a Jutsu or a Mission for the second."""

    def list_tags(kind):
        card_ids = [card_id for card_id in tags_by_card_id if LIBRARY[card_id].kind == kind]
        return [tag for card_id in card_ids if card_id not in excluded_ids for tag in tags_by_card_id[card_id]]

    other_tags = chain.from_iterable(zip(list_tags(JUTSU), reversed(list_tags(MISSION)), strict=False))
    return list(zip(list_tags(NINJA), other_tags, strict=False))


class Twins:
    """In the first turn, P1 has charged the card `twin_id` and deployed the Ninja `ninja_id`.

    Only the first device's P1 also holds a copy of `twin_id`, and only the second device's players hold Jutsu.
    `position` is one of POSITIONS: the Mission Phase, that Ninja's attack, or a prompt to discard from P1's hand.
    """

    def __init__(self, club, is_event, position=MISSION_POSITION):
        names = ("Player 2", "Player 1") if position == PROMPT_POSITION else ("Player 1", "Player 2")
        self.tables = [club.create_table(*names, device=club.create_device(has_event=is_event)) for _ in range(2)]
        tags = club.tags[names[0]]
        free_cards = [card for card in map(LIBRARY.__getitem__, tags) if card.entrance == 0 and not card.hand_cost]
        self.ninja_id, self.twin_id = [card.id for card in free_cards if len(tags[card.id]) > 1 and card.combat][:2]
        if position == PROMPT_POSITION:
            self.ninja_id = _DISCARDING_NINJA_ID
        self.public_tags = ninja_tag, twin_tag = tags[self.ninja_id][0], tags[self.twin_id][0]
        p1_draws = _list_draw_pairs(tags, (self.ninja_id, self.twin_id))
        p1_draws[0] = tags[self.twin_id][1], p1_draws[0][1]
        p2_draws = _list_draw_pairs(club.tags[names[1]], ())

        self.press_label("Start")
        if is_event:
            self.apply_input(lambda table: table.select_items("Round 1"))
        for tag_pair in [(ninja_tag, ninja_tag), (twin_tag, twin_tag), *p1_draws[:4], *p2_draws[:6]]:
            self.tap_tags(tag_pair)
        self.press_label("Keep")
        self.tap_tags(p1_draws[4])
        self.press_label("Chakra")
        self.tap_tags((twin_tag, twin_tag))
        self.tap_tags((ninja_tag, ninja_tag))
        if self.first_table.game.get_seat_to_draw() is not None:
            self.tap_tags(p1_draws[5])
        self.apply_input(lambda table: table.wait_for_reply_timeout())
        if position == BATTLE_POSITION:
            self._start_battle()
        elif position == PROMPT_POSITION:
            self._open_discard_prompt(is_event)

    @property
    def first_table(self):
        return self.tables[0]

    @property
    def is_exposed(self):
        """Whether both screens say that the hands may be known."""
        return all("exposed" in " ".join(table.device.screen.corner) for table in self.tables)

    @property
    def is_playing(self):
        return all(table.device.shell and table.device.shell.store.has_hidden_cards for table in self.tables)

    def press_label(self, *labels):
        self.apply_input(lambda table: table.press_label(*labels))

    def tap_tags(self, tag_pair):
        """Tap one of the two tags on each device."""
        self.apply_input(lambda table: table.tap_tag(tag_pair[self.tables.index(table)]))

    def apply_input(self, enter_input):
        """Call `enter_input` with each table. Its result, the screen with its clock, and the tones must be equal."""
        results = [enter_input(table) for table in self.tables]
        latest_ms = max(table.device.now_ms for table in self.tables)
        observations = []
        for table, result in zip(self.tables, results, strict=True):
            device = table.device
            device.wait(latest_ms - device.now_ms + 300)
            device.wait((_SAMPLE_OFFSET_MS - device.shell.now_ms) % 1000 if device.shell else 0)
            observations.append((result, dict(vars(device.screen)), list(device.tones)))
            device.tones.clear()
        if not self.is_exposed:
            assert observations[0] == observations[1], "\n".join(map(str, observations))

    def send_request(self, command, *arguments):
        def send_to_table(table):
            succeeded, result = send_usb_request(table.device, command, *arguments)
            if isinstance(result, dict):  # these keys identify the device, not the game
                result = {key: value for key, value in result.items() if key not in ("uid", "identity")}
            return succeeded, result

        self.apply_input(send_to_table)

    def _start_battle(self):
        self.tap_tags([self.public_tags[0]] * 2)
        self.apply_input(lambda table: table.select_from_menu("Send them out"))
        self.apply_input(lambda table: table.wait_for_reply_timeout())
        assert self.first_table.game.lane_count == 1

    def _open_discard_prompt(self, is_event):
        """Discard the Ninja with a manual tool. An event attributes that to the Ninja's own text."""
        self.apply_input(lambda table: table.select_from_menu("Table tools", "Move cards", "discard"))
        for _ in range(2 if is_event else 1):
            self.tap_tags([self.public_tags[0]] * 2)
        self.apply_input(lambda table: table.close_pages())
        self.apply_input(lambda table: table.wait_for_reply_timeout())
        assert self.first_table.game.prompt.pile == (0, HAND)


class MenuWalker:
    """Tries every item, button and public card's tap on every page that is reachable without a badge.

    `create_twins` returns new Twins in the position from which the walk starts.
    """

    def __init__(self, create_twins):
        self.titles = set()
        self._create_twins = create_twins
        self._visited_keys = set()
        self._reset_devices()

    def walk_pages(self, path=()):
        """Visit the pages below the current one, to which the inputs `path` lead."""
        position, _ = state = self._get_state()
        self._visited_keys.add(self._get_page_key())
        self.titles.add(self._twins.first_table.title)
        for enter_input in self._list_inputs():
            self._restore_state(path, state)
            self._twins.apply_input(enter_input)
            new_state = self._get_state()
            if new_state and new_state[0] == position and self._get_page_key() not in self._visited_keys:
                self.walk_pages((*path, enter_input))

    def _reset_devices(self):
        self._twins = self._create_twins()
        self._initial_state = self._get_state()

    def _describe_page(self):
        table = self._twins.first_table
        return table.title, table.device.screen.prompt, *table.device.screen.buttons, *table.list_items()

    def _get_state(self):
        """Return (position, page), or None once the hidden cards may legitimately be known."""
        twins, table = self._twins, self._twins.first_table
        if not twins.is_playing or twins.is_exposed:
            return None
        return (report_position(table.game), table.session.action_count), self._describe_page()

    def _get_page_key(self):
        """Pages that differ only in a number, or in the card to be written, have the same key."""
        title, *texts = self._describe_page()
        if title == "Card by number":
            return title, *[type(page).__name__ for page in self._twins.first_table.device.shell.pages[:3]]
        return re.sub(r"\d+", "", " ".join([title, *texts]))

    def _list_inputs(self):
        twins, table = self._twins, self._twins.first_table
        if table.title == "Card by number":
            card_ids = twins.ninja_id, twins.twin_id
            return [lambda table, card_id=card_id: enter_number(table.device, card_id) for card_id in card_ids]
        inputs = [lambda table, label=label: table.select_items(label) for label in table.list_items()]
        if not inputs:
            labels = table.device.screen.buttons
            buttons = [button for button in (A, B, X, Y) if labels[button] not in ("", "Back", "More", "Less")]
            inputs = [lambda table, button=button: table.press_button(button) for button in buttons]
        return inputs + [lambda table, tag=tag: table.tap_tag(tag) for tag in twins.public_tags]

    def _restore_state(self, path, state):
        """Return to `state`, which `path` leads to: by Back and Undo if they reach it, and else with new devices."""
        for _ in range(_MAX_BACK_PRESSES):
            current_state = self._get_state()
            if current_state == state:
                return
            if current_state in (None, self._initial_state):
                break
            self._twins.press_label("Back", "No", "Undo", "Leave", "Done", "Keep")
        if self._get_state() != self._initial_state:
            self._reset_devices()
        for enter_input in path:
            self._twins.apply_input(enter_input)
