"""Edits to a scenario's shapes, and what they do to its text."""

import difflib
import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

from simcore.errors import RingsideError
from simcore.games.skirmish.editing.draft import Draft
from simcore.games.skirmish.editing.sketch import FIELD, Pick, Rect, sketch_of
from simcore.games.skirmish.editing.survey import survey
from simcore.games.skirmish.editing.writing import written
from simcore.games.skirmish.scenarios import layout_of
from simcore.scenario import Scenario, load_scenario

PILLARS, CROSSING = (load_scenario(name, "skirmish").text for name in ("pillars", "crossing"))
TABLES = """# Top
NAME = 'Odd'   # its name
[Field]
Bounds = [-10.0, -10, 10, 10]
BOXES = [[0, 0, 1, 1]]

[[Teams]]
[Teams.Stats]
Max_HP = 50  # frail
[[Teams.Units]]
AT = [-8, 0]
Facing = 45
[[Teams.Units]]
at = [-8, 3]
speed = 2

# Abilities come last.
[[abilities]]
name = "ZAP"
cooldown = 1
range = 3
damage = 4
"""
INLINE = "teams = [{ units = [{ at = [-5, 0], speed = 3 }] }]  # all\n"
DOTTED = "field.bounds = [-9, -9, 9, 9]\n[[teams]]\nunits = [{at = [-5, 0]}]\nstats.armor = 3"
RED, BLUE = Pick("start", 0, 0), Pick("start", 0, 1)


def edited(text, edit, pick=FIELD, mirror=True):
    return written(text, edit(Draft(sketch_of(text), pick, mirror)).sketch)


def layout(text):
    return layout_of(Scenario("a.toml", text))


def changes(old, new):
    return [line for line in difflib.ndiff(old.splitlines(), new.splitlines()) if line[0] in "+-"]


def test_a_moved_box_changes_its_line_and_its_twins():
    text = edited(PILLARS, lambda draft: draft.placed(Rect.about(-4, 6.5, 1.5, 1)), Pick("box", 1))
    assert set(changes(PILLARS, text)) == {
        "-     [-5, 5, 1.5, 1],",
        "-     [5, -5, 1.5, 1],",
        "+     [-4, 6.5, 1.5, 1],",
        "+     [4, -6.5, 1.5, 1],",
    }


def test_a_box_that_leaves_the_origin_gains_a_twin_and_loses_it_on_return():
    away = edited(PILLARS, lambda draft: draft.placed(Rect.about(0, 4, 1, 2)), Pick("box", 0))
    assert {(0, 4, 1, 2), (0, -4, 1, 2)} < set(layout(away).field.boxes)
    assert edited(away, lambda draft: draft.placed(Rect.about(0, 0, 1, 2)), Pick("box", 0)) == PILLARS


def test_moving_the_image_moves_the_start_that_is_written():
    text = edited(CROSSING, lambda draft: draft.placed(Rect.about(12, 5, 0, 0)), BLUE)
    assert text == CROSSING.replace("[-13, -4]", "[-12, -5]")


@pytest.mark.parametrize("text", [CROSSING, TABLES, INLINE, DOTTED])
def test_without_the_mirror_the_second_team_is_written_out_with_the_same_stats(text):
    apart = edited(text, lambda draft: draft.placed(Rect.about(4, 4, 0, 0)), BLUE, mirror=False)
    (red, blue), (old_red, old_blue) = layout(apart).teams, layout(text).teams
    assert (red, blue[1:], blue[0].at) == (old_red, old_blue[1:], (4, 4))
    assert (blue[0].slots, blue[0].max_hp, blue[0].armor) == (red[0].slots, red[0].max_hp, red[0].armor)
    assert layout(edited(apart, Draft.mirrored, mirror=False)) == layout(text)


def test_keys_keep_their_case_and_numbers_their_spelling():
    def edit(draft):
        draft = draft.placed(Rect(-10, -12, 10, 12))
        return replace(draft, sketch=replace(draft.sketch, name="Al's #"))

    assert [line for line in changes(TABLES, edited(TABLES, edit)) if line[0] == "+"] == [
        """+ NAME = "Al's #"   # its name""",
        "+ Bounds = [-10.0, -12, 10, 12]",
    ]


@pytest.mark.parametrize("first", [PILLARS, CROSSING, TABLES, INLINE, DOTTED], ids=range(5))
def test_any_run_of_edits_is_written_as_it_was_drawn_and_keeps_the_comments(first):
    dice, text = random.Random(1), first
    for _ in range(80):
        sketch = sketch_of(text)
        pick = dice.choice(sketch.picks()[1:])
        draft = Draft(sketch, pick, sketch.is_symmetric and dice.random() < 0.7)
        at = dice.randint(-16, 16) / 2, dice.randint(-16, 16) / 2
        edit, *given = dice.choice(
            [
                (Draft.with_box, Rect.about(*at, 0.5, 1)),
                (Draft.with_start, dice.randrange(2), at),
                (Draft.placed, Rect.about(*at, *[float(pick.kind == "box")] * 2)),
                (Draft.without,),
                (Draft.without,),
                (Draft.mirrored,),
            ]
        )
        with suppress(RingsideError):  # A team's last unit, or its ninth.
            draft = edit(draft, *given)
        text = written(text, draft.sketch)
        assert sketch_of(text).field == draft.sketch.field
        assert not draft.mirror or sketch_of(text).is_symmetric
    assert set(re.findall("#.*", first)) <= set(re.findall("#.*", text))
    assert ("# Abilities come last.\n[[abilities]]" in text) == (first is TABLES)


def test_limits_are_refused_in_words():
    draft = Draft(sketch_of(PILLARS), RED, mirror=True)
    with pytest.raises(RingsideError, match="at least one unit"):
        draft.without()
    with pytest.raises(RingsideError, match="cells"):
        replace(draft, selected=FIELD).placed(Rect(-500, -500, 500, 500))


def test_the_survey_finds_starts_with_no_room_and_teams_that_are_walled_apart():
    draft = Draft(sketch_of(CROSSING), RED, mirror=True)
    assert survey(draft.sketch) == ((), (), "")
    assert survey(draft.placed(Rect.about(-7, 0, 0, 0)).sketch).stuck == (RED, BLUE)
    walled = draft.with_box(Rect(-1, -12, 1, 12))
    assert survey(walled.sketch).warning == "The teams cannot reach each other."
    penned = replace(draft, mirror=False).with_box(Rect(-16, -2, -10, -1)).with_box(Rect(-11, -12, -10, -1))
    assert survey(penned.sketch).warning == "No path leads from red1 to an enemy."


@pytest.mark.parametrize("text", ["", "[", "teams = 3", "teams = [1]", "teams = [{units = []}]", "field = 1"])
def test_text_with_no_shapes_is_refused(text):
    with pytest.raises(RingsideError):
        sketch_of(text)
