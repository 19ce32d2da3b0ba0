"""The sticker registry: each sticker's owner and card. It is too large for event.toml, so it has its own file."""

import json
from collections.abc import Mapping
from pathlib import Path

from ..errors import InputError
from ..files import MIB, read_bytes, write_atomically
from .model import Event, Player

FORMAT_VERSION = 1
_SIZE_LIMIT = 8 * MIB


class StickerRegistry:
    """Change it only inside `EventFile.edit_stickers`, which locks, reloads and saves it."""

    def __init__(self, path: Path, event: Event) -> None:
        self._path, self._event = path, event
        self._stickers_by_player: dict[str, dict[str, str]] = {}
        self.merged_additions: list[str] = []  # digests of the device additions that have been merged
        if not path.exists():
            return
        try:
            stored = json.loads(read_bytes(path, _SIZE_LIMIT))
            if stored["format"] != FORMAT_VERSION:
                raise InputError(f"{path} is from a newer Proctor")
            self.merged_additions = list(stored["merged"])
            for name, stickers in stored["players"].items():
                player = event.find_player(name)
                self._stickers_by_player.setdefault(player.name if player else name, {}).update(
                    {bytes.fromhex(uid).hex(): str(card_id) for uid, card_id in stickers.items()}
                )
        except ValueError, LookupError, TypeError, AttributeError, RecursionError:
            raise InputError(f"{path} is damaged. Restore it, or delete it and register again") from None

    def get_stickers(self, player: Player) -> Mapping[str, str]:
        """Return {UID in hex: card id}."""
        return self._stickers_by_player.get(player.name, {})

    def find_owner(self, uid: str) -> Player | None:
        return next((player for player in self._event.players if uid in self.get_stickers(player)), None)

    def assign_stickers(self, player: Player, stickers: Mapping[str, str]) -> None:
        """Assign {UID in hex: card id} to `player`, taking each UID from its previous owner."""
        self.remove_stickers(set(stickers))
        self._stickers_by_player.setdefault(player.name, {}).update(stickers)

    def remove_stickers(self, uids: set[str]) -> None:
        for owned in self._stickers_by_player.values():
            for uid in uids & owned.keys():
                del owned[uid]

    def write_file(self) -> None:
        players = {name: stickers for name, stickers in self._stickers_by_player.items() if stickers}
        stored = {"format": FORMAT_VERSION, "merged": self.merged_additions, "players": players}
        write_atomically(self._path, json.dumps(stored).encode())
