"""Wall-clock time of each command in a new process, for three input sizes."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from http.client import HTTPConnection
from pathlib import Path
from time import perf_counter

from proctor_dev.generators.card_database import FULL_CARD_COUNT, write_database
from proctor_host.cards import load_library
from proctor_host.events.file import EventFile
from proctor_host.paths import CARDS_DIRECTORY
from proctor_host.records.random_games import RandomGame
from proctor_host.simulator import Device

type CommandTimes = dict[str, dict[str, float]]  # seconds, by command name and then by input size


@dataclass(frozen=True)
class _Workload:
    size_name: str
    card_count: int
    record_count: int
    player_count: int


_WORKLOADS = (_Workload("typical", FULL_CARD_COUNT, 100, 26), _Workload("large", 45_000, 1000, 256))
INPUT_SIZES = ("small", *(workload.size_name for workload in _WORKLOADS))

_DECK_PATH = CARDS_DIRECTORY / "decks" / "leaf-40.txt"
_PROCTOR_COMMAND = (sys.executable, "-m", "proctor_host")
_EVENT_ROUND_COUNT = 3
_REPEAT_THRESHOLD_S = 1
_HTTP_TIMEOUT_S = 30


class _CommandTimer:
    """Runs commands with PROCTOR_HOME inside `work_directory`, so that they connect to no other simulator."""

    def __init__(self, work_directory: Path) -> None:
        self.work_directory = work_directory
        self.environment = {**os.environ, "PROCTOR_HOME": str(work_directory / "home")}
        self.results: CommandTimes = {}
        self.size_name = INPUT_SIZES[0]

    def record_time(self, name: str, seconds: float) -> None:
        self.results.setdefault(name, {})[self.size_name] = round(seconds, 3)

    def measure_once(self, name: str, *arguments: object, expected_status: int = 0) -> None:
        self.record_time(name, self._run_command(arguments, expected_status))

    def measure_best(self, name: str, *arguments: object) -> None:
        """Record the best of three runs, or the first run if it exceeds `_REPEAT_THRESHOLD_S`."""
        samples = [self._run_command(arguments)]
        if samples[0] < _REPEAT_THRESHOLD_S:
            samples += [self._run_command(arguments) for _ in range(2)]
        self.record_time(name, min(samples))

    def _run_command(self, arguments: tuple[object, ...], expected_status: int = 0) -> float:
        command = [*_PROCTOR_COMMAND, *map(str, arguments)]
        start_time = perf_counter()
        process = subprocess.run(command, cwd=self.work_directory, env=self.environment, capture_output=True, text=True)
        if process.returncode != expected_status:
            raise RuntimeError(
                f"{' '.join(command)} exited with status {process.returncode}; expected {expected_status}:\n"
                f"{process.stdout[-500:]}{process.stderr}"
            )
        return perf_counter() - start_time


def measure_command_times(work_directory: Path, seed: int) -> CommandTimes:
    timer = _CommandTimer(work_directory)
    library = load_library()
    record_path = work_directory / "one.game"
    record_path.write_text(RandomGame(library, "standard", seed).play_game().format_record())
    timer.measure_best("--help", "--help")
    timer.measure_best("replay", "replay", record_path)
    timer.measure_best("replay --html", "replay", record_path, "--html", "one.html")
    timer.measure_best("replay --device", "replay", record_path, "--device")
    timer.measure_best("demo", "demo", "--seed", seed)
    _measure_card_commands(timer, [])
    _measure_simulator(timer, [])
    for workload in _WORKLOADS:
        timer.size_name = workload.size_name
        database_path = write_database(work_directory / f"{workload.card_count}.json", workload.card_count, seed)
        card_options = ["--cards", str(database_path)]
        fits_on_device = workload.card_count <= FULL_CARD_COUNT
        _measure_card_commands(timer, card_options, fits_on_device)
        if fits_on_device:
            _measure_simulator(timer, card_options)
        record_directory = work_directory / f"games-{workload.record_count}"
        record_directory.mkdir()
        for index in range(workload.record_count):
            (record_directory / f"{index}.game").write_text(
                RandomGame(library, "standard", seed + index).play_game().format_record()
            )
        timer.measure_best("replay", "replay", record_directory)
        _measure_event_commands(timer, workload.player_count)
    return timer.results


def _measure_card_commands(timer: _CommandTimer, card_options: list[str], fits_on_device: bool = True) -> None:
    if card_options:  # later runs find the parsed or compiled database in the cache
        timer.measure_once("cards list, first run", "cards", "list", *card_options)
        timer.measure_once("cards check, first run", "cards", "check", *card_options)
    timer.measure_best("cards list", "cards", "list", *card_options)
    timer.measure_best("cards show", "cards", "show", "N-001", *card_options)
    timer.measure_best("cards check", "cards", "check", *card_options)
    timer.measure_best("deck check", "deck", "check", _DECK_PATH, *card_options)
    drive = timer.work_directory / f"drive-{timer.size_name}"
    drive.mkdir()
    device = Device(pixels=False)
    shutil.copy(device.drive / "boot_out.txt", drive)
    timer.measure_once("flash", "flash", "--drive", drive, *card_options, expected_status=0 if fits_on_device else 2)


def _measure_event_commands(timer: _CommandTimer, player_count: int) -> None:
    event_directory = timer.work_directory / f"event-{player_count}"
    event_directory.mkdir()
    deck_paths = [shutil.copy(_DECK_PATH, event_directory / f"Player {index + 1}.txt") for index in range(player_count)]
    event_path = event_directory / "event.toml"
    timer.measure_once("event new", "event", "new", *deck_paths, "--event", event_path)
    for _ in range(_EVENT_ROUND_COUNT):
        timer.measure_once("event pair", "event", "pair", "--event", event_path)
        with EventFile(event_path).edit_document() as document:
            for table in document["rounds"][-1]["tables"]:
                table["result"] = "1-0"
    timer.measure_best("event result", "event", "result", "Player 1", "draw", "--event", event_path)
    timer.measure_best("event standings", "event", "standings", "--event", event_path)
    timer.measure_best("event check", "event", "check", "--event", event_path)


@contextmanager
def _start_simulator(timer: _CommandTimer, card_options: list[str]) -> Iterator[HTTPConnection]:
    command = [*_PROCTOR_COMMAND, "sim", "--no-browser", "--port", "0", *card_options]
    with subprocess.Popen(
        command, cwd=timer.work_directory, env=timer.environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            first_line = process.stdout.readline() if process.stdout else ""
            address = re.search(r"http://(127\.0\.0\.1:\d+)/", first_line)
            if not address:
                raise RuntimeError(f"proctor sim printed {first_line!r}; expected its URL")
            yield HTTPConnection(address[1], timeout=_HTTP_TIMEOUT_S)
        finally:
            process.terminate()


def _time_request(connection: HTTPConnection, method: str, path: str) -> float:
    start_time = perf_counter()
    connection.request(method, path)
    response = connection.getresponse()
    response.read()
    if response.status != HTTPStatus.OK:
        raise RuntimeError(f"{method} {path} returned status {response.status}")
    return perf_counter() - start_time


def _measure_simulator(timer: _CommandTimer, card_options: list[str]) -> None:
    start_time = perf_counter()
    with _start_simulator(timer, card_options) as connection:
        _time_request(connection, "GET", "/view")
        timer.record_time("sim, to the first screen", perf_counter() - start_time)
        timer.measure_best("doctor", "doctor", "--quick", "--port", "sim")
        connection.close()  # the next request reconnects; the server's keep-alive timeout may have expired
        _time_request(connection, "POST", "/do/press/Y")
        timer.record_time("sim, a tap", max(_time_request(connection, "POST", "/do/pile/P1-deck") for _ in range(6)))
        timer.measure_best("pull", "pull", "--port", "sim")
