"""Run by MicroPython: executes one firmware script, with the hardware's responses read from a recorded trace.

Arguments: SCRIPT_NAME TRACE_PATH DRIVE_DIRECTORY ZLIB_NAME [DISPLAYIO_STUBS_NAME]

This module replaces every module that is written in C on a board. It shares the heap under measurement, so it is
minimal: any attribute that it does not define is a no-op function. It prints one JSON line for each report.
"""

import builtins
import gc
import json
import sys
from binascii import crc32
from os import chdir, listdir, stat, statvfs, unsetenv  # noqa: F401

import ffi  # type: ignore[import-not-found]
import uctypes  # type: ignore[import-not-found]
import vfs  # type: ignore[import-not-found]
from micropython import const

# A trace word holds its kind in the low three bits and a value in the rest. recorder.py writes them.
_TICKS = const(0)
_KEY = const(1)
_PIN = const(2)
_SENT_CRC = const(3)
_BYTES = const(4)  # the value is a length; the bytes follow, padded to whole words
_IN_WAITING = const(5)
_END = const(6)
# Special values of _KEY, for which 0 is no event and 1 to 8 are presses and releases.
_HEAP_SAMPLE = const(9)
_SPAN_BOUNDARY = const(10)
_INFLATE_BUFFER_BYTES = const(1 << 16)

zlib_library = ffi.open(sys.argv[4])  # also resolves libc's symbols
malloc = zlib_library.func("p", "malloc", "L")  # allocates outside the measured heap
uncompress = zlib_library.func("i", "uncompress", "ppPL")
inflate_address = malloc(_INFLATE_BUFFER_BYTES)

trace_size = stat(sys.argv[2])[6]
trace_address = malloc(trace_size)
with open(sys.argv[2], "rb") as trace_file:
    trace_file.readinto(uctypes.bytearray_at(trace_address, trace_size))
