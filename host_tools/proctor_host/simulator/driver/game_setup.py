"""Starts a game on a device: from the home page, or from the position that a record describes."""

from proctor.engine import actions
from proctor.engine.actions import UNSCANNED_ID, Action, CardRef
from proctor.engine.model.entities import SEATS
from proctor.engine.model.rulesets import RULESET_NAMES
from proctor.io.events import compute_tag_id

from .device_driver import DeviceDriver


def start_game(driver: DeviceDriver, rules: str, first_seat: int) -> None:
    """The device must be on the home page or at the end of a game."""
    if driver.has_button("New game"):
        driver.press_label("New game")
    for label, value, values in (("Rules", rules, RULESET_NAMES), ("First", SEATS[first_seat], SEATS)):
        for _ in values:
            if [label, value] in [text.split() for text, _ in driver.device.screen.body]:
                break
            driver.press_label(label)
    driver.press_label("Start")


def store_position_action(driver: DeviceDriver, action: Action) -> None:
    """Write one action of a position to the journal, since the device has no input for it.

    `turn` closes the position, and restarts the device so that it resumes the game.
    """
    verb, seat, session = action.verb, action.seat or 0, driver.session

    def add_tag(card_ref: CardRef) -> CardRef:
        if card_ref.card_id == UNSCANNED_ID:
            return card_ref
        tag_id = compute_tag_id(driver.select_sticker(seat, card_ref).uid)
        return CardRef(card_ref.card_id, card_ref.seat, card_ref.ordinal, tag_id, card_ref.is_injured)

    # A whole pile could exceed the maximum size of a journal entry.
    parts = [Action(verb, seat, [add_tag(card_ref)]) for card_ref in action.cards]
    parts += [Action(verb, seat, teams=[list(map(add_tag, team))]) for team in action.teams]
    for part in parts or [action]:
        session.begin_transaction()
        session.apply_action(part)
        session.commit_transaction()
    if verb == actions.TURN:
        driver.device.power_off()
        driver.device.power_on()
