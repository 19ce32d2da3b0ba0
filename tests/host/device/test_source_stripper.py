import ast
import re

import pytest

from proctor_host.cards import load_library
from proctor_host.device.bundle import build_bundle
from proctor_host.device.source_stripper import strip_source
from proctor_host.paths import FIRMWARE_DIRECTORY
from proctor_host.simulator import Device


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('"""Module.\n\nMore."""\nx = "# text"  # comment\n', '\n\n\nx = "# text"\n'),
        ("# SPDX-License-Identifier: MIT\n# comment\n", "# SPDX-License-Identifier: MIT\n\n"),
        ("def f(a: int, *b: 'X', c: dict[a:b] = 1) -> 'Y':\n    '''Doc.'''\n", "def f(a, *b, c = 1):\n    pass\n"),
        ("def f(a: (int)) -> (\n    int\n): return a\n", "def f(a)\\\n\\\n: return a\n"),
        ("x: list[\n    int  # comment\n] = [1]\n", "x\\\n\\\n = [1]\n"),
        ("class A:\n    '''Doc.'''\n    x: int\n    y: int\n", "class A:\n    pass\n\n\n"),
        ("class A:\n    x: int\n    y: int = 1\n", "class A:\n\n    y = 1\n"),
        ("x: int; y = 1; z: int\n", "pass; y = 1;\n"),
        ("é = 'é'; y: 'é' = 1  # é\r\n", "é = 'é'; y = 1\n"),
        ("TYPE_CHECKING = False\nif TYPE_CHECKING:\n    import typing  # comment\nx = 1\n", "\n\n\nx = 1\n"),
        ("class A:\n    if TYPE_CHECKING:\n        def f(self) -> int: ...\n", "class A:\n    pass\n\n"),
    ],
)
def test_text_with_no_run_time_effect_is_removed(source, expected):
    assert strip_source(source.encode()).decode() == expected
    ast.parse(expected)


@pytest.mark.parametrize(
    "source",
    [
        "TYPE_CHECKING = False\nif TYPE_CHECKING:\n    x = 1\nelse:\n    x = 2\n",
        "TYPE_CHECKING = False\nif x:\n    x = 1\nelif TYPE_CHECKING:\n    x = 2\n",
        "def f():\n    x: int\n    def g():\n        nonlocal x\n",
        'x = """a  \n  # b\n"""\n',
    ],
)
def test_text_with_a_run_time_effect_is_kept(source):
    assert strip_source(source.encode()).decode() == source


def walk_run_time_nodes(node):
    """Yield the line number and content of each name, attribute and constant that is evaluated."""
    match node:
        case ast.Expr(value=ast.Constant(value=str())) | ast.AnnAssign(value=None):
            return
        case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=[]) | ast.Assign(targets=[ast.Name(id="TYPE_CHECKING")]):
            return
        case ast.Name(id=content) | ast.Attribute(attr=content) | ast.Constant(value=content) | ast.arg(arg=content):
            yield node.lineno, content
    for child in ast.iter_child_nodes(node):
        if child not in (getattr(node, "annotation", None), getattr(node, "returns", None)):
            yield from walk_run_time_nodes(child)


def test_flashed_modules_match_the_source_line_for_line():
    files = build_bundle(load_library())
    source_paths = {
        path.relative_to(FIRMWARE_DIRECTORY).as_posix(): path for path in FIRMWARE_DIRECTORY.glob("lib/**/*.py")
    }
    assert {path for path in files if path.startswith("lib/proctor/")} == source_paths.keys()
    for drive_path, source_path in source_paths.items():
        expected = list(walk_run_time_nodes(ast.parse(source_path.read_bytes())))
        assert list(walk_run_time_nodes(ast.parse(files[drive_path]))) == expected, drive_path


def test_flashed_libraries_keep_their_licence():
    library_source = build_bundle(load_library())["lib/adafruit_ticks.py"]
    assert b"# SPDX-License-Identifier: MIT" in library_source
    assert b'"""' not in library_source


def test_a_crash_trace_gives_source_files_and_lines():
    device = Device(pixels=False, strict=False)
    device.power_on()
    journal = device.shell.store.journal
    device.shell.pages[-1].handle_button = None  # the next press raises TypeError
    device.press(0)
    device.wait(500)
    frames = re.findall(r'File "/(.+)", line (\d+), in (\w+)', journal.get_setting("crash", ""))
    assert len(frames) >= 3
    for drive_path, line_number, function_name in frames:
        assert any(
            isinstance(node, ast.Call) and node.lineno == int(line_number)
            for function in ast.walk(ast.parse((FIRMWARE_DIRECTORY / drive_path).read_bytes()))
            if isinstance(function, ast.FunctionDef) and function.name == function_name
            for node in ast.walk(function)
        ), f"{drive_path}:{line_number} is not a call in {function_name}"
