"""Skirmishes for the window's tests: played on the real core, or as another program records them."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import simcore
from simcore import registry
from simcore.game import Unit
from simcore.replay.building import replay_of_rows
from simcore.replay.header import Entrant, Header

MAGE = """game: skirmish
name: Mage
IF SELF HP < 70 AND READY(HEAL) THEN CAST HEAL
IF SELF HP < 90 AND READY(REGEN) THEN CAST REGEN
IF ENEMY DISTANCE < 12 AND LOS AND READY(LANCE) THEN CAST LANCE
IF ENEMY DISTANCE < 9 AND LOS AND READY(GRENADE) THEN CAST GRENADE
IF ENEMY DISTANCE < 9 AND LOS AND READY(SEEKER) THEN CAST SEEKER
IF ENEMY DISTANCE < 14 AND READY(BOLT) THEN CAST BOLT
IF ENEMY DISTANCE < 12 AND READY(HASTE) THEN CAST HASTE
IF ENEMY DISTANCE < 8 AND READY(STONESKIN) THEN CAST STONESKIN
IF ENEMY DISTANCE < 5 AND LOS AND READY(POISON) THEN CAST POISON
IF ENEMY DISTANCE < 4 AND READY(SHROUD) THEN CAST SHROUD
IF IN_RANGE AND READY(FURY) THEN CAST FURY
IF ENEMY DISTANCE < 6 AND LOS AND READY(FIREBALL) THEN CAST FIREBALL
ATTACK NEAREST
"""


def bot(rules):
    return simcore.compile_bot(rules, "test.cfos", "skirmish")


@cache
def mages(scenario="lanes", seed=42):
    """They cast every stock ability."""
    return simcore.play([bot(MAGE), bot(MAGE)], scenario=scenario, seed=seed).replay


def played(folder, scenario, *rules):
    """From the text of a scenario, with exact starts and damage."""
    (folder / "test.toml").write_text(scenario)
    return simcore.play([bot(each) for each in rules], scenario=folder / "test.toml", rules="unvaried").replay


def eight_a_side(folder):
    starts = ", ".join(f"{{ at = [-9, {2 * place - 7}] }}" for place in range(8))
    return played(folder, f"[field]\nbounds = [-24, -16, 24, 16]\n[[teams]]\nunits = [{starts}]", MAGE, MAGE)


def foreign(sides, frames=40):
    """With only the columns that every recording has. The first unit walks, and the floor kills the last."""
    game = registry.game_named("skirmish")
    roster = tuple(Unit(f"unit{100 + number}", side, number) for number, side in enumerate(sides))
    setup = replace(game.setup(2), scenario=None, teams=tuple(sides))
    bots = tuple(Entrant(unit.name) for unit in roster)
    header = Header(setup=setup, revision=1, seed=0, bots=bots, roster=roster, origin="Other")
    shot = {"id": 1, "x": 1.0, "z": 1.0, "vx": 3.0, "vz": 0.0, "mode": "aoe", "owner": -1, "team": 0}
    blow = {"kind": "attack", "unit": -1, "other": len(sides) - 1, "amount": 80.0, "damage_kind": "true"}
    rows = []
    for frame in range(frames):
        events = [{**blow, "killed": True, "x": 0.0, "z": 0.0}] * (frame == frames // 2)
        rows.append({"turn": 1000 + frame, "shots": [shot], "events": events})
        for number, unit in enumerate(roster):
            alive = number < len(sides) - 1 or frame < frames // 2
            fields = dict.fromkeys(("vx", "vz", "yaw", "aim", "mana", "reload", "max_mana"), 0.0)
            fields |= {"x": 100.0 + frame * (number == 0), "z": 3.0 * number, "hp": 80.0 * alive}
            fields |= {"alive": alive, "max_hp": 80.0, "radius": 0.4, "range": 2.5}
            rows[-1] |= {f"{unit.name}.{key}": value for key, value in fields.items()}
    return replay_of_rows(header, rows, None, Path("other.replay"))


def opened(launch, replay, folder):
    replay.save(folder / "shown.replay")
    user = launch(folder / "shown.replay")
    user.press("Esc", "Home")
    return user
