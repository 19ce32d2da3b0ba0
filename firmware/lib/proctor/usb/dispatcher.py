"""Calls the handler of each USB request, and converts its result or exception into a reply."""

from ..drivers.usb_link import PROTOCOL_VERSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping

    from ..storage.game_store import GameStore

    # By command name. A handler takes the request's arguments and returns a JSON value.
    Handlers = Mapping[str, Callable[..., object]]


class CommandRejectedError(Exception):
    """A handler rejects a request. The message is for the user."""


def require_no_game(store: GameStore) -> None:
    if store.has_hidden_cards:
        raise CommandRejectedError("a game is in progress. Finish or abandon it first")


class CommandDispatcher:
    def __init__(self, handlers: Handlers, store: GameStore | None) -> None:
        """`store` is None in drive mode."""
        self._handlers = handlers
        self._store = store

    @property
    def is_rate_limited(self) -> bool:
        return bool(self._store and self._store.has_hidden_cards)

    def dispatch_request(self, protocol_version: int, command: str, arguments: list[object]) -> tuple[bool, object]:
        """Return (True, result) or (False, reason)."""
        try:
            # The device commands are the same in every version, so that any host can update any device.
            if not command.startswith("device."):
                if protocol_version != PROTOCOL_VERSION:
                    raise CommandRejectedError("it speaks another version of the USB protocol. Run `proctor flash`")
                if not self._store:
                    raise CommandRejectedError("it is in drive mode. Do what its screen says")
            return True, self._handlers[command](*arguments)
        except CommandRejectedError as error:
            return False, error.args[0]
        except Exception as error:  # only the type, because the message could name a hidden card
            return False, "it could not carry out the request (%s)" % type(error).__name__
