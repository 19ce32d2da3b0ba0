"""The hardware checks that need no user input. A failure's message names the wires to inspect."""

from micropython import const

from ..drivers import pins
from ..drivers.pn532 import NO_IRQ_MESSAGE, NO_RESPONSE_MESSAGE
from ..io.peripherals import CheckResult
from ..storage.manifest import find_corrupt_file

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ..drivers.battery import Battery
    from ..drivers.tag_reader import TagReader
    from ..storage.game_store import GameStore

# The range of a LiPo cell, measured after the board's diode.
_MIN_CELL_MV = const(2600)
_MAX_CELL_MV = const(4400)
_PINS_BY_COMPONENT = {
    "Buttons": pins.BUTTONS,
    "Buzzer": pins.BUZZER,
    "Display": pins.DISPLAY,
    "LED": pins.LED,
    "Reader": pins.READER,
}


def describe_wiring(component: str, signal_names: Sequence[str]) -> str:
    return ", ".join("%s to %s" % (name, _PINS_BY_COMPONENT[component][name]) for name in signal_names)


def check_reader(reader: TagReader) -> CheckResult:
    if not reader.fault_message:
        return CheckResult("Reader", True, "It answers. Faults since power-on: %d." % reader.fault_count)
    signal_names: Sequence[str]
    if reader.fault_message == NO_IRQ_MESSAGE:
        advice, signal_names = "It answers, but not on its interrupt line. Check", ("IRQ",)
    elif reader.fault_message == NO_RESPONSE_MESSAGE:
        advice = "No answer. Check VCC to 3V3, GND, that its switches are set to SPI, and"
        signal_names = "SCK", "MOSI", "MISO", "SS", "RSTPDN"
    else:
        advice = "Its answers are garbled or late. Check for a loose or long wire: VCC, GND,"
        signal_names = "SCK", "MISO"
    return CheckResult("Reader", False, "%s %s." % (advice, describe_wiring("Reader", signal_names)))


def check_battery(battery: Battery) -> CheckResult:
    if battery.is_usb_powered():
        return CheckResult("Battery", None, "USB power hides the cell. Unplug, and run the self-test from the menu.")
    millivolts = battery.read_millivolts()
    voltage = "%d.%02d V" % (millivolts // 1000, millivolts % 1000 // 10)
    if not _MIN_CELL_MV <= millivolts <= _MAX_CELL_MV:
        return CheckResult("Battery", False, voltage + " is not a LiPo cell. Check its plug: red to +, black to -.")
    if battery.is_low():
        return CheckResult("Battery", False, voltage + " is low. Charge it over USB.")
    return CheckResult("Battery", True, voltage + ".")


def check_storage(store: GameStore) -> CheckResult:
    journal = store.journal
    if store.has_hidden_cards:  # the full check would block the game's input
        message = "Files were checked at power-on."
    elif corrupt_path := find_corrupt_file():
        return CheckResult("Storage", False, "%s is missing or damaged. Run proctor flash." % corrupt_path)
    else:
        expected = journal.get_setting("trial", 0) + 1
        journal.save_setting("trial", expected)
        if journal.get_setting("trial", 0) != expected:
            message = "What was saved did not read back. Pull the games and replace the board."
            return CheckResult("Storage", False, message)
        counts = len(journal.list_games()), store.cards.card_count
        message = "Files intact; saving works. Games kept: %d. Cards: %d." % counts
    return CheckResult("Storage", not journal.corruption_message, journal.corruption_message or message)
