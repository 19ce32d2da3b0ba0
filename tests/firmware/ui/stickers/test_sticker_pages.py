"""Identifying and writing stickers without a computer."""

import pytest

from proctor.io.events import TAG_PARTLY_WRITTEN, B, X, Y
from proctor_host.simulator.models.tags import BankCard
from tests.support.usb_helpers import (
    enter_number,
    find_row_button,
    get_screen_text,
    open_page,
    read_tag_content,
    send_usb_request,
    start_game,
)


def create_foreign_tag(device):
    tag = device.blank()
    tag.store(4, b"\x03\x0c\xd1\x01\x08Tenhello\xfe\0")
    return tag


def open_write_page(device):
    """Open the device's own page for writing N-002."""
    open_page(device, "stickers.menu", "StickersPage")
    device.press(Y)
    enter_number(device, "N-002")
    return device


@pytest.fixture
def writing_device(device):
    return open_write_page(device)


def test_every_card_is_reachable_in_six_presses(device):
    shell = device.shell
    for card_id in [shell.store.cards.get_card_at(index).id for index in range(shell.store.cards.card_count)]:
        selected_ids = []
        shell.peripherals.feed_watchdog()
        open_page(device, "framework.number_page", "NumberPage", selected_ids.append)
        for _ in range(6):
            if not selected_ids:
                shell.handle_press(find_row_button(shell.render_screen(), card_id))
        assert selected_ids == [card_id]


def test_back_undoes_one_choice_and_then_closes_the_page(device):
    shell, selected_ids = device.shell, []
    pages = list(shell.pages)
    open_page(device, "framework.number_page", "NumberPage", selected_ids.append)
    first_body = shell.render_screen().body
    shell.handle_press(B)
    shell.handle_press(X)
    assert shell.render_screen().body == first_body
    shell.handle_press(X)
    assert (shell.pages, selected_ids) == (pages, [])


def test_copies_and_the_next_card_are_tagged_then_identified(writing_device):
    tags = [writing_device.blank() for _ in range(3)]
    for tag in tags[0], tags[0], tags[1]:
        writing_device.tap(tag)
    assert "2 written" in get_screen_text(writing_device)
    writing_device.press(B)
    writing_device.tap(tags[2])
    assert [read_tag_content(tag) for tag in tags] == ["N-002", "N-002", "N-003"]
    writing_device.press(X)
    writing_device.tap(tags[0])
    assert "Sasuke Uchiha" in get_screen_text(writing_device)
    writing_device.press(B)  # Copy
    writing_device.tap(copy := writing_device.blank())
    assert read_tag_content(copy) == "N-002"


@pytest.mark.parametrize(
    "create_tag", [create_foreign_tag, lambda device: device.sticker("N-001"), lambda device: device.badge()]
)
def test_other_data_is_overwritten_only_on_confirmation(writing_device, create_tag):
    tag, other = create_tag(writing_device), create_tag(writing_device)
    original_payloads = tag.payload, other.payload
    writing_device.place(tag)
    writing_device.press(Y)
    writing_device.lift(tag)
    writing_device.tap(tag)
    writing_device.press(B)
    assert "again to overwrite" in get_screen_text(writing_device)
    writing_device.tap(other)  # the confirmation applied to the first sticker only
    assert (tag.payload, other.payload) == original_payloads
    writing_device.place(tag)
    assert read_tag_content(tag) == "N-002"


def test_a_sticker_in_the_field_is_overwritten_on_the_press(writing_device):
    writing_device.place(tag := create_foreign_tag(writing_device))
    writing_device.press(B)
    assert read_tag_content(tag) == "N-002"


def test_a_locked_sticker_and_a_bank_card_are_reported(writing_device):
    tag = writing_device.blank()
    tag.lock()
    writing_device.tap(tag)
    assert "locked" in get_screen_text(writing_device)
    writing_device.tap(BankCard(b"\1\2\3\4"))
    assert "not a card sticker" in get_screen_text(writing_device)


def test_a_torn_write_is_not_counted_and_a_second_tap_completes_it(writing_device):
    torn_count = 0
    for delay_ms in range(10, 70, 4):
        tag = writing_device.blank()
        writing_device.after(delay_ms, lambda tag=tag: writing_device.reader.lift(tag))
        writing_device.tap(tag)
        if read_tag_content(tag) == TAG_PARTLY_WRITTEN:
            torn_count += 1
            assert "Lifted too soon" in get_screen_text(writing_device)
            writing_device.tap(tag)
            assert read_tag_content(tag) == "N-002"
    assert torn_count


def test_during_a_game_the_pages_do_not_distinguish_cards(device):
    start_game(device)
    writing_device = open_write_page(device)

    def tap_and_read_screen(card_id):
        writing_device.tap(writing_device.sticker(card_id))
        return get_screen_text(writing_device), writing_device.screen.buttons

    assert tap_and_read_screen("N-002") == tap_and_read_screen("J-001")
    writing_device.press(Y)
    writing_device.press(X)
    assert tap_and_read_screen("N-002") == tap_and_read_screen("J-001")
    assert "not named during a game" in get_screen_text(writing_device)
    assert send_usb_request(writing_device, "stickers.ask", None, "", "", [])[0] is False
