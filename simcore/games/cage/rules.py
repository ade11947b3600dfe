"""The kernels that the engine calls: one turn of a bout, from recovery to the final bell."""

from simcore.game import NOBODY, Record
from simcore.games.cage import body
from simcore.games.cage.attacks import attack, initiative
from simcore.games.cage.body import log, robot_of, roll
from simcore.games.cage.footwork import make_move
from simcore.games.cage.moves import FIRST_ATTACK, POSSIBLE, TABLE, Move
from simcore.games.cage.physics import measure, physics_step
from simcore.games.cage.sensors import fill_sensors, sense
from simcore.games.cage.situations import settle
from simcore.games.cage.state import (
    ARMS,
    BLUE,
    FULL_INTEGRITY,
    FULL_PROCESSOR,
    FULL_STABILITY,
    LEGS,
    OVERHEATED,
    RED,
    Event,
    Method,
    Stance,
)
from simcore.games.cage.view import observe
from simcore.jit.tools import kernel, unsigned

__all__ = [
    "advance",
    "begin_frame",
    "fill_sensors",
    "next_unit",
    "observe",
    "reset",
    "sense",
    "settle",
    "take_order",
]

START_X, START_Y = 1.15, 0.20
COOLING = 4
SHOCK_RECOVERY = 3
SHOCK_RECOVERY_WHEN_DOWN = 1
STABILITY_RECOVERY = 4


@kernel
def reset(world: Record, rules: Record, seed: int) -> None:
    world.dice = max(seed, 1)
    for unit in (RED, BLUE):
        robot, side = robot_of(world, unit), 2 * unit - 1
        robot.x, robot.y = START_X * side, START_Y * side
        for part in range(len(FULL_INTEGRITY)):
            robot.integrity[part] = FULL_INTEGRITY[part]
        robot.processor = FULL_PROCESSOR
        robot.stability = robot.cap = FULL_STABILITY
        robot.limbs = ARMS | LEGS
        robot.chosen = robot.command = robot.target = robot.stopped_by = NOBODY
    measure(world)


@kernel
def begin_frame(world: Record, rules: Record) -> None:
    world.turn += 1
    _recover(world.units[RED])
    _recover(world.units[BLUE])


@kernel
def next_unit(world: Record, rules: Record, previous: int) -> int:
    return previous + 1 if previous < BLUE else NOBODY


@kernel
def take_order(world: Record, rules: Record, unit: int, code: int, a: float, b: float, c: float) -> None:
    robot = robot_of(world, unit)
    robot.chosen, robot.target = code, int(a)


@kernel
def advance(world: Record, rules: Record) -> None:
    for unit in (RED, BLUE):
        _commit(world, unit)
        if robot_of(world, unit).command < FIRST_ATTACK:
            make_move(world, rules, unit)
    anyone_attacks = max(world.units[RED].command, world.units[BLUE].command) >= FIRST_ATTACK
    physics_step(world, rules, anyone_attacks)
    if anyone_attacks:
        _exchange_attacks(world, rules)
    physics_step(world, rules, True)
    if rules.late_stoppages:
        body.check_stoppage(world, RED)
        body.check_stoppage(world, BLUE)
    if body.anyone_stopped(world):
        _end_by_stoppage(world)
    elif world.turn >= rules.max_turns:
        _end_on_points(world, rules)


@kernel
def _recover(robot: Record) -> None:
    robot.heat = max(0, robot.heat - COOLING)
    body.change_shock(robot, -(SHOCK_RECOVERY_WHEN_DOWN if robot.down else SHOCK_RECOVERY))
    robot.floor_timer = max(0, robot.floor_timer - 1)
    if not robot.down and robot.stability < robot.cap:
        body.change_stability(robot, STABILITY_RECOVERY)
    robot.chosen = Move.GUARD.value


@kernel
def _commit(world: Record, unit: int) -> None:
    """Settle what the robot will do. Last turn's stance is cleared only now, since sensors read it."""
    robot = robot_of(world, unit)
    robot.stance, robot.dropped, robot.fence_push = Stance.OPEN.value, False, 0.0
    robot.command = robot.chosen
    if robot.chosen != Move.GUARD and robot.chosen != Move.STAND:
        if robot.down:
            _substitute(world, unit, Event.FLOORED.value, Move.STAND.value)
        elif not POSSIBLE[unsigned(robot.chosen), robot.limbs]:
            _substitute(world, unit, Event.CRIPPLED.value, Move.GUARD.value)
        elif robot.heat >= OVERHEATED:
            _substitute(world, unit, Event.OVERHEATED.value, Move.GUARD.value)
    # STAND needs a leg, but it is never short of one: a robot with none has been stopped.
    if TABLE[unsigned(robot.command)].target == NOBODY:
        robot.target = NOBODY


@kernel
def _substitute(world: Record, unit: int, reason: int, command: int) -> None:
    log(world, reason, unit, 0.0)
    robot_of(world, unit).command = command


@kernel
def _exchange_attacks(world: Record, rules: Record) -> None:
    red, blue = world.units[RED], world.units[BLUE]
    red_attacks, blue_attacks = red.command >= FIRST_ATTACK, blue.command >= FIRST_ATTACK
    blue_first = blue_attacks
    if red_attacks and blue_attacks:
        red_initiative = initiative(world, rules, red)
        blue_initiative = initiative(world, rules, blue)
        blue_first = blue_initiative > red_initiative
        if rules.even_dice and blue_initiative == red_initiative:
            blue_first = roll(world, rules, 0, 1) == 1
    for place in range(red_attacks + blue_attacks):
        attack(world, rules, place ^ blue_first)


@kernel
def _end_by_stoppage(world: Record) -> None:
    red, blue = world.units[RED], world.units[BLUE]
    if red.stopped_by == NOBODY:
        world.winner, world.ending = RED, blue.stopped_by
    elif blue.stopped_by == NOBODY:
        world.winner, world.ending = BLUE, red.stopped_by
    else:
        world.ending = Method.DOUBLE_STOPPAGE.value


@kernel
def _end_on_points(world: Record, rules: Record) -> None:
    lead = body.score(world.units[RED]) - body.score(world.units[BLUE])
    if lead == 0 or (rules.win_needs_hit and not world.any_hit):
        world.ending = Method.TIME_LIMIT.value
    else:
        world.winner, world.ending = RED if lead > 0 else BLUE, Method.DECISION.value
