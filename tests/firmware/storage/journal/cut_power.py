"""A MicroPython script: executes a plan's journal steps on real FatFs, cutting the power at every flash operation.

It prints a JSON report, which includes the first failure if there is one.
"""

import json
import random
import sys

import vfs
from flash import Flash, PowerCut
from model import JournalModel, execute_step, read_model

from proctor.storage.fat_layout import is_file_fragmented
from proctor.storage.journal import Journal, repair
from proctor.storage.journal.frame_log import BLOCK_SIZE


class CheckFailedError(Exception):
    pass


class RewindableFlash(Flash):
    def __init__(self):
        super().__init__()
        self.original_blocks = {}

    def _write_memory(self, address, *arguments):
        block_address = address - address % BLOCK_SIZE
        if block_address not in self.original_blocks:
            self.original_blocks[block_address] = self.memory[block_address : block_address + BLOCK_SIZE]
        super()._write_memory(address, *arguments)

    def take_snapshot(self):
        self.original_blocks = {}

    def restore_snapshot(self):
        for block_address, data in self.original_blocks.items():
            self.memory[block_address : block_address + BLOCK_SIZE] = data
        self.take_snapshot()


class PoweredDrive:
    """The block device and file system for one power cycle. Afterwards it drops writes, such as those of close()."""

    def __init__(self, flash, flushes_file=False):
        self.flash = flash
        self.flushes_file = flushes_file
        self.is_active = True
        self.file = None
        self.readblocks = flash.readblocks
        self.ioctl = flash.ioctl

    def writeblocks(self, sector, buffer):
        if self.is_active:
            self.flash.writeblocks(sector, buffer)

    def mount_volume(self):
        self.volume = vfs.VfsFat(self)
        self.volume.mount(False, False)
        return self.volume

    def open(self, path, mode):
        self.file = self.volume.open(path, mode)
        return self.file

    def sync(self):
        if self.flushes_file:
            self.file.flush()
        self.flash.sync()

    def cycle_power(self):
        self.is_active = False
        self.flash.power_off()
        if self.file:
            self.file.close()
        self.flash.power_on()


class PowerCutRunner:
    def __init__(self, plan, image):
        self.plan = plan
        self.flash = RewindableFlash()
        self.drive = PoweredDrive(self.flash)
        self.report = {"cut_count": 0, "recovery_cut_count": 0, "cuts_by_operation": {}, "failure": ""}
        self.other_files = {"before.bin": b"b" * plan["preceding_size"]}
        vfs.VfsFat.mkfs(self.drive)
        volume = self.drive.mount_volume()
        with volume.open("before.bin", "wb") as file:
            file.write(self.other_files["before.bin"])
        extent_size = 3 * BLOCK_SIZE + 1024 if plan["defect"] == "fragmented" else len(image)
        with volume.open("games.bin", "wb") as journal_file, volume.open("after.bin", "wb") as following_file:
            for offset in range(0, len(image), extent_size):
                journal_file.write(image[offset : offset + extent_size])
                following_file.write(b"a" * 5000)
            self.other_files["after.bin"] = b"a" * following_file.tell()
        self.flash.sync()
        self.flash.take_snapshot()
        self.report["is_fragmented"] = is_file_fragmented(self.read_volume, b"GAMES   BIN")

    def read_volume(self, offset, size):
        return bytes(self.flash.memory[offset : offset + size])

    def open_journal(self, cut_after=None):
        self.drive.cycle_power()
        self.drive = PoweredDrive(self.flash, self.plan["defect"] == "file_flush")
        if cut_after is not None:
            self.flash.cut_after(cut_after)
        try:
            volume = self.drive.mount_volume()
            for name, data in self.other_files.items():
                with volume.open(name, "rb") as file:
                    if file.read(len(data) + 1) != data:
                        raise CheckFailedError("another file is damaged")
            return Journal("games.bin", self.flash.nvm, self.drive)
        except OSError:
            raise CheckFailedError("the drive is damaged") from None

    def recover_journal(self):
        """Open the journal, with up to three more power cuts during its repair."""
        for _ in range(random.randrange(4)):
            try:
                self.open_journal(random.randrange(random.choice((2, 8, 14))))
            except PowerCut:
                self.report["cut_count"] += 1
                self.report["recovery_cut_count"] += 1
        return self.open_journal()

    def interrupt_step(self, step, cut_after, allowed_models, oldest_number):
        """Execute `step` with one power cut. Return the model that the recovered journal matches."""
        self.flash.restore_snapshot()
        journal = self.open_journal()
        self.flash.cut_after(cut_after)
        try:
            execute_step(journal, *step)
            raise CheckFailedError("the scheduled power cut did not occur")
        except PowerCut:
            self.report["cut_count"] += 1
            counts = self.report["cuts_by_operation"]
            counts[step[0]] = counts.get(step[0], 0) + 1
        journal = self.recover_journal()
        actual = read_model(journal)
        if journal.corruption_message:
            raise CheckFailedError(journal.corruption_message)
        for model in allowed_models:
            if not model.describe_difference(actual, oldest_number):
                return model
        raise CheckFailedError(allowed_models[0].describe_difference(actual, oldest_number))

    def run_steps(self):
        model = JournalModel()
        journal = self.open_journal()
        for step_index, step in enumerate(self.plan["steps"]):
            self.report["step_index"] = step_index
            next_model = model.apply_step(*step)
            self.flash.take_snapshot()
            initial_count = self.flash.operation_count
            execute_step(journal, *step)
            operation_count = self.flash.operation_count - initial_count
            if operation_count and step_index >= self.plan["first_cut_step"]:
                oldest_number = ([game.number for game in journal.list_games()] or [0])[0]
                # An erase can tear in many ways, so the steps that erase are cut more often.
                cut_points = list(range(operation_count)) * (self.plan["repeat_count"] if operation_count > 2 else 1)
                cut_points.append(cut_points.pop(random.randrange(len(cut_points))))
                for cut_after in cut_points:
                    recovered_model = self.interrupt_step(step, cut_after, (next_model, model), oldest_number)
                # Usually continue from an uninterrupted step: a repair empties nvm, so it would never fill.
                if random.randrange(40):
                    self.flash.restore_snapshot()
                    recovered_model = model
                journal = self.open_journal()
                if recovered_model is model:
                    execute_step(journal, *step)
            model = next_model
        self.report["wrap_count"] = journal.log.head / journal.log.ring_size


def main(directory):
    with open(directory + "/plan.json") as file:
        plan = json.load(file)
    with open(directory + "/games.bin", "rb") as file:
        image = file.read()
    random.seed(plan["seed"])
    if plan["defect"] == "no_ring_backup":
        repair.restore_ring_backup = lambda log, slot_index: None
    runner = PowerCutRunner(plan, image)
    try:
        runner.run_steps()
    except CheckFailedError as error:
        runner.report["failure"] = str(error)
    runner.drive.cycle_power()
    print(json.dumps(runner.report))


main(sys.argv[1])
