"""Updates devices: switches each to drive mode, installs the bundle, and verifies that it restarts."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from .. import journal_image
from ..errors import InputError
from ..usb.connection import POLL_INTERVAL_SECONDS, Connection, NoResponseError
from ..usb.ports import SIMULATOR_PORT_NAME, Port, find_ports
from .backups import BackupStore
from .bundle import build_bundle
from .drives import Drive, find_drives, open_drive
from .installer import (
    CARD_FILE_NAME,
    InstallPlan,
    ManifestEntry,
    PersistentFileChanges,
    compute_manifest,
    create_plan,
    execute_plan,
    require_drive_capacity,
)
from .terminal import print_notice, show_progress

if TYPE_CHECKING:
    from ..cards import Library

CONSENT_TIMEOUT_SECONDS = 75.0  # longer than the device's own timeout
RESTART_TIMEOUT_SECONDS = 40.0


@dataclass
class FlashOutcome:
    """One device's result. The fields are the keys of `flash --json`; the integers are file counts."""

    name: str
    written: int = 0
    removed: int = 0
    unchanged: int = 0
    notes: list[str] = field(default_factory=list)
    error: str = ""


@dataclass
class _Target:
    outcome: FlashOutcome
    connection: Connection | None = None  # None for a board that presents only a drive
    drive: Drive | None = None


def flash_devices(
    library: Library | None,
    changes: PersistentFileChanges | None = None,
    ports: Sequence[str | Port] | None = None,
    drive: Path | None = None,
    mpy_cross: Path | None = None,
) -> list[FlashOutcome]:
    """Update each device independently. If `library` is None, a device keeps a card database loaded earlier."""
    from ..cards import load_library

    if mpy_cross and SIMULATOR_PORT_NAME in (ports or []):
        raise InputError("the simulator cannot load compiled modules. Leave out --mpy-cross")
    named_drive = open_drive(drive) if drive and not ports else None
    files = build_bundle(library or load_library(None), mpy_cross)
    changes = ({CARD_FILE_NAME: files[CARD_FILE_NAME]} if library else {}) | dict(changes or {})
    require_drive_capacity(compute_manifest([], files, changes))
    with ExitStack() as stack:
        targets = (
            [_Target(FlashOutcome(str(drive)), drive=named_drive)]
            if named_drive
            else _find_targets(ports, drive, stack)
        )
        # All devices finish each phase before the next, so that they restart concurrently.
        pending = [target for target in targets if not target.outcome.error and _request_drive(target, files, changes)]
        for target in pending:
            with _record_failure(target):
                _update_drive(target, files, changes)
        for target in pending:
            with _record_failure(target):
                _verify_restart(target, files, changes)
    return [target.outcome for target in targets]


@contextmanager
def _record_failure(target: _Target) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        target.outcome.error = str(error)
    except OSError as error:
        target.outcome.error = f"{error.filename or target.outcome.name}: {error.strerror}. Flash again"


def _find_targets(names: Sequence[str | Port] | None, drive_path: Path | None, stack: ExitStack) -> list[_Target]:
    ports = find_ports(names)
    if drive_path:
        if len(ports) > 1:
            raise InputError("--drive names one device's drive, so give one --port with it")
        ports = [replace(ports[0], drive=drive_path)]
    drives = [] if names else find_drives()
    targets = []
    for port in ports:
        target = _Target(FlashOutcome(port.name))
        with _record_failure(target):
            target.connection = stack.enter_context(Connection(port))
        uid = target.connection.uid if target.connection else port.uid
        if target.connection or not any(drive.uid == uid for drive in drives):
            drives = [drive for drive in drives if drive.uid != uid]
            targets.append(target)
    for drive in drives:
        if drive.is_proctor:
            targets.append(_Target(FlashOutcome(str(drive.path)), drive=drive))
        else:
            print_notice(f"Skipped {drive.path}: it is another kind of board. To flash it, name it with --drive.")
    if not targets:
        raise InputError(
            "no device found. Attach one with a USB data cable, or hold A while switching it on. "
            "--drive names its CIRCUITPY drive; --port sim is the simulator"
        )
    return targets


def _request_drive(target: _Target, files: dict[str, bytes], changes: PersistentFileChanges) -> bool:
    """Ask a running device for drive mode. Return False if it is up to date or has failed."""
    connection = target.connection
    with _record_failure(target):
        if connection and not connection.status["drive_mode"]:
            installed = [ManifestEntry._make(entry) for entry in connection.ask("device.installed")]
            entries = compute_manifest(installed, files, changes)
            if entries == installed:
                target.outcome.unchanged = len(entries)
                return False
            require_drive_capacity(entries)
            connection.ask("device.drive")
            name = connection.port.name
            if connection.status["needs_badge"]:
                print_notice(f"Tap a referee's badge on {name}: an event game there is unfinished or not pulled.")
            elif connection.status["playing"]:
                print_notice(f"Press Allow on {name}: it holds an unfinished game, which will be kept.")
    return not target.outcome.error


