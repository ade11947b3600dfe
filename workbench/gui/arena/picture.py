"""One moment as a picture, on the screen or in a file."""

import math
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter

from simcore.errors import RingsideError
from simcore.replay import names
from simcore.replay.table import Replay
from workbench.gui.arena.camera import Camera
from workbench.gui.arena.scene import GamePainter, Moment, Scene
from workbench.gui.drawing import (
    CENTRE,
    between,
    disc,
    faded,
    ring,
    saved,
    slab,
    stroke,
    width_of,
    write,
)
from workbench.gui.games import painter_for
from workbench.gui.look import SMALL_SIZE, TEXT_SIZE, UNIT, Theme, text_font
from workbench.gui.picture_files import write_drawing
from workbench.gui.state.stage import Stage
from workbench.gui.state.workspace import Workspace

MARKS, GHOST, FUTURES = "MARK dots", "Ghost of the other run", "The planner's futures"
MARK_SECONDS = 0.35
GLIDE = 0.5
"""Of a frame's time."""
FILE_WIDTH, FLATTEST = 720, 0.5
"""Of a file's layout, in pixels; and the least height of its arena, as a share of that."""
BANNER_HEIGHTS = (0.24, 0.76)


def overlays_of(workspace: Workspace, replay: Replay) -> dict[str, bool]:
    common = {MARKS: True, GHOST: workspace.stage.ghost, FUTURES: workspace.thoughts.planners}
    offered = {**painter_for(replay).overlays, **{name: True for name, applies in common.items() if applies}}
    switched = workspace.settings.overlays.get(replay.game.name, {})
    return {name: switched.get(name, starts_on) for name, starts_on in offered.items()}


def scene_of(workspace: Workspace, theme: Theme, box: QRectF, camera: Camera, selected: int | None) -> Scene:
    stage = workspace.stage
    assert stage.replay is not None
    game = painter_for(stage.replay)
    moment = Moment(stage.replay, stage.frame_at, stage.playhead.position)
    if camera.following and stage.replay.roster:
        camera.offset = _followed(stage, moment, camera) - game.bounds.center()
    view = box.adjusted(0, game.header_height, 0, -game.footer_height)
    to_pixels = camera.transform(game.bounds, view, y_down=game.y_down)
    overlays, ghost = overlays_of(workspace, stage.replay), None
    # Until the two part, the ghost would only blur the units.
    if (
        stage.ghost
        and overlays[GHOST]
        and stage.difference is not None
        and moment.position > stage.difference - 1
    ):
        ghost = Moment(stage.ghost.replay, stage.ghost_at, min(moment.position, len(stage.ghost.replay) - 1))
    found = workspace.thoughts.current if overlays.get(FUTURES) else None
    thought = None if isinstance(found, RingsideError) else found
    return Scene(moment, theme, box, to_pixels, selected, overlays, ghost, thought)


def _followed(stage: Stage, moment: Moment, camera: Camera) -> QPointF:
    """From one actor to the next, the camera glides."""
    game = painter_for(moment.replay)
    if not (camera.of_action and stage.turns):
        return game.place(moment, stage.selected)
    latest = math.ceil(moment.position)
    start, end = (game.place(moment, stage.turns.last_actor(frame)) for frame in (latest - 1, latest))
    share = min(moment.blend / GLIDE, 1)
    return start + (end - start) * share * share * (3 - 2 * share)


def paint_scene(painter: QPainter, scene: Scene) -> None:
    replay, theme = scene.moment.replay, scene.theme
    painter.fillRect(scene.box, theme["stands"])
    with saved(painter):
        painter_for(replay).paint(painter, scene)
    if scene.overlays[MARKS]:
        _paint_marks(painter, scene)
    if scene.moment.number == len(replay) - 1:
        paint_banner(
            painter, scene.box, _clear_height(scene), replay.verdict, theme.result(replay.outcome), theme
        )


def _clear_height(scene: Scene) -> float:
    """A height in the picture that is far from every unit."""
    game, box = painter_for(scene.moment.replay), scene.box
    units = range(len(scene.moment.replay.roster))
    taken = [scene.to_pixels.map(game.place(scene.moment, unit)).y() for unit in units]
    heights = (between(box.top() + game.header_height, box.bottom(), share) for share in BANNER_HEIGHTS)
    return max(heights, key=lambda height: min((abs(height - y) for y in taken), default=0))


def paint_banner(painter: QPainter, box: QRectF, y: float, text: str, colour: QColor, theme: Theme) -> None:
    fits = width_of(text, text_font(bold=True)) < box.width() - 4 * UNIT
    font = text_font(TEXT_SIZE if fits else SMALL_SIZE, bold=True)
    width = min(width_of(text, font) + 4 * UNIT, box.width() - 2 * UNIT)
    banner = QRectF(box.center().x() - width / 2, y - 2 * UNIT, width, 4 * UNIT)
    slab(painter, banner, faded(theme["panel"], 0.94), 2 * UNIT, colour)
    write(painter, banner.adjusted(UNIT, 0, -UNIT, 0), text, colour, font, CENTRE)


def write_picture(path: Path, workspace: Workspace, theme: Theme) -> None:
    """The whole arena at the playhead, as PNG or SVG by the file's ending."""
    replay = workspace.stage.replay
    assert replay is not None
    size = file_size(painter_for(replay), FILE_WIDTH)
    scene = scene_of(workspace, theme, QRectF(QPointF(), size), Camera(), None)
    write_drawing(path, size, lambda painter: paint_scene(painter, scene), title=replay.title)


def file_size(game: GamePainter, width: int) -> QSize:
    """As high as the arena needs, with its scoreboard."""
    shape = min(max(game.bounds.height() / game.bounds.width(), FLATTEST), 1)
    return QSize(width, round(game.header_height + width * shape + game.footer_height))


def _paint_marks(painter: QPainter, scene: Scene) -> None:
    """Where frames are too quick for the eye, a unit's latest marks linger."""
    moment = scene.moment
    lasting = max(round(MARK_SECONDS / moment.replay.frame_seconds), 1)
    frames = [moment.frame_at(moment.number - age) for age in range(min(lasting, moment.number + 1))]
    for unit in moment.replay.roster:
        if (column := names.marks(unit)) not in moment.now:
            continue
        age, marks = next(
            ((age, frame[column]) for age, frame in enumerate(frames) if frame[column]), (0, ())
        )
        colour = faded(scene.theme.side(unit.side), 1 - age / lasting)
        for mark in marks:
            at = scene.to_pixels.map(QPointF(mark["x"], mark["y"]))
            if scene.box.contains(at):
                disc(painter, at, 3, colour)
                ring(painter, at, 6, stroke(colour))
