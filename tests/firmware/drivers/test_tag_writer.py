import pytest

from proctor.io.events import TAG_CARD, TAG_PARTLY_WRITTEN
from proctor.storage import tag_format
from proctor_host.simulator.models.pn532 import FAULTS


@pytest.fixture
def writer(device):
    return device.supervisor.sandbox.load_module("proctor.drivers.tag_writer")


@pytest.fixture
def write_tag(device, probe, writer):
    """Return a function that taps a tag and writes J-002 to it. `before_write` is called just before the write."""

    def tap_and_write(tag, before_write=lambda: None):
        results = []

        def on_tap(tap):
            before_write()
            results.append(
                writer.write_tag(device.shell.peripherals.reader, tap.uid, tag_format.encode_payload(tap.uid, "J-002"))
            )

        probe.on_tap = on_tap
        device.tap(tag)
        device.wait(200)
        return results

    return tap_and_write


def decode_tag(tag):
    tap = tag_format.decode_payload(tag.uid, tag.payload)
    return tap.kind, tap.card_id


def test_only_the_four_pages_are_written(device, write_tag):
    tag = device.blank()
    assert write_tag(tag) == [tag_format.WRITE_VERIFIED]
    assert (decode_tag(tag), sorted(tag.written_pages)) == ((TAG_CARD, "J-002"), [4, 5, 6, 7])


def test_a_sticker_with_the_same_payload_is_not_rewritten(device, write_tag):
    tag = device.sticker("J-002")
    assert (write_tag(tag), tag.written_pages) == ([tag_format.WRITE_VERIFIED], [])


@pytest.mark.parametrize(
    "lock",
    [lambda tag: tag.lock(), lambda tag: tag.protect(), lambda tag: tag.store(2, b"\0\0\x20\0")],
    ids=["locked", "password", "one page locked"],
)
def test_a_locked_sticker_is_reported_and_unchanged(device, write_tag, lock):
    tag = device.sticker("N-001")
    lock(tag)
    assert (write_tag(tag), decode_tag(tag)) == ([tag_format.WRITE_LOCKED], (TAG_CARD, "N-001"))


def test_a_write_that_fails_verification_is_not_reported_as_written(device, write_tag):
    tag = device.blank()
    tag.store = lambda page, data: None
    assert write_tag(tag) == [tag_format.WRITE_UNCONFIRMED]


def test_a_sticker_with_another_uid_is_not_written(device, write_tag):
    tag, other = device.blank(), device.sticker("N-001")
    results = write_tag(
        tag,
        lambda: (
            device.reader.lift(tag),
            device.reader.place(other),
            device.after(25, lambda: device.reader.lift(other)),
        ),
    )
    assert (results, other.written_pages) == ([tag_format.WRITE_UNCONFIRMED], [])


def test_a_write_fails_when_the_reader_is_disconnected(device, write_tag):
    assert write_tag(device.blank(), lambda: device.reader.plug(False)) == [tag_format.WRITE_UNCONFIRMED]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_reader_fault_never_produces_a_different_card(device, write_tag, fault):
    for good_command_count in range(9):
        tag = device.sticker("N-001")
        [result] = write_tag(
            tag,
            lambda good_command_count=good_command_count: device.reader.faults.extend(
                [""] * good_command_count + [fault]
            ),
        )
        assert result != tag_format.WRITE_LOCKED
        assert decode_tag(tag) in [(TAG_CARD, "J-002")] + [(TAG_CARD, "N-001"), (TAG_PARTLY_WRITTEN, "")] * (
            result == tag_format.WRITE_UNCONFIRMED
        )
        device.wait(1500)


def create_half_written_tag(device):
    tag = device.blank()
    tag.store(7, tag_format.encode_payload(tag.uid, "M-003")[12:])
    return tag


def create_foreign_tag(device):
    tag = device.blank()
    tag.store(4, b"\x03\x0c\xd1\x01\x08U\x04example\xfe\0")
    return tag


@pytest.mark.parametrize("step_us", [700, pytest.param(67, marks=pytest.mark.faults)])
@pytest.mark.parametrize(
    "create_tag",
    [
        lambda device: device.blank(),
        lambda device: device.sticker("N-001"),
        create_half_written_tag,
        create_foreign_tag,
    ],
)
def test_an_interrupted_write_reads_as_old_new_or_partly_written(device, write_tag, create_tag, step_us):
    outcomes = set()
    for delay_us in range(0, 70_000, step_us):
        tag = create_tag(device)
        original = decode_tag(tag)
        [result] = write_tag(
            tag, lambda delay_us=delay_us, tag=tag: device.after(delay_us / 1000, lambda: device.reader.lift(tag))
        )
        assert result != tag_format.WRITE_LOCKED
        assert result == tag_format.WRITE_UNCONFIRMED or decode_tag(tag) == (TAG_CARD, "J-002")
        outcomes.add(decode_tag(tag))
    assert outcomes == {original, (TAG_PARTLY_WRITTEN, ""), (TAG_CARD, "J-002")}
