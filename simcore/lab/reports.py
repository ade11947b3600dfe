"""Validation reports: making one, keeping it, reading it again, and calibrating thresholds from many."""

import pkgutil
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from simcore import folders, registry
from simcore.errors import RingsideError
from simcore.files import replacing, unused_path
from simcore.game import Game
from simcore.replay.json_files import decode_file
from simcore.validation import FORMAT, FORMAT_VERSION, USUAL_HORIZON, Batch, Report, Validator

ENDING = ".json"
MOST_BYTES = 50_000_000
PERCENTILES = {">=": 25, "<=": 75}
_NAME = "validation report"


class Suggestion(NamedTuple):
    mission: str
    size: str
    gate: str
    bound: str
    suggested: float
    lowest: float
    highest: float
    reports: int


class _Stamp(msgspec.Struct):
    format: Any = None
    version: Any = None


def validated_game() -> Game:
    return next(game for game in registry.games().values() if game.validator)


def validate(
    batch: Batch, threads: int | None = None, progress: Callable[[int, int], object] = lambda *_: None
) -> Report:
    validator: Validator = pkgutil.resolve_name(validated_game().validator or "")
    return validator(batch, threads, progress)


def save(report: Report, path: Path | None = None) -> Path:
    """By default in the reports folder, under a name that sorts by time."""
    stem = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{report.game_size.lower()}"
    path = path or unused_path(folders.reports(), stem, ENDING)
    with replacing(path) as file:
        file.write(msgspec.json.format(msgspec.json.encode(report), indent=1) + b"\n")
    return path


def load(path: Path) -> Report:
    stamp = decode_file(path, _Stamp, _NAME, MOST_BYTES)
    if stamp.format != FORMAT:
        raise RingsideError(f"{path} is not a {_NAME}; ringside validate writes those")
    if stamp.version != FORMAT_VERSION:
        reads = f"this Ringside reads version {FORMAT_VERSION}"
        raise RingsideError(f"{path} is a {_NAME} of version {stamp.version!r:.20}, and {reads}")
    report: Report = decode_file(path, Report, _NAME, MOST_BYTES)
    return report


def reports_in(folder: Path) -> list[Path]:
    """The oldest first."""
    try:
        found = [path for path in folder.iterdir() if path.suffix.lower() == ENDING and path.is_file()]
        return sorted(found, key=lambda path: (path.stat().st_mtime_ns, path.name))
    except OSError:
        return []


def saved() -> list[Path]:
    if not (found := reports_in(folders.reports())):
        raise RingsideError(f"there is no report in {folders.reports()} yet; ringside validate makes one")
    return found


def calibrate(reports: Iterable[Report], least_horizon: float = USUAL_HORIZON) -> list[Suggestion]:
    """For each mission, size and gate, the threshold that three reports in four would meet."""
    values: defaultdict[tuple[str, str], defaultdict[tuple[str, str], list[float]]]
    values = defaultdict(lambda: defaultdict(list))
    for report in reports:
        for gate in report.gates if report.horizon >= least_horizon else ():
            values[report.mission_id, report.game_size][gate.name, gate.bound].append(gate.value)
    return [
        Suggestion(
            *group, gate, bound, float(np.percentile(own, PERCENTILES[bound])), min(own), max(own), len(own)
        )
        for group, gates in sorted(values.items())
        for (gate, bound), own in gates.items()
    ]
