import os

import pytest

from proctor_host import cache
from proctor_host.cards import load_library
from proctor_host.cards.cached_library import CachedLibrary
from proctor_host.cards.library import LARGE_CARD_COUNT, Library
from tests.support.card_factories import make_jutsu, make_ninja, write_json


def write_large_database(path, combat=3):
    cards = [make_ninja(id=f"N-{5000 + n}", combat=combat) for n in range(LARGE_CARD_COUNT + 1)]
    return write_json(
        path, *cards, make_jutsu(), make_jutsu(id="J-901", text="Effect: Draw 1 card."), make_ninja(entrance="?")
    )


def collect_outputs(proctor, path):
    runs = proctor("cards", "list", "--json", "--cards", path), proctor("cards", "check", "--json", path)
    return runs, CachedLibrary([path]).build_card_file()


def test_cache_hit_gives_the_same_output_without_parsing(proctor, tmp_path, monkeypatch):
    path = write_large_database(tmp_path / "all.json")
    first = collect_outputs(proctor, path)
    assert first[1] == load_library([path]).build_card_file()
    assert "Left out" in first[0][0].err
    monkeypatch.delattr(Library, "load_files")
    monkeypatch.delattr("proctor_host.cards.library.build_script")
    assert collect_outputs(proctor, path) == first


def test_edit_with_equal_size_and_mtime_invalidates_the_cache(tmp_path):
    path = write_large_database(tmp_path / "all.json")
    before, original_stat = CachedLibrary([path]).build_card_file(), path.stat()
    os.utime(write_large_database(path, combat=4), ns=(original_stat.st_atime_ns, original_stat.st_mtime_ns))
    library = CachedLibrary([path])
    assert library["N-5000"].combat == 4
    assert library.build_card_file() != before


def test_cache_key_depends_on_file_order(tmp_path):
    paths = [write_large_database(tmp_path / f"{combat}.json", combat) for combat in (3, 4)]
    assert [CachedLibrary(files)["N-5000"].combat for files in (paths, paths[::-1])] == [4, 3]


def test_cache_key_depends_on_the_program_version(monkeypatch):
    cache.store_entry(cache.compute_key(b"input"), 1)
    assert cache.load_entry(cache.compute_key(b"input")) == 1
    monkeypatch.setattr(cache, "_hash_program", lambda: b"another")
    assert cache.load_entry(cache.compute_key(b"input")) is None


@pytest.mark.parametrize("corrupt", [lambda data: b"", lambda data: data[:-1], lambda data: data.replace(b"1", b"2")])
def test_corrupt_cache_entry_is_recomputed(corrupt):
    value = list(map(str, range(5000)))
    cache.store_entry("entry", value)
    (path,) = cache.get_cache_directory().iterdir()
    path.write_bytes(corrupt(path.read_bytes()))
    assert cache.get_or_compute("entry", lambda: "made") == "made"


def test_cache_tolerates_an_unwritable_directory_and_evicts_old_entries():
    cache.get_cache_directory().write_text("a file is in the way")
    assert cache.get_or_compute("entry", lambda: 1) == 1
    cache.get_cache_directory().unlink()
    for number in range(40):
        cache.store_entry(str(number), number)
    assert len(list(cache.get_cache_directory().iterdir())) < 20
