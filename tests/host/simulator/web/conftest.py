import re
import shutil
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.club import club  # noqa: F401


@pytest.fixture
def isolated_home(tmp_path, monkeypatch):
    """Keep a test's simulator out of the user's data directory, where `--port sim` would find it."""
    for name in ("XDG_DATA_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))


@contextmanager
def run_simulator(*options, expected_warning=""):
    """Run `proctor sim` with `options`, and yield its URL."""
    command = [sys.executable, "-m", "proctor_host", "sim", "--no-browser", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        try:
            url_match = re.search(r"http://\S+", process.stdout.readline())
            assert url_match, process.stderr.read()
            yield url_match[0]
        finally:
            process.send_signal(signal.SIGINT)
            _, stderr = process.communicate(timeout=10)
    assert process.returncode == 0, stderr
    assert expected_warning in stderr if expected_warning else stderr == ""


@pytest.fixture
def start_simulator(isolated_home):
    """Return a function that enters run_simulator until the end of the test."""
    with ExitStack() as stack:
        yield lambda *options, **keywords: stack.enter_context(run_simulator(*options, **keywords))


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert path, "these tests need Chromium on the PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)
