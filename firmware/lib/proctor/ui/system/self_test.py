"""The guided hardware test. Every step has a timeout, because the faulty component may be a button."""

from micropython import const

from ...io.events import TAG_MULTIPLE, Tap
from ...io.peripherals import CheckResult
from ...io.screen import BAD, DIM, FIRE, GOOD, PLAIN, WATER, Screen
from ..framework.navigator import Navigator, Page
from ..framework.pages import TextPage
from ..screen import NO_BUTTON, Button, bind_arguments, create_buttons

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_STEP_TIMEOUT_MS = const(15_000)
_OUTPUT_PERIOD_MS = const(750)  # of each LED colour, beep and silence
_TONE_HZ = const(2093)
_BUTTON_NAMES = "ABXY"
_RESEAT_ADVICE = "Reseat the display board, which carries %s"


class _Step:
    """If the step fails, `advice` is shown, with "%s" replaced by the pins of `signal_names`."""

    def __init__(self, component: str, question: str, advice: str, signal_names: Sequence[str] = ()) -> None:
        self.component = component
        self.question = question
        self.advice = advice
        self.signal_names = signal_names


_BUTTONS = _Step("Buttons", "Press each button", "No press. " + _RESEAT_ADVICE)
_DISPLAY = _Step("Display", "Are the colours right?", _RESEAT_ADVICE, ("SCK", "MOSI", "CS", "DC", "BL"))
_LED = _Step("LED", "LED red, green, blue?", _RESEAT_ADVICE, ("R", "G", "B"))
_BUZZER = _Step("Buzzer", "Do you hear beeps?", "Check the buzzer's %s, and - to GND", ("+",))
_ANTENNA = _Step("Antenna", "Tap any sticker", "No tag read. Try another sticker, and move the reader away from metal")
_STEPS = _BUTTONS, _DISPLAY, _LED, _BUZZER, _ANTENNA


class SelfTestReportPage(TextPage):
    def __init__(self, navigator: Navigator, results: list[CheckResult]) -> None:
        self.results = results
        paragraphs = [
            ("%s%s: %s" % (prefix, result.component, result.message), colour)
            for is_passed, prefix, colour in ((False, "FAIL ", BAD), (True, "OK ", GOOD), (None, "", DIM))
            for result in results
            if result.is_passed is is_passed
        ]
        failure_count = sum([result.is_passed is False for result in results])
        title = "Self-test: %d failed" % failure_count if failure_count else "Self-test: no faults"
        super().__init__(navigator, title, paragraphs)


class SelfTestPage(Page):
    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator
        self._results: list[CheckResult] = []
        self._unpressed_names = set(_BUTTON_NAMES)
        self._step_start_ms = navigator.now_ms
        self._period_index = -1

    @property
    def title(self) -> str:
        return "Self-test %d/%d: %s" % (len(self._results) + 1, len(_STEPS), self._step.component)

    @property
    def question(self) -> str:
        return self._step.question

    @property
    def _step(self) -> _Step:
        return _STEPS[len(self._results)]

    def get_buttons(self) -> list[Button]:
        if self._step is _BUTTONS:
            return [
                Button("Press" if name in self._unpressed_names else "OK", bind_arguments(self._record_press, name))
                for name in _BUTTON_NAMES
            ]
        is_antenna_step = self._step is _ANTENNA
        return create_buttons(
            b=NO_BUTTON if is_antenna_step else Button("Yes", bind_arguments(self._finish_step, True, "Works")),
            x=Button("Stop", self._cancel_test),
            y=Button("No luck" if is_antenna_step else "No", self._fail_step),
        )

    def handle_tap(self, tap: Tap) -> None:
        if self._step is _ANTENNA and tap.kind != TAG_MULTIPLE:
            self._finish_step(True, "It read a tag")

    def handle_tick(self) -> bool:
        elapsed_ms = self.navigator.now_ms - self._step_start_ms
        if elapsed_ms < _STEP_TIMEOUT_MS:
            self._update_outputs(elapsed_ms // _OUTPUT_PERIOD_MS)
            return False
        if self._step in (_BUTTONS, _ANTENNA):
            self._fail_step()
        else:
            self._finish_step(None, "No answer. If it does not work: " + self._format_advice())
        return True

    def draw(self, screen: Screen) -> None:
        screen.title = self.title
        screen.set_body([(self.question, PLAIN)])  # not the prompt, which a reader fault replaces
        if self._step is _DISPLAY:
            screen.body += [("Red", FIRE), ("Green", GOOD), ("Blue", WATER), ("White", PLAIN)]
        screen.prompt = "Answer within %d s" % (_STEP_TIMEOUT_MS // 1000)

    def _update_outputs(self, period_index: int) -> None:
        if period_index == self._period_index:
            return
        self._period_index = period_index
        if self._step is _LED:
            self.navigator.peripherals.set_led(*[255 * (period_index % 3 == channel) for channel in range(3)])
        elif self._step is _BUZZER:
            self.navigator.peripherals.set_tone(0 if period_index % 2 else _TONE_HZ)

    def _record_press(self, button_name: str) -> None:
        self._unpressed_names.discard(button_name)
        if not self._unpressed_names:
            self._finish_step(True, "All four work")

    def _format_advice(self) -> str:
        step = self._step
        signal_names = sorted(self._unpressed_names) if step is _BUTTONS else step.signal_names
        return step.advice.replace("%s", self.navigator.peripherals.describe_wiring(step.component, signal_names))

    def _fail_step(self) -> None:
        if self._step is _ANTENNA and self.navigator.peripherals.has_reader_fault:
            self._finish_step(None, "Not tested, as the reader has a fault")
        else:
            self._finish_step(False, self._format_advice())

    def _finish_step(self, is_passed: bool | None, message: str) -> None:
        navigator = self.navigator
        navigator.peripherals.stop_signal()
        result = CheckResult(self._step.component, is_passed, message + ".")
        if self._step is _STEPS[-1]:
            results = self._results + [result] + navigator.peripherals.run_hardware_checks()
            navigator.close_page()
            navigator.open_page(SelfTestReportPage(navigator, results))
        else:
            self._results.append(result)
            self._step_start_ms, self._period_index = navigator.now_ms, -1

    def _cancel_test(self) -> None:
        self.navigator.peripherals.stop_signal()
        self.navigator.close_page()
