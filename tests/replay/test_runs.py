import os
import re
from datetime import datetime
from types import SimpleNamespace

import msgspec
import pytest

import simcore
from simcore import RingsideError, folders
from simcore.replay import runs
from simcore.replay.header import Entrant
from tests.replay.matches import fight_pieces


@pytest.fixture(scope="module")
def pieces():
    return fight_pieces()


@pytest.fixture(scope="module")
def header(pieces):
    return simcore.Replay.from_bytes(b"".join(pieces)).header


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def then_raise(pieces, error):
    yield from pieces
    raise error


def old_run(age, size, name=None):
    path = folders.runs() / (name or f"20200101-000000-a-vs-b-seed-{age}.replay")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(bytes(size))
    os.utime(path, (1e9 - age, 1e9 - age))
    return path


def test_a_run_is_named_for_its_time_bots_and_seed_and_never_overwritten(header, pieces, home, monkeypatch):
    monkeypatch.setattr(runs, "datetime", SimpleNamespace(now=lambda: datetime(2030, 1, 2, 3, 4, 5)))
    paths = [runs.keep(header, pieces), runs.keep(header, pieces)]
    stem = "20300102-030405-headhunter-vs-counter_guard-seed-42"
    assert paths == [home / "runs" / f"{stem}.replay", home / "runs" / f"{stem}_2.replay"]
    assert files_in(home) == dict.fromkeys(paths, b"".join(pieces))
    assert [run.named for run in runs.list_runs()] == [False, False]


@pytest.mark.parametrize(
    "name",
    [
        "../../up",
        "C:\\x",
        "",
        "...",
        "a\0b\nc",
        "CON",
        '<>:"|?*',
        "x" * 999,
        "𠀀" * 99,
        "İé",
        "-vs--seed-",
        "😀",
    ],
    ids=lambda name: ascii(name[:12]),
)
def test_any_bot_name_gives_a_plain_file_name_that_can_be_pruned(header, pieces, name):
    path = runs.keep(msgspec.structs.replace(header, bots=(Entrant(name),) * 2), pieces)
    assert path.parent == folders.runs()
    assert re.fullmatch(r"[\w-]+\.replay", path.name)
    assert [(run.path, run.named) for run in runs.list_runs()] == [(path, False)]


def test_each_batch_is_on_disk_before_the_next_is_played(header, pieces, tmp_path):
    seen = []

    def watched():
        for piece in pieces:
            yield piece
            seen.append([path.stat().st_size for path in (runs.list_runs()[0].path, tmp_path / "out.replay")])

    runs.keep(header, watched(), out=tmp_path / "out.replay")
    assert seen == [[len(b"".join(pieces[: number + 1]))] * 2 for number in range(len(pieces))]


def test_pruning_takes_the_oldest_unnamed_runs_and_their_notes():
    new, middle, old = old_run(1, 40), old_run(2, 60), old_run(3, 1)
    others = [
        old_run(9, 500, name) for name in ("best.replay", f"{old.stem} (copy).replay", f"{old.stem}.txt")
    ]
    runs.note_of(old).write_text("why")
    runs.prune(100)
    assert set(folders.runs().iterdir()) == {new, middle, *others}
    runs.prune(0)
    assert set(folders.runs().iterdir()) == {new, *others}


def test_a_home_that_cannot_be_searched_has_no_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("RINGSIDE_HOME", str(tmp_path / ("x" * 300)))
    assert runs.list_runs() == []


def test_keeping_a_run_prunes(header, pieces, monkeypatch):
    monkeypatch.setattr(runs, "MOST_UNNAMED_BYTES", len(b"".join(pieces)) + 10)
    kept, _ = old_run(1, 10), old_run(2, 10)
    path = runs.keep(header, pieces)
    assert [run.path for run in runs.list_runs()] == [path, kept]


def test_a_renamed_run_takes_its_note_and_overwrites_nothing():
    first, second = old_run(1, 1), old_run(2, 2)
    runs.note_of(second).write_text("why\nin full")
    first, second = runs.rename(first, "My best/bout"), runs.rename(second, "my best bout")
    assert (first.name, second.name) == ("my_best_bout.replay", "my_best_bout_2.replay")
    assert runs.rename(first, "My best bout") == first
    runs.prune(0)
    assert (runs.crash_cause(first), runs.crash_cause(second)) == (None, "why")
    runs.delete(second)
    assert list(folders.runs().iterdir()) == [first]


def test_an_exception_leaves_the_frames_so_far_and_a_note(header, pieces, tmp_path):
    with pytest.raises(ZeroDivisionError):
        runs.keep(header, then_raise(pieces[:2], ZeroDivisionError("oops")), out=tmp_path / "out.replay")
    for path in (runs.list_runs()[0].path, tmp_path / "out.replay"):
        assert runs.crash_cause(path) == "The recording stopped: ZeroDivisionError: oops"
        assert "in then_raise" in runs.note_of(path).read_text()
        with simcore.open_replay(path) as replay:
            assert (len(replay), replay.finished) == (16, False)
    runs.keep(header, pieces, out=tmp_path / "out.replay")
    assert runs.crash_cause(tmp_path / "out.replay") is None


def test_a_crash_before_the_first_batch_is_explained_and_spares_out(header, tmp_path):
    out = tmp_path / "mine" / "out.replay"
    out.parent.mkdir()
    out.write_bytes(b"precious")
    with pytest.raises(MemoryError):
        runs.keep(header, then_raise([], MemoryError("full")), out=out)
    assert files_in(out.parent) == {out: b"precious"}
    with pytest.raises(RingsideError, match=r"is empty\. The recording stopped: MemoryError: full"):
        simcore.open_replay(runs.list_runs()[0].path)


@pytest.mark.parametrize("blocked", ["home", "home/runs"])
@pytest.mark.parametrize("out", ["old.replay", "new.replay", "new/new.replay"])
def test_an_unwritable_runs_folder_leaves_out_as_it_was(header, pieces, tmp_path, blocked, out):
    (tmp_path / blocked).parent.mkdir(exist_ok=True)
    for name in (blocked, "old.replay"):
        (tmp_path / name).write_text("precious")
    before = files_in(tmp_path), set(tmp_path.iterdir())
    with pytest.raises(RingsideError, match=r"cannot create the folder .*runs: a file is in the way"):
        runs.keep(header, pieces, out=tmp_path / out)
    assert (files_in(tmp_path), set(tmp_path.iterdir())) == before


@pytest.mark.parametrize(
    ("out", "message"),
    [
        ("mine.cfos", r"must end in \.replay"),
        ("mine.cfos/out.replay", "a file is in the way"),
        ("folder.replay", "it is a folder"),
        ("x" * 300 + ".replay", "cannot write"),
    ],
    ids=["ending", "unwritable", "folder", "long"],
)
def test_a_refused_out_leaves_nothing_behind(header, pieces, tmp_path, out, message):
    (tmp_path / "mine.cfos").write_text("precious")
    (tmp_path / "folder.replay").mkdir()
    with pytest.raises(RingsideError, match=message):
        runs.keep(header, pieces, out=tmp_path / out)
    assert files_in(tmp_path) == {tmp_path / "mine.cfos": b"precious"}


def test_out_alone_replaces_a_longer_file_and_needs_no_home(header, pieces, tmp_path):
    out = tmp_path / "OUT.REPLAY"
    out.write_bytes(bytes(10**6))
    assert runs.keep(header, pieces, in_runs=False, out=out) == out
    assert files_in(tmp_path) == {out: b"".join(pieces)}