def _update_drive(target: _Target, files: dict[str, bytes], changes: PersistentFileChanges) -> None:
    if target.connection:
        target.drive = _wait_for_drive(target.connection)
        target.connection.ask("device.drive")  # in drive mode, this disables the buttons during the copy
    assert target.drive
    drive, outcome, backups = target.drive, target.outcome, BackupStore(target.drive)
    with backups.acquire_lock():
        try:
            drive.require_supported_version()
            recovery = backups.load_recovery()
            plan = create_plan(drive.path, files, {**recovery.persistent_files, **changes}, recovery.journal_image)
        except InputError:
            _restart_device(target)
            raise
        outcome.notes += recovery.warnings
        if drive.has_fragmented_journal and journal_image.FILE_NAME not in plan.files_to_write:
            backups.save_files(plan.user_paths, plan.persistent_files)
            raise InputError(
                f"{drive.path / journal_image.FILE_NAME} is fragmented, so a power cut could damage other files. "
                "Run `import storage; storage.erase_filesystem()` at the board's serial console, then flash again on "
                f"this computer: the games, cards and event are restored. Your other files are in {backups.directory}"
            )
        if plan.files_to_write or plan.paths_to_remove:
            has_journal = backups.save_files(plan.replaced_user_paths, plan.persistent_files)
            if has_journal or plan.replaced_user_paths:
                names = ", ".join(plan.replaced_user_paths) or "the saved games"
                outcome.notes.append(f"Backed up {names} to {backups.directory}.")
        with show_progress(outcome.name, sum(map(len, plan.files_to_write.values()))) as bar:
            execute_plan(plan, bar.advance)
        backups.mark_finished()
    restored_names = [path for path in recovery.persistent_files if path in plan.files_to_write and path not in changes]
    if recovery.journal_image:
        restored_names.insert(0, "the saved games")
    _record_plan(outcome, plan, restored_names)
    _restart_device(target)


def _record_plan(outcome: FlashOutcome, plan: InstallPlan, restored_names: list[str]) -> None:
    outcome.written, outcome.removed = len(plan.files_to_write), len(plan.paths_to_remove)
    outcome.unchanged = plan.unchanged_count
    if restored_names:
        outcome.notes.append(f"The last flash did not finish. From its backup, put back: {', '.join(restored_names)}.")
    outcome.notes += [
        f"Your {path} was damaged or in an older format, and is gone. Load it again." for path in plan.corrupt_paths
    ]
    if CARD_FILE_NAME in plan.persistent_files and CARD_FILE_NAME not in plan.files_to_write:
        outcome.notes.append("Kept its own card database.")


def _restart_device(target: _Target) -> None:
    if target.connection:
        target.connection.send_request("device.restart")
    elif target.outcome.written:
        target.outcome.notes.append("Eject the drive, then switch the device off and on.")


def _wait_for_drive(connection: Connection) -> Drive:
    name = connection.port.name

    def is_in_drive_mode() -> bool:
        status = connection.refresh_status()
        if not status["drive_mode"] and not status["updating"]:
            raise InputError(f"the update was not allowed on {name}. Nothing was changed")
        return status["drive_mode"]

    _wait_until(is_in_drive_mode, CONSENT_TIMEOUT_SECONDS, f"{name} did not restart. Hold A while switching it on")
    message = f"the drive of {name} did not appear. Mount it and flash again"
    return _wait_until(lambda: _find_mounted_drive(connection), RESTART_TIMEOUT_SECONDS, message)


def _find_mounted_drive(connection: Connection) -> Drive | None:
    with suppress(InputError, OSError):  # not mounted yet
        drives = [open_drive(connection.port.drive)] if connection.port.drive else find_drives()
        return next((drive for drive in drives if drive.uid == connection.uid), None)
    return None


def _verify_restart(target: _Target, files: dict[str, bytes], changes: PersistentFileChanges) -> None:
    """The device leaves drive mode only if its own checks pass, which does not depend on this computer's caches."""
    connection = target.connection
    if not connection or target.outcome.error:
        return

    def has_started() -> bool:
        if not connection.refresh_status()["drive_mode"]:
            return True
        if (drive := _find_mounted_drive(connection)) and drive.has_fragmented_journal:
            _update_drive(target, files, changes)  # backs the drive up and raises InputError
        return False

    message = f"{connection.port.name} was updated but did not start. Read its screen, and flash again"
    _wait_until(has_started, RESTART_TIMEOUT_SECONDS, message)


def _wait_until[T](get_result: Callable[[], T | None], timeout_seconds: float, timeout_message: str) -> T:
    deadline = time.monotonic() + timeout_seconds
    while time.monotonic() < deadline:
        with suppress(NoResponseError):  # the device is restarting
            if result := get_result():
                return result
        time.sleep(POLL_INTERVAL_SECONDS * 4)
    raise InputError(timeout_message)


def print_outcomes(outcomes: list[FlashOutcome]) -> None:
    """Print each device's outcome, and raise InputError if any failed."""
    for outcome in outcomes:
        if not outcome.error:
            counts = f"{outcome.written} written, {outcome.removed} removed, {outcome.unchanged} unchanged; verified"
            print(f"{outcome.name}: {counts if outcome.written or outcome.removed else 'already up to date'}.")
        for line in outcome.notes:
            print(f"  {line}")
    if errors := [outcome.error for outcome in outcomes if outcome.error]:
        raise InputError("\n".join(errors))
