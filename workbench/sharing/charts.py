"""A report's plots, as paths and ticks. The page stretches them to any width, and sets their text itself."""

import math
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.game import NOBODY
from simcore.replay.table import Replay
from workbench.gui.drawing import number_text
from workbench.gui.state import channels

EXTENT = 1000
"""Of a plot's own coordinates, both ways."""
STRETCHES, MOST_CHARTS = 300, 12
TICKS_ACROSS, TICKS_UP, OVERSHOOT = 6, 4, 0.4
PIN_PERCENT, PHONE_PIN_PERCENT = 4.6, 9
"""A pin's share of a plot's width, at the narrowest of each layout."""
LARGEST = 1e100
"""A bot may plot anything, and the span of two larger values could overflow."""


class Tick(NamedTuple):
    percent: float
    text: str


class Curve(NamedTuple):
    path: str
    side: int
    is_faint: bool = False


class Chart(NamedTuple):
    label: str
    unit: str
    levels: list[Tick]
    curves: list[Curve]


def charts_of(replay: Replay, frames: range, keys: Sequence[str] | None) -> list[Chart]:
    """By default, the game's usual plots and the bots' own."""
    offered = channels.plottables(replay)
    if keys is None:
        keys = [*replay.game.default_plots, *(key for key, each in offered.items() if each.group == "PLOT")]
    charts = []
    for key in [key for key in keys if key in offered][:MOST_CHARTS]:
        lines = channels.read_lines(replay, [key])[key]
        sides = [NOBODY if line.unit is None else replay.roster[line.unit].side for line in lines]
        values = np.array([line.values[frames.start : frames.stop] for line in lines])
        values[~(np.abs(values) < LARGEST)] = np.nan
        if not np.isnan(values).all():
            charts.append(Chart(offered[key].label, offered[key].unit, *_drawn(values, np.array(sides))))
    return charts


def percent_of(frame: float, frames: range) -> float:
    return round(100 * (frame - frames[0]) / max(len(frames) - 1, 1), 2)


def pin_rows(percents: Sequence[float], width: float) -> list[int]:
    """For pins from left to right, the lowest row in which each has room."""
    latest: dict[int, float] = {}
    rows = []
    for percent in percents:
        rows.append(next(row for row in count() if percent - latest.get(row, -math.inf) >= width))
        latest[rows[-1]] = percent
    return rows


def ticks_across(frames: range) -> list[Tick]:
    step = max(round(_round_step(len(frames) / TICKS_ACROSS)), 1)
    marked = range(math.ceil(frames[0] / step) * step, frames.stop, step)
    return [Tick(percent_of(frame, frames), f"{frame:,}") for frame in marked]


def _drawn(values: NDArray[np.float64], sides: NDArray[np.int64]) -> tuple[list[Tick], list[Curve]]:
    least, most = float(np.nanmin(values)), float(np.nanmax(values))
    size = max(abs(least), abs(most))
    step = _round_step((most - least if most - least > 1e-9 * size + 1e-100 else size or 1) / TICKS_UP)
    first = math.floor(least / step)
    last = max(math.ceil(most / step), first + 1)
    # In steps. A line that only just passes a level gets no further one.
    low = least / step if least / step - first > 1 - OVERSHOOT and last - first > 2 else first
    high = most / step if last - most / step > 1 - OVERSHOOT and last - first > 2 else last
    shown = range(math.ceil(low), math.floor(high) + 1)
    levels = [Tick(round(100 * (n - low) / (high - low), 2), number_text(n * step)) for n in shown]
    curves = _curves(EXTENT * (high - values / step) / (high - low), sides)
    return levels, sorted(curves, key=lambda curve: not curve.is_faint)


def _curves(heights: NDArray[np.float64], sides: NDArray[np.int64]) -> Iterator[Curve]:
    """A team's units are faint, behind their mean."""
    for side in np.unique(sides).tolist():
        own = heights[sides == side]
        if len(own) > 1:
            yield from (Curve(_path(each), side, is_faint=True) for each in own)
        known = np.count_nonzero(~np.isnan(own), axis=0)
        yield Curve(_path(np.nansum(own, axis=0) / np.where(known, known, np.nan)), side)


def _path(heights: NDArray[np.float64]) -> str:
    """Of a long match, the least and the most of each stretch, so that no spike is lost. Gaps stay gaps."""
    parts, pen = [], "M"
    for stretch in np.array_split(np.arange(len(heights)), min(len(heights), STRETCHES)):
        known = stretch[~np.isnan(heights[stretch])]
        if not len(known):
            pen = "M"
            continue
        for frame in sorted({known[heights[known].argmin()], known[heights[known].argmax()]}):
            point = f"{round(EXTENT * frame / max(len(heights) - 1, 1), 1):g} {heights[frame]:.0f}"
            parts.append(f"M{point}h0" if pen == "M" else f"L{point}")  # A lone value is then a dot.
            pen = "L"
    return "".join(parts)


def _round_step(least: float) -> float:
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least * 0.999)
