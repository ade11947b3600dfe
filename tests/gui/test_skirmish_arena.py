"""The skirmish's painter."""

import math
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPolygonF

from simcore.games.skirmish.parts import STOCK_ABILITIES, Ability, Field, Shot
from tests.gui.pictures import svg_against_png
from tests.gui.skirmishes import eight_a_side, foreign, mages, opened, played
from workbench.gui.arena.camera import Camera
from workbench.gui.arena.picture import MARKS, paint_scene
from workbench.gui.arena.scene import Moment, Scene
from workbench.gui.drawing import painting
from workbench.gui.games import painter_for
from workbench.gui.games.skirmish import EFFECTS, GRID, NUMBERS, PATHS, crowd
from workbench.gui.games.skirmish.figures import Figure, figures_in, living
from workbench.gui.games.skirmish.history import History
from workbench.gui.games.skirmish.looks import WEAKENED, look_of
from workbench.gui.games.skirmish.sight import Sight
from workbench.gui.games.skirmish.tallies import Change
from workbench.gui.look import Theme

BOX = QRectF(0, 0, 400, 400)
FACE_TO_FACE = "max_ticks = 400\n[[teams]]\nunits = [{ at = [-2, 0] }]\n"


def scene_at(replay, position, switched=None, ghost=None):
    game = painter_for(replay)
    to_pixels = Camera().transform(game.bounds, BOX.adjusted(0, game.header_height, 0, 0), y_down=True)
    overlays = {**game.overlays, MARKS: True, **(switched or {})}
    return Scene(
        Moment(replay, replay.glance, position), Theme(dark=True), BOX, to_pixels, 0, overlays, ghost
    )


def picture(*details, **more):
    image = QImage(BOX.size().toSize(), QImage.Format.Format_RGB32)
    with painting(image) as painter:
        paint_scene(painter, scene_at(*details, **more))
    return image


def first(replay, kind):
    return next(event.frame for event in replay.events if event.kind.name == kind)


def test_the_painter_loads_without_numba():
    code = "import sys, workbench.gui.games.skirmish; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_overlay_changes_the_picture(launch, tmp_path):
    user = opened(launch, mages(), tmp_path)
    user.scrub(first(user.replay, "splash") + 2)
    user.stage.select(
        next(n for n, unit in enumerate(user.replay.roster) if user.stage.frame[f"{unit.name}.alive"])
    )
    arena = user.window.arena
    actions = [action for action in arena.overlay_menu.actions() if action.text() != MARKS]
    assert len(actions) == 10
    for action in actions:
        before = arena.grab().toImage()
        user.choose(arena.overlay_menu, action)
        assert arena.grab().toImage() != before, action.text()


def test_a_moment_looks_the_same_however_it_was_reached(launch, tmp_path):
    user = opened(launch, mages(), tmp_path)
    frames = range(first(user.replay, "shot") - 20, first(user.replay, "death") + 60, 7)
    seen = {}
    for frame in (*frames, *reversed(frames)):
        user.playhead.stop_at(frame)
        shown = user.window.arena.grab().toImage()
        assert seen.setdefault(frame, shown) == shown


def test_a_click_selects_a_unit_where_it_is_drawn_with_z_down(launch, tmp_path):
    user = opened(launch, mages(), tmp_path)
    assert user.pixel_of(0).y() < user.pixel_of(4).y()
    user.click(user.window.arena, user.pixel_of(7))
    assert user.stage.selected == 7


@pytest.mark.parametrize("overlay", [EFFECTS, NUMBERS])
def test_a_spell_lingers_and_then_goes(tmp_path, overlay):
    replay = played(tmp_path, FACE_TO_FACE, "IF TIME > 0.5 THEN CAST FIREBALL", "HOLD")
    cast = first(replay, "spell")
    shown = [
        picture(replay, cast + later) != picture(replay, cast + later, {overlay: False})
        for later in (-1, 0, 20, 80)
    ]
    assert shown == [False, True, True, False]


def test_damage_over_time_has_one_number_a_second_which_add_up(tmp_path):
    replay = played(tmp_path, FACE_TO_FACE, "IF TIME < 1 THEN CAST POISON", "HOLD")
    history, totals = History(replay), {}
    for frame in range(len(replay)):
        moment = Moment(replay, replay.glance, frame)
        tallies = history.tallies(moment, 1)
        assert len(tallies) <= 1 and len(history.recent(moment, 1)) <= 1
        totals |= {(each.start, each.change): each.total_at(frame) for each in tallies}
    assert [change for _, change in totals] == [Change.DRAIN] * 5
    assert sum(totals.values()) == pytest.approx(20, abs=0.01)


def test_healing_is_found_even_in_the_tick_of_a_hit(tmp_path):
    scenario = FACE_TO_FACE + "[stats]\nrange = 9\ndamage = 40\nattack_rate = 1000"
    replay = played(tmp_path, scenario, "IF TIME == 0 THEN ATTACK NEAREST", "CAST HEAL")
    tallies = History(replay).tallies(Moment(replay, replay.glance, 1), 1)
    assert {each.change: each.total_at(1) for each in tallies} == {Change.HIT: 40, Change.HEAL: 25}


def test_deaths_name_the_killer_and_the_ability():
    replay = mages()
    logged = [event for event in replay.events if event.kind.name == "death"]
    assert len(logged) >= 5
    assert History(replay).deaths == sorted((e.frame, e.unit, e.other, e.fields["ability"]) for e in logged)


