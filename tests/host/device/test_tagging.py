"""Writing and reading stickers from the host, as `proctor deck tag` does."""

from collections import Counter

import pytest

from proctor.io.events import TAG_BADGE, X
from proctor_host.device.tagging import read_sticker, write_sticker
from proctor_host.usb.connection import connect
from tests.support.usb_helpers import (
    attach_device,
    create_tapping_user,
    read_tag_content,
    send_usb_request,
)


@pytest.fixture
def deck(tmp_path):
    path = tmp_path / "deck.txt"
    path.write_text("2 N-001\n1 N-002\n2 J-001\n")
    return path


def test_a_deck_is_tagged_and_no_sticker_counts_twice(proctor, device, deck):
    tags = [device.blank() for _ in range(5)]
    locked, written_tag = device.blank(), device.sticker("M-016")
    locked.lock()
    taps = [tags[0], tags[0], locked, tags[1], tags[0], written_tag, *tags[2:]]
    with attach_device(device, create_tapping_user(device, taps)) as port:
        run = proctor("deck", "tag", deck, "--port", port, "--json")
    assert [read_tag_content(tag) for tag in [*tags, written_tag]] == [
        "N-001",
        "N-001",
        "N-002",
        "J-001",
        "J-001",
        "M-016",
    ]
    assert run.json == {"stickers": {tag.uid.hex(): read_tag_content(tag) for tag in tags}}
    assert all(message in run.err for message in ("already done", "locked", "Make it N-002?", "5 of 5"))
    assert not device.screen.title.startswith("Write")


def test_a_stopped_run_resumes_even_after_the_list_is_edited(proctor, device, deck):
    tags = [device.blank() for _ in range(6)]
    with attach_device(device, create_tapping_user(device, tags[:3], lambda: device.press(X))) as port:
        run = proctor("deck", "tag", deck, "--port", port)
    assert run.status == 2
    assert "3 of 5 stickers are done" in run.err
    deck.write_text("1 M-016\n2 N-001\n2 J-001\n")
    with attach_device(device, create_tapping_user(device, [tags[1], *tags[3:]])) as port:
        run = proctor("deck", "tag", deck, "--port", port, "--json")
    assert "Resuming after 2 of 5" in run.err
    assert Counter(run.json["stickers"].values()) == {"M-016": 1, "N-001": 2, "J-001": 2}
    assert [read_tag_content(tag) for tag in tags] == ["N-001", "N-001", "N-002", "M-016", "J-001", "J-001"]


def test_a_list_with_an_unreadable_line_writes_nothing(proctor, deck):
    deck.write_text("2 N-001\n3 Narto Uzumki\n")
    run = proctor("deck", "tag", deck)
    assert run.status == 2
    assert "Narto" in run.err


def test_the_page_closes_when_the_host_stops_polling(device):
    send_usb_request(device, "stickers.ask", "N-001", "N-001", "1 of 1", [])
    device.wait(5500)
    device.tap(tag := device.blank())
    assert read_tag_content(tag) != "N-001"


def test_a_badge_is_written_and_stickers_are_read(device):
    badge, card = device.blank(), device.sticker("J-001")
    with (
        attach_device(device, create_tapping_user(device, [badge, device.blank(), card, badge])) as port,
        connect([port]) as (connection,),
    ):
        assert write_sticker(connection, "", "Referee") == badge.uid.hex()
        assert read_sticker(connection, "Any card") == (card.uid.hex(), "J-001", False)
        assert read_sticker(connection, "Any card") == (badge.uid.hex(), "", True)
    assert read_tag_content(badge) == TAG_BADGE
