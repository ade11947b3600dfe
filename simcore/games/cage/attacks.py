"""Kernels for the clinch and the strikes. Each formula is written as in the rules."""

from simcore.game import NOBODY, Record
from simcore.games.cage import body
from simcore.games.cage.body import is_core, log, robot_of, roll
from simcore.games.cage.moves import TABLE, Move
from simcore.games.cage.physics import gap, push, toward_opponent, wall
from simcore.games.cage.state import ARMOUR, HARDEST_BLOW, LOWEST_PROCESSOR, Event, Part, Stance
from simcore.jit.tools import clamp, kernel, quotient, unsigned

STEADY_AIM = 75
STEADY_FORCE = 80
CLINCH_GRIP = 0.25
CLINCH_STABILITY = 8

AIM_AT_RETREATING = -16
AIM_AT_CIRCLING = -8
AIM_AT_ADVANCING = 4
AIM_AT_COVERED_CORE = -16
AIM_AT_COVERED_LIMB = -8
AIM_AT_FALLEN = 10
AIM_OF_STOMP_AT_FALLEN = 24
AIM_AT_CORNERED = 5
AIM_WHEN_DAZED = -8
CORNERED_WALL = 0.20
DAZED_SHOCK = 60

STOMP_FORCE = 4
DEFLECTS_FROM, DEFLECTS_TO = 0.05, 0.60
BLOCK_BASE, COVERED_BLOCK_BASE, BLOCK_PASSES = 24, 54, 50
DEFLECT_BASE, COVERED_DEFLECT_BASE, DEFLECT_PASSES = 12, 32, 70
BLOCK_IN_CLINCH = -8
GUARD_PASSES = 55

HEAVY_BLOW = 30
HEAVY_JOLT = 8
HEAVY_PROCESSOR = 4

CORE_KNOCKBACK = 1.12
FLOOR_KNOCKBACK = 0.40
RECOIL = 0.20

TOTTERING = 18
TOPPLE_CORE, TOPPLE_LEG, TOPPLE_THROW = 8, 14, 38


@kernel
def initiative(world: Record, rules: Record, robot: Record) -> int:
    speed = TABLE[unsigned(robot.command)].speed
    return int(speed + quotient(robot.stability, 20) - quotient(robot.heat, 30) + roll(world, rules, 0, 3))


@kernel
def attack(world: Record, rules: Record, unit: int) -> None:
    attacker = robot_of(world, unit)
    if attacker.down or body.anyone_stopped(world):
        attacker.dropped = True
        return
    move = TABLE[unsigned(attacker.command)]
    body.pay(attacker, move)
    nx, ny = toward_opponent(world, unit)
    push(attacker, nx * move.lunge, ny * move.lunge)
    is_clinch = attacker.command == Move.CLINCH
    landed = False
    if gap(world) < move.near or gap(world) > move.far:
        log(world, Event.TOO_NEAR.value if gap(world) < move.near else Event.TOO_FAR.value, unit, gap(world))
    elif is_clinch:
        _clinch(world, rules, unit, move)
    elif attacker.command == Move.THROW and not world.clinch:
        log(world, Event.NO_CLINCH.value, unit, 0.0)
    else:
        landed = _strike(world, rules, unit, move)
    if landed or is_clinch:
        body.check_stoppage(world, 1 - unit)


@kernel
def _clinch(world: Record, rules: Record, unit: int, move: Record) -> None:
    attacker, defender = robot_of(world, unit), robot_of(world, 1 - unit)
    chance = move.aim + quotient(attacker.stability - STEADY_AIM, 3) - quotient(attacker.heat, 18)
    chance = clamp(chance - 12 * (defender.stance == Stance.RETREATING) - 20 * defender.down, 8, 94)
    if roll(world, rules, 1, 100) > chance:
        log(world, Event.MISS.value, unit, float(chance))
        return
    crush = roll(world, rules, 2, 6)
    world.clinch = True
    for robot in (attacker, defender):
        robot.vx *= CLINCH_GRIP
        robot.vy *= CLINCH_GRIP
    body.change_stability(defender, -(CLINCH_STABILITY + crush))
    defender.shock += crush
    log(world, Event.CLINCH.value, unit, float(crush))


@kernel
def _strike(world: Record, rules: Record, unit: int, move: Record) -> bool:
    """Whether it hit."""
    attacker, defender = robot_of(world, unit), robot_of(world, 1 - unit)
    if not is_core(attacker.target) and not body.is_attached(defender, attacker.target):
        attacker.target = Part.TORSO.value
    chance = _chance_to_hit(world, attacker, defender, move)
    if roll(world, rules, 1, 100) > chance:
        log(world, Event.MISS.value, unit, float(chance)).part = attacker.target
        return False
    world.any_hit = True
    force = _force(world, rules, attacker, defender, move)
    if rules.raised_hands:
        force = _past_raised_hands(world, rules, unit, move, force)
    _harm(world, unit, force, _past_guard(world, unit, force))
    _knock_back(world, unit, move, force)
    is_throw = attacker.command == Move.THROW
    # A throw always fells, but the test is still rolled.
    if not defender.down and (_topples(world, rules, attacker, defender, move, force) or is_throw):
        body.fall(world, 1 - unit)
    if is_throw:
        world.clinch = False
    return True


@kernel
def _is_covered(defender: Record) -> bool:
    return bool(defender.stance == Stance.GUARDING and not defender.down)


