import pytest

from tests.support.cases import expand_lines, list_mismatches
from tests.support.mechanics import MECHANIC_CASES, create_library


@pytest.mark.parametrize("name", MECHANIC_CASES)
def test_mechanic(name):
    rules, scripts, lines = MECHANIC_CASES[name]
    assert list_mismatches(expand_lines(f"rules {rules} / {lines}"), create_library(scripts)) == []
