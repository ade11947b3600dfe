"""An animated GIF. It is written picture by picture, so its length costs no memory."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from simcore.files import replacing
from simcore.replay.table import Replay
from workbench.sharing.pace import FIRST_MS, LAST_MS, PICTURE_MS, Pace
from workbench.sharing.studio import Studio
from workbench.sharing.style import GIF, Report, Style

Pixels: TypeAlias = NDArray[np.uint32]
"""Each is 0xRRGGBB."""
Indices: TypeAlias = NDArray[np.uint8]

CLEAR = 255
"""The index that lets the picture before show through. The palette has that many colours."""
EXACT, SAMPLES, MATCHED_AT_ONCE = 48, 24, 8192
_RGB = np.uint32(0xFFFFFF)
_LEAVE_IN_PLACE, _FOR_EVER, _TRAILER = 1, 0, b";"


class Palette:
    """One for the whole animation, and no dithering: what stands still then neither flickers nor costs."""

    def __init__(self, samples: Iterable[Pixels]) -> None:
        found = [np.unique(pixels, return_counts=True) for pixels in samples]
        colours, places = np.unique(np.concatenate([each for each, _ in found]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([each for _, each in found]))
        # Wide areas keep their very colours. For the rest area counts little, or small things would go grey.
        weighted = _channels(np.repeat(colours, np.cbrt(counts).astype(int)))
        others = Image.fromarray(weighted[None]).quantize(CLEAR - EXACT, Image.Quantize.MAXCOVERAGE, kmeans=1)
        widest = _channels(colours[np.argsort(-counts, kind="stable")[:EXACT]])
        self.colours = np.vstack([widest, np.array(others.getpalette(), np.uint8).reshape(-1, 3)])[:CLEAR]
        self._nearest = np.full(1 << 24, CLEAR, np.uint8)

    def indices(self, pixels: Pixels) -> Indices:
        """Pillow's own matching is only to within four levels, which turns a soft gradient into rings."""
        indices = self._nearest[pixels]
        is_new, own = indices == CLEAR, self.colours.astype(np.int32)
        new = np.unique(pixels[is_new])
        for start in range(0, len(new), MATCHED_AT_ONCE):
            some = new[start : start + MATCHED_AT_ONCE]
            self._nearest[some] = ((own * own).sum(axis=1) - 2 * (_channels(some) @ own.T)).argmin(axis=1)
        indices[is_new] = self._nearest[pixels[is_new]]
        return indices


def write_gif(path: Path, replay: Replay, frames: range, style: Style, report: Report) -> None:
    positions = Pace(replay).positions(frames, style.speed)
    studio = Studio(replay, style, style.width_for(GIF))
    sampled = [*positions[:: len(positions) // SAMPLES + 1], positions[-1]]

    def shots(wanted: list[float], before: int) -> Iterator[Pixels]:
        for done, position in enumerate(wanted, before):
            report(done / (len(sampled) + len(positions)))
            film = studio.shoot(position)
            yield np.frombuffer(film.constBits(), np.uint32).reshape(film.height(), -1) & _RGB

    with replacing(path) as file:
        palette = Palette(shots(sampled, 0))
        file.writelines(_encoded(map(palette.indices, shots(positions, len(sampled))), palette))


def _encoded(pictures: Iterator[Indices], palette: Palette) -> Iterator[bytes]:
    """Only what has changed is stored, and a picture that changes nothing lengthens the one before."""
    shown = next(pictures)
    first = Image.fromarray(shown)
    first.putpalette(palette.colours.tobytes().ljust(3 * (CLEAR + 1), b"\0"))
    yield from GifImagePlugin.getheader(first, info={"loop": _FOR_EVER, "optimize": False})[0]
    patch, corner, lasts = shown, (0, 0), FIRST_MS
    for picture in pictures:
        changed = picture != shown
        if not changed.any():
            lasts += PICTURE_MS
            continue
        yield from _patch(patch, corner, lasts)
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        patch, corner = np.where(changed[box], picture[box], CLEAR), (int(columns[0]), int(rows[0]))
        shown, lasts = picture, PICTURE_MS
    yield from _patch(patch, corner, lasts + LAST_MS)
    yield _TRAILER


def _patch(indices: Indices, corner: tuple[int, int], milliseconds: int) -> list[bytes]:
    return GifImagePlugin.getdata(
        Image.fromarray(indices), corner, duration=milliseconds, transparency=CLEAR, disposal=_LEAVE_IN_PLACE
    )


def _channels(pixels: Pixels) -> NDArray[np.uint8]:
    return (pixels[:, None] >> np.array([16, 8, 0], np.uint32)).astype(np.uint8)
