"""The generator against the MEST Tactics simulator's, and whether the checks follow the mouse."""

import math
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from benchmarks.desk import opened, seconds_until_painted, settle
from benchmarks.measuring import Figure, against_peer
from benchmarks.window import latency
from simcore import terrain
from simcore.terrain import Battlefield

PEER_YARDS, TARGET, SEEDS = 8e7, 10, 10
FRAME_MS, STEPS = 16, 150
DENSEST = ("A100 B100 W100 R100 S100 T100", "R100 S100 T100", "S100 T100")
"""The most covered; and those with the most pieces."""


def figures() -> Iterator[Figure]:
    yield against_peer("Generating a MEDIUM field, with its fitness", _generate, PEER_YARDS, TARGET)
    empty = _drags(terrain.load("VERY_LARGE"))
    for densities in DENSEST:
        field = terrain.generate("VERY_LARGE", densities)
        for name, seconds in _drags(field).items():
            work = f"{name}; {densities}, {len(field.pieces)} pieces"
            yield latency(work, seconds, FRAME_MS, empty[name], "an empty field")


def _generate() -> int:
    return len([terrain.generate("MEDIUM", "A60 B40 W40 R40 S40 T60", seed).fitness for seed in range(SEEDS)])


def _drags(field: Battlefield) -> dict[str, list[float]]:
    """The start or the viewer goes round the table, so that the map is made afresh at each step."""
    with tempfile.TemporaryDirectory() as folder:
        terrain.save(field, path := Path(folder) / "field.json")
        with opened() as window:
            window.workspace.open(path)
            settle(window)
            page, seconds = window.pages.show_terrain(), {}
            for tool in ("Path", "Sight"):
                page.use(tool)
                page.survey.ask(end=terrain.Point(1, 1))
                page.table.changed.emit()  # The end steps out of anything that stands there.
                settle(window)
                canvas, survey, times = page.canvas, page.survey, []
                to_pixels, left = canvas.to_pixels, Qt.MouseButton.LeftButton
                QTest.mousePress(canvas, left, pos=to_pixels.map(QPointF(*survey.question.start)).toPoint())
                for step in range(STEPS):
                    angle = math.tau * step / STEPS
                    place = QPointF(36 + 33 * math.cos(angle), 24 + 21 * math.sin(angle))
                    move = partial(QTest.mouseMove, canvas, to_pixels.map(place).toPoint())
                    taken = seconds_until_painted(move, canvas, lambda: True)
                    times += (
                        [taken] if survey.found.cells is not None else []
                    )  # Inside a piece, it is no work.
                QTest.mouseRelease(canvas, left)
                seconds[f"{tool} check, from a move to its picture"] = times
            return seconds
