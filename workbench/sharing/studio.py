"""Pictures of a replay, with no window. They may be taken on any thread."""

from functools import lru_cache, partial
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QPointF, QRectF

from simcore.replay.table import Replay
from workbench.gui.arena.camera import Camera
from workbench.gui.arena.picture import FILE_WIDTH, MARKS, file_size, paint_scene
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import Film, painting
from workbench.gui.games import painter_for
from workbench.gui.look import Theme
from workbench.gui.picture_files import write_drawing
from workbench.gui.state.stage import FRAMES_KEPT
from workbench.sharing.style import Style


class Studio:
    def __init__(self, replay: Replay, style: Style, width: int, layout_width: int = FILE_WIDTH) -> None:
        """A picture that is wider than its layout is enlarged, text and all."""
        game = painter_for(replay)
        self._replay, self._theme = replay, Theme(dark=style.is_dark)
        self._overlays = style.switched({**game.overlays, MARKS: True})
        self._frame_at = lru_cache(FRAMES_KEPT)(replay.glance)
        self._size = file_size(game, min(width, layout_width))
        self._scale = width / self._size.width()
        self._box = QRectF(QPointF(), self._size)
        view = self._box.adjusted(0, game.header_height, 0, -game.footer_height)
        self._to_pixels = Camera().transform(game.bounds, view, y_down=game.y_down)
        self._film = Film(self._size, self._scale)

    def write(self, path: Path, position: float) -> None:
        """As PNG or SVG."""
        draw = partial(paint_scene, scene=self._scene(position))
        write_drawing(path, self._size, draw, self._scale, self._replay.title)

    def shoot(self, position: float) -> Film:
        """The next picture is taken on the same film."""
        with painting(self._film) as painter:
            paint_scene(painter, self._scene(position))
        return self._film

    def photograph(self, position: float) -> Image.Image:
        film = self.shoot(position)
        return Image.frombytes("RGB", (film.width(), film.height()), bytes(film.constBits()), "raw", "BGRX")

    def _scene(self, position: float) -> Scene:
        moment = Moment(self._replay, self._frame_at, position)
        return Scene(moment, self._theme, self._box, self._to_pixels, None, self._overlays, calm=True)
