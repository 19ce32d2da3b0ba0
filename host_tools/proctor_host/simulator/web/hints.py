"""The hint under the device: what can be done now, and with which control."""

from proctor.engine.model.entities import CHAKRA, DECK, HAND, SEATS, ZONE_NAMES
from proctor.engine.model.prompts import CHOOSE_OPTION, INSTRUCTION, MANUAL_TEXT, Prompt
from proctor.engine.model.state import MISSION_PHASE, OPENING_PHASE
from proctor.storage.drafts import ChargeDraft, PartsDraft, TeamsDraft
from proctor.ui.event.lobby import LobbyPage
from proctor.ui.stickers.remote_write import RemoteWritePage
from proctor.ui.system.home import HomePage
from proctor.ui.usb.access import GameImportPage

from .game_preview import GamePreview
from .table_session import TableSession


def get_hint(table: TableSession) -> str:
    status = table.status
    if not table.device.powered:
        return "The power is off. Switch it on, and the game is where you left it."
    if table.input_error:
        return table.input_error
    if not status.pages or status.get_top_page(GameImportPage):
        return "The device is not ready for play. Follow its screen."
    if status.is_reading_deck():
        return "Press Look under a deck, then Tap each. A side deck opens with a click."
    if status.get_top_page(RemoteWritePage):
        return "The computer wants a sticker to write: press Blank sticker (N), or Badge for a referee."
    if status.get_top_page(LobbyPage):
        return "An event is loaded. Press Start (Y) to shuffle and begin; Badge opens the referee's menu."
    if mismatch_message := table.get_mismatch_message():
        return mismatch_message
    if len(status.pages) > 1:
        return "The label beside each button says what it does. If the screen asks for a card or sticker, click one."
    if not (table.preview and status.session) or status.get_top_page(HomePage):
        return (
            "Press Start (Y) to shuffle and begin. New to the game? Read How to play (?), and keep to the basic rules."
        )
    if status.match and status.match.stop_reason:
        return "Play is stopped until the referee comes: press Badge."
    if status.match and table.preview.game.winner is not None:
        return "The game is over. Y goes on to the next game or match, and proctor pull fetches this one."
    return _get_game_hint(table.preview, table.get_drawing_seat())


def _get_game_hint(preview: GamePreview, drawing_seat: int | None) -> str:
    game, draft = preview.game, preview.draft
    player, opponent = SEATS[game.active_seat], SEATS[1 - game.active_seat]
    if game.winner is not None:
        return "The game is over. New game (Y) starts another, and Undo (A) still works."
    if isinstance(draft, ChargeDraft):
        return f"{player}: click a card in your hand. It goes face up to your Chakra, which pays for Jutsu."
    if preview.prompt:
        return _get_prompt_hint(preview.prompt)
    if isinstance(draft, PartsDraft):
        location = {HAND: " in your hand", CHAKRA: " in your Chakra"}.get(draft.zone, "")
        return f"{SEATS[draft.action.seat or 0]}: click a glowing card{location}, as the screen asks. Back (A) cancels."
    if drawing_seat is not None:
        return f"{SEATS[drawing_seat]}: click your deck, or press D, to draw a card and tap it face down."
    if preview.phase == OPENING_PHASE:
        return "Keep (Y) begins play. A hand with no Ninja of entrance cost 0 or 1 may be worth a Mulligan (B)."
    if isinstance(draft, TeamsDraft):
        if not game.is_battle_allowed():
            return f"{player}: nobody battles this turn, but you can click Ninja to team them up. Then End turn (Y)."
        next_ninja = "more Ninja to join the team" if draft.teams[-1] else "the next team's Head"
        return f"{player}: click {next_ninja}. {opponent}: click a Ninja to block. Or Showdown (Y)."
    if game.chain:
        return "Either player may click a Jutsu in reply. Resolve (Y) carries them out, newest first."
    if preview.is_block_allowed():
        return f"{opponent}: click Ninja to block (first an attacker, to pick whom). Play any Jutsu, then Showdown (Y)."
    if game.lane_count:
        return "Either player may click a Jutsu and pay from Chakra. Showdown (Y) settles the battle."
    if preview.phase == MISSION_PHASE:
        battle_hint = f"Click a Ninja in your Village to {'attack' if game.is_battle_allowed() else 'form a team'}."
        return f"{player}: click a glowing card in your hand to play it, or Chakra (B) to charge one. {battle_hint}"
    return f"{player}: End turn (Y) when you are ready."


def _get_prompt_hint(prompt: Prompt) -> str:
    player = SEATS[prompt.seat]
    if prompt.kind == CHOOSE_OPTION:
        coin_hint = "Flip coin (C), then " if "heads" in map(str.lower, prompt.labels) else ""
        return f"{player}: {coin_hint}answer with the device's buttons."
    if prompt.kind == MANUAL_TEXT:
        return f"{player}: the device doesn't apply this text. Carry it out with Tools (B), then press Done (Y)."
    if prompt.kind == INSTRUCTION:
        return f"{player}: do as the screen says, with Look and Shuffle under the deck. Then press Done (Y)."
    seat, zone = prompt.pile or (prompt.seat, HAND)
    if zone in (HAND, CHAKRA):
        return f"{player}: click one of the glowing cards."
    if zone == DECK:
        return f"{player}: press Look under {SEATS[seat]}'s deck, turn up the cards that you may see, and click one."
    return f"{player}: click {SEATS[seat]}'s {ZONE_NAMES[zone]} pile to spread it out, then click your choice."
