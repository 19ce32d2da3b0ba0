"""Executed in the globals of hardware_stubs.py when the firmware's display driver is included in a measurement."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .hardware_stubs import ignore_call, import_module, mark_span_boundary, pending_screens


class Group(list):  # type: ignore[type-arg]
    scale = 1
    make_transparent = make_opaque = ignore_call

    def __init__(self, colour_count: int = 0, scale: int = 1, x: int = 0, y: int = 0) -> None:
        super().__init__([0] * colour_count)
        if scale != 1:
            self.scale = scale


class FONT:
    bitmap = 0


class TileGrid(bytearray):
    def __init__(self, bitmap: object, width: int = 1, **options: object) -> None:
        super().__init__(width)


def instrument_display_driver() -> None:
    display_class = import_module("proctor.drivers.display").drivers.display.Display
    original_show, original_splash = display_class.show_screen, display_class.show_splash

    def show_and_report(display: object, screen: object) -> None:
        original_show(display, screen)
        pending_screens.append(dict(screen.__dict__))

    def splash_and_mark(display: object) -> None:
        original_splash(display)
        mark_span_boundary()

    display_class.show_screen, display_class.show_splash = show_and_report, splash_and_mark


Palette = Group
instrument_display_driver()
