"""The kernels against a plain reading of the rules: random programs from random states, turn by turn."""

import cmath
import math
import random
from functools import cache
from itertools import cycle

import pytest

from simcore.games.cage import GAME
from simcore.games.cage.state import CORNERS
from tests.games.cage.plain_readings import CROWD, Crowd, sensors
from tests.games.cage.plain_rules import ARMS, ATTACKS, COMMANDS, INTEGRITY, LEGS, Bout
from tests.games.cage.staging import Stage

BOUTS = 300
GAUGES = ("processor", "stability", "shock", "heat", "down", "floor_timer")
STYLES = (
    list(COMMANDS),
    [*ATTACKS, "GUARD", "GUARD", "GUARD"],
    ["CLINCH", "CLINCH", "THROW", "KNEE", "STOMP", "ADVANCE"],
    ["GUARD", "STAND", "ADVANCE"],
    ["RESET", "RETREAT", "CIRCLE_L", "STRAFE_R", "LOW_KICK"],
)


class Program:
    """Advances from beyond its reach, and otherwise follows a plan."""

    def __init__(self, chance):
        self.reach = chance.choice([0.05, 0.15, 0.3, 0.7, 6])
        self.watched = chance.choice(list(COMMANDS))
        commands = chance.choices(chance.choice(STYLES), k=chance.randint(1, 10))
        plan = [(command, chance.choice([None, None, *INTEGRITY])) for command in commands]
        self._plan = cycle(plan)
        self.text = "\n".join(
            [
                f"DO PLOT mine = SELF LAST({self.watched}); PLOT theirs = OPP LAST({self.watched})",
                f"IF GAP > {self.reach} THEN ADVANCE",
                *(f"{command} {target or ''}" for command, target in plan),
            ]
        )

    def choose(self, gap):
        return ("ADVANCE", None) if gap > self.reach else next(self._plan)


def batter(chance, bout, stage):
    """Put both in one state that a long bout might reach."""
    middle = cmath.rect(chance.choice([0, 2.0, 2.25]), chance.uniform(0, math.tau))
    half = cmath.rect(chance.choice([0, 0.34, 0.38, 0.4]), chance.uniform(0, math.tau))
    still, dazed = chance.random() < 0.5, chance.random() < 0.25
    for robot, edit, side in zip(bout.robots, (stage.red, stage.blue), (-1, 1), strict=True):
        robot.p = middle + half * side
        robot.v = 0j if still else cmath.rect(chance.uniform(0, 0.5), chance.uniform(0, math.tau))
        for part, full in INTEGRITY.items():
            robot.parts[part] = chance.choice([full, chance.randint(1, full), chance.randint(1, full // 3)])
        for limb in (*ARMS, chance.choice(LEGS)):
            if chance.random() < 0.25:
                robot.parts[limb] = chance.randint(-9, 0)
        robot.down = chance.random() < 0.15
        robot.floor_timer = chance.randint(0, 2) * robot.down
        robot.processor, robot.stability = chance.randint(1, 100), chance.randint(0, 100)
        robot.shock, robot.heat = chance.randint(99, 104) if dazed else 0, chance.randint(0, 170)
        edit(x=robot.p.real, y=robot.p.imag, vx=robot.v.real, vy=robot.v.imag, **robot.parts)
        edit(**{gauge: getattr(robot, gauge) for gauge in GAUGES})


def readings(bout, programs):
    found = {}
    for corner, robot, program in zip(CORNERS, bout.robots, programs, strict=True):
        found |= {f"{corner}.sees.{name}": value for name, value in sensors(bout, robot).items()}
        found[f"{corner}.plot.mine"] = robot.carried_out == program.watched
        found[f"{corner}.plot.theirs"] = bout.other(robot).carried_out == program.watched
    return found


def state(bout):
    found = {name: getattr(bout, name) for name in ("turn", "dice", "clinch", "gap", "ending")}
    found["winner"] = -1 if bout.winner is None else bout.winner
    for number, (corner, robot) in enumerate(zip(CORNERS, bout.robots, strict=True)):
        own = {name: getattr(robot, name) for name in (*GAUGES, "stance", "command", "stopped_by")}
        own |= {"x": robot.p.real, "y": robot.p.imag, "vx": robot.v.real, "vy": robot.v.imag}
        own |= {"score": robot.score, "wall": robot.wall, "blocking": ("block", 1 - number, 0) in bout.drama}
        own |= {part.lower(): integrity for part, integrity in robot.parts.items()}
        found |= {f"{corner}.{name}": value for name, value in own.items()}
    return found


def expected_frames(bout, programs):
    crowd = Crowd()
    while not bout.ending:
        bout.recover()
        seen = readings(bout, programs)
        bout.play([program.choose(bout.gap) for program in programs])
        crowd.watch(bout.drama)
        levels = {f"crowd_{name}": level for name, level in zip(CROWD, crowd.levels, strict=True)}
        yield seen | state(bout) | levels | {"chant_side": crowd.side}


@cache
def comparison(rules):
    """The first difference in each bout, and the corners of the rules that the bouts reached."""
    differences, reached = [], set()
    for number in range(BOUTS):
        chance = random.Random(number)
        programs = Program(chance), Program(chance)
        seed, last_turn = chance.getrandbits(32) if number else 0, chance.choice([5, 60, 120])
        bout = Bout(rules, seed, last_turn)
        stage = Stage(*(program.text for program in programs), rules, seed=seed, max_turns=last_turn)
        if number % 3:
            batter(chance, bout, stage)
        for expected, frame in zip(expected_frames(bout, programs), stage.turns(last_turn), strict=True):
            # Reals must be equal too: the order of the arithmetic is part of the rules.
            if wrong := {
                name: (frame[name], value) for name, value in expected.items() if frame[name] != value
            }:
                differences.append((number, bout.turn, wrong))
                break
            reached |= {name.partition(".")[2] for name, value in expected.items() if value}
        reached |= bout.corners_reached | {bout.ending}
    return differences, reached


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_every_turn_agrees_to_the_last_bit(rules):
    differences, _ = comparison(rules)
    assert differences[:3] == []


@pytest.mark.parametrize("rules", GAME.rule_sets)
def test_the_comparison_reaches_the_rare_rules(rules):
    wanted = {"same place", "crippled", "overheated", "wall hit", "collision", "dropped", "detachment"}
    wanted |= {"aimed at a lost limb", "shielded", "covered with no arms", "fall", "plot.mine", "plot.theirs"}
    wanted |= {f"{strike} hit" for strike in ATTACKS if strike != "CLINCH"}
    wanted |= {f"sees.{sensor.name.lower().replace(' ', '_')}" for sensor in GAME.vocabulary.recorded_sensors}
    wanted |= {ending.name for ending in GAME.endings}
    if rules == "standard":
        wanted |= {"late stoppage", "extra pass", "separation", "HEAD blocked", "TORSO blocked"}
    else:
        wanted -= {"double_stoppage"}
    assert wanted - comparison(rules)[1] == set()
