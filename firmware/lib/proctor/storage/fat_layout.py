"""Reads a file's cluster chain from a raw FAT12 or FAT16 volume."""

import struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    VolumeReader = Callable[[int, int], bytes]  # takes a byte offset and a size

_SECTOR_SIZE = 512
_DIRECTORY_ENTRY_SIZE = 32
_FIRST_CLUSTER_OFFSET = 26  # in a directory entry; the file size follows
_MAX_FAT12_CLUSTERS = 0xFF5


def is_file_fragmented(read_volume: VolumeReader, short_name: bytes) -> bool:
    """Return whether the root directory has a file with this 11-byte name whose clusters are not consecutive."""
    boot_sector = read_volume(0, _SECTOR_SIZE)
    sector_size, cluster_sectors, reserved_sectors, table_count, root_entry_count, sector_count, _, table_sectors = (
        struct.unpack_from("<HBHBHHBH", boot_sector, 11)
    )
    if boot_sector[-2:] != b"\x55\xaa" or sector_size != _SECTOR_SIZE or not cluster_sectors:
        return False  # not a FAT volume
    table_offset = reserved_sectors * _SECTOR_SIZE
    root_offset = table_offset + table_count * table_sectors * _SECTOR_SIZE
    data_offset = root_offset + root_entry_count * _DIRECTORY_ENTRY_SIZE
    first_cluster, file_size = _find_directory_entry(read_volume, root_offset, data_offset, short_name)
    if not file_size:
        return False

    sector_count = sector_count or struct.unpack_from("<I", boot_sector, 32)[0]
    is_fat12 = (sector_count - data_offset // _SECTOR_SIZE) // cluster_sectors <= _MAX_FAT12_CLUSTERS
    entry_bits = 12 if is_fat12 else 16
    last_cluster = first_cluster + (file_size - 1) // (cluster_sectors * _SECTOR_SIZE)
    table = read_volume(table_offset, last_cluster * entry_bits // 8 + 2)
    for cluster in range(first_cluster, last_cluster):
        bit_offset = cluster * entry_bits
        word = table[bit_offset // 8] | table[bit_offset // 8 + 1] << 8
        if word >> bit_offset % 8 & (1 << entry_bits) - 1 != cluster + 1:
            return True
    return False


def _find_directory_entry(read_volume: VolumeReader, start: int, end: int, short_name: bytes) -> tuple[int, int]:
    """Return the file's first cluster and size, or (0, 0) if it is absent."""
    for offset in range(start, end, _DIRECTORY_ENTRY_SIZE):
        entry = read_volume(offset, _DIRECTORY_ENTRY_SIZE)
        if not entry[0]:  # the end of the directory
            break
        if entry.startswith(short_name):
            first_cluster, file_size = struct.unpack_from("<HI", entry, _FIRST_CLUSTER_OFFSET)
            return first_cluster, file_size
    return 0, 0
