import random

import pytest

from proctor.io.events import TAG_BADGE, TAG_BLANK, TAG_CARD, TAG_FOREIGN, TAG_MULTIPLE, TAG_UNSUPPORTED
from proctor_host.simulator import BankCard, Phone, Tag
from proctor_host.simulator.models.pn532 import BAD_CHECKSUM, CUT_OFF, FAULTS, LOST_ACK, NO_ANSWER, NOISE
from tests.support.probe_page import ProbePage

BANK_UID = bytes.fromhex("04112233445566")


def test_each_kind_of_sticker_is_classified(device, probe):
    card, foreign = device.sticker("N-001"), device.blank()
    foreign.store(4, b"\x03\x0c\xd1\x01\x08U\x04example\xfe\0")
    for tag in (card, device.badge(), device.blank(), foreign):
        device.tap(tag)
    assert probe.kinds == [TAG_CARD, TAG_BADGE, TAG_BLANK, TAG_FOREIGN]
    assert (probe.taps[0].uid, probe.taps[0].card_id) == (card.uid, "N-001")


def test_a_card_resting_for_a_minute_is_one_tap(device, probe):
    device.place(device.sticker("N-001"))
    device.wait(60_000)
    assert probe.cards == ["N-001"]


@pytest.mark.parametrize("missed_poll_count", [1, 2, 3])
def test_missed_polls_are_one_tap(device, probe, missed_poll_count):
    card = device.sticker("N-001")
    device.place(card)
    for _ in range(10):
        card.deaf_polls = missed_poll_count
        device.wait(500)
        assert card.deaf_polls == 0
    assert probe.cards == ["N-001"]


@pytest.mark.parametrize(("gap_ms", "expected_tap_count"), [(20, 1), (150, 1), (300, 2)])
def test_a_short_gap_is_debounced_and_a_long_gap_is_a_second_tap(device, probe, gap_ms, expected_tap_count):
    device.board.stride_us = 0
    card = device.sticker("N-001")
    device.place(card)
    device.reader.lift(card)
    device.wait(gap_ms)
    device.tap(card)
    assert len(probe.taps) == expected_tap_count


def test_cards_in_quick_succession_all_count(device, probe):
    cards = [device.sticker(f"N-00{number}") for number in range(1, 7)]
    for card in cards + cards[:1]:
        device.place(card)
        device.reader.lift(card)
    assert probe.cards == [f"N-00{number}" for number in (1, 2, 3, 4, 5, 6, 1)]


def test_a_long_pause_does_not_repeat_a_resting_card(device, probe):
    probe.on_press = lambda _: device.board.advance_us(3_000_000)
    device.place(device.sticker("N-001"))
    for _ in range(8):
        device.press(0)
    device.wait(1000)
    assert probe.cards == ["N-001"]


def test_a_card_left_on_through_a_power_cut_is_not_tapped_again(device):
    card = device.sticker("N-001")
    device.place(card)
    device.power_off()
    device.power_on()
    device.wait(2000)
    assert device.shell.peripherals.tap_durations_ms == []
    probe = ProbePage(device)
    device.lift(card)
    device.tap(card)
    assert probe.cards == ["N-001"]


def test_two_cards_are_reported_once_as_a_stack_and_neither_is_read(device, probe):
    first, second = device.sticker("N-001"), device.sticker("N-002")
    device.reader.place(first)
    device.reader.place(second)
    device.wait(2000)
    device.lift(first)
    device.lift(second)
    assert probe.kinds == [TAG_MULTIPLE]
    device.tap(second)
    assert probe.cards == ["N-002"]


def test_a_card_put_on_a_resting_one_is_refused(device, probe):
    device.place(device.sticker("N-001"))
    device.tap(device.sticker("N-002"))
    device.wait(1000)
    assert probe.kinds == [TAG_CARD, TAG_MULTIPLE]


def test_a_bank_card_with_a_sticker_is_a_stack(device, probe):
    device.reader.place(BankCard(BANK_UID))
    device.place(device.sticker("N-001"))
    device.wait(1000)
    assert probe.kinds == [TAG_MULTIPLE]


@pytest.mark.parametrize("create_tag", [Phone, lambda: BankCard(BANK_UID), lambda: Tag(b"\x01\x02\x03\x04")])
def test_other_tag_types_are_reported_once_and_sent_no_commands(device, probe, create_tag):
    tag, commands = create_tag(), []
    tag.handle_command = commands.append
    device.place(tag)
    device.wait(3000)
    device.lift(tag)
    device.tap(device.sticker("N-001"))
    assert (probe.kinds, commands) == ([TAG_UNSUPPORTED, TAG_CARD], [])


def test_a_read_protected_sticker_is_reported(device, probe):
    tag = device.blank()
    tag.protect(reading=True)
    device.place(tag)
    device.wait(2000)
    assert probe.kinds == [TAG_UNSUPPORTED]


