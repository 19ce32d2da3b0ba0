"""Assembles the commands that are available outside drive mode."""

from .device import DeviceCommands
from .dispatcher import CommandDispatcher
from .doctor import DoctorCommands
from .games import GameCommands
from .stickers import StickerCommands

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..ui.shell import Shell
    from .doctor import MeasuredHardware


def create_dispatcher(shell: Shell, hardware: MeasuredHardware) -> CommandDispatcher:
    handlers = dict(DeviceCommands(shell).get_handlers())
    for commands in DoctorCommands(shell, hardware), GameCommands(shell), StickerCommands(shell):
        handlers.update(commands.get_handlers())
    return CommandDispatcher(handlers, shell.store)
