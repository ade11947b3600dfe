"""What a replay offers to plot.

A plot's key is a column's name without its unit, so one plot holds a line for each unit that has it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.debug.lines import held
from simcore.files import replacing
from simcore.game import Game, Unit
from simcore.replay import exporting, names
from simcore.replay.table import Replay
from workbench.gui.state.settings import Settings

if TYPE_CHECKING:
    from workbench.gui.state.workspace import Workspace

_NO_UNIT = Unit("", 0, 0)


class Plottable(NamedTuple):
    key: str
    group: str
    label: str
    unit: str = ""
    help: str = ""


class Line(NamedTuple):
    unit: int | None
    """Its place in the roster; None for a channel of the whole match."""
    values: NDArray[np.float64]


def chosen(settings: Settings, game: Game) -> list[str]:
    """The keys that are plotted. The list is the settings' own."""
    return settings.plots.setdefault(game.name, list(game.default_plots))


def toggle(workspace: "Workspace", key: str) -> None:
    assert workspace.stage.replay is not None
    keys = chosen(workspace.settings, workspace.stage.replay.game)
    keys[:] = [each for each in keys if each != key] if key in keys else [*keys, key]
    workspace.plots_changed.emit()


def watch_key(expression: str) -> str:
    return f"watch {expression}"


def plottables(replay: Replay) -> dict[str, Plottable]:
    game, units = replay.game, {unit.name for unit in replay.roster}
    parts = (column.partition(".") for column in replay.numeric_columns)
    present = dict.fromkeys(rest if first in units else first + dot + rest for first, dot, rest in parts)
    offered = [Plottable(key, "State", channel.label, channel.unit) for key, channel in game.channels.items()]
    for group, name_of in (("PLOT", names.plot), ("Memory", names.variable)):
        prefix = _key(name_of(_NO_UNIT, ""))
        offered += [
            Plottable(key, group, key.removeprefix(prefix)) for key in present if key.startswith(prefix)
        ]
    for sensor in game.vocabulary.recorded_sensors:
        key = _key(names.sensor(_NO_UNIT, sensor.name))
        offered.append(Plottable(key, "Sensors", sensor.name, sensor.unit, sensor.help))
    return {each.key: each for each in offered if each.key in present}


def read_lines(replay: Replay, keys: Iterable[str]) -> dict[str, list[Line]]:
    columns = {key: dict(_columns(replay, key)) for key in keys}
    wanted = [name for own in columns.values() for name in own]
    table = replay.table(wanted) if wanted else None

    def values_of(key: str, column: str) -> NDArray[np.float64]:
        values = np.asarray(table[column], np.float64)  # type: ignore[index]
        return values if key in replay.game.channels else held(values, replay.game)

    return {
        key: [Line(unit, values_of(key, name)) for name, unit in own.items()] for key, own in columns.items()
    }


def write_csv(
    path: Path, replay: Replay, keys: Sequence[str], watched: Mapping[str, NDArray[np.float64]] | None = None
) -> None:
    """`watched` has the values of the watches, by expression."""
    extra = {
        watch_key(text): each.tolist() for text, each in (watched or {}).items() if watch_key(text) in keys
    }
    columns = ["turn", *(name for key in keys for name, _ in _columns(replay, key))]
    with replacing(path) as file:
        exporting.write_csv(replay, file, range(len(replay)), columns, extra)


def _key(column: str) -> str:
    return column.removeprefix(".")


def _columns(replay: Replay, key: str) -> Iterator[tuple[str, int | None]]:
    candidates = {key: None} | {f"{unit.name}.{key}": number for number, unit in enumerate(replay.roster)}
    return ((name, unit) for name, unit in candidates.items() if name in replay.numeric_columns)
