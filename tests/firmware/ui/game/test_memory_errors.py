"""After a MemoryError during an input, the device rebuilds the game as it was before or after that whole input."""

import sys
from contextlib import contextmanager

import pytest

from proctor.io.events import Y
from tests.support.table_player import BATTLE_POSITION, TablePlayer

MONITORING_TOOL = 4
FIRMWARE_PACKAGES = tuple(f"proctor/{package}/" for package in ("engine", "storage", "text", "ui"))


class FaultInjector:
    """Raises MemoryError at the firmware line with index `line_index`, counted from the start of an input."""

    def __init__(self, line_index, packages):
        self.remaining_lines = line_index
        self.packages = packages
        self.is_armed = self.has_raised = False

    def handle_line(self, code, _line_number):
        path = code.co_filename.replace("\\", "/")
        self.is_armed = self.is_armed or code.co_qualname in ("Shell.handle_tap", "Shell.handle_press")
        if not any(package in path for package in FIRMWARE_PACKAGES):
            return sys.monitoring.DISABLE
        if self.is_armed and not self.has_raised and any(package in path for package in self.packages):
            self.remaining_lines -= 1
            if self.remaining_lines < 0:
                self.has_raised = True
                raise MemoryError
        return None


@contextmanager
def inject_memory_error(line_index, packages):
    monitoring, injector = sys.monitoring, FaultInjector(line_index, packages)
    monitoring.use_tool_id(MONITORING_TOOL, "MemoryError injection")
    monitoring.register_callback(MONITORING_TOOL, monitoring.events.LINE, injector.handle_line)
    monitoring.set_events(MONITORING_TOOL, monitoring.events.LINE)
    try:
        yield injector
    finally:
        monitoring.free_tool_id(MONITORING_TOOL)


def set_up_showdown():
    """One press declares the block, settles the Showdown and ends the turn."""
    player = TablePlayer(BATTLE_POSITION)
    player.tap_cards("P1 N-002", "P2 N-010")
    return player, lambda: player.press_button(Y)


def set_up_jutsu():
    """One tap declares the attack, and pays for and plays a Jutsu."""
    player = TablePlayer(BATTLE_POSITION)
    player.tap_cards("P1 N-002")
    return player, lambda: player.tap_cards("P1 J-001")


def set_up_late_block():
    """One tap undoes two actions and starts a draft."""
    player = TablePlayer(BATTLE_POSITION)
    player.tap_cards("P1 N-002")
    player.press_label("Showdown")
    return player, lambda: player.tap_cards("P2 N-010")


def capture_position(player):
    """Return capture_state without the tag ids, since each device has its own."""
    state, draft, action_count = player.capture_state()
    for instance in player.game.instances:
        if instance.tag_id:
            state = state.replace(str(instance.tag_id), "0")
    return state, draft, action_count


@pytest.mark.parametrize("set_up", [set_up_showdown, set_up_jutsu, set_up_late_block])
@pytest.mark.parametrize(
    ("packages", "point_count"),
    [
        (FIRMWARE_PACKAGES, 10),
        (("proctor/storage/journal",), 8),
        pytest.param(FIRMWARE_PACKAGES, 37, marks=pytest.mark.faults),
    ],
    ids=["firmware", "journal", "dense"],
)
def test_memory_error_leaves_input_applied_wholly_or_not_at_all(set_up, packages, point_count):
    player, send_input = set_up()
    initial = capture_position(player)
    with inject_memory_error(sys.maxsize, packages) as counter:
        send_input()
    final, line_count = capture_position(player), sys.maxsize - counter.remaining_lines
    assert final != initial

    player, send_input = set_up()
    recovery_count = 0
    for line_index in range(0, line_count, max(1, line_count // point_count)):
        player.device.strict = False
        with inject_memory_error(line_index, packages) as injector:
            send_input()
        if injector.has_raised:
            recovery_count += 1
            assert player.title == "Sorry", line_index
            player.press_button(Y)
            player.device.wait(500)
        assert capture_position(player) in (initial, final), line_index
        assert player.capture_saved_state() == player.capture_state(), line_index
        if capture_position(player) == final:
            player, send_input = set_up()
    assert recovery_count >= point_count // 2
    send_input()
    assert capture_position(player) == final
