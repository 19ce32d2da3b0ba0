import json
from dataclasses import dataclass

import pytest

from proctor_host.cli import main
from tests.support.isolation import isolated_environment  # noqa: F401


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def proctor(capsys, monkeypatch):
    """Runs the `proctor` command in this process."""
    monkeypatch.setenv("PROCTOR_DEBUG", "1")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Run(stop.value.code or 0, *capsys.readouterr())

    return run