def test_a_card_removed_during_a_read_is_read_correctly_or_ignored(device, probe):
    outcomes = set()
    for ms in range(30):
        card = device.sticker("N-001")
        probe.taps.clear()
        device.reader.place(card)
        device.after(ms / 2, lambda card=card: device.reader.lift(card))
        device.wait(400)
        outcomes.add(tuple(probe.kinds))
    assert outcomes == {(), (TAG_CARD,)}
    assert device.shell.peripherals.reader.fault_count == 0


@pytest.mark.parametrize(
    ("fault", "expected_text"),
    [
        (BAD_CHECKSUM, "garbled"),
        (LOST_ACK, "garbled"),
        (NOISE, "garbled"),
        (NO_ANSWER, "stalled"),
        (CUT_OFF, "garbled"),
    ],
)
def test_a_fault_is_reported_and_clears_automatically(device, probe, fault, expected_text):
    operation_count = device.flash.operation_count
    device.reader.faults += [fault]
    device.wait(800)
    assert expected_text in device.screen.prompt
    device.wait(3000)
    assert (device.screen.prompt, probe.taps, device.flash.operation_count) == ("Ready", [], operation_count)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("good_command_count", range(4))
def test_a_fault_during_a_tap_neither_loses_nor_doubles_it(device, probe, fault, good_command_count):
    device.reader.faults += [""] * good_command_count + [fault]
    device.place(device.sticker("N-001"))
    device.wait(5000)
    assert (probe.cards, len(probe.taps), device.reader.faults, device.screen.prompt) == (["N-001"], 1, [], "Ready")


def test_the_reader_recovers_after_a_disconnection(device, probe):
    held_card = device.sticker("N-001")
    device.place(held_card)
    device.reader.plug(False)
    device.wait(5000)
    assert device.screen.prompt == "No reader: check its wires"
    device.press(2)
    device.wait(100)
    device.reader.plug(True)
    device.wait(4000)
    device.lift(held_card)
    device.tap(device.sticker("N-002"))
    assert (probe.presses, probe.cards, device.screen.prompt) == ([2], ["N-001", "N-002"], "Ready")


def test_the_reader_is_reinitialised_after_a_brief_power_loss(device, probe):
    device.reader.plug(True)
    device.wait(1000)
    device.tap(device.sticker("N-001"))
    assert probe.cards == ["N-001"]


def test_a_missing_reader_is_reported_at_startup(device):
    device.power_off()
    device.reader.plug(False)
    device.power_on()
    assert device.screen.prompt == "No reader: check its wires"


@pytest.mark.parametrize("reset_wired", [True, False])
def test_a_disconnected_irq_wire_is_reported(device, probe, reset_wired):
    device.reader.reset_wired = reset_wired
    device.reader.irq_wired = False
    device.wait(2000)
    assert device.screen.prompt == "Reader: check the IRQ wire"
    device.reader.irq_wired = True
    device.wait(4000)
    assert device.screen.prompt == "Ready"


@pytest.mark.parametrize("reset_wired", [True, False])
def test_a_stale_response_is_discarded_after_a_restart(device, reset_wired):
    device.reader.reset_wired = reset_wired
    card = device.sticker("N-001")
    device.reader.place(card)
    device.board.clock.advance_us(20_000)  # the PN532 responds, but the firmware does not read the response
    device.reader.lift(card)
    assert not device.reader.read_irq_pin()
    device.board.pending_reset_reason = "SOFTWARE"
    device.wait(5000)
    hardware = device.shell.peripherals
    assert (device.supervisor.boot_count, hardware.tap_durations_ms, hardware.reader.fault_count) == (2, [], 0)


def test_a_corrupt_read_with_a_valid_frame_checksum_is_retried(device, probe):
    chip = device.shell.peripherals.reader.chip
    read, truncated_lengths = chip.read_pages, [10]
    chip.read_pages = lambda page: read(page)[: truncated_lengths.pop() if truncated_lengths else 16].ljust(16, b"\0")
    device.tap(device.sticker("N-001"))
    assert (probe.cards, len(probe.taps), truncated_lengths) == (["N-001"], 1, [])


@pytest.mark.faults
@pytest.mark.parametrize("seed", range(5))
def test_every_tap_counts_once_under_random_faults(device, probe, seed):
    rng = random.Random(seed)
    device.board.stride_us = rng.choice([0, 25_000])
    device.reader.reset_wired = seed % 2 == 0
    card_ids = [f"N-{rng.randrange(1, 50):03}" for _ in range(200)]
    for card_id in card_ids:
        card = device.sticker(card_id)
        device.reader.faults += [rng.choice([*FAULTS, "", ""]) for _ in range(rng.randrange(5))]
        device.place(card)
        while device.reader.faults:
            device.wait(200)
        device.wait(1300)
        device.lift(card)
    assert (probe.cards, len(probe.taps)) == (card_ids, len(card_ids))
