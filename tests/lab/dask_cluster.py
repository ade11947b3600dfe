"""A real Dask scheduler and its workers, as processes on loopback."""

import json
import subprocess
import sys
import time
from contextlib import ExitStack

from distributed import Client

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class DaskCluster(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self._folder, self._file = folder, folder / "scheduler.json"

    def start(self):
        self.scheduler = self._dask("scheduler", "--port", "0", "--scheduler-file", self._file)
        wait_for(lambda: self._file.exists() and self._file.read_text().endswith("}"))
        self.address = json.loads(self._file.read_text())["address"]
        return self

    def add_workers(self, count, *options):
        with Client(self.address, set_as_default=False) as client:
            wanted = len(client.nthreads()) + count
            own = ("--nthreads", "1", "--no-nanny", "--local-directory", self._folder)
            workers = [self._dask("worker", self.address, *own, *options) for _ in range(count)]
            wait_for(lambda: len(client.nthreads()) == wanted)
        return workers

    def _dask(self, *arguments):
        command = [sys.executable, "-m", "dask", *map(str, arguments), *LOOPBACK]
        process = self.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        self.callback(process.kill)
        return process
