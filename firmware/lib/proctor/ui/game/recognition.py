"""Maps a tapped tag to a card of the game."""

from ...engine.model.entities import HAND, PUBLIC_ZONES
from ...io.events import Tap
from .controller import GameController
from .policy import TappedCard


def recognise_card(controller: GameController, tap: Tap) -> TappedCard | None:
    """Return the card that was tapped. If the tag is not a card of this game, show why and return None."""
    game, navigator, policy = controller.game, controller.navigator, controller.policy
    policy.tapped_owner = None
    if not (policy.accepts_taps() and navigator.require_card_tag(tap)):
        return None
    tag_id, match = policy.get_tag_id(tap.uid), None
    for instance in game.instances if tag_id else ():
        if instance.card.id != tap.card_id:
            continue
        if instance.tag_id == tag_id:
            match = instance
            break
        could_be_other = game.players[instance.seat].unscanned_counts[HAND] or game.get_seat_to_draw() is not None
        if not instance.tag_id and instance.zone in PUBLIC_ZONES and not could_be_other:
            match = instance  # it was entered by number, and its sticker works after all
    card = game.cards.get(tap.card_id) or navigator.store.cards.get(tap.card_id)
    if card is None:
        navigator.show_message("This card is not in the database. Flash the device with its card file.")
        return None
    tapped = TappedCard(game, card, match, tag_id)
    return tapped if policy.admit_card(tap, tapped) else None
