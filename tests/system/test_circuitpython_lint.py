import pytest

from proctor_host.paths import FIRMWARE_DIRECTORY
from tests.support.circuitpython_lint import MAX_MODULE_BYTES, find_violations

UI_MODULE_PATH = "lib/proctor/ui/example.py"


def test_the_firmware_has_no_violations():
    paths = sorted(FIRMWARE_DIRECTORY.rglob("*.py"))
    assert FIRMWARE_DIRECTORY / "code.py" in paths
    violations = [
        violation
        for path in paths
        for violation in find_violations(path.read_text("utf-8"), path.relative_to(FIRMWARE_DIRECTORY).as_posix())
    ]
    assert not violations, "\n".join(violations)


@pytest.mark.parametrize(
    ("source", "expected_message"),
    [
        *[
            (f"import {module}", f"lacks {module}")
            for module in ["typing", "dataclasses", "enum", "functools", "itertools", "copy", "heapq", "os.path"]
        ],
        *[
            (f"name.{method}()", f"lacks .{method}()")
            for method in ["ljust", "rjust", "zfill", "title", "capitalize", "removeprefix", "_replace", "hexdigest"]
        ],
        ("from __future__ import annotations", "lacks __future__"),
        ("from collections import defaultdict", "lacks collections.defaultdict"),
        ("def f():\n    from typing import Any", "lacks typing"),
        ("if TYPE_CHECKING:\n    pass\nelse:\n    import typing", "lacks typing"),
        ("os.replace(a, b)", "lacks os.replace"),
        ("os.path.join(a, b)", "lacks os.path"),
        ("struct.Struct('B')", "lacks struct.Struct"),
        ("random.shuffle(deck)", "lacks random.shuffle"),
        ("try:\n    f()\nexcept FileNotFoundError:\n    pass", "lacks FileNotFoundError"),
        ("try:\n    f()\nexcept UnicodeDecodeError:\n    pass", "lacks UnicodeDecodeError"),
        ("match a:\n    case 1:\n        pass", "`match`"),
        ("[*a, b]", "`*`"),
        ("f((*a, b))", "`*`"),
        ("{**d}", "`**`"),
        ("def f(a, /): pass", "`/`"),
        ("name[::-1]", "stepped"),
        ("next(cards, None)", "default"),
        ("zip(a, b, strict=True)", "strict"),
        ("class A:\n    __slots__ = ()", "__slots__"),
        ("re.compile('a{2}')", "{n}"),
        ("time.monotonic()", "floats"),
        ("say('\u2192')", "ASCII"),
        ("words.insert(verb in verbs, seat)", "bool"),
        ("words.insert(action.is_first, seat)", "bool"),
        ("cards.sort(key=power)", "unstable"),
        ("sorted(cards, key=lambda card: card.power)", "unstable"),
        ("list(zones.values())", "unordered"),
        ("' '.join(name for name, _ in zones.items())", "unordered"),
        ("for name, zone in zones.items():\n    rows.append(name)", "unordered"),
        ("zones.popitem()", "unordered"),
        pytest.param("a = 1\n" * (MAX_MODULE_BYTES // 5), "exceeds the limit", id="large"),
    ],
)
def test_unsupported_code_is_reported(source, expected_message):
    [violation] = find_violations(source, UI_MODULE_PATH)
    assert expected_message in violation


def test_builtin_io_is_reported_only_in_the_engine():
    [violation] = find_violations("print(state)", "lib/proctor/engine/example.py")
    assert "may not do I/O" in violation
    assert find_violations("print(state)", UI_MODULE_PATH) == []


@pytest.mark.parametrize(
    "source",
    [
        "if TYPE_CHECKING:\n    from typing import Any\n    from ..drivers import tag_reader",
        "from ..engine.model.cards import Card\nfrom .screen import Screen\nfrom .. import VERSION",
        "first, *rest = words\nf(*words, **options)",
        "words.insert(1 if is_first else 0, seat)",
        "screen.title = 'Play'",
        "sorted(cards, key=lambda card: (card.power, card.id))",
        "sorted(name for name, _ in zones.items())",
        "for name, zone in zones.items():\n    counts[name] = len(zone)",
        "list(zones.values())  # any order",
        pytest.param("# " + "comment " * MAX_MODULE_BYTES, id="large before stripping"),
    ],
)
def test_supported_code_is_accepted(source):
    assert find_violations(source, UI_MODULE_PATH) == []
