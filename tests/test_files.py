import os
import stat
import sys

import pytest

from simcore import RingsideError, folders
from simcore.files import replacing, safe_stem, unused_path

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links and modes")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_bytes(b"old")
    return path


def write(path, then=None):
    with replacing(path) as file:
        file.write(b"new")
        if then:
            raise then


def test_a_failed_write_keeps_the_old_file_and_no_draft(path):
    with pytest.raises(RingsideError, match=r"cannot write .*mine\.txt: no space left"):
        write(path, then=OSError(28, "No space left"))
    assert {found: found.read_bytes() for found in path.parent.iterdir()} == {path: b"old"}


@posix_only
def test_a_write_goes_through_a_link_and_keeps_the_mode(path):
    path.chmod(0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    write(link)
    assert (link.is_symlink(), path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (True, b"new", 0o600)


@posix_only
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(RingsideError, match="not an ordinary file"):
        write(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


def test_a_read_only_file_is_not_replaced(path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *arguments: False)  # No file is read-only to root.
    with pytest.raises(RingsideError, match="it is read-only"):
        write(path)
    assert path.read_bytes() == b"old"


@pytest.mark.parametrize(
    ("text", "stem"),
    [("My Bot!", "my_bot"), ("../é", "é"), ("?", "bot"), ("NUL", "nul_"), ("x" * 99, "x" * 32)],
)
def test_safe_stem(text, stem):
    assert safe_stem(text) == stem


def test_an_unused_path_is_numbered(path):
    assert unused_path(path.parent, "mine", ".txt", {path.with_name("mine_2.txt")}).name == "mine_3.txt"


def test_the_variables_move_the_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RINGSIDE_HOME", "here")
    monkeypatch.setenv("RINGSIDE_CACHE", "there")
    assert (folders.runs(), folders.cache()) == (tmp_path / "here" / "runs", tmp_path / "there")
    monkeypatch.setenv("RINGSIDE_HOME", "")
    assert folders.home().name == "ringside"
