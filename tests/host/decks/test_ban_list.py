"""Ban lists whose columns, headings or numbers could be misread."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from proctor_host.decks import read_ban_list
from proctor_host.errors import InputError


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Banned/1. The Third Hokage/2. Haku", {"the third hokage": 0, "haku": 0}),
        ("# Limited/Haku/# Banned in tournaments/The Third Hokage", {"haku": 1, "the third hokage": 0}),
        ("Banned (2)/Haku/Kunai", {"haku": 0, "kunai": 0}),
        ("Limited - 2 copies/Haku/No longer banned/Kunai", {"haku": 2}),
        ("Club ban list 2027/1 Haku/Kunai # too strong", {"haku": 1, "kunai": 0}),
        ("Card number,Name,Max copies/N-013,The Third Hokage,1", {"N-013": 1}),
        ("Card number,Name,Restriction/N-013,The Third Hokage,Limited", {"N-013": 1}),
        ("Banned,Limited/N-001,N-013/,Haku", {"N-001": 0, "N-013": 1, "haku": 1}),
        ("Card,Banned,Limited/N-001,x,/N-013,,x", {"N-001": 0, "N-013": 1}),
        ("Card number,Name,Banned/N-013,The Third Hokage,no/N-009,Mizuki,yes", {"N-009": 0}),
        ("Card,Legal/N-013,yes/N-009,no", {"N-009": 0}),
        ("No.,Name,Reason/1,Haku,too strong/2,Kunai,", {"haku": 0, "kunai": 0}),
    ],
)
def test_ban_list_is_parsed(parse_list, text, expected):
    assert parse_list(text.replace("/", "\n"), read_ban_list) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Banned/N-913 The Third Hokage", "no card N-913. The Third Hokage is N-013"),
        ("Banned/N-001/N-0133", 'line 3: "N-0133": there is no card N-133'),
        ("N-999 Pond Skater banned", "there is no card N-999.*--cards"),
        ("Card number,Limit/N-001,1/N-0133,0", "there is no card N-133"),
        ('{"N-001": 1, "N-0133": 0}', "there is no card N-133"),
        ("Allowed/N-0133/Banned/Haku", "there is no card N-133"),
        ("Fireball/Haku", 'no card is named "Fireball"'),
        ("Banned/1 The Third Hokage", "different limits"),
        ("1. Haku/2. Kunai", "limit or list numbering"),
        ("Limited (2)/Haku/Kunai", "limit or the number of cards"),
        ("# Banned/Haku/# Under review/Kunai", "Under review"),
        ("Limited/Haku/# Previously banned/Kunai", "Previously banned"),
        ("Limited/Haku/# Banned (Kunai is new)/Kunai", "does not give its limit"),
        ("Limited/Haku/Note: the rest are banned/Kunai", "does not give its limit"),
        ("Limited: Haku/Kunai", "does not give its limit"),
        ("Card,Ruling/N-013,one per deck", 'column "Ruling"'),
        ("Card,Notes/N-013,limited", 'column "Notes"'),
        ("Card,Banned/N-013,sometimes", '"sometimes"'),
        ("N-013 The Third Hokage (lifted)", '"lifted"'),
        ('{"whitelist": ["N-013"]}', '"whitelist"'),
        ('{"N-013": 0, "N-013": 1}', "occurs twice"),
    ],
)
def test_ambiguous_ban_list_is_refused(parse_list, text, message):
    with pytest.raises(InputError, match=message):
        parse_list(text.replace("/", "\n"), read_ban_list)


KNOWN_HEADINGS = {"Banned": 0, "Forbidden cards": 0, "Limited": 1, "Limited to 2": 2, "Semi-limited": 2, "Allowed": 3}
UNKNOWN_HEADINGS = {"Singletons": 1, "Formerly banned": 3}


@settings(derandomize=True, max_examples=120, deadline=None)
@given(
    st.sampled_from(list(KNOWN_HEADINGS)),
    st.sampled_from([*KNOWN_HEADINGS, *UNKNOWN_HEADINGS]),
    st.sampled_from(["{}", "{}:", "# {}", "## {} in tournaments", "// {}", "**{}**"]),
    st.sampled_from(["{card}", "- {card}", "{ordinal}. {card}", "{ordinal}) {card}"]),
)
def test_any_sections_give_their_limits_or_an_error(
    parse_list, first_heading, second_heading, heading_format, card_format
):
    lines, expected = [], {}
    for heading, card_ids in ((first_heading, ["N-001", "N-002"]), (second_heading, ["J-001"])):
        lines.append(heading_format.format(heading))
        lines += [card_format.format(ordinal=ordinal, card=card_id) for ordinal, card_id in enumerate(card_ids, 1)]
        expected |= dict.fromkeys(card_ids, (KNOWN_HEADINGS | UNKNOWN_HEADINGS)[heading])
    if second_heading in UNKNOWN_HEADINGS:
        with pytest.raises(InputError):
            parse_list("\n".join(lines), read_ban_list)
    else:
        assert parse_list("\n".join(lines), read_ban_list) == {
            key: limit for key, limit in expected.items() if limit < 3
        }
