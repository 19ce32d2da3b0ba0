import pytest


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path_factory):
    """No test may reach a real board, or the developer's own backups."""
    monkeypatch.setenv("PROCTOR_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setattr("adafruit_board_toolkit.circuitpython_serial.data_comports", list)
    monkeypatch.setattr("adafruit_board_toolkit.circuitpython_serial.repl_comports", list)
    monkeypatch.setattr("psutil.disk_partitions", list)
