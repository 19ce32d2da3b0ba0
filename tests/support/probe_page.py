from proctor.io.events import TAG_CARD
from proctor.io.signals import ACCEPTED
from proctor.ui.framework.navigator import Page
from proctor.ui.screen import A, B, Button, X, Y, bind_arguments


class ProbePage(Page):
    """A page that is opened above the device's pages and records each input that reaches the UI."""

    def __init__(self, device):
        self.navigator = device.shell
        self.taps, self.presses = [], []
        self.on_tap = self.on_press = self.on_draw = lambda _: None
        self.navigator.open_page(self)
        self.navigator.signal = ACCEPTED  # forces a redraw
        device.wait(300)
        device.tones.clear()

    @property
    def kinds(self):
        return [tap.kind for tap in self.taps]

    @property
    def cards(self):
        return [tap.card_id for tap in self.taps if tap.kind == TAG_CARD]

    def get_buttons(self):
        return [Button("", bind_arguments(self._record_press, index)) for index in (A, B, X, Y)]

    def handle_tap(self, tap):
        self.taps.append(tap)
        self.on_tap(tap)

    def draw(self, screen):
        screen.title, screen.prompt = "Probe", "Ready"
        self.on_draw(screen)

    def _record_press(self, index):
        self.presses.append(index)
        self.on_press(index)


def prepend_to_code_py(device, source):
    """Prepend `source` to the device's code.py, and update the manifest to match."""
    from proctor_host.cards import load_library
    from proctor_host.device.bundle import build_bundle
    from proctor_host.device.installer import install_bundle

    files = build_bundle(load_library(None))
    install_bundle(device.drive, files | {"code.py": source.encode() + b"\n" + files["code.py"]})
