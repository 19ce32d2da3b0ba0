import re
from contextlib import contextmanager

from proctor.drivers.usb_link import PROTOCOL_VERSION, decode_message, encode_message
from proctor.io.events import TAG_CARD, A, B, Y
from proctor.storage import tag_format
from proctor.storage.card_file import CardFile, make_sort_key
from proctor_host.simulator.usb_bridge import SimulatorBridge

BOOT_OUT = (
    "Adafruit CircuitPython 10.2.1 on 2026-01-01; Raspberry Pi Pico 2 with rp2350a\r\n"
    "Board ID:raspberry_pi_pico2\r\nUID:00112233AABBCCDD\r\n"
)


class _UserActionHook:
    """Replaces the bridge's lock, to run `user_action` after every exchange with the device."""

    def __init__(self, user_action):
        self.user_action = user_action
        self.errors = []

    def __enter__(self):
        pass

    def __exit__(self, *_):
        try:
            self.user_action()
        except Exception as error:
            self.errors.append(error)


@contextmanager
def attach_device(device, user_action=lambda: None):
    """Yield the --port value for `device`. `user_action` is called after every exchange."""
    hook = _UserActionHook(user_action)
    with SimulatorBridge(device, hook) as bridge:
        yield bridge.url
    if hook.errors:
        raise hook.errors[0]


def send_usb_request(device, command, *arguments, protocol=PROTOCOL_VERSION):
    """Send a request directly to the simulated port, and return [succeeded, result]."""
    device.usb.write(b"\n" + encode_message([protocol, 7, command, arguments]))
    received = b""
    for _ in range(100):
        device.wait(20)
        received += device.usb.read()
        if received.endswith(b"\n"):
            return decode_message(received)[2:]
    raise AssertionError(f"no answer to {command}")


def open_page(device, module_name, class_name, *arguments):
    """Open a page from the device's own copy of the firmware. `module_name` is relative to proctor.ui."""
    module = device.supervisor.sandbox.load_module("proctor.ui." + module_name)
    device.shell.open_page(getattr(module, class_name)(device.shell, *arguments))


def restart_device(device):
    device.power_off()
    device.power_on()


def get_screen_text(device):
    """Return the screen's text as one line."""
    return " ".join(device.screen.text().split())


def read_files(drive):
    return {path.relative_to(drive).as_posix(): path.read_bytes() for path in drive.rglob("*") if path.is_file()}


def write_card_file(directory, count, text=""):
    """Write a CSV file of `count` invented Ninja, numbered from N-5001, and return its path."""
    path = directory / f"cards-{count}.csv"
    rows = [
        f"N-{5001 + index},Trainee {index},Ninja,Fire,0,0,1,0,0,0,{text(index) if text else ''}"
        for index in range(count)
    ]
    header = "id,name,type,symbols,entrance,hand_cost,combat,support,injured_combat,injured_support,text"
    path.write_text("\n".join([header, *rows]))
    return path


HAND_CARD_IDS = ["N-001", "N-002", "N-011", "J-001"]


def start_game(device):
    """Start a game and draw part of P1's opening hand."""
    device.press(Y)
    for card_id in HAND_CARD_IDS:
        device.tap(device.sticker(card_id))
    device.wait(2500)
    assert device.shell.session.is_in_progress


def find_row_button(screen, card_id):
    """Return the button of the row whose id range contains `card_id`."""
    for button, (row, _) in zip((A, B, Y), screen.body[::2], strict=False):
        first, last = re.match(r"\d (\S+)(?: to ([A-Z]\S*\d)$)?", row).groups()
        if make_sort_key(first) <= make_sort_key(card_id) <= make_sort_key(last or first):
            return button
    raise AssertionError(f"{card_id} is in no row of {screen.body}")


def enter_number(device, card_id):
    while device.screen.title == "Card by number":
        device.press(find_row_button(device.screen, card_id))


def read_tag_content(tag):
    """Return the card id of a card's sticker, or else the tag's kind."""
    tap = tag_format.decode_payload(tag.uid, tag.payload)
    return tap.card_id if tap.kind == TAG_CARD else tap.kind


def count_installed_cards(drive):
    cards = CardFile(str(drive / "cards.bin"))
    cards.close()
    return cards.card_count


def create_tapping_user(device, tags, on_finished=lambda: None):
    """Return a user action that taps the next of `tags` whenever the device asks for a sticker."""

    def tap_next_tag():
        if device.screen.title.startswith(("Write", "Read")) and device.screen.prompt != "Done":
            device.tap(tags.pop(0)) if tags else on_finished()

    return tap_next_tag


class SimulatedPowerCut(BaseException):
    """Not an Exception, so that no handler in the code under test catches it."""
