"""The long fuzzing run: `python -m tests.fuzzing [READER...] [--seconds N] [--seed N]`.

The readers share the time. Each new fault is printed once, and its input is kept.
"""

import argparse
import faulthandler
import io
import itertools
import os
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path

from PySide6.QtWidgets import QApplication

from simcore.lab.experiments import StoreWarning
from tests.fuzzing.readers import READERS, ROOT, is_accepted, samples_of, spoilt

SLOW_SECONDS, HUNG_SECONDS = 5, 120


def attempt(name, data, folder):
    """What came of it: accepted, refused, or a fault and its place."""
    start = time.process_time()
    faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)  # A kernel cannot be interrupted.
    try:
        with redirect_stdout(io.StringIO()):
            accepted = is_accepted(name, data, folder)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [each for each in frames if Path(each.filename).is_relative_to(ROOT)][-1]
        place = f"{Path(last.filename).relative_to(ROOT)}:{last.lineno}"
        return f"{type(error).__name__} at {place}", str(error)
    finally:
        faulthandler.cancel_dump_traceback_later()
    if (taken := time.process_time() - start) > SLOW_SECONDS:
        return "slow", f"{taken:.0f} s"
    return "accepted" if accepted else "refused", ""


def fuzz(name, seconds, first_seed, folder):
    with redirect_stdout(io.StringIO()):
        for sample in samples_of(name):  # This also compiles the kernels.
            assert is_accepted(name, sample, folder), f"a sample of {name} is refused"
    counts, end = Counter(), time.process_time() + seconds
    for seed in itertools.takewhile(lambda _: time.process_time() < end, itertools.count(first_seed)):
        data = spoilt(name, seed)
        result, cause = attempt(name, data, folder)
        if result not in ("accepted", "refused", *counts):
            (folder / f"{name}-{seed}").write_bytes(data)
            print(f"  {name}-{seed}: {result}: {cause[:120]!a}", flush=True)
        counts[result] += 1
    accepted, refused = counts.pop("accepted", 0), counts.pop("refused", 0)
    print(f"{name}: {accepted:,} accepted, {refused:,} refused, {counts.total():,} faults", flush=True)
    return counts.total()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", metavar="READER", help=", ".join(READERS))
    parser.add_argument("--seconds", type=float, default=600, help="of processor time, in all")
    parser.add_argument("--seed", type=int, default=0, help="the first")
    options = parser.parse_args()
    names, folder = options.readers or list(READERS), Path(tempfile.mkdtemp(prefix="ringside-fuzzing-"))
    if unknown := set(names) - set(READERS):
        parser.error(f"no reader is called {unknown.pop()}")
    os.environ["RINGSIDE_HOME"] = str(folder / "home")
    warnings.simplefilter("ignore", StoreWarning)
    faulthandler.enable()
    QApplication(["fuzzing", "-platform", "offscreen"])
    print(f"Inputs are kept in {folder}", flush=True)
    return bool(sum(fuzz(name, options.seconds / len(names), options.seed, folder) for name in names))


if __name__ == "__main__":
    sys.exit(main())
