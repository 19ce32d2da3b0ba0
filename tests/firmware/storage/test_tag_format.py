import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor.io.events import TAG_BADGE, TAG_BLANK, TAG_CARD, TAG_FOREIGN, TAG_NEWER_FORMAT, TAG_PARTLY_WRITTEN
from proctor.storage import tag_format

UID = bytes.fromhex("04a1b2c3d4e580")
uids = st.binary(min_size=7, max_size=7)
card_ids = st.text(st.characters(min_codepoint=33, max_codepoint=126), min_size=1, max_size=10)
deterministic_settings = settings(derandomize=True, max_examples=200, deadline=None)


def test_version_1_stickers_still_read():
    card = tag_format.decode_payload(UID, bytes.fromhex("f5104657da556d292ed87015047a68f5"))
    assert (card.kind, card.uid, card.card_id) == (TAG_CARD, UID, "N-001")
    assert tag_format.decode_payload(UID, bytes.fromhex("f51116c1c3401f12ed75b8be04d5a3f5")).kind == TAG_BADGE


@deterministic_settings
@given(uids, card_ids)
def test_any_card_id_round_trips(uid, card_id):
    payload = tag_format.encode_payload(uid, card_id)
    assert len(payload) == 16
    assert tag_format.decode_payload(uid, payload).card_id == card_id


def test_an_id_that_does_not_fit_is_refused():
    with pytest.raises(ValueError, match="too long"):
        tag_format.encode_payload(UID, "N-123456789")


def test_the_card_id_is_masked_differently_for_each_uid():
    first, second = tag_format.encode_payload(UID, "N-001"), tag_format.encode_payload(UID[:6] + b"\x81", "N-001")
    assert b"001" not in first
    assert first[2:12] != second[2:12]


def test_a_payload_copied_to_another_uid_is_invalid():
    assert (
        tag_format.decode_payload(UID[:6] + b"\x81", tag_format.encode_payload(UID, "N-001")).kind == TAG_PARTLY_WRITTEN
    )


def test_any_flipped_bit_is_detected():
    payload_bits = int.from_bytes(tag_format.encode_payload(UID, "N-001"))
    assert {tag_format.decode_payload(UID, (payload_bits ^ 1 << bit).to_bytes(16)).kind for bit in range(128)} == {
        TAG_PARTLY_WRITTEN
    }


def test_random_bytes_are_never_a_card():
    rng = random.Random(1)
    for _ in range(5000):
        assert tag_format.decode_payload(UID, b"\xf5\x10" + rng.randbytes(13) + b"\xf5").kind == TAG_PARTLY_WRITTEN
        assert tag_format.decode_payload(UID, rng.randbytes(16)).kind in (TAG_BLANK, TAG_FOREIGN, TAG_PARTLY_WRITTEN)


def test_a_newer_format_version_is_reported(monkeypatch):
    monkeypatch.setattr(tag_format, "_VERSION", 2)
    payload = tag_format.encode_payload(UID, "N-001")
    monkeypatch.undo()
    assert tag_format.decode_payload(UID, payload).kind == TAG_NEWER_FORMAT


@pytest.mark.parametrize(
    ("prefix_hex", "kind"),
    [
        ("0103a00c340300fe", TAG_BLANK),  # NTAG213 from the factory
        ("0300fe", TAG_BLANK),  # NTAG215 from the factory
        ("", TAG_BLANK),
        ("0103a00c340303d00000fe", TAG_BLANK),  # erased by a phone
        ("0103a00c340310d1010c55046578616d", TAG_FOREIGN),  # a web address
        ("0308d101045402656e41fe", TAG_FOREIGN),  # one letter of text
        ("000000000000000000000001", TAG_FOREIGN),
    ],
)
def test_third_party_payloads_are_classified(prefix_hex, kind):
    assert tag_format.decode_payload(UID, bytes.fromhex(prefix_hex).ljust(16, b"\0")).kind == kind
