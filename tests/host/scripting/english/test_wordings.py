"""What invented wordings come to, beside near misses that must stay manual."""

import re
from pathlib import Path

import pytest

from proctor_host.cards.normalization import fold_to_ascii
from tests.host.scripting.english.helpers import notation, translation

WORDINGS = re.findall(r"^([a-z ]+): (.*)\n +(.*)", Path(__file__).with_name("wordings.txt").read_text("utf-8"), re.M)


@pytest.mark.parametrize(("kind", "text", "expected"), WORDINGS)
def test_wording(kind, text, expected):
    assert notation(kind, fold_to_ascii(text)) == expected


def test_a_strange_word_anywhere_is_never_passed_over():
    for kind, text, expected in WORDINGS:
        gaps = [gap.start() for gap in re.finditer(r'(?<!//) (?!//)(?=(?:[^"]*"[^"]*")*[^"]*$)', fold_to_ascii(text))]
        for at in gaps if "manual" not in expected else ():
            spoiled = f"{fold_to_ascii(text)[:at]} seldom{fold_to_ascii(text)[at:]}"
            assert translation(kind, spoiled).manual, spoiled


@pytest.mark.parametrize(
    "slipped",
    [
        'Effect: Your opponent\'s stand-by "Grass" Ninja(s) get -7/-0 during this turn',
        "Effect: Your opponents Stand-By Grass Ninjas gets -7/-0 for the turn.",
        "Effect:Each of the opponent's Stand-by Grass Ninja Ninjas get -7/-0 until the end of this turn .",
        'Effect: All of your opponent\'s "Stand-By" "GRASS" Ninjas // get -7/-0 this turn.',
    ],
)
def test_slips_and_styles_change_nothing(slipped):
    assert notation("jutsu", slipped) == 'do: enemy "Grass" standby ninja gets -7/-0'


def test_it_says_where_it_got_stuck():
    result = translation("ninja", "When this Ninja is healed, hum 7 tunes. // This Ninja cannot be healed or block.")
    assert result.phrases == ("hum 7 tunes.",)
    assert [len(result.applied), len(result.manual)] == [1, 1]
