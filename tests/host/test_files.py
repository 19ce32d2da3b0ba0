"""Text decoding, atomic writes, locks and input protection."""

import errno
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from proctor_host import files
from proctor_host.errors import InputError
from proctor_host.files import MIB, lock_file, read_text, track_inputs, write_atomically, write_output


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_text_is_decoded_in_each_supported_encoding(tmp_path, encoding):
    path = tmp_path / "list.txt"
    for text in ["", "2\xa0N-001\r\n", ";;; ½ row", "3 × Zoë’s card — “x”\n", "2 N-001\n" * 30_000 + "1 Café\n"]:
        path.write_bytes(text.encode(encoding))
        assert read_text(path, MIB) == text


@pytest.mark.parametrize("data", [bytes(range(256)), "2 Café".encode("utf-16")[:-1]])
def test_binary_or_truncated_text_is_refused(tmp_path, data):
    (tmp_path / "list.txt").write_bytes(data)
    with pytest.raises(InputError, match=r"list\.txt is not a text file"):
        read_text(tmp_path / "list.txt", MIB)


@pytest.mark.parametrize("output_name", ["deck.csv", "sub/../deck.csv", "symlink.csv", "hardlink.csv"])
def test_an_input_is_not_overwritten_under_any_name(tmp_path, output_name):
    deck_path = tmp_path / "deck.csv"
    deck_path.write_text("3,N-001")
    (tmp_path / "sub").mkdir()
    (tmp_path / "symlink.csv").symlink_to(deck_path)
    (tmp_path / "hardlink.csv").hardlink_to(deck_path)
    with track_inputs():
        read_text(deck_path, MIB)
        with pytest.raises(InputError, match="is an input"):
            write_output(tmp_path / output_name, b"output", ".csv")
    assert deck_path.read_text() == "3,N-001"


def test_a_failed_write_keeps_the_old_content_and_leaves_no_temporary_file(tmp_path, monkeypatch):
    def raise_disk_full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "event.toml"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", raise_disk_full)
    with pytest.raises(OSError, match=r"No space.*event\.toml"):
        write_atomically(path, b"new")
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {path: "old"}


def test_a_write_keeps_permissions_and_symbolic_links(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.touch(0o600)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)


def test_the_lock_serialises_threads(tmp_path):
    def increment_counter(path: Path):
        with lock_file(path):
            write_atomically(path, b"%d" % (int(path.read_text()) + 1))

    path = tmp_path / "counter"
    path.write_text("0")
    with ThreadPoolExecutor(4) as executor:
        list(executor.map(increment_counter, [path] * 20))
    assert path.read_text() == "20"


def test_a_lock_timeout_names_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOCK_TIMEOUT_SECONDS", 0)
    path = tmp_path / "event.toml"
    with lock_file(path), pytest.raises(InputError, match=r"locked .*event\.toml"), lock_file(path):
        pass
