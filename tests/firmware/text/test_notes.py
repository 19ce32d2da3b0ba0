"""A game's notes in words."""

import pytest

from proctor.text.notes import describe_note


@pytest.mark.parametrize(
    ("subject", "value", "expected"),
    [
        ("exposed", ["usb", 12], "Hands may be known: a computer had access"),
        ("stopped", "Wrong card.", "Play stops. Wrong card."),
        ("stopped", None, ""),
        ("time", 0, "Time runs out"),
        ("time", None, ""),
        ("abandoned", True, "The game is left"),
        ("abandoned", "arriving", ""),
        ("sided", [{"N-001": 2, "N-002": -2}, {}], "Cards from the side deck for the next game: P1 2, P2 0"),
        ("tick", 0, ""),
    ],
)
def test_note_is_described_unless_it_is_internal(subject, value, expected):
    assert describe_note(subject, value) == expected
