"""The manifest of the files that `proctor flash` installed. It is written first, so an interrupted flash is detected.

The first line is "proctor 1 COUNT". Each further line is "CRC32 SIZE PERSISTENT PATH", where PERSISTENT is 1 for an
organiser's own file, which later updates keep.
"""

from binascii import crc32

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    Entry = tuple[int, int, int, str]  # a line's fields, which the USB link sends as a JSON array

FILE_NAME = "installed.txt"
FRAGMENTED_MESSAGE = "Proctor: games.bin is fragmented"  # a line of boot_out.txt
_HEADER_PREFIX = "proctor 1 "
_MAX_LINE_SIZE = 300


def encode_manifest(entries: Sequence[Entry]) -> bytes:
    header = "%s%d\n" % (_HEADER_PREFIX, len(entries))
    return (header + "".join("%08x %d %d %s\n" % entry for entry in entries)).encode()


def read_manifest(root: str) -> Iterator[Entry]:
    """Yield the manifest's entries. Raise OSError or ValueError if it is missing or corrupt."""
    with open(root + FILE_NAME, "rb") as file:
        header = file.readline(_MAX_LINE_SIZE).decode()
        if not header.startswith(_HEADER_PREFIX):
            raise ValueError("%s has an invalid header" % FILE_NAME)
        for _ in range(int(header[len(_HEADER_PREFIX) :])):
            checksum, size, is_persistent, path = file.readline(_MAX_LINE_SIZE).decode().rstrip().split(" ", 3)
            yield int(checksum, 16), int(size), int(is_persistent), path


def find_corrupt_file(root: str = "/") -> str:
    """Return the path of the first file that is missing or differs from the manifest, or ""."""
    buffer = memoryview(bytearray(2048))
    try:
        for checksum, size, _, path in read_manifest(root):
            if _compute_checksum(root + path, buffer) != (checksum, size):
                return path
    except (OSError, ValueError):
        return FILE_NAME
    return ""


def _compute_checksum(path: str, buffer: memoryview) -> tuple[int, int] | None:
    """Return the file's CRC-32 and size, or None if it cannot be read."""
    checksum = size = 0
    try:
        with open(path, "rb") as file:
            while read_size := file.readinto(buffer):
                checksum, size = crc32(buffer[:read_size], checksum), size + read_size
    except OSError:
        return None
    return checksum, size