trace_words = uctypes.struct(trace_address, {"words": (uctypes.ARRAY, uctypes.UINT32 | trace_size // 4)}).words
word_index = 0
import_module = __import__
pending_screens: list[object] = []


def read_word(expected_kind: int) -> int:
    global word_index
    word: int = trace_words[word_index]
    word_index += 1
    if word & 7 == _END:
        report_screens()
        sys.exit()
    if word & 7 != expected_kind:
        format_exception(ValueError(f"hardware access of kind {expected_kind}; CPython's was of kind {word & 7}"))
    return word >> 3


def mark_span_boundary() -> None:
    """Call unsetenv, which nothing else uses. callgrind starts a new count at each call of it."""
    unsetenv("PROCTOR_SPAN_BOUNDARY")


def print_report(kind: str, value: object) -> None:
    json.dump((kind, value), sys.stdout)
    print()


def report_screens() -> None:
    while pending_screens:
        print_report("screen", pending_screens.pop(0))


def ignore_call(*arguments: object, **options: object) -> None:
    pass


def __getattr__(name: str) -> object:
    return ignore_call


class PeripheralStub:
    """Replaces a pin, a bus, the keypad, the USB port, nvm, and every write-only peripheral."""

    __init__ = switch_to_input = switch_to_output = clear = refresh = root_group = ignore_call
    value = property(lambda self: read_word(_PIN), ignore_call)
    in_waiting = property(lambda self: read_word(_IN_WAITING))
    events = property(lambda self: self)

    def __enter__(self) -> PeripheralStub:
        return self

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        pass

    def read(self, size: int) -> bytes:
        global word_index
        size = read_word(_BYTES)
        received: bytes = uctypes.bytes_at(trace_address + 4 * word_index, size)
        word_index += (size + 3) // 4
        return received

    def write(self, buffer: bytes) -> int:
        if self is not data and read_word(_SENT_CRC) != crc32(buffer) >> 3:
            format_exception(ValueError(f"SPI write of {bytes(buffer)!r} differs from CPython's"))
        return len(buffer)

    def write_readinto(self, output_buffer: bytes, input_buffer: bytearray) -> None:
        self.write(output_buffer)
        input_buffer[:] = self.read(len(input_buffer))

    def readinto(self, buffer: bytearray) -> None:
        self.write_readinto(bytes(len(buffer)), buffer)

    def get(self) -> PeripheralStub | None:
        while (key_code := read_word(_KEY)) == _SPAN_BOUNDARY:
            mark_span_boundary()
        report_screens()
        if key_code == _HEAP_SAMPLE:
            gc.collect()
            print_report("heap", gc.mem_alloc())  # type: ignore[attr-defined]
            return self.get()
        self.key_number, self.pressed = (key_code - 1) >> 1, not key_code & 1
        return self if key_code else None

    def __getitem__(self, span: slice) -> bytes:
        nvm_file.seek(span.start)
        return nvm_file.read(span.stop - span.start)

    def __setitem__(self, span: slice, content: bytes) -> None:
        nvm_file.seek(span.start)
        nvm_file.write(content)


class Display:
    """Replaces the firmware's display driver."""

    show_splash = set_dimmed = ignore_call

    def show_screen(self, screen: object) -> None:
        self.screen = screen
        pending_screens.append(dict(screen.__dict__))


def ticks_ms() -> int:
    return read_word(_TICKS)


def decompress(compressed: bytes) -> bytes:
    """Use the host's zlib. MicroPython's `deflate` allocates a 4 KiB window, which CircuitPython's zlib does not."""
    size = bytearray(_INFLATE_BUFFER_BYTES.to_bytes(8, "little"))
    uncompress(inflate_address, size, compressed, len(compressed))
    content: bytes = uctypes.bytes_at(inflate_address, int.from_bytes(size, "little"))
    return content


def format_exception(error: Exception) -> None:
    """Print the traceback and exit, so that an error which the firmware handles still fails the replay."""
    sys.print_exception(error)  # type: ignore[attr-defined]
    sys.exit(1)


def import_and_collect(name: str, scope: None, local_scope: None, members: tuple[str, ...], level: int) -> object:
    """Collect garbage after loading a module, as CircuitPython does and MicroPython does not."""
    module_count = len(sys.modules)
    module = import_module(name, scope, local_scope, members, level)
    if len(sys.modules) != module_count:
        gc.collect()
    return module


def AddressRange(start: int, length: int) -> bytearray:
    return bytearray(length)


vfs.umount("/")
vfs.mount(vfs.VfsPosix(sys.argv[3]), "/")
chdir("/")
sys.path[:] = ["/lib"]
nvm_file = open("/.nvm", "r+b")  # noqa: SIM115

DigitalInOut = SPI = SPIDevice = Keys = PWMOut = BusDisplay = PeripheralStub
nvm = data = PeripheralStub()
spi_device = cpu = runtime = watchdog = Pull = ResetReason = WatchDogMode = __import__(__name__)
AnalogIn = getmount = lambda argument: runtime
monotonic = monotonic_ns = feed = sleep = int  # built in, like the real ones: a Python function would allocate
reset_reason, readonly, value = "POWER_ON", False, 0x6500
for module_name in (  # noqa: SIM905  # one string takes less heap than a tuple
    "adafruit_bus_device adafruit_bus_device.spi_device analogio board busdisplay busio digitalio displayio "
    "fourwire keypad memorymap microcontroller os pwmio storage supervisor terminalio time traceback usb_cdc usb_hid "
    "usb_midi vectorio watchdog zlib"
).split():
    sys.modules[module_name] = runtime

gc.collect()
mark_span_boundary()
builtins.__import__ = import_and_collect  # type: ignore[assignment]
if sys.argv[5:]:
    execfile("/" + sys.argv[5])  # type: ignore[name-defined]  # noqa: F821
else:
    sys.modules["proctor.drivers.display"] = runtime
execfile("/" + sys.argv[1], {"__name__": "__main__"})  # type: ignore[name-defined]  # noqa: F821
mark_span_boundary()
read_word(_END)