@kernel
def _chance_to_hit(world: Record, attacker: Record, defender: Record, move: Record) -> int:
    core = is_core(attacker.target)
    chance = move.aim + quotient(attacker.stability - STEADY_AIM, 3) - quotient(attacker.heat, 20)
    chance -= int(abs(gap(world) - (move.near + move.far) * 0.5) * 24)
    if defender.stance == Stance.RETREATING:
        chance += AIM_AT_RETREATING
    elif defender.stance == Stance.CIRCLING:
        chance += AIM_AT_CIRCLING
    elif defender.stance == Stance.ADVANCING:
        chance += AIM_AT_ADVANCING
    elif _is_covered(defender):
        chance += AIM_AT_COVERED_CORE if core else AIM_AT_COVERED_LIMB
    if defender.down:
        chance += AIM_OF_STOMP_AT_FALLEN if attacker.command == Move.STOMP else AIM_AT_FALLEN
    if core and wall(defender) < CORNERED_WALL:
        chance += AIM_AT_CORNERED
    if attacker.shock > DAZED_SHOCK:
        chance += AIM_WHEN_DAZED
    return int(clamp(chance, 5, 95))


@kernel
def _force(world: Record, rules: Record, attacker: Record, defender: Record, move: Record) -> int:
    force = move.damage + roll(world, rules, -3, 6)
    force += quotient(attacker.stability - STEADY_FORCE, 12) - quotient(attacker.heat, 35)
    if attacker.command == Move.STOMP and defender.down:
        force += STOMP_FORCE
    return int(clamp(force, 1, HARDEST_BLOW))


@kernel
def _past_raised_hands(world: Record, rules: Record, unit: int, move: Record, force: int) -> int:
    attacker, defender = robot_of(world, unit), robot_of(world, 1 - unit)
    shield = body.shield_of(defender)
    if defender.down or shield == NOBODY or attacker.command == Move.THROW:
        return force
    if attacker.target == Part.HEAD:
        base, passes = COVERED_BLOCK_BASE if _is_covered(defender) else BLOCK_BASE, BLOCK_PASSES
    elif attacker.target == Part.TORSO and DEFLECTS_FROM <= gap(world) <= DEFLECTS_TO:
        base, passes = COVERED_DEFLECT_BASE if _is_covered(defender) else DEFLECT_BASE, DEFLECT_PASSES
    else:
        return force
    chance = base + quotient(defender.stability, 10) + quotient(defender.integrity[unsigned(shield)], 15)
    chance -= quotient(defender.heat, 10) + quotient(defender.shock, 10) + move.speed
    if roll(world, rules, 1, 100) > clamp(chance + BLOCK_IN_CLINCH * world.clinch, 5, 85):
        return force
    passed = max(1, quotient(force * passes, 100))
    event = log(world, Event.BLOCK.value, 1 - unit, float(force - passed))
    event.command, event.part, event.force = attacker.command, attacker.target, force
    return passed


@kernel
def _past_guard(world: Record, unit: int, force: int) -> int:
    """The net damage."""
    target, defender = robot_of(world, unit).target, robot_of(world, 1 - unit)
    armour = quotient(ARMOUR[unsigned(target)], 3)
    if not (_is_covered(defender) and is_core(target)):
        return int(clamp(force - armour, 1, HARDEST_BLOW))
    shield = body.shield_of(defender)
    if shield != NOBODY:
        loss = clamp(quotient(force, 5), 1, 12)
        log(world, Event.SHIELD.value, unit, float(loss)).part = shield
        body.lose_integrity(world, 1 - unit, shield, loss)
    return int(clamp(quotient(force * GUARD_PASSES, 100) - armour, 0, HARDEST_BLOW))


@kernel
def _harm(world: Record, unit: int, force: int, net: int) -> None:
    target, defender = robot_of(world, unit).target, robot_of(world, 1 - unit)
    heavy = force >= HEAVY_BLOW
    if target == Part.HEAD:
        shock, stability = 2 * net + quotient(force, 5), 0
        loss = quotient(3 * net, 4) + HEAVY_PROCESSOR * heavy
        defender.processor = max(defender.processor - loss, LOWEST_PROCESSOR)
    elif target == Part.TORSO:
        shock, stability = quotient(net, 2) + quotient(force, 8), quotient(net, 4)
    elif target >= Part.L_LEG:
        shock, stability = quotient(net, 3), quotient(net, 2) + 5
    else:
        shock, stability = quotient(net, 4), quotient(net, 6)
    body.jolt(defender, shock + HEAVY_JOLT * heavy, stability + HEAVY_JOLT * heavy)
    defender.last_blow, defender.last_blow_turn = force + net, world.turn
    event = log(world, Event.HIT.value, unit, float(net))
    event.part, event.force = target, force
    body.lose_integrity(world, 1 - unit, target, net)


@kernel
def _knock_back(world: Record, unit: int, move: Record, force: int) -> None:
    attacker, defender = robot_of(world, unit), robot_of(world, 1 - unit)
    knock = move.knock * (force / 20)
    if is_core(attacker.target):
        knock *= CORE_KNOCKBACK
    if defender.down:
        knock *= FLOOR_KNOCKBACK
    nx, ny = toward_opponent(world, unit)
    push(defender, nx * knock, ny * knock)
    push(attacker, -(nx * knock * RECOIL), -(ny * knock * RECOIL))


@kernel
def _topples(
    world: Record, rules: Record, attacker: Record, defender: Record, move: Record, force: int
) -> bool:
    if defender.stability < TOTTERING:
        return True
    bonus = TOPPLE_CORE if is_core(attacker.target) else TOPPLE_LEG if attacker.target >= Part.L_LEG else 0
    if attacker.command == Move.THROW:
        bonus += TOPPLE_THROW
    shove = force + int(move.knock * 115) + quotient(100 - defender.stability, 2) + bonus
    return bool(shove + roll(world, rules, 0, 38) > 92 + quotient(defender.stability, 4))
