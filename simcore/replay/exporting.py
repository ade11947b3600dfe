"""Writing a replay in the format that a file's ending names."""

import csv
import gzip
import io
import pkgutil
from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import BinaryIO

from simcore.cells import cell
from simcore.errors import RingsideError
from simcore.files import replacing
from simcore.game import Game
from simcore.replay.encoding import ENDING
from simcore.replay.table import Replay

CSV, ZIPPED = ".csv", ".gz"
ZIP_LEVEL = 6


def formats_for(game: Game) -> dict[str, str]:
    """What its replays can be written as, by ending."""
    formats = {ENDING: "Ringside replay", CSV: "CSV table"}
    for each in game.foreign:
        if each.writer:
            formats[each.ending] = each.name
            if each.keys:
                formats[each.ending + ZIPPED] = f"{each.name}, gzipped"
    return formats


def check_ending(path: Path, game: Game) -> str:
    """The ending, if it names a format."""
    *others, last = endings = formats_for(game)
    for ending in endings:
        if path.name.lower().endswith(ending) and len(path.name) > len(ending):
            return ending
    wanted = f"the name of a {game.name} replay must end in {', '.join(others)} or {last}"
    raise RingsideError(f"cannot write {path}: {wanted}")


def checked_frames(replay: Replay, frames: range | None) -> range:
    """Those, if it has them; or all."""
    frames = range(len(replay)) if frames is None else frames
    if not frames or frames.step != 1 or frames[0] < 0 or frames[-1] >= len(replay):
        asked = frames.start if frames.stop == frames.start + 1 else f"{frames.start} to {frames.stop - 1}"
        raise RingsideError(f"this replay has frames 0 to {len(replay) - 1}, not {asked}")
    return frames


def export(replay: Replay, path: Path, frames: range | None = None) -> None:
    """Those frames, or all. A file that is there already stays until the new one is whole."""
    ending, frames = check_ending(path, replay.game), checked_frames(replay, frames)
    if ending == ENDING:
        if len(frames) < len(replay):
            raise RingsideError(f"cannot write {path}: a {ENDING} file holds a match from start to end")
        replay.save(path)
        return
    with replacing(path) as file:
        if ending == CSV:
            write_csv(replay, file, frames, replay.columns)
        for foreign in replay.game.foreign:
            if foreign.ending == ending.removesuffix(ZIPPED) and foreign.writer:
                zips = ending.endswith(ZIPPED)
                with gzip.GzipFile("", "wb", ZIP_LEVEL, file, 0) if zips else nullcontext(file) as target:
                    pkgutil.resolve_name(foreign.writer)(replay, target, frames)


def write_csv(
    replay: Replay,
    file: BinaryIO,
    frames: range,
    columns: Sequence[str],
    extra: Mapping[str, Sequence[float]] | None = None,
) -> None:
    """A row for each frame. `extra` holds further columns, from frame 0 on."""
    extra = extra or {}
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    try:
        writer = csv.writer(text)
        writer.writerow(map(cell, ("frame", *columns, *extra)))
        for number, row in zip(frames, replay.rows(columns, frames), strict=True):
            writer.writerow((number, *map(cell, (*row.values(), *(each[number] for each in extra.values())))))
    finally:
        text.detach()
