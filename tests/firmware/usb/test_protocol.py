"""The USB protocol and its handling of invalid input."""

import random
from binascii import crc32
from threading import RLock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor import VERSION
from proctor.drivers.usb_link import MAX_REQUEST_SIZE, PROTOCOL_VERSION, UsbLink, decode_message, encode_message
from proctor.storage import manifest
from proctor.usb.dispatcher import CommandDispatcher
from proctor_host.simulator import Device
from proctor_host.simulator.usb_bridge import serve_simulator_port
from proctor_host.usb.connection import Connection, NoResponseError, connect
from proctor_host.usb.ports import Port
from tests.support.usb_helpers import HAND_CARD_IDS, attach_device, send_usb_request, start_game

deterministic = settings(derandomize=True, deadline=None, database=None, max_examples=60)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)
messages = st.tuples(json_values, st.integers(), json_values, json_values).map(list)
noise = st.lists(st.binary(max_size=40) | st.sampled_from([b"@", b"\n", b"@\n", b"x" * MAX_REQUEST_SIZE]), max_size=8)


def frame_body(body):
    return b"@%08x%s\n" % (crc32(body), body)


class ChunkedPort:
    """A serial port that transfers at most `chunk_size` bytes in each call."""

    def __init__(self, data, chunk_size):
        self.data, self.chunk_size, self.sent = data, chunk_size, b""

    @property
    def in_waiting(self):
        return min(len(self.data), self.chunk_size)

    def read(self, count):
        chunk, self.data = self.data[:count], self.data[count:]
        return chunk

    def write(self, data):
        self.sent += data[: self.chunk_size]
        return min(len(data), self.chunk_size)


@deterministic
@given(messages, st.data())
def test_a_message_round_trips_and_a_changed_byte_is_detected(message, data):
    line = bytearray(encode_message(message))
    assert decode_message(bytes(line)) == message
    line[data.draw(st.integers(0, len(line) - 2))] ^= data.draw(st.integers(1, 255))
    assert decode_message(bytes(line)) is None


@pytest.mark.parametrize("body", [b"", b"[1,2", b"\xff", b"{}", b"[1,2,3]", b"[1,[],3,4]", b"[" * 5000, b"9" * 5000])
def test_an_invalid_body_with_a_valid_checksum_is_ignored(body):
    assert decode_message(frame_body(body)) is None


@deterministic
@given(noise, noise, st.integers(7, 300))
def test_requests_are_parsed_among_noise_with_any_chunk_size(before, between, chunk_size):
    first, second = (b"\n" + encode_message([PROTOCOL_VERSION, request_id, "no.such", []]) for request_id in (1, 2))
    port = ChunkedPort(b"".join(before) + first + b"".join(between) + second, chunk_size)
    link = UsbLink(port, CommandDispatcher({}, None))
    for _ in range(len(port.data) // 7 + 200):
        pending_size = len(port.data)
        link.poll_requests(0)
        assert pending_size - len(port.data) <= 256
        assert len(link._received) <= MAX_REQUEST_SIZE + 256
    assert [decode_message(line)[1:3] for line in port.sent.splitlines()] == [[1, False], [2, False]]


def test_an_unread_reply_is_discarded_after_a_timeout():
    port = ChunkedPort(encode_message([PROTOCOL_VERSION, 1, "no.such", []]) * 2, 256)
    port.write = lambda data: 0
    link = UsbLink(port, CommandDispatcher({}, None))
    assert sum(link.poll_requests(now_ms) for now_ms in range(0, 5000, 100)) == 2


def test_another_protocol_version_may_use_only_device_commands(device):
    assert send_usb_request(device, "device.hello", protocol=PROTOCOL_VERSION + 1)[1]["version"] == VERSION
    succeeded, reason = send_usb_request(device, "doctor.check", protocol=PROTOCOL_VERSION + 1)
    assert not succeeded
    assert "proctor flash" in reason


COMMANDS = ["device.hello", "device.installed", "device.restart", "stickers.ask", "stickers.poll", "stickers.finish"]
COMMANDS += ["doctor.check", "doctor.crash", "doctor.begin", "doctor.follow", "doctor.timings", "doctor.read_tag"]
commands = st.sampled_from(COMMANDS) | json_values


@pytest.mark.parametrize("in_game", [False, True])
def test_no_request_crashes_the_device_or_changes_a_game(device, in_game):
    if in_game:
        start_game(device)
    before = device.screen.text(), (device.drive / "games.bin").read_bytes(), device.flash.nvm[:]

    @deterministic
    @given(commands, st.lists(json_values, max_size=4))
    def send_request(command, arguments):
        reply = str(send_usb_request(device, command, *arguments))
        assert not any(card_id in reply for card_id in HAND_CARD_IDS)

    send_request()
    assert device.supervisor.boot_count == 1
    if in_game:
        assert before == (device.screen.text(), (device.drive / "games.bin").read_bytes(), device.flash.nvm[:])


@pytest.mark.parametrize(
    "flood",
    [
        random.Random(5).randbytes(200_000),
        b"@\n" * 50_000,
        b"x" * 200_000,
        b"".join(encode_message([PROTOCOL_VERSION, 1, command, []]) for command in COMMANDS) * 300,
        encode_message([PROTOCOL_VERSION, 1, "device.drive", []]) * 2000,
    ],
    ids=["noise", "empty lines", "one unterminated line", "requests", "update requests"],
)
def test_continuous_input_does_not_affect_a_game(flood):
    def play_opening(data):
        device = Device(pixels=False)
        device.power_on()
        start_game(device)
        device.usb.write(data)
        screens = []
        for card_id in ("M-016", "J-015", "N-003", "N-004", "N-005"):
            device.tap(device.sticker(card_id))
            screens.append(device.screen.text())
        assert not data or 0 < len(device.board.from_host) < len(data)  # the flood was running throughout
        device.power_off()
        return screens

    assert play_opening(flood) == play_opening(b"")


def test_a_port_that_is_not_a_proctor_is_reported(monkeypatch):
    monkeypatch.setattr("proctor_host.usb.connection.REPLY_TIMEOUT_SECONDS", 0.1)
    with pytest.raises(NoResponseError, match="echo does not answer"):
        Connection(Port("echo", "loop://"))


def test_a_reply_to_an_earlier_request_is_ignored(device):
    device.usb.write(encode_message([PROTOCOL_VERSION, -1, "doctor.crash", []]) + b"@half a line")
    with attach_device(device) as url, Connection(Port("test", url)) as connection:
        assert connection.uid == device.board.uid.hex().upper()


@deterministic
@given(st.binary(max_size=60), st.integers(0, 60))
def test_a_corrupt_manifest_never_verifies(tmp_path_factory, garbage, prefix_size):
    directory = tmp_path_factory.mktemp("drive")
    (directory / "a.py").write_bytes(b"new")
    (directory / "b.py").write_bytes(b"old")
    encoded = manifest.encode_manifest([(crc32(b"new"), 3, 0, "a.py"), (crc32(b"new"), 3, 0, "b.py")])
    (directory / manifest.FILE_NAME).write_bytes(encoded[:prefix_size] + (garbage if prefix_size > 11 else b""))
    assert manifest.find_corrupt_file(f"{directory}/") != ""


def test_the_documented_host_example_runs_a_command(device):
    with serve_simulator_port(device, RLock()), connect(["sim"]) as devices:
        results = [connection.ask("doctor.check") for connection in devices]
    assert [[row[:2] for row in rows] for rows in results] == [[["Reader", True], ["Battery", True], ["Storage", True]]]
