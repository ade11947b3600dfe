import socket
import subprocess
import sys

import pytest

import simcore
from simcore import RingsideError
from simcore.engine import batch
from simcore.lab import cluster
from tests.lab.dask_cluster import DaskCluster

TRIO = ["shock_clinch", "headhunter", "counter_guard"]
OTHER_VERSION = "import simcore.version; simcore.version.__version__ = '0.0.0'"
OTHER_RULES = "import simcore.registry as r; object.__setattr__(r.default_game(), 'revision', 99)"


@pytest.fixture
def dask(tmp_path):
    with DaskCluster(tmp_path) as started:
        yield started.start()


def test_threads_resuming_and_a_cluster_that_loses_a_worker_give_one_table(dask, monkeypatch):
    expected = [simcore.tournament(TRIO, rounds=4000, threads=n, store=False) for n in (1, 2)]
    comparison = simcore.compare(*TRIO[:2], TRIO[2:], store=False)
    workers = dask.add_workers(2)
    monkeypatch.setattr(batch, "LARGEST_CHUNK", 200)
    monkeypatch.setattr(batch, "play_chunk", None)  # So nothing can be played here.

    def kill_then_interrupt(done, total):
        if done > total / 3:
            workers[0].kill()
        if done > total * 2 / 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simcore.tournament(TRIO, rounds=4000, scheduler=dask.address, progress=kill_then_interrupt)
    resumed = simcore.tournament(TRIO, rounds=4000, scheduler=dask.address)
    assert [resumed] * 2 == expected and 0 < resumed.played < 8000
    assert resumed.record(0, 1) == expected[0].record(0, 1)
    assert simcore.compare(*TRIO[:2], TRIO[2:], scheduler=dask.address) == comparison

    with pytest.raises(RingsideError, match="lost the Dask scheduler"):
        simcore.tournament(
            TRIO,
            rounds=10**6,
            scheduler=dask.address,
            store=False,
            progress=lambda done, _: done and dask.scheduler.kill(),
        )


@pytest.mark.parametrize(("change", "told"), [(OTHER_VERSION, "Ringside 0.0.0"), (OTHER_RULES, "rules 99")])
def test_a_worker_that_would_play_otherwise_is_refused(dask, monkeypatch, change, told):
    dask.add_workers(1, "--preload", change)
    with pytest.raises(RingsideError, match=f"the worker at tcp://127.0.0.1:.* is refused: it has .*{told}"):
        simcore.tournament(TRIO, scheduler=dask.address)
    monkeypatch.setattr(cluster.Cluster, "_check_workers", lambda *_: None)  # As if it had joined later.
    with pytest.raises(RingsideError, match=f"a worker is refused: it has .*{told}"):
        simcore.tournament(TRIO, scheduler=dask.address)


def test_a_scheduler_with_no_workers_is_told_of(dask, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_SECONDS", 2)
    with pytest.raises(RingsideError, match="has no workers"):
        simcore.tournament(TRIO, scheduler=dask.address)


@pytest.mark.parametrize(
    "form", ["tcp://127.0.0.1:{}", "127.0.0.1:{}", "carrier://127.0.0.1:{}", "127.0.0.1:x{}"]
)
@pytest.mark.parametrize("is_listening", [False, True])
def test_an_address_with_no_scheduler_is_a_clear_error(monkeypatch, form, is_listening):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if is_listening:
            own.listen()
        address = form.format(own.getsockname()[1])
        with pytest.raises(RingsideError, match=f"cannot reach a Dask scheduler at {address}"):
            simcore.tournament(TRIO, scheduler=address)


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(RingsideError, match=r"\[cluster\]"):
        simcore.tournament(TRIO, scheduler="unused")


def test_a_lost_scheduler_is_one_line_and_none_of_dasks_logs(dask):
    dask.add_workers(1)
    script = f"""
import os, sys, simcore
try:
    kill = lambda done, _: done and os.kill({dask.scheduler.pid}, 9)
    simcore.tournament({TRIO}, rounds=10**6, scheduler={dask.address!r}, store=False, progress=kill)
except simcore.RingsideError as error:
    sys.exit(str(error))
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert ended.stderr == f"lost the Dask scheduler at {dask.address}\n"
