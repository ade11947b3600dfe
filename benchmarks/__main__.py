"""`python -m benchmarks [NAME...]` prints each figure beside its target. It exits with 1 if any is missed."""

import sys

from rich.console import Console
from rich.table import Table

from benchmarks import (
    batches,
    cage,
    coach,
    lab,
    replays,
    search,
    skirmish,
    startup,
    tactics,
    tank,
    terrain,
    verdicts,
    window,
)
from benchmarks.measuring import Figure

BENCHMARKS = {
    "cage": cage.figures,
    "tank": tank.figures,
    "skirmish": skirmish.figures,
    "tactics": tactics.figures,
    "balance": tactics.balance,
    "search": search.figures,
    "strength": search.strength,
    "batches": batches.figures,
    "replays": replays.figures,
    "window": window.figures,
    "startup": startup.warm,
    "cold": startup.cold,
    "lab": lab.figures,
    "coach": coach.figures,
    "calibration": coach.calibration,
    "terrain": terrain.figures,
    "verdicts": verdicts.figures,
}


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in BENCHMARKS]:
        sys.exit(f"error: no benchmark is called {unknown[0]}; there are {', '.join(BENCHMARKS)}")
    figures: list[Figure] = []
    for name in names or BENCHMARKS:
        with Console(stderr=True).status(f"Measuring {name}"):
            figures += BENCHMARKS[name]()
    table = Table("work", "measured", "ratio", "target", "", box=None)
    for *cells, target, met in figures:
        table.add_row(*map(str, cells), target, target and ("met" if met else "MISSED"))
    Console(width=140).print(table)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