def test_each_stock_ability_has_its_own_sign_and_a_new_one_looks_like_what_it_does():
    stock = {each.name: look_of(each) for each in STOCK_ABILITIES}
    assert len({look.glyph for look in stock.values()}) == len(STOCK_ABILITIES)
    assert look_of(Ability("MORTAR", 1, damage=5, shot=Shot(mode="aoe", splash=4))) == stock["GRENADE"]
    assert look_of(Ability("WARD", 1, resist=9, duration=1)) == stock["STONESKIN"]
    assert look_of(Ability("FROST", 1, range=5, speed_factor=0.5, duration=1)) == WEAKENED


def test_a_scenarios_own_ability_shows_its_cooldown_and_its_time_left(tmp_path):
    row = '[[abilities]]\nname = "FROST"\ncooldown = 4\nrange = 6\nspeed_factor = 0.5\nduration = 2\n'
    replay = played(tmp_path, f'{FACE_TO_FACE}[stats]\nslots = ["", "FROST"]\n{row}', "CAST 1", "HOLD")
    frame = replay.glance(first(replay, "cast") + round(1 / replay.frame_seconds))
    (slot,), (effect,) = Figure(History(replay), frame, 0).slots(), Figure(History(replay), frame, 1).lasting
    assert (slot.name, slot.share) == ("FROST", pytest.approx(0.75, abs=0.01))
    assert (effect.name, effect.look, effect.seconds) == ("FROST", WEAKENED, pytest.approx(1, abs=0.02))
    assert picture(replay, frame["turn"]) != picture(replay, 399)


def test_a_sight_cone_is_cut_by_boxes_walls_range_and_angle():
    sight = Sight(Field((-30, -30, 30, 6), ((5, 0, 1, 1),)))
    cone = QPolygonF([QPointF(), *(QPointF(*point) for point in sight.cone(0, 0, math.pi / 2))])
    points = {(3.9, 0): True, (7, 0): False, (16, -3.9): False, (16, -4.1): True, (8, 5.9): True}
    points |= {(8, 6.1): False, (15, -12): True, (17, -12): False, (1, -5): False, (-3, 0): False}
    assert {at: cone.containsPoint(QPointF(*at), Qt.FillRule.OddEvenFill) for at in points} == points


def test_units_on_one_spot_are_all_seen_and_a_lone_one_stays_put():
    replay = mages()
    figures = living(figures_in(scene_at(replay, 0), History(replay)), None)
    for figure in figures[:8]:
        figure.at = QPointF(200, 200)
    alone = figures[9].at
    crowd.spread(figures, None)
    assert (
        min(QLineF(one.at, other.at).length() for one, other in combinations(figures[:8], 2))
        > 1.8 * figures[0].radius
    )
    assert figures[9].at == alone


def test_a_caption_slides_past_another_or_is_left_out():
    room, box = crowd.Room([]), QRectF(0, 0, 20, 10)
    assert room.take(box, 1, 0, 30) == box
    assert room.take(box, 1, 0, 30).left() >= box.right()
    assert room.take(box, 1, 0, 30) is None


def test_the_ghost_is_drawn_where_the_other_match_has_its_units():
    replay, other = mages(), mages(seed=7)
    ghost = Moment(other, other.glance, 60)
    plain, haunted = picture(replay, 60), picture(replay, 60, ghost=ghost)
    places = (
        scene_at(replay, 60).to_pixels.map(painter_for(other).place(ghost, unit)).toPoint()
        for unit in range(10)
    )
    assert sum(plain.pixel(at) != haunted.pixel(at) for at in places) >= 7


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_eight_a_side_paints_with_every_overlay_and_fits_the_window(launch, tmp_path, theme):
    user = opened(launch, eight_a_side(tmp_path), tmp_path)
    user.menu(theme)
    for action in user.window.arena.overlay_menu.actions():
        action.setChecked(True)
    pictures = []
    for step in range(12):
        user.stage.select(step)
        user.playhead.seek(user.playhead.last * step / 11)
        pictures.append(user.window.grab().toImage())
    assert all(one != other for one, other in combinations(pictures, 2))
    assert user.window.size().toTuple() == (1280, 720)


def test_a_recording_with_few_columns_and_three_sides_is_framed_by_its_travels(launch, tmp_path):
    user = opened(launch, foreign([0, 0, 1, 2]), tmp_path)
    game = painter_for(user.replay)
    assert game.bounds.contains(QRectF(100, 0, 39, 9)) and game.bounds.width() < 50
    assert GRID not in game.overlays and PATHS not in game.overlays
    assert History(user.replay).deaths == [(20, 3, -1, None)]
    for action in user.window.arena.overlay_menu.actions():
        action.setChecked(True)
    before = user.window.grab().toImage()
    user.scrub(22)
    user.stage.select(3)
    assert user.window.grab().toImage() != before


def test_a_recording_with_no_units_shows_its_shots():
    replay = foreign([])
    scene = scene_at(replay, len(replay) - 1)
    at = scene.to_pixels.map(QPointF(1, 1)).toPoint()
    assert picture(replay, len(replay) - 1).pixelColor(at) == scene.theme["outline"]


def test_the_svg_of_a_busy_frame_with_every_overlay_looks_like_its_png(launch, tmp_path):
    user = opened(launch, mages(), tmp_path)
    for action in user.window.arena.overlay_menu.actions():
        action.setChecked(True)
    user.scrub(first(user.replay, "splash") + 5)
    assert svg_against_png(user, tmp_path) < 0.004
