from pathlib import Path

from proctor.storage.journal import Journal
from proctor.storage.journal.frame_log import BLOCK_SIZE
from proctor_host import journal_image
from proctor_host.simulator.flash import Flash
from proctor_host.simulator.flash_file import FlashFile

FIXTURES = Path(__file__).with_name("fixtures")
SMALL_JOURNAL_SIZE = 24 * BLOCK_SIZE  # a 56 KiB ring, which wraps often and is quick to verify completely


class SimulatedStorage:
    """A journal file and nvm on the flash model."""

    def __init__(self, size=SMALL_JOURNAL_SIZE):
        self.elapsed_ms = 0
        self.flash = Flash(self._advance_time, size + 2 * BLOCK_SIZE)
        self.file = FlashFile(self.flash, journal_image.create_blank_image(size, identity=1))

    def _advance_time(self, duration_ms):
        self.elapsed_ms += duration_ms

    def open_journal(self, cut_after=None):
        """Cycle the power and open the journal. `cut_after` schedules a power cut after that many operations."""
        self.flash.power_off()
        self.flash.power_on()
        if cut_after is not None:
            self.flash.cut_after(cut_after)
        return Journal(journal_image.FILE_NAME, self.flash.nvm, self.file)


def read_payloads(journal, game_number=None):
    return [payload for _, payload in journal.iterate_entries(game_number)]


def write_game(journal, entry_count=170, protected=False):
    """Save a game of 130-byte entries, flushing as between turns. Return its payloads."""
    payloads = [b"game %d" % (journal.current_game_number + 1)] + [b"%130d" % index for index in range(entry_count)]
    journal.begin_game(payloads[0], protected)
    for index, payload in enumerate(payloads[1:]):
        journal.append_entry(payload)
        if index % 9 == 0 and journal.should_flush_between_turns:
            journal.flush_nvm()
    return payloads
