import json
import struct
import zlib

import pytest
from PIL import Image

from proctor_host.errors import InputError
from proctor_host.simulator import BankCard, Device, Ntag213
from proctor_host.simulator.tracing import TracingDevice, compute_screen_crc

RECORD = "rules basic\nfirst P1\nP1 draw N-001 N-002\n"


@pytest.fixture
def record_path(tmp_path):
    path = tmp_path / "opening.game"
    path.write_text(RECORD)
    return path


def test_the_crc_covers_big_endian_rgb565_below_row_24():
    pixels = [index * 40503 & 0xFFFF for index in range(320 * 240)]
    image = Image.frombytes("RGB", (320, 240), struct.pack(f"<{len(pixels)}H", *pixels), "raw", "BGR;16")
    included_pixels = pixels[320 * 24 :]
    assert compute_screen_crc(image) == zlib.crc32(struct.pack(f">{len(included_pixels)}H", *included_pixels))


def test_a_trace_reproduces_each_screen_on_another_device(proctor, record_path, tmp_path):
    trace_path = tmp_path / "trace.json"
    result = proctor("replay", record_path, "--device", "--trace", trace_path, "--json").json
    assert result == proctor("replay", record_path, "--device", "--json").json
    events = json.loads(trace_path.read_text())
    assert [event["kind"] for event in events] == ["boot", *["press"] * result["presses"], *["place", "lift"] * 2]
    assert [event["ms"] for event in events] == sorted({event["ms"] for event in events})
    assert len({event["crc"] for event in events}) >= 4

    device, tags = Device(), {}
    for event in events:
        match event:
            case {"kind": "boot"}:
                device.power_on()
            case {"kind": "press", "button": button}:
                device.press(button)
            case {"kind": "place", "uid": uid, "memory": memory}:
                assert len(memory) == 2 * 180
                tags[uid] = Ntag213(bytes.fromhex(uid))
                tags[uid].store(0, bytes.fromhex(memory))
                device.place(tags[uid])
            case {"kind": "lift", "uid": uid}:
                device.lift(tags[uid])
        assert compute_screen_crc(device.panel.render_image()) == event["crc"]


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        ("opening.game --trace trace.json", "requires --device"),
        (". --device --trace trace.json", "--trace writes one game"),
        ("position.game --device --trace trace.json", "starts with `first`"),
        ("opening.game --device --trace opening.game", "is an input"),
        ("opening.game --device --trace position.game", "ends in .json"),
        ("opening.game --device --trace output --html output", "both name"),
    ],
)
def test_an_invalid_call_writes_nothing(proctor, record_path, monkeypatch, arguments, expected_error):
    directory = record_path.parent
    monkeypatch.chdir(directory)
    (directory / "position.game").write_text("rules basic\nP1 hand N-001\nturn P1\n")
    files_before = {path: path.read_bytes() for path in directory.iterdir() if path.is_file()}
    run = proctor("replay", *arguments.split())
    assert run.status == 2
    assert expected_error in run.err
    assert {path: path.read_bytes() for path in directory.iterdir() if path.is_file()} == files_before


def test_inputs_that_the_format_cannot_hold_are_refused():
    device = TracingDevice()
    device.power_on()
    with pytest.raises(InputError, match="not BankCard"):
        device.place(BankCard(b"\x08\x01\x02\x03"))
    device.power_off()
    with pytest.raises(InputError, match="restart"):
        device.power_on()
